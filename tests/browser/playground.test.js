// The playground in real browsers. Live frames vary, so exact values are asserted on modelled lanes.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "../../dist/lib/index.js";
import { assertNear } from "../node/near.js";
import { hide } from "./browsers.js";
import {
  choose,
  control,
  enter,
  focusStage,
  hashOf,
  heading,
  isFinished,
  laneNames,
  numbers,
  press,
  problem,
  saved,
  scrubTo,
  waitForDescription,
  waitForHash,
} from "./playground-page.js";
import { playgroundSuite } from "./playground-suite.js";
import { clockPasses, frames, until } from "./waiting.js";

playgroundSuite("the playground", (visit) => {
  visit(
    "opens already running, with charts, from file://",
    pathToFileURL(resolve("dist/site/index.html")).href,
    async (page) => {
      assert.deepEqual(await laneNames(page), [
        "30 fps",
        "60 fps",
        "144 fps",
        "240 fps",
        "This screen",
      ]);
      await waitForDescription(page, /This screen: .* too low/);
      await waitForDescription(
        page,
        /^Drift from the exact answer \(m\).*30 fps: from 0 at 0 to −/,
      );
      await waitForDescription(page, /^Energy.*240 fps: from 1.00/);
      await scrubTo(page, 1);
      const table = await numbers(page, isFinished);
      assert.deepEqual(table.Position.slice(0, 4), [-492.135, -491.3175, -490.8406, -490.7044]);
      assert.equal(table["Final hash"][1], (await run()).hash);
    },
  );

  visit(
    "pauses, steps one frame, scrubs back and restarts",
    "#v=1&lanes=fps:30;fps:120",
    async (page) => {
      await scrubTo(page, 0.5);
      await numbers(page, ({ Frames }) => `${Frames}` === "150,600");
      await press(page, "Next frame");
      await numbers(page, ({ Frames }) => `${Frames}` === "150,601");
      await scrubTo(page, 0.1);
      await numbers(page, ({ Frames }) => `${Frames}` === "30,120");
      await press(page, "Restart");
      await numbers(page, ({ Frames }) => `${Frames}` === "0,0");
      await press(page, "Slow motion");
      const start = Date.now();
      await press(page, "Play");
      const { Simulated } = await numbers(page, ({ Frames }) => Frames[1] > 6);
      assert.ok(Simulated[1] < (0.11 * (Date.now() - start)) / 1000 + 0.01);
    },
  );

  visit(
    "a hitch under the dt cap is dropped, and that is on show",
    "#v=1&fps=50&seconds=600",
    async (page) => {
      await press(page, "Cap dt");
      await enter(page, "dt cap", "40");
      await press(page, "Inject a hitch");
      const { Dropped } = await numbers(page, ({ Dropped }) => Dropped[0] > 0);
      assertNear(Dropped[0], 0.48, 1e-9);
      await waitForDescription(page, /dropped 480 ms, speed ×0\./);
      await waitForDescription(page, /raw dt 20.0 ms → capped 20.0 ms/);
    },
  );

  visit("the accumulator shows its steps and alpha", "#v=1&fps=25", async (page) => {
    await press(page, "Accumulator");
    await scrubTo(page, 0.004);
    await waitForDescription(page, /raw dt 40.0 ms → 2 steps, alpha 0.(39|40)/);
  });

  const LOOPS =
    "#v=1&scene=race&seconds=600&display=screen&lanes=default;loop:capped;loop:accumulator";

  visit("a really hidden tab is booked as hidden, and nothing jumps", LOOPS, async (page) => {
    await numbers(page, ({ Frames }) => Frames[0] > 5);
    await hide(page, () => clockPasses(page, 1500));
    const table = await numbers(page, ({ Hidden }) => Hidden.every((seconds) => seconds > 1.4));
    assertNear(table.Drift[0], 0, 1e-6);
    assertNear(table.Simulated[0], table["Wall time"][0] - table.Hidden[0], 1e-5);
  });

  visit("without the pause, each loop takes the gap in its own way", LOOPS, async (page) => {
    await press(page, "Pause on visibilitychange");
    await numbers(page, ({ Frames }) => Frames[0] > 5);
    await hide(page, () => clockPasses(page, 1500));
    const { Dropped, Hidden } = await numbers(page, ({ Drift }) => Drift[0] > 1.4 * 300);
    assert.deepEqual([...Hidden, Dropped[0]], [0, 0, 0, 0]);
    assert.ok(Dropped[1] > 1.35 && Dropped[2] > 1.15 && Dropped[2] < Dropped[1]);
  });

  visit(
    "lanes are added, set and removed; the address, back and forward follow",
    "#v=1&lanes=fps:30",
    async (page) => {
      await press(page, "Add a lane");
      await choose(page, "Integrator", "verlet", ".lane:nth-child(2)");
      await enter(page, "Frame rate", "59.94", ".lane:nth-child(2)");
      assert.equal(await hashOf(page), "#v=1&lanes=fps:30;integrator:verlet,fps:59.94");
      await press(page, "Remove", ".lane:nth-child(1)");
      const travel = async (direction, count) => {
        await page.evaluate((by) => history.go(by), direction);
        await until(page, (n) => document.querySelectorAll(".lane").length === n, count);
      };
      await travel(-1, 2);
      assert.deepEqual(await laneNames(page), [
        "Semi-implicit Euler, 30 fps",
        "Velocity Verlet, 59.94 fps",
      ]);
      await travel(1, 1);
      await page.reload();
      await scrubTo(page, 1);
      const table = await numbers(page, isFinished);
      assert.deepEqual(table["Final hash"], [
        (await run({ integrator: "verlet", fps: 59.94 })).hash,
      ]);
    },
  );

  visit("a bad link or field is named, and nothing is lost", "?v=1&step-hz=0", async (page) => {
    assert.match(await problem(page), /step-hz must be a number from 1 to 10000, not 0/);
    await enter(page, "Frame rate", "-5", ".lane");
    const message = await (await control(page, "Frame rate", ".lane")).evaluate(
      (it) => it.validationMessage,
    );
    assert.match(message, /Frame rate must be a number from 0.1 to 100000, not -5/);
    assert.equal((await laneNames(page))[0], "30 fps");
  });

  visit(
    "a label in a link stays text, in the page and in CSV",
    "#v=1&seconds=0.05&lanes=label:=1<img src=x onerror=alert(1)>",
    async (page) => {
      assert.deepEqual(await laneNames(page), ["=1<img src=x onerror=alert(1)>"]);
      await press(page, "Export samples and charts");
      const { text } = await saved(page, () => press(page, "Save every frame as CSV"));
      const lines = text.trim().split("\n");
      assert.match(lines[0], /^lane,status,seconds,frames,steps,position/);
      assert.equal(lines.length, 5);
      assert.ok(lines[4].startsWith("'=1<img src=x onerror=alert(1)>,ok,0.05,3,3,"), lines[4]);
      const picture = await saved(page, () => press(page, "Save the drift chart as PNG"));
      assert.deepEqual([picture.name, picture.text.slice(1, 4)], ["drift.png", "PNG"]);
    },
  );

  visit("every symptom runs, and an exploding energy goes on a log scale", "", async (page) => {
    const picker = await control(page, "What is going wrong?");
    const presets = await picker.$$eval("option:enabled", (all) => all.map((it) => it.value));
    assert.equal(presets.length, 16);
    for (const preset of [...presets, "energy"]) {
      await picker.select(preset);
      assert.equal(await hashOf(page), `#v=1&preset=${preset}`);
      await frames(page, 3);
    }
    await scrubTo(page, 1);
    await waitForDescription(page, /^Energy.*log scale/);
  });

  visit("a sweep is plotted and saved, and a long one can be cancelled", "", async (page) => {
    await press(page, "Sweep a setting");
    await choose(page, "Setting", "fps");
    await enter(page, "Count", "24");
    await press(page, "Run the sweep");
    const { text } = await saved(page, () => press(page, "Save as CSV"));
    assert.match(text.split("\n")[6], /^60,All lanes,ok,10,600,600,-491.3174999/);
    await enter(page, "to", "100000");
    await enter(page, "Count", "100000");
    await press(page, "The display and its clock");
    await enter(page, "Jitter", "0.001");
    await press(page, "Run the sweep");
    await page.waitForSelector("progress:not([hidden])");
    await press(page, "Cancel");
    await until(page, () => document.body.textContent.includes("Cancelled."));
  });

  visit("the tables and a lane's code are on the page", "#v=1&loop=accumulator", async (page) => {
    await press(page, "Reference tables");
    await until(page, () => document.querySelector(".tables")?.textContent.includes("−491.3175"));
    await press(page, "Copy a lane's loop as JavaScript or C");
    await choose(page, "Language", "c");
    assert.match(await page.$eval("pre", (it) => it.textContent), /void frame\(double now_ms\)/);
  });

  visit("frames from a file become a lane, which its link replays", "#v=1", async (page) => {
    await press(page, "Add a lane from your own game's frames");
    await (await control(page, "Or paste numbers")).type("20\n10\n40\n30");
    await until(page, () => /4 frames/.test(document.querySelector(".frames-picker").textContent));
    await press(page, "Use these frames");
    assert.doesNotMatch(await hashOf(page), /seconds/, "a short capture leaves the run whole");
    await page.reload();
    await scrubTo(page, 1);
    const table = await numbers(page, isFinished);
    assert.equal(table["Final hash"][1], (await run({ frames: [20, 10, 40, 30] })).hash);
    assert.deepEqual(table.Frames, [600, 4]);
    await press(page, "Remove", ".lane:nth-child(1)");
    assert.equal(await heading(page), "Fall: 1 recording, replayed");
  });

  visit("a lesson and its lanes' names last while they are true", "", async (page) => {
    await choose(page, "What is going wrong?", "bounce");
    const [lesson, names] = [await heading(page), await laneNames(page)];
    await enter(page, "Height", "3");
    assert.deepEqual([await heading(page), await laneNames(page)], [lesson, names]);
    await choose(page, "Integrator", "explicit", ".bench > .stack");
    assert.equal(await heading(page), "Bounce: 4 lanes");
    assert.doesNotMatch(`${await laneNames(page)}`, /Verlet/);
    const picker = await control(page, "What is going wrong?");
    assert.equal(await picker.evaluate((it) => it.value), "");
    await picker.select("hidden-tab");
    await press(page, "Cap dt");
    assert.doesNotMatch(`${await laneNames(page)}`, /No cap/);
  });

  visit(
    "the jump is played by keyboard and touch, and replays from its link",
    "#v=1&preset=jump&loop=paced&seconds=600",
    async (page) => {
      await focusStage(page);
      await page.keyboard.down("ArrowLeft");
      await numbers(page, ({ Frames }) => Frames[0] > 2);
      await page.keyboard.up("ArrowLeft");
      await press(page, "Jump");
      await waitForDescription(page, /^30 fps: jumps 115/);
      await waitForHash(page, /input=0\.0_\d+\.1_\d+\.0_\d+\.4_\d+\.0$/);
      await scrubTo(page, 1);
      const played = await numbers(page, isFinished);
      assert.equal(new Set(played["Final hash"]).size, 1);
      await page.reload();
      await scrubTo(page, 1);
      assert.deepEqual((await numbers(page, isFinished))["Final hash"], played["Final hash"]);
    },
  );
});
