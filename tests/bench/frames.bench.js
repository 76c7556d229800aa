// A million frames, read and replayed by the command, beside the fastest CSV parser by itself.
import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, open, serve } from "../browser/browsers.js";
import { press, waitForText } from "../browser/compare-page.js";
import { traceEvents } from "../node/made-trace.js";
import { atMost, heading, median, report } from "./report.js";

const FRAMES = 1_000_000;
const folder = mkdtempSync(join(tmpdir(), "timestep-lab-"));
const lengthOf = (frame) => 6.5 + ((frame * 7919) % 1000) / 1000;

function write(name, head, row, tail = "", frames = FRAMES) {
  const path = join(folder, name);
  writeFileSync(path, head);
  for (let at = 0; at < frames; at += 1000) {
    appendFileSync(path, Array.from({ length: 1000 }, (_, i) => row(at + i)).join(""));
  }
  // Flushed, or writing it to disk would be timed along with reading it.
  appendFileSync(path, tail, { flush: true });
  return path;
}

/** As wide as the current PresentMon writes it: 32 columns, with the frame's length 12th. */
function capture(name, [separator, mark], frames) {
  const more = (count, cell) => Array.from({ length: count }, (_, i) => cell(i));
  const headings = [
    "Application",
    "ProcessID",
    "SwapChainAddress",
    ...more(8, (i) => `Before${i}`),
    "MsBetweenPresents",
    ...more(20, (i) => `After${i}`),
  ];
  const line = (cells) => `${cells.join(separator).replace(/(?<=\d)\./g, mark)}\r\n`;
  const before = line([
    "Game.exe",
    24892,
    "0x2A70D2CAC00",
    "DXGI",
    0,
    0,
    0,
    "Composed: Flip",
    "Application",
    2466961626795,
    "NA",
    "",
  ]).trim();
  const after = line(["", ...more(20, (i) => (i % 4 ? (i * 1.37).toFixed(i < 6 ? 14 : 4) : "NA"))]);
  return write(
    name,
    line(headings),
    (at) => before + lengthOf(at).toFixed(14).replace(".", mark) + after,
    "",
    frames,
  );
}

const PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function measure(...args) {
  const runs = [0, 1, 2].map(() => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", PEAK, ...args], {
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(stderr);
    const megabytes = Number(stderr.trim().split("\n").at(-1)) / 1024;
    return {
      seconds: (performance.now() - start) / 1000,
      megabytes,
      frames: JSON.parse(stdout).frames,
    };
  });
  return { ...runs[0], seconds: median(runs.map(({ seconds }) => seconds)) };
}

function replay(what, reached, path) {
  const { seconds, megabytes, frames } = measure(
    "dist/lib/cli.cjs",
    "run",
    "--frames",
    path,
    "--json",
  );
  if (frames !== FRAMES) throw new Error(`${what} gave ${frames} frames`);
  report(
    `${what} (${Math.round(statSync(path).size / 1e6)} MB): read and replayed`,
    seconds,
    "s",
    atMost({ goal: 3, reached: reached.seconds }),
  );
  report("  peak memory", megabytes, "MB", atMost({ goal: 500, reached: reached.megabytes }));
  return seconds;
}

async function secondsInPlayground(path) {
  const [server, browser] = await Promise.all([serve(), launch("chromium")]);
  const page = await open(browser, `${server.url}/index.html`);
  await page.locator("::-p-text(Add a lane from your own)").click();
  const input = await page.waitForSelector(".frames-picker [type=file]");
  const start = performance.now();
  await input.uploadFile(path);
  await waitForText(page, ".frames-picker", /1,000,000 frames/);
  await press(page, "Use these frames");
  await waitForText(page, "main", /Added as lane/);
  const seconds = (performance.now() - start) / 1000;
  await browser.close();
  server.close();
  return seconds;
}

const JSON_PARSE = `
  const { traceEvents } = JSON.parse(require("fs").readFileSync(process.argv[1], "utf8"));
  console.log(JSON.stringify({ frames: traceEvents.length }));`;

/** Two minutes at 60 Hz. A real trace has about 100 other events, or 24 kB, to each frame. */
function timeTrace() {
  const other = {
    args: { data: { url: "https://example.org/game.js", lineNumber: 12 } },
    cat: "disabled-by-default-devtools.timeline",
    dur: 12,
    name: "RunTask",
    ph: "X",
    pid: 7,
    tid: 7,
    ts: 780952094,
  };
  const others = `${JSON.stringify(other)},\n`.repeat(12);
  const events = traceEvents(Array.from({ length: 7201 }, (_, at) => (1000 * at) / 60));
  const path = write(
    "trace.json",
    '{"traceEvents":[\n',
    (at) => `${others}${JSON.stringify(events[at])},\n`,
    "{}]}",
    72_000,
  );
  const ours = measure("dist/lib/cli.cjs", "frames", path, "--json");
  if (ours.frames !== 7199) throw new Error(`the trace gave ${ours.frames} frames`);
  const size = Math.round(statSync(path).size / 1e6);
  report(
    `A Chrome trace of two minutes (${size} MB): read`,
    ours.seconds,
    "s",
    atMost({ goal: 3 }),
  );
  report("  peak memory", ours.megabytes, "MB", atMost({ goal: 500 }));
  const theirs = measure("-e", JSON_PARSE, path);
  report("  JSON.parse alone: its time over ours", theirs.seconds / ours.seconds, "x");
  report("  its memory over ours", theirs.megabytes / ours.megabytes, "x");
}

const UDSV = `
  const { inferSchema, initParser } = await import("./tests/bench/node_modules/udsv/dist/uDSV.mjs");
  const lengths = [];
  let parser;
  for await (const chunk of fs.createReadStream(process.argv[1], "utf8")) {
    parser ??= initParser(inferSchema(chunk));
    parser.chunk(chunk, parser.stringArrs, (row) => void lengths.push(Number(row[11])));
  }
  parser.end();
  console.log(JSON.stringify({ frames: lengths.length }));`;

try {
  heading("A million frames through timestep-lab run --frames");
  const wide = capture("wide.csv", [",", "."]);
  const ours = replay("PresentMon CSV", { seconds: 1.7, megabytes: 134 }, wide);
  const theirs = measure("--input-type=module", "-e", `import fs from "node:fs";${UDSV}`, wide);
  if (theirs.frames !== FRAMES) throw new Error(`uDSV gave ${theirs.frames} frames`);
  report("  uDSV, only reading the column", theirs.seconds, "s");
  report("  its time over ours", theirs.seconds / ours, "x");
  report("  read in the playground and added as a lane", await secondsInPlayground(wide), "s");
  replay(
    "With semicolons and decimal commas",
    { seconds: 1.9, megabytes: 133 },
    capture("wide.csv", [";", ","]),
  );
  replay(
    "Timestamps as text",
    { seconds: 0.85, megabytes: 151 },
    write("list.txt", "0\n", (at) => `${(7 * at + lengthOf(at)).toFixed(3)}\n`),
  );
  replay(
    "JSON records",
    { seconds: 0.9, megabytes: 130 },
    write("list.json", "[", (at) => `${at ? "," : ""}{"frame":${at},"dt":${lengthOf(at)}}`, "]"),
  );
  let clockMs = 0;
  const timed = (at) => {
    clockMs += lengthOf(at);
    return `${at},${clockMs.toFixed(3)},${lengthOf(at).toFixed(3)}\n`;
  };
  const both = write("both.csv", "frame,timestamp,dt\n", timed);
  replay("Lengths, each checked against a clock", { seconds: 1.1, megabytes: 150 }, both);
  const packed = join(folder, "both.csv.gz");
  writeFileSync(packed, gzipSync(readFileSync(both)));
  replay("The same, gzipped", { seconds: 1.4, megabytes: 170 }, packed);
  timeTrace();
  const small = measure(
    "dist/lib/cli.cjs",
    "frames",
    capture("small.csv", [",", "."], 3000),
    "--json",
  );
  report("3,000 frames through timestep-lab frames", 1000 * small.seconds, "ms");
} finally {
  rmSync(folder, { recursive: true });
}
