// Presents c_src/wasm/check.c. No rule for grading or diagnosing lives here.

import bytes from "../../dist/wasm/check.wasm";
import { Heap } from "../core/heap.js";
import { ROLES, readEffect, readGap, readGrade, readVerdict } from "../generated/records.js";
import { type Display, rowsIn } from "./displays.js";
import type { Role } from "./observations.js";

type Setup = "label" | "seeds" | "begin" | "set_display";
type Luck = "new_tallies" | "tally_column" | "average";
type Judging = "judge_column" | "grade" | "gap" | "effect";

export type Effect = ReturnType<typeof readEffect>;
export type RawVerdict = ReturnType<typeof readVerdict>;

export interface Rules {
  role: Role;
  /** A difference that counts as none: in its own units, and as a share of its range. */
  units: number;
  share: number;
  /** Another quantity has shown that the game has a dt cap. */
  isCapped: boolean;
}

export class Judge {
  readonly #wasm = new Heap<`check_${Setup | Luck | Judging}`>(bytes);
  readonly #call = this.#wasm.call;
  /** What is not a number is observed as a whole multiple of this. */
  readonly label = this.#call.check_label();
  /** How many seeds a game of chance is played with. */
  readonly seeds = this.#call.check_seeds();
  readonly #column: number;
  #isAverage = false;

  constructor(displays: Display[], design: number) {
    const column = this.#call.check_begin(displays.length, design, rowsIn(displays));
    this.#column = this.#wasm.needed(column);
    for (const [display, { times, firstRow }] of displays.entries()) {
      this.#call.check_set_display(display, this.#wasm.store(times), firstRow, times.length);
    }
  }

  load(column: Float64Array): void {
    this.#wasm.write(this.#column, column);
    this.#isAverage = false;
  }

  /** Judges the column that was loaded last. */
  judge({ role, units, share, isCapped }: Rules): RawVerdict {
    const numbers = [ROLES.indexOf(role), units, share, Number(this.#isAverage), Number(isCapped)];
    return this.#wasm.read(readVerdict, this.#call.check_judge_column(...numbers));
  }

  /** How one display fared in the column that was judged last. */
  grade(display: number) {
    const grade = this.#wasm.read(readGrade, this.#call.check_grade(display));
    return { ...grade, ...this.#wasm.read(readGap, this.#call.check_gap(display)) };
  }

  effect(display: number): Effect {
    return this.#wasm.read(readEffect, this.#call.check_effect(display));
  }

  newTallies(): number {
    return this.#wasm.needed(this.#call.check_new_tallies());
  }

  tally(tallies: number, column: Float64Array): void {
    this.load(column);
    this.#call.check_tally_column(tallies);
  }

  /** Loads an average over the seeds, and returns whether it is worth judging. */
  loadAverage(tallies: number, of: "value" | "travel"): boolean {
    this.#isAverage = true;
    return this.#call.check_average(tallies, Number(of === "travel")) > 0;
  }

  release(tallies: number): void {
    this.#call.tsl_release(tallies);
  }
}
