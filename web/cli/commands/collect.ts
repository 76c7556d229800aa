import { access, constants, mkdir } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { renderUnicodeCompact } from "uqr";
import { webAddressIn } from "../../cards/gallery.js";
import { InputError, quote } from "../../core/errors.js";
import { counted } from "../../text/counts.js";
import { addressesOf } from "../cards/access.js";
import { openCollector, SEND_LIMITS } from "../cards/collector.js";
import { reasonOf } from "../cards/disk.js";
import { FOLDER_LIMITS } from "../cards/folder.js";
import { type Command, EXIT } from "../command.js";
import { print, printable, wrap } from "../output.js";
import { LOOPBACK, portFlag, portIn, startServer, staticFiles } from "../server.js";
import { siteFolder } from "../site-folder.js";

const USUAL_PORT = 8080;

/** The blocks are the code's light squares, so a terminal is told to show them white on black. */
function qrCodeOf(text: string): string {
  const code = renderUnicodeCompact(text, { border: 4 });
  return process.stdout.isTTY ? code.replace(/.+/g, "\x1b[97;40m$&\x1b[0m") : code;
}

function welcome(listening: string, folder: string, count: number): string {
  const [first, ...others] = addressesOf(new URL("compare.html", listening), networkInterfaces());
  const isLoopback = /^(127\.|localhost$|\[::1\]$)/.test(first?.hostname ?? "");
  const lines = [
    `Visitors add their machines at ${first}`,
    ...others.map((address) => `On another of this computer's networks, that is ${address}`),
    "",
    qrCodeOf(`${first}`),
    "",
    `Cards go to ${printable(folder)}, which has ${counted(count, "card")}. Stop with Ctrl+C.`,
  ];
  if (isLoopback)
    lines.push("Only this computer can connect. --host 0.0.0.0 lets your network in.");
  return `${lines.join("\n")}\n`;
}

async function prepare(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.R_OK | constants.W_OK);
  } catch (error) {
    throw new InputError(`cannot keep cards in ${folder}: ${reasonOf(error)}`);
  }
}

export const command: Command = {
  usage: "FOLDER [options]",
  about: wrap(
    "Serves the site with a Send button on each visitor's card. A card that is sent becomes a file " +
      "in FOLDER, and shows on every open compare page. Delete its file to take it out. The limits " +
      `are ${SEND_LIMITS.bytes / 1000} kB a card, ${counted(SEND_LIMITS.aMinute, "card")} a minute ` +
      `from one address, and ${counted(FOLDER_LIMITS.cards, "card")} or ${FOLDER_LIMITS.bytes / 1e6} MB in all.`,
  ),
  flags: {
    host: {
      value: "H",
      help: `The address to listen on. Default ${LOOPBACK}, which only this computer can reach; 0.0.0.0 is every network that it is on.`,
    },
    ...portFlag(USUAL_PORT),
    "no-labels": {
      help: "Neither store nor show any words of a visitor's, as a public site needs.",
    },
    site: {
      value: "URL",
      repeats: true,
      help: "A site whose gallery names this collector, or the collector's own public address.",
    },
    title: { value: "TEXT", help: "What the page calls the gallery." },
  },
  operands: [1, 1],
  examples: [
    "collect cards --host 0.0.0.0",
    "collect cards --no-labels --site https://example.org --site https://cards.example.org",
  ],
  async main(args) {
    const folder = args.operands[0] as string;
    const port = portIn(args, USUAL_PORT);
    const host = args.text("host") ?? LOOPBACK;
    // Node would take an empty host, as from a shell variable that is not set, to mean every network.
    if (!/^[\w.:-]+$/.test(host)) {
      throw new InputError(
        `--host must be a name or an address such as 0.0.0.0, not ${quote(host)}`,
      );
    }
    const sites = args.all("site").map((site) => webAddressIn(site));
    if (!host.includes(":")) sites.push(webAddressIn(`http://${host}`));
    // A note to a terminal or pipe that has closed must not end the server.
    process.stderr.on("error", () => {});
    await prepare(folder);
    const { handler, count } = await openCollector({
      folder,
      sites,
      title: args.text("title") ?? "the cards that visitors have sent",
      takesLabels: !args.has("no-labels"),
      files: staticFiles(siteFolder()),
    });
    // The handler checks names itself, since it knows the ones that --site adds.
    const { url } = await startServer(handler, { port, host, answersAnyName: true });
    await print(welcome(url, folder, count));
    return EXIT.fine;
  },
};
