// <timestep-lab>: a figure whose experiment is its attributes.

import { InputError } from "../core/errors.js";
import { type Key, kebab, oneOf, resolve, type Value } from "../core/settings.js";
import { ATTRIBUTE_NAMES, changedByControl, fromAttributes } from "../experiment/attributes.js";
import { commonValue, type Experiment } from "../experiment/experiment.js";
import { explain } from "../experiment/explain.js";
import { Figure } from "../view/figure.js";
import type { LaneResult, TimestepLabElement } from "./types.js";

export const THEMES = ["auto", "light", "dark"];

/** The element's own attributes, which are no part of an experiment. */
export const ELEMENT_ATTRIBUTES = ["theme", "paused"];

export const cannotRun = (reason: string): string => `This figure cannot run: ${reason}`;

const withoutJoins = (name: string): string => name.replace(/[-_]/g, "");

/** Calls `then` once the page's deferred and module scripts have all had their turn. */
function afterPageScripts(page: Document, then: () => void): void {
  const later = () => setTimeout(then);
  if (page.readyState === "complete") return void later();
  // An async script may run after DOMContentLoaded, and then only the last state is still to come.
  new Promise((next) => {
    page.addEventListener("DOMContentLoaded", next);
    page.addEventListener("readystatechange", () => page.readyState === "complete" && next(0));
  }).then(later);
}

/** A site generator may import this on a server, where it does nothing. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

export class TimestepLab
  extends Base
  implements
    Pick<
      TimestepLabElement,
      "play" | "pause" | "restart" | "seek" | "isPlaying" | "results" | "error"
    >
{
  static readonly observedAttributes = [...ATTRIBUTE_NAMES, ...ELEMENT_ATTRIBUTES];

  readonly #root = this.attachShadow({ mode: "open" });
  #figure: Figure | undefined;
  #isStale = false;
  #failure: { message: string } | undefined;

  /** For the Embed dialog, which looks inside its preview. */
  static figureOf(element: HTMLElement): Figure | undefined {
    return (element as TimestepLab).#current();
  }

  get error(): string | null {
    this.#current();
    return this.#failure?.message ?? null;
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

  adoptedCallback(): void {
    this.#figure?.moveHome();
  }

  /** Moving an element removes it and puts it back at once, and its run should go on. */
  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#figure?.destroy();
      this.#figure = this.#failure = undefined;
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
    this.#failure = undefined;
    try {
      oneOf("theme", this.getAttribute("theme") ?? "auto", THEMES);
      this.#figure.show(fromAttributes(this.#attributes()));
    } catch (error) {
      this.#fail(error);
    }
    return this.#figure;
  }

  /** The first attributes are read as the element is defined, before a script could listen. */
  #fail(error: unknown): void {
    // Only in `lanes` may a setting have been typed in camelCase.
    const asTyped = (key: Key) => (this.getAttribute("lanes")?.includes(key) ? key : kebab(key));
    const failure = { message: explain(error, asTyped) };
    this.#failure = failure;
    this.#figure?.fail(cannotRun(failure.message));
    afterPageScripts(this.ownerDocument, () => {
      if (this.#failure === failure) this.#emit("error", failure);
    });
  }

  #createFigure(): Figure {
    const figure = new Figure(this.#root, {
      onEdit: (key, value) => this.#edit(key, value),
      shownValue: (experiment, key) => this.#shownValue(experiment, key),
      onEvent: (event) => event !== "input" && this.#emit(event),
    });
    if (this.hasAttribute("paused")) figure.player.startPaused();
    return figure;
  }

  /** Other attributes, such as `class`, are ignored. But `stepHz` is a slip for `step-hz`, so it fails. */
  #attributes(): Record<string, string> {
    const known: Record<string, string> = {};
    for (const { name, value } of this.attributes) {
      const meant = ATTRIBUTE_NAMES.find((it) => withoutJoins(it) === withoutJoins(name));
      if (meant === name) known[name] = value;
      else if (meant) throw new InputError(`${name} must be written ${meant}`);
    }
    return known;
  }

  /** Where some of `lanes` have a value of their own, the control stands for the others. */
  #shownValue(experiment: Experiment, key: Key): Value | undefined {
    const hasFollowers = this.hasAttribute("lanes") && experiment.lanes.some((it) => !(key in it));
    return hasFollowers ? resolve(experiment.settings)[key] : commonValue(experiment, key);
  }

  /** Shown first, so that a value that is refused never reaches the attributes. */
  #edit(key: Key, value: Value): void {
    const input = this.#figure?.player.simulation?.experiment.input;
    const attributes = this.#attributes();
    const changed = changedByControl(attributes, key, value);
    this.#figure?.show({ ...fromAttributes({ ...attributes, ...changed }), input });
    for (const [name, text] of Object.entries(changed)) this.setAttribute(name, text);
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
