// Reads JSON: an array of numbers or of records, at the top or under named keys.
import { quote } from "../core/errors.js";
import { type Column, planColumns } from "./columns.js";
import { ChromeTraceReader } from "./formats/chrome-trace.js";
import { tableFormatOf } from "./formats/index.js";
import { isNumber, isTimeOfDay, NumberReader } from "./numbers.js";
import { SAMPLE } from "./trend.js";
import {
  FRAME_LIMITS,
  type FrameOptions,
  FramesError,
  notFrames,
  overLimit,
  type Reader,
  type Source,
  type Stream,
} from "./types.js";

const DEEPEST = 6;

/** Items that may be the frames, under the key that names them. */
interface List {
  heading: string;
  path: string;
  items: unknown[];
  pick: (item: unknown) => unknown;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

const isNumeric = (value: unknown): boolean =>
  typeof value === "number" || (typeof value === "string" && isNumber(value));

const isTime = (value: unknown): boolean => typeof value === "string" && isTimeOfDay(value);

const holdsList = (value: unknown): boolean =>
  isRecord(value) && (Array.isArray(value) || Object.values(value).some(Array.isArray));

function* listsIn(value: unknown, path: string[]): Generator<List> {
  if (!isRecord(value) || path.length > DEEPEST) return;
  const where = path.slice(0, -1).join(".");
  if (Array.isArray(value)) {
    const sample = value.slice(0, SAMPLE);
    if (sample.some(isNumeric)) {
      yield { heading: path.at(-1) ?? "", path: where, items: value, pick: (item) => item };
      return;
    }
    const fields = sample.filter(isRecord).flatMap((record) => Object.entries(record));
    if (!fields.some(([, field]) => holdsList(field))) {
      const keys = new Set(
        fields.filter(([, field]) => isNumeric(field) || isTime(field)).map(([key]) => key),
      );
      for (const key of keys) {
        const pick = (item: unknown) => (isRecord(item) ? item[key] : item);
        yield {
          heading: Array.isArray(sample[0]) ? "" : key,
          path: path.join("."),
          items: value,
          pick,
        };
      }
      return;
    }
  }
  for (const [key, inner] of Object.entries(value)) yield* listsIn(inner, [...path, key]);
}

function valuesOf({ items, pick }: List, numbers: NumberReader): Float64Array {
  if (items.length > FRAME_LIMITS.frames) throw overLimit(FRAME_LIMITS.frames, "frames");
  const values = new Float64Array(items.length);
  for (let at = 0; at < values.length; at++) {
    const cell = pick(items[at]);
    const value = typeof cell === "string" ? numbers.read(cell, "item", at + 1) : cell;
    if (!Number.isFinite(value)) {
      const text = quote(isRecord(cell) ? JSON.stringify(cell) : cell);
      throw new FramesError(`item ${at + 1}: ${text} is not a number`);
    }
    values[at] = value as number;
  }
  return values;
}

/** For a list that only checks another, where a bad item is NaN. */
function glanceAt({ items, pick }: List, options: FrameOptions, most = Infinity): Float64Array {
  const numbers = new NumberReader(options.decimal);
  const values = new Float64Array(Math.min(most, items.length)).fill(NaN);
  for (let at = 0; at < values.length; at++) {
    const cell = pick(items[at]);
    if (typeof cell === "number") values[at] = cell;
    else if (typeof cell === "string") values[at] = numbers.glance(cell);
  }
  return values;
}

/** JSON Lines, a record on each line, becomes an array of them. */
function parse(text: string): unknown {
  const isLines = /^\s*\{[^\n\r]*\}[ \t]*[\n\r]\s*\{/.test(text.slice(0, 10_000));
  try {
    return JSON.parse(isLines ? `[${text.trim().replace(/\}[ \t]*[\n\r]+/g, "},")}]` : text.trim());
  } catch (error) {
    throw notFrames(`this JSON is broken (${(error as Error).message.replace(/\p{C}/gu, " ")})`);
  }
}

function readJson(json: unknown, options: FrameOptions): Source {
  const all = [...listsIn(json, [])];
  if (all.length === 0) throw notFrames("this JSON holds no list of numbers");
  if (all.length > FRAME_LIMITS.streams) throw overLimit(FRAME_LIMITS.streams, "lists");
  // Lists of one name in several places, such as the runs of a benchmark, are its streams.
  const distinct = all.filter(
    ({ heading }, at) => !heading || at === all.findIndex((other) => other.heading === heading),
  );
  const everyColumn = distinct.map((list, index) => ({
    heading: list.heading,
    index,
    sample: () => glanceAt(list, options, SAMPLE),
    isTime: isTime(list.pick(list.items[0])),
  }));
  const columns = everyColumn.filter((column) => !column.isTime);
  const timesOfDay = everyColumn.filter((column) => column.isTime);
  if (columns.length === 0) throw notFrames("this JSON holds no list of numbers");
  const format = tableFormatOf(columns.map(({ heading }) => heading));
  const plan = planColumns({ columns, timesOfDay, width: columns.length, format }, options);
  if (plan.values.length > 1) throw notFrames("a capture of this kind must be CSV", "column");

  const first = distinct[plan.values[0]?.index ?? 0] as List;
  const numbers = new NumberReader(options.decimal);
  const toStream = (list: List): Stream => {
    // There is one more timestamp than there are lengths, if each list has all that it can.
    const beside = (column?: Column) =>
      all.find(
        ({ heading, path, items }) =>
          heading === column?.heading &&
          path === list.path &&
          Math.abs(items.length - list.items.length) <= 1,
      );
    const [clock, rates] = [beside(plan.clock), beside(plan.rates)];
    return {
      name: list.path,
      values: valuesOf(list, numbers),
      clock: clock && glanceAt(clock, options),
      rates: rates && glanceAt(rates, options, SAMPLE),
    };
  };
  const streams = all
    .filter((list) => list === first || (first.heading && list.heading === first.heading))
    .map(toStream);
  return { ...plan.contents, streams, notes: numbers.notes };
}

export class JsonReader implements Reader {
  readonly #options: FrameOptions;
  #text = "";

  constructor(options: FrameOptions) {
    this.#options = options;
  }

  push(chunk: string): void {
    if (this.#text.length + chunk.length > FRAME_LIMITS.unbrokenCharacters) {
      throw overLimit(FRAME_LIMITS.unbrokenCharacters, "characters of JSON");
    }
    this.#text += chunk;
  }

  finish(): Source {
    const json = parse(this.#text);
    if (!isRecord(json) || !json.traceEvents) return readJson(json, this.#options);
    // A trace's events may come after so much else that its opening did not show what it is.
    const trace = new ChromeTraceReader();
    trace.push(this.#text);
    return trace.finish();
  }
}
