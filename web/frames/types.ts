// What the frame readers take, give and throw.
import { InputError } from "../core/errors.js";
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

/** One column's numbers as a file has them, before anything is made of them. */
export interface Source {
  heading: string;
  streams: { name: string; values: number[] }[];
  notes: Note[];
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
  /** JSON, or one line of text, is held whole. */
  unbrokenCharacters: 1e8,
};

export const ACCEPTED =
  "a list of timestamps or frame lengths (text, CSV or JSON), " +
  "or a PresentMon, OCAT or CapFrameX CSV";

export const notFrames = (cause: string, ...settings: FrameSetting[]): FramesError =>
  new FramesError(`${cause}; the formats accepted are ${ACCEPTED}`, ...settings);

export const overLimit = (limit: number, what: string): FramesError =>
  new FramesError(`the limit is ${limit.toLocaleString("en")} ${what}; use a shorter capture`);

export { counted } from "../text/counts.js";
