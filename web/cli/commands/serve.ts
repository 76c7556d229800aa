import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { InputError } from "../../core/errors.js";
import { type Command, EXIT } from "../command.js";
import { note, print } from "../output.js";

const LOOPBACK = "127.0.0.1";
const USUAL_PORT = 8080;
const ANY_PORT = 0;

/** A gallery is kept per origin, so nearby ports come first: they tend to be the same next time. */
async function listen(server: Server, wanted: number): Promise<number> {
  const nearby = Array.from({ length: 10 }, (_, step) => wanted + step).filter((it) => it < 65536);
  for (const port of [...nearby, ANY_PORT]) {
    try {
      await once(server.listen(port, LOOPBACK), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== "EADDRINUSE") throw new InputError(`cannot serve on port ${port}: ${message}`);
    }
  }
  throw new InputError("no port is free");
}

export const command: Command = {
  usage: "[--port N]",
  about: "Only this computer can connect. Stop it with Ctrl+C.",
  flags: {
    port: {
      value: "N",
      short: "p",
      help: `Default ${USUAL_PORT}. If it is busy the next free one is used, and 0 means any.`,
    },
  },
  examples: ["serve", "serve --port 3000"],
  async main(args) {
    const wanted = args.number("port") ?? USUAL_PORT;
    if (!Number.isInteger(wanted) || wanted < 0 || wanted > 65535) {
      throw new InputError(`--port must be a whole number from 0 to 65535, not ${wanted}`);
    }
    const site = join(__dirname, "../site");
    // `dev` reads the folder on each request, so a rebuild shows without a restart.
    const port = await listen(createServer(sirv(site, { dev: true, etag: true })), wanted);
    if (wanted !== ANY_PORT && port !== wanted) note(`port ${wanted} is busy, so this is ${port}`);
    await print(`Timestep Lab is at http://${LOOPBACK}:${port}/\n`);
    return EXIT.fine;
  },
};
