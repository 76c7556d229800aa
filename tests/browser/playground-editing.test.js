// Edits in the playground: each changes what it says, and the address keeps up with all of them.
import assert from "node:assert/strict";
import fc from "fast-check";
import { fromAttributes } from "../../build/web/experiment/attributes.js";
import { laneLabels, laneSettings } from "../../build/web/experiment/experiment.js";
import { attributesInQuery } from "../../build/web/experiment/link.js";
import { Simulation } from "../../build/web/experiment/simulation.js";
import { SEEDED } from "../node/seeded.js";
import {
  choose,
  control,
  enter,
  focusStage,
  hashOf,
  isFinished,
  laneNames,
  numbers,
  press,
  problem,
  scrubTo,
  waitForDescription,
  waitForHash,
} from "./playground-page.js";
import { playgroundSuite } from "./playground-suite.js";
import { eventually, until } from "./waiting.js";

const experimentIn = (hash) => fromAttributes(attributesInQuery(hash.slice(1)));

const linked = async (page) => experimentIn(await hashOf(page));

const switches = (page) =>
  page.$$eval(".mechanism > label > input", (all) => all.map(({ checked }) => checked));

const textIn = async (page, name) => (await control(page, name)).evaluate((it) => it.value);

async function goBack(page) {
  const before = await hashOf(page);
  await page.evaluate(() => history.back());
  return eventually(
    () => hashOf(page),
    (hash) => hash !== before,
  );
}

async function addRecording(page, lengthsMs) {
  await press(page, "Add a lane from your own game's frames");
  await (await control(page, "File")).evaluate((input, text) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([text], "frames.txt"));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change"));
  }, lengthsMs.join("\n"));
  await until(page, () => !document.querySelector(".frames-picker .primary").disabled);
  await press(page, "Use these frames");
}

/** In the page: uses the control that `pick` picks, in the way that `how` picks, and names it. */
async function act(pick, how) {
  const figure = document.querySelector(".playing").shadowRoot;
  const all = [
    ...document.querySelectorAll(
      ".picker select, .bench :is(input, select), .lane :is(button, input, select), .section > .row > button",
    ),
    ...figure.querySelectorAll(".transport > *, .fields :is(button, input), .gamepad > *"),
  ].filter((it) => !it.disabled && it.checkVisibility() && it.ariaLabel !== "Bodies");
  // The jump's buttons and the timeline are where order matters, so they get half of the turns.
  const playing = all.filter(
    (it) => it.closest(".gamepad") || /^(Time|Play|Restart)$/.test(it.ariaLabel),
  );
  const choices = pick % 2 && playing.length > 3 ? playing : all;
  const it = choices[(pick >> 1) % choices.length];
  const send = (type) => it.dispatchEvent(new Event(type, { bubbles: true }));
  if (it.matches("select")) {
    const options = it.querySelectorAll("option:enabled:not([value=swarm])");
    it.value = options[how % options.length].value;
    send("change");
  } else if (it.type === "range") {
    it.value = how % it.max;
    send("input");
  } else if (it.type === "text") {
    it.value = ["0", "0.5", "2", "25", "59.94", "1/3", "120", "off", "-1"][how % 9];
    send("change");
  } else if (it.onpointerdown) send(how % 3 ? "pointerdown" : "pointerup");
  else it.click();
  for (const fold of document.querySelectorAll(":is(.bench, .lane) details")) fold.open = true;
  await new Promise(requestAnimationFrame);
  return `${it.ariaLabel ?? (it.closest("label") ?? it).textContent.slice(0, 12)} ${it.value}`;
}

/** What Copy link gives, which unlike the address is never a moment behind. */
const copiedLink = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        navigator.clipboard.writeText = (link) => resolve(new URL(link).hash);
        document.querySelector(".intro button").click();
      }),
  );

function finalHashes(hash) {
  const simulation = new Simulation(experimentIn(hash));
  simulation.seek(Infinity);
  simulation.work();
  const hashes = simulation.lanes.map(
    ({ lane, settings }) => settings.display !== "screen" && lane.hash(),
  );
  simulation.destroy();
  return hashes;
}

const WALK_LENGTH = 40;

playgroundSuite(
  "editing",
  (visit) => {
    visit(
      "each switch changes only itself, and a typed cap survives them all",
      "#v=1",
      async (page) => {
        await press(page, "Cap dt");
        await enter(page, "dt cap", "50");
        const names = ["Cap dt", "Accumulator", "Pause on visibilitychange"];
        // This throws each switch from each state of the first two, both ways.
        for (const index of [1, 0, 1, 0, 2, 0, 1, 0, 1, 2]) {
          const before = await switches(page);
          await press(page, names[index]);
          const [hasCap, hasAccumulator] = await switches(page);
          assert.deepEqual(await switches(page), before.with(index, !before[index]));
          if (hasCap)
            assert.equal(await textIn(page, hasAccumulator ? "Frame cap" : "dt cap"), "50");
        }
      },
    );

    visit(
      "a switch leaves alone the lanes that already have it on",
      "#v=1&preset=spiral&lanes=loop:paced,max-frame-ms:80;label:Mine",
      async (page) => {
        await press(page, "Cap dt");
        const [first] = laneSettings(await linked(page));
        assert.deepEqual([first.loop, first.maxFrameMs], ["paced", 80]);
        await choose(page, "What is going wrong?", "spiral");
        const names = await laneNames(page);
        await press(page, "Pause on visibilitychange");
        assert.deepEqual(await laneNames(page), names);
      },
    );

    visit(
      "a key after a scrub back takes the game over from there",
      "#v=1&preset=jump&seconds=600",
      async (page) => {
        await focusStage(page);
        await page.keyboard.down("ArrowRight");
        await numbers(page, ({ Frames }) => Frames[0] > 45);
        await page.keyboard.up("ArrowRight");
        await scrubTo(page, 0);
        await press(page, "Play");
        await press(page, "Jump");
        await waitForHash(page, /input=0\.0_0\.2_(\d+\.0_)?\d+\.4_\d+\.0$/);
        await scrubTo(page, 1);
        const played = await numbers(page, isFinished);
        await page.reload();
        assert.equal(await problem(page), "");
        assert.deepEqual(finalHashes(await hashOf(page)), played["Final hash"]);
      },
    );

    visit("whatever random actions lead to opens from its link", "", async (page) => {
      const walk = fc.array(fc.tuple(fc.nat(), fc.nat()), {
        minLength: WALK_LENGTH,
        maxLength: WALK_LENGTH,
      });
      const starts = ["jump", "stutter", "jump", "bounce", "hidden-tab"];
      const walks = fc.sample(fc.noBias(walk), {
        ...SEEDED,
        numRuns: Math.ceil(SEEDED.numRuns / 100),
      });
      for (const [index, steps] of walks.entries()) {
        await choose(page, "What is going wrong?", starts[index % starts.length]);
        const done = [];
        for (const [pick, how] of steps) {
          done.push(await page.evaluate(act, pick, how));
          const simulation = new Simulation(experimentIn(await copiedLink(page)));
          simulation.destroy();
          const names = await laneNames(page);
          assert.deepEqual(laneLabels(simulation.experiment), names, done.join("\n"));
          assert.equal(new Set(names).size, names.length, `${names}`);
        }
        // A restart forgets injected hitches, which no link holds.
        await press(page, "Restart");
        const link = await copiedLink(page);
        await eventually(
          () => hashOf(page),
          (hash) => hash === link,
        );
        await scrubTo(page, 1);
        const expected = finalHashes(link);
        await numbers(page, (table) =>
          expected.every((hash, lane) => !hash || hash === table["Final hash"][lane]),
        );
      }
    });

    visit(
      "a recording stays whole through another scene and a shorter run",
      "#v=1&preset=bounce",
      async (page) => {
        await addRecording(page, Array(1250).fill(20));
        const held = async () => {
          const { settings, lanes } = await linked(page);
          return [settings.seconds, lanes.at(-1).frames.length];
        };
        await choose(page, "Scene", "race");
        assert.deepEqual(await held(), [25, 1250]);
        await press(page, "The scene");
        await enter(page, "Length", "3");
        assert.deepEqual(await held(), [3, 1250]);
      },
    );

    visit(
      "an edit that no link could hold is refused, and nothing is lost",
      "#v=1",
      async (page) => {
        // Lengths to the microsecond that do not repeat take over 2 characters each.
        let state = 1;
        const noisyMs = () => {
          state = (state * 48271) % 2147483647;
          return 5 + (state % 9000) / 1000;
        };
        await addRecording(page, Array.from({ length: 500_000 }, noisyMs));
        const before = await hashOf(page);
        await press(page, "The scene");
        await enter(page, "Length", "5000");
        const message = await (await control(page, "Length")).evaluate(
          (it) => it.validationMessage,
        );
        assert.match(message, /a link could not hold these lanes/);
        assert.deepEqual([await hashOf(page), await textIn(page, "Length")], [before, "120"]);
      },
    );

    visit(
      "a recording's name follows its loop, and no two lanes share a name",
      "#v=1&preset=stutter",
      async (page) => {
        await choose(page, "Loop", "capped", ".lane:nth-child(2)");
        assert.deepEqual((await laneNames(page)).slice(0, 2), [
          "Firefox recording, accumulator",
          "Firefox recording, Capped dt",
        ]);
        await choose(page, "Loop", "variable");
        assert.deepEqual(await laneNames(page), [
          "Firefox recording, Variable dt",
          "Firefox recording, Variable dt (2)",
          "This screen",
          "This screen (2)",
        ]);
        await choose(page, "Display", "modelled", ".lane:nth-child(1)");
        assert.equal((await laneNames(page))[0], "60 fps");
      },
    );

    visit("a sweep goes when its experiment does, finished or not", "#v=1", async (page) => {
      await press(page, "Sweep a setting");
      await press(page, "Run the sweep");
      const save = await control(page, "Save as PNG");
      await choose(page, "Scene", "orbit");
      assert.equal(await save.isVisible(), false);
      await enter(page, "Count", "100000");
      await press(page, "Run the sweep");
      await page.waitForSelector("progress:not([hidden])");
      await choose(page, "Scene", "spring");
      await control(page, "Run the sweep");
      assert.equal(await save.isVisible(), false);
    });

    visit(
      "Back undoes each typed value, and each drag as a whole",
      "#v=1&preset=energy",
      async (page) => {
        for (const fps of ["30", "40"]) await enter(page, "Frame rate", fps, ".lane");
        await press(page, "The scene");
        for (const stiffness of ["5", "6"]) await enter(page, "Stiffness", stiffness);
        for (const [end, fps] of [
          [1, 240],
          [0, 10],
        ]) {
          const { x, y, width, height } = await (
            await page.$(".playing >>> .fields [type=range]")
          ).boundingBox();
          await page.mouse.move(x + width / 2, y + height / 2);
          await page.mouse.down();
          await page.mouse.move(x + end * width, y + height / 2, { steps: 5 });
          await page.mouse.up();
          await waitForHash(page, new RegExp(`&fps=${fps}$`));
        }
        for (const expected of [
          /&fps=240$/,
          /stiffness=6.*fps:40/,
          /stiffness=5/,
          /energy&lanes=.*fps:40/,
          /fps:30/,
        ])
          assert.match(await goBack(page), expected);
      },
    );

    visit(
      "the jump's demonstration comes back after a stray key, and on request",
      "#v=1&preset=jump&seconds=600",
      async (page) => {
        const demonstrates = async () => {
          await waitForHash(page, /seconds=600$/);
          await waitForDescription(page, /144 fps: jumps 118.px, made.it\. A demo\./);
        };
        await focusStage(page);
        await page.keyboard.press("Space");
        await waitForDescription(page, /You are playing/);
        await press(page, "Restart");
        await demonstrates();
        for (const name of ["Jump", "Run left", "Restart"]) await press(page, name);
        await waitForDescription(page, /A replay\./);
        await press(page, "Demo");
        await demonstrates();
        assert.match(await goBack(page), /input=0\.0_0\.4_/);
      },
    );
  },
  ["chromium"],
);
