// An empty row is usually only spacing. In a column of timestamps it may be one that was cleared.
import { counted } from "../text/counts.js";
import { isRising, SAMPLE, stepsOf, usualOf } from "./trend.js";
import type { Note } from "./types.js";

/** With more empty rows than this share, they are the file's way of spacing its rows. */
const RARE = 0.1;

/**
 * Marks a timestamp as missing at each empty row where the clock moves on by two usual frames.
 * `afterEmptyRows` has the index of each value that follows an empty row.
 */
export function withClearedTimestamps(
  values: Float64Array,
  afterEmptyRows: number[] = [],
): { values: Float64Array; notes: Note[] } {
  const sample = values.slice(0, SAMPLE);
  const isRare = afterEmptyRows.length <= Math.max(1, RARE * values.length);
  if (afterEmptyRows.length === 0 || !isRare || !isRising(sample)) return { values, notes: [] };
  const usual = usualOf(stepsOf(sample));
  const cleared = afterEmptyRows.filter(
    (at) => Math.round(((values[at] as number) - (values[at - 1] as number)) / usual) === 2,
  );
  if (cleared.length === 0) return { values, notes: [] };
  const marked = new Float64Array(values.length + cleared.length).fill(NaN);
  for (const [gaps, start] of [0, ...cleared].entries()) {
    marked.set(values.subarray(start, cleared[gaps]), start + gaps);
  }
  const rows = counted(cleared.length, "empty row");
  const text = `Took ${rows} as a missing timestamp, since two frames' time passes there.`;
  return { values: marked, notes: [{ text }] };
}
