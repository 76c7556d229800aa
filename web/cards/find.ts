// Finds cards in whatever holds them: a link, a chat log, a form's CSV, a card file or a gallery.
import { InputError } from "../core/errors.js";
import {
  CARD_FORMAT,
  type Card,
  cardFromFragment,
  cardFromJson,
  cardFromText,
  labelIn,
} from "./card.js";
import { abbreviates, type Link, linksIn, textOf, wordsBeside } from "./links.js";
import { examine, type Machine } from "./machine.js";

const FIND_LIMITS = { cards: 50_000, bytes: 200e6 };

export interface Problem {
  /** From 1: a line of text, a spreadsheet's row, or an item of a JSON array. */
  row: number;
  message: string;
  /** The words beside a link, and its label if that much of it is left. They say whose it is. */
  whose: string;
}

export interface Found {
  /** With any duplicates. */
  machines: Machine[];
  problems: Problem[];
}

/** Reads one card. The caption of another link gives nothing. */
type Reader = () => Machine | Problem | undefined;

/** What `read` gives or, if it refuses its input, what `onRefusal` makes of the reason. */
function attempt<T>(read: () => Card, onRefusal: (message: string) => T): Machine | T {
  try {
    return examine(read());
  } catch (error) {
    if (error instanceof InputError) return onRefusal(error.message);
    throw error;
  }
}

function linkProblem(link: Link, message: string): Problem {
  const label = labelIn(textOf(link));
  const whose = [wordsBeside(link), label && `labelled "${label}"`].filter(Boolean).join(", ");
  return { row: link.row, message, whose };
}

function linkReaders(text: string, isCsv: boolean): Reader[] {
  const links: Link[] = [];
  for (const link of linksIn(text, isCsv)) checkCount(links.push(link));
  return links.map((link, at) => () => {
    const isCaption = () => abbreviates(link, links[at - 1]) || abbreviates(link, links[at + 1]);
    return attempt(
      () => cardFromText(textOf(link)),
      (message) => (isCaption() ? undefined : linkProblem(link, message)),
    );
  });
}

function cardFileReaders(text: string): Reader[] {
  const problem = (row: number, message: string): Problem => ({ row, message, whose: "" });
  let items: (Record<string, unknown> | null)[];
  try {
    items = [JSON.parse(text.trim())].flat();
  } catch {
    return [() => problem(1, "this card file was cut off or altered, and is no longer JSON")];
  }
  checkCount(items.length);
  return items.map((item, at) => () => {
    if (item?.format !== CARD_FORMAT) return problem(at + 1, "this item is not a card");
    return attempt(
      () => cardFromJson(item),
      (message) => problem(at + 1, message),
    );
  });
}

function checkSize(bytes: number): void {
  if (bytes <= FIND_LIMITS.bytes) return;
  throw new InputError(`the limit is ${FIND_LIMITS.bytes / 1e6} MB of text at a time`);
}

/** Joins the pieces of a file of `bytes`. A pipe's or a gzip file's size shows only as it is read. */
export async function wholeText(pieces: AsyncIterable<string>, bytes: number): Promise<string> {
  checkSize(bytes);
  let text = "";
  for await (const piece of pieces) {
    text += piece;
    checkSize(text.length);
  }
  return text;
}

export function checkCount(cards: number): void {
  if (cards <= FIND_LIMITS.cards) return;
  throw new InputError(`the limit is ${FIND_LIMITS.cards.toLocaleString("en")} cards`);
}

function readersIn(text: string, fileName: string): Reader[] {
  checkSize(text.length);
  if (text.slice(0, 200).includes("\0")) {
    throw new InputError("this is not text; save a workbook as CSV");
  }
  const isCardFile = /^\s*(\[\s*)?\{/.test(text) && text.includes(`"${CARD_FORMAT}"`);
  return isCardFile ? cardFileReaders(text) : linkReaders(text, /\.[ct]sv$/i.test(fileName));
}

/**
 * Sliced work for `finish`. A bad card is a problem to report, and the rest still load. `onFound`
 * hears of each machine as soon as it is read.
 */
export function* findCards(
  text: string,
  fileName = "",
  onFound?: (machine: Machine) => void,
): Generator<number, Found> {
  const readers = readersIn(text, fileName);
  const found: Found = { machines: [], problems: [] };
  for (const [at, read] of readers.entries()) {
    const result = read();
    if (result && "card" in result) {
      found.machines.push(result);
      onFound?.(result);
    } else if (result) found.problems.push(result);
    yield (at + 1) / readers.length;
  }
  return found;
}

export const NO_CARDS =
  "no cards were found; cards come as links that hold #card=, in any text or CSV, or as JSON card files";

export const describeProblem = ({ row, whose, message }: Problem): string =>
  `row ${row}${whose && ` (${whose})`}: ${message}`;

/** The machine in a link from its #, or nothing if this release cannot read it. */
export const machineIn = (fragment: string): Machine | undefined =>
  attempt(
    () => cardFromFragment(fragment),
    () => undefined,
  );
