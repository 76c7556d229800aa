// Pointer lock as the game sees it. The real one needs a real click, and only one page can have it.

let locked: Element | undefined;

export const lockedElement = (): Element | undefined => (locked?.isConnected ? locked : undefined);

/** As in a browser, the change comes in a later task. */
const lockTo = (element: Element | undefined) =>
  new Promise<void>((done) =>
    setTimeout(() => {
      done();
      if (element === locked) return;
      locked = element;
      document.dispatchEvent(new Event("pointerlockchange", { bubbles: true }));
    }),
  );

export const unlockPointer = (): void => void lockTo(undefined);

HTMLElement.prototype.requestPointerLock = function () {
  return lockTo(this);
};
Document.prototype.exitPointerLock = unlockPointer;
Object.defineProperty(Document.prototype, "pointerLockElement", {
  get: () => lockedElement() ?? null,
});
