// Presents c_src/wasm/loop.c as a Clock. No timing rule lives here.
import instantiate from "../../dist/wasm/loop.js";
import { PACED_ERRORS, readDiagnosis, readLedger, readPlan } from "../generated/records.js";
import { refuseUnknown } from "./options.js";
import type { Clock, ClockOptions, Frame } from "./types.js";

/** A record comes back as its address, and an error as its place in PACED_ERRORS. */
interface Exports {
  memory: { buffer: ArrayBuffer };
  loop_state(): number;
  loop_state_size(): number;
  loop_init(given: number, ...settings: number[]): number;
  loop_step_hz(): number;
  loop_frame(timestampMs: number): number;
  loop_pause(): void;
  loop_pause_early(stepsLeft: number): number;
  loop_resume(): void;
  loop_set_time_scale(scale: number): number;
  loop_tick_at(timestampMs: number): number;
  loop_report_work(workMs: number): void;
  loop_ledger(): number;
  loop_diagnose(): number;
}

// All clocks share one instance of the C, which engines compile to faster code than they do many.
let shared: Exports;
let numbers: Float64Array;
let sharedState: Uint8Array;
/** Where the state now in the instance belongs. */
let owner: Uint8Array | undefined;

function load(): void {
  shared = instantiate({}) as unknown as Exports;
  numbers = new Float64Array(shared.memory.buffer);
  sharedState = new Uint8Array(numbers.buffer, shared.loop_state(), shared.loop_state_size());
}

/** The instance, holding this state. Nothing is copied until another clock is used. */
function instanceWith(state: Uint8Array): Exports {
  if (owner !== state) {
    owner?.set(sharedState);
    sharedState.set(state);
    owner = state;
  }
  return shared;
}

function warnOnce(): (frame: Frame) => void {
  let warned = false;
  return ({ droppedMs, rawMs }) => {
    if (warned) return;
    warned = true;
    console.warn(
      `timestep-lab: dropped ${droppedMs.toFixed(1)} ms of a ${rawMs.toFixed(1)} ms frame. ` +
        "Raise maxFrameMs or maxSteps, or pass onDrop.",
    );
  };
}

function check(error: number): void {
  if (error) throw new RangeError(PACED_ERRORS[error]);
}

export const CLOCK_OPTIONS = [
  "stepHz",
  "maxFrameMs",
  "maxSteps",
  "renderHz",
  "lockstepInput",
  "onDrop",
];

/** A fixed-step clock for a game that owns its frames. Throws an error that names a bad option. */
export function createClock(options: ClockOptions = {}): Clock {
  refuseUnknown(options, CLOCK_OPTIONS);
  if (!shared) load();
  const state = new Uint8Array(sharedState.length);
  const wasm = () => instanceWith(state);

  const { stepHz, maxFrameMs, maxSteps, renderHz, onDrop = warnOnce() } = options;
  const settings = [stepHz, maxFrameMs, maxSteps, renderHz];
  const given = settings.reduce<number>((bits, value, i) => bits | (+(value != null) << i), 0);
  check(wasm().loop_init(given, ...settings.map(Number), options.lockstepInput ? 1 : 0));

  return {
    dt: 1 / wasm().loop_step_hz(),
    frame(timestampMs) {
      const frame = readPlan(numbers, wasm().loop_frame(timestampMs)) as Frame;
      frame.timestampMs = timestampMs;
      if (frame.droppedMs > 0) onDrop(frame);
      return frame;
    },
    pause: () => wasm().loop_pause(),
    pauseEarly: (stepsLeft) => wasm().loop_pause_early(stepsLeft),
    resume: () => wasm().loop_resume(),
    setTimeScale: (scale) => check(wasm().loop_set_time_scale(scale)),
    tickAt: (timestampMs) => wasm().loop_tick_at(timestampMs),
    reportWork: (workMs) => wasm().loop_report_work(workMs),
    ledger: () => readLedger(numbers, wasm().loop_ledger()),
    diagnose: () => readDiagnosis(numbers, wasm().loop_diagnose()),
  };
}
