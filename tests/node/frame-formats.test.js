// Each tool's format, with what that tool really does to it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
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
  lengthsIn,
  lines,
  notesOn,
  SAVED_AGAIN,
  SIXTY,
  stampsOf,
  table,
  ticks,
} from "./frame-files.js";
import { traceEvents } from "./made-trace.js";
import { assertNear } from "./near.js";
import { damagedCopyOf, SEEDED } from "./seeded.js";

const fixture = (name) => readFileSync(`tests/fixtures/frame-files/${name}`, "utf8");
const SAVES = [String, ...Object.values(SAVED_AGAIN)];
const STAMPS = stampsOf(SIXTY);
const inNs = (ms) => Math.round(ms * 1e6) + 314_856_675e6;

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
  const log = (elapsedMs) =>
    "v1\nv0.8.1\n-----SYSTEM INFO-----\nos,cpu,gpu,ram\nLinux,A,B,16000000\n-----FRAME METRICS-----\n" +
    table("fps,frametime,cpu_load,gpu_load,elapsed", 60, (at) => [
      (1000 / SIXTY[at]).toFixed(3),
      SIXTY[at],
      20,
      80,
      Math.round(1e6 * elapsedMs(at)),
    ]);
  assertFrames(lengthsIn(log((at) => STAMPS[at + 1])), SIXTY);
  for (const interval of [1, 10, 20, 1000]) {
    const samples = log((at) => 300 + interval * at);
    assertRefused(samples, /samples.*log_interval=0/);
    assertRefused(samples, /samples.*log_interval=0/, [], { column: "frametime", unit: "ms" });
  }
});

const UNREAL_HEADER = "EVENTS,Exclusive/GameThread/Input,FrameTime,MaxFrameTime,GPUTime";
const UNREAL_PROFILE =
  table(UNREAL_HEADER, 60, (at) => [
    at % 3 ? "Cmd: a;Cmd: b" : "",
    0.02,
    SIXTY[at],
    33.3333,
    9,
    ...(at > 5 ? [1, 2] : []),
  ]) +
  `${UNREAL_HEADER},Late/One,Late/Two\n[HasHeaderRowAtEnd],1,[platform],Windows,[commandline]," -a, -b"\n`;

test("Unreal: a profile's rows grow, and its header comes again with a row of metadata", () => {
  for (const save of SAVES) assertFrames(lengthsIn(save(UNREAL_PROFILE)), SIXTY);
  assertFrames(
    lengthsIn(UNREAL_PROFILE.repeat(10)),
    ticks(10, 1).flatMap(() => SIXTY),
  );
});

test("Unreal: an FPS chart's percentiles are not frames", () => {
  const columns = "Frame (ms), GT (ms), RT (ms), GPU (ms),DynRes,Context";
  const chart =
    table(`Percentile,${columns}`, 3, (at) => [25 + 25 * at, 16.6 + at / 10, 3, 4, 9, 100, 0]) +
    table(`Time (sec),${columns}`, 60, (at) => [
      (STAMPS[at] / 1000 - 1).toFixed(2),
      SIXTY[at],
      3,
      4,
      9,
      100,
      0,
    ]);
  for (const save of SAVES) assertFrames(lengthsIn(save(chart)), SIXTY);
});

const gfxinfo = (window, stamps) =>
  `Window: ${window}\n50th percentile: 5ms\nHISTOGRAM: 5ms=0 6ms=0\n\n---PROFILEDATA---\n` +
  table("Flags,IntendedVsync,Vsync,OldestInputEvent,", stamps.length, (at) => [
    at % 9 ? 0 : 1,
    inNs(stamps[at]),
    inNs(stamps[at] + 1),
    "9223372036854775807",
    "",
  ]) +
  "---PROFILEDATA---\n\nView hierarchy:\n  30 views, 64.82 kB of render nodes\n";

test("Android: each window is a stream, and appended dumps are joined", () => {
  const windows = gfxinfo("a.game/Toast", STAMPS.slice(0, 4)) + gfxinfo("a.game/Main", STAMPS);
  assertFrames(lengthsIn(windows), SIXTY);
  assertFrames(lengthsIn(windows, { stream: "toast" }), SIXTY.slice(0, 3));
  const dumps = (...ranges) => ranges.map((it) => gfxinfo("Main", STAMPS.slice(...it))).join("");
  assertFrames(lengthsIn(dumps([0, 30], [10, 45], [10, 45], [44, 61])), SIXTY);
  assertFrames(lengthsIn(dumps([0, 20], [30, 61])), SIXTY.toSpliced(19, 11));
  assert.match(notesOn(dumps([0, 20], [30, 61])), /Left out 1 gap between dumps/);
  assertRefused(windows.replace(/(\d)(\d{5})\d{9}/g, "$1.$2E+14"), /spreadsheet has rounded/);
  const bars =
    "Applications Graphics Acceleration Info:\n\tDraw\tProcess\tExecute\n\t1.5\t2.5\t0.5\n";
  assertRefused(bars, /framestats/);
});

const LATENCY = `16666666\n${"0\t0\t0\n".repeat(5)}${lines(
  STAMPS.map((ms) => [inNs(ms - 20), inNs(ms), inNs(ms - 9)].join("\t")),
)}\n${inNs(3000)}\t9223372036854775807\t9223372036854775807\n\n`;

test("Android: SurfaceFlinger's empty and unfinished rows are not frames", () => {
  assertFrames(lengthsIn(LATENCY), SIXTY);
  assertFrames(lengthsIn(LATENCY + LATENCY), SIXTY);
  assertRefused("16666666\n0\t0\t0\n0\t0\t0\n", /name a layer/);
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

const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-16": utf16,
  "big-endian UTF-16": (text) => utf16(text).swap16(),
  gzip: (text) => gzipSync(text),
  "gzip of UTF-16": (text) => gzipSync(utf16(text)),
};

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

test("damaged files of every format give sound frames or an InputError", () => {
  const survives = (text, options) => {
    try {
      const { lengthsMs, stats, notes } = readFrames(text, options);
      assert.ok(stats.seconds > 0 && lengthsMs.every((ms) => ms >= 0 && ms < Infinity));
      for (const note of notes) assert.doesNotMatch(note.text, /undefined|[^"]\bNaN (ms|s)\b/);
    } catch (error) {
      assert.equal(error.name, "InputError", error.stack);
    }
  };
  const files = ["captures", "frame-files"].flatMap((folder) =>
    readdirSync(`tests/fixtures/${folder}`).map((name) =>
      readFileSync(`tests/fixtures/${folder}/${name}`, "utf8"),
    ),
  );
  const short = JSON.stringify(traceEvents(STAMPS.slice(0, 12)));
  const texts = [
    ...files,
    UNREAL_PROFILE,
    LATENCY,
    short,
    "16,5\n17",
    "[[1,2],[3]]",
    "a;b\n1;2",
    '[{"t":1,"dt":2},{"t":3,"dt":2}]',
  ];
  const options = fc.record(
    {
      kind: fc.constantFrom("timestamps", "lengths"),
      unit: fc.constantFrom("s", "ms", "ns"),
      column: fc.constantFrom("all", 1, 2, 5),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(damagedCopyOf(texts), fc.oneof(fc.constant({}), options), survives),
    SEEDED,
  );
});
