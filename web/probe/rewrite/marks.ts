// Puts hooks around parts of a script. It only ever inserts, and never a line break.
import { CLOSE, type Hook, OPEN, type Site, WRAP_END } from "../site.js";
import type { Quoter } from "./quoter.js";
import type { Node, Span } from "./syntax.js";

/** Code that goes in at `start`. One that has an `end` beyond that is the first half of a wrap. */
interface Insertion extends Span {
  code: string;
  /** Settles the order of insertions that have the same span. The lowest is first. */
  rank: number;
}

const ENDS_IN_SEMICOLON = /Statement$|Declaration$|^PropertyDefinition$/;

/** Whether it is the last thing in a statement that was written without its semicolon. */
function endsStatement(node: Node): boolean {
  let whole = node.parent;
  while (whole?.end === node.end && !ENDS_IN_SEMICOLON.test(whole.type)) whole = whole.parent;
  const loop = whole?.parent;
  const isInHeadOfLoop = loop?.type.startsWith("For") && "body" in loop && loop.body !== whole;
  return whole?.end === node.end && !isInHeadOfLoop;
}

export class Marks {
  readonly sites: Site[] = [];
  readonly #insertions: Insertion[] = [];
  readonly #semicolons = new Set<number>();

  /** `hooks` is the code by which this script reaches the hooks. */
  constructor(
    readonly quoter: Quoter,
    readonly firstId: number,
    readonly hooks: string,
  ) {}

  add({ start, end }: Span, site: Omit<Site, "id" | "start" | "end">): Site {
    const added = Object.assign(site, { id: this.firstId + this.sites.length, start, end });
    this.sites.push(added);
    return added;
  }

  /** The code that calls a hook with a value. */
  call(hook: Hook, { id }: Site, value?: string): string {
    return `${this.hooks}.${hook}(${id}${value ? `,${value}` : ""})`;
  }

  /**
   * Passes an expression's value through a hook. A later wrap of the same node goes outside.
   * `first` is more code to run before the expression.
   */
  wrap(node: Node, hook: Hook, { id }: Site, first?: string): void {
    const { start, end } = node;
    const code = `${this.hooks}.${hook}(${id},(${first ? `${first},` : ""}`;
    this.#insertions.push({ start, end, code, rank: -this.#insertions.length });
    // `x++` ends a statement, but the `)` after it would go on into a next line such as `[a] = b`.
    if (endsStatement(node) && !this.#semicolons.has(end)) {
      this.#semicolons.add(end);
      this.insert(end, ";");
    }
  }

  /** Calls a hook before a statement. The two are one statement, so they fit wherever it did. */
  precede({ start }: Node, hook: Hook, site: Site): void {
    this.insert(start, `if(${this.call(hook, site)});else `, 1);
  }

  insert(at: number, code: string, rank = 0): void {
    this.#insertions.push({ start: at, end: at, code, rank });
  }

  toString(): string {
    const { source } = this.quoter;
    const isWrap = ({ start, end }: Insertion) => Number(end > start);
    const outerFirst = this.#insertions.sort(
      (a, b) => a.start - b.start || isWrap(a) - isWrap(b) || b.end - a.end || a.rank - b.rank,
    );
    const pieces: string[] = [];
    const openEnds: number[] = [];
    let copied = 0;
    const put = (at: number, code: string) => {
      pieces.push(source.slice(copied, at), code);
      copied = at;
    };
    const closeUpTo = (at: number) => {
      while ((openEnds.at(-1) ?? Infinity) <= at) put(openEnds.pop() as number, WRAP_END);
    };
    for (const { start, end, code } of outerFirst) {
      closeUpTo(start);
      put(start, OPEN + code + CLOSE);
      if (end > start) openEnds.push(end);
    }
    closeUpTo(source.length);
    put(source.length, "");
    return pieces.join("");
  }
}
