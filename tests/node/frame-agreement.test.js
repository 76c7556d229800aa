// A file's clock, lengths and rates must agree, and rates, samples and summaries are never frames.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readFrames } from "../../build/web/frames/index.js";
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
import { SEEDED } from "./seeded.js";

const STAMPS = stampsOf(SIXTY);
const wobble = (at) => ((at * 7) % 10) / 10;
const timeOfDay = (ms) => new Date(Date.UTC(2026, 0, 1, 12) + ms).toISOString();

/** The same table as a JSON list of records. */
function asRecords(text) {
  const [keys, ...rows] = text
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  const value = (cell) => (Number.isNaN(+cell) ? cell : +cell);
  return JSON.stringify(
    rows.map((row) => Object.fromEntries(keys.map((key, at) => [key, value(row[at])]))),
  );
}
const FORMS = [String, asRecords, ...Object.values(SAVED_AGAIN)];

test("lengths that agree with the clock are read, and the clock settles their unit", () => {
  for (const text of [
    table("timestamp,dt", 60, (at) => [STAMPS[at + 1], SIXTY[at]]),
    table("start,duration", 60, (at) => [STAMPS[at], SIXTY[at]]),
    table("now,dt", 60, (at) => [STAMPS[at + 1], (SIXTY[at] / 1000).toFixed(4)]),
    table("time (s),frametime", 60, (at) => [
      (STAMPS[at] / 1000).toFixed(4),
      Math.round(SIXTY[at] * 1000),
    ]),
    table("elapsed,frametime", 60, (at) => [(STAMPS[at] / 1000).toFixed(2), SIXTY[at]]),
    table("seconds,dt", 60, (at) => [Math.floor(STAMPS[at] / 1000), SIXTY[at]]),
    table("date,dt", 60, (at) => [timeOfDay(STAMPS[at]), SIXTY[at]]),
    table("fps,frametime", 60, (at) => [(1000 / SIXTY[at]).toFixed(1), SIXTY[at]]),
    table("frame,dt,avg_dt,max_dt", 60, (at) => [at, SIXTY[at], 16.7, 50]),
    table("time,fps", 61, (at) => [STAMPS[at], 60 + wobble(at)]),
    table("timestamp,target fps", 61, (at) => [STAMPS[at], 144]),
  ]) {
    for (const form of FORMS) assertFrames(lengthsIn(form(text)), SIXTY);
  }
});

test("lengths that the clock contradicts are passed over, unless they are asked for", () => {
  for (const [heading, lengthAt, why] of [
    ["duration", (at) => 2 + wobble(at), /not the time between frames/],
    ["frametime", (at) => 12 + wobble(at), /not the time between frames/],
    ["dt", () => 33.333, /not the time between frames/],
    ["dt", () => 16.667, /cuts long frames short/],
    ["delta", (at) => Math.min(SIXTY[at - 1] ?? 16.7, 33.3), /cuts long frames short/],
  ]) {
    const text = table(`timestamp,${heading}`, 61, (at) => [STAMPS[at], lengthAt(at)]);
    for (const form of FORMS) assertFrames(lengthsIn(form(text)), SIXTY);
    assert.match(notesOn(text), why);
    assertFrames(lengthsIn(text, { column: heading }), ticks(61, 1).map(lengthAt));
    assertFrames(lengthsIn(text, { kind: "timestamps" }), SIXTY);
  }
});

test("a pause that the lengths leave out is no frame, and is told", () => {
  const text = table("timestamp,dt", 60, (at) => [
    STAMPS[at + 1] + (at > 20 ? 9000 : 0),
    SIXTY[at],
  ]);
  assertFrames(lengthsIn(text), SIXTY);
  assert.match(notesOn(text), /differ by 9 s in all/);
});

test("rates, samples and summaries are refused, and no setting is offered", () => {
  const fps = (at) => 60 + wobble(at);
  const ms = (at) => 16 + wobble(at);
  for (const [text, message] of [
    ...["FPS (avg)", "currentFps", "Framerate", "frames/s", "refresh_hz", "1% Low FPS"].map(
      (heading) => [table(heading, 30, (at) => [fps(at)]), /frame rates/],
    ),
    [table("frame,fps,min fps", 30, (at) => [at, fps(at), 50 + wobble(at)]), /frame rates/],
    [table("time,fps", 30, (at) => [100 * at, fps(at)]), /samples 100 ms apart/],
    [table("time,fps", 30, (at) => [at, fps(at)]), /samples 1000 ms apart/],
    [table("timestamp,fps", 30, (at) => [500 * at, 60]), /samples 500 ms apart/],
    [table("timestamp,fps", 30, (at) => [20 * at, 4 * fps(at)]), /samples 20 ms apart/],
    [table("time,frametime", 30, (at) => [250 * at, ms(at)]), /samples.* 250 ms apart/],
    [table("time,frametime", 30, (at) => [at, ms(at)]), /samples.* 1000 ms apart/],
    [table("time,frametime", 30, (at) => [5 * at, ms(at)]), /samples.* 5 s apart/],
    [
      table("Date,Frame Time [ms]", 30, (at) => [timeOfDay(2000 * at), ms(at)]),
      /samples.* 2000 ms/,
    ],
    [table("frame,timestamp", 30, (at) => [10 * at, 166.7 * at]), /"frame" has 10 to a row/i],
    [table("second,frames", 30, (at) => [at, 60]), /"frames" has 60 to a row/i],
    [table("fps,duration", 30, (at) => [fps(at), 2 + wobble(at)]), /not a whole frame/],
    [
      table("run,duration,avg fps,1% low", 9, (at) => [at, 30 + wobble(at), fps(at), 41]),
      /summary/,
    ],
    [table("Average Frame Time", 9, (at) => [ms(at)]), /summary/],
    [table("frametime,count", 9, (at) => [10 + at, (7 * at) % 5]), /summary/],
    [table("percentile,frametime", 4, (at) => [[50, 90, 95, 99][at], 16 + at * at]), /summary/],
  ]) {
    for (const form of FORMS) assertRefused(form(text), message);
  }
  assertRefused("# fps\n60\n59\n60", /frame rates/);
  assertRefused("avg,16.7\nmin,12\nmax,40\np99,33", /summary/);
  const polled = table("time,fps", 30, (at) => [100 * at, fps(at)]);
  assertRefused(polled, /samples/, [], { column: "time", kind: "timestamps", unit: "ms" });
  assertRefused(polled, /frame rates/, [], { column: 2, kind: "lengths", unit: "ms" });
});

test("a missing timestamp takes its two frames with it, and invents none", () => {
  for (const missing of ["", "NA"]) {
    const text = table("frame,timestamp", 61, (at) => [at, at === 10 ? missing : STAMPS[at]]);
    assertFrames(lengthsIn(text), SIXTY.toSpliced(9, 2));
    assert.match(notesOn(text), /1 row with no value, from line 12/);
  }
  for (const cleared of ["", '""'])
    assertFrames(lengthsIn(lines(STAMPS.with(10, cleared))), SIXTY.toSpliced(9, 2));
  for (const at of [10, 41]) assertFrames(lengthsIn(lines(STAMPS.toSpliced(at, 0, ""))), SIXTY);
  const work = table("timestamp,duration", 61, (at) => [at === 10 ? "#REF!" : STAMPS[at], 2]);
  assertFrames(lengthsIn(work), SIXTY.toSpliced(9, 2));
  assert.match(notesOn(work), /1 row with no number in "timestamp"/);
  const both = table("timestamp,dt", 60, (at) => [at === 10 ? "" : STAMPS[at], SIXTY[at]]);
  assertFrames(lengthsIn(both), SIXTY);
});

test("joined runs of timestamps are read on, with no frame across the join", () => {
  const twice = [...SIXTY, ...SIXTY];
  assertFrames(lengthsIn(lines([...STAMPS, ...STAMPS])), twice);
  assertFrames(lengthsIn(JSON.stringify([...STAMPS, ...stampsOf(SIXTY, 0)])), twice);
  assertFrames(lengthsIn("0\n17\n33\n50\n0\n17\n33\n50"), [17, 16, 17, 17, 16, 17]);
  assert.match(notesOn(lines([...STAMPS, ...STAMPS])), /Joined 2 runs/);
  const later = lines(["timestamp", ...STAMPS, "timestamp", ...stampsOf(SIXTY, 90_000)]);
  assertFrames(lengthsIn(later), twice);
  const inSeconds = [...STAMPS, ...STAMPS].map((ms) => ms / 1000);
  assertRefused(lines(inSeconds), /as timestamps in s they would be 58/, ["unit"]);
  const creeping = ticks(200, 1).map((at) => 16 + (at % 30) / 10);
  assertFrames(lengthsIn(lines(creeping)), creeping);
  assertRefused(lines(stampsOf(SIXTY, 0).toReversed()), /like timestamps, but they fall/);
  assertRefused(lines(STAMPS.with(30, 9999)), /number 32 falls from 9999/);
});

test("any run of timestamps comes back, whatever is joined to it", () => {
  // From 2 to 90 ms, and 20 or more to a run: shorter uneven runs cannot be told from lengths.
  const run = fc.array(
    fc.integer({ min: 2000, max: 90_000 }).map((us) => us / 1000),
    { minLength: 20 },
  );
  const comesBack = (runs) =>
    assertFrames(lengthsIn(lines(runs.flatMap((it) => stampsOf(it, 0)))), runs.flat());
  fc.assert(fc.property(fc.array(run, { minLength: 1, maxLength: 4 }), comesBack), SEEDED);
});

test("following a refusal's hint gives the right frames", () => {
  // From 3 to 90 ms, so that no other unit gives a rate between 1 and 2,000 frames a second.
  const lengths = fc.array(
    fc.integer({ min: 3000, max: 90_000 }).map((us) => us / 1000),
    { minLength: 20 },
  );
  const units = fc.constantFrom(["s", 1e-3], ["us", 1e3], ["ns", 1e6]);
  const leadsRight = (frames, [unit, scale]) => {
    const text = lines(stampsOf(frames).map((ms) => (ms * scale).toFixed(6)));
    assertRefused(text, new RegExp(`; as timestamps in ${unit} they would be`), ["unit"]);
    assert.equal(readFrames(text, { unit }).stats.frames, frames.length);
  };
  fc.assert(fc.property(lengths, units, leadsRight), SEEDED);
});
