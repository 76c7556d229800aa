import { existsSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { text as readAll } from "node:stream/consumers";
import { VERDICTS } from "../../cards/battery.js";
import { nameOf } from "../../cards/card.js";
import {
  checkSize,
  describeProblem,
  type Found,
  findCards,
  merge,
  NO_CARDS,
} from "../../cards/find.js";
import { galleryInScript, galleryToScript } from "../../cards/gallery.js";
import { allFalls, type Machine } from "../../cards/machine.js";
import { summaryOf } from "../../cards/summary.js";
import { InputError } from "../../core/errors.js";
import { finish } from "../../core/run.js";
import { csvLines } from "../../text/csv.js";
import { type Command, EXIT } from "../command.js";
import { withText } from "../frame-file.js";
import {
  FORMAT_FLAGS,
  formatIn,
  formatTable,
  note,
  print,
  printAll,
  printJson,
  withProgress,
} from "../output.js";

const cardsIn = (text: string, name?: string): Promise<Found> =>
  withProgress((control) => finish(findCards(text, name), control));

function withWholeText<T>(path: string, read: (text: string) => Promise<T>): Promise<T> {
  async function* limited(chunks: AsyncIterable<string>) {
    let size = 0;
    for await (const chunk of chunks) {
      size += chunk.length;
      checkSize(size);
      yield chunk;
    }
  }
  return withText(path, async (chunks, bytes) => {
    checkSize(bytes);
    return read(await readAll(limited(chunks)));
  });
}

async function collect(operands: string[]) {
  const machines = new Map<string, Machine>();
  const problems: { file: string; row: number; message: string }[] = [];
  let copies = 0;
  for (const [at, operand] of operands.entries()) {
    const isLink = operand.includes("#card=");
    const file = isLink ? `link ${at + 1}` : operand;
    const found = await (isLink
      ? cardsIn(operand)
      : withWholeText(file, (text) => cardsIn(text, file)));
    for (const problem of found.problems) {
      note(`${file}: ${describeProblem(problem)}`);
      problems.push({ file, row: problem.row, message: problem.message });
    }
    if (found.machines.length + found.problems.length === 0) {
      note(`${file}: ${NO_CARDS}`);
      problems.push({ file, row: 1, message: NO_CARDS });
    }
    copies += found.machines.length;
    merge(machines, found.machines);
  }
  if (copies > machines.size) note(`duplicates merged: ${copies - machines.size}`);
  return { machines: [...machines.values()], problems };
}

/** What a gallery file already holds. One that cannot be read whole is never written over. */
async function keptIn(path: string): Promise<{ title?: string; machines: Machine[] }> {
  if (!existsSync(path)) return { machines: [] };
  return withWholeText(path, async (script) => {
    const { title, isSample } = galleryInScript(script);
    if (isSample) return { machines: [] };
    const { machines, problems } = await cardsIn(script);
    if (problems[0]) throw new InputError(describeProblem(problems[0]));
    return { title, machines };
  });
}

async function addToGallery(path: string, machines: Machine[], title?: string): Promise<void> {
  const kept = await keptIn(path);
  const all = new Map<string, Machine>();
  merge(all, [...kept.machines, ...machines]);
  const cards = [...all.values()].map(({ card }) => card);
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, galleryToScript(title ?? kept.title ?? "This site's gallery", cards));
    await rename(draft, path);
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${(error as Error).message}`);
  }
  note(`cards in ${path}: ${all.size}`);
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
  about:
    "Each FILE is a card file, a gallery, or any text or CSV with card links in it; a link itself " +
    "or - for standard input will also do. Duplicates merge, and a damaged card is reported by " +
    "row while the rest load. The exit status is 1 if a machine's hash differs, and otherwise 2 " +
    "if anything could not be read.",
  flags: {
    ...FORMAT_FLAGS,
    gallery: {
      value: "FILE",
      short: "o",
      help: "Add the cards to this gallery, or start it. compare.html reads the gallery.js beside it.",
    },
    title: { value: "TEXT", help: "What the page calls the gallery." },
  },
  operands: [1, Infinity],
  examples: [
    "compare chat.txt",
    "compare responses.csv --csv > machines.csv",
    'compare cards/*.json --gallery site/gallery.js --title "Class of 2027"',
  ],
  async main(args) {
    const format = formatIn(args);
    const gallery = args.text("gallery");
    if (args.has("title") && !gallery) throw new InputError("--title needs --gallery FILE");
    const { machines, problems } = await collect(args.operands);
    if (machines.length === 0) return EXIT.badInput;
    if (gallery) await addToGallery(gallery, machines, args.text("title"));
    const summaries = () => machines.map((machine) => summaryOf(machine, allFalls(machine)));
    if (format === "json") await printJson({ machines: summaries(), problems });
    else if (format === "csv") await printAll(csvLines(summaries()));
    else await print(describe(machines));
    if (machines.some(({ verdict }) => verdict === "differs")) return EXIT.failed;
    return problems.length > 0 ? EXIT.badInput : EXIT.fine;
  },
};
