// Reads JSON: an array of numbers or of records, at the top or under named keys.
import { quote } from "../core/errors.js";
import { chooseColumns, countsUp } from "./headings.js";
import { isNumber, NumberReader } from "./numbers.js";
import {
  FRAME_LIMITS,
  type FrameOptions,
  FramesError,
  notFrames,
  overLimit,
  type Source,
} from "./types.js";

const DEEPEST = 6;
const SAMPLE = 100;

/** Items that may be the frames, under the key that names them. */
interface Series {
  heading: string;
  path: string;
  items: unknown[];
  pick: (item: unknown) => unknown;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

const isNumeric = (value: unknown): boolean =>
  typeof value === "number" || (typeof value === "string" && isNumber(value));

const holdsList = (value: unknown): boolean =>
  isRecord(value) && (Array.isArray(value) || Object.values(value).some(Array.isArray));

function* seriesIn(value: unknown, path: string[]): Generator<Series> {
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
      const keys = new Set(fields.filter(([, field]) => isNumeric(field)).map(([key]) => key));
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
  for (const [key, inner] of Object.entries(value)) yield* seriesIn(inner, [...path, key]);
}

function valuesOf({ items, pick }: Series, numbers: NumberReader): number[] {
  if (items.length > FRAME_LIMITS.frames) throw overLimit(FRAME_LIMITS.frames, "frames");
  return items.map((item, index) => {
    const cell = pick(item);
    const value = typeof cell === "string" ? numbers.read(cell, "item", index + 1) : cell;
    if (Number.isFinite(value)) return value as number;
    throw new FramesError(
      `item ${index + 1}: ${quote(isRecord(cell) ? JSON.stringify(cell) : cell)} is not a number`,
    );
  });
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw notFrames(`this JSON is broken (${(error as Error).message.replace(/\p{C}/gu, " ")})`);
  }
}

function readJson(text: string, options: FrameOptions): Source {
  const all = [...seriesIn(parse(text), [])];
  if (all.length === 0) throw notFrames("this JSON holds no list of numbers");
  if (all.length > FRAME_LIMITS.streams) throw overLimit(FRAME_LIMITS.streams, "lists");
  // Lists of one name in several places, such as the runs of a benchmark, are its streams.
  const distinct = all.filter(
    ({ heading }, at) => !heading || at === all.findIndex((other) => other.heading === heading),
  );
  const columns = distinct.map(({ heading, items, pick }, index) => {
    const isCounter = countsUp(
      items.slice(0, SAMPLE).map((item) => Number(isNumeric(pick(item)) && pick(item))),
    );
    return { heading, index, isCounter };
  });
  const { chosen, heading, notes } = chooseColumns(columns, columns.length, options.column);
  if (chosen.length > 1) throw notFrames("a capture of this kind must be CSV", "column");
  const first = distinct[chosen[0]?.index ?? 0];
  const numbers = new NumberReader(options.decimal);
  const streams = all
    .filter((series) => series === first || (heading && series.heading === heading))
    .map((series) => ({ name: series.path, values: valuesOf(series, numbers) }));
  return { heading, streams, notes: [...notes, ...numbers.notes] };
}

export class JsonReader {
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
    return readJson(this.#text, this.#options);
  }
}
