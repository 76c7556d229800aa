// What a projector shows a room: this page's address, its QR code, and who has sent a card so far.
import { nameOf } from "../../cards/card.js";
import { counted } from "../../text/counts.js";
import { h } from "../../view/dom.js";
import { pageAddress } from "../parts/address.js";
import type { Collector } from "./collector.js";
import { qrCode } from "./qr-code.js";

const NAMES_SHOWN = 5;

export class Invitation {
  readonly elements: HTMLElement[];
  readonly #collector: Collector;
  readonly #count = h("p");
  readonly #latest = h("p", { className: "latest" });

  constructor(collector: Collector) {
    this.#collector = collector;
    const { toggle, element } = qrCode("Invite by QR code", "this page's address", pageAddress);
    const words = [h("strong", {}, pageAddress()), this.#count, this.#latest];
    element.className = "invitation row";
    element.append(h("div", { className: "stack" }, ...words));
    this.elements = [toggle, element];
  }

  update(): void {
    const machines = [...this.#collector.machines.values()];
    const names = machines.slice(-NAMES_SHOWN).map(({ card }) => nameOf(card));
    this.#count.textContent = `${counted(machines.length, "machine")} so far`;
    this.#latest.textContent = names.length > 0 ? `Latest: ${names.reverse().join(" · ")}` : "";
  }
}
