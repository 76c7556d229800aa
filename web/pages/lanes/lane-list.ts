// The lanes that are on show, side by side or laid over each other, and the ways to change them.
import { ratesFor } from "../../check/page/runs.js";
import { InputError } from "../../core/errors.js";
import { button, h } from "../../view/dom.js";
import { type Display, steady } from "./display.js";
import { readDisplayFile } from "./display-file.js";
import { LaneCard } from "./lane-card.js";

/** Each lane is a whole copy of the game, and up to four more run unseen. */
const MOST_LANES = 6;

const RATES_TO_ADD = [240, 120, 20, 75, 60, 30, 144];

export interface ListListener {
  /** A lane has come, gone or changed. */
  onChange(): void;
  /** The user has chosen a file for this lane. */
  onFile(file: File, card: LaneCard): void;
}

export class LaneList {
  readonly element = h("div", { className: "game-lanes" });
  readonly cards: LaneCard[] = [];
  readonly addButton = button("Add a lane", () => {
    const fps = RATES_TO_ADD.find((it) => this.cards.every(({ display }) => display.fps !== it));
    this.#add(steady(fps ?? this.designFps));
    this.#changed();
  });

  constructor(
    private readonly designFps: number,
    private readonly listener: ListListener,
  ) {
    const { slow, design, fast } = ratesFor(designFps);
    for (const fps of [slow, design, fast]) this.#add(steady(fps));
    this.#show();
  }

  /** Gives a card's or a capture's frames to `card`, or else to a new lane. */
  async useFile(file: File, card?: LaneCard): Promise<void> {
    const recorded = await readDisplayFile(file);
    if (!recorded) return;
    if (!card && this.cards.length >= MOST_LANES)
      throw new InputError(`there is room for ${MOST_LANES} lanes, so remove one first`);
    this.#change(card ?? this.#add(steady(this.designFps)), { recorded });
  }

  #add(display: Display): LaneCard {
    const card: LaneCard = new LaneCard(display, {
      change: (change) => this.#change(card, change),
      chooseFile: () => {
        const input = h("input", { type: "file" });
        input.onchange = () => input.files?.[0] && this.listener.onFile(input.files[0], card);
        input.click();
      },
      remove: () => {
        this.cards.splice(this.cards.indexOf(card), 1);
        card.element.remove();
        this.#changed();
        this.addButton.focus({ preventScroll: true });
      },
    });
    this.cards.push(card);
    this.element.append(card.element);
    return card;
  }

  #change(card: LaneCard, change: Partial<Display>): void {
    card.display = { ...card.display, ...change };
    this.#changed();
  }

  #changed(): void {
    this.#show();
    this.listener.onChange();
  }

  #show(): void {
    const { cards, element } = this;
    for (const [index, card] of cards.entries()) card.show(index, cards.length);
    element.style.setProperty("--lanes", `${cards.length}`);
    this.addButton.disabled = cards.length >= MOST_LANES;
  }
}
