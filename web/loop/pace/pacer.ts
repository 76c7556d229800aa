// Turns each step of a paced clock into one animation frame for a game: none in some of a 144 Hz
// display's frames, and two in each of a 30 Hz display's. Their timestamps are one step apart.
import { createClock } from "../clock.js";
import type { Clock } from "../types.js";

/** The page's own functions, from before they were replaced. */
export interface Display {
  requestFrame(callback: FrameRequestCallback): unknown;
  now(): number;
}

/** The game's clock waits this long at most for a frame that is late: one frame at 10 Hz. */
const LONGEST_WAIT_MS = 100;

/**
 * Timestamps are 10 ns more than a step apart. At exactly a step, rounding would decide a game's own
 * `if (elapsed >= 1000 / 60)`, and it would skip a frame here and run two there.
 */
const STEP_MARGIN_MS = 1e-5;

export class Pacer {
  readonly #hz: number;
  readonly #stepMs: number;
  readonly #display: Display;
  readonly #callbacks = new Map<number, FrameRequestCallback>();
  #lastId = 0;
  #isWatching = false;
  #isPlaying = false;

  /** Absent while the game asks for no frames. Its clocks are then the real ones. */
  #clock: Clock | undefined;
  /** Game frames are numbered from 0, whose timestamp this is. */
  #originMs = 0;
  #nextFrame = 0;
  #lastDueFrame = -1;
  /** The real time after which this display frame has no room for another game frame. */
  #deadlineMs = 0;
  /** The game's time less the real time, as its latest frame began. */
  #leadMs = 0;
  #lastReadMs = 0;

  constructor(hz: number, display: Display) {
    this.#hz = hz;
    this.#stepMs = 1000 / hz + STEP_MARGIN_MS;
    this.#display = display;
  }

  request(callback: FrameRequestCallback): number {
    if (typeof callback !== "function") {
      throw new TypeError("requestAnimationFrame needs a function");
    }
    this.#callbacks.set(++this.#lastId, callback);
    if (!this.#isWatching) this.#watchDisplay();
    if (!this.#isPlaying && this.#owesFrames) this.#playSoon();
    return this.#lastId;
  }

  cancel(id: number): void {
    this.#callbacks.delete(id);
  }

  /**
   * The game's time. It runs on from the latest frame's timestamp, and between frames it waits at
   * the next one's, so that a timer or a key handler never sees a time later than that frame's.
   */
  now(): number {
    const realMs = this.#display.now();
    let gameMs = this.#clock ? realMs + this.#leadMs : realMs;
    if (this.#clock && !this.#isPlaying) {
      const waitingMs = Math.min(gameMs, this.#timestampOf(this.#nextFrame));
      gameMs = Math.max(waitingMs, realMs - LONGEST_WAIT_MS);
    }
    this.#lastReadMs = Math.max(this.#lastReadMs, gameMs);
    return this.#lastReadMs;
  }

  get #owesFrames(): boolean {
    return this.#nextFrame <= this.#lastDueFrame;
  }

  #timestampOf(frame: number): number {
    return this.#originMs + frame * this.#stepMs;
  }

  #watchDisplay(): void {
    this.#isWatching = true;
    this.#display.requestFrame((timestampMs) => this.#onDisplayFrame(timestampMs));
  }

  #onDisplayFrame(timestampMs: number): void {
    const isIdle = this.#owesFrames && this.#callbacks.size === 0;
    this.#nextFrame = this.#lastDueFrame + 1;
    if (isIdle) {
      this.#clock = undefined;
      this.#isWatching = false;
      return;
    }
    this.#watchDisplay();
    const plan = this.#clock?.frame(timestampMs);
    // After a hidden tab, an alert() or any stall over 250 ms, the game carries on where it was.
    if (!plan || plan.droppedMs > 0) this.#startAt(timestampMs);
    else this.#lastDueFrame += plan.steps;
    this.#deadlineMs = this.#display.now() + this.#stepMs;
    this.#playDueFrames();
  }

  #startAt(timestampMs: number): void {
    this.#clock = createClock({ stepHz: this.#hz, onDrop() {} });
    this.#clock.frame(timestampMs);
    this.#originMs = timestampMs;
    this.#nextFrame = this.#lastDueFrame = 0;
  }

  #playDueFrames(): void {
    while (this.#owesFrames && this.#callbacks.size > 0) {
      // Catching up a game whose frames take 20 ms would make each display frame later than the
      // last. Such a game loses those frames, and runs slow as it always did.
      if (this.#display.now() > this.#deadlineMs) {
        this.#nextFrame = this.#lastDueFrame + 1;
        return;
      }
      const asked = this.#callbacks.size;
      this.#play(this.#timestampOf(this.#nextFrame++));
      if (this.#callbacks.size < asked) {
        this.#playSoon();
        return;
      }
    }
  }

  /** Code that awaits its frames asks for the second of a 30 Hz pair only once promises have run. */
  #playSoon(): void {
    Promise.resolve().then(() => this.#playDueFrames());
  }

  /** As in a browser: one requested meanwhile waits a frame, and one cancelled meanwhile is skipped. */
  #play(timestampMs: number): void {
    this.#leadMs = timestampMs - this.#display.now();
    this.#isPlaying = true;
    for (const [id, callback] of [...this.#callbacks]) {
      try {
        if (this.#callbacks.delete(id)) callback(timestampMs);
      } catch (error) {
        reportError(error);
      }
    }
    this.#isPlaying = false;
  }
}
