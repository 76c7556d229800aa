// The ways a card leaves the page: a link, a QR code, a file, or lanes in the playground.
import {
  type Card,
  cardToFragment,
  cardToJson,
  fileStemOf,
  framesOf,
  nameOf,
} from "../../cards/card.js";
import { type Machine, STANDARD_FALL } from "../../cards/machine.js";
import { experimentToQuery } from "../../experiment/link.js";
import { button, h, labelled } from "../../view/dom.js";
import { isLocal, pageAddress } from "../parts/address.js";
import { copyButton } from "../parts/copy-button.js";
import { download } from "../parts/download.js";
import { qrCode } from "./qr-code.js";

export function replayLink(machines: Machine[]): string {
  const seconds = Math.min(...machines.map(({ fallSeconds }) => fallSeconds));
  const lanes = machines.map(({ card }) => ({ label: nameOf(card), frames: framesOf(card) }));
  return `index.html#${experimentToQuery({ settings: { ...STANDARD_FALL, seconds }, lanes })}`;
}

function privacyNote(): string {
  const reach = isLocal(location.href)
    ? " This page is on your own computer, so others must paste the link into their compare page."
    : "";
  return `A card holds only what is shown here.${reach}`;
}

/** `update` follows a change of the card's label, whose field may go at the start of `row`. */
export function sharePanel(machine: Machine) {
  const link = h("input", { name: "link", readOnly: true, onfocus: () => link.select() });
  const qr = qrCode("QR code", "this card's link", () => link.value);
  const replay = h("a", {}, "Replay in the playground");
  let shown: Card | undefined;
  const update = () => {
    if (shown === machine.card) return;
    shown = machine.card;
    link.value = pageAddress() + cardToFragment(shown);
    replay.href = replayLink([machine]);
    qr.update();
  };
  const save = () =>
    download(`${fileStemOf(machine.card)}.json`, cardToJson(machine.card), "application/json");
  const row = h("div", { className: "row" }, labelled("Link", link));
  const element = h(
    "footer",
    { className: "stack" },
    row,
    h(
      "div",
      { className: "row" },
      copyButton("Copy link", () => link.value),
      qr.toggle,
      button("Save as JSON", save),
      replay,
    ),
    qr.element,
    h("p", { className: "note" }, privacyNote()),
  );
  return { element, row, update };
}
