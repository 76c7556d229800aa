// Links: what they hold, that they come back whole, and what a bad one says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { CHART_NAMES, fromAttributes } from "../../build/web/experiment/attributes.js";
import { laneLabels, laneSettings, SHARED_ONLY } from "../../build/web/experiment/experiment.js";
import { explain } from "../../build/web/experiment/explain.js";
import { attributesInQuery, experimentToQuery } from "../../build/web/experiment/link.js";
import { PRESETS } from "../../build/web/experiment/presets.js";
import { Simulation } from "../../build/web/experiment/simulation.js";
import { PARAMS } from "../../build/web/generated/schema.js";
import { anyValue } from "./any-settings.js";
import { damagedCopyOf, SEEDED } from "./seeded.js";

const open = (query) => fromAttributes(attributesInQuery(query));

const meaning = (experiment) =>
  JSON.stringify([
    laneSettings(experiment),
    laneLabels(experiment),
    experiment.lanes.map(({ frames }) => frames && [...frames]),
    ...["preset", "charts", "controls", "rate", "lap", "input"].map((key) => experiment[key]),
  ]);

const someOf = (keys) =>
  fc.record(Object.fromEntries(keys.map((key) => [key, anyValue(PARAMS[key])])), {
    requiredKeys: [],
  });

const anyLane = fc
  .tuple(
    someOf(Object.keys(PARAMS).filter((key) => !SHARED_ONLY.includes(key))),
    fc.option(fc.string({ unit: "grapheme", maxLength: 12 }), { nil: undefined }),
    fc.option(fc.string({ unit: fc.constantFrom(...'%,;:&#+=2C5 <"') }), { nil: undefined }),
    fc.option(fc.constant([0, 0.25, 0.125]), { nil: undefined }),
  )
  .map(([own, label, awkward, frames]) => ({ ...own, label: (awkward ?? label)?.trim(), frames }));

const anyExperiment = fc
  .record({
    base: fc.constantFrom({}, ...Object.keys(PRESETS).map((preset) => ({ preset }))),
    settings: someOf(Object.keys(PARAMS)),
    lanes: fc.array(anyLane, { minLength: 1, maxLength: 8, size: "xsmall" }),
    charts: fc.subarray(CHART_NAMES),
    rate: fc.double({ min: 0.001, max: 100, noNaN: true }),
  })
  .map(({ base, ...changes }) => ({ ...fromAttributes(base), ...changes }));

test("any experiment comes back from its link, by way of a real URL", () => {
  const comesBack = (experiment) => {
    const { hash } = new URL(`https://example.org/#${experimentToQuery(experiment)}`);
    assert.equal(meaning(open(hash.slice(1))), meaning(experiment));
  };
  fc.assert(fc.property(anyExperiment, comesBack), SEEDED);
});

test("a link holds its version and only what was changed", () => {
  for (const preset of Object.keys(PRESETS)) {
    assert.equal(experimentToQuery(fromAttributes({ preset })), `v=1&preset=${preset}`);
  }
  const query = "v=1&scene=bounce&gravity=0&lanes=fps:30;loop:capped,fps:144";
  assert.equal(experimentToQuery(open(query)), query);
});

test("a setting replaces a preset's in every lane, but not that of lanes given with it", () => {
  const rates = (query) => laneSettings(open(query)).map(({ fps }) => fps);
  assert.deepEqual(rates("preset=per-frame&fps=75"), [75, 75, 75]);
  assert.deepEqual(rates("preset=per-frame&fps=75&lanes=default;fps:1/0.04"), [75, 25]);
});

test("lanes are named by what sets them apart", () => {
  assert.deepEqual(laneLabels(open("preset=drift")), [
    "30 fps",
    "60 fps",
    "144 fps",
    "240 fps",
    "This screen",
  ]);
  assert.deepEqual(laneLabels(open("lanes=loop:capped;loop:paced,step-hz:30")), [
    "Capped dt",
    "Paced",
  ]);
  assert.deepEqual(laneLabels(open("lanes=gravity:1;label:Moon")), ["Gravity 1 m/s²", "Moon"]);
});

test("no two lanes have the same name", () => {
  assert.deepEqual(laneLabels(open("lanes=default;default;label:60 fps (2)")), [
    "60 fps",
    "60 fps (2)",
    "60 fps (2) (2)",
  ]);
  assert.deepEqual(laneLabels(open("lanes=label:Mine;label:Mine,loop:paced;fps:30")), [
    "Mine, Variable dt",
    "Mine, Paced",
    "Variable dt, 30 fps",
  ]);
  const areDistinct = (experiment) =>
    new Set(laneLabels(experiment)).size === experiment.lanes.length;
  fc.assert(fc.property(anyExperiment, areDistinct), SEEDED);
});

test("a game's link replays it, wherever the player scrubbed to between keys", () => {
  const move = fc.tuple(fc.double({ min: 0, max: 3, noNaN: true }), fc.nat(7));
  const hashesAt = (simulation, seconds) => {
    simulation.seek(seconds);
    simulation.work();
    return simulation.lanes.map(({ lane }) => lane.hash());
  };
  const replays = (loop, moves) => {
    const played = new Simulation(open(`preset=jump&seconds=3&loop=${loop}`));
    played.startGame();
    for (const [seconds, keys] of moves) {
      hashesAt(played, seconds);
      played.press(keys);
    }
    const replayed = new Simulation(open(experimentToQuery(played.experiment)));
    assert.deepEqual(hashesAt(replayed, 3), hashesAt(played, 3));
    for (const simulation of [played, replayed]) simulation.destroy();
  };
  const anyLoop = fc.constantFrom(...Object.keys(PARAMS.loop.options));
  fc.assert(fc.property(anyLoop, fc.array(move), replays), SEEDED);
});

test("stored links of version 1 give the results that they always have", () => {
  for (const { query, labels, hashes } of JSON.parse(
    readFileSync("tests/fixtures/links-v1.json"),
  )) {
    const simulation = new Simulation(open(query));
    simulation.seek(Infinity);
    simulation.work();
    const lanes = simulation.lanes.map(({ label, lane }) => [label, lane.hash()]);
    assert.deepEqual(
      lanes,
      labels.map((label, index) => [label, hashes[index]]),
      query,
    );
  }
});

test("what social sites add to a link is ignored", () => {
  assert.equal(open("preset=jump&utm_source=feed&fbclid=x").preset, "jump");
});

test("a bad value is named, with what is allowed", () => {
  const cases = {
    "v=2": /v must be 1, not "2".*newer/,
    "fps=0": /fps must be a number from 0.1 to 100000, not 0/,
    "fps=": /fps must be a number .*, not ""/,
    "fps=59,94": /fps must be a number .*, not "59,94"/,
    "max-steps=2.5": /max-steps must be a whole number from 1 to 100000, or off, not 2.5/,
    "integrator=euler":
      /integrator must be one of explicit, semi-implicit, verlet, rk4, not "euler"/,
    "fsp=60": /"fsp" is not a setting; the settings are .*fps/,
    "__proto__=1": /"__proto__" is not a setting/,
    "preset=constructor": /preset must be one of per-frame, /,
    "lanes=fps:30;speeed:2": /"speeed" is not a setting/,
    "lanes=scene:race": /scene cannot differ between lanes/,
    [`lanes=${"default;".repeat(9)}`]: /1 to 8 lanes, not 9/,
    "lanes=frames:abc": /recording .*(cut|altered)/,
    "display=recorded": /no frames were given/,
    "charts=pie": /each of charts must be one of .*drift/,
    "controls=fps:90..30": /the end of fps's range must be a number from 90/,
    "rate=0": /rate must be a number from 0.001 to 100/,
    "input=0.9": /input must list/,
    "seconds=86400&fps=100000": /the limit is/,
    [`bodies=1000000&lanes=${"default;".repeat(5)}`]: /bodies must total at most 4000000/,
  };
  for (const [query, message] of Object.entries(cases)) {
    assert.throws(
      () => new Simulation(open(query)),
      (error) => message.test(explain(error)),
      query,
    );
  }
});

test("a damaged link opens or is refused by name, and never throws anything else", () => {
  const stored = JSON.parse(readFileSync("tests/fixtures/links-v1.json")).map(({ query }) => query);
  const opensOrRefuses = (query) => {
    try {
      assert.ok(new Simulation(open(query)).lanes.length > 0);
    } catch (error) {
      assert.equal(error.name, "InputError", error.stack);
    }
  };
  fc.assert(fc.property(damagedCopyOf(stored), opensOrRefuses), SEEDED);
});
