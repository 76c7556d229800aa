// What the compare page says about machines whose frames are known exactly.
import assert from "node:assert/strict";
import { test } from "node:test";
import { examine } from "../../build/web/cards/machine.js";
import { difference } from "../../build/web/pages/compare/contrasts.js";
import { aboutTheFall, factsAbout } from "../../build/web/pages/compare/sentences.js";
import { cardOf } from "./made-cards.js";

/** `count` frames at `hz`, stamped by a clock with Chromium's tick of 0.1 ms. */
function steady(hz, count) {
  const stamp = (frame) => Math.round((10_000 * frame) / hz);
  return Array.from({ length: count }, (_, at) => (stamp(at + 1) - stamp(at)) / 10);
}

const machineOf = (frames, changes) => examine(cardOf(frames, { label: "Ada", ...changes }));

function fact(machine, term) {
  const { value, meaning } = factsAbout(machine).find((it) => it.term === term);
  return `${value} | ${meaning}`;
}

const clean = machineOf(steady(60, 600));
const stalled = machineOf([...steady(60, 240), 2000, ...steady(60, 240)]);

test("a 601st step is named as the cause of two clean machines' difference", () => {
  const words = difference(machineOf(steady(60.002, 601)), clean);
  // One more step at the end of the fall is 9.81 m/s² x 601/60 s x 1/60 s.
  assert.match(words, /Ada took 601 steps and this machine 600: one more frame.* 1\.64 m apart/);
  assert.doesNotMatch(words, /uneven|missed/);
  assert.match(difference(clean, clean), /Each took 600 steps.* 0 mm apart/);
});

test("missed frames and another rate are each named when they are the cause", () => {
  const missing = steady(60, 570).map((ms, at) => (at % 19 ? ms : ms + 16.7));
  assert.match(
    difference(machineOf(missing), clean),
    /about 60 frames a second. Ada missed 30 frames/,
  );
  assert.match(difference(machineOf(steady(144, 1440)), clean), /Ada made 144 .* this machine 60,/);
});

test("a stall is called a stall, and not a frame rate", () => {
  assert.match(
    difference(stalled, clean),
    /^Both run at about 60 .* Ada had a stall of 2 s\..*drops/,
  );
  assert.match(difference(clean, stalled), /This machine had a stall of 2 s/);
  assert.match(
    fact(stalled, "Refresh rate"),
    /^60 Hz .* at its intended speed here between stalls/,
  );
  assert.match(
    fact(stalled, "Missed frames"),
    /^119 .* stall of 2 s. Apart from that, every refresh/,
  );
  // The accumulator keeps 250 ms of a frame.
  assert.match(aboutTheFall(stalled), /dropped 1\.75 s/);
});

test("a slow machine and a coarse clock have no stalls", () => {
  const coarse = Array.from({ length: 600 }, (_, at) => (at % 12 ? 0 : 200));
  for (const frames of [steady(5, 50), coarse]) assert.deepEqual(machineOf(frames).stallsMs, []);
});

test("a steady 100 Hz is not called a 10 ms clock", () => {
  assert.match(fact(machineOf(steady(100, 1000)), "Clock resolution"), /^No rounding seen/);
  assert.match(fact(clean, "Clock resolution"), /^0\.1 ms/);
});

test("a change from 60 to 144 Hz is told as one, with no missed frames", () => {
  const moved = machineOf([...steady(60, 300), ...steady(144, 720)]);
  assert.match(fact(moved, "Refresh rate"), /^144 Hz \| It was 60 Hz for a while/);
  assert.match(fact(moved, "Missed frames"), /^0 \| Every refresh/);
  // Its mean of 102 frames a second is within 2% of a steady 100 Hz, but they are not alike.
  const words = difference(moved, machineOf(steady(100, 1000)));
  assert.match(words, /Ada spent part of the time at 60 Hz and part at 144/);
  assert.doesNotMatch(words, /missed|Both/);
});

test("Safari's cap and power saving are mentioned beside a rate that they may explain", () => {
  const about = (hz, browser, system) =>
    fact(machineOf(steady(hz, 10 * hz), { browser, system }), "Refresh rate");
  assert.match(about(60, "Safari", "macOS"), /Safari holds pages near 60 Hz.*Low Power Mode/);
  assert.match(about(30, "Chrome", "iPadOS"), /Low Power Mode/);
  assert.match(about(30, "Chrome", "Windows"), /power saving/);
  assert.doesNotMatch(about(60, "Chrome", "macOS") + about(120, "Safari", "iOS"), /may be faster/);
});
