// Reads anyone's frames. A reader for the file's format turns its text into a Source: a list of
// numbers for each stream, and what the file says they are. `interpret` makes frame lengths of it.
import { mustBeOneOf } from "../core/errors.js";
import { formatReaderFor } from "./formats/index.js";
import { interpret } from "./interpret.js";
import { JsonReader } from "./json.js";
import { isJsonLines, JsonLinesReader } from "./json-lines.js";
import { TableReader } from "./table.js";
import {
  FRAME_CHOICES,
  FRAME_LIMITS,
  type FrameOptions,
  type Frames,
  FramesError,
  notFrames,
  overLimit,
  type Reader,
} from "./types.js";

export { type FrameStats, frameStats } from "./stats.js";
export type { FrameOptions, FrameSetting, Frames, Note } from "./types.js";
export { ACCEPTED, FRAME_CHOICES, FRAME_LIMITS, FramesError } from "./types.js";

const CHUNK = 1 << 16;
/** The characters that are looked at to tell a file's format. */
const OPENING = 1 << 14;
const JSON_START = /^\s*(\[\s*(["{[\]]|[\w.+-]+\s*(,|\]\s*$))|\{\s*["}])/;

function checkChoices(options: FrameOptions): void {
  for (const setting of ["kind", "unit", "decimal"] as const) {
    const [value, choices] = [options[setting], FRAME_CHOICES[setting] as readonly string[]];
    if (value === undefined || choices.includes(value)) continue;
    throw new FramesError(mustBeOneOf(setting, choices, value));
  }
}

function plainReaderFor(opening: string, options: FrameOptions): Reader {
  if (isJsonLines(opening)) return new JsonLinesReader(options);
  return JSON_START.test(opening) ? new JsonReader(options) : new TableReader(options);
}

/** Holds the opening back until it shows which reader the file needs. */
class FrameReader {
  readonly #options: FrameOptions;
  #opening = "";
  #reader: Reader | undefined;

  constructor(options: FrameOptions) {
    checkChoices(options);
    this.#options = options;
  }

  push(chunk: string): void {
    if (this.#reader) {
      this.#reader.push(chunk);
      return;
    }
    this.#opening += chunk;
    if (this.#opening.length >= OPENING) this.#reader = this.#open();
  }

  finish(): Frames {
    return interpret((this.#reader ?? this.#open()).finish(), this.#options);
  }

  #open(): Reader {
    const opening = this.#opening.replace(/^\ufeff/, "");
    const start = opening.slice(0, OPENING);
    if (start.slice(0, 1024).includes("\0")) {
      throw notFrames(
        "this is not UTF-8 text, or UTF-16 with a byte-order mark (save a workbook as CSV)",
      );
    }
    const reader = formatReaderFor(start) ?? plainReaderFor(start, this.#options);
    reader.push(opening);
    return reader;
  }
}

/** Throws an InputError that names the cause if the text holds no believable frames. */
export function readFrames(text: string, options: FrameOptions = {}): Frames {
  const reader = new FrameReader(options);
  for (let at = 0; at < text.length; at += CHUNK) reader.push(text.slice(at, at + CHUNK));
  return reader.finish();
}

/** The same for text that arrives in pieces. Pass the file's size to have too much refused at once. */
export async function readFrameStream(
  chunks: AsyncIterable<string>,
  options: FrameOptions = {},
  bytes = 0,
): Promise<Frames> {
  const reader = new FrameReader(options);
  const tooBig = () => overLimit(FRAME_LIMITS.bytes, "bytes");
  if (bytes > FRAME_LIMITS.bytes) throw tooBig();
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > FRAME_LIMITS.bytes) throw tooBig();
    reader.push(chunk);
  }
  return reader.finish();
}
