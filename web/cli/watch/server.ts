// Answers the watch page at 127.0.0.1, and each lane on a host name of its own under .localhost.
// A lane is thus another site: it has its own storage, and cannot reach the page or another lane.
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import type { PageSettings } from "../../check/page/report.js";
import type { GameSource } from "../page/game-source.js";
import { type Handler, HttpError, LOOPBACK, staticFiles } from "../server.js";
import { siteFolder } from "../site-folder.js";
import { type Answers, Editions } from "./editions.js";

/** The tallies of a game with 10,000 sites are about 20 MB. */
const LARGEST_CALL = 100e6;

const PAGE_FILES = ["/site.css", "/watch.css", "/watch.js", "/timestep-lab-charts.js", "/icon.svg"];

const escaped = (text: string) => text.replace(/[&<>"]/g, (it) => `&#${it.charCodeAt(0)};`);

const page = (game: string, designFps: number) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(game)} · Timestep Lab</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="site.css">
<link rel="stylesheet" href="watch.css">
<script src="watch.js" defer></script>
<header class="watch-header"><h1>${escaped(game)}</h1><p class="note" id="saves" role="status"></p></header>
<main class="watch" data-design-fps="${designFps}"><noscript>This page needs JavaScript.</noscript></main>
`;

async function answerCall(
  answers: Answers,
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
): Promise<void> {
  const name = url.pathname.replace("/api/", "") as keyof Answers;
  if (!Object.hasOwn(answers, name)) throw new HttpError(404, "");
  // A browser names the site that a POST comes from, and only our own page may make one.
  if (request.method !== "POST" || request.headers.origin !== url.origin)
    throw new HttpError(403, "");
  if (!(Number(request.headers["content-length"]) <= LARGEST_CALL)) throw new HttpError(413, "");
  const given = await json(request).catch(() => undefined);
  if (!given) throw new HttpError(400, "A call must be JSON");
  const answer = await answers[name](given as never, () => response.destroyed);
  response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(answer));
}

/** `game` is what the user called it. */
export function watchHandler(game: string, source: GameSource, settings: PageSettings): Handler {
  const editions = new Editions(source, settings);
  const site = staticFiles(siteFolder());
  return (request, response, url) => {
    const { hostname, pathname } = url;
    if (hostname.endsWith(`-${editions.domain}`))
      return editions.named(hostname.replace(/-.*/, "")).files(request, response, url);
    if (hostname !== LOOPBACK && hostname !== "localhost")
      throw new HttpError(403, `Open this server as ${LOOPBACK} or localhost`);
    if (PAGE_FILES.includes(pathname)) return site(request, response, url);
    if (pathname !== "/") return answerCall(editions.answers, request, response, url);
    response.writeHead(200, {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": "frame-ancestors 'none'",
    });
    return response.end(page(game, settings.designFps));
  };
}
