// A lane must never take the real focus: the keyboard would then drive that lane alone, or leave
// the editor in mid-word. So here focus() only chooses the element that key events are sent to.

export function keepFocusOutside(): void {
  let focused: Element | undefined;
  const move = (to: Element | undefined) => {
    const from = focused;
    if (from === to) return;
    focused = to;
    from?.dispatchEvent(new FocusEvent("blur"));
    to?.dispatchEvent(new FocusEvent("focus"));
  };
  window.focus = () => {};
  for (const { prototype } of [HTMLElement, SVGElement]) {
    prototype.focus = function (this: Element) {
      move(this);
    };
    prototype.blur = function (this: Element) {
      if (focused === this) move(undefined);
    };
  }
  Object.defineProperty(document, "activeElement", {
    get: () => (focused?.isConnected ? focused : document.body),
  });
}
