// What is seen of one lane: its name, its screen, and the settings of its display.
import { InputError } from "../../core/errors.js";
import { button, h } from "../../view/dom.js";
import { laneIcon } from "../../view/palette.js";
import { settingField } from "../../view/setting-field.js";
import { type Display, nameOf, RATES } from "./display.js";

const NUMBERS = ["fps", "jitterMs", "clockTickMs"] as const;

const PACE_HELP = "Run this lane under timestep-lab-pace.js, the one-line cure";

export interface CardActions {
  change(change: Partial<Display>): void;
  chooseFile(): void;
  remove(): void;
}

export class LaneCard {
  readonly element: HTMLElement;
  /** The lane's iframe goes in here. It is as large as the game's window, and scaled to fit. */
  readonly holder = h("div", { className: "window" });
  readonly screen = h("div", { className: "screen", role: "application" }, this.holder);
  readonly #name = h("span", { className: "lane-name" });
  readonly #pace = button("Pace", null, { title: PACE_HELP });
  readonly #remove = button("Remove");
  readonly #forget = button("Use a rate");
  readonly #fields;

  constructor(
    public display: Display,
    actions: CardActions,
  ) {
    this.#fields = NUMBERS.map((key) => {
      const field = settingField(key, {}, (value) => {
        if (key === "fps" && !(Number(value) >= RATES.min && Number(value) <= RATES.max))
          throw new InputError(`fps must be from ${RATES.min} to ${RATES.max}`);
        actions.change({ [key]: value });
      });
      return { key, ...field };
    });
    this.#pace.onclick = () => actions.change({ isPaced: !this.display.isPaced });
    this.#remove.onclick = actions.remove;
    this.#forget.onclick = () => {
      actions.change({ recorded: undefined });
      this.#fields[0]?.element.querySelector("input")?.focus();
    };
    const buttons = [button("Card or capture…", actions.chooseFile), this.#forget, this.#remove];
    const settings = h(
      "div",
      { className: "lane-settings stack", hidden: true },
      ...this.#fields.map((field) => field.element),
      h("div", { className: "row" }, ...buttons),
    );
    const opener = button("Display", () => setOpen(Boolean(settings.hidden)), {
      "aria-expanded": "false",
    });
    const setOpen = (isOpen: boolean) => {
      settings.hidden = !isOpen;
      opener.ariaExpanded = `${isOpen}`;
    };
    settings.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      setOpen(false);
      opener.focus();
    };
    // The settings cover part of the game, so they close when it is played.
    this.screen.onfocus = () => setOpen(false);
    this.element = h(
      "div",
      { className: "game-lane", role: "group" },
      h("div", { className: "lane-head" }, this.#name, this.#pace, opener),
      settings,
      this.screen,
    );
    new ResizeObserver(([entry]) => {
      this.screen.style.setProperty("--screen-width", `${entry?.contentRect.width}`);
    }).observe(this.screen);
  }

  show(index: number, count: number): void {
    const { display, element, screen } = this;
    const name = nameOf(display);
    this.#name.replaceChildren(laneIcon(index), h("span", { title: name }, name));
    element.ariaLabel = `Lane: ${name}`;
    element.style.setProperty("--lane", `var(--lane-${index + 1})`);
    element.style.setProperty("--place", `${index + 1}`);
    // Every screen drives every lane, so one stop for the Tab key is enough.
    screen.tabIndex = index === 0 ? 0 : -1;
    screen.ariaLabel = "The game. Keys go to every lane, and Tab leaves.";
    this.#pace.ariaPressed = `${display.isPaced}`;
    this.#remove.disabled = count === 1;
    this.#forget.hidden = !display.recorded;
    for (const { key, element, show } of this.#fields) {
      show(display[key], "fall");
      element.hidden = key !== "clockTickMs" && display.recorded !== undefined;
    }
  }
}
