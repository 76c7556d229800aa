// Cards made from the recorded browser frames, for tests and benchmarks.
import { readFileSync } from "node:fs";
import { BATTERY, batteryHash } from "../../build/web/cards/battery.js";
import { cardToFragment } from "../../build/web/cards/card.js";
import { readFrames } from "../../build/web/frames/index.js";
import { packFrames } from "../../build/web/text/frame-text.js";

const hash = await batteryHash();

export const recorded = (name) =>
  readFrames(readFileSync(`tests/fixtures/frames/${name}.txt`, "utf8")).lengthsMs;

export const cardOf = (lengthsMs, changes = {}) => ({
  label: "",
  browser: "Firefox",
  system: "Linux",
  timerTickMs: 1,
  stepsPerSecond: 123_456_789,
  battery: BATTERY,
  hash,
  frames: packFrames(lengthsMs),
  ...changes,
});

export const linkTo = (card) =>
  `https://example.org/timestep-lab/compare.html${cardToFragment(card)}`;

/** A class's chat log: four machines in ten are faster than 60 Hz, and no two cards are the same. */
export function chatLog(count) {
  const names = ["default", "120", "default", "144", "rfp", "144", "240"].map(
    (it) => `firefox-${it}`,
  );
  const cards = [...names, "chromium-default", "chromium-busy-20ms", "webkitgtk-default"].map(
    recorded,
  );
  const lines = Array.from({ length: count }, (_, at) => {
    const frames = Float64Array.from(cards[at % cards.length]);
    frames[at % 400] += (at % 97) / 10;
    const card = cardOf(frames, { label: `Student ${at + 1}`, stepsPerSecond: 1e8 + 7919 * at });
    return `[10:${10 + (at % 50)}] student${at + 1}: here is mine ${linkTo(card)}`;
  });
  return `${lines.join("\n")}\n`;
}
