// Runs one lane from start to end, with no screen.
import type { Reading } from "../generated/schema.js";
import { checkObject, InputError } from "./errors.js";
import { Lane, SLICE_OF_WORK } from "./lane.js";
import type { Options } from "./settings.js";
import { nextTurn, realNow, TURN_MS } from "./turns.js";
import { Core, sharedCore } from "./wasm.js";

export interface Result extends Reading {
  /** 16 hex digits over every body's final state. The same settings give the same hash anywhere. */
  hash: string;
}

/** For work that may take long. */
export interface Control {
  /** Called now and then with the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** An AbortSignal. The promise rejects with its reason. */
  signal?: { throwIfAborted(): void };
}

export { nextTurn, TURN_MS };

/**
 * WebAssembly memory never shrinks. So a lane with more bodies or recorded frames than this gets an
 * instance of its own, which is freed with it.
 */
const BIG = 100_000;

/** @internal */
export function headlessLane(options: Options, isWatched = false): [Lane, Core] {
  checkObject("settings", options, "{ fps: 60 }");
  if (options.display === "screen") {
    throw new InputError("display screen needs a page; give fps or frames instead");
  }
  const isBig = (options.bodies ?? 0) > BIG || (options.frames?.length ?? 0) > BIG;
  const core = isBig ? new Core() : sharedCore();
  return [new Lane(core, options, isWatched), core];
}

const resultOf = (lane: Lane): Result => Object.assign(lane.read(), { hash: lane.hash() });

/** Runs a lane a slice at a time, yielding the share that is done after each. */
export function* runInSlices(options: Options): Generator<number, Result> {
  const [lane] = headlessLane(options);
  try {
    // Each slice loads every body from memory once, so it should take at least 64 steps.
    const budget = Math.max(SLICE_OF_WORK, 64 * lane.settings.bodies);
    while (!lane.advance(Infinity, budget)) yield lane.read().seconds / lane.settings.seconds;
    return resultOf(lane);
  } finally {
    lane.destroy();
  }
}

/** Does sliced work to its end, and lets the event loop run after every `turnMs` of it. */
export async function finish<T>(
  work: Generator<number, T>,
  { onProgress, signal }: Control = {},
  turnMs = TURN_MS,
): Promise<T> {
  try {
    for (let turnStart = realNow(); ; ) {
      signal?.throwIfAborted();
      const slice = work.next();
      if (slice.done) return slice.value;
      if (realNow() - turnStart < turnMs) continue;
      onProgress?.(slice.value);
      await nextTurn();
      turnStart = realNow();
    }
  } finally {
    work.return(undefined as T);
  }
}

/** Runs one lane to its end. Rejects with an InputError that names any bad setting. */
export function run(options: Options = {}, control?: Control): Promise<Result> {
  return finish(runInSlices(options), control);
}

/** The lane's reading at the start and after every frame, made as they are asked for. */
export function* samples(options: Options = {}): Generator<Reading, void> {
  const [lane] = headlessLane(options, true);
  try {
    do yield lane.read();
    while (lane.nextFrame());
  } finally {
    lane.destroy();
  }
}
