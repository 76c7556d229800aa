// The ways a card leaves the page: a link, a QR code, a file, or lanes in the playground.
import { encode } from "uqr";
import {
  asLabel,
  CARD_LIMITS,
  type Card,
  cardToFragment,
  cardToJson,
  framesOf,
  nameOf,
} from "../../cards/card.js";
import { type Machine, STANDARD_FALL } from "../../cards/machine.js";
import { experimentToQuery } from "../../experiment/link.js";
import { button, h, labelled } from "../../view/dom.js";
import { isLocal, pageAddress } from "../parts/address.js";
import { copyButton } from "../parts/copy-button.js";
import { download } from "../parts/download.js";

/** The most bytes that any QR code holds. */
const QR_CAPACITY = 2953;

export const linkTo = (card: Card): string => pageAddress() + cardToFragment(card);

export function replayLink(machines: Machine[]): string {
  const seconds = Math.min(...machines.map(({ fallSeconds }) => fallSeconds));
  const lanes = machines.map(({ card }) => ({ label: nameOf(card), frames: framesOf(card) }));
  return `index.html#${experimentToQuery({ settings: { ...STANDARD_FALL, seconds }, lanes })}`;
}

/** Black on white in either colour scheme, which is what scanners expect. */
function qrCode(link: string): HTMLElement {
  if (link.length > QR_CAPACITY) {
    return h(
      "p",
      { className: "note" },
      "This card has too many frames for a QR code. Share its link or its file.",
    );
  }
  const { size, data } = encode(link, { ecc: "L", border: 4 });
  const canvas = h("canvas", {
    className: "qr",
    width: size,
    height: size,
    role: "img",
    "aria-label": "QR code of this card's link",
  });
  const pixels = data.flat().flatMap((isDark) => (isDark ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  canvas.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), size), 0, 0);
  canvas.style.width = `${size * (size > 120 ? 3 : 4)}px`;
  return canvas;
}

function privacyNote(): string {
  const reach = isLocal(location.href)
    ? " This page is on your own computer, so others must paste the link into their compare page."
    : "";
  return `A card holds only what is shown here.${reach}`;
}

/** Without `onRename` the label cannot be changed. */
export function sharePanel(machine: Machine, onRename?: (label: string) => void): HTMLElement {
  const link = h("input", { name: "link", readOnly: true, onfocus: () => link.select() });
  const qr = h("div", { hidden: true });
  const replay = h("a", {}, "Replay in the playground");
  const refresh = () => {
    link.value = linkTo(machine.card);
    replay.href = replayLink([machine]);
    if (!qr.hidden) qr.replaceChildren(qrCode(link.value));
  };
  const label = h("input", {
    name: "label",
    value: machine.card.label,
    maxLength: CARD_LIMITS.label,
    placeholder: "Optional name",
  });
  label.oninput = () => {
    onRename?.(asLabel(label.value));
    refresh();
  };
  const showQr = button("QR code", null, { "aria-expanded": "false" });
  showQr.onclick = () => {
    qr.hidden = !qr.hidden;
    showQr.setAttribute("aria-expanded", `${!qr.hidden}`);
    refresh();
  };
  const save = () => {
    const name = nameOf(machine.card)
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, "-");
    download(`card-${name}.json`, cardToJson(machine.card), "application/json");
  };
  refresh();
  return h(
    "footer",
    { className: "stack" },
    h("div", { className: "row" }, onRename && labelled("Label", label), labelled("Link", link)),
    h(
      "div",
      { className: "row" },
      copyButton("Copy link", () => link.value),
      showQr,
      button("Save as JSON", save),
      replay,
    ),
    qr,
    h("p", { className: "note" }, privacyNote()),
  );
}
