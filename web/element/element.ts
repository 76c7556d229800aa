// <timestep-lab>: a figure whose experiment is its attributes.
import { ATTRIBUTE_NAMES, fromAttributes, oneOf } from "../core/attributes.js";
import { type Key, kebab, type Value } from "../core/settings.js";
import { messageOf } from "../view/dom.js";
import { Figure } from "../view/figure.js";
import type { LaneResult, TimestepLabElement } from "./types.js";

export const THEMES = ["auto", "light", "dark"];

/** The element's own attributes, which are no part of an experiment. */
export const ELEMENT_ATTRIBUTES = ["theme", "paused"];

export class TimestepLab
  extends HTMLElement
  implements
    Pick<TimestepLabElement, "play" | "pause" | "restart" | "seek" | "isPlaying" | "results">
{
  static readonly observedAttributes = [...ATTRIBUTE_NAMES, ...ELEMENT_ATTRIBUTES];

  readonly #root = this.attachShadow({ mode: "open" });
  #figure: Figure | undefined;
  #isStale = false;
  #hasFailed = false;

  get isPlaying(): boolean {
    return this.#figure?.player.isPlaying ?? false;
  }

  get results(): LaneResult[] {
    const lanes = this.#current()?.player.simulation?.lanes ?? [];
    return lanes.map(({ label, reading, lane }) => ({ label, ...reading, hash: lane.hash() }));
  }

  play(): void {
    this.#current()?.player.play();
  }

  pause(): void {
    this.#current()?.player.pause();
  }

  restart(): void {
    this.#current()?.player.restart();
  }

  seek(seconds: number): void {
    if (Number.isNaN(+seconds)) throw new TypeError("seek needs a number of seconds");
    this.#current()?.player.seek(seconds);
  }

  connectedCallback(): void {
    this.#figure ??= new Figure(this.#root, {
      onEdit: (key, value) => this.#edit(key, value),
      onEvent: (event) => event !== "input" && this.#emit(event),
    });
    if (this.hasAttribute("paused")) this.#figure.player.isPlaying = false;
    this.#isStale = true;
    this.#current();
  }

  disconnectedCallback(): void {
    this.#figure?.destroy();
    this.#figure = undefined;
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (!this.#figure || before === value) return;
    if (name === "paused") {
      this[value === null ? "play" : "pause"]();
    } else if (name === "theme" && !this.#hasFailed && THEMES.includes(value ?? "auto")) {
      this.#figure.theme = value ?? "auto";
    } else {
      // Several attributes set together start one run, and are never seen half set.
      this.#isStale = true;
      queueMicrotask(() => this.#current());
    }
  }

  #current(): Figure | undefined {
    const figure = this.#figure;
    if (!figure || !this.#isStale) return figure;
    this.#isStale = false;
    try {
      figure.theme = oneOf("theme", this.getAttribute("theme") ?? "auto", THEMES);
      figure.show(fromAttributes(this.#attributes()));
      this.#hasFailed = false;
    } catch (error) {
      const message = messageOf(error);
      this.#hasFailed = true;
      figure.fail(`This figure cannot run: ${message}`);
      this.#emit("error", { message });
    }
    return figure;
  }

  #attributes(): Record<string, string> {
    const known = [...this.attributes].filter(({ name }) => ATTRIBUTE_NAMES.includes(name));
    return Object.fromEntries(known.map(({ name, value }) => [name, value]));
  }

  /** Shown first, so that a value that is refused never reaches the attributes. */
  #edit(key: Key, value: Value): void {
    const input = this.#figure?.player.simulation?.experiment.input;
    this.#figure?.show({
      ...fromAttributes({ ...this.#attributes(), [kebab(key)]: `${value}` }),
      input,
    });
    this.setAttribute(kebab(key), `${value}`);
    this.#isStale = false;
    this.#emit("change", { key, value });
  }

  /** Events stay on the element: a bubbling `error` or `change` would alarm the host's listeners. */
  #emit(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export function defineElement(): void {
  if (!customElements.get("timestep-lab")) customElements.define("timestep-lab", TimestepLab);
}
