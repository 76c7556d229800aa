// What a column's heading says about its numbers.
import type { Kind, Unit } from "./types.js";

/** Letter case, spaces and punctuation do not survive a spreadsheet's user. */
export const plain = (heading: string): string =>
  heading
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("μ", "u")
    .replace(/[^\p{L}\d]/gu, "");

/** "frameTime_ms" is frame, time and ms. */
const wordsOf = (heading: string): string[] =>
  heading
    .slice(0, 80)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .match(/[\p{L}\d]+/gu)
    ?.map(plain) ?? [];

const UNIT_WORDS: [Unit, RegExp][] = [
  ["ms", /^(ms|msecs?|millis|milliseconds?)$/],
  ["s", /^(s|secs?|seconds?)$/],
  ["us", /^(us|usecs?|micros|microseconds?)$/],
  ["ns", /^(ns|nsecs?|nanos|nanoseconds?)$/],
];

export const unitNamed = (word: string): Unit | undefined =>
  UNIT_WORDS.find(([, words]) => words.test(plain(word)))?.[0];

export interface Meaning {
  /** Lower is likelier to hold the frames; Infinity for a heading that says nothing. */
  rank: number;
  kind?: Kind;
  unit?: Unit;
  /** The word is also used for other things: a "duration" may be that of a whole run. */
  isVague?: boolean;
}

/** The best first. "Time" and "frame times" are used for both kinds, so the numbers decide. */
const KNOWN: [RegExp, Omit<Meaning, "rank">][] = [
  [/^msbetweenpresents$/, { kind: "lengths", unit: "ms" }],
  [/^frametime$/, { kind: "lengths" }],
  [/^((frame)?(dt|delta(t|time)?|interval)|frame(duration|length))s?$/, { kind: "lengths" }],
  [/^(duration|length)s?$/, { kind: "lengths", isVague: true }],
  [/^(frame)?(timestamp|stamp|ts|now)s?$/, { kind: "timestamps" }],
  [/^frametimes$/, {}],
  [/^(t|times?|elapsed(time)?)$/, { isVague: true }],
  [/^(timein|(frame)?start(time)?|clock)$/, { kind: "timestamps" }],
];

const MEANING_OF_DT = { rank: 2, kind: "lengths" } as const;
const UNIT_ALONE = { rank: KNOWN.length, isVague: true };

export function meaningOf(heading: string): Meaning {
  // A spreadsheet in capitals has lost the boundary between the words of TimeInSeconds and deltaMs.
  const words = wordsOf(heading.replace(/^(timein|frame|delta|dt)(seconds|ms)$/i, "$1 $2"));
  // "Run of 10 seconds" is a title, and its last word is no unit.
  const unit = /\d/.test(heading) ? undefined : unitNamed(words.at(-1) ?? "");
  const name = (unit ? words.slice(0, -1) : words).join("");
  if (unit && name === "frame") return { ...MEANING_OF_DT, unit };
  if (unit && name === "") return { ...UNIT_ALONE, unit };
  const rank = KNOWN.findIndex(([names]) => names.test(name));
  const known = KNOWN[rank]?.[1];
  return { ...known, rank: known ? rank : Infinity, unit: unit ?? known?.unit };
}

/** Such as "FPS (avg)" or "refresh_hz". "Frame times at 60 fps" is a title that mentions a rate. */
export function isRate(heading: string): boolean {
  if (/(?<![p\d])\d+ ?(fps|hz)/i.test(heading)) return false;
  const words = wordsOf(heading).join(" ");
  const saysRate = /fps(?! game)|\bhz\b|(frame|refresh) ?rate|frames ?(per ?| )s(ec(ond)?)?\b/;
  return saysRate.test(words) && !/\b(frame ?times?|dt|ms|timestamps?)\b/.test(words);
}

const STATISTIC =
  /(?<![a-z])(avg|average|mean|median|min(imum)?|max(imum)?|std ?(dev)?|p\d\d+|(\d[\d.]*(th)? ?)?percentile)(?![a-z])|\d[\d.]* ?% ?(lows?|percentile)?/g;

/** A statistic of many frames, such as "Avg FPS", "1% Low" or "maxFrameTime". */
export function isStatistic(heading: string): boolean {
  const spaced = heading.slice(0, 80).replace(/([a-z])([A-Z])/g, "$1 $2");
  const text = spaced.toLowerCase().replace(/^(avg|min|max)(?=fps|frame)/, "$1 ");
  const subject = text.replace(STATISTIC, " ");
  if (subject === text) return false;
  return plain(subject) === "" || isRate(subject) || meaningOf(subject).rank < Infinity;
}

/** A column that numbers the frames. */
export const isFrameNumber = (heading: string): boolean =>
  /^frames?(no|num|number|count|index)?$/.test(plain(heading));

/** A heading of a table about frames. A rate counts only as one word, since "FPS test" is a title. */
export const isKnownHeading = (heading: string): boolean =>
  meaningOf(heading).rank < Infinity ||
  isFrameNumber(heading) ||
  isStatistic(heading) ||
  (isRate(heading) && wordsOf(heading).length === 1);
