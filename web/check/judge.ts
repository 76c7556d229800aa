// Presents c_src/wasm/check.c. No rule for comparing or diagnosing lives here.
import bytes from "../../dist/wasm/check.wasm";
import { InputError } from "../core/errors.js";
import { instantiateWithHeap, type WithHeap } from "../core/instantiate.js";
import type { Agreement, Diagnosis } from "./types.js";

type Name = "finest_fps" | "label" | "times" | "begin" | "set_trace" | "judge" | "judge_together";
type Call = `check_${Name | "finding" | "verdict"}`;

/** From best to worst. */
export const AGREEMENTS: Agreement[] = ["tight", "within-a-frame", "loses-time", "differs"];
const DIAGNOSES: Diagnosis[] = [
  "independent",
  "ignores-dt",
  "first-order",
  "higher-order",
  "unstable",
  "long-frames",
  "empty-frames",
  "not-deterministic",
  "not-finite",
];

const MOST_FRAMES = 10_000_000;

const finiteOrNull = (value: number) => (Number.isFinite(value) ? value : null);

export type Finding = ReturnType<Judge["finding"]>;
export type Verdict = ReturnType<Judge["verdict"]>;

/** Serves one check. Its memory goes when it does. */
export class Judge {
  readonly #wasm: WithHeap<Call>;
  readonly finestFps: number;
  /** What is not a number is observed as a whole multiple of this. */
  readonly label: number;
  #column = 0;

  constructor() {
    this.#wasm = instantiateWithHeap<Call>(bytes);
    this.finestFps = this.#wasm.check_finest_fps();
    this.label = this.#wasm.check_label();
  }

  #view(address: number, length: number): Float64Array {
    return new Float64Array(this.#wasm.memory.buffer, address, length);
  }

  #store(length: number, numbers: ArrayLike<number> = []): number {
    const address = this.#wasm.tsl_allocate(8 * length);
    if (!address) throw new InputError("there is not enough memory for this check");
    this.#view(address, length).set(numbers);
    return address;
  }

  /** The times at which frames of these lengths end, from zero, with checkpoints among them. */
  times(lengthsMs: ArrayLike<number>, seconds: number): Float64Array {
    const { check_times, tsl_release } = this.#wasm;
    const lengths = this.#store(lengthsMs.length, lengthsMs);
    const count = check_times(lengths, lengthsMs.length, seconds, 0, 0, MOST_FRAMES);
    if (count > MOST_FRAMES) {
      throw new InputError(
        `a recording needs over ${MOST_FRAMES} frames to fill the run; are its lengths in ms?`,
      );
    }
    const address = this.#store(count);
    check_times(lengths, lengthsMs.length, seconds, address, count, MOST_FRAMES);
    const times = this.#view(address, count).slice();
    for (const memory of [lengths, address]) tsl_release(memory);
    return times;
  }

  /** A column will hold one quantity at all of these times, one display after another. */
  begin(displays: { times: Float64Array }[], rows: number, quantities: number): void {
    if (!this.#wasm.check_begin(displays.length, quantities)) {
      throw new InputError("there is not enough memory for this check");
    }
    this.#column = this.#store(rows);
    let values = this.#column;
    for (const [display, { times }] of displays.entries()) {
      this.#wasm.check_set_trace(display, this.#store(times.length, times), values, times.length);
      values += 8 * times.length;
    }
  }

  judge(quantity: number, column: Float64Array, tolerance: number, isListed: boolean): void {
    this.#view(this.#column, column.length).set(column);
    this.#wasm.check_judge(quantity, tolerance, Number(isListed));
  }

  /** Of the quantity judged last. */
  finding(display: number) {
    const [agreement = 0, difference = 0, seconds = 0] = this.#view(
      this.#wasm.check_finding(display),
      3,
    );
    const named = AGREEMENTS[agreement] as Agreement;
    return { agreement: named, difference: finiteOrNull(difference), seconds };
  }

  judgeTogether(): void {
    this.#wasm.check_judge_together();
  }

  verdict(quantity: number) {
    const numbers = this.#view(this.#wasm.check_verdict(quantity), 10);
    const at = (index: number) => numbers[index] as number;
    return {
      diagnosis: DIAGNOSES[at(0)] as Diagnosis,
      agreement: AGREEMENTS[at(1)] as Agreement,
      display: at(2),
      seconds: at(3),
      value: at(4),
      expected: at(5),
      spread: finiteOrNull(at(6)),
      range: at(7),
      order: finiteOrNull(at(8)),
      escapesOnHitch: at(9) > 0,
    };
  }
}
