// Calls a game's own code on one display, under virtual time.
import { InputError } from "../core/errors.js";
import { createClock } from "../loop/clock.js";
import { enter } from "../time/globals.js";
import { VirtualTime } from "../time/virtual-time.js";
import type { Display } from "./displays.js";
import { describeThrown, GameError, whereIn } from "./error.js";
import type { Settings } from "./options.js";
import type { Game } from "./types.js";

/** Added to the first frame, so that no step or timer falls due within rounding of a frame's end. */
const HEAD_START = 1e-8;

/** Too small to change any sum, yet it gets past a guard against zero. */
const PADDING_DT = 1e-30;

/** Each `await` lets a chain of promises take one step. No game's chain is longer than this. */
const PROMISE_STEPS = 16;

const FRAMES_A_SLICE = 256;

/** What a run tells the check around it. */
export interface Onlooker {
  record(frame: number, observed: unknown): void;
  /** Called between slices of frames, under real time. */
  rest(frame: number): Promise<void> | undefined;
  /** Is set to the frame before each one starts, for another thread to see. */
  heartbeat?: Int32Array;
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

export function checkShape(game: unknown): asserts game is Game {
  const missing = ["init", "update", "observe"].filter(
    (name) => typeof (game as Record<string, unknown> | undefined)?.[name] !== "function",
  );
  if (missing.length > 0) {
    throw new InputError(
      `a game needs the functions init(), update(state, dt) and observe(state); this one lacks ${missing.join(", ")}`,
    );
  }
}

function nextState(game: Game, state: unknown, dt: number): unknown {
  const next = game.update(state, dt);
  if (next instanceof Promise) {
    next.catch(() => {});
    throw new InputError("update() returned a promise, but it must do its work at once");
  }
  // `(state, dt) => (state.x += dt)` returns a number without meaning to.
  return next === undefined || (isObject(state) && !isObject(next)) ? state : next;
}

export class Run {
  readonly time: VirtualTime;
  #calling = "init()";
  #frame = 0;
  #drawsInInit = 0;

  constructor(
    private readonly game: Game,
    private readonly display: Display,
    private readonly settings: Settings,
    seed: number,
  ) {
    this.time = new VirtualTime({ seed });
  }

  /** How often the game has called `Math.random` since `init()`. */
  get drawsInPlay(): number {
    return this.time.draws - this.#drawsInInit;
  }

  async play(onlooker: Onlooker): Promise<void> {
    const before = enter(this.time);
    try {
      this.time.usesRealTimers = true;
      const state = await this.game.init();
      this.time.stopRealTimers();
      this.#drawsInInit = this.time.draws;
      await this.#playFrames(state, onlooker, before);
    } catch (error) {
      throw this.#calling ? this.#blame(error) : error;
    } finally {
      this.time.stopRealTimers();
      enter(before);
    }
  }

  async #playFrames(start: unknown, onlooker: Onlooker, outside?: VirtualTime): Promise<void> {
    const { game, time } = this;
    const { times, padding } = this.display;
    const { stepHz, unitsASecond } = this.settings;
    const { record, heartbeat } = onlooker;
    const clock = stepHz && createClock({ stepHz, maxFrameMs: Infinity });
    let state = start;
    for (let frame = 0, before = 0; frame < times.length; frame++) {
      const now = (times[frame] as number) && (times[frame] as number) + HEAD_START;
      this.#frame = frame;
      if (heartbeat) heartbeat[0] = frame;
      if (time.timers.size > 0) await this.#runTimers(1000 * now);
      time.setNow(1000 * now);
      this.#calling = "update()";
      const steps = clock ? clock.frame(1000 * now).steps : frame && 1 + padding;
      for (let step = 0; step < steps; step++) {
        const dt = clock ? clock.dt : step === 0 ? now - before : PADDING_DT;
        state = nextState(game, state, dt * unitsASecond);
      }
      before = now;
      this.#calling = "observe()";
      record(frame, game.observe(state));
      if (frame % FRAMES_A_SLICE > 0) continue;
      this.#calling = "";
      enter(outside);
      await onlooker.rest(frame);
      enter(time);
    }
  }

  async #runTimers(toMs: number): Promise<void> {
    this.#calling = "a timer";
    for (const call of this.time.advance(toMs)) {
      call();
      for (let step = 0; step < PROMISE_STEPS; step++) await undefined;
    }
  }

  #blame(error: unknown): GameError {
    const where = whereIn(this.display.name, this.#frame, this.display.times);
    const message =
      error instanceof InputError
        ? `${error.message} (${where})`
        : `${this.#calling} threw ${where}: ${describeThrown(error)}`;
    return new GameError(message, this.display.name, this.#frame, error);
  }
}
