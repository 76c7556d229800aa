// Each tool's format, with what that tool really does to it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { readFrameStream, readFrames } from "../../build/web/frames/index.js";
import { textOf } from "../../build/web/text/decode.js";
import { CLI, cli, scratch } from "./command.js";
import {
  assertFrames,
  assertRefused,
  ENCODINGS,
  lengthsIn,
  lines,
  notesOn,
  SAVED_AGAIN,
  SIXTY,
  stampsOf,
  table,
  ticks,
} from "./frame-files.js";
import {
  gfxinfo,
  jsonLines,
  latencyDump,
  mangoHud,
  unrealFpsChart,
  unrealProfile,
} from "./made-logs.js";
import { traceEvents } from "./made-trace.js";
import { assertNear } from "./near.js";
import { SEEDED } from "./seeded.js";

const fixture = (name) => readFileSync(`tests/fixtures/frame-files/${name}`, "utf8");
const SAVES = [String, ...Object.values(SAVED_AGAIN)];
const STAMPS = stampsOf(SIXTY);

for (const name of [
  "frame-generation.csv",
  "mangohud-frames-ms.csv",
  "mangohud-frames-us.csv",
  "work-duration.csv",
  "wide-profile.csv",
  "android-framestats.txt",
]) {
  test(`${name} gives its 60 frames, however it is saved`, () => {
    for (const save of SAVES) {
      const { frames, seconds, worstMs } = readFrames(save(fixture(name))).stats;
      assert.deepEqual([frames, worstMs], [60, 50]);
      assertNear(seconds, 1.034, 5e-4);
    }
  });
}

for (const [name, message] of [
  ["mangohud-samples.csv", /samples.* 100.1 ms apart.*log_interval=0/],
  ["polled-fps.csv", /samples 100 ms apart/],
  ["average-fps.csv", /frame rates/],
  ["summary.csv", /summary/],
]) {
  test(`${name} is refused, however it is saved`, () => {
    for (const save of SAVES) assertRefused(save(fixture(name)), message);
  });
}

test("PresentMon: a generated frame is never the game's, whichever present it has", () => {
  const header =
    "Application,ProcessID,FrameType,TimeInMs,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI";
  const row = (type, time, between, shown) => `g.exe,4,${type},${time},${between},${shown},0.2`;
  const capture = (rowsOf) =>
    lines([header, ...SIXTY.flatMap((ms, at) => rowsOf(ms, STAMPS[at + 1], ms / 2))]);
  const before = capture((ms, end, half) => [
    row("AMD AFMF", end, ms, half),
    row("Application", end, ms, half),
  ]);
  const after = capture((ms, end, half) => [
    row("Application", end, ms, half),
    row("AMD AFMF", end, ms, half),
  ]);
  const apart = capture((_, end, half) => [
    row("Intel XeSS-FG", end - half, half, half),
    row("Application", end, half, half),
  ]);
  for (const text of [before, after, apart]) {
    assertFrames(lengthsIn(text), SIXTY);
    assert.equal(lengthsIn(text, { column: "MsBetweenDisplayChange" }).length, 120);
  }
  assertRefused(
    table("Application,TimeInSeconds,MsBetweenPresents", 60, (at) => ["g.exe", at / 10, SIXTY[at]]),
    /samples/,
  );
});

test("MangoHud: its versioned log is read, and samples are refused at any interval", () => {
  assertFrames(lengthsIn(mangoHud(STAMPS)), SIXTY);
  for (const interval of [1, 10, 20, 1000]) {
    const samples = mangoHud(STAMPS, { elapsedMs: (at) => 300 + interval * at });
    assertRefused(samples, /samples.*log_interval=0/);
    assertRefused(samples, /samples.*log_interval=0/, [], { column: "frametime", unit: "ms" });
  }
});

test("a log that is cut off in its first row has no frames", () => {
  const log = mangoHud(STAMPS);
  const start = log.indexOf("60.241,16.6,");
  for (const kept of ["6", "60.241,1", "60.241,16."]) {
    assert.throws(() => readFrames(log.slice(0, start) + kept), { name: "InputError" }, kept);
  }
});

const UNREAL_PROFILE = unrealProfile(STAMPS);

test("Unreal: a profile's rows grow, and its header comes again with a row of metadata", () => {
  for (const save of SAVES) assertFrames(lengthsIn(save(UNREAL_PROFILE)), SIXTY);
  assertFrames(
    lengthsIn(UNREAL_PROFILE.repeat(10)),
    ticks(10, 1).flatMap(() => SIXTY),
  );
});

test("Unreal: an FPS chart's percentiles are not frames", () => {
  for (const save of SAVES) assertFrames(lengthsIn(save(unrealFpsChart(STAMPS))), SIXTY);
});

test("Android: each window is a stream, and appended dumps are joined", () => {
  const windows = gfxinfo(STAMPS.slice(0, 4), "a.game/Toast") + gfxinfo(STAMPS);
  assertFrames(lengthsIn(windows), SIXTY);
  assertFrames(lengthsIn(windows, { stream: "toast" }), SIXTY.slice(0, 3));
  const dumps = (...ranges) => ranges.map((it) => gfxinfo(STAMPS.slice(...it))).join("");
  assertFrames(lengthsIn(dumps([0, 30], [10, 45], [10, 45], [44, 61])), SIXTY);
  assertFrames(lengthsIn(dumps([0, 20], [30, 61])), SIXTY.toSpliced(19, 11));
  assert.match(notesOn(dumps([0, 20], [30, 61])), /Left out 1 gap between dumps/);
  assertRefused(windows.replace(/(\d)(\d{5})\d{9}/g, "$1.$2E+14"), /spreadsheet has rounded/);
  const bars =
    "Applications Graphics Acceleration Info:\n\tDraw\tProcess\tExecute\n\t1.5\t2.5\t0.5\n";
  assertRefused(bars, /framestats/);
});

const LATENCY = latencyDump(STAMPS);

test("Android: SurfaceFlinger's empty and unfinished rows are not frames", () => {
  assertFrames(lengthsIn(LATENCY), SIXTY);
  assertFrames(lengthsIn(LATENCY + LATENCY), SIXTY);
  // For a layer that it does not know, Android prints the refresh period alone.
  for (const rows of ["0\t0\t0\n0\t0\t0\n", "", "\n"])
    assertRefused(`16666666\n${rows}`, /name a layer/);
});

test("JSON Lines is read in pieces, up to where its logger was stopped", () => {
  const log = jsonLines(STAMPS);
  for (const text of [log, log.replaceAll("\n", "\r\n\r\n"), log.trim(), `// Run 2\n${log}# End`]) {
    assertFrames(lengthsIn(text), SIXTY);
  }
  assertFrames(lengthsIn(log.slice(0, -9)), SIXTY.slice(0, -1));
  assert.match(notesOn(log.slice(0, -9)), /Left out line 61, which is cut off/);
  assertRefused(log.replace('"frame":7,', "oops"), /line 8 is not JSON/);
  assert.equal(lengthsIn(jsonLines(ticks(20_001, 16))).length, 20_000);
});

const EVENTS = traceEvents(STAMPS);
const TRACE = JSON.stringify({ traceEvents: EVENTS });

test("Chrome: a trace gives the timestamps that the page's callbacks got", async () => {
  for (const text of [
    TRACE,
    JSON.stringify(EVENTS.toReversed(), null, 2),
    JSON.stringify({
      metadata: { source: "DevTools", maps: [{ name: "Commit" }] },
      traceEvents: EVENTS,
    }),
    JSON.stringify({ notes: "x".repeat(20_000), traceEvents: EVENTS }),
  ]) {
    assertFrames(lengthsIn(text), SIXTY);
  }
  const whole = readFrames(TRACE);
  assert.deepEqual(whole.streams, [{ name: "https://example.org/game (7)", frames: 60 }]);
  for (const size of [1, 2, 3, 1000]) {
    assert.deepEqual(await readFrameStream(TRACE.match(new RegExp(`.{1,${size}}`, "g"))), whole);
  }
});

test("Chrome: a trace that lacks some kinds of event gives what it can, and says so", () => {
  const without = (names) => JSON.stringify(EVENTS.filter(({ name }) => !names.test(name)));
  const late = lengthsIn(without(/BeginFrame/));
  assert.equal(late.length, 60);
  assert.match(notesOn(without(/BeginFrame/)), /can be a few ms late/);
  for (const [at, ms] of late.entries()) assertNear(ms, SIXTY[at], 3);
  assertFrames(lengthsIn(without(/RequestAnimationFrame/)), SIXTY);
  assertFrames(lengthsIn(without(/AnimationFrame/)), SIXTY);
  assert.match(notesOn(without(/AnimationFrame/)), /frames that were drawn/);
  assertRefused(without(/Frame/), /trace has no frames/);
  const cut = TRACE.slice(0, TRACE.indexOf('"frameSeqId":131'));
  assertFrames(lengthsIn(cut), SIXTY.slice(0, 30));
  assert.match(notesOn(cut), /cut off/);
});

test("tools that log no frames are refused by name", () => {
  for (const [text, message] of [
    [
      "00, 01-02-2026 10:00:00, Hardware monitoring log v1.6\n80, 01-02-2026 10:00:01, 60.1, 16.6\n",
      /Afterburner.*samples/,
    ],
    ['{"nodes":[{"id":1,"callFrame":{}}],"timeDeltas":[1000,1100,900]}', /CPU profile/],
    ['{"meta":{"interval":1,"stackwalk":1},"threads":[{"samples":{"time":[1,2,3]}}]}', /Firefox/],
    ['{"recording":{"records":[{"type":"timeline-record-type-cpu","timestamp":4.1}]}}', /Safari/],
  ]) {
    assertRefused(text, message);
  }
});

test("gzip and UTF-16 give the same text, wherever their bytes are cut", async () => {
  const comesBack = async (text, encode, size) => {
    const bytes = encode(text);
    async function* pieces() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    let read = "";
    for await (const piece of textOf(pieces())) read += piece;
    assert.equal(read, text);
  };
  const texts = fc.string({ unit: fc.constantFrom(..."1,.µ€😀") });
  const encodings = fc.constantFrom(...Object.values(ENCODINGS));
  await fc.assert(
    fc.asyncProperty(texts, encodings, fc.integer({ min: 1, max: 9 }), comesBack),
    SEEDED,
  );
});

test("the command reads them from a file or a pipe, and refuses gzip that is damaged", (t) => {
  const path = join(scratch(t), "capture");
  const text = fixture("frame-generation.csv");
  for (const [name, encode] of Object.entries(ENCODINGS)) {
    const input = encode(text);
    writeFileSync(path, input);
    const piped = spawnSync(process.execPath, [CLI, "frames", "-", "--json"], { input });
    for (const { stdout } of [cli("frames", path, "--json"), piped]) {
      assert.equal(JSON.parse(stdout).frames, 60, name);
    }
  }
  const packed = gzipSync(text);
  for (const damaged of [packed.subarray(0, -20), packed.with(packed.length - 6, ~packed.at(-6))]) {
    writeFileSync(path, damaged);
    const { status, stderr } = cli("frames", path);
    assert.equal(status, 2);
    assert.match(stderr, /gzip file is damaged or cut off/);
  }
});
