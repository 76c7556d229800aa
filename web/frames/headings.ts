// What a column's heading says about it, and which column holds the frames.
import { quote } from "../core/errors.js";
import { FramesError, type Kind, type Note, notFrames, type Unit } from "./types.js";

export interface Column {
  /** Empty in a file with no header. */
  heading: string;
  index: number;
  /** It goes up by one a row, so it numbers the frames. */
  isCounter: boolean;
}

/** Letter case, spaces and punctuation do not survive a spreadsheet's user. */
export const plain = (heading: string): string =>
  heading
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("μ", "u")
    .replace(/[^\p{L}\d]/gu, "");

const UNIT_WORDS: [Unit, RegExp][] = [
  ["ms", /^(ms|msecs?|millis|milliseconds?)$/],
  ["s", /^(s|secs?|seconds?)$/],
  ["us", /^(us|usecs?|micros|microseconds?)$/],
  ["ns", /^(ns|nsecs?|nanos|nanoseconds?)$/],
];

export const unitNamed = (word: string): Unit | undefined =>
  UNIT_WORDS.find(([, words]) => words.test(plain(word)))?.[0];

/** The best first. "Time" and "frame times" are used for both kinds, so the numbers decide. */
const KNOWN: [RegExp, Kind?, Unit?][] = [
  [/^msbetweenpresents$/, "lengths", "ms"],
  [/^(ms)?cpubusy(ms)?cpuwait$/, "lengths", "ms"],
  [/^frametime$/, "lengths"],
  [/^(frame)?(dt|delta(t|time)?|duration|length|interval)s?$/, "lengths"],
  [/^(frame)?(timestamp|stamp|ts|now)s?$/, "timestamps"],
  [/^frametimes$/],
  [/^(t|times?|elapsed(time)?)$/],
];

export interface Meaning {
  /** Lower is likelier to hold the frames; Infinity for a heading that says nothing. */
  rank: number;
  kind?: Kind;
  unit?: Unit;
}

export function meaningOf(heading: string): Meaning {
  const words =
    heading
      .slice(0, 80)
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .match(/[\p{L}\d]+/gu) ?? [];
  // "Run of 10 seconds" is a title, and its last word is no unit.
  const unit = /\d/.test(heading) ? undefined : unitNamed(words.at(-1) ?? "");
  const name = plain((unit ? words.slice(0, -1) : words).join(""));
  if (name === "timeinseconds" || (name === "timein" && unit)) {
    return { rank: KNOWN.length, kind: "timestamps", unit: unit ?? "s" };
  }
  if (name === "framems" || (name === "frame" && unit)) {
    return { rank: 3, kind: "lengths", unit: unit ?? "ms" };
  }
  const rank = KNOWN.findIndex(([names]) => names.test(name));
  const [, kind, impliedUnit] = KNOWN[rank] ?? [];
  if (rank >= 0) return { rank, kind, unit: unit ?? impliedUnit };
  return { rank: unit && !name ? KNOWN.length + 1 : Infinity, unit };
}

const nameOf = ({ heading, index }: Column): string => (heading ? quote(heading) : `${index + 1}`);

const listed = (columns: Column[]): string =>
  columns.slice(0, 40).map(nameOf).join(", ") + (columns.length > 40 ? ", …" : "");

function wantedColumn(columns: Column[], wanted: string): Column {
  const found =
    columns.find(({ heading }) => heading && plain(heading) === plain(wanted)) ??
    columns.find(({ index }) => index + 1 === Number(wanted));
  if (found) return found;
  const message = `there is no column ${quote(wanted)} of numbers; choose from ${listed(columns)}`;
  throw new FramesError(message, "column");
}

/** PresentMon 2.0 has no column of frame lengths: a frame is the CPU's work and then its wait. */
function busyAndWait(columns: Column[]): Column[] {
  const parts = [/^(ms)?cpubusy$/, /^(ms)?cpuwait$/].flatMap(
    (name) => columns.find(({ heading }) => name.test(plain(heading))) ?? [],
  );
  return parts.length === 2 ? parts : [];
}

function likeliestColumns(columns: Column[]): Column[] {
  const ranks = columns.map(({ heading }) => meaningOf(heading).rank);
  const best = ranks.reduce((a, b) => Math.min(a, b), Infinity);
  const parts = busyAndWait(columns);
  if (parts.length > 0 && best > meaningOf("FrameTime").rank) return parts;
  return best < Infinity ? [columns[ranks.indexOf(best)] as Column] : [];
}

function onlyColumn(columns: Column[], width: number): Column {
  const others = columns.filter(
    ({ isCounter, heading }) => !isCounter || (width === 1 && !heading),
  );
  const [only] = others;
  if (only && others.length === 1 && (columns.length === width || !only.heading)) return only;
  if (columns.some(({ heading }) => heading)) {
    throw notFrames(`none of the columns ${listed(columns)} is known to hold frames`, "column");
  }
  throw new FramesError(
    `there are ${columns.length} columns of numbers and no header; ` +
      "set column to the position of one, or to all if they are a single list",
    "column",
  );
}

/**
 * The columns whose sum is the frame's number, out of those that hold numbers. `width` also
 * counts the columns of text.
 */
export function chooseColumns(
  columns: Column[],
  width: number,
  wanted: string | number | undefined,
): { chosen: Column[]; heading: string; notes: Note[] } {
  let chosen =
    wanted === undefined ? likeliestColumns(columns) : [wantedColumn(columns, `${wanted}`)];
  if (chosen.length === 0) chosen = [onlyColumn(columns, width)];
  const heading = chosen.map((column) => column.heading).join(" + ");
  if (/^(fps|hz|framerate|framespersecond)$/.test(plain(heading))) {
    throw notFrames(`${quote(heading)} holds frame rates, not the times of single frames`);
  }
  const text = `Read the column ${chosen.map(nameOf).join(" + ")}.`;
  const isAssumed = wanted === undefined && columns.length > 1;
  return { chosen, heading, notes: isAssumed ? [{ text, setting: "column" }] : [] };
}

export const countsUp = (values: number[]): boolean =>
  values.length > 1 && values.every((value, i) => value === (values[0] as number) + i);
