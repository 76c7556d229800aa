// Where a game's files come from: a folder, or a dev server.
import { readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../core/errors.js";
import { pageText } from "../../text/page-text.js";
import { type Handler, HttpError, staticFiles } from "../server.js";

export interface GameSource {
  /** The path and query of the game's page, such as "/index.html". */
  entry: string;
  /** Its folder, or null for a dev server. */
  root: string | null;
  /** A page or script, which is to be rewritten. Throws an HttpError if there is none. */
  text(url: URL, accept?: string): Promise<string>;
  /** Answers with any other file, as it is. */
  send: Handler;
}

const isInside = (folder: string, path: string) =>
  !/^\.\.($|[/\\])|^\w:/.test(relative(folder, path));

function fromFolder(root: string, entry: string): GameSource {
  const files = staticFiles(root);
  /** A link may lead out of the folder only to a package, as pnpm's and a workspace's do. */
  async function pathOf({ pathname }: URL): Promise<string> {
    const name = decodeURIComponent(pathname).replace(/\/$/, "/index.html");
    const path = join(root, name);
    const real = await realpath(path).catch(() => undefined);
    const isPackage = isInside(join(root, "node_modules"), path);
    if (!real || /[/\\]\./.test(name) || !(isInside(root, real) || isPackage))
      throw new HttpError(404, "");
    return path;
  }
  return {
    entry,
    root,
    text: async (url) => pageText(new Blob([await readFile(await pathOf(url))])),
    send: async (request, response, url) => {
      await pathOf(url);
      return files(request, response, url);
    },
  };
}

async function fromServer(address: URL): Promise<GameSource> {
  const get = ({ pathname, search }: URL, headers: Record<string, string>) =>
    fetch(address.origin + pathname + search, { headers });
  const first = await get(address, { accept: "text/html" }).catch((error) => {
    throw new InputError(
      `cannot reach ${address.href}: ${error.cause?.code ?? error.message}. Is its server running?`,
    );
  });
  await first.body?.cancel();
  if (!first.ok) throw new InputError(`${address.href} answers with status ${first.status}`);
  const landed = new URL(first.url);
  if (landed.origin !== address.origin)
    throw new InputError(`${address.href} leads to ${landed.href}; give that address`);
  return {
    entry: landed.pathname + landed.search + address.hash,
    root: null,
    async text(url, accept = "*/*") {
      const answer = await get(url, { accept });
      if (!answer.ok) throw new HttpError(answer.status, "");
      return answer.text();
    },
    async send(request, response, url) {
      // The check only reads. It never posts to the game's server.
      if (request.method !== "GET") throw new HttpError(405, "");
      const { status, headers, body } = await get(url, { accept: request.headers.accept ?? "*/*" });
      if (status >= 400) throw new HttpError(status, "");
      response.writeHead(status, { "Content-Type": headers.get("content-type") ?? "" });
      await pipeline(Readable.from(body ?? []), response);
    },
  };
}

/** `game` is an HTML file, a folder with index.html, or a URL. */
export async function openGame(game: string, folder?: string): Promise<GameSource> {
  if (/^https?:\/\//.test(game)) {
    if (!URL.canParse(game)) throw new InputError(`${game} is not a URL`);
    return fromServer(new URL(game));
  }
  const isFolder = (await stat(game).catch(() => undefined))?.isDirectory();
  const page = resolve(game, isFolder ? "index.html" : "");
  if (!(await stat(page).catch(() => undefined))) {
    throw new InputError(
      isFolder
        ? `${game} has no index.html; give the game's HTML file`
        : `cannot read ${game}: no such file`,
    );
  }
  const home = await realpath(dirname(page));
  const root = folder === undefined ? home : await realpath(folder).catch(() => resolve(folder));
  if (!isInside(root, home)) throw new InputError(`${game} is not inside ${folder}`);
  const steps = [...relative(root, home).split(sep).filter(Boolean), basename(page)];
  return fromFolder(root, `/${steps.map(encodeURIComponent).join("/")}`);
}
