// In development, webpack serves each module as one line, `eval("its code //# sourceURL=its name")`.
// All else in such a bundle is webpack's own.
import { pathIn } from "./source-map.js";

export interface EvaluatedModule {
  name: string;
  source: string;
  mapText?: string;
  /** How many lines webpack has put above the author's first. */
  addedLines: number;
}

const NAME = "//# sourceURL=webpack";
const QUOTED_MODULE = /^(eval\((?:__webpack_require__\.ts\()?)(".*")(?=\)+;)/gm;
const INLINE_MAP = /\/\/# sourceMappingURL=data:[^,\n]*;base64,([\w+/=]+)/;

/** The lines that bind a module's imports and exports. */
const HEADER = /^\{?((__webpack_require__\.[rd]\(|\/\* harmony (import|export) \*\/).*\n)*/;

export const hasEvaluatedModules = (bundle: string): boolean =>
  bundle.includes(`\\n${NAME}`) && bundle.search(QUOTED_MODULE) >= 0;

function readModule(source: string): EvaluatedModule {
  const [, url = ""] = /=(\S+)/.exec(source.slice(source.lastIndexOf(NAME))) ?? [];
  const name = pathIn(url);
  return {
    name,
    source,
    // A library's map can be 10 MB, and is never wanted.
    get mapText() {
      const [, base64] = INLINE_MAP.exec(source) ?? [];
      const bytes = base64 && Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
      return bytes ? new TextDecoder().decode(bytes) : undefined;
    },
    addedLines: (HEADER.exec(source)?.[0] ?? "").split("\n").length - 1,
  };
}

export const rewriteEvaluatedModules = (
  bundle: string,
  rewrite: (module: EvaluatedModule) => string,
): string =>
  bundle.replace(
    QUOTED_MODULE,
    (_, call, quoted) => call + JSON.stringify(rewrite(readModule(JSON.parse(quoted)))),
  );
