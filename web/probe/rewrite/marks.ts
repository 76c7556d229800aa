// Puts hooks around parts of a script. It only ever inserts, and never a line break.
import { MagicString } from "magic-string";
import { CLOSE, HOOKS, type Hook, OPEN, type Site } from "../site.js";
import type { Node } from "./syntax.js";

/** After a `)`, these would turn the next line into a call, where the original ended a statement. */
const CONTINUES = /(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*[([`]/y;

export class Marks {
  readonly sites: Site[] = [];
  readonly #wraps: [start: number, end: number, before: string, after: string][] = [];
  readonly #prefixes: [at: number, code: string][] = [];
  readonly #ids = new Map<Site, number>();

  constructor(
    readonly source: string,
    readonly firstId: number,
  ) {}

  text({ start, end }: Pick<Node, "start" | "end">): string {
    return this.source.slice(start, end);
  }

  /** The text of `whole`, with `part` of it replaced. */
  replaced(whole: Node, part: Node, text: string): string {
    return (
      this.source.slice(whole.start, part.start) + text + this.source.slice(part.end, whole.end)
    );
  }

  add({ start, end }: Node, site: Omit<Site, "start" | "end">): Site {
    const added = { ...site, start, end };
    this.#ids.set(added, this.firstId + this.sites.push(added) - 1);
    return added;
  }

  call(hook: Hook, site: Site): string {
    return `${HOOKS}.${hook}(${this.#ids.get(site)}`;
  }

  wrap(node: Node, hook: Hook, site: Site): void {
    const { parent } = node;
    CONTINUES.lastIndex = node.end;
    const isShorthand = parent?.type === "Property" && parent.shorthand;
    if (isShorthand || CONTINUES.test(this.source)) return;
    this.#wraps.push([node.start, node.end, `${this.call(hook, site)},(`, "))"]);
  }

  /** Calls a hook before a statement. The two are one statement, so they fit wherever it did. */
  precede({ start }: Node, hook: Hook, site: Site): void {
    this.#prefixes.push([start, `if(${this.call(hook, site)}));else `]);
  }

  insert(at: number, code: string): void {
    this.#wraps.push([at, at, code, ""]);
  }

  toString(): string {
    const code = new MagicString(this.source);
    // Inner wraps go in first, and each later one goes around them.
    const innerFirst = this.#wraps.toSorted(([a, b], [c, d]) => b - a - (d - c));
    for (const [start, end, before, after] of innerFirst) {
      if (start === end) code.appendLeft(start, OPEN + before + CLOSE);
      else code.prependRight(start, OPEN + before + CLOSE).appendLeft(end, OPEN + after + CLOSE);
    }
    for (const [at, prefix] of this.#prefixes) code.prependRight(at, OPEN + prefix + CLOSE);
    return code.toString();
  }
}
