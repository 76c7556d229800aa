// What the frame readers take, give and throw.
import { InputError } from "../core/errors.js";
import { groupThousands } from "../text/counts.js";
import type { FrameStats } from "./stats.js";

export const MS_PER_UNIT = { ms: 1, s: 1000, us: 1e-3, ns: 1e-6 };

/** The settings that have a fixed set of values. */
export const FRAME_CHOICES = {
  kind: ["timestamps", "lengths"],
  unit: ["ms", "s", "us", "ns"],
  decimal: ["point", "comma"],
} as const;

export type Kind = (typeof FRAME_CHOICES.kind)[number];
export type Unit = (typeof FRAME_CHOICES.unit)[number];
export type Decimal = (typeof FRAME_CHOICES.decimal)[number];

/** Each one replaces something that would otherwise be worked out from the file. */
export interface FrameOptions {
  kind?: Kind;
  unit?: Unit;
  decimal?: Decimal;
  /** A heading, a position from 1, or "all" to read every cell as one list. */
  column?: string | number;
  /** A position from 1 in `streams`, or part of a stream's name. */
  stream?: string | number;
}

export type FrameSetting = keyof FrameOptions;

/** Something that was assumed or left out, and the setting that changes it. */
export interface Note {
  text: string;
  setting?: FrameSetting;
}

export interface Frames {
  lengthsMs: Float64Array;
  stats: FrameStats;
  /** Those with the most frames first. A plain list is one stream with no name. */
  streams: { name: string; frames: number }[];
  /** The position in `streams`, from 1, of the one that was read. */
  stream: number;
  notes: Note[];
}

/** What a file says about a list of its numbers. */
export interface Series {
  heading: string;
  kind?: Kind;
  unit?: Unit;
}

/** One program's numbers, as the file has them. NaN is a value that is missing. */
export interface Stream {
  name: string;
  values: Float64Array;
  /** The clock and the frame rate in the same rows, or the first of them, if the file has these. */
  clock?: Float64Array;
  rates?: Float64Array;
  /** The index of each value that came after an empty row. */
  afterEmptyRows?: number[];
}

/** What the numbers of a file's streams are. */
export interface Contents {
  values: Series;
  clock?: Series;
  rates?: Series;
  /** The tool that wrote the file, if its table is one that we know. */
  format?: TableFormat;
  /** The values' column was picked out of several, and not by the user. */
  isGuessed?: boolean;
}

/** All that a reader takes from a file, before any frames are made of it. */
export interface Source extends Contents {
  streams: Stream[];
  notes: Note[];
}

/** Takes a file's text in pieces of any size. Either method may throw a FramesError. */
export interface Reader {
  push(chunk: string): void;
  finish(): Source;
}

/** A tool that writes a table. Its columns go by `plain` names: "Time (sec)" is "timesec". */
export interface TableFormat {
  isHeader(names: string[]): boolean;
  /** Where frame lengths are, the best first. An entry of several columns means their sum. */
  lengths: string[][];
  unit?: Unit;
  clocks: string[];
  clockUnit?: Unit;
  /** If the tool can log samples in place of frames: how to make it log every frame. */
  everyFrameAdvice?: string;
  /** Columns are added as it runs, so later rows are longer than the header. */
  hasGrowingRows?: boolean;
  /** Rows that hold something other than frames. Each must begin with a square bracket. */
  ignoredRows?: RegExp;
  /** For a tool that may write several rows for one frame. `value` is the column being read. */
  rowMerger?(names: string[], value: number): RowMerger | undefined;
}

export interface RowMerger {
  /** The cells that `frameIn` looks at. */
  columns: number[];
  /** The length of the frame that this row completes, or undefined if it completes none. */
  frameIn(cells: string[], value: number, stream: object): number | undefined;
  notes(): Note[];
}

/** A refusal, with the settings that may get past it. */
export class FramesError extends InputError {
  readonly settings: FrameSetting[];

  constructor(message: string, ...settings: FrameSetting[]) {
    super(message);
    this.settings = settings;
  }
}

export const FRAME_LIMITS = {
  frames: 5_000_000,
  streams: 1000,
  bytes: 2e9,
  /** One line of text, one event of a trace, or any other JSON is held whole. */
  unbrokenCharacters: 1e8,
};

export const ACCEPTED =
  "a list of timestamps or frame lengths (text, CSV or JSON), a Chrome performance trace, " +
  "a MangoHud, Unreal or Android log, or a PresentMon, OCAT or CapFrameX CSV";

export const notFrames = (cause: string, ...settings: FrameSetting[]): FramesError =>
  new FramesError(`${cause}; the formats accepted are ${ACCEPTED}`, ...settings);

export const overLimit = (limit: number, what: string): FramesError =>
  new FramesError(`the limit is ${groupThousands(`${limit}`)} ${what}; use a shorter capture`);

const LOG_EVERY_FRAME = "log a timestamp or a length for every frame";

/** No setting is offered, since none can make frames of rates, samples or a summary. */
export const neverFrames = (cause: string, advice = LOG_EVERY_FRAME): FramesError =>
  new FramesError(`${cause}; ${advice}`);

/** A number in a message. */
export const shown = (value: number): number => Number(value.toPrecision(4));
