// Makes frame lengths of a column's numbers, says what it assumed, and refuses the absurd.
import { quote } from "../core/errors.js";
import { PARAMS } from "../generated/schema.js";
import { meaningOf } from "./headings.js";
import { type FrameStats, frameStats } from "./stats.js";
import {
  counted,
  type FrameOptions,
  type Frames,
  FramesError,
  type Kind,
  MS_PER_UNIT,
  type Note,
  notFrames,
  type Source,
  type Unit,
} from "./types.js";

/** Beyond these rates a wrong unit or kind is likelier than a real game. */
const FASTEST_FPS = { assumed: 2000, stated: 20_000 };
const SLOWEST_MEDIAN_MS = 1000;
const LONGEST_FRAME_MS = 3_600_000;
const LONGEST_SECONDS = PARAMS.seconds.max as number;

const shown = (value: number): number => Number(value.toPrecision(4));

function chooseStream(streams: Frames["streams"], wanted: FrameOptions["stream"]): number {
  if (wanted === undefined) return 0;
  const part = `${wanted}`.toLowerCase();
  const isId = /^\d+$/.test(part);
  if (isId && streams[Number(part) - 1]) return Number(part) - 1;
  const found = streams.findIndex(({ name }) =>
    isId ? name.split(/[ (),]+/).includes(part) : name.toLowerCase().includes(part),
  );
  if (found >= 0) return found;
  const names = streams.slice(0, 20).map(({ name }, at) => `${at + 1} ${quote(name)}`);
  throw new FramesError(
    `there is no stream ${quote(wanted)}; choose from ${names.join(", ")}`,
    "stream",
  );
}

interface Trend {
  /** The index of the first value below the one before it, or -1. */
  firstFall: number;
  rises: number;
}

function trendOf(values: number[]): Trend {
  const trend = { firstFall: -1, rises: 0 };
  for (let i = values.length - 1; i > 0; i--) {
    const change = (values[i] as number) - (values[i - 1] as number);
    if (change > 0) trend.rises++;
    if (change < 0) trend.firstFall = i;
  }
  return trend;
}

const fallAt = (values: number[], at: number): string =>
  `number ${at + 1} falls from ${values[at - 1]} to ${values[at]}`;

function toLengths(values: number[], kind: Kind, unit: Unit): Float64Array {
  const skip = kind === "timestamps" ? 1 : 0;
  const scale = MS_PER_UNIT[unit];
  const lengths = new Float64Array(values.length - skip);
  if (lengths.length === 0)
    throw new FramesError("one timestamp is not enough for a frame", "kind");
  for (let i = 0; i < lengths.length; i++) {
    const length = ((values[i + skip] as number) - skip * (values[i] as number)) * scale;
    if (length < 0 && skip) {
      throw new FramesError(`timestamps must not fall, and ${fallAt(values, i + 1)}`, "kind");
    }
    if (!(length >= 0 && length <= LONGEST_FRAME_MS)) {
      const message = `frame ${i + 1} would last ${shown(length)} ms, as ${kind} in ${unit}`;
      throw new FramesError(message, "kind", "unit");
    }
    // Subtracting and scaling leave noise far below a nanosecond, which no clock put there.
    lengths[i] = skip || scale !== 1 ? Math.round(length * 1e9) / 1e9 : length;
  }
  return lengths;
}

/** Why these cannot be real frames, if they cannot. Giving both kind and unit overrules most. */
function absurdity({ lengthsMs, stats }: Reading, isStated: boolean, options: FrameOptions) {
  if (stats.seconds < 0.001) return "they would last less than a millisecond in all";
  if (stats.seconds > LONGEST_SECONDS) return "they would last more than a day";
  if (options.kind && options.unit) return undefined;
  if (stats.fps > FASTEST_FPS[isStated ? "stated" : "assumed"]) {
    return `they would come at ${shown(stats.fps)} frames a second`;
  }
  if (stats.medianMs > SLOWEST_MEDIAN_MS) {
    return `a usual frame would last ${shown(stats.medianMs / 1000)} s`;
  }
  const empty = lengthsMs.reduce((count, ms) => count + (ms === 0 ? 1 : 0), 0);
  return empty > 0.9 * stats.frames ? "nearly every frame would take no time" : undefined;
}

interface Reading {
  lengthsMs: Float64Array;
  stats: FrameStats;
}

/** Timestamps with one glitch would otherwise pass for ever longer frames. */
function refuseClimbingLengths(values: number[], { firstFall, rises }: Trend, stats: FrameStats) {
  if (values.length < 20 || rises < 0.9 * values.length || stats.worstMs < 300) return;
  const but = firstFall < 0 ? "their heading says lengths" : fallAt(values, firstFall);
  throw new FramesError(`the numbers climb like timestamps, but ${but}`, "kind", "decimal");
}

function readValues(
  values: number[],
  heading: string,
  options: FrameOptions,
  notes: Note[],
): Reading {
  const meaning = meaningOf(heading);
  const trend = trendOf(values);
  const [statedKind, statedUnit] = [options.kind ?? meaning.kind, options.unit ?? meaning.unit];
  const kind = statedKind ?? (trend.firstFall < 0 && trend.rises > 0 ? "timestamps" : "lengths");
  const unit = statedUnit ?? "ms";
  const lengthsMs = toLengths(values, kind, unit);
  const reading = { lengthsMs, stats: frameStats(lengthsMs) };
  if (kind === "lengths" && !options.kind) refuseClimbingLengths(values, trend, reading.stats);
  const fault = absurdity(reading, Boolean(statedKind && statedUnit), options);
  if (fault) throw new FramesError(`read as ${kind} in ${unit}, ${fault}`, "kind", "unit");

  if (!statedKind) {
    const why = kind === "timestamps" ? "never fall" : "do not keep rising";
    const what = kind === "timestamps" ? kind : "frame lengths";
    notes.push({ text: `Took the numbers as ${what}, since they ${why}.`, setting: "kind" });
  }
  if (!statedUnit) notes.push({ text: "Took the numbers as milliseconds.", setting: "unit" });
  return reading;
}

export function interpret(source: Source, options: FrameOptions): Frames {
  const sorted = [...source.streams].sort((a, b) => b.values.length - a.values.length);
  if (sorted.length === 0) throw notFrames("there are no frames");
  const counts = sorted.map(({ name, values }) => ({
    name: name.replace(/\p{C}/gu, " ").slice(0, 120),
    frames: values.length,
  }));
  const at = chooseStream(counts, options.stream);
  const notes = [...source.notes];
  if (counts.length > 1 && options.stream === undefined) {
    const text = `Took the longest of ${counted(counts.length, "stream")}: ${counts[0]?.name}.`;
    notes.push({ text, setting: "stream" });
  }
  const values = sorted[at]?.values ?? [];
  const reading = readValues(values, source.heading, options, notes);
  const fewer = values.length - reading.lengthsMs.length;
  const streams = counts.map(({ name, frames }) => ({ name, frames: frames - fewer }));
  return { ...reading, streams, stream: at + 1, notes };
}
