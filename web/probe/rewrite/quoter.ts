// Quotes parts of a script for a finding, in its author's words even if it has been minified.
import { countWhile, type Span } from "./syntax.js";

export type Edit = [part: Span, text: string];

export class Quoter {
  /** The words that a minifier changed, in source order. */
  readonly #respellings: Edit[] = [];
  readonly #mentions = new Map<string, boolean>();

  constructor(readonly source: string) {}

  /** Whether a word is anywhere in the script. */
  mentions(word: string): boolean {
    if (!this.#mentions.has(word)) this.#mentions.set(word, this.source.includes(word));
    return this.#mentions.get(word) === true;
  }

  respell({ start, end }: Span, text: string): void {
    this.#respellings.push([{ start, end }, text]);
  }

  text({ start, end }: Span): string {
    const all = this.#respellings;
    let text = "";
    let from = start;
    for (let at = countWhile(all, ([word]) => word.start < start); at < all.length; at++) {
      const [word, spelling] = all[at] as Edit;
      if (word.end > end) break;
      text += this.source.slice(from, word.start) + spelling;
      from = word.end;
    }
    return text + this.source.slice(from, end);
  }

  /** The text of `whole`, with some parts of it replaced. */
  edited(whole: Span, edits: Edit[]): string {
    let text = "";
    let start = whole.start;
    for (const [part, replacement] of edits.toSorted(([a], [b]) => a.start - b.start)) {
      text += this.text({ start, end: part.start }) + replacement;
      start = part.end;
    }
    return text + this.text({ start, end: whole.end });
  }
}
