// Measures how well a stream's frame lengths account for the time that passes on its clock.
import { SAMPLE, usualOf } from "./trend.js";
import { MS_PER_UNIT, type Unit } from "./types.js";

/** Totals agree within 1%. Single rows are rounded and logged late, and agree within 3%. */
const TOTAL_ERROR = 0.01;
const ROW_ERROR = 0.03;

/** The units are all a power of 1000 apart. */
export const nearestPowerOf1000 = (ratio: number): number =>
  1000 ** Math.round(Math.log10(ratio) / 3);

/** How a stream's clock and lengths run. A clock that falls has been started again. */
function totalsOf(clock: Float64Array, lengths: Float64Array) {
  const totals = { rows: 0, span: 0, ending: 0, starting: 0, tick: Infinity, jumpAt: 0 };
  let [jump, longest] = [0, 0];
  for (let at = 1; at < clock.length && at < lengths.length; at++) {
    const step = (clock[at] as number) - (clock[at - 1] as number);
    // A row's length may be that of the frame that ends at its timestamp, or that starts there.
    const [ending, starting] = [lengths[at] as number, lengths[at - 1] as number];
    if (!(step >= 0 && ending >= 0 && starting >= 0)) continue;
    totals.rows++;
    totals.span += step;
    totals.ending += ending;
    totals.starting += starting;
    if (step > 0 && step < totals.tick) totals.tick = step;
    if (step > jump) [jump, totals.jumpAt] = [step, at];
    longest = Math.max(longest, ending, starting);
  }
  return { ...totals, jump, longest };
}

/** A stream's clock beside its lengths. Every time here is in the clock's own unit. */
export class Comparison {
  readonly totals: ReturnType<typeof totalsOf>;
  /** The clock's step in a usual row. 0 if it is too coarse to move in most rows. */
  readonly step: number;
  /** Of the clock's units in one of the lengths'. */
  readonly scale: number;
  readonly #lengths: Float64Array;
  /** Rows from all through the stream: the clock's step, and the lengths at its two ends. */
  readonly #rows: [step: number, ending: number, starting: number][] = [];

  constructor(clock: Float64Array, lengths: Float64Array, clockUnit?: Unit, unit?: Unit) {
    this.#lengths = lengths;
    this.totals = totalsOf(clock, lengths);
    for (let at = 1; at < clock.length; at += Math.ceil(clock.length / SAMPLE)) {
      const step = (clock[at] as number) - (clock[at - 1] as number);
      this.#rows.push([step, lengths[at] as number, lengths[at - 1] as number]);
    }
    this.step = usualOf(this.#rows.map(([step]) => step));
    const { span, ending } = this.totals;
    this.scale =
      clockUnit && unit
        ? MS_PER_UNIT[unit] / MS_PER_UNIT[clockUnit]
        : nearestPowerOf1000(this.step > 0 ? this.step / this.usualLength : span / ending);
  }

  /** False if the clock or the lengths stand still, or are too large to add up. */
  get isMeaningful(): boolean {
    return this.totals.span > 0 && this.scale > 0 && Number.isFinite(this.missing);
  }

  /** In the lengths' own unit. */
  get usualLength(): number {
    return usualOf(this.#rows.map(([, length]) => length));
  }

  /** Time that passes on the clock and is in no length. */
  get missing(): number {
    const { span, ending, starting } = this.totals;
    const [a, b] = [span - this.scale * ending, span - this.scale * starting];
    return Math.abs(a) < Math.abs(b) ? a : b;
  }

  get totalsAgree(): boolean {
    // A clock of whole seconds can be out by one of them. A finer one, by less than half a frame.
    const rounding = this.step > 0 ? this.totals.tick / 2 : this.totals.tick;
    return Math.abs(this.missing) <= TOTAL_ERROR * this.totals.span + rounding;
  }

  get mostRowsAgree(): boolean {
    const agreeing = this.#rows.filter(([step, ...lengths]) =>
      lengths.some((length) => Math.abs(step - this.scale * length) <= ROW_ERROR * step),
    );
    return 2 * agreeing.length > this.#rows.length;
  }

  /** A game that caps dt at 50 ms logs 50, its longest length, for a frame that lasted 500. */
  get isCapped(): boolean {
    const { jump, jumpAt, longest, tick } = this.totals;
    const there = Math.max(...this.#lengths.slice(jumpAt - 1, jumpAt + 1));
    const hidesTime = jump > 1.25 * this.scale * longest && this.missing > 0.9 * tick;
    return this.step > 0 && hidesTime && there >= 0.99 * longest;
  }

  get isEven(): boolean {
    return this.#rows.every(([step]) => step === this.step);
  }
}
