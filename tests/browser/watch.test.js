// `timestep-lab watch`, and with it the lane view, in real browsers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BROWSERS, open, serve, suiteBrowser } from "./browsers.js";
import { drop as dropGame, untilOpen } from "./game-page.js";
import { violations } from "./violations.js";
import { eventually, until } from "./waiting.js";
import {
  allSame,
  atRest,
  atTheStart,
  drop,
  findings,
  GAME,
  gameSeconds,
  hold,
  inEachFrame,
  inLanes,
  pause,
  playsOn,
  playsTo,
  press,
  savedInput,
  seenInLanes,
  setDisplay,
  shows,
  startWatch,
  textOf,
  visitsIn,
} from "./watch-page.js";

const FAULTY_LINE = GAME.split("\n").findIndex((line) => line.includes("seen.x += 2")) + 1;
const CURED = GAME.replace("seen.x += 2", "seen.x += 120 * dt");

const lineOf = (html, code) => html.split("\n").findIndex((line) => line.includes(code)) + 1;

const gapsOf = ({ stamps }) => stamps.slice(1).map((ms, at) => ms - stamps[at]);
const near = (got, wanted, within) =>
  assert.ok(Math.abs(got - wanted) <= within, `${got} is not within ${within} of ${wanted}`);

for (const name of BROWSERS) {
  describe(`watch in ${name}`, () => {
    const browser = suiteBrowser(name);
    const { visit, watching } = visitsIn(browser);

    test("lanes share dice, input and game time, and nothing else", async (t) => {
      const page = await watching(t);
      await playsTo(page, 0.3);
      const box = await (await page.$$(".screen"))[2].boundingBox();
      await page.mouse.click(box.x + box.width / 4, box.y + box.height / 2);
      await hold(page, "ArrowRight", 0.5);
      const lanes = await pause(page);
      const nowMs = 1000 * (await gameSeconds(page));
      for (const [at, fps] of [30, 60, 144].entries()) {
        near(lanes[at].stamps.length, (nowMs * fps) / 1000, 1.1);
        for (const gap of gapsOf(lanes[at])) near(gap, 1000 / fps, 1e-6);
        assert.equal(lanes[at].saves, 1);
      }
      allSame(lanes.map(({ dice, input }) => ({ dice, input })));
      const [click, down, up] = lanes[0].input;
      assert.deepEqual([click.type, down.type, up.type], ["mousedown", "keydown", "keyup"]);
      // The lane shows only the canvas of 400 x 300, so this is a quarter across and half way down.
      near(click.offsetX, 100, 3);
      near(click.offsetY, 150, 3);
      assert.equal(new Set(await inLanes(page, "host")).size, 3);
      assert.deepEqual(page.errors, []);
    });

    test("a fault is found by playing, is plotted, and goes when its cure is saved", async (t) => {
      const page = await watching(t);
      await shows(page, ".findings [role=status]", /^None/);
      await page.focus(".screen");
      await page.keyboard.down("ArrowRight");
      const [finding] = await eventually(
        () => findings(page),
        (all) => all.length > 0,
      );
      await page.keyboard.up("ArrowRight");
      assert.match(finding, new RegExp(`^index.html:${FAULTY_LINE}\\b`));
      assert.match(finding, /2\.4 times as fast.*seen\.x \+= 2;.*seen\.x \+= 2 \* dt \* 60;/s);
      await hold(page, "ArrowRight", 0.5);
      await page.click(".finding .place");
      await until(page, () =>
        /^seen\.x.* 30 fps: from.* 60 fps: from.* 144 fps: from/.test(
          document.querySelector(".chart canvas")?.ariaLabel,
        ),
      );
      assert.deepEqual(await violations(page, undefined, { iframes: false }), []);

      const before = await pause(page);
      page.game.save(CURED.replace("ticks: 0", "ticks: 0, isCured: true"));
      await eventually(
        () => seenInLanes(page),
        (lanes) => lanes.every((it) => it.isCured),
      );
      const after = await atRest(page);
      for (const lane of after) {
        assert.deepEqual(lane.input, before[0].input);
        assert.equal(lane.saves, 1);
        // Each of two presses may be out by one frame at 30 fps, which is 4 px.
        near(lane.x, before[1].x, 12);
      }
      await press(page, "Play");
      await shows(page, ".findings [role=status]", /^None/);
      assert.deepEqual(await findings(page), []);
    });

    test("next frame, a hitch, a hidden tab, slow motion and restart", async (t) => {
      const page = await watching(t, CURED);
      await playsTo(page, 0.3);
      const count = (lanes) => lanes.reduce((sum, { stamps }) => sum + stamps.length, 0);
      const paused = await pause(page);
      await press(page, "Next frame");
      const stepped = await atRest(page);
      assert.ok(count(stepped) > count(paused));
      for (const [at, { stamps }] of stepped.entries())
        assert.ok(stamps.length <= paused[at].stamps.length + 1);

      await press(page, "Inject a hitch");
      await playsOn(page, 1);
      for (const lane of await pause(page)) {
        near(Math.max(...gapsOf(lane)), 517, 18);
        // Five ticks of the 100 ms timer fall in the hitch. As in a browser, one comes late.
        near(lane.stamps.at(-1) / 100 - lane.ticks, 5, 1.4);
      }
      await press(page, "Hide the tab");
      await playsOn(page, 0.2);
      await eventually(
        () => seenInLanes(page),
        (lanes) => lanes.every((it) => Math.max(...gapsOf(it)) > 3000),
      );
      for (const { input } of await seenInLanes(page)) near(input[1].ms - input[0].ms, 3000, 0.1);
      await playsOn(page, 2);
      assert.deepEqual(await findings(page), []);

      await press(page, "Slow motion");
      const clocks = () =>
        page.$eval(".game-time", (it) => [
          Number.parseFloat(it.textContent),
          performance.now() / 1000,
        ]);
      await playsOn(page, 0.1);
      const [fromGame, fromReal] = await clocks();
      await playsTo(page, fromGame + 0.25);
      assert.ok((await clocks())[1] - fromReal > 1);

      await pause(page);
      await press(page, "Restart");
      for (const { input, stamps } of await atRest(page)) {
        assert.deepEqual(input, []);
        assert.ok(stamps.at(-1) < 50);
      }
    });

    test("a lane takes a rate, jitter, a coarse clock, pacing, a capture and a card", async (t) => {
      const page = await watching(t);
      await playsTo(page, 1);
      await pause(page);
      await setDisplay(page, 0, "Frame rate", "50");
      await setDisplay(page, 0, "Jitter", "5");
      await setDisplay(page, 1, "Clock tick", "10");
      await press(page, "Pace", 2);
      await drop(page, "player.txt", "20\n40\n".repeat(5));
      await until(page, () => document.querySelectorAll(".game-lane").length === 4);
      const [jittery, coarse, paced, captured] = await atRest(page);
      assert.ok(gapsOf(jittery).every((ms) => ms >= 20 && ms <= 25));
      assert.ok(new Set(gapsOf(jittery)).size > 20);
      assert.deepEqual(new Set(gapsOf(coarse)), new Set([10, 20]));
      // The pacing script adds 10 ns, so that rounding cannot decide a game's own accumulator.
      for (const gap of gapsOf(paced)) near(gap, 1000 / 60 + 1e-5, 1e-6);
      near(paced.stamps.length, coarse.stamps.length, 2);
      assert.ok(captured.stamps.length > 20, "a short capture repeats");
      for (const [at, gap] of gapsOf(captured).entries()) near(gap, at % 2 ? 20 : 40, 1e-6);

      const text = readFileSync("tests/fixtures/cards/v1/card.json", "utf8");
      await drop(page, "card.json", text);
      await until(page, () => document.querySelectorAll(".game-lane").length === 5);
      const names = await page.$$eval(".lane-name", (all) => all.map((it) => it.textContent));
      const { label } = JSON.parse(text);
      assert.deepEqual(names, [
        "50 fps, 5 ms jitter",
        "60 fps, 10 ms clock",
        "144 fps, paced",
        "player.txt",
        label,
      ]);

      await drop(page, "notes.txt", "nothing of use");
      await shows(page, ".lane-view > .problem", /^notes\.txt: \w/);
      await setDisplay(page, 0, "Frame rate", "5000");
      assert.match(
        await page.$eval(".refused", (it) => it.title),
        /^Frame rate must be from 1 to 1000/,
      );

      // No lane on show is a plain one now, and the findings do not depend on them.
      await page.focus(".screen");
      await page.keyboard.down("ArrowRight");
      await shows(page, ".findings", /2\.4 times as fast/);
    });

    test("an error and an endless loop are told at their lines, until they are mended", async (t) => {
      const throwing = inEachFrame("if (now > 200) seen.nothing.here = 1;");
      const page = await watching(t, throwing);
      await shows(
        page,
        ".mishap",
        new RegExp(`^index.html:${lineOf(throwing, "nothing.here")} TypeError`),
      );
      const looping = atTheStart("while (seen.x < 1) seen.y++;");
      page.game.save(looping);
      await shows(
        page,
        ".mishap",
        new RegExp(`^index.html:${lineOf(looping, "while (")} this loop never ends`),
      );
      const unparsable = atTheStart("let = = 1;");
      page.game.save(unparsable);
      await shows(
        page,
        ".mishap",
        new RegExp(`^index.html:${lineOf(unparsable, "= = 1")} SyntaxError`),
      );
      page.game.save(GAME);
      await shows(page, ".mishap", /^$/);
      await playsOn(page, 0.5);
    });

    test("lanes that cannot keep up slow down together, and say so", async (t) => {
      // Virtual time does not reach a new iframe's clock, so this burns 12 real ms in each frame.
      const page = await watching(
        t,
        inEachFrame(`window.clock ??= document.body.appendChild(document.createElement("iframe")).contentWindow.performance;
          for (const until = clock.now() + 12; clock.now() < until; );`),
      );
      await shows(
        page,
        ".lane-status",
        /cannot keep up, so all lanes slow down together, to [1-6]?\d%/,
      );
      const lanes = await pause(page);
      for (const { stamps } of lanes) near(stamps.at(-1), lanes[2].stamps.at(-1), 34);
    });

    /** The lanes of game.html are sandboxes, where a game's reload cannot be held back. */
    async function inSandbox(t, html) {
      const page = await open(browser(), pathToFileURL("dist/site/game.html").href);
      t.after(() => page.close());
      await page.waitForSelector(".cm-content");
      await dropGame(page, { "noting.html": html });
      await untilOpen(page, "noting.html");
      await seenInLanes(page);
      return page;
    }

    for (const [where, start] of Object.entries({
      "under watch": watching,
      "in a sandbox": inSandbox,
    })) {
      test(`a game that reloads itself ${where} lives on with its own storage`, async (t) => {
        const page = await start(
          t,
          inEachFrame("if (now > 400 && seen.saves < 3) location.reload();"),
        );
        await playsTo(page, 1.5);
        const lanes = await pause(page);
        const nowMs = 1000 * (await gameSeconds(page));
        for (const { saves, cookies, stamps } of lanes) {
          assert.deepEqual([saves, cookies], [3, "life2=yes; life3=yes"]);
          // Each of its first two lives lasts 400 ms, and up to one frame more.
          near(stamps.at(-1), nowMs - 850, 70);
        }
      });
    }

    test("the game never takes the focus, Tab leaves it, and held keys are let go", async (t) => {
      const page = await watching(
        t,
        inEachFrame("window.focus(); canvas.tabIndex = 0; canvas.focus();"),
      );
      await playsTo(page, 0.2);
      const focused = () =>
        page.evaluate(() => document.activeElement.className || document.activeElement.textContent);
      for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Tab");
      assert.equal(await focused(), "screen");
      await page.keyboard.down("ArrowRight");
      await playsOn(page, 0.2);
      await page.keyboard.press("Tab");
      await playsOn(page, 0.3);
      assert.equal(await focused(), "Pace");
      for (const { input } of await seenInLanes(page))
        assert.deepEqual(
          input.map(({ type }) => type),
          ["keydown", "keyup"],
        );
    });

    test("a canvas larger than the window is shown whole, and a hidden lane can read its pixels", async (t) => {
      const html = atTheStart(`canvas.width = 1280; pen.fillRect(0, 0, 9, 9);
        if (pen.getImageData(1, 1, 1, 1).data[3] === 0) throw new Error("nothing was drawn");`);
      const page = await watching(t, html);
      await playsTo(page, 1);
      assert.deepEqual(await inLanes(page, "width"), [1380, 1380, 1380]);
      assert.deepEqual(JSON.parse(await savedInput(page)).window, { width: 1380, height: 720 });
      assert.equal(await textOf(page, ".mishap"), "");
    });

    test("at 360 px the lanes are stacked, and the ghost view lays them over each other", async (t) => {
      const page = await watching(t, GAME, { width: 360, height: 740 });
      await playsTo(page, 0.3);
      const corners = () =>
        page.$$eval(".screen", (all) =>
          all.map((it) => [it.getBoundingClientRect().x, it.getBoundingClientRect().y]),
        );
      const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      const stacked = await corners();
      allSame(stacked.map(([x]) => x));
      assert.ok(stacked[0][1] < stacked[1][1] && stacked[1][1] < stacked[2][1]);
      assert.ok((await overflow()) <= 0);
      await press(page, "Ghost view");
      await press(page, "Display");
      allSame(await corners());
      assert.ok((await overflow()) <= 0);
      assert.deepEqual(await violations(page, undefined, { iframes: false }), []);
    });

    test("a dev server's game reloads when it changes, and after watch has been restarted", async (t) => {
      let edition = 1;
      const server = await serve((request, response) =>
        response.end(
          request.url === "/"
            ? `${GAME}<script src="edition.js" nonce="${Math.random()}"></script>`
            : `seen.edition = ${edition};`,
        ),
      );
      t.after(server.close);
      const page = await visit(t, `${server.url}/`);
      const reaches = (wanted) =>
        eventually(
          () => seenInLanes(page),
          (lanes) => lanes.every((it) => it.edition === wanted),
        );
      await playsTo(page, 1);
      assert.doesNotMatch(await textOf(page, "#saves"), /Reloaded/, "a nonce is no change");
      await reaches(++edition);
      await page.watch.stop();
      await shows(page, "#saves", /has stopped/);
      edition++;
      t.after((await startWatch(`${server.url}/`, "--port", new URL(page.watch.url).port)).stop);
      await reaches(edition);
    });

    if (name !== "chromium") return;

    test("a start that takes 4 s, in loops that each end, is not taken for an endless loop", async (t) => {
      const page = await watching(
        t,
        atTheStart(`const clock = document.body.appendChild(document.createElement("iframe")).contentWindow.performance;
          const build = () => { for (const until = clock.now() + 1000; clock.now() < until; ); };
          build(); build(); build(); build();`),
      );
      await playsTo(page, 0.2);
      assert.equal(await textOf(page, ".mishap"), "");
    });

    test("saved input fails the check on the faulty game, and passes it on the cured one", async (t) => {
      // The check's own player would never press these two keys in this order.
      const locked = (html) =>
        html.replace("if (isHeld)", 'if (isHeld && seen.input[0].code === "Period")');
      const page = await watching(t, locked(GAME));
      await playsTo(page, 0.2);
      await hold(page, "Period", 0.1);
      await hold(page, "ArrowRight", 2);
      await press(page, "Inject a hitch");
      await playsOn(page, 1);
      await pause(page);
      const { folder, save } = page.game;
      save(await savedInput(page), "input.json");
      const check = () =>
        spawnSync(
          process.execPath,
          ["dist/lib/cli.cjs", "check", folder, "--input", join(folder, "input.json")],
          { encoding: "utf8" },
        );
      const faulty = check();
      assert.equal(faulty.status, 1, faulty.stderr);
      assert.match(faulty.stdout, new RegExp(`index.html:${FAULTY_LINE} `));
      save(locked(CURED));
      assert.equal(check().status, 0);
    });
  });
}
