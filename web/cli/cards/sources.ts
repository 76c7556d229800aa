// Reads cards from what a command line names: files, folders, links and standard input.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import {
  checkCount,
  describeProblem,
  type Found,
  findCards,
  NO_CARDS,
  type Problem,
  wholeText,
} from "../../cards/find.js";
import type { Machine } from "../../cards/machine.js";
import { InputError } from "../../core/errors.js";
import { finish } from "../../core/run.js";
import { withText } from "../frame-file.js";
import { note, withProgress } from "../output.js";
import { factsOf, reasonOf } from "./disk.js";

export interface Read {
  /** With any duplicates, in the order in which they were read. */
  copies: Machine[];
  problems: ({ file: string } & Problem)[];
}

export const cardsIn = (text: string, name?: string): Promise<Found> =>
  withProgress((control) => finish(findCards(text, name), control));

export const withWholeText = <T>(path: string, read: (text: string) => Promise<T>): Promise<T> =>
  withText(path, (pieces, bytes) => wholeText(pieces, bytes).then(read));

/** The files of a folder that may hold cards. The newest comes last, so that its label wins. */
function filesIn(folder: string): string[] {
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => /^[^.].*\.(json|txt|csv)$/i.test(name));
  } catch (error) {
    throw new InputError(`cannot read ${folder}: ${reasonOf(error)}`);
  }
  if (names.length === 0) throw new InputError(`${folder}: it has no .json, .txt or .csv files`);
  return names
    .sort()
    .map((name) => join(folder, name))
    .map((path) => ({ path, time: factsOf(path)?.mtimeMs ?? 0 }))
    .sort((a, b) => a.time - b.time)
    .map(({ path }) => path);
}

/** Whatever cannot be read is told on standard error and listed as a problem, and the rest loads. */
export async function readCards(operands: string[]): Promise<Read> {
  const { copies, problems }: Read = { copies: [], problems: [] };
  const ids = new Set<string>();
  const unreadable = (file: string) => (error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    note(error.message);
    problems.push({ file, row: 1, message: error.message, whose: "" });
  };
  const take = (file: string) => (found: Found) => {
    if (found.machines.length + found.problems.length === 0) {
      throw new InputError(`${file}: ${NO_CARDS}`);
    }
    for (const problem of found.problems) {
      note(`${file}: ${describeProblem(problem)}`);
      problems.push({ file, ...problem });
    }
    for (const machine of found.machines) {
      copies.push(machine);
      ids.add(machine.id);
    }
  };
  const readFile = (file: string) =>
    withWholeText(file, (text) => cardsIn(text, file)).then(take(file));
  const readFolder = async (folder: string) => {
    for (const file of filesIn(folder)) await readFile(file).catch(unreadable(file));
  };
  for (const [at, operand] of operands.entries()) {
    const link = `link ${at + 1}`;
    if (operand.includes("#card=")) await cardsIn(operand).then(take(link)).catch(unreadable(link));
    else if (factsOf(operand)?.isDirectory()) await readFolder(operand).catch(unreadable(operand));
    else await readFile(operand).catch(unreadable(operand));
    checkCount(ids.size);
  }
  return { copies, problems };
}
