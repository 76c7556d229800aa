// Reads a frame file that is named on the command line. Its messages name flags, not options.
import { createReadStream, readFileSync, statSync } from "node:fs";
import { InputError } from "../core/errors.js";
import type { Options } from "../core/settings.js";
import { FRAME_CHOICES, type Frames, FramesError } from "../frames/types.js";
import type { Arguments, Flags } from "./flags.js";
import { note } from "./output.js";

export const READING_FLAGS: Flags = {
  stream: { value: "NAME", help: "Which program of a capture: part of its name, or its number." },
  column: { value: "NAME", help: "Which column: its heading, its position from 1, or all." },
  kind: { value: FRAME_CHOICES.kind.join("|"), help: "What the file's numbers are." },
  unit: { value: FRAME_CHOICES.unit.join("|"), help: "Their unit." },
  decimal: { value: FRAME_CHOICES.decimal.join("|"), help: "Their decimal mark." },
};

export const FRAMES_FLAGS: Flags = {
  frames: { value: "FILE", help: "Replay recorded frames; see timestep-lab frames --help." },
  ...READING_FLAGS,
};

const flagFor = (setting: string): string => `--${setting} ${READING_FLAGS[setting]?.value}`;

const PIECE_BYTES = 1 << 18;

/** Opens the file only when it is first read, so that a refusal by size leaves nothing open. */
async function* bytesOf(path: string, size: number): AsyncGenerator<Uint8Array> {
  // A stream takes longer to set up than a card file takes to read. A pipe's size is 0.
  if (size > 0 && size <= PIECE_BYTES) yield readFileSync(path);
  else yield* createReadStream(path, { highWaterMark: PIECE_BYTES });
}

/** Hands `read` a file's text in pieces, and its size on disk. The path - is standard input. */
export async function withText<T>(
  path: string,
  read: (chunks: AsyncIterable<string>, bytes: number) => Promise<T>,
): Promise<T> {
  try {
    const { textOf } = await import("../text/decode.js");
    if (path === "-") return await read(textOf(process.stdin), 0);
    const { size } = statSync(path);
    return await read(textOf(bytesOf(path, size)), size);
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (syscall) throw new InputError(`cannot read ${path}: ${/: ([^,]*)/.exec(message)?.[1]}`);
    if (!(error instanceof InputError)) throw error;
    const flags = error instanceof FramesError ? error.settings.map(flagFor).join(" and ") : "";
    throw new InputError(`${path}: ${message}${flags && `. See ${flags}`}`);
  }
}

/**
 * Reads the file, and notes on standard error anything that had to be guessed, such as its unit.
 */
export async function readFrameFile(path: string, args: Arguments): Promise<Frames> {
  const options = {
    stream: args.text("stream"),
    column: args.text("column"),
    kind: args.choice("kind", FRAME_CHOICES.kind),
    unit: args.choice("unit", FRAME_CHOICES.unit),
    decimal: args.choice("decimal", FRAME_CHOICES.decimal),
  };
  const { readFrameStream } = await import("../frames/index.js");
  const frames = await withText(path, (chunks, bytes) => readFrameStream(chunks, options, bytes));
  for (const { text, setting } of frames.notes) {
    note(setting ? `${text} Change this with ${flagFor(setting)}.` : text);
    if (setting !== "stream") continue;
    for (const [at, { name, frames: count }] of frames.streams.slice(1, 20).entries()) {
      note(`  --stream ${at + 2} is ${name}, with ${count} frames`);
    }
  }
  return frames;
}

/** The recorded display that FRAMES_FLAGS ask for, if they do. */
export async function framesIn(args: Arguments): Promise<Pick<Options, "frames">> {
  const path = args.text("frames");
  if (path !== undefined) return { frames: (await readFrameFile(path, args)).lengthsMs };
  const stray = Object.keys(READING_FLAGS).find((flag) => args.has(flag));
  if (stray)
    throw new InputError(`--${stray} describes a file of frames, so it needs --frames FILE`);
  return {};
}
