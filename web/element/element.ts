// <timestep-lab>: a figure whose experiment is its attributes.

import { InputError } from "../core/errors.js";
import { type Key, kebab, oneOf, type Value } from "../core/settings.js";
import { ATTRIBUTE_NAMES, fromAttributes } from "../experiment/attributes.js";
import { messageOf } from "../view/dom.js";
import { Figure } from "../view/figure.js";
import type { LaneResult, TimestepLabElement } from "./types.js";

export const THEMES = ["auto", "light", "dark"];

/** The element's own attributes, which are no part of an experiment. */
export const ELEMENT_ATTRIBUTES = ["theme", "paused"];

export const cannotRun = (reason: string): string => `This figure cannot run: ${reason}`;

const withoutJoins = (name: string): string => name.replace(/[-_]/g, "");

/** A site generator may import this on a server, where it does nothing. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

export class TimestepLab
  extends Base
  implements
    Pick<TimestepLabElement, "play" | "pause" | "restart" | "seek" | "isPlaying" | "results">
{
  static readonly observedAttributes = [...ATTRIBUTE_NAMES, ...ELEMENT_ATTRIBUTES];

  readonly #root = this.attachShadow({ mode: "open" });
  #figure: Figure | undefined;
  #isStale = false;

  /** For the Embed dialog's poster. */
  static stageOf(element: HTMLElement): HTMLCanvasElement | undefined {
    return (element as TimestepLab).#current()?.freshStage();
  }

  get isPlaying(): boolean {
    const player = this.#current()?.player;
    return Boolean(player?.simulation && player.isPlaying);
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

  async seek(seconds: number): Promise<void> {
    if (Number.isNaN(+seconds)) throw new TypeError("seek needs a number of seconds");
    await this.#current()?.seek(+seconds);
  }

  connectedCallback(): void {
    if (!this.#figure) this.#markStale();
  }

  /** Moving an element removes it and puts it back at once, and its run should go on. */
  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#figure?.destroy();
      this.#figure = undefined;
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    const player = this.#figure?.player;
    if (!player || before === value) return;
    // The style sheet applies a theme, so a good one leaves the run alone.
    if (name === "theme" && player.simulation && THEMES.includes(value ?? "auto")) return;
    if (name === "paused") player[value === null ? "play" : "pause"]();
    else this.#markStale();
  }

  /** Several attributes set together start one run, and are never seen half set. */
  #markStale(): void {
    this.#isStale = true;
    queueMicrotask(() => this.#current());
  }

  #current(): Figure | undefined {
    if (!this.#isStale || !this.isConnected) return this.#figure;
    this.#isStale = false;
    this.#figure ??= this.#createFigure();
    try {
      oneOf("theme", this.getAttribute("theme") ?? "auto", THEMES);
      this.#figure.show(fromAttributes(this.#attributes()));
    } catch (error) {
      const message = messageOf(error);
      this.#figure.fail(cannotRun(message));
      this.#emit("error", { message });
    }
    return this.#figure;
  }

  #createFigure(): Figure {
    const figure = new Figure(this.#root, {
      onEdit: (key, value) => this.#edit(key, value),
      onEvent: (event) => event !== "input" && this.#emit(event),
    });
    if (this.hasAttribute("paused")) figure.player.isPlaying = false;
    return figure;
  }

  /** Unknown names are the host's business, but `stepHz` must not run as if it were not there. */
  #attributes(): Record<string, string> {
    const known: Record<string, string> = {};
    for (const { name, value } of this.attributes) {
      const meant = ATTRIBUTE_NAMES.find((it) => withoutJoins(it) === withoutJoins(name));
      if (meant === name) known[name] = value;
      else if (meant) throw new InputError(`${name} must be written ${meant}`);
    }
    return known;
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

/** A browser too old to draw a figure goes on showing the element's children. */
export function defineElement(): void {
  const canDraw = globalThis.CSS?.supports("color", "light-dark(red, red)");
  if (canDraw && !customElements.get("timestep-lab"))
    customElements.define("timestep-lab", TimestepLab);
}
