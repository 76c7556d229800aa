// Whether a list of numbers goes up like a clock. A NaN in it is a missing value, and is skipped.
import { frameStats } from "./stats.js";

/** Enough of a long list to show what is usual in it. */
export const SAMPLE = 400;

export function trendOf(values: Float64Array): { rises: number; falls: number } {
  let [rises, falls, before] = [0, 0, NaN];
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    if (value > before) rises++;
    if (value < before) falls++;
    if (!Number.isNaN(value)) before = value;
  }
  return { rises, falls };
}

/** A clock may stand still, or start again now and then. Frame lengths fall as often as they rise. */
export function isRising(values: Float64Array): boolean {
  const { rises, falls } = trendOf(values);
  return rises > 4 * falls;
}

export const stepsOf = (values: Float64Array): Float64Array =>
  values.slice(1).map((value, at) => value - (values[at] as number));

/** The median of those that are numbers and not negative; NaN if there are none. */
export function usualOf(values: Float64Array | number[]): number {
  const sound = values.filter((value) => value >= 0 && value < Infinity);
  return sound.length > 0 ? frameStats(sound).medianMs : NaN;
}

export const countsUp = (values: Float64Array): boolean =>
  values.length > 1 && values.every((value, i) => value === (values[0] as number) + i);
