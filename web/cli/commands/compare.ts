import { VERDICTS } from "../../cards/battery.js";
import { nameOf } from "../../cards/card.js";
import { type GalleryDetails, webAddressIn } from "../../cards/gallery.js";
import { allFalls, type Machine } from "../../cards/machine.js";
import { describeClash, merge } from "../../cards/merge.js";
import { summaryOf } from "../../cards/summary.js";
import { InputError } from "../../core/errors.js";
import { csvLines } from "../../text/csv.js";
import { readCards } from "../cards/sources.js";
import { type Command, EXIT } from "../command.js";
import type { Arguments } from "../flags.js";
import {
  FORMAT_FLAGS,
  formatIn,
  formatTable,
  note,
  print,
  printAll,
  printJson,
  wrap,
} from "../output.js";

/** The details of the gallery that the flags set. The rest stay as its file has them. */
function galleryChangesIn(args: Arguments): Partial<GalleryDetails> {
  const stray = ["title", "collector"].find((flag) => args.has(flag) && !args.has("gallery"));
  if (stray) throw new InputError(`--${stray} needs --gallery FILE`);
  const [title, address] = [args.text("title"), args.text("collector")];
  const changes: Partial<GalleryDetails> = title === undefined ? {} : { title };
  if (address === "none") changes.collector = undefined;
  else if (address !== undefined) changes.collector = webAddressIn(address).href;
  return changes;
}

function describe(machines: Machine[]): string {
  const round = (value: number) => Number(value.toPrecision(4));
  const rows = machines.map(({ card, stats, rateHz, spreadMs, falls, verdict }) => [
    nameOf(card),
    ...[rateHz, spreadMs, stats.worstMs].map(round),
    stats.missedFrames,
    ...[falls["per-frame"], falls.variable, falls.accumulator].map(({ drift }) => round(drift)),
    VERDICTS[verdict],
  ]);
  const headings = [
    "Machine",
    "Hz",
    "Spread ms",
    "Worst ms",
    "Missed",
    "Ignores dt m",
    "Variable m",
    "Fixed step m",
    "Hash",
  ];
  return `${formatTable([headings, ...rows])}\nThe columns in m are the standard fall's drift under that loop.\n`;
}

export const command: Command = {
  usage: "FILE... [options]",
  about: wrap(
    "Each FILE is a card file, a gallery, any text or CSV with card links in it, or a folder of " +
      "them; a link itself or - for standard input will also do. Duplicates merge under the later " +
      "label. A damaged card or file is reported while the rest load. The exit status is 1 if a " +
      "machine's hash differs, and otherwise 2 if anything could not be read.",
  ),
  flags: {
    ...FORMAT_FLAGS,
    gallery: {
      value: "FILE",
      short: "o",
      help: "Add the cards to this gallery, or start it. compare.html reads the gallery.js beside it.",
    },
    title: { value: "TEXT", help: "What the page calls the gallery." },
    collector: {
      value: "URL",
      help: "Where the gallery's visitors may send their cards, or none; see timestep-lab collect --help.",
    },
  },
  operands: [0, Infinity],
  examples: [
    "compare chat.txt",
    "compare responses.csv --csv > machines.csv",
    'compare cards --gallery site/gallery.js --title "Class of 2027"',
  ],
  async main(args) {
    const format = formatIn(args);
    const gallery = args.text("gallery");
    const changes = galleryChangesIn(args);
    const hasChanges = Object.keys(changes).length > 0;
    if (args.operands.length === 0 && !hasChanges) {
      throw new InputError(`too few arguments; usage: timestep-lab compare ${command.usage}`);
    }
    const { copies, problems } = await readCards(args.operands);
    const { machines, clashes } = merge(copies);
    if (copies.length > machines.length)
      note(`duplicates merged: ${copies.length - machines.length}`);
    for (const clash of clashes) note(describeClash(clash));
    if (machines.length === 0 && problems.length > 0) return EXIT.badInput;
    if (gallery !== undefined) {
      const { addToGallery } = await import("../cards/gallery-file.js");
      await addToGallery(gallery, machines, changes);
    }
    if (machines.length === 0) return EXIT.fine;
    const summaries = () => machines.map((it) => summaryOf(it, "compare.html", allFalls(it)));
    if (format === "json") await printJson({ machines: summaries(), problems });
    else if (format === "csv") await printAll(csvLines(summaries()));
    else await print(describe(machines));
    if (machines.some(({ verdict }) => verdict === "differs")) return EXIT.failed;
    return problems.length > 0 ? EXIT.badInput : EXIT.fine;
  },
};
