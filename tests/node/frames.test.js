import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import fc from "fast-check";
import { frameStats, readFrameStream, readFrames } from "../../build/web/frames/index.js";
import { NumberReader } from "../../build/web/frames/numbers.js";
import {
  assertFrames,
  assertRefused,
  lengthsIn,
  lines,
  SAVED_AGAIN,
  ticks,
} from "./frame-files.js";
import { assertNear } from "./near.js";
import { SEEDED } from "./seeded.js";

const FOLDER = "tests/fixtures/captures";
const fixture = (name) => readFileSync(`${FOLDER}/${name}`, "utf8");
const NAMES = readdirSync(FOLDER).filter((name) => name !== "README.md");
const LENGTHS = fixture("lengths.txt").trim().split("\n").map(Number);

for (const name of NAMES) {
  test(`${name} gives the frames that it was made from`, () => {
    assertFrames(lengthsIn(fixture(name)), LENGTHS);
    if (!name.endsWith(".csv")) return;
    for (const save of Object.values(SAVED_AGAIN))
      assertFrames(lengthsIn(save(fixture(name))), LENGTHS);
  });
}

test("frames that a driver generated are not the game's", () => {
  const rows = LENGTHS.map((ms) => `g.exe,4,0x1,AMD AFMF,0.0,NA\ng.exe,4,0x1,Application,${ms},NA`);
  const text = lines([
    "Application,ProcessID,SwapChainAddress,FrameType,FrameTime,GPUBusy",
    ...rows,
  ]);
  for (const save of [String, ...Object.values(SAVED_AGAIN)])
    assertFrames(lengthsIn(save(text)), LENGTHS);
  assert.match(readFrames(text).notes.at(-1).text, /Left out 24 generated frames/);
});

describe("real captures", {
  skip: !existsSync(process.env.CAPTURES ?? "") && "set CAPTURES",
}, () => {
  for (const [name, program, frames, seconds, worstMs] of [
    ["presentmon-v1", "PresentBench.exe", 259, 2.914, 12.142],
    ["presentmon-v2", "PresentBench.exe", 258, 2.903, 12.165],
    ["presentmon-current", "PresentBench.exe", 258, 2.903, 12.142],
    ["presentmon-2.0.0", "dwm.exe", 197, 4.804, 440.02],
    ["presentmon-old-farcry", "FarCryNewDawn.exe", 1171, 15.256, 80.095],
    ["capframex-re2", "re2.exe", 2982, 10.411, 4.453],
    ["ocat-metro", "MetroExodus.exe", 2502, 25.386, 17.945],
  ]) {
    test(`${name}, as recorded and as saved again`, () => {
      const text = readFileSync(`${process.env.CAPTURES}/${name}.csv`, "utf8");
      const { stats, streams, lengthsMs } = readFrames(text);
      assert.deepEqual([streams[0].name.split(" ")[0], stats.frames], [program, frames]);
      assertNear(stats.seconds, seconds, 5e-4);
      assertNear(stats.worstMs, worstMs, 5e-4);
      for (const [how, save] of Object.entries(SAVED_AGAIN)) {
        assert.deepEqual(readFrames(save(text)).lengthsMs, lengthsMs, how);
      }
    });
  }
});

test("lists are read as people write them", () => {
  for (const text of [
    "16.5\n17\n16.25",
    "16,5\n17\n16,25\n",
    "16.5, 17, 16.25",
    "16.5 17 16.25",
    "16,5;17;16,25",
    "16.5,\r17,\r16.25,\r",
    "# my game\n16.5 ms\n17 ms\n16.25 ms",
    "My laptop, on battery\n16,5\n17,0\n16,25",
    "Frame times\n100\n116.5\n133.5\n149.75",
    '"990.5"\n"1,007.0"\n"1,024.0"\n"1,040.25"',
    "990,5\n1.007,0\n1.024,0\n1.040,25",
    "1\t16.5\n2\t17\n3\t16.25",
    "dt (s)\n0.0165\n0.017\n0.01625",
    "frame,frametime_us\n1,16500\n2,17000\n3,16250",
    "time,delta\ns,ms\n1,16.5\n1.2,17\n1.3,16.25",
    'note,dt\n"two\nlines",16.5\n27" screen,17\n,16.25',
    "# frame, dt\n1,16.5\n2,17\n3,16.25",
    "Frame times at 60 fps\n16.5\n17\n16.25",
    "total,dt\n5,16.5\n9,17\n2,16.25\nAverage,16.583\nMax,17",
    '{"t": 0, "dt": 16.5}\n{"t": 17, "dt": 17}\n{"t": 33.25, "dt": 16.25}\n',
    "[1.65E+01, 17, 16.25]",
    "[[1, 16.5], [2, 17], [3, 16.25]]",
    '{"fps": 60, "timestamps": [0, 16.5, 33.5, 49.75]}',
    '{"Runs": [{"CaptureData": {"TimeInSeconds": [0, 1, 2], "MsBetweenPresents": [16.5, 17, 16.25]}}]}',
  ]) {
    assert.deepEqual(lengthsIn(text), [16.5, 17, 16.25], text);
  }
});

test("bare numbers are timestamps only if they never fall and end higher", () => {
  assert.deepEqual(lengthsIn("0\n16\n16\n50"), [16, 0, 34]);
  assert.deepEqual(lengthsIn("16\n16\n16"), [16, 16, 16]);
  assert.deepEqual(lengthsIn("16\n33\n17"), [16, 33, 17]);
  assert.deepEqual(lengthsIn("16\n17\n50", { kind: "lengths" }), [16, 17, 50]);
});

test("each assumption is told with its setting, and a setting replaces it", () => {
  const settingsIn = (...input) => readFrames(...input).notes.map(({ setting }) => setting);
  assert.deepEqual(settingsIn("16,5\n17\n16"), ["decimal", "kind", "unit"]);
  assert.deepEqual(settingsIn("16,5\n17", { decimal: "comma", kind: "lengths", unit: "ms" }), []);
  assert.deepEqual(settingsIn(fixture("presentmon-2.csv")), ["column", "stream"]);
  assert.deepEqual(lengthsIn("0\n0.02\n0.05", { unit: "s" }), [20, 30]);
  assert.deepEqual(lengthsIn("16,17,18\n19,15", { column: "all" }), [16, 17, 18, 19, 15]);
  assert.deepEqual(lengthsIn("a,b\n9,20\n7,18", { column: "B" }), [20, 18]);
  assert.deepEqual(lengthsIn("9.5,20\n7.5,18", { column: 2 }), [20, 18]);
});

test("the stream with the most frames is taken, and the others are offered", () => {
  const text = fixture("presentmon-1.csv");
  assert.deepEqual(
    readFrames(text).streams.map(({ frames }) => frames),
    [24, 8, 3],
  );
  for (const stream of [2, "DWM", "988"]) {
    assert.deepEqual(lengthsIn(text, { stream }), new Array(8).fill(16.667));
  }
  assert.throws(() => readFrames(text, { stream: 9 }), /no stream 9; choose from 1 "game.exe/);
});

test("joined captures are read on, and a row that is cut off is left out aloud", () => {
  const text = fixture("capframex.csv");
  assertFrames(lengthsIn(text + text), [...LENGTHS, ...LENGTHS]);
  const { lengthsMs, notes } = readFrames(text.slice(0, text.lastIndexOf(",") - 2));
  assertFrames(lengthsMs, LENGTHS.slice(0, -1));
  assert.match(notes.at(-1).text, /1 row with no value, from line 28/);
});

test("what is absurd, unclear or foreign is refused with its cause", () => {
  for (const [text, message, setting] of [
    [lines(ticks(50, 1 / 60)), /in ms, they would/, "unit"],
    [lines(ticks(50, 16667)), /usual frame would last 16.67 s/, "unit"],
    ["16\n16\n16\n17", /3000 frames a second/, "kind"],
    ["16\n16\n16\n50", /no time/, "kind"],
    [lines([...ticks(99, 0, 16), 500]), /no time/, "kind"],
    [lines([...ticks(30, 16), 400, 496]), /number 31 falls from 464 to 400/],
    [`dt\n${lines(ticks(50, 16))}`, /heading says lengths/, "kind"],
    ["timestamp\n0\n16\n12", /must not fall/, "kind"],
    ["timestamp\n960\n976\n992\n1.008\n1.024\n1.040", /falls from 992/, "decimal"],
    ["16\n-3\n17", /frame 2 would last -3 ms/],
    [lines([...ticks(20, 0, 17), "1,016", 16]), /line 21.*thousands/, "decimal"],
    ["16.5\n17.5\n1,016\n16.5\n17.5", /line 3/, "decimal"],
    ["1,17\n2,16\n3,17\n4,17\n5,16\n6,17\n7,17\n8,16", /frame number/, "decimal"],
    ["frame,dt\n1,16,5\n2,17,1", /line 2 has 3 cells/, "decimal"],
    ["16.5,17.5\n16.5,16.5", /2 columns of numbers and no header/, "column"],
    ["item,price\nnail,12\nsaw,30\naxe,25", /"price".*PresentMon/, "column"],
    ["frame,dt\n1,\n2,\n3,", /"frame", count the rows/],
    ["frame,dt\n1,#DIV/0!\n2,17\n3,16", /line 2: "#DIV\/0!" is not a number/],
    ["16\n17\n#DIV/0!\n16", /line 3/],
    ["fps\n60\n59\n60", /frame rates/],
    ['dt\n16\n"17\n16', /line 3: a quotation mark/],
    ["[16, null, 17]", /item 2: null/],
    ["[16, 17", /JSON is broken/],
    ["", /PresentMon, OCAT or CapFrameX/],
    ["<html><p>Hello</p></html>", /PresentMon, OCAT or CapFrameX/],
    ["1\x006\x00\n\x00", /not UTF-8/],
  ]) {
    assertRefused(text, message, setting ? [setting] : []);
  }
});

test("input past a limit is refused", async () => {
  await assert.rejects(readFrameStream([], {}, 3e9), /limit is 2,000,000,000 bytes/);
  const programs = ticks(2100, 1).map((id) => `a.exe,${id},16`);
  assert.throws(
    () => readFrames(`Application,ProcessID,FrameTime\n${lines(programs)}`),
    /1,000 streams/,
  );
});

test("where the text is cut into pieces makes no difference", async () => {
  const text = fixture("presentmon-1.csv").repeat(12).replaceAll("\n", "\r\n");
  const whole = readFrames(`${text}game.exe`);
  for (const size of [1, 7, 1025]) {
    const pieces = `${text}game.exe`.match(new RegExp(`[^]{1,${size}}`, "g"));
    assert.deepEqual(await readFrameStream(pieces), whole);
  }
});

test("a long array of records reads the same in batches, whatever its strings hold", () => {
  const lengths = ticks(20_000, 1).map((at) => 10 + ((at * 7) % 13));
  for (const note of ["", "}", '"},{"']) {
    const records = lengths.map((dt) => ({ note: note.repeat(9), dt, at: { x: 1 } }));
    assert.deepEqual(lengthsIn(JSON.stringify(records, null, 1)), lengths);
    assertRefused(JSON.stringify(records.with(15_000, {})), /item 15001: undefined/);
    assertRefused(JSON.stringify(records).slice(0, -1), /JSON is broken/);
  }
  const runs = JSON.stringify(ticks(40, 1).map((run) => ({ dt: lengths.slice(0, 2000 + run) })));
  assert.equal(readFrames(runs).streams.length, 40);
});

test("any frames come back from any layout", () => {
  // From 2 to 90 ms: frames beyond 2,000 a second, or slower than 1, are refused on purpose.
  const ms = fc.integer({ min: 2000, max: 90_000 }).map((us) => us / 1000);
  const saves = fc.constantFrom(...Object.values(SAVED_AGAIN));
  const roundTrip = (lengths, save) => {
    const rows = lengths.map((length, at) => `${at},${length.toFixed(3)}`);
    assertFrames(lengthsIn(save(`frame,dt\n${lines(rows)}\n`)), lengths);
  };
  fc.assert(
    fc.property(fc.array(ms, { minLength: 3, maxLength: 500, size: "max" }), saves, roundTrip),
    {
      ...SEEDED,
      numRuns: SEEDED.numRuns / 5,
    },
  );
});

test("a number is read as Number() reads it, with either decimal mark", () => {
  const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
  const agrees = (whole, fraction, zeros) => {
    const [text, expected] = [
      `${whole}.${fraction}${"0".repeat(zeros)}`,
      Number(`${whole}.${fraction}`),
    ];
    assert.equal(new NumberReader("point").read(text), expected);
    assert.equal(new NumberReader("comma").read(text.replace(".", ",")), expected);
    assert.equal(new NumberReader().read(whole + fraction), Number(whole + fraction));
  };
  fc.assert(fc.property(digits(18), digits(26), fc.nat(20), agrees), SEEDED);
});

test("statistics find the display behind real browsers' frames", () => {
  for (const [name, hz, tickMs, missed] of [
    ["chromium-default", 60, 0.1, 0],
    ["chromium-hitch-500ms", 60, 0.1, 87],
    ["chromium-cpu-throttle-6x", 60, 0.1, 394],
    ["firefox-144", 144, 0.02, 1],
    ["firefox-240", 240, 0.02, 4],
    ["firefox-rfp", 60, 16.667, 0],
    ["webkitgtk-default", 60, 1, 4],
  ]) {
    const { stats } = readFrames(readFileSync(`tests/fixtures/frames/${name}.txt`, "utf8"));
    assertNear(stats.refreshHz, hz, 0.1);
    assertNear(stats.missedFrames, missed, 1);
    assert.equal(stats.clockTickMs, tickMs, name);
  }
});

test("two unrelated frame lengths show no refresh rate", () => {
  const lengths = Array.from({ length: 200 }, (_, at) => (at % 4 ? 50 : 190));
  assert.equal(frameStats(lengths).refreshHz, null);
});

test("no frame is called missed for a change of rate, on any clock", () => {
  const rates = fc.uniqueArray(fc.constantFrom(60, 75, 90, 100, 120, 144, 165, 240), {
    minLength: 2,
    maxLength: 2,
  });
  // The loop needs 48 frames to tell a rate, and a card's 10 s is split anywhere from 2 s to 8.
  const firstSeconds = fc.integer({ min: 2, max: 8 });
  const missesNone = ([first, then], seconds, tickMs, phaseMs) => {
    const stamps = [
      ...ticks(first * seconds, 1000 / first, phaseMs),
      ...ticks(then * (10 - seconds), 1000 / then, phaseMs + 1000 * seconds),
    ].map((ms) => Math.floor(ms / tickMs + 1e-6) * tickMs);
    const stats = frameStats(stamps.slice(1).map((ms, at) => ms - stamps[at]));
    assert.equal(stats.missedFrames, 0);
    const found = [stats.refreshHz, stats.otherRefreshHz].sort((a, b) => a - b);
    assertNear(found[0], Math.min(first, then), 0.5);
    assertNear(found[1], Math.max(first, then), 0.5);
  };
  const ticksMs = fc.constantFrom(0.005, 0.02, 0.1, 1);
  fc.assert(
    fc.property(
      rates,
      firstSeconds,
      ticksMs,
      fc.nat(999).map((it) => it / 7),
      missesNone,
    ),
    SEEDED,
  );
});

test("percentiles agree with sorting", () => {
  const agrees = (lengths) => {
    const sorted = lengths.toSorted((a, b) => a - b);
    const stats = frameStats(lengths);
    for (const [key, share] of Object.entries({
      p5Ms: 0.05,
      medianMs: 0.5,
      p99Ms: 0.99,
      worstMs: 1,
    })) {
      const place = share * (sorted.length - 1);
      const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
      assertNear(stats[key], low + (place % 1) * (high - low), 1e-9);
    }
  };
  fc.assert(fc.property(fc.array(fc.nat(40), { minLength: 1, size: "medium" }), agrees), SEEDED);
});
