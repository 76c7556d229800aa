// Data goes to standard output; messages and progress go to standard error.
import { InputError } from "../core/errors.js";
import type { Control } from "../core/run.js";
import { printable } from "../text/terminal.js";
import type { Arguments, Flags } from "./flags.js";

export { formatCell, formatTable, printable, wrap } from "../text/terminal.js";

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

export function note(message: string): void {
  process.stderr.write(`timestep-lab: ${printable(message)}\n`);
}

/** Does `work`, showing how far it has got if it takes long: in place, or a line now and then. */
export async function withProgress<T>(work: (control: Control) => Promise<T>): Promise<T> {
  let due = Date.now() + 500;
  let isOnScreen = false;
  const onProgress = (share: number) => {
    if (Date.now() < due || share >= 1) return;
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
