// All of a game's code that has been seen: rewrites each file once, and knows each of its sites.
import { InputError } from "../core/errors.js";
import { Influence } from "./influence.js";
import { isLibrary } from "./libraries.js";
import { keysNamedIn } from "./named-keys.js";
import { enginesIn, tellsTheTime } from "./origins/engines.js";
import { type Place, type Position, TextFile } from "./origins/places.js";
import { SourceMap } from "./origins/source-map.js";
import {
  type EvaluatedModule,
  hasEvaluatedModules,
  rewriteEvaluatedModules,
} from "./origins/webpack.js";
import { rewriteHtml } from "./rewrite/html.js";
import type { Quoter } from "./rewrite/quoter.js";
import { type Rewritten, rewriteScript } from "./rewrite/script.js";
import type { Node } from "./rewrite/syntax.js";
import { type Form, type Site, withoutInsertions } from "./site.js";

export type { Place };

/** A script with no source map and more functions than this has an unknown engine inside. */
const MOST_OWN_FUNCTIONS = 1500;

/** The syntax tree of this much minified code takes 1.5 GB. Phaser and three.js together are 2 MB. */
const MOST_CODE_MB = 32;

/** Inline pictures, sounds and source maps make no tree. */
const NOT_CODE = /;base64,[\w+/=]*/g;

function refusalOf(name: string, source: string): InputError | undefined {
  const mb =
    (source.length > MOST_CODE_MB * 1e6 ? source.replace(NOT_CODE, "") : source).length / 1e6;
  if (mb <= MOST_CODE_MB) return undefined;
  return new InputError(
    `${name} has ${Math.ceil(mb)} MB of code, and the limit for one script is ${MOST_CODE_MB} MB; put its libraries in a folder named vendor, or give the URL of its dev server`,
  );
}

interface Script {
  /** The whole file, and where in it the script starts. They differ for a script in a page. */
  file: TextFile;
  offset: number;
  map?: SourceMap;
  /** How many lines a bundler has put above the author's first. */
  addedLines?: number;
}

interface Listed {
  site: Site;
  script: Script;
  quoter: Quoter;
  /** All the code of its script, if an unknown engine is mixed in with the game there. */
  mixedCode?: Node[];
}

function placeIn({ file, map, addedLines = 0 }: Script, at: Position, part: string): Place {
  return map?.place(at, part) ?? { ...file.place(at, part), line: at.line - addedLines };
}

export class GameCode {
  /** Key codes that the game's code names, such as "KeyG". */
  readonly keys = new Set<string>();
  /** Scripts that could not be parsed, and why. They run untouched. */
  readonly unread: string[] = [];
  /** Which pointers it listens for. */
  readonly uses = { touch: false, mouse: false };
  /** Where some of it may be out of sight: in text that it runs, or among a bundled engine's modules. */
  readonly mayHide = { inText: false, inEngine: false };
  /** How many functions the game's own code has. */
  functions = 0;
  /** Why the game cannot be checked, once a script has been too long. That script runs untouched. */
  refusal: InputError | undefined;

  readonly #sites: Listed[] = [];
  readonly #scripts = new Map<string, Script>();
  readonly #influence = new Influence();
  readonly #served = new Map<string, { source: string; code: string }>();

  #once(name: string, source: string, rewrite: () => string): string {
    const served = this.#served.get(name);
    if (served?.source === source) return served.code;
    const code = rewrite();
    this.#served.set(name, { source, code });
    return code;
  }

  page(name: string, html: string, probeUrl: string): string {
    return this.#once(name, html, () => {
      const file = new TextFile(name, html);
      return rewriteHtml(html, probeUrl, (source, offset) =>
        this.#rewrite(source, { file, offset }),
      );
    });
  }

  /** `mapText` is its source map, whose sources are named relative to `mapName`. */
  script(name: string, source: string, mapText?: string, mapName = name): string {
    if (isLibrary(name, source)) return source;
    return this.#once(name, source, () => {
      if (hasEvaluatedModules(source))
        return rewriteEvaluatedModules(source, (module) => this.#rewriteModule(module));
      const file = new TextFile(name, source);
      return this.#rewrite(source, { file, offset: 0, map: this.#readMap(file, mapText, mapName) });
    });
  }

  #readMap(file: TextFile, json: string | undefined, name: string): SourceMap | undefined {
    try {
      return json ? new SourceMap(file, json, name) : undefined;
    } catch (error) {
      this.unread.push(`the source map of ${file.name} (${error})`);
      return undefined;
    }
  }

  #rewriteModule(module: EvaluatedModule): string {
    const { name, source, addedLines } = module;
    if (isLibrary(name, source)) return source;
    return this.#once(name, source, () => {
      const file = new TextFile(name, source);
      const map = this.#readMap(file, module.mapText, "");
      return this.#rewrite(source, { file, offset: 0, map, addedLines });
    });
  }

  #rewrite(source: string, script: Script): string {
    const { name } = script.file;
    // Even a script that cannot be parsed is noted, so that its syntax error has a place.
    this.#scripts.set(name, script);
    const refusal = refusalOf(name, source);
    if (refusal) {
      this.refusal = refusal;
      this.unread.push(`${name} (over ${MOST_CODE_MB} MB of code)`);
      return source;
    }
    try {
      const surroundings = { origins: script.map, findLibraries: enginesIn };
      const rewritten = rewriteScript(source, this.#sites.length, surroundings);
      this.#learn(rewritten, script);
      return rewritten.code;
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      this.unread.push(`${name} (${error.message})`);
      return source;
    }
  }

  #learn({ sites, ownCode, libraries, quoter }: Rewritten, script: Script): void {
    const functions = sites.filter(({ form }) => form === "function").length;
    const mixedCode = !script.map && functions > MOST_OWN_FUNCTIONS ? ownCode : undefined;
    for (const site of sites) this.#sites[site.id] = { site, script, quoter, mixedCode };
    const own = ownCode.map(({ start, end }) => quoter.source.slice(start, end)).join("\n");
    this.mayHide.inText ||= /\b(eval|Function)\(/.test(own);
    this.mayHide.inEngine ||= libraries.length > 0;
    this.uses.touch ||= /touchstart/.test(own);
    this.uses.mouse ||= /mouse|pointer|click/i.test(own);
    // An engine names every key, and a game runs few of its functions, or of its add-ons'.
    if (mixedCode) return;
    this.functions += libraries.length > 0 ? 0 : functions;
    for (const key of keysNamedIn(own)) this.keys.add(key);
    for (const node of ownCode) this.#influence.add(node);
  }

  /** The game's own line in a stack trace, whose columns count from 1 in the code as it was served. */
  placeOfLine(name: string, line: number, column: number): Place | undefined {
    const script = this.#scripts.get(name);
    if (!script) return undefined;
    const served = new TextFile(name, this.#served.get(name)?.code ?? "").line(line);
    const at = { line, column: withoutInsertions(served.slice(0, column - 1)).length };
    return placeIn(script, at, script.file.text.slice(script.file.offsetOf(at)));
  }

  /** A site, with its text and its place. */
  site(id: number): Site & { text: string; place: Place } {
    const { site, script, quoter } = this.#sites[id] as Listed;
    const text = quoter.text(site);
    const place = placeIn(script, script.file.positionOf(script.offset + site.start), text);
    const cure = this.#influence.needsWholeSteps(site) ? undefined : site.cure;
    return { ...site, cure, text, place };
  }

  idOf(site: Site | undefined): number | undefined {
    return site?.id;
  }

  /** Its form, or "neutral" if nothing in the game depends on it. */
  formOf(id: number): Form {
    const { site, mixedCode } = this.#sites[id] ?? {};
    if (!site) return "neutral";
    const matters = mixedCode
      ? !site.isPush && !site.isRequest && (!site.isCounter || tellsTheTime(site, mixedCode))
      : this.#influence.matters(site);
    return matters ? site.form : "neutral";
  }
}
