// timestep-lab/testing: plays one of the core's displays to a game that has a loop of its own.
import { type DisplayFrame, displayFrames } from "../core/display.js";
import { InputError, quote } from "../core/errors.js";
import type { Options } from "../core/settings.js";
import { nextTurn } from "../core/turns.js";
import { PARAMS } from "../generated/schema.js";
import { INSTANT_MS, VirtualTime } from "../time/virtual-time.js";
import { Page } from "./page.js";

export type { DisplayFrame };

export interface FakeBrowser {
  /** Plays one frame, and returns it. Undefined once the display has ended. */
  frame(): DisplayFrame | undefined;
  /** Plays every frame in the next `seconds` of true time, and returns how many there were. */
  run(seconds: number): number;
  /** As `run`, but lets promises settle after each callback, as a browser does. */
  runAsync(seconds: number): Promise<number>;
  /** Fires `visibilitychange`. Until `show()`, frames pass without calling back. */
  hide(): void;
  show(): void;
  /** Removes the fakes, and drops the timers that were set meanwhile. A second call does nothing. */
  restore(): void;
}

/** Yields each call that the game is owed. Whoever takes one makes it. */
type Calls<Result> = Generator<() => void, Result>;

function* play(page: Page, time: VirtualTime, frame: DisplayFrame): Calls<void> {
  const returnsFromGap = frame.hiddenMs > 0 && !page.hidden;
  if (returnsFromGap) page.hidden = true;
  yield* time.advance(frame.timestampMs);
  if (returnsFromGap) page.hidden = false;
  if (!page.hidden) yield* time.frame();
}

function makeCalls<Result>(calls: Calls<Result>): Result {
  for (let step = calls.next(); ; step = calls.next()) {
    if (step.done) return step.value;
    step.value();
  }
}

/**
 * Fakes frames, clocks, timers and `visibilitychange` until `restore()`.
 * Takes the display settings of `run()`, and throws an InputError that names a bad one.
 */
export function fakeBrowser(display: Options = {}): FakeBrowser {
  const isOpenEnded = typeof display === "object" && display !== null && !display.frames;
  const frames = displayFrames(isOpenEnded ? { seconds: PARAMS.seconds.max, ...display } : display);
  const take = () => frames.next().value ?? undefined;
  let next = take();
  let playedToMs = 0;
  const time = new VirtualTime({ startMs: next?.timestampMs, epochMs: Date.now() });
  time.usesRealTimers = true;
  let page: Page | undefined;
  try {
    page = new Page(time);
  } catch (error) {
    frames.return();
    throw error;
  }

  function installed(): Page {
    if (!page) throw new Error("This fake browser was used after restore()");
    return page;
  }

  function* frame(): Calls<DisplayFrame | undefined> {
    const [shown, current] = [installed(), next];
    if (!current) return undefined;
    next = take();
    playedToMs = current.trueMs;
    yield* play(shown, time, current);
    return current;
  }

  function* run(seconds: number): Calls<number> {
    installed();
    if (typeof seconds !== "number" || !(seconds >= 0)) {
      throw new InputError(`run() needs a number of seconds, 0 or more, not ${quote(seconds)}`);
    }
    const untilMs = playedToMs + seconds * 1000;
    let count = 0;
    for (; page && next && next.trueMs <= untilMs + INSTANT_MS; count++) yield* frame();
    playedToMs = untilMs;
    return count;
  }

  async function runAsync(seconds: number): Promise<number> {
    const calls = run(seconds);
    // A real timer that fired during one of these waits would make the run unrepeatable.
    time.holdsRealTimers = true;
    try {
      for (;;) {
        await nextTurn();
        const step = calls.next();
        if (step.done) return step.value;
        step.value();
      }
    } finally {
      time.holdsRealTimers = false;
    }
  }

  return {
    frame: () => makeCalls(frame()),
    run: (seconds) => makeCalls(run(seconds)),
    runAsync,
    hide() {
      installed().hidden = true;
    },
    show() {
      installed().hidden = false;
    },
    restore() {
      page?.restore();
      page = undefined;
      frames.return();
    },
  };
}
