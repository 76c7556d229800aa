// What a script's source map tells: which parts are the game's own, and what their author wrote.
import {
  decodedMappings,
  FlattenMap,
  type TraceMap,
  traceSegment,
} from "@jridgewell/trace-mapping";
import { isLibrary } from "../libraries.js";
import type { Origins } from "../rewrite/own-code.js";
import { countWhile, type Span } from "../rewrite/syntax.js";
import { type Place, type Position, TextFile } from "./places.js";

/** A name or a number, unless it starts something longer that a minifier has worked out. */
const WORD = /(?:[A-Za-z_$][\w$]*|\d*\.?\d+(?:e-?\d+)?)(?![\w$])/y;

const KEYWORD = /^(this|new|var|let|const|function|class|return|if|for|typeof|true|false|null)$/;

/** "webpack://my-game/./src/a.js?1f" and "../src/a.js" are both "src/a.js". */
export const pathIn = (url: string): string =>
  url
    .replace(/^[\w-]+:\/\/[^/]*/, "")
    .replace(/^(\.{0,2}\/)+/, "")
    .replace(/\?.*/, "");

export class SourceMap implements Origins {
  readonly hasOwnCode: Origins["hasOwnCode"];
  readonly #map: TraceMap;
  readonly #script: TextFile;
  readonly #originals: TextFile[] = [];

  /** Its sources are named relative to `mapFile`. Throws if `json` is no source map. */
  constructor(script: TextFile, json: string, mapFile: string) {
    this.#script = script;
    this.#map = new FlattenMap(json, mapFile);
    const { resolvedSources, sourcesContent } = this.#map;
    const libraries = resolvedSources.map((it, at) => isLibrary(it, sourcesContent?.[at] ?? ""));
    if (!libraries.includes(true)) return;
    const edges = this.#edgesOfOwnCode(libraries);
    this.hasOwnCode = ({ start, end }: Span) => {
      const passed = countWhile(edges, (edge) => edge <= start);
      return passed % 2 === 1 || (edges[passed] ?? Infinity) < end;
    };
  }

  /** The offsets at which the game's own code starts and stops, by turns. */
  #edgesOfOwnCode(libraries: boolean[]): number[] {
    const edges: number[] = [];
    const note = (offset: number, isOwn: boolean) => {
      if (isOwn !== (edges.length % 2 === 1)) edges.push(offset);
    };
    for (const [index, segments] of decodedMappings(this.#map).entries()) {
      const lineStart = this.#script.offsetOf({ line: index + 1, column: 0 });
      // What a bundler adds has no source, and is not the game's either.
      note(lineStart, false);
      for (const it of segments) note(lineStart + it[0], it.length > 1 && !libraries[it[1] ?? 0]);
    }
    return edges;
  }

  #trace({ line, column }: Position) {
    const segment = traceSegment(this.#map, line - 1, column);
    if (!segment || segment.length === 1) return undefined;
    const [from, source, row, originalColumn] = segment;
    const { resolvedSources, sourcesContent } = this.#map;
    this.#originals[source] ??= new TextFile(
      pathIn(resolvedSources[source] ?? ""),
      sourcesContent?.[source] ?? "",
    );
    const position = { line: row + 1, column: originalColumn };
    return { file: this.#originals[source], position, isExact: from === column };
  }

  wordAt(offset: number): string | undefined {
    const original = this.#trace(this.#script.positionOf(offset));
    if (!original?.isExact) return undefined;
    WORD.lastIndex = original.file.offsetOf(original.position);
    const word = WORD.exec(original.file.text)?.[0];
    return word && !KEYWORD.test(word) ? word : undefined;
  }

  place(position: Position, part: string): Place | undefined {
    const original = this.#trace(position);
    return original?.file.place(original.position, part);
  }
}
