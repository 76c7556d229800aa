// A running experiment with its stage, controls and charts, in a shadow root of its own.

import { nextTurn } from "../core/run.js";
import { camel, isKey, type Key, type Value } from "../core/settings.js";
import { commonValue, type Experiment } from "../experiment/experiment.js";
import { Simulation } from "../experiment/simulation.js";
import type { ButtonName } from "../experiment/vocabulary.js";
import { ARTS } from "../generated/arts.js";
import { ChartSlot } from "./chart-slot.js";
import { h, viewOf } from "./dom.js";
import { chartHeight, figureHeight, stageHeight } from "./figure-size.js";
import { formatShort } from "./format.js";
import { gamepad } from "./gamepad.js";
import { makeHome } from "./home.js";
import { describeLoops, drawLoops } from "./loop-panel.js";
import { watchPalette } from "./palette.js";
import { Pen } from "./pen.js";
import { Player, type PlayerEvent } from "./player.js";
import { type SettingField, settingField } from "./setting-field.js";
import { describeStage, Stage } from "./stage.js";
import { throttleNote } from "./throttle-note.js";
import { setTicking, type Tick } from "./ticker.js";
import { type Transport, transport } from "./transport.js";

export interface FigureOwner {
  /**
   * A control was used. The owner shows the changed experiment, or throws to refuse it.
   * All the values from one drag of a slider come with the same `gesture`.
   */
  onEdit(key: Key, value: Value, gesture?: string): void;
  /** What a setting's control shows. Default: the value that all lanes have, if they agree. */
  shownValue?(experiment: Experiment, key: Key): Value | undefined;
  onEvent(event: PlayerEvent): void;
  /** Set where more than the figure shows the run, which then goes on while it is out of view. */
  runsUnseen?: boolean;
}

/** Text alternatives change this often; any faster and a screen reader could not finish one. */
const DESCRIBE_MS = 1000;

/** How long a seek may hold the thread before the page has a turn. */
const SEEK_TURN_MS = 9;

/** A host's shortcuts cannot see into a shadow root, and would fire as the reader types or plays. */
function keepOwnKeys(event: KeyboardEvent): void {
  const isTyped =
    (event.target as Element).matches("input,select") && !event.ctrlKey && !event.metaKey;
  if (event.defaultPrevented || (isTyped && !/Tab|Escape/.test(event.key))) event.stopPropagation();
}

export class Figure {
  readonly player = new Player((event) => this.#onPlayerChange(event));
  readonly charts: ChartSlot[] = [];
  readonly #owner: FigureOwner;
  readonly #root: ShadowRoot;
  readonly #frame = h("div", { className: "figure", part: "figure" });
  readonly #stageBox = h("div", { className: "drawing stage", part: "stage" });
  readonly #loopBox = h("div", { className: "drawing" });
  readonly #fieldsBox = h("div", { className: "fields" });
  readonly #chartsBox = h("div", { className: "charts", part: "charts" });
  readonly #message = h("p", { className: "problem", role: "alert" });
  readonly #problem = h("div", { className: "failure", hidden: true }, this.#message, h("slot"));
  readonly #gamepad = gamepad(this.#stageBox, this.player);
  readonly #throttleNote = throttleNote(this.#frame);
  readonly #pens: Map<Element, Pen>;
  readonly #stage: Stage;
  readonly #inView = new Set<Element>();
  #leaveHome: () => void;
  #transport: Transport = transport(this.player, []);
  #fields = new Map<Key, SettingField>();
  #controlsShown = "";
  #needsDrawing = false;
  #describedAt = -Infinity;

  constructor(root: ShadowRoot, owner: FigureOwner) {
    this.#root = root;
    this.#owner = owner;
    root.replaceChildren(h("div", { className: "reset" }, this.#frame));
    this.#frame.append(
      this.#problem,
      this.#stageBox,
      this.#throttleNote.element,
      this.#gamepad,
      this.#transport.element,
      this.#fieldsBox,
      this.#chartsBox,
    );
    const palette = watchPalette(this.#frame, () => this.#invalidate(), true);
    this.#pens = new Map([this.#stageBox, this.#loopBox].map((box) => [box, new Pen(palette)]));
    this.#stage = new Stage(this.#stagePen);
    for (const [box, pen] of this.#pens) box.append(pen.canvas);
    this.#frame.onkeydown = keepOwnKeys;
    this.#leaveHome = this.#makeHome();
  }

  get #stagePen(): Pen {
    return this.#pens.get(this.#stageBox) as Pen;
  }

  /** Call when the figure has been moved to another document. Its run goes on. */
  moveHome(): void {
    this.#leaveHome();
    this.#leaveHome = this.#makeHome();
    for (const chart of this.charts.splice(0)) chart.destroy();
    if (this.player.simulation) this.#showCharts(this.player.simulation);
  }

  #makeHome(): () => void {
    const boxes = [...this.#pens.keys()];
    return makeHome(this.#root, {
      seen: [this.#frame, ...boxes],
      onSightings: (entries) => this.#onSightings(entries),
      sized: boxes,
      onResizes: (entries) => this.#onResizes(entries),
      onPrint: this.freshStage,
    });
  }

  /** Starts an experiment and frees the last. One that cannot run throws, and changes nothing. */
  show(experiment: Experiment): void {
    const simulation = new Simulation({ ...experiment });
    const { isPlayable } = ARTS[simulation.settings.scene];
    this.#setProblem("");
    this.#frame.style.setProperty("--height", `${figureHeight(experiment)}px`);
    this.#frame.style.setProperty("--stage-height", `${stageHeight(experiment)}px`);
    this.#gamepad.hidden = !isPlayable;
    this.#stageBox.tabIndex = isPlayable ? 0 : -1;
    this.#showControls(experiment);
    const { shownValue = commonValue } = this.#owner;
    for (const [key, field] of this.#fields)
      field.show(shownValue(experiment, key), simulation.settings.scene);
    this.#showCharts(simulation);
    this.#stage.cameras.reset();
    this.#load(simulation);
  }

  /** Shows a message, and the host element's children, in place of the experiment. */
  fail(message: string): void {
    this.#setProblem(message);
    this.#stop();
  }

  /** Pauses, and resolves once the lanes are there, whether or not the figure is in view. */
  async seek(seconds: number): Promise<void> {
    const { player } = this;
    player.seek(seconds);
    while (player.simulation?.isBehind && !player.isPlaying) {
      const deadline = performance.now() + SEEK_TURN_MS;
      player.catchUp(() => performance.now() < deadline);
      this.#invalidate();
      if (player.simulation?.isBehind) await nextTurn();
    }
  }

  destroy(): void {
    this.#stop();
    this.#leaveHome();
    this.#root.replaceChildren();
  }

  #stop(): void {
    for (const chart of this.charts.splice(0)) chart.destroy();
    this.#load(undefined);
  }

  /** Frees the old lanes at once. Left to the garbage collector, they would hold memory for seconds. */
  #load(simulation: Simulation | undefined): void {
    for (const { lane } of this.player.simulation?.lanes ?? []) lane.destroy();
    this.#throttleNote.show(simulation);
    this.player.load(simulation);
  }

  #setProblem(message: string): void {
    this.#message.textContent = message;
    for (const part of this.#frame.querySelectorAll<HTMLElement>(":scope > div"))
      part.hidden = (part === this.#problem) === !message;
  }

  /** Rebuilt only when the list changes, so that a control in use keeps its focus. */
  #showControls({ controls = [] }: Experiment): void {
    if (this.#controlsShown === JSON.stringify(controls)) return;
    this.#controlsShown = JSON.stringify(controls);
    const buttons: ButtonName[] = [];
    this.#fields.clear();
    for (const spec of controls) {
      const key = camel(spec.name);
      if (isKey(key))
        this.#fields.set(
          key,
          settingField(key, spec, (value, gesture) => this.#owner.onEdit(key, value, gesture)),
        );
      else buttons.push(spec.name as ButtonName);
    }
    const { element } = this.#transport;
    this.#transport = transport(this.player, buttons);
    element.replaceWith(this.#transport.element);
    this.#fieldsBox.replaceChildren(...[...this.#fields.values()].map((field) => field.element));
  }

  #showCharts(simulation: Simulation): void {
    const { experiment } = simulation;
    const names = experiment.charts ?? [];
    const kept = this.charts.splice(0);
    const boxes = names.map((name) => {
      if (name === "loop") return this.#loopBox;
      const slot =
        kept.find((chart) => chart.name === name) ?? new ChartSlot(name, viewOf(this.#root));
      this.charts.push(slot);
      slot.element.style.height = `${chartHeight(name, experiment)}px`;
      slot.show(simulation);
      return slot.element;
    });
    for (const slot of kept) if (!this.charts.includes(slot)) slot.destroy();
    this.#loopBox.style.height = `${chartHeight("loop", experiment)}px`;
    const { children } = this.#chartsBox;
    if (boxes.length !== children.length || boxes.some((box, index) => box !== children[index])) {
      this.#chartsBox.replaceChildren(...boxes);
    }
  }

  #onPlayerChange(event?: PlayerEvent): void {
    if (event === "restart") this.#stage.cameras.reset();
    this.#describedAt = -Infinity;
    this.#transport.sync();
    this.#invalidate();
    if (event) this.#owner.onEvent(event);
  }

  #onSightings(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries)
      this.#inView[isIntersecting ? "add" : "delete"](target);
    this.#invalidate();
  }

  #onResizes(entries: ResizeObserverEntry[]): void {
    for (const {
      target,
      contentRect: { width, height },
    } of entries) {
      Object.assign(this.#pens.get(target) as Pen, { width, height });
    }
    // Draws now, or one frame would show an empty or stretched canvas. The IntersectionObserver
    // reports a frame later, so it cannot yet say whether the figure is in view.
    const { top, bottom } = this.#frame.getBoundingClientRect();
    // A figure out of view still gets its text alternative, for readers who come to it by ear.
    this.#draw(bottom > 0 && top < viewOf(this.#root).innerHeight ? this.#pens : this.#inView);
  }

  #invalidate(): void {
    this.#needsDrawing = true;
    this.#syncTicking();
  }

  #syncTicking(): void {
    const { needsFrames, simulation } = this.player;
    const isWanted = needsFrames || (this.#needsDrawing && simulation !== undefined);
    const mayRun = this.#owner.runsUnseen || this.#inView.has(this.#frame);
    setTicking(this.#tick, isWanted && mayRun);
  }

  readonly #tick: Tick = (frame, hasTime) => {
    const { player } = this;
    const wasStill = player.simulation?.hasEnded && !player.simulation.isBehind;
    player.tick(frame, hasTime);
    for (const chart of this.charts) chart.tick(frame);
    const isFleeting = player.isPlaying && !player.simulation?.hasEnded && !this.#needsDrawing;
    if (!wasStill || this.#needsDrawing) this.#draw(this.#inView, isFleeting);
    this.#syncTicking();
  };

  #footnote({ seconds, isBehind }: Simulation): string {
    const { rate } = this.player;
    const pace = isBehind ? "catching up, " : rate === 1 ? "" : `${formatShort(rate)}× playback, `;
    return `${pace}${seconds.toFixed(2)} s`;
  }

  /** Draws the stage whether or not it is in view, as for a printer, and returns it. */
  readonly freshStage = (): HTMLCanvasElement => {
    this.#draw(this.#pens);
    return this.#stagePen.canvas;
  };

  #draw(boxes: { has(box: Element): boolean } = this.#inView, isFleeting = false): void {
    const { simulation } = this.player;
    this.#needsDrawing = false;
    if (!simulation) return;
    const loopPen = this.#pens.get(this.#loopBox) as Pen;
    if (boxes.has(this.#stageBox) && this.#stagePen.width > 0) {
      this.#stage.draw(simulation, this.#footnote(simulation), isFleeting);
      this.#needsDrawing =
        this.#stage.cameras.isMoving && (simulation.hasEnded || !this.player.isPlaying);
    }
    if (boxes.has(this.#loopBox) && loopPen.width > 0) {
      // In slow motion, each new bar is there to be watched.
      drawLoops(loopPen, simulation, isFleeting && this.player.rate > 0.2);
    }
    this.#transport.sync();
    if (performance.now() - this.#describedAt > DESCRIBE_MS || !this.player.needsFrames) {
      this.#describedAt = performance.now();
      this.#stagePen.canvas.setAttribute("aria-label", describeStage(simulation));
      loopPen.canvas.setAttribute("aria-label", describeLoops(simulation));
    }
  }
}
