// Presents c_src/wasm/loop.c as a Clock. No timing rule lives here.
import bytes from "../../dist/wasm/loop.wasm";
import { instantiate } from "../core/instantiate.js";
import { readDiagnosis, readLedger, readPlan } from "../generated/records.js";
import type { Clock, ClockOptions, Frame } from "./types.js";

/** Records and messages come back as addresses; a null message means success. */
interface Exports {
  memory: WebAssembly.Memory;
  loop_init(given: number, ...settings: number[]): number;
  loop_step_hz(): number;
  loop_frame(timestampMs: number): number;
  loop_pause(): void;
  loop_resume(): void;
  loop_set_time_scale(scale: number): number;
  loop_tick_at(timestampMs: number): number;
  loop_report_work(workMs: number): void;
  loop_ledger(): number;
  loop_diagnose(): number;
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

/** A fixed-step clock for a game that owns its frames. Throws a RangeError on a bad option. */
export function createClock(options: ClockOptions = {}): Clock {
  const wasm = instantiate(bytes) as unknown as Exports;
  const numbers = new Float64Array(wasm.memory.buffer);
  const check = (message: number) => {
    if (!message) return;
    const text = new Uint8Array(wasm.memory.buffer, message);
    throw new RangeError(String.fromCharCode(...text.subarray(0, text.indexOf(0))));
  };

  const { stepHz, maxFrameMs, maxSteps, renderHz, onDrop = warnOnce() } = options;
  const settings = [stepHz, maxFrameMs, maxSteps, renderHz];
  const given = settings.reduce<number>((bits, value, i) => bits | (+(value != null) << i), 0);
  check(wasm.loop_init(given, ...settings.map(Number)));

  return {
    dt: 1 / wasm.loop_step_hz(),
    frame(timestampMs) {
      const frame = readPlan(numbers, wasm.loop_frame(timestampMs)) as Frame;
      frame.timestampMs = timestampMs;
      if (frame.droppedMs > 0) onDrop(frame);
      return frame;
    },
    pause: wasm.loop_pause,
    resume: wasm.loop_resume,
    setTimeScale: (scale) => check(wasm.loop_set_time_scale(scale)),
    tickAt: wasm.loop_tick_at,
    reportWork: wasm.loop_report_work,
    ledger: () => readLedger(numbers, wasm.loop_ledger()),
    diagnose: () => readDiagnosis(numbers, wasm.loop_diagnose()),
  };
}
