// game.html: samples, cures, the visitor's own games, drafts, safety and access.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { open } from "./browsers.js";
import {
  chord,
  downloaded,
  drop,
  gameWith,
  marks,
  paste,
  press,
  reload,
  shelf,
  untilMarked,
  untilOpen,
  untilSaid,
  untilStored,
} from "./game-page.js";
import { blog, FOLDER, inEachBrowser, STRICT_CSP } from "./hosts.js";
import { violations } from "./violations.js";
import { eventually } from "./waiting.js";

let server;
let strictServer;
before(async () => {
  server = await blog();
  strictServer = await blog(() => ({ "content-security-policy": STRICT_CSP }));
});
after(() => [server, strictServer].map((it) => it.close()));

const FROM_DISK = pathToFileURL("dist/site/game.html").href;
const FAULTY_LINES = { paddle: 29, platformer: 51, shooter: 30, racer: 40 };
const sample = (id) => readFileSync(`web/pages/game/samples/${id}.html`, "utf8");

const WRONG = gameWith("ball.x += 2;");
const RIGHT = gameWith("ball.x += 120 * dt;");

/** The middle of a marked line is its note. */
const ON_ITS_CODE = { offset: { x: 40, y: 8 } };

const gameSeconds = (page) => page.$eval(".game-time", (it) => Number.parseFloat(it.textContent));
const untilClean = (page) => untilSaid(page, ".findings [role=status]", /^None/);

inEachBrowser((visit, browser) => {
  async function arrive(t, address = `${server.url}${FOLDER}game.html`, options = undefined) {
    const page = await visit(t, address, options);
    await page.waitForSelector(".lane-view");
    return page;
  }

  async function bring(page, name, text) {
    await drop(page, { [name]: text });
    await untilOpen(page, name);
  }

  for (const [id, line] of Object.entries(FAULTY_LINES)) {
    test(`from file://, the ${id} sample's fault is marked, and one press cures it`, async (t) => {
      const page = await arrive(t, `${FROM_DISK}#${id}`);
      const found = await untilMarked(page, "noticeable");
      assert.ok((await gameSeconds(page)) < 5);
      assert.deepEqual(
        found.map((it) => it.line),
        [line],
      );
      await press(page, ".mark-note", "Apply");
      await untilSaid(page, ".news", new RegExp(`^Changed line ${line}\\.`));
      await untilClean(page);
      assert.deepEqual(await marks(page), []);
      const [was, now] = [sample(id), (await downloaded(page)).text].map((it) => it.split("\n"));
      assert.deepEqual(
        now.flatMap((text, at) => (text === was[at] ? [] : [at + 1])),
        [line],
      );
      assert.deepEqual(page.errors, []);
    });
  }

  test("a game with no dt is given one, and is then right", async (t) => {
    const page = await arrive(t);
    await bring(page, "old.html", WRONG.replace("update(dt)", "update()").replaceAll("\n", "\r\n"));
    await untilMarked(page, "noticeable");
    await press(page, ".finding", "Apply");
    await untilSaid(page, ".news", /added a script/);
    await untilClean(page);
    assert.equal(await page.$eval(".mishap", (it) => it.textContent), "");
    const { name, text } = await downloaded(page);
    assert.equal(name, "old.html");
    assert.match(text, /ball\.x \+= 2 \* dt \* 60;\r\n/);
    assert.doesNotMatch(text, /[^\r]\n/);
  });

  test("the pacing script that a note advises works here, even from file://", async (t) => {
    const page = await arrive(t, FROM_DISK);
    await bring(
      page,
      "old.html",
      WRONG.replace("<canvas", '<script src="timestep-lab-pace.js"></script>$&'),
    );
    await untilClean(page);
    assert.equal(await page.$eval("#trouble", (it) => it.textContent), "");
  });

  test("a mark follows its line, and Apply leaves alone a line that has changed", async (t) => {
    const page = await arrive(t);
    await bring(page, "mine.html", WRONG);
    await untilMarked(page, "noticeable");
    await page.click(".code-bar [type=checkbox]");
    await page.focus(".cm-content");
    await chord(page, "Home");
    await page.keyboard.type("\n\n");
    await eventually(
      () => marks(page),
      ([mark]) => mark?.line === 9,
    );
    await press(page, ".finding", "Apply");
    await untilSaid(page, ".news", /^Changed line 9\./);
    await press(page, ".news", "Undo");
    await untilMarked(page, "noticeable");
    await page.click(".cm-line.marked", ON_ITS_CODE);
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("5");
    await page.keyboard.press("End");
    await page.keyboard.type(" // typed");
    await press(page, ".finding", "Apply");
    await untilSaid(page, ".news", /left alone/);
    assert.equal((await downloaded(page)).text, `\n\n${gameWith("ball.x += 25; // typed")}`);
  });

  test("a draft survives a reload, reaches other tabs, and is never in the address", async (t) => {
    const page = await arrive(t);
    const other = await open(page.browser(), page.url());
    t.after(() => other.close());
    await untilOpen(other, "paddle.html");
    await page.bringToFront();
    await page.focus(".cm-content");
    await chord(page, "End");
    await page.keyboard.type("mine");
    await untilStored(page);
    await reload(page);
    await untilOpen(page, "paddle.html");
    const edited = { name: "paddle.html", hasMark: false, text: `${sample("paddle")}mine` };
    assert.deepEqual(await downloaded(page), edited);
    await eventually(
      () => downloaded(other),
      ({ text }) => text === edited.text,
    );
    assert.equal(page.url(), `${server.url}${FOLDER}game.html`);
    await press(page, ".code-bar", "Reset");
    assert.equal((await downloaded(page)).text, sample("paddle"));
  });

  test("a paste or a file never overwrites the only copy of a draft", async (t) => {
    const page = await arrive(t);
    await paste(page, RIGHT, ".cm-content");
    await untilOpen(page, "my-game.html");
    await page.focus("#shelf a");
    await paste(page, WRONG);
    await untilOpen(page, "my-game-2.html");
    await bring(page, "index.html", WRONG);
    await drop(page, { "index.html": [...Buffer.from(`\ufeff${RIGHT}é`, "utf16le")] });
    await eventually(
      () => downloaded(page),
      ({ text }) => text === `${RIGHT}é`,
    );
    await page.type(".cm-content", " ");
    await drop(page, { "index.html": WRONG });
    await untilOpen(page, "index-2.html");
    await press(page, ".code-bar", "Remove");
    await press(page, ".news", "Undo");
    await untilStored(page);
    await reload(page);
    await untilOpen(page, "index-2.html");
    assert.equal((await downloaded(page)).text, WRONG);
    assert.deepEqual(
      (await shelf(page)).filter((it) => /^(index|my-game)/.test(it)),
      ["index-2.html", "index.html", "my-game-2.html", "my-game.html"],
    );
  });

  test("a file in an old encoding keeps its letters, and its download says that it is UTF-8", async (t) => {
    const page = await arrive(t);
    const cyrillic = '<meta charset="windows-1251"><p>';
    for (const [name, bytes, text, hasMark] of [
      ["latin.html", Buffer.from("<p>café", "latin1"), "<p>café", true],
      ["named.html", Buffer.from(`${cyrillic}\xc4\xe0`, "latin1"), `${cyrillic}Да`, true],
      ["utf8.html", Buffer.from("<meta charset=UTF8>é\ufffd"), "<meta charset=UTF8>é\ufffd", false],
      ["ascii.html", Buffer.from("<p>plain"), "<p>plain", false],
    ]) {
      await bring(page, name, [...bytes]);
      assert.deepEqual(await downloaded(page), { name, text, hasMark });
    }
  });

  test("what is not a one-file game is named as such", async (t) => {
    const page = await arrive(t);
    await drop(page, { "main.js": "let x;" });
    await untilSaid(page, "#trouble", /^main\.js is not an HTML file/);
    await drop(page, { "blank.html": "\n" });
    await untilSaid(page, "#trouble", /^blank\.html is empty/);
    await paste(page, "x += 5;");
    await untilSaid(page, "#trouble", /is not a page/);
    server.files[`${FOLDER}js/main.js`] = 'throw new Error("a file of the site ran in the game")';
    await bring(page, "split.html", '<script src="js/main.js"></script>');
    await untilSaid(page, "#trouble", /needs js\/main\.js.*watch/);
    await eventually(
      () => gameSeconds(page),
      (seconds) => seconds > 0.5,
    );
    assert.equal(await page.$eval(".mishap", (it) => it.textContent), "");
  });

  test("a browser that stores nothing is told of, and the page still works", async (t) => {
    const first = () => Object.defineProperty(window, "indexedDB", { value: undefined });
    const page = await arrive(t, undefined, { first });
    await bring(page, "mine.html", WRONG);
    await untilSaid(page, ".code-footer .problem", /cannot keep the draft/);
    await untilMarked(page, "noticeable");
    await page.evaluate(() =>
      addEventListener("beforeunload", (it) => it.stopImmediatePropagation(), true),
    );
  });

  for (const [what, update, message] of [
    ["a thrown error", "ball.missing.x = 1;", /TypeError/],
    ["a syntax error", "ball.x += ;", /SyntaxError/],
    ["an endless loop around other loops", "while (true) try { draw(); } catch {}", /never ends/],
  ]) {
    test(`${what} is marked at its line, and can be typed away`, async (t) => {
      const page = await arrive(t);
      await bring(page, `${what} (1).html`, gameWith(update));
      const [mark] = await untilMarked(page, "error");
      assert.equal(mark.line, 7);
      assert.match(mark.text, message);
      await page.click(".cm-line.marked", ON_ITS_CODE);
      await chord(page, "/");
      await untilSaid(page, ".mishap", /^$/);
      await untilClean(page);
    });
  }

  test("a draft that froze the page as it started is not started again until Run", async (t) => {
    const page = await arrive(t);
    // A frozen page neither runs its timers nor hears that it is being left.
    await page.evaluate(() => {
      Storage.prototype.removeItem = () => {};
    });
    await bring(page, "frozen.html", WRONG);
    await untilStored(page);
    await reload(page);
    await page.waitForSelector(".mishap");
    await untilSaid(page, ".mishap", /frozen the page/);
    assert.equal(await page.$("iframe"), null);
    assert.equal((await downloaded(page)).text, WRONG);
    await press(page, ".code-bar", "Run");
    await page.waitForSelector("iframe");
    await reload(page);
    await page.waitForSelector("iframe");
  });

  test("a game has an opaque origin, and none of the site's storage", async (t) => {
    const page = await arrive(t);
    await page.evaluate(() => localStorage.setItem("kept", "by the site"));
    const asks = `const tried = (read) => { try { return read(); } catch (error) { return error.name; } };
      throw new Error([origin, tried(() => parent.document.title), tried(() => indexedDB.open("timestep-lab")), localStorage.getItem("kept"), "<b>end</b>"].map(String).join(" "));`;
    await bring(page, "curious.html", gameWith("", asks));
    await untilSaid(page, ".mishap p", /null SecurityError SecurityError null <b>end<\/b>$/);
    const sandboxes = await page.$$eval("iframe", (all) =>
      all.map((it) => it.getAttribute("sandbox")),
    );
    assert.deepEqual([...new Set(sandboxes)], ["allow-scripts"]);
  });

  test("a game that keeps a cookie and reloads its page plays on", async (t) => {
    const page = await arrive(t);
    const update = `ball.x += 2; document.cookie = "best=9; path=/";
      if (document.cookie !== "best=9") throw new Error("no cookie");
      if (last > 1500 && !ball.isOver) { ball.isOver = true; location.reload(); }`;
    await bring(page, "again.html", gameWith(update));
    await eventually(
      () => gameSeconds(page),
      (seconds) => seconds > 4,
    );
    await untilMarked(page, "noticeable");
    assert.equal(await page.$eval(".mishap", (it) => it.textContent), "");
  });

  test("a link cannot carry code", async (t) => {
    const page = await arrive(t, `${FROM_DISK}#${encodeURIComponent(WRONG)}`);
    await untilSaid(page, ".news", /never carries code/);
    await untilOpen(page, "paddle.html");
  });

  test("a host whose policy forbids inline code is told of", async (t) => {
    const page = await arrive(t, `${strictServer.url}${FOLDER}game.html`);
    await untilSaid(page, "#trouble", /Content-Security-Policy/);
  });

  test("a keyboard alone passes through the game, cures it, and leaves the editor", async (t) => {
    const page = await arrive(t, `${server.url}${FOLDER}game.html#racer`);
    const tabTo = async (selector) => {
      for (let presses = 0; !(await page.$(`${selector}:focus`)); presses++) {
        assert.ok(presses < 60, selector);
        await page.keyboard.press("Tab");
      }
    };
    await untilMarked(page, "noticeable");
    await tabTo(".screen");
    await tabTo(".finding .primary");
    await page.keyboard.press("Enter");
    await page.waitForSelector(".screen:focus");
    await tabTo(".cm-content");
    await chord(page, "z");
    await page.keyboard.press("Escape");
    await tabTo(".site-footer a");
    assert.equal((await downloaded(page)).text, sample("racer"));
  });

  if (browser !== "chromium") return;

  for (const [width, value] of [
    [1280, "light"],
    [360, "dark"],
  ]) {
    test(`everyone can read it at ${width} px in ${value}`, async (t) => {
      const page = await arrive(t, FROM_DISK.replace(/$/, "#paddle"), {
        viewport: { width, height: 800 },
      });
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      await bring(page, `${"a-long-name-".repeat(9)}.html`, WRONG);
      await page.$eval("#code", (it) => it.scrollIntoView());
      await untilMarked(page, "noticeable");
      assert.deepEqual(await violations(page, undefined, { iframes: false }), []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0);
    });
  }

  test("the guide leads to every sample, and does not load the editor", async (t) => {
    server.requests.length = 0;
    const page = await visit(t, `${server.url}${FOLDER}guide.html`);
    const links = await page.$$eval('section a[href^="game.html#"]', (all) =>
      all.map((it) => it.hash.slice(1)),
    );
    assert.deepEqual(links.sort(), Object.keys(FAULTY_LINES).sort());
    assert.ok(!server.requests.includes(`${FOLDER}game.js`));
  });
});
