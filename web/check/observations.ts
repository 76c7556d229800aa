// Turns whatever `observe` returns into one column of numbers for each quantity.
import { InputError } from "../core/errors.js";
import type { ROLES } from "../generated/records.js";
import { type SplitText, splitText } from "./text.js";
import type { Observed } from "./types.js";

export type Role = (typeof ROLES)[number];

/** Frames times quantities: 40,000 quantities in a run of the usual length, or 100 in an hour's. */
const MOST_VALUES = 1_000_000_000;

/** 400 MB. The game is played again for each further batch of quantities that fills this. */
const MOST_KEPT_VALUES = 50_000_000;

/** Each different text is kept, to tell it from the others. */
const MOST_CHARACTERS = 100_000_000;
const MOST_TEXTS = 5_000_000;

const DEEPEST = 16;

export interface Quantity {
  name: string;
  /** Its value in each frame of each display, while it is among those that are kept. */
  column?: Float64Array;
  /** It had one value throughout. Set when it is judged. */
  isStill: boolean;
  /** The type of the last value that was not undefined. */
  type?: string;
  /** A starting value of infinity stands for "none yet", and is no overflow. */
  startsAt?: number;
  /** The lists that it is part of, or the length of. */
  lists: List[];
}

export interface List {
  places: (Place | undefined)[];
  length: number;
  hasGrown: boolean;
  hasShrunk: boolean;
}

/** The outermost list that it is in whose items come and go. */
export const changingList = ({ lists }: Quantity): List | undefined =>
  lists.find((it) => it.hasGrown && it.hasShrunk);

/** An item of a list whose items come and go, the length of such a list, or neither. */
export function roleOf(quantity: Quantity): Role {
  const list = changingList(quantity);
  if (!list) return "plain";
  return list === quantity.lists.at(-1) && /(^|\.)length$/.test(quantity.name) ? "length" : "item";
}

/** A place in the observed value. Walking these spares building a path for each number. */
interface Place {
  path: string;
  quantity?: Quantity;
  list?: List;
  within: List[];
  children: Map<string | number, Place>;
  /** The last text that it held, which is seldom new. */
  split?: SplitText;
  /** Nothing in it is being kept. */
  isSkipped: boolean;
}

/** With every field from the start, so that the engine sees one shape. */
const newPlace = (path: string, within: List[]): Place => ({
  path,
  within,
  children: new Map(),
  quantity: undefined,
  list: undefined,
  split: undefined,
  isSkipped: false,
});

/** Marks the places that hold none of `kept`, and returns whether this one does. */
function holdsAny(place: Place, kept: Set<Quantity | undefined>): boolean {
  const inside = [...place.children.values()].filter((child) => holdsAny(child, kept));
  place.isSkipped = inside.length === 0 && !kept.has(place.quantity);
  return !place.isSkipped;
}

const childPath = (path: string, key: string | number) =>
  typeof key === "number" ? `${path}[${key}]` : path ? `${path}.${key}` : key;

export class Observations {
  readonly quantities: Quantity[] = [];
  readonly #root = newPlace("", []);
  readonly #labels = new Map<unknown, number>();
  readonly #labelled: unknown[] = [];
  readonly #columns: Float64Array[] = [];
  /** How many quantities can be kept at a time. */
  readonly room: number;
  readonly #rows: number;
  readonly #labelUnit: number;
  #row = 0;
  #frame = 0;
  #characters = 0;
  #isFirst = true;
  #isExploring = true;

  constructor(rows: number, labelUnit: number) {
    this.room = Math.max(1, Math.floor(MOST_KEPT_VALUES / rows));
    this.#rows = rows;
    this.#labelUnit = labelUnit;
  }

  record(firstRow: number, frame: number, observed: unknown): void {
    this.#row = firstRow + frame;
    this.#frame = frame;
    this.#visit(this.#root, observed, 0);
    this.#isFirst = false;
  }

  /** The first play finds the quantities, and keeps those that fit. Later ones keep only these. */
  keepOnly(kept: Quantity[]): void {
    this.#isExploring = false;
    for (const quantity of this.quantities) quantity.column = undefined;
    for (const [at, quantity] of kept.entries()) quantity.column = this.#emptyColumn(at);
    holdsAny(this.#root, new Set(kept));
  }

  #emptyColumn(at: number): Float64Array {
    this.#columns[at] ??= new Float64Array(this.#rows);
    return this.#columns[at].fill(this.#label(undefined));
  }

  decode({ type }: Quantity, value: number): Observed {
    const label = this.#labelled[value / this.#labelUnit - 1];
    if (typeof label === "string") return label;
    if (typeof label === "number") return String(label);
    if (value >= this.#labelUnit && value <= this.#labelUnit * this.#labels.size) return null;
    if (!Number.isFinite(value)) return String(value);
    return type === "boolean" && Number.isInteger(value) ? value > 0 : value;
  }

  #label(value: unknown): number {
    const known = this.#labels.get(value);
    if (known) return known;
    this.#characters += typeof value === "string" ? value.length : 0;
    if (this.#characters > MOST_CHARACTERS || this.#labels.size >= MOST_TEXTS) {
      throw new InputError(
        `observe() gave over ${MOST_TEXTS} different texts, or ${MOST_CHARACTERS} characters of them; observe a long text's length or its last line`,
      );
    }
    const label = this.#labelUnit * this.#labelled.push(value);
    this.#labels.set(value, label);
    return label;
  }

  #visit(place: Place, value: unknown, depth: number): void {
    if (typeof value === "number" && place.quantity?.type === "number" && Number.isFinite(value)) {
      // Nearly every value takes this way, a million times in a game of chance.
      if (place.quantity.column) place.quantity.column[this.#row] = value;
    } else if (typeof value === "string") {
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

  #enterText(place: Place, text: string): void {
    if (place.split?.text !== text) place.split = splitText(text);
    const { numbers, wording } = place.split;
    const [first, ...others] = numbers;
    this.#write(place, first ?? text);
    if (first === undefined) return;
    for (const [at, number] of others.entries()) this.#enter(place, `number${at + 2}`, number, 0);
    if (wording !== "#") this.#enter(place, "wording", wording, 0);
  }

  #enterList(place: Place, items: Iterable<unknown>, depth: number): void {
    place.list ??= { places: [], length: NaN, hasGrown: false, hasShrunk: false };
    const { list } = place;
    let length = 0;
    for (const item of items) {
      // An array finds an item's place several times sooner than the map does.
      const known = list.places[length];
      if (!known) list.places[length] = this.#enter(place, length, item, depth);
      else if (!known.isSkipped) this.#visit(known, item, depth + 1);
      length++;
    }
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

  #enter(parent: Place, key: string | number, value: unknown, depth: number): Place | undefined {
    let place = parent.children.get(key);
    if (place ? place.isSkipped : !this.#isExploring) return place;
    if (!place) {
      const within = parent.list ? [...parent.within, parent.list] : parent.within;
      place = newPlace(childPath(parent.path, key), within);
      parent.children.set(key, place);
    }
    this.#visit(place, value, depth + 1);
    return place;
  }

  #write(place: Place, value: unknown): void {
    if (typeof value === "function") return;
    if (this.#isExploring) place.quantity ??= this.#add(place, value);
    const { quantity } = place;
    if (!quantity) return;
    const type = typeof value;
    const isNumber = type === "number" || type === "boolean" || type === "bigint";
    if (value !== undefined) quantity.type = type;
    if (!quantity.column) return;
    quantity.column[this.#row] =
      isNumber && value !== quantity.startsAt ? Number(value) : this.#label(value);
  }

  #add({ path, within }: Place, first: unknown): Quantity {
    const most = Math.floor(MOST_VALUES / this.#rows);
    if (this.quantities.length >= most) {
      throw new InputError(
        `observe() gives more than ${most} quantities, the limit for a run this long; observe fewer, or lower seconds`,
      );
    }
    const at = this.quantities.length;
    const column = at < this.room ? this.#emptyColumn(at) : undefined;
    const startsAt = this.#isFirst && (first === Infinity || first === -Infinity) ? first : NaN;
    const quantity = {
      name: path || "value",
      column,
      type: undefined,
      startsAt,
      lists: within,
      isStill: false,
    };
    this.quantities.push(quantity);
    return quantity;
  }
}
