// Time that passes only when it is told to: the clocks, timers, frames and dice of one game.
//
// The fake-timer libraries fix frames at 16 ms, and wait for a real timer between callbacks to let
// promises settle. Here frames come from a display, and the caller decides what happens in between.

/** Browsers slow a timer that keeps setting itself to 4 ms, from its sixth turn on. */
const FREE_NESTING = 5;
const NESTED_LEAST_MS = 4;

/** Two times closer than this are one instant, rounded two ways. */
export const INSTANT_MS = 1e-6;

/** A clock that stood still would hang `while (now() < deadline)`, so this many reads move it. */
const PATIENT_READS = 200_000;
const MS_A_READ = 0.001;

/** Noon UTC on 1 June 2025, so that a check gives the same result on any day. */
const USUAL_EPOCH_MS = 1_748_779_200_000;

export interface Timer {
  readonly callback: () => void;
  readonly delayMs: number;
  readonly repeats: boolean;
  dueMs: number;
  nesting: number;
  /** Stops the real timer that stands behind this one, if there is one. */
  disarm?: () => void;
}

export interface TimeOptions {
  /** What `performance.now()` starts at. */
  startMs?: number;
  /** What `Date.now()` starts at. */
  epochMs?: number;
  /** Without a seed, `Math.random` stays as it is. */
  seed?: number;
  /** What the clocks round down to. Timers keep to the true time. Default: no rounding. */
  tickMs?: number;
}

/** Mulberry32: one word of state, and good enough for any game. */
function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b9);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), 1 | state);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export class VirtualTime {
  nowMs: number;
  readonly random: (() => number) | undefined;
  /** How often the game has called `Math.random`. */
  draws = 0;
  /**
   * Whether each new timer is also set on the real clock, and fires on whichever reaches it first.
   * Code that awaits a timer while no frames are being played would otherwise wait for ever.
   */
  usesRealTimers = false;
  /** While this is set, a real timer that comes first starts again instead of firing. */
  holdsRealTimers = false;
  readonly timers = new Map<unknown, Timer>();
  readonly frames = new Map<number, FrameRequestCallback>();
  readonly #epochMs: number;
  readonly #tickMs: number;
  #nesting = 0;
  #reads = 0;

  constructor({ startMs = 0, epochMs = USUAL_EPOCH_MS, seed, tickMs = 0 }: TimeOptions = {}) {
    this.#tickMs = tickMs;
    this.nowMs = startMs;
    this.#epochMs = epochMs - startMs;
    this.random = seed === undefined ? undefined : seededRandom(seed);
  }

  now(): number {
    return this.#rounded(this.nowMs + Math.max(0, ++this.#reads - PATIENT_READS) * MS_A_READ);
  }

  #rounded(ms: number): number {
    return this.#tickMs > 0 ? Math.floor((ms + INSTANT_MS) / this.#tickMs) * this.#tickMs : ms;
  }

  dateNow(): number {
    return Math.floor(this.#epochMs + this.now());
  }

  newTimer(callback: () => void, delayMs: unknown, repeats: boolean): Timer {
    const timer = { callback, delayMs: Math.max(0, Number(delayMs) | 0), repeats };
    return this.#wind({ ...timer, dueMs: 0, nesting: this.#nesting });
  }

  #wind(timer: Timer): Timer {
    const leastMs = ++timer.nesting > FREE_NESTING ? NESTED_LEAST_MS : 0;
    timer.dueMs = this.nowMs + Math.max(timer.delayMs, leastMs);
    return timer;
  }

  /** Runs a timer now, whenever it was due. */
  fire(id: unknown, timer: Timer): void {
    this.#nesting = timer.nesting;
    if (timer.repeats) this.#wind(timer);
    else this.clear(id);
    try {
      timer.callback();
    } finally {
      this.#nesting = 0;
    }
  }

  clear(id: unknown): boolean {
    this.timers.get(id)?.disarm?.();
    return this.timers.delete(id);
  }

  stopRealTimers(): void {
    this.usesRealTimers = false;
    for (const timer of this.timers.values()) timer.disarm?.();
  }

  #firstDue(byMs: number): [unknown, Timer] | undefined {
    let first: [unknown, Timer] | undefined;
    for (const entry of this.timers) {
      if (entry[1].dueMs < (first?.[1].dueMs ?? byMs + INSTANT_MS)) first = entry;
    }
    return first;
  }

  /** Moves the clock on, and yields each timer's call as it falls due. The caller makes the call. */
  *advance(toMs: number): Generator<() => void, void> {
    for (let due = this.#firstDue(toMs); due; due = this.#firstDue(toMs)) {
      const [id, timer] = due;
      this.setNow(Math.max(this.nowMs, timer.dueMs));
      yield () => this.fire(id, timer);
    }
    this.setNow(toMs);
  }

  setNow(nowMs: number): void {
    this.nowMs = nowMs;
    this.#reads = 0;
  }

  /** Yields the calls of one frame. As in a browser, one requested meanwhile waits for the next. */
  *frame(): Generator<() => void, void> {
    const timestampMs = this.#rounded(this.nowMs);
    for (const [request, callback] of [...this.frames]) {
      if (this.frames.delete(request)) yield () => callback(timestampMs);
    }
  }
}
