// Decides whether numbers are timestamps or lengths, and refuses a reading that is absurd.
import { PARAMS } from "../generated/schema.js";
import { counted } from "../text/counts.js";
import { toLengths } from "./lengths.js";
import { type FrameStats, frameStats } from "./stats.js";
import { SAMPLE, stepsOf, trendOf, usualOf } from "./trend.js";
import {
  FRAME_CHOICES,
  type FrameOptions,
  FramesError,
  type Kind,
  MS_PER_UNIT,
  type Note,
  type Series,
  shown,
  type Unit,
} from "./types.js";

export interface Reading {
  kind: Kind;
  lengthsMs: Float64Array;
  stats: FrameStats;
  notes: Note[];
}

/** Beyond these rates a wrong unit or kind is likelier than a real game. */
const FASTEST_FPS = { assumed: 2000, stated: 20_000 };
const SLOWEST_MEDIAN_MS = 1000;
const LONGEST_SECONDS = PARAMS.seconds.max as number;

/** Lengths go up and down at random, and never rise this many times for each fall. */
const CLOCKLIKE_RISES = 20;

function isInNarrowBand(values: Float64Array): boolean {
  const sample = values.slice(0, SAMPLE).filter(Number.isFinite);
  return Math.max(...sample) < 4 * Math.min(...sample);
}

/** Timestamps never fall, except where one run is joined to another. */
function likelyKind(values: Float64Array, unit: Unit): Kind {
  const { rises, falls } = trendOf(values);
  const runs = falls + 1;
  if (rises > 0 && falls === 0) return "timestamps";
  if (rises < 3 * runs) return "lengths";
  const steps = stepsOf(values.slice(0, SAMPLE)).filter((step) => step > 0);
  const usual = usualOf(steps);
  // Lengths that creep from 16 to 19 ms over and over are no clock, though they mostly rise.
  const isCreeping = falls > 1 && usual * MS_PER_UNIT[unit] < 0.5 && isInNarrowBand(values);
  if (rises >= CLOCKLIKE_RISES * runs) return isCreeping ? "lengths" : "timestamps";
  // Runs as short as 0, 17, 33, 50 must also rise evenly, and by about as much as a frame lasts.
  const even = steps.filter((step) => Math.abs(step - usual) < usual / 4);
  const isClock = even.length >= 0.75 * steps.length && usual * MS_PER_UNIT[unit] >= 2;
  return isClock ? "timestamps" : "lengths";
}

/** Whether nine in ten steps go the same way, as those of a clock do, even one sorted backwards. */
function isOneWay(values: Float64Array): boolean {
  const { rises, falls } = trendOf(values);
  return values.length > 2 && Math.max(rises, falls) >= 0.9 * (values.length - 1);
}

/** Why these cannot be real frames, if they cannot. `sureness` is how much is known of them. */
function absurdity(
  lengthsMs: Float64Array,
  stats: FrameStats,
  sureness: "assumed" | "stated" | "insisted",
): string | undefined {
  if (stats.seconds < 0.001) return "they would last less than a millisecond in all";
  if (stats.seconds > LONGEST_SECONDS) return "they would last more than a day";
  if (sureness === "insisted") return undefined;
  if (stats.fps > FASTEST_FPS[sureness]) {
    return `they would come at ${shown(stats.fps)} frames a second`;
  }
  if (stats.medianMs > SLOWEST_MEDIAN_MS) {
    return `a usual frame would last ${shown(stats.medianMs / 1000)} s`;
  }
  if (stats.medianMs > 0) return undefined;
  const empty = lengthsMs.reduce((count, ms) => count + (ms === 0 ? 1 : 0), 0);
  // 16, 16, 16, 50 is likelier to be steady frames and a hitch than a clock that ticked once.
  const isStill = empty > 0.9 * stats.frames || empty === stats.frames - 1;
  return isStill ? "nearly every frame would take no time" : undefined;
}

/** The frame rate that the numbers give when read so, if that reading is a believable one. */
function believableFps(values: Float64Array, kind: Kind, unit: Unit): number | undefined {
  if (kind === "lengths" ? isOneWay(values) : likelyKind(values, unit) !== kind) return undefined;
  try {
    const { lengthsMs } = toLengths(values, kind, unit);
    const stats = frameStats(lengthsMs);
    return absurdity(lengthsMs, stats, "assumed") ? undefined : stats.fps;
  } catch (error) {
    if (error instanceof FramesError) return undefined;
    throw error;
  }
}

/** Adds to a refusal another kind or unit, but only one that makes sense of the numbers. */
function withHint(error: FramesError, values: Float64Array, kind: Kind, unit: Unit): FramesError {
  const sample = values.slice(0, 10 * SAMPLE);
  const otherKind = kind === "lengths" ? "timestamps" : "lengths";
  const otherUnits = FRAME_CHOICES.unit.filter((it) => it !== unit);
  // If the first numbers read well as they are, the fault is a later one, which no setting mends.
  if (error.settings.length > 0 || believableFps(sample, kind, unit)) return error;
  const others = [
    [otherKind, unit] as const,
    ...otherUnits.map((it) => [kind, it] as const),
    ...otherUnits.map((it) => [otherKind, it] as const),
  ];
  for (const [newKind, newUnit] of others) {
    const fps = believableFps(sample, newKind, newUnit);
    if (!fps) continue;
    const changed = [newKind !== kind && "kind", newUnit !== unit && "unit"] as const;
    return new FramesError(
      `${error.message}; as ${newKind} in ${newUnit} they would be ${shown(fps)} frames a second`,
      ...changed.filter((setting) => setting !== false),
    );
  }
  return error;
}

function readAs(
  values: Float64Array,
  kind: Kind,
  unit: Unit,
  series: Series,
  options: FrameOptions,
) {
  const { lengthsMs, restarts } = toLengths(values, kind, unit);
  const stats = frameStats(lengthsMs);
  // Timestamps with a few glitches would otherwise pass for ever longer frames.
  const isSuspect = !options.kind && values.length >= CLOCKLIKE_RISES && stats.worstMs >= 300;
  if (kind === "lengths" && isSuspect && isOneWay(values)) {
    const but = series.kind ? "their heading says lengths" : "they fall";
    throw new FramesError(`the numbers move steadily like timestamps, but ${but}`);
  }
  const known = series.kind && series.unit ? "stated" : "assumed";
  const fault = absurdity(lengthsMs, stats, options.kind && options.unit ? "insisted" : known);
  if (fault) throw new FramesError(`read as ${kind} in ${unit}, ${fault}`);
  return { lengthsMs, stats, restarts };
}

export function readValues(values: Float64Array, series: Series, options: FrameOptions): Reading {
  const unit = series.unit ?? "ms";
  const kind = series.kind ?? likelyKind(values, unit);
  try {
    const { lengthsMs, stats, restarts } = readAs(values, kind, unit, series, options);
    const notes: Note[] = [];
    if (!series.kind) {
      const how =
        kind === "lengths" ? "frame lengths, since they do not" : "timestamps, since they";
      notes.push({ text: `Took the numbers as ${how} keep rising.`, setting: "kind" });
    }
    if (!series.unit) notes.push({ text: "Took the numbers as milliseconds.", setting: "unit" });
    if (restarts > 0) {
      notes.push({ text: `Joined ${counted(restarts + 1, "run")}, since the clock starts again.` });
    }
    return { kind, lengthsMs, stats, notes };
  } catch (error) {
    throw error instanceof FramesError ? withHint(error, values, kind, unit) : error;
  }
}
