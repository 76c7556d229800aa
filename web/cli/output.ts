// Data goes to standard output; messages and progress go to standard error.
import type { Cell } from "../core/csv.js";
import { InputError } from "../core/errors.js";
import type { Control } from "../core/run.js";
import type { Arguments, Flags } from "./flags.js";

export const JSON_FLAG: Flags = { json: { help: "Print JSON, with every digit." } };
export const FORMAT_FLAGS: Flags = { ...JSON_FLAG, csv: { help: "Print CSV, with every digit." } };

export function formatIn(args: Arguments): "text" | "json" | "csv" {
  if (args.has("json") && args.has("csv")) throw new InputError("give --json or --csv, not both");
  return args.has("json") ? "json" : args.has("csv") ? "csv" : "text";
}

/** Resolves to false once nobody is reading, as after `| head`. */
export function print(text: string): Promise<boolean> {
  // The callback hears of each error, but without a listener it would also be thrown.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {});
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error || error.code === "EPIPE") resolve(!error);
      else reject(new InputError(`cannot write the output: ${error.message}`));
    });
  });
}

export const printJson = (value: unknown): Promise<boolean> =>
  print(`${JSON.stringify(value, null, 2)}\n`);

/** Prints text as it is made, in bounded memory, and stops making it when nobody is reading. */
export async function printAll(pieces: Iterable<string>): Promise<void> {
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < 65536) continue;
    if (!(await print(batch))) return;
    batch = "";
  }
  await print(batch);
}

/** Text from a file or a game, with anything that a terminal would obey spelt out. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n]/gu, (it) => `\\x${it.charCodeAt(0).toString(16).padStart(2, "0")}`);

export function note(message: string): void {
  process.stderr.write(`timestep-lab: ${printable(message)}\n`);
}

/** Does `work`, showing how far it has got if it takes long: in place, or a line now and then. */
export async function withProgress<T>(work: (control: Control) => Promise<T>): Promise<T> {
  let due = Date.now() + 500;
  let isOnScreen = false;
  const onProgress = (share: number) => {
    if (Date.now() < due) return;
    isOnScreen = process.stderr.isTTY;
    due = Date.now() + (isOnScreen ? 100 : 5000);
    const text = `timestep-lab: ${Math.floor(100 * share)}% done`;
    process.stderr.write(isOnScreen ? `\r${text}` : `${text}\n`);
  };
  try {
    return await work({ onProgress });
  } finally {
    if (isOnScreen) process.stderr.write("\r\x1b[K");
  }
}

/** Seven digits: enough to see two frame rates differ, and too few to show rounding. */
export function formatCell(cell: Cell | readonly number[] | undefined, digits = 7): string {
  if (Array.isArray(cell)) return cell.map((part) => formatCell(part, digits)).join(", ");
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell !== "number") return printable(String(cell ?? "-")).replaceAll("\n", " ");
  if (Number.isSafeInteger(cell) && Math.abs(cell) < 1e12) return String(cell);
  const rounded = Number(cell.toPrecision(digits));
  const isExtreme = Math.abs(rounded) >= 1e7 || Math.abs(rounded) < 1e-4;
  return isExtreme ? Number(cell.toPrecision(4)).toExponential() : String(rounded);
}

/** Lines up rows in columns. A column with a number in it is set to the right. */
export function formatTable(rows: (Cell | readonly number[] | undefined)[][], indent = ""): string {
  const texts = rows.map((row) => row.map((cell) => formatCell(cell)));
  const widths: number[] = [];
  for (const row of texts) {
    for (const [at, text] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, text.length);
  }
  const isNumeric = widths.map((_, at) => rows.some((row) => typeof row[at] === "number"));
  const pad = (text: string, at: number) =>
    isNumeric[at] ? text.padStart(widths[at] ?? 0) : text.padEnd(widths[at] ?? 0);
  return texts.map((row) => `${(indent + row.map(pad).join("  ")).trimEnd()}\n`).join("");
}

/** Breaks text into lines of at most 100 columns. The first line's start is the caller's. */
export function wrap(text: string, indent = 0): string {
  const lines = text.match(new RegExp(`\\S.{0,${99 - indent}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.map((line) => line.trimEnd()).join(`\n${" ".repeat(indent)}`);
}
