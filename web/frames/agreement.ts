// A file may tell the time twice: as lengths and a clock, or as either and a frame rate. The two
// must agree. Where they do not, the "lengths" are something else, or the rows are only samples.
import { quote } from "../core/errors.js";
import { counted } from "../text/counts.js";
import { Comparison, nearestPowerOf1000 } from "./comparison.js";
import { isRising, SAMPLE, stepsOf, usualOf } from "./trend.js";
import {
  FRAME_CHOICES,
  type FrameOptions,
  MS_PER_UNIT,
  type Note,
  neverFrames,
  type Series,
  type Source,
  type Stream,
  shown,
  type Unit,
} from "./types.js";

/** The numbers that hold the frames, and what was found out in choosing them. */
export interface Choice {
  values: Float64Array;
  series: Series;
  notes: Note[];
}

const FEWEST_ROWS = 4;

/** Loggers poll every 50 ms or more, and few games are that slow for most of a capture. */
const SLOWEST_FRAME_MS = 45;

/** A row that covers this many frames, or that small a part of one, is not a frame. */
const NOT_ONE_FRAME = 1.5;

/** The unit that makes this step of a clock 1.5 ms to 1.5 s, as frames and samples both are. */
const likelyUnit = (step: number): Unit =>
  step < 1.5 ? "s" : step < 1.5e3 ? "ms" : step < 1.5e6 ? "us" : "ns";

/** Throws if the file's frame rates show that a row, `perRow` long, is not one frame. */
function checkRates(
  source: Source,
  { rates = new Float64Array() }: Stream,
  perRow: Float64Array,
  of: Series,
): void {
  const [rate, time] = [usualOf(rates), usualOf(perRow.slice(0, rates.length))];
  if (!source.rates || rates.length < FEWEST_ROWS || !(rate > 0 && time > 0)) return;
  const unit = of.unit && MS_PER_UNIT[of.unit] / 1000;
  const frames = rate * time * (unit ?? 1 / nearestPowerOf1000(rate * time));
  if (frames < NOT_ONE_FRAME && frames > 1 / NOT_ONE_FRAME) return;
  const ms = time * MS_PER_UNIT[of.unit ?? likelyUnit(time)];
  // A rate that never changes may be the one that the game aims for, and does not reach.
  if (ms <= SLOWEST_FRAME_MS && rates.every((it) => it === rate)) return;
  const says = `${quote(source.rates.heading)} says ${shown(rate)} frames a second`;
  const cause =
    ms * rate > 1000
      ? `the rows are samples ${shown(ms)} ms apart, not frames: ${says}`
      : `${quote(of.heading)} is about ${shown(ms)} ms, which is not a whole frame: ${says}`;
  throw neverFrames(cause, source.format?.everyFrameAdvice);
}

/** A clock that agrees with the lengths shows their unit, if its own is known or is another. */
function withUnitFromClock(choice: Choice, clock: Series, { scale, step }: Comparison): Choice {
  if (choice.series.unit || (!clock.unit && (scale === 1 || !(step > 0)))) return choice;
  const ms = scale * MS_PER_UNIT[clock.unit ?? likelyUnit(step)];
  const unit = FRAME_CHOICES.unit.find((it) => Math.abs(MS_PER_UNIT[it] / ms - 1) < 1e-9);
  if (!unit) return choice;
  const text = `The lengths are in ${unit}, since they then agree with ${quote(clock.heading)}.`;
  return { ...choice, series: { ...choice.series, unit }, notes: [...choice.notes, { text }] };
}

const withNote = (choice: Choice, text: string): Choice => ({ ...choice, notes: [{ text }] });

/** The clock in place of the lengths. Its cells were read without complaint, so bad ones are told. */
function inPlaceOf(lengths: Choice, clock: Choice, why: string): Choice {
  const notes = [{ text: `Passed over ${quote(lengths.series.heading)}, which ${why}.` }];
  const unread = clock.values.filter(
    (time, at) => Number.isNaN(time) && !Number.isNaN(lengths.values[at]),
  );
  if (unread.length > 0) {
    notes.push({
      text: `Left out ${counted(unread.length, "row")} with no number in ${quote(clock.series.heading)}.`,
    });
  }
  return { ...clock, notes };
}

/** The ms in one unit of the clock, and in its usual step from row to row. */
function paceOf({ unit }: Series, { step, totals }: Comparison) {
  const perRow = step || totals.span / totals.rows;
  const unitMs = MS_PER_UNIT[unit ?? likelyUnit(perRow)];
  return { unitMs, stepMs: perRow * unitMs };
}

/**
 * Lengths of 2 ms in rows that are 16.7 ms apart are the work in each frame, and the clock has the
 * frames. In rows that are 100 ms apart they are samples, and nothing has the frames.
 */
function settle(source: Source, lengths: Choice, clock: Choice, both: Comparison, isTold: boolean) {
  const { format } = source;
  const { stepMs } = paceOf(clock.series, both);
  const lengthMs = both.usualLength * MS_PER_UNIT[lengths.series.unit ?? "ms"];
  const [ours, theirs] = [quote(lengths.series.heading), quote(clock.series.heading)];
  const says = `${ours} is about ${shown(both.usualLength)}`;
  const hasManyFrames = stepMs > NOT_ONE_FRAME * lengthMs;
  // A bare clock that reads 0, 5, 10 beside lengths of 16.7 ms is in seconds.
  const countsSeconds = !clock.series.unit && both.isEven && stepMs < lengthMs / NOT_ONE_FRAME;
  const isSampled = format
    ? format.everyFrameAdvice !== undefined || hasManyFrames
    : !isTold && (both.step > 0 ? stepMs > SLOWEST_FRAME_MS || countsSeconds : hasManyFrames);
  if (isSampled) {
    const apart = `${shown(stepMs)} ${countsSeconds ? "s" : "ms"} apart`;
    const cause = `the rows are samples, not frames: ${theirs} has them ${apart}, and ${says}`;
    throw neverFrames(cause, format?.everyFrameAdvice);
  }
  const facts = `${theirs} has the rows ${shown(stepMs)} ms apart, and ${says}`;
  if (format || isTold || !(both.step > 0))
    return withNote(lengths, `The columns disagree: ${facts}.`);
  return inPlaceOf(lengths, clock, `is not the time between frames: ${facts}`);
}

/** The stream's values, unless the rest of the file shows that they are not its frames. */
export function chooseFrames(source: Source, stream: Stream, options: FrameOptions): Choice {
  const { kind = source.values.kind, unit = source.values.unit } = options;
  const own: Choice = {
    values: stream.values,
    series: { ...source.values, kind, unit },
    notes: [],
  };
  const isTold = options.column !== undefined || options.kind !== undefined;
  const checkRatesAgainst = ({ values, series }: Choice) => {
    const first = values.slice(0, SAMPLE);
    const isClock = series.kind ? series.kind === "timestamps" : isRising(first);
    // Any part of a frame may be asked for by name, such as the GPU's time.
    if (isClock || !isTold) checkRates(source, stream, isClock ? stepsOf(first) : first, series);
  };

  const clock = source.clock &&
    stream.clock && { values: stream.clock, series: source.clock, notes: [] };
  const both = clock && new Comparison(clock.values, own.values, clock.series.unit, unit);
  if (!clock || !both || both.totals.rows < FEWEST_ROWS || !both.isMeaningful) {
    checkRatesAgainst(own);
    return own;
  }
  if (!source.format && !isTold && both.isCapped && both.mostRowsAgree) {
    return inPlaceOf(own, clock, "cuts long frames short");
  }
  if (both.totalsAgree) return withUnitFromClock(own, clock.series, both);
  if (both.mostRowsAgree) {
    const seconds = shown((Math.abs(both.missing) * paceOf(clock.series, both).unitMs) / 1000);
    const text = `${quote(clock.series.heading)} and the frames differ by ${seconds} s in all, as after a pause.`;
    return withUnitFromClock(withNote(own, text), clock.series, both);
  }
  if (!source.format) checkRatesAgainst(clock);
  return settle(source, own, clock, both, isTold);
}
