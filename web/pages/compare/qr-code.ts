// A link as a QR code, behind a button that shows it.
import { encode } from "uqr";
import { button, h } from "../../view/dom.js";

/** The most bytes that any QR code holds. */
const CAPACITY = 2953;
const TOO_LONG = "This card has too many frames for a QR code. Share its link or its file.";
/** Large enough to scan from a projector. A long link's code needs 3 px a square, and so more. */
const LEAST_WIDTH = 330;

/** Black on white in either colour scheme, which is what scanners expect. */
function picture(link: string, description: string): HTMLElement {
  if (link.length > CAPACITY) return h("p", { className: "note" }, TOO_LONG);
  const { size, data } = encode(link, { ecc: "L", border: 4 });
  const canvas = h("canvas", {
    className: "qr",
    width: size,
    height: size,
    role: "img",
    "aria-label": `QR code of ${description}`,
  });
  const pixels = data.flat().flatMap((isDark) => (isDark ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  canvas.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), size), 0, 0);
  canvas.style.width = `${size * Math.max(3, Math.ceil(LEAST_WIDTH / size))}px`;
  return canvas;
}

/** `update` draws the code again if it is on show, for a link that has changed. */
export function qrCode(face: string, description: string, link: () => string) {
  const place = h("div");
  const element = h("div", { hidden: true }, place);
  const update = () => element.hidden || place.replaceChildren(picture(link(), description));
  const toggle = button(face, null, { "aria-expanded": "false" });
  toggle.onclick = () => {
    element.hidden = !element.hidden;
    toggle.ariaExpanded = `${!element.hidden}`;
    update();
  };
  return { toggle, element, update };
}
