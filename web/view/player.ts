// Moves a simulation through time: playing, pausing, slow motion, and starting over at the end.
import type { Simulation } from "../experiment/simulation.js";
import type { Frame } from "../loop/index.js";
import { prefersStillness } from "./device.js";

/** `input` means that keys were added to the experiment on show. */
export type PlayerEvent = "play" | "pause" | "restart" | "finish" | "input";

/** How long the final state stays on show before a repeat. */
const HOLD_MS = 3000;
export const SLOW_MOTION = 0.1;
export const HITCH_MS = 500;
export const HIDDEN_MS = 3000;

/** A hitch and the frame that it lengthens, at 10 fps or more. */
const ROOM_FOR_HITCH_SECONDS = HITCH_MS / 1000 + 0.1;

export class Player {
  simulation: Simulation | undefined;
  isPlaying = !prefersStillness();
  /** At time zero all lanes agree, so a reader who wants no motion is shown how the run ends. */
  #opensAtEnd = !this.isPlaying;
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
    if (this.#opensAtEnd && !this.isPlaying) this.seek(Infinity);
    else this.#notify();
  }

  /** Call before the first `load`, to wait at time zero for every reader. */
  startPaused(): void {
    this.isPlaying = this.#opensAtEnd = false;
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
    this.#onRestart();
  }

  #onRestart(): void {
    this.#heldMs = 0;
    this.#hadEnded = false;
    this.#notify("restart");
  }

  /** Holds these keys in a playable scene. The first starts a new game. */
  press(keys: number): void {
    const { simulation } = this;
    if (!simulation) return;
    if (keys !== 0 && (!simulation.isPlayedLive || simulation.hasEnded || !this.isPlaying)) {
      simulation.startGame();
      this.#onRestart();
      this.play();
    }
    if (!simulation.isPlayedLive) return;
    simulation.press(keys);
    this.#notify("input");
  }

  playDemo(): void {
    this.simulation?.startDemo();
    this.#onRestart();
    this.play();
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
    const { simulation } = this;
    if (!simulation) return;
    // A run's last frame is cut short, and a hitch in it would be too.
    const latest = simulation.settings.seconds - ROOM_FOR_HITCH_SECONDS;
    const isTooLate = kind === "hitch" && latest > 0 && simulation.seconds > latest;
    if (simulation.hasEnded || isTooLate) this.restart();
    simulation.interrupt(kind, kind === "hitch" ? HITCH_MS : HIDDEN_MS);
    this.play();
  }

  tick({ advanceMs, rawMs, hiddenMs }: Frame, hasTime: () => boolean): void {
    const { simulation } = this;
    if (!simulation) return;
    // The usual frame length rises by 2% a frame at most, so one slow frame hardly moves it.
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
