// Builds elements. Children that are strings become text nodes, so users' text stays text.

type Child = Node | string | false | null | undefined;

/** `aria-`, `data-`, `role` and `part` become attributes; the rest are properties and handlers. */
type Props<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "part" | "style" | "innerHTML" | "outerHTML">
> & { [name: `${"aria" | "data"}-${string}`]: string; part?: string };

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Props<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (/-|^role$/.test(name)) element.setAttribute(name, `${value}`);
    else Object.assign(element, { [name]: value });
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export const button = (
  face: Child,
  onclick: (() => unknown) | null = null,
  props?: Props<"button">,
): HTMLButtonElement => h("button", { type: "button", onclick, ...props }, face);

/** A control with its name before it. */
export const labelled = (name: string, control: HTMLElement): HTMLElement =>
  h("label", { className: "field" }, h("span", { className: "name" }, name), control);

/** A decorative picture of one path, on a grid from -8 to 8. */
export function icon(path: string): SVGSVGElement {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("viewBox", "-8 -8 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  svg.appendChild(document.createElementNS(space, "path")).setAttribute("d", path);
  return svg;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export type View = Window & typeof globalThis;

/** A document with no window, such as a template's, shows nothing, so any window will do. */
export const viewOf = (node: Element | ShadowRoot): View =>
  node.ownerDocument.defaultView ?? window;
