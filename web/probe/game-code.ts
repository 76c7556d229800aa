// All of a game's code that has been seen: rewrites each file once, and can say where any site is.
import { originalPositionFor, sourceContentFor, TraceMap } from "@jridgewell/trace-mapping";
import { Influence } from "./influence.js";
import { keysNamedIn } from "./keys.js";
import { isLibrary } from "./libraries.js";
import { rewriteHtml } from "./rewrite/html.js";
import { rewriteScript } from "./rewrite/script.js";
import type { Form, Site } from "./site.js";

/** A script this long with no source map has an engine inside, and engines count their frames. */
const BUNDLE_LENGTH = 300_000;

/** A line this long is minified, and only the part around a site is shown. */
const LONGEST_LINE = 200;

const IGNORE = /timestep-lab-ignore/;

/** Where something is in the file that its author wrote. Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
  /** That line or, if it is minified, the part that matters. */
  code: string;
  /** Whether a comment on the line, or above it, sets it aside. */
  isIgnored: boolean;
}

class Text {
  readonly #starts = [0];

  constructor(readonly whole: string) {
    for (const { index } of whole.matchAll(/\n/g)) this.#starts.push(index + 1);
  }

  /** Lines count from 1, and columns from 0. */
  place(offset: number): { line: number; column: number } {
    let [low, high] = [0, this.#starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: offset - (this.#starts[low] as number) };
  }

  line(number: number): string {
    return number < 1
      ? ""
      : this.whole.slice(this.#starts[number - 1], this.#starts[number]).trimEnd();
  }
}

interface Script {
  file: string;
  /** The whole file, and where in it the script starts. They differ for a script in a page. */
  text: Text;
  offset: number;
  map?: TraceMap;
  isBundle: boolean;
}

export class GameCode {
  /** Key codes that the game's code names, such as "KeyG". */
  readonly keys = new Set<string>();
  /** Scripts that could not be parsed, and why. They run untouched. */
  readonly unread: string[] = [];
  /** Whether it reads pixels back, so that its drawing cannot be skipped, or knows only touches. */
  readonly uses = { pixels: false, touch: false, mouse: false };
  readonly #sites: { site: Site; script: Script }[] = [];
  readonly #scripts = new Map<string, Script>();
  readonly #ids = new Map<Site, number>();
  readonly #influence = new Influence();
  readonly #done = new Map<string, { source: string; code: string }>();
  readonly #originals = new Map<string, Text>();

  /** How many functions the game's own code has. */
  functions = 0;

  #once(file: string, source: string, rewrite: () => string): string {
    const done = this.#done.get(file);
    if (done?.source === source) return done.code;
    const code = rewrite();
    this.#done.set(file, { source, code });
    return code;
  }

  page(file: string, html: string, probeUrl: string): string {
    return this.#once(file, html, () => {
      const text = new Text(html);
      return rewriteHtml(html, probeUrl, (source, offset) =>
        this.#rewrite(source, { file, text, offset }),
      );
    });
  }

  /** `mapText` is its source map, whose sources are named relative to `mapFile`. */
  script(file: string, source: string, mapText?: string, mapFile = file): string {
    if (isLibrary(file, source)) return source;
    return this.#once(file, source, () => {
      let map: TraceMap | undefined;
      try {
        map = mapText ? new TraceMap(mapText, mapFile) : undefined;
      } catch (error) {
        this.unread.push(`the source map of ${file} (${error})`);
      }
      return this.#rewrite(source, { file, text: new Text(source), offset: 0, map });
    });
  }

  #rewrite(source: string, where: Omit<Script, "isBundle">): string {
    const { map, text, file } = where;
    const libraries = new Set<string | null>(map?.resolvedSources.filter((it) => isLibrary(it)));
    // What a bundler adds has no source, and is not the game's either.
    if (libraries.size > 0) libraries.add(null);
    const sourceAt = (offset: number) => map && originalPositionFor(map, text.place(offset)).source;
    const isForeign =
      libraries.size > 0 ? (offset: number) => libraries.has(sourceAt(offset) ?? null) : undefined;
    const script = { ...where, isBundle: !map && source.length > BUNDLE_LENGTH };
    // Even a script that cannot be parsed is noted, so that its syntax error has a place.
    this.#scripts.set(file, script);
    try {
      const { code, sites, ownCode } = rewriteScript(source, this.#sites.length, isForeign);
      for (const site of sites) this.#ids.set(site, this.#sites.push({ site, script }) - 1);
      for (const node of script.isBundle ? [] : ownCode) this.#influence.add(node);
      const own = ownCode.map(({ start, end }) => source.slice(start, end)).join("\n");
      this.functions += script.isBundle
        ? 0
        : sites.filter(({ form }) => form === "function").length;
      for (const key of script.isBundle ? [] : keysNamedIn(own)) this.keys.add(key);
      this.uses.pixels ||= /getImageData|readPixels/.test(own);
      this.uses.touch ||= /touchstart/.test(own);
      this.uses.mouse ||= /mouse|pointer|click/i.test(own);
      return code;
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      this.unread.push(`${file} (${error.message})`);
      return source;
    }
  }

  #placeIn({ file, text, map }: Script, at: { line: number; column: number }, own = ""): Place {
    const original = map && originalPositionFor(map, at);
    if (map && original?.source) {
      const { source } = original;
      const content = this.#originals.get(source) ?? new Text(sourceContentFor(map, source) ?? "");
      this.#originals.set(source, content);
      const name = source.replace(/^\w+:\/\/[^/]*/, "").replace(/^(\.{0,2}\/)+/, "");
      return this.#placeIn(
        { file: name, text: content, offset: 0, isBundle: false },
        original,
        own,
      );
    }
    const [whole, above] = [text.line(at.line), text.line(at.line - 1)];
    return {
      file,
      line: at.line,
      column: at.column + 1,
      code: whole && whole.length <= LONGEST_LINE ? whole.trim() : own.slice(0, LONGEST_LINE),
      isIgnored: IGNORE.test(whole) || (IGNORE.test(above) && /^\s*\/[/*]/.test(above)),
    };
  }

  /** The game's own line in a stack trace. Rewriting moves columns, so the line's end is looked up. */
  placeOfLine(file: string, line: number): Place | undefined {
    const script = this.#scripts.get(file);
    return script && this.#placeIn(script, { line, column: script.text.line(line).length });
  }

  /** A site, with its text as it runs, and its place. */
  site(id: number): Site & { text: string; place: Place } {
    const { site, script } = this.#sites[id] as { site: Site; script: Script };
    const start = script.offset + site.start;
    const text = script.text.whole.slice(start, script.offset + site.end);
    return { ...site, text, place: this.#placeIn(script, script.text.place(start), text) };
  }

  idOf(site: Site | undefined): number | undefined {
    return site && this.#ids.get(site);
  }

  /** Its form, or "neutral" if nothing in the game depends on it. */
  formOf(id: number): Form {
    const { site, script } = this.#sites[id] ?? {};
    if (!site || !script) return "neutral";
    const matters = script.isBundle
      ? !site.isCounter && !site.isPush
      : this.#influence.matters(site);
    return matters ? site.form : "neutral";
  }
}
