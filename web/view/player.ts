// Moves a simulation through time: playing, pausing, slow motion, and starting over at the end.
import type { Simulation } from "../experiment/simulation.js";
import type { Frame } from "../loop/index.js";

export type PlayerEvent = "play" | "pause" | "restart" | "finish";

/** How long the final state stays on show before a repeat. */
const HOLD_MS = 3000;
const SLOW_MOTION = 0.1;
const HITCH_MS = 500;
const HIDDEN_MS = 3000;

export class Player {
  simulation: Simulation | undefined;
  isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  isSlow = false;
  repeats = true;
  #usualFrameMs = 1000 / 60;
  #heldMs = 0;
  #hadEnded = false;
  readonly #notify: (event?: PlayerEvent) => void;

  /** `notify` is called after every change, with its name if it has one. */
  constructor(notify: (event?: PlayerEvent) => void) {
    this.#notify = notify;
  }

  get rate(): number {
    return (this.simulation?.experiment.rate ?? 1) * (this.isSlow ? SLOW_MOTION : 1);
  }

  get needsFrames(): boolean {
    return this.simulation ? this.isPlaying || this.simulation.isBehind : false;
  }

  load(simulation: Simulation | undefined): void {
    this.simulation = simulation;
    this.#heldMs = 0;
    this.#hadEnded = false;
    this.#notify();
  }

  play(): void {
    if (this.isPlaying) return;
    if (this.simulation?.hasEnded) this.restart();
    this.isPlaying = true;
    this.#notify("play");
  }

  pause(): void {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    this.#notify("pause");
  }

  restart(): void {
    this.simulation?.restart();
    this.#heldMs = 0;
    this.#hadEnded = false;
    this.#notify("restart");
  }

  seek(seconds: number): void {
    this.pause();
    // Frames that this screen never had are taken to be like its latest.
    this.simulation?.offerFrame(this.#usualFrameMs);
    this.simulation?.seek(seconds);
    this.#notify();
  }

  stepFrame(): void {
    if (this.simulation?.hasEnded) this.restart();
    if (this.simulation) this.seek(this.simulation.nextFrameAt);
  }

  interrupt(kind: "hitch" | "hidden"): void {
    if (this.simulation?.hasEnded) this.restart();
    this.simulation?.interrupt(kind, kind === "hitch" ? HITCH_MS : HIDDEN_MS);
    this.play();
  }

  tick({ advanceMs, rawMs, hiddenMs }: Frame, hasTime: () => boolean): void {
    const { simulation } = this;
    if (!simulation) return;
    // It rises slowly, so that the hitch of a click does not count as usual.
    if (advanceMs > 1) this.#usualFrameMs = Math.min(advanceMs, 1.02 * this.#usualFrameMs);
    if (this.isPlaying && simulation.hasEnded && !simulation.isBehind) this.#hold(advanceMs);
    else if (this.isPlaying && hiddenMs > 0) simulation.interrupt("hidden", hiddenMs);
    else if (this.isPlaying && !simulation.isBehind) {
      if (advanceMs > 0) simulation.offerFrame(rawMs);
      simulation.seek(simulation.seconds + (this.rate * advanceMs) / 1000);
    }
    this.catchUp(hasTime);
  }

  catchUp(hasTime: () => boolean): void {
    const { simulation } = this;
    if (!simulation) return;
    if (simulation.isBehind) simulation.work(hasTime);
    const justEnded = simulation.hasEnded && !this.#hadEnded;
    this.#hadEnded = simulation.hasEnded;
    if (justEnded) this.#notify("finish");
  }

  #hold(ms: number): void {
    this.#heldMs += ms;
    if (!this.repeats) this.pause();
    else if (this.#heldMs > HOLD_MS) this.restart();
  }
}
