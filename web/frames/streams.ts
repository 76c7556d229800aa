// Sorts a table's rows into streams, since a capture may interleave the frames of several programs.
import { NumberList } from "./number-list.js";
import { FRAME_LIMITS, overLimit, type Stream } from "./types.js";

const HEADINGS = ["application", "processid", "swapchainaddress"];

export interface GrowingStream {
  name: string;
  values: NumberList;
  clock: NumberList;
  rates: NumberList;
  afterEmptyRows: number[];
}

function nameOf(key: string): string {
  const [program = "", ...ids] = key.split("\n").map((part) => part.trim());
  return ids.length > 1 ? `${program} (${ids.slice(0, -1).join(", ")})` : program;
}

export class Streams {
  /** The cells that tell one stream from another. */
  readonly columns: number[];
  /** Each stream is here under every spelling of its key, and under one that they all share. */
  readonly #byKey = new Map<string, GrowingStream>();
  readonly #all: GrowingStream[] = [];
  /** The streams that have had a row since the last interruption. */
  readonly #running = new Set<GrowingStream>();
  #latest: { cells: string[]; stream: GrowingStream } | undefined;
  rows = 0;

  constructor(names: string[]) {
    this.columns = HEADINGS.map((name) => names.indexOf(name)).filter((at) => at >= 0);
  }

  /** The stream that a row belongs to. */
  of(cells: string[]): GrowingStream {
    if (++this.rows > FRAME_LIMITS.frames) throw overLimit(FRAME_LIMITS.frames, "frames");
    const latest = this.#latest;
    if (latest && this.#isSameStream(cells, latest.cells)) return latest.stream;
    const key = this.columns.map((at) => `${cells[at] ?? ""}\n`).join("");
    const stream = this.#byKey.get(key) ?? this.#add(key);
    this.#latest = { cells, stream };
    this.#running.add(stream);
    return stream;
  }

  /** Puts a missing value in each stream, so that no frame is made across this place. */
  interrupt(): void {
    for (const { values, clock } of this.#running) {
      if (clock.length === values.length) clock.push(NaN);
      values.push(NaN);
    }
    this.#running.clear();
    this.#latest = undefined;
  }

  noteEmptyRow(): void {
    const stream = this.#latest?.stream;
    stream?.afterEmptyRows.push(stream.values.length);
  }

  /** Without those that have no value, such as one made of a row that was cut off. */
  all(): Stream[] {
    return this.#all
      .map(({ values, clock, rates, ...rest }) => ({
        ...rest,
        values: values.numbers,
        clock: clock.numbers,
        rates: rates.numbers,
      }))
      .filter(({ values }) => !values.every(Number.isNaN));
  }

  #isSameStream(cells: string[], others: string[]): boolean {
    for (const at of this.columns) {
      const cell = cells[at] ?? "";
      const other = others[at] ?? "";
      // V8 compares two slices of a longer text sooner this way than with ===.
      if (cell.length !== other.length || cell.indexOf(other) !== 0) return false;
    }
    return true;
  }

  #add(key: string): GrowingStream {
    const shared = key.toLowerCase().replaceAll(" ", "");
    let stream = this.#byKey.get(shared);
    if (!stream) {
      stream = {
        name: nameOf(key),
        values: new NumberList(),
        clock: new NumberList(),
        rates: new NumberList(),
        afterEmptyRows: [],
      };
      this.#all.push(stream);
    }
    this.#byKey.set(key, stream).set(shared, stream);
    if (this.#all.length > FRAME_LIMITS.streams) throw overLimit(FRAME_LIMITS.streams, "streams");
    return stream;
  }
}
