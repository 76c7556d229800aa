// Answers a collector's requests: the site's files, a gallery that names the collector, and cards.
import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { CARD_LIMITS, type Card, cardFromFragment } from "../../cards/card.js";
import { galleryToScript } from "../../cards/gallery.js";
import { identify } from "../../cards/machine.js";
import { withoutWords } from "../../cards/platform.js";
import { CARDS_PATH, type News, type Submission } from "../../cards/protocol.js";
import { InputError } from "../../core/errors.js";
import { counted } from "../../text/counts.js";
import { withProgress } from "../output.js";
import { type Handler, HttpError } from "../server.js";
import { checkName, checkOrigin } from "./access.js";
import { CardFolder } from "./folder.js";

/** A whole school may share one address. A real card's link has 1 to 8 kB. */
export const SEND_LIMITS = { bytes: CARD_LIMITS.linkCharacters, aMinute: 1200 };

export interface CollectorOptions {
  folder: string;
  title: string;
  takesLabels: boolean;
  /** The addresses of other sites whose pages may use the collector, and its own public names. */
  sites: URL[];
  /** Serves the site. */
  files: Handler;
}

/** Returns a function that counts a send from an address, and throws if it is one too many. */
function sendCounter(): (address: string) => void {
  const counts = new Map<string, number>();
  let minuteEndsMs = 0;
  return (address) => {
    if (performance.now() >= minuteEndsMs) {
      counts.clear();
      minuteEndsMs = performance.now() + 60_000;
    }
    const count = (counts.get(address) ?? 0) + 1;
    counts.set(address, count);
    if (count <= SEND_LIMITS.aMinute) return;
    const limit = counted(SEND_LIMITS.aMinute, "card");
    throw new HttpError(429, `one address may send ${limit} a minute; wait a minute`);
  };
}

async function bodyOf(request: IncomingMessage): Promise<string> {
  const checkSize = (bytes: number) => {
    if (bytes <= SEND_LIMITS.bytes) return;
    throw new HttpError(413, `a card may have at most ${SEND_LIMITS.bytes / 1000} kB`);
  };
  checkSize(Number(request.headers["content-length"] ?? 0));
  const chunks: Buffer[] = [];
  let bytes = 0;
  // Leaving the loop must not drop the connection, or the sender would never get the refusal.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    checkSize(bytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function submissionIn(body: string): Required<Submission> {
  try {
    const { card, key = randomUUID() } = JSON.parse(body);
    if (typeof card === "string" && typeof key === "string") return { card, key };
  } catch {
    // The refusal below covers this too.
  }
  throw new InputError('the body must be JSON such as {"card": "#card=…"}');
}

function answer(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, {
    "Content-Type": `${type}; charset=utf-8`,
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
  });
  response.end(body);
}

export async function openCollector(options: CollectorOptions) {
  const { title, takesLabels, sites, files } = options;
  const screen = takesLabels ? (card: Card) => card : withoutWords;
  const folder = new CardFolder(options.folder, screen);
  const countSend = sendCounter();

  const tellNews: Handler = async (_, response, url) => {
    await folder.refresh();
    const news: News = { takesLabels, ...folder.feed.since(url.searchParams.get("since") ?? "") };
    answer(response, 200, "application/json", JSON.stringify(news));
  };

  const takeCard: Handler = async (request, response) => {
    countSend(request.socket.remoteAddress ?? "");
    const { card, key } = submissionIn(await bodyOf(request));
    const measurement = identify(screen(cardFromFragment(card)));
    await folder.refresh();
    const isNew = await folder.add(measurement, key);
    answer(response, isNew ? 201 : 200, "text/plain", "the card is stored");
  };

  const answerCards: Handler = async (request, response, url) => {
    // Any site's page may read why it was refused. `checkOrigin` keeps it from the cards.
    response.setHeader("Access-Control-Allow-Origin", "*");
    try {
      checkOrigin(request.headers, url, sites);
      if (request.method === "GET") return await tellNews(request, response, url);
      if (request.method === "POST") return await takeCard(request, response, url);
      response.setHeader("Allow", "GET, POST");
      throw new HttpError(405, "cards are read with GET and sent with POST");
    } catch (error) {
      if (!(error instanceof HttpError || error instanceof InputError)) throw error;
      // The rest of a body that is refused half-way is read and thrown away.
      request.resume();
      answer(
        response,
        error instanceof HttpError ? error.status : 400,
        "text/plain",
        error.message,
      );
    }
  };

  const handler: Handler = (request, response, url) => {
    checkName(url, sites);
    if (url.pathname === `/${CARDS_PATH}`) return answerCards(request, response, url);
    if (url.pathname !== "/gallery.js") return files(request, response, url);
    answer(response, 200, "text/javascript", galleryToScript({ title, collector: "./" }, []));
  };

  await withProgress((control) => folder.refresh(control));
  return { handler, count: folder.count };
}
