// The one way that a command starts a web server. Whatever a request does, the server lives on.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIP, isIPv6 } from "node:net";
import serveStatic from "serve-static";
import { InputError } from "../core/errors.js";
import type { Arguments, Flags } from "./flags.js";
import { note } from "./output.js";

export const LOOPBACK = "127.0.0.1";
const ANY_PORT = 0;
const LAST_PORT = 65535;
const NEARBY_PORTS = 10;

/** Answers a request. `url` is the request's, already parsed. It may throw; see `HttpError`. */
export type Handler = (request: IncomingMessage, response: ServerResponse, url: URL) => unknown;

/** A handler throws this to refuse a request. Any other error is noted, and answered with 500. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface ServerOptions {
  /** If it is busy, the next free one is used and the user is told. Default: any. */
  port?: number;
  /** The address to listen on. Default: loopback, which only this computer can reach. */
  host?: string;
  /**
   * Whether to answer under any domain name, as a tunnel or a proxy needs. By default only
   * `localhost` and IP addresses are answered. Otherwise a web site could point its own name at
   * 127.0.0.1, and then read whatever is served.
   */
  answersAnyName?: boolean;
}

export interface RunningServer {
  /** Such as "http://127.0.0.1:8080/". */
  url: string;
  port: number;
  /** Stops listening, and drops every open connection. */
  close(): void;
}

export const portFlag = (usual: number): Flags => ({
  port: {
    value: "N",
    short: "p",
    help: `Default ${usual}. If it is busy the next free one is used, and 0 means any.`,
  },
});

export function portIn(args: Arguments, usual: number): number {
  const port = args.number("port") ?? usual;
  if (Number.isInteger(port) && port >= 0 && port <= LAST_PORT) return port;
  throw new InputError(`--port must be a whole number from 0 to ${LAST_PORT}, not ${port}`);
}

/** Serves a folder as it is at each request, except for names that begin with a dot. */
export function staticFiles(folder: string): Handler {
  const serveFile = serveStatic(folder, { extensions: ["html"], fallthrough: false });
  return (request, response) =>
    new Promise((resolve, reject) => {
      response.once("close", resolve);
      serveFile(request, response, (error) => {
        // The library's own message would give away the file's full path.
        const status = error?.status ?? 404;
        reject(status < 500 ? new HttpError(status, "") : error);
      });
    });
}

function urlOf({ url = "", headers }: IncomingMessage, answersAnyName: boolean): URL {
  const address = `http://${headers.host ?? LOOPBACK}${url}`;
  if (!url.startsWith("/") || !URL.canParse(address)) throw new HttpError(400, "Bad URL");
  const parsed = new URL(address);
  const name = parsed.hostname.replace(/^\[|\]$/g, "");
  if (answersAnyName || isIP(name) || /(^|\.)localhost$/.test(name)) return parsed;
  throw new HttpError(403, "Open this server as localhost, or by its IP address");
}

function answerError(response: ServerResponse, error: unknown): void {
  const isRefusal = error instanceof HttpError;
  // A visitor who leaves in the middle of an upload is no fault of ours.
  if (!isRefusal && !response.destroyed) note(`a request failed: ${error}`);
  if (response.headersSent) return void response.destroy();
  // The headers set so far describe the answer that failed. Only a refused range needs its own.
  for (const name of response.getHeaderNames()) {
    if (name !== "content-range" && name !== "connection") response.removeHeader(name);
  }
  response.writeHead(isRefusal ? error.status : 500, {
    "Content-Type": "text/plain; charset=utf-8",
    "X-Content-Type-Options": "nosniff",
  });
  response.end((isRefusal && error.message) || response.statusMessage);
}

/** A browser stores data by port, so nearby ports come first: they tend to be the same next time. */
async function listen(server: Server, wanted: number, host: string): Promise<number> {
  const nearby = Array.from({ length: NEARBY_PORTS }, (_, step) => wanted + step);
  for (const port of [...nearby.filter((it) => it <= LAST_PORT), ANY_PORT]) {
    try {
      await once(server.listen(port, host), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "EADDRINUSE") continue;
      const cause = code === "EACCES" ? "permission denied; try a port above 1023" : message;
      throw new InputError(`cannot serve on ${host}, port ${port}: ${cause}`);
    }
  }
  throw new InputError("no port is free");
}

export async function startServer(
  handler: Handler,
  { port: wanted = ANY_PORT, host = LOOPBACK, answersAnyName = false }: ServerOptions = {},
): Promise<RunningServer> {
  const server = createServer(async (request, response) => {
    // An error event with no listener would end the process.
    response.on("error", () => response.destroy());
    try {
      await handler(request, response, urlOf(request, answersAnyName));
    } catch (error) {
      answerError(response, error);
    }
  });
  const port = await listen(server, wanted, host);
  server.on("error", (error) => note(`a connection failed: ${error.message}`));
  if (wanted !== ANY_PORT && port !== wanted) note(`port ${wanted} is busy, so this is ${port}`);
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`,
    port,
    close: () => server.close().closeAllConnections(),
  };
}
