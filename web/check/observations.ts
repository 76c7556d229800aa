// Turns whatever `observe` returns into one column of numbers for each quantity.
import { InputError } from "../core/errors.js";
import type { ROLES } from "../generated/records.js";
import type { Observed } from "./types.js";

export type Role = (typeof ROLES)[number];

/** 800 MB, which is over 4,000 quantities in a run of the usual length. */
const MOST_VALUES = 100_000_000;
const DEEPEST = 16;

export interface Quantity {
  name: string;
  column: Float64Array;
  /** The type of the last value that was not undefined. */
  type?: string;
  /** A starting value of infinity stands for "none yet", and is no overflow. */
  startsAt?: number;
  /** The lists that it is part of, or the length of. */
  lists: List[];
}

interface List {
  length: number;
  hasGrown: boolean;
  hasShrunk: boolean;
}

/** An item of a list whose items come and go, the length of such a list, or neither. */
export function roleOf({ name, lists }: Quantity): Role {
  const changing = lists.filter((it) => it.hasGrown && it.hasShrunk);
  if (changing.length === 0) return "plain";
  return changing[0] === lists.at(-1) && /(^|\.)length$/.test(name) ? "length" : "item";
}

/** A number within text, as `toFixed` or a score's label writes it. */
const NUMBER_IN_TEXT = /(?:(?<![\w.])-)?\d+(?:\.\d+)?(?:e[+-]\d+)?/g;

/** A place in the observed value. Walking these spares building a path for each number. */
interface Place {
  path: string;
  quantity?: Quantity;
  list?: List;
  within: List[];
  children: Map<string | number, Place>;
}

const childPath = (path: string, key: string | number) =>
  typeof key === "number" ? `${path}[${key}]` : path ? `${path}.${key}` : key;

export class Observations {
  readonly quantities: Quantity[] = [];
  readonly #root: Place = { path: "", within: [], children: new Map() };
  readonly #labels = new Map<unknown, number>();
  readonly #rows: number;
  readonly #labelUnit: number;
  #row = 0;
  #frame = 0;
  #isFirst = true;

  constructor(rows: number, labelUnit: number) {
    this.#rows = rows;
    this.#labelUnit = labelUnit;
  }

  record(firstRow: number, frame: number, observed: unknown): void {
    this.#row = firstRow + frame;
    this.#frame = frame;
    this.#visit(this.#root, observed, 0);
    this.#isFirst = false;
  }

  /** Empties every column, for a run with another seed. */
  clear(): void {
    for (const { column } of this.quantities) column.fill(this.#label(undefined));
  }

  decode({ type }: Quantity, value: number): Observed {
    const label = [...this.#labels.keys()][value / this.#labelUnit - 1];
    if (typeof label === "string") return label;
    if (typeof label === "number") return String(label);
    if (value >= this.#labelUnit && value <= this.#labelUnit * this.#labels.size) return null;
    if (!Number.isFinite(value)) return String(value);
    return type === "boolean" && Number.isInteger(value) ? value > 0 : value;
  }

  #label(value: unknown): number {
    if (!this.#labels.has(value))
      this.#labels.set(value, this.#labelUnit * (this.#labels.size + 1));
    return this.#labels.get(value) as number;
  }

  #visit(place: Place, value: unknown, depth: number): void {
    if (typeof value === "number" && place.quantity?.type === "number" && Number.isFinite(value)) {
      // Nearly every value takes this way, a million times in a game of chance.
      place.quantity.column[this.#row] = value;
    } else if (typeof value === "string" && /\d/.test(value)) {
      this.#enterText(place, value);
    } else if (typeof value !== "object" || value === null) {
      this.#write(place, value);
    } else if (depth === DEEPEST) {
      throw new InputError(`observe() returned something circular or too deep at ${place.path}`);
    } else if (value.constructor === Object && !(Symbol.iterator in value)) {
      this.#enterObject(place, value as Record<string, unknown>, depth);
    } else if (value instanceof Map) {
      for (const [key, item] of value) this.#enter(place, String(key), item, depth);
    } else if (Symbol.iterator in value) {
      this.#enterList(place, value as Iterable<unknown>, depth);
    } else if (value instanceof Date) {
      this.#write(place, value.getTime());
    } else {
      this.#enterObject(place, value as Record<string, unknown>, depth);
    }
  }

  /** "Score: 12" is the number 12 and the wording "Score: #". As one label it would have no size. */
  #enterText(place: Place, text: string): void {
    const [first, ...others] = (text.match(NUMBER_IN_TEXT) ?? []).map(Number);
    const wording = text.replace(NUMBER_IN_TEXT, "#");
    this.#write(place, first);
    for (const [at, number] of others.entries()) this.#enter(place, `number${at + 2}`, number, 0);
    if (wording !== "#") this.#enter(place, "wording", wording, 0);
  }

  #enterList(place: Place, items: Iterable<unknown>, depth: number): void {
    place.list ??= { length: NaN, hasGrown: false, hasShrunk: false };
    const { list } = place;
    let length = 0;
    for (const item of items) this.#enter(place, length++, item, depth);
    this.#enter(place, "length", length, depth);
    if (this.#frame > 0) {
      list.hasGrown ||= length > list.length;
      list.hasShrunk ||= length < list.length;
    }
    list.length = length;
  }

  #enterObject(place: Place, value: Record<string, unknown>, depth: number): void {
    const keys = Object.keys(value);
    for (const key of keys) this.#enter(place, key, value[key], depth);
    // A promise, or a class that keeps its fields private, would otherwise pass unseen.
    const kind = value.constructor?.name ?? "Object";
    if (keys.length === 0 && kind !== "Object") {
      const where = place.path && ` as ${place.path}`;
      throw new InputError(`observe() returned a ${kind}${where}, which has no fields to compare`);
    }
  }

  #enter(parent: Place, key: string | number, value: unknown, depth: number): void {
    let place = parent.children.get(key);
    if (!place) {
      const within = parent.list ? [...parent.within, parent.list] : parent.within;
      place = { path: childPath(parent.path, key), within, children: new Map() };
      parent.children.set(key, place);
    }
    this.#visit(place, value, depth + 1);
  }

  #write(place: Place, value: unknown): void {
    if (typeof value === "function") return;
    place.quantity ??= this.#add(place, value);
    const { quantity } = place;
    const type = typeof value;
    const isNumber = type === "number" || type === "boolean" || type === "bigint";
    quantity.column[this.#row] =
      isNumber && value !== quantity.startsAt ? Number(value) : this.#label(value);
    if (value !== undefined) quantity.type = type;
  }

  #add({ path, within }: Place, first: unknown): Quantity {
    const most = Math.floor(MOST_VALUES / this.#rows);
    if (this.quantities.length >= most) {
      throw new InputError(
        `observe() gives more than ${most} quantities, the limit for a run this long; observe fewer, or lower seconds`,
      );
    }
    const column = new Float64Array(this.#rows).fill(this.#label(undefined));
    const startsAt = this.#isFirst && (first === Infinity || first === -Infinity) ? first : NaN;
    const quantity = { name: path || "value", column, type: undefined, startsAt, lists: within };
    this.quantities.push(quantity);
    return quantity;
  }
}
