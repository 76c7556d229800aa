// Finds the links to cards in a text, as chat apps, mail programs and forms leave them.
import { rowsOf } from "../text/rows.js";
import { sealedStartOf } from "../text/sealed-text.js";
import { CARD_LIMITS } from "./card.js";

/** A mail program's line break, with any `=` before it and any `>` of a reply after it. */
const BREAK = String.raw`(?:[ =]?\n[> ]{0,20})?`;
/** A pattern for any of these texts, with a line break allowed before each character but the first. */
const anyOf = (...texts: string[]): string =>
  `(?:${texts.map((text) => [...text].map((it) => it.replace("\\", "\\\\")).join(BREAK)).join("|")})`;

/** Mail escapes # and = as URLs or quoted-printable do, chat exports as JSON does, pages as HTML. */
const WHOLE_START = [
  anyOf("#", "%23", "%2523", "\\u0023", "&#35;"),
  anyOf("card"),
  anyOf("=3D", "=", "%3D", "%253D", "\\u003d", "&#61;", "&#x3d;"),
].join(BREAK);
const CUT_START = String.raw`#(?<=compare(?:\.html)?#)(?:c|ca|car|card)?(?![\w=%])`;
const START = new RegExp(`${WHOLE_START}|${CUT_START}`, "gi");

/** What gets put inside a link: line breaks, a reply's `>`, and Markdown's `\` before `_` and `-`. */
const INSERTED = /\\[nr]|<w?br ?\/?>|[\s>=\\\u00ad\u200b]/g;
/** Line breaks make a link longer, but never twice as long. */
const LONGEST = 2 * CARD_LIMITS.linkCharacters;

const leadingLink = (text: string): string => (/^[\w.-]*/.exec(text) as RegExpExecArray)[0];
const mended = (tail: string): string => leadingLink(tail.replace(INSERTED, ""));

export interface Link {
  /** From 1: a line of text, or a spreadsheet's row. */
  row: number;
  /** The row's text up to the #, from its start or from the link before. */
  before: string;
  /** The text after `card=`, up to the next link. It may run on into later rows. */
  tail: string;
  /** In a chat log, the line above, unless it has a link of its own. */
  above: string;
}

function* linesIn(text: string): Generator<string, void> {
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = text.indexOf("\n", start);
    yield text.slice(start, end < 0 ? undefined : end);
  }
}

export function* linksIn(text: string, isCsv: boolean): Generator<Link> {
  const whole = text.replaceAll("\r\n", "\n").replaceAll("\r", "\n");
  const rows = isCsv ? rowsOf(whole) : linesIn(whole);
  const starts = whole.matchAll(START);
  let [row, rowStart, lastRow, lastEnd] = [0, 0, -1, 0];
  let [above, current] = ["", rows.next().value ?? ""];
  for (let start = starts.next().value; start; ) {
    const next = starts.next().value;
    for (; rowStart + current.length < start.index; row++) {
      rowStart += current.length + 1;
      [above, current] = [current, rows.next().value ?? ""];
    }
    const from = start.index + start[0].length;
    const tail = whole.slice(from, Math.min(from + LONGEST, next?.index ?? Infinity));
    yield {
      row: row + 1,
      before: whole.slice(Math.max(rowStart, lastEnd), start.index),
      tail,
      above: isCsv || row - 1 <= lastRow ? "" : above,
    };
    [start, lastRow, lastEnd] = [next, row, from + leadingLink(tail).length];
  }
}

/** What follows `card=`. Its checksum shows where it ends, so "-thanks" after it does no harm. */
export function textOf({ tail }: Link): string {
  const plain = leadingLink(tail);
  return sealedStartOf(plain) ?? sealedStartOf(mended(tail)) ?? plain;
}

/** Whether `link` is only the caption of `other`, as in `[https://…#card=1.WyJ…](https://…)`. */
export function abbreviates(link: Link, other: Link | undefined): boolean {
  if (other?.row !== link.row) return false;
  const [shown = ""] = leadingLink(link.tail).split("..");
  const full = leadingLink(other.tail.replaceAll("\\", ""));
  return full.length > leadingLink(link.tail).length && full.startsWith(shown);
}

/** A long text's first and last words, which is where forms and chat logs put a name. */
const ends = (text: string, first: number, last: number): string =>
  text.length > first + last ? `${text.slice(0, first)}…${text.slice(-last)}` : text;

/** A text without the punctuation of CSV and Markdown. Empty if it has no letter or digit. */
function wordsOf(text: string): string {
  const words = text.replace(/[\p{C}\s",;|<>()[\]]+/gu, " ").replace(/^ |:? ?$/g, "");
  return /[\p{L}\d]/u.test(words) ? ends(words, 70, 30) : "";
}

/** The words around a link, among which its sender's name usually is. */
export function wordsBeside({ before, tail, above }: Link): string {
  const ahead = ends(before, 200, 200).replace(/(\w+:\/\/[^\s,;"]*|[\w./-]*)$/, "");
  const end = leadingLink(tail).length;
  const behind = tail.slice(end, end + 200).replace(/(\n|\w+:\/\/).*/s, "");
  // Many chats put the sender on a line above the message, and not before a colon or comma.
  const heading = /[:,;>\t]/.test(ahead.trim()) ? "" : wordsOf(above.slice(0, 200));
  const beside = [ahead, behind].map(wordsOf).filter(Boolean).join(" … ");
  return [beside, heading && `below "${heading}"`].filter(Boolean).join(", ");
}
