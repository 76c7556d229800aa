// Serves a game with the probe in its pages, and its own scripts rewritten on the way.
import { fileOf } from "../../check/page/report.js";
import { PROBE_SCRIPT } from "../../generated/probe-script.js";
import type { GameCode } from "../../probe/game-code.js";
import { isLibrary } from "../../probe/libraries.js";
import type { Handler } from "../server.js";
import type { GameSource } from "./game-source.js";

const PROBE_PATH = "/timestep-lab-probe.js";

/** The source map that a script names in its last such comment, and the file that it is in. */
async function mapOf(
  source: GameSource,
  script: string,
  url: URL,
): Promise<[text?: string, file?: string]> {
  const [, name] =
    /^sourceMappingURL=(\S+)/.exec(script.slice(script.lastIndexOf("sourceMappingURL="))) ?? [];
  if (!name || !URL.canParse(name, url.href)) return [];
  const address = new URL(name, url);
  const isInline = address.protocol === "data:";
  if (!isInline && address.origin !== url.origin) return [];
  const text = isInline ? fetch(address).then((answer) => answer.text()) : source.text(address);
  return [await text.catch(() => undefined), fileOf(isInline ? url : address)];
}

async function rewritten(source: GameSource, code: GameCode, url: URL): Promise<string> {
  const [file, script] = [fileOf(url), await source.text(url)];
  if (source.root && /\.(tsx?|jsx)$/.test(file)) {
    throw new Error(
      `${file} (which needs compiling: start the game's dev server, and give its URL)`,
    );
  }
  return isLibrary(file, script)
    ? script
    : code.script(file, script, ...(await mapOf(source, script, url)));
}

/** `onMissing` hears of each file that could not be served. */
export function gameFiles(
  source: GameSource,
  code: GameCode,
  onMissing: (what: string) => void,
): Handler {
  // Four displays ask for each script, and again in each life.
  const scripts = new Map<string, Promise<string>>();
  const scriptAt = (url: URL) => {
    const key = url.pathname + url.search;
    const script = scripts.get(key) ?? rewritten(source, code, url);
    scripts.set(key, script);
    return script;
  };
  return async (request, response, url) => {
    const answer = (type: string, text: string) =>
      response
        .writeHead(200, {
          "Content-Type": `text/${type}; charset=utf-8`,
          "Cache-Control": "no-store",
        })
        .end(text);
    try {
      if (url.pathname === PROBE_PATH) return answer("javascript", PROBE_SCRIPT);
      const wanted = request.headers["sec-fetch-dest"];
      if (wanted === "script") return answer("javascript", await scriptAt(url));
      if (wanted !== "document" && wanted !== "iframe")
        return await source.send(request, response, url);
      return answer(
        "html",
        code.page(fileOf(url), await source.text(url, "text/html"), PROBE_PATH),
      );
    } catch (error) {
      const why = (error as Error).message;
      onMissing(why.startsWith(url.pathname.slice(1)) ? why : url.pathname.slice(1));
      response.writeHead(404).end();
    }
  };
}
