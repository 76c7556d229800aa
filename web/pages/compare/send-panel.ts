// The button that sends a card to the site's collector, and says what it sends and to whom.
import type { Machine } from "../../cards/machine.js";
import { h, messageOf } from "../../view/dom.js";
import type { Collector } from "./collector.js";

const IN_GALLERY = "It is in the gallery.";

export interface Sending {
  collector: Collector;
  /** Resolves to the card's secret key, once any label that was just typed is in the card. */
  key(): Promise<string | undefined>;
}

export class SendPanel {
  readonly element: HTMLElement;
  readonly #machine: Machine;
  readonly #sending: Sending;
  readonly #contents = h("p", { className: "note", id: `sent-${Math.random()}` });
  readonly #button = h("button", { "aria-describedby": this.#contents.id });
  readonly #status = h("span", { role: "status" });
  /** The label's field goes at the start of this. */
  readonly row = h("div", { className: "row" }, this.#button, this.#status);
  #isInGallery = false;
  #isSending = false;

  constructor(machine: Machine, sending: Sending) {
    [this.#machine, this.#sending] = [machine, sending];
    this.element = h("form", { className: "stack send" }, this.row, this.#contents);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      if (!this.#isSending) this.#send();
    };
  }

  update(): void {
    const { name, takesLabels, machines } = this.#sending.collector;
    const sent = machines.get(this.#machine.id)?.card;
    const isInGallery = !!sent && (!takesLabels || sent.label === this.#machine.card.label);
    if (isInGallery !== this.#isInGallery) this.#tell(isInGallery ? IN_GALLERY : "");
    this.#isInGallery = isInGallery;
    const action = isInGallery ? "Send again" : sent ? "Send the new label" : "Send this card";
    this.#button.textContent = `${action} to ${name}`;
    this.#button.className = isInGallery ? "" : "primary";
    this.#contents.textContent =
      `This sends ${takesLabels ? "the label, " : ""}the names of your browser and system, and the ` +
      `measurements below${takesLabels ? "" : ", but no label"}. Everyone who opens this page will see them.`;
  }

  async #send(): Promise<void> {
    const { collector, key } = this.#sending;
    this.#isSending = true;
    this.#tell("Sending…");
    try {
      const secret = await key();
      await collector.send(this.#machine.card, secret);
      this.#tell(IN_GALLERY);
    } catch (error) {
      const reason = `Sending failed: ${messageOf(error)}.`;
      this.#tell(`${reason} The card is kept here, and you can send it again.`, "problem");
    } finally {
      this.#isSending = false;
    }
  }

  #tell(textContent: string, className = ""): void {
    Object.assign(this.#status, { textContent, className });
  }
}
