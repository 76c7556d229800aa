// Collects the chosen column from rows whose layout is known, a stream for each program.
import { chooseColumns, meaningOf, plain } from "./headings.js";
import type { Layout } from "./layout.js";
import { isNumber, NumberReader } from "./numbers.js";
import {
  counted,
  FRAME_LIMITS,
  type FrameOptions,
  FramesError,
  type Note,
  overLimit,
  type Source,
} from "./types.js";

const STREAM_HEADINGS = ["application", "processid", "swapchainaddress"];

type Stream = Source["streams"][number];

function streamName(key: string): string {
  const [program, ...ids] = key.split("\n").map((part) => part.trim());
  return ids.length > 1 ? `${program} (${ids.slice(0, -1).join(", ")})` : (program as string);
}

export class Collector {
  readonly #layout: Layout;
  readonly #numbers: NumberReader;
  readonly #heading: string = "";
  readonly #notes: Note[] = [];
  /** Empty when every cell is read. */
  readonly #valueAt: number[] = [];
  readonly #streamAt: number[];
  readonly #frameTypeAt: number;
  /** For a capture: which cells are needed, up to one past the last of them. */
  readonly #wanted: boolean[] | undefined;
  readonly #streams = new Map<string, Stream>();
  #latest: { cells: string[]; stream: Stream } | undefined;
  #values = 0;
  #generated = 0;
  #gaps: { count: number; line: number } | undefined;

  constructor(layout: Layout, isList: boolean, options: FrameOptions) {
    this.#layout = layout;
    this.#numbers = new NumberReader(options.decimal);
    const names = layout.headings.map(plain);
    this.#streamAt = STREAM_HEADINGS.map((name) => names.indexOf(name)).filter((at) => at >= 0);
    this.#frameTypeAt = names.indexOf("frametype");
    if (isList) return;
    const { chosen, heading, notes } = chooseColumns(layout.columns, layout.width, options.column);
    this.#valueAt = chosen.map(({ index }) => index);
    this.#notes = notes;
    const isCapture = this.#streamAt.length > 0;
    this.#heading = isCapture && !meaningOf(heading).unit ? `${heading} (ms)` : heading;
    const needed = [...this.#valueAt, ...this.#streamAt, this.#frameTypeAt];
    const length = Math.max(...needed) + 2;
    if (isCapture && length <= layout.width) {
      this.#wanted = Array.from({ length }, (_, index) => needed.includes(index));
    }
  }

  /** A surplus cell means that a separator has split a value, and shifted the rest. */
  checkWidth(cells: string[], line: number): void {
    const { headings, columns } = this.#layout;
    const most = headings.length || (columns.at(-1)?.index ?? 0) + 1;
    if (cells.length <= most || !cells.slice(most).some(isNumber)) return;
    const message = `line ${line} has ${cells.length} cells where ${most} are expected`;
    throw new FramesError(`${message}; a comma or space may have split a number`, "decimal");
  }

  take(row: string, line: number): void {
    const cells = this.#layout.split(row, this.#wanted);
    const first = this.#valueAt[0];
    if (first === undefined) {
      for (const cell of cells) if (cell.trim()) this.#add(cells, this.#read(cell, line), line);
      return;
    }
    // Captures that were joined end to end repeat their header.
    if (cells[first] && cells[first] === this.#layout.headings[first]) return;
    if (!this.#wanted) this.checkWidth(cells, line);
    // A recorder that was killed leaves half a row, which may end in half a number.
    let sum = cells.length < (this.#wanted?.length ?? 0) ? NaN : 0;
    for (const index of this.#valueAt) sum += this.#read(cells[index] ?? "", line);
    if (sum === 0 && this.#isGenerated(cells)) this.#generated++;
    else this.#add(cells, sum, line);
  }

  /** PresentMon gives a row, and no time, to each frame that a driver puts between the game's. */
  #isGenerated(cells: string[]): boolean {
    return this.#frameTypeAt >= 0 && plain(cells[this.#frameTypeAt] ?? "") !== "application";
  }

  finish(): Source {
    const notes = [...this.#notes, ...this.#numbers.notes];
    if (this.#gaps) {
      const { count, line } = this.#gaps;
      notes.push({ text: `Left out ${counted(count, "row")} with no value, from line ${line}.` });
    }
    if (this.#generated > 0) {
      notes.push({ text: `Left out ${counted(this.#generated, "generated frame")}.` });
    }
    return { heading: this.#heading, streams: [...new Set(this.#streams.values())], notes };
  }

  #read(cell: string, line: number): number {
    return this.#numbers.read(cell, "line", line);
  }

  #add(cells: string[], value: number, line: number): void {
    if (++this.#values > FRAME_LIMITS.frames) throw overLimit(FRAME_LIMITS.frames, "frames");
    if (!Number.isNaN(value)) {
      this.#streamOf(cells).values.push(value);
      return;
    }
    this.#gaps ??= { count: 0, line };
    this.#gaps.count++;
  }

  #streamOf(cells: string[]): Stream {
    const latest = this.#latest;
    if (latest && this.#streamAt.every((at) => cells[at] === latest.cells[at]))
      return latest.stream;
    const key = this.#streamAt.map((at) => `${cells[at] ?? ""}\n`).join("");
    this.#latest = { cells, stream: this.#streams.get(key) ?? this.#addStream(key) };
    return this.#latest.stream;
  }

  /** Files a stream under this spelling of its key, and under one that all spellings share. */
  #addStream(key: string): Stream {
    const shared = key.toLowerCase().replaceAll(" ", "");
    const stream = this.#streams.get(shared) ?? { name: streamName(key), values: [] };
    this.#streams.set(key, stream).set(shared, stream);
    if (this.#streams.size > 2 * FRAME_LIMITS.streams)
      throw overLimit(FRAME_LIMITS.streams, "streams");
    return stream;
  }
}
