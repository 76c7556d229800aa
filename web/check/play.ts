// Calls a game's own code on one display.
import { InputError } from "../core/errors.js";
import { createClock } from "../loop/clock.js";
import type { Display } from "./displays.js";
import { GameError } from "./error.js";
import type { Game } from "./types.js";

/** Added to the first frame, so that no step or timer falls due within rounding of a checkpoint. */
const HEAD_START = 1e-8;

const FRAMES_A_SLICE = 64;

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

export class Player {
  readonly #game: Game;
  readonly #display: Display;
  #calling = "init";
  #frame = 0;
  #dt = 0;

  constructor(game: Game, display: Display) {
    this.#game = game;
    this.#display = display;
  }

  async init(): Promise<unknown> {
    try {
      return await this.#game.init();
    } catch (error) {
      throw this.#blame(error);
    }
  }

  /** Plays every frame, with fixed steps if `stepHz` is given, and yields now and then. */
  *play(
    state: unknown,
    stepHz: number | undefined,
    record: (frame: number, observed: unknown) => void,
  ): Generator<number, void> {
    const { times, leastDt } = this.#display;
    const clock = stepHz && createClock({ stepHz, maxFrameMs: Infinity });
    for (let frame = 0; frame < times.length; frame++) {
      const now = times[frame] as number;
      const before = times[frame - 1] ?? 0;
      const length = now - before + (before === 0 && now > 0 ? HEAD_START : 0);
      const steps = clock ? clock.frame(1000 * now).steps : Math.min(frame, 1);
      this.#frame = frame;
      this.#dt = clock ? clock.dt : Math.max(length, leastDt);
      try {
        this.#calling = "update";
        for (let step = 0; step < steps; step++) state = nextState(this.#game, state, this.#dt);
        this.#calling = "observe";
        record(frame, this.#game.observe(state));
      } catch (error) {
        throw this.#blame(error);
      }
      if (frame % FRAMES_A_SLICE === 0) yield frame;
    }
  }

  #blame(error: unknown): GameError {
    const { name, times } = this.#display;
    const [seconds, dt] = [times[this.#frame] ?? 0, this.#dt].map((it) => +it.toPrecision(4));
    const when =
      this.#frame > 0 ? `in frame ${this.#frame} (${seconds} s, dt ${dt})` : "before frame 1";
    const message =
      error instanceof InputError
        ? `${error.message} (on ${name}, ${when})`
        : `${this.#calling}() threw on ${name}, ${when}: ${describe(error)}`;
    return new GameError(message, name, this.#frame, error);
  }
}

function describe(thrown: unknown): string {
  return isObject(thrown) && "message" in thrown
    ? String(thrown.message)
    : String(JSON.stringify(thrown));
}
