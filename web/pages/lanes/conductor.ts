// The one clock that all lanes follow. It never runs far ahead of the slowest of them, so on a
// machine that cannot keep up they all slow down together, and stay at the same game time.
import type { Frame } from "../../loop/index.js";
import type { Input, Recording } from "../../probe/input.js";
import { prefersStillness } from "../../view/device.js";
import { HIDDEN_MS, HITCH_MS, SLOW_MOTION } from "../../view/player.js";
import { Tape } from "./tape.js";

/** What the conductor needs of a lane. */
export interface Follower {
  readonly reachedMs: number;
  readonly isLoading: boolean;
  follow(ms: number): void;
  nextFrameAfter(ms: number): number;
}

/** How far the clock may run ahead of the slowest lane in play. */
const MOST_LEAD_MS = 70;

/**
 * While the lanes catch up, it runs ahead by what the slowest plays in about this much real time.
 * Less would leave the lanes idle between the page's frames, and more would freeze the picture.
 */
const CATCH_UP_REAL_MS = 250;
const LEAST_CATCH_UP_MS = 200;

/** Even paused lanes play this far, to have a picture. It falls between two frames at 60 fps. */
const OPENING_MS = 42;

/** A replay goes on this long after the last input. A game left idle for an hour is not replayed. */
const IDLE_MS = 3000;

/** The speed is measured over this much real time. */
const SPEED_SPAN_MS = 1500;

export class Conductor {
  tape = new Tape();
  isPlaying = !prefersStillness();
  isSlow = false;
  /** The game time that the lanes have been told to reach. */
  nowMs = 0;
  /** The clock hurries here, whether or not it is playing: through a replay, or to the next frame. */
  goalMs = OPENING_MS;
  /** The share of the wanted speed that the lanes have lately kept up. */
  speed = 1;
  /** Those that are shown, and then those that only serve the findings. */
  #shown: Follower[] = [];
  #lanes: Follower[] = [];
  #tickedAtMs = 0;
  #replayEndMs = 0;
  /** How far the lanes have lately got in `CATCH_UP_REAL_MS`, and where they were a frame ago. */
  #catchUp = { leadMs: 0, reachedMs: 0 };
  #span = { realMs: 0, wantedMs: 0, playedMs: 0 };

  /** The game time that every lane has reached. */
  get reachedMs(): number {
    return Math.min(this.nowMs, ...this.#lanes.map((lane) => lane.reachedMs));
  }

  get isCatchingUp(): boolean {
    return this.goalMs - this.reachedMs > MOST_LEAD_MS;
  }

  get isReplaying(): boolean {
    return this.reachedMs < this.#replayEndMs;
  }

  /** Whether the lanes have yet to get where they should be: in play, or at rest. */
  get isBehind(): boolean {
    return this.isPlaying ? this.isCatchingUp : this.reachedMs < Math.max(this.nowMs, this.goalMs);
  }

  get #rate(): number {
    return this.isPlaying ? (this.isSlow ? SLOW_MOTION : 1) : 0;
  }

  /** Takes new lanes from the start, through the input so far. */
  lead(shown: Follower[], unseen: Follower[]): void {
    const playedMs = Math.min(Math.max(this.nowMs, this.goalMs), this.tape.lastMs + IDLE_MS);
    this.goalMs = Math.max(OPENING_MS, this.tape.lastMs, playedMs);
    this.#replayEndMs = this.tape.events.length > 0 ? this.goalMs : 0;
    [this.#shown, this.#lanes] = [shown, [...shown, ...unseen]];
    [this.nowMs, this.speed] = [0, 1];
    this.#catchUp = { leadMs: 0, reachedMs: 0 };
    this.#span = { realMs: 0, wantedMs: 0, playedMs: 0 };
  }

  /** Forgets the input, and takes a recording's in its place if there is one. New lanes must follow. */
  rewind(recording?: Recording): void {
    this.tape = new Tape(recording?.events);
    [this.nowMs, this.goalMs] = [0, 1000 * (recording?.seconds ?? 0)];
    this.lead([], []);
  }

  /** `atMs` is the real time of the input, which places it within the frame. */
  add(input: Input, atMs = this.#tickedAtMs): void {
    const sinceTickMs = Math.min(Math.max(0, atMs - this.#tickedAtMs), MOST_LEAD_MS);
    const ms = Math.max(this.goalMs, this.nowMs + sinceTickMs * this.#rate);
    this.tape.add(input, ms, this.nowMs);
  }

  stepFrame(): void {
    this.isPlaying = false;
    const fromMs = Math.max(this.nowMs, this.goalMs);
    if (this.#shown.length === 0) return;
    this.goalMs = Math.min(...this.#shown.map((lane) => lane.nextFrameAfter(fromMs)));
  }

  /** A hitch is sat through. The time that a tab spends hidden passes at once. */
  interrupt(kind: "hitch" | "hidden"): void {
    this.isPlaying = true;
    if (kind === "hitch") {
      this.add({ type: "hitch", lengthMs: HITCH_MS });
      return;
    }
    this.add({ type: "hide" });
    this.goalMs = this.tape.lastMs + HIDDEN_MS;
    this.add({ type: "show" });
  }

  tick({ advanceMs }: Pick<Frame, "advanceMs">, atMs: number): void {
    this.#tickedAtMs = atMs;
    if (this.#lanes.length === 0) return;
    const { nowMs, goalMs, reachedMs } = this;
    const leadMs = this.#catchUpLead(advanceMs, reachedMs);
    if (nowMs < goalMs) {
      this.nowMs = Math.max(nowMs, Math.min(goalMs, reachedMs + leadMs));
    } else if (!this.#lanes.some((lane) => lane.isLoading)) {
      const wantedMs = advanceMs * this.#rate;
      this.nowMs = Math.max(nowMs, Math.min(nowMs + wantedMs, reachedMs + MOST_LEAD_MS));
      if (reachedMs >= goalMs) this.#measure(advanceMs, wantedMs, this.nowMs - nowMs);
    }
    for (const lane of this.#lanes) lane.follow(this.nowMs);
  }

  /** A sum of the lanes' progress, in which what is older than `CATCH_UP_REAL_MS` fades away. */
  #catchUpLead(realMs: number, reachedMs: number): number {
    const last = this.#catchUp;
    const leadMs = last.leadMs * Math.exp(-realMs / CATCH_UP_REAL_MS) + reachedMs - last.reachedMs;
    this.#catchUp = { leadMs, reachedMs };
    return LEAST_CATCH_UP_MS + leadMs;
  }

  #measure(realMs: number, wantedMs: number, playedMs: number): void {
    const span = this.#span;
    span.realMs += realMs;
    span.wantedMs += wantedMs;
    span.playedMs += playedMs;
    if (span.realMs < SPEED_SPAN_MS) return;
    this.speed = span.wantedMs > 0 ? span.playedMs / span.wantedMs : 1;
    this.#span = { realMs: 0, wantedMs: 0, playedMs: 0 };
  }
}
