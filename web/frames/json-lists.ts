// Finds the frames in parsed JSON: an array of numbers or of records, at the top or under keys.
import { quote } from "../core/errors.js";
import { type Column, planColumns } from "./columns.js";
import { tableFormatOf } from "./formats/index.js";
import { NumberList } from "./number-list.js";
import { isNumber, isTimeOfDay, NumberReader } from "./numbers.js";
import { SAMPLE } from "./trend.js";
import {
  type Contents,
  FRAME_LIMITS,
  type FrameOptions,
  FramesError,
  notFrames,
  overLimit,
  type Source,
} from "./types.js";

const DEEPEST = 6;

/** Items that may be the frames, under the key that names them. */
interface List {
  heading: string;
  path: string;
  items: unknown[];
  pick: (item: unknown) => unknown;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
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

/** For a list that only checks another, where a bad item is NaN. */
function glance(cell: unknown, numbers: NumberReader): number {
  if (typeof cell === "number") return cell;
  return typeof cell === "string" ? numbers.glance(cell) : NaN;
}

function sampleOf({ items, pick }: List, { decimal }: FrameOptions): Float64Array {
  const numbers = new NumberReader(decimal);
  return Float64Array.from(items.slice(0, SAMPLE), (item) => glance(pick(item), numbers));
}

/** Each name that the lists go by is a column of a table. */
function planLists(all: List[], options: FrameOptions) {
  const distinct = all.filter(
    ({ heading }, at) => !heading || at === all.findIndex((other) => other.heading === heading),
  );
  const [columns, timesOfDay]: [Column[], Column[]] = [[], []];
  for (const [index, list] of distinct.entries()) {
    const column = { heading: list.heading, index, sample: () => sampleOf(list, options) };
    (isTime(list.pick(list.items[0])) ? timesOfDay : columns).push(column);
  }
  if (columns.length === 0) throw notFrames("this JSON holds no list of numbers");
  const format = tableFormatOf(columns.map(({ heading }) => heading));
  const plan = planColumns({ columns, timesOfDay, width: columns.length, format }, options);
  if (plan.values.length > 1) throw notFrames("a capture of this kind must be CSV", "column");
  return { ...plan, first: distinct[plan.values[0]?.index ?? 0] as List };
}

/** One stream's lists in the JSON, and the numbers taken from them so far. */
interface Taken {
  list: List;
  clockList?: List;
  values: NumberList;
  clock: NumberList;
  rates?: Float64Array;
}

export class JsonLists {
  readonly #contents: Contents;
  readonly #streams: Taken[];
  readonly #numbers: NumberReader;
  readonly #clockNumbers: NumberReader;

  constructor(json: unknown, options: FrameOptions) {
    const all = [...listsIn(json, [])];
    if (all.length > FRAME_LIMITS.streams) throw overLimit(FRAME_LIMITS.streams, "lists");
    const { contents, first, clock, rates } = planLists(all, options);
    this.#contents = contents;
    this.#numbers = new NumberReader(options.decimal);
    this.#clockNumbers = new NumberReader(options.decimal);
    // A list of timestamps may have one item more than the list of lengths between them.
    const beside = (list: List, column?: Column) =>
      all.find(
        ({ heading, path, items }) =>
          heading === column?.heading &&
          path === list.path &&
          Math.abs(items.length - list.items.length) <= 1,
      );
    // Lists of one name in several places, such as the runs of a benchmark, are its streams.
    this.#streams = all
      .filter((list) => list === first || (first.heading && list.heading === first.heading))
      .map((list) => {
        const ratesList = beside(list, rates);
        const taken = {
          list,
          clockList: beside(list, clock),
          values: new NumberList(),
          clock: new NumberList(),
        };
        this.#take(taken, list.items, taken.clockList?.items ?? []);
        return { ...taken, rates: ratesList && sampleOf(ratesList, options) };
      });
  }

  /** For JSON that is one array of flat records: more of its records. */
  append(records: unknown[]): void {
    for (const stream of this.#streams) this.#take(stream, records, records);
  }

  source(): Source {
    const streams = this.#streams.map(({ list, values, clock, rates }) => ({
      name: list.path,
      values: values.numbers,
      clock: clock.numbers,
      rates,
    }));
    return { ...this.#contents, streams, notes: this.#numbers.notes };
  }

  #take({ list, clockList, values, clock }: Taken, items: unknown[], clockItems: unknown[]): void {
    if (values.length + items.length > FRAME_LIMITS.frames)
      throw overLimit(FRAME_LIMITS.frames, "frames");
    for (const item of items) {
      const cell = list.pick(item);
      const place = values.length + 1;
      const value = typeof cell === "string" ? this.#numbers.read(cell, "item", place) : cell;
      if (!Number.isFinite(value)) {
        const text = quote(isRecord(cell) ? JSON.stringify(cell) : cell);
        throw new FramesError(`item ${place}: ${text} is not a number`);
      }
      values.push(value as number);
    }
    if (!clockList) return;
    for (const item of clockItems) clock.push(glance(clockList.pick(item), this.#clockNumbers));
  }
}

/** Whether this is one list of records that hold no lists. */
export const isFlatRecords = (items: unknown[]): boolean =>
  items.slice(0, SAMPLE).every((item) => isRecord(item) && !Object.values(item).some(holdsList));
