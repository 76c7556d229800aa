// Finds cards in whatever holds them: a link, a chat log, a form's CSV, a card file or a gallery.
import { InputError } from "../core/errors.js";
import { linesOf, rowsOf } from "../text/rows.js";
import { CARD_FORMAT, type Card, cardFromJson, cardFromText } from "./card.js";
import { examine, type Machine } from "./machine.js";

const FIND_LIMITS = { cards: 50_000, bytes: 200e6 };

export interface Problem {
  /** From 1: a line of text, a spreadsheet's row, or an item of a JSON array. */
  row: number;
  message: string;
  /** How the row begins, which often says whose it is. */
  opening: string;
}

export interface Found {
  /** With any duplicates. */
  machines: Machine[];
  problems: Problem[];
}

interface Candidate extends Omit<Problem, "message"> {
  read(): Card;
}

/** Mail filters escape # and =, and Markdown escapes _ and -. The second form is cut off early. */
const LINK =
  /(?:#|%23|%2523)card(?:=|%3D|%253D)([\w.\\-]*)|compare(?:\.html)?#(?:c|ca|car|card)?(?![\w=%])/gi;

/** A checksum ends in a letter or digit, so anything after that belongs to the sentence. */
function bare(text: string): string {
  const unescaped = text.replace(/\\([_.-])/g, "$1").split(/\\|\.\./, 1)[0] as string;
  let end = unescaped.length;
  while (end > 0 && "._-".includes(unescaped[end - 1] as string)) end--;
  return unescaped.slice(0, end).split(".", 3).join(".");
}

function* linksIn(text: string, isCsv: boolean): Generator<Candidate> {
  for (const [at, line] of (isCsv ? rowsOf(text) : linesOf(text)).entries()) {
    const opening = line
      .slice(0, 60)
      .replace(/(\w+:\/\/|[\w./]*#card|\n).*/s, "")
      .replace(/\p{C}/gu, " ")
      .trim();
    for (const [, link = ""] of line.matchAll(LINK)) {
      yield { row: at + 1, opening, read: () => cardFromText(bare(link)) };
    }
  }
}

function refusal(message: string, row = 1): Candidate {
  const read = () => {
    throw new InputError(message);
  };
  return { row, opening: "", read };
}

function* cardFilesIn(text: string): Generator<Candidate> {
  let items: (Record<string, unknown> | null)[];
  try {
    items = [JSON.parse(text.trim())].flat();
  } catch {
    yield refusal("this card file was cut off or altered, and is no longer JSON");
    return;
  }
  for (const [at, item] of items.entries()) {
    if (item?.format === CARD_FORMAT)
      yield { row: at + 1, opening: "", read: () => cardFromJson(item) };
    else yield refusal("this item is not a card", at + 1);
  }
}

export function checkSize(bytes: number): void {
  if (bytes <= FIND_LIMITS.bytes) return;
  throw new InputError(`the limit is ${FIND_LIMITS.bytes / 1e6} MB of text at a time`);
}

function checkCount(cards: number): void {
  if (cards <= FIND_LIMITS.cards) return;
  throw new InputError(`the limit is ${FIND_LIMITS.cards.toLocaleString("en")} cards`);
}

function candidatesIn(text: string, fileName: string): Candidate[] {
  checkSize(text.length);
  if (text.slice(0, 200).includes("\0")) {
    throw new InputError("this is not UTF-8 text; save a workbook or UTF-16 file as CSV UTF-8");
  }
  const isCardFile = /^\s*(\[\s*)?\{/.test(text) && text.includes(`"${CARD_FORMAT}"`);
  const candidates: Candidate[] = [];
  for (const candidate of isCardFile
    ? cardFilesIn(text)
    : linksIn(text, /\.[ct]sv$/i.test(fileName))) {
    checkCount(candidates.push(candidate));
  }
  return candidates;
}

/** Sliced work for `finish`. A bad card is a problem to report, and the rest still load. */
export function* findCards(text: string, fileName = ""): Generator<number, Found> {
  const candidates = candidatesIn(text, fileName);
  const found: Found = { machines: [], problems: [] };
  for (const [at, { row, opening, read }] of candidates.entries()) {
    try {
      found.machines.push(examine(read()));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.problems.push({ row, opening, message: error.message });
    }
    yield (at + 1) / candidates.length;
  }
  return found;
}

export const NO_CARDS =
  "no cards were found; cards come as links that hold #card=, in any text or CSV, or as JSON card files";

export const describeProblem = ({ row, opening, message }: Problem): string =>
  `row ${row}${opening && ` (${opening})`}: ${message}`;

/** Adds what is new to `into`, and returns that. A duplicate can only supply a missing label. */
export function merge(into: Map<string, Machine>, machines: Machine[]): Machine[] {
  const changed = new Map<string, Machine>();
  for (const machine of machines) {
    const known = changed.get(machine.id) ?? into.get(machine.id);
    if (!known || (!known.card.label && machine.card.label)) changed.set(machine.id, machine);
  }
  checkCount(into.size + [...changed.keys()].filter((id) => !into.has(id)).length);
  for (const [id, machine] of changed) into.set(id, machine);
  return [...changed.values()];
}
