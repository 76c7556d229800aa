// The guide in three engines: it fits, and each figure does what the text beside it says.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fromAttributes } from "../../build/web/experiment/attributes.js";
import { attributesInQuery } from "../../build/web/experiment/link.js";
import { hide } from "./browsers.js";
import { blog, FOLDER, inEachEngine, pressButton, typeInto } from "./hosts.js";
import { violations } from "./violations.js";
import { clockPasses, frames, until } from "./waiting.js";

const PHONE = { width: 360, height: 900 };

let server;
before(async () => {
  server = await blog();
});
after(() => server.close());

/** Runs before the page's own scripts. */
function instrument() {
  window.inside = (host, selector) =>
    document.querySelector(host).shadowRoot.querySelector(selector);
  // Each canvas keeps where its texts were last drawn.
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function noted(text, x, y, ...rest) {
    const { e, f } = this.getTransform();
    this.canvas.texts = { ...this.canvas.texts, [text]: { x: e + x, y: f + y } };
    fillText.call(this, text, x, y, ...rest);
  };
}

/** What a figure's stage says, to a reader who cannot see it, at this moment of its run. */
async function stageAt(page, host, seconds) {
  await page.$eval(host, (figure) => figure.scrollIntoView());
  await page.$eval(host, (figure, to) => figure.seek(to), seconds);
  await frames(page, 3);
  return page.evaluate((it) => inside(it, ".stage canvas").ariaLabel, host);
}

inEachEngine((visit, browserName) => {
  const guide = (t, anchor = "", options = {}) =>
    visit(t, `${server.url}${FOLDER}guide.html${anchor}`, { first: instrument, ...options });
  const textOf = (page, section) => page.$eval(section, (it) => it.textContent);

  // Layout at full width differs little between engines, so one of them tries both.
  for (const viewport of browserName === "chromium"
    ? [PHONE, { width: 1440, height: 900 }]
    : [PHONE]) {
    test(`every figure moves and fits, at ${viewport.width} px`, async (t) => {
      const page = await guide(t, "", { viewport });
      if (browserName === "chromium" && viewport === PHONE) {
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
      }
      const count = await page.$$eval("timestep-lab", (all) => all.length);
      assert.ok(count > 16);
      for (let index = 0; index < count; index++) {
        await page.$$eval(
          "timestep-lab",
          (all, at) => {
            window.figure = all[at];
            figure.scrollIntoView({ block: "end" });
          },
          index,
        );
        await until(page, () => {
          const drawings = [...figure.shadowRoot.querySelectorAll(".chart, .drawing")];
          const isDrawn = (box) => box.querySelector("canvas")?.ariaLabel;
          return figure.results[0].frames > 0 && drawings.every(isDrawn);
        });
        const spill = await page.evaluate(() => {
          const it = figure.shadowRoot.querySelector(".figure");
          return [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight];
        });
        assert.deepEqual(spill, [0, 0], `figure ${index + 1}`);
      }
      assert.ok(await page.evaluate(() => document.body.scrollWidth <= document.body.clientWidth));
      if (browserName === "chromium") assert.deepEqual(await violations(page), []);
      assert.deepEqual(page.errors, []);
    });
  }

  test("a link lands on its figure, and each figure's link opens that figure", async (t) => {
    const page = await guide(t, "#spiral");
    // A figure has its text alternative before it is scrolled to.
    await page.waitForSelector("#swarm timestep-lab >>> canvas[aria-label]");
    await until(page, () => Math.abs(spiral.getBoundingClientRect().top) <= 1);
    const pairs = await page.$$eval("timestep-lab", (all) =>
      all.map((it) => [
        [...it.attributes]
          .filter(({ name }) => name !== "id")
          .map(({ name, value }) => [name, value]),
        it.nextElementSibling.querySelector("a").hash.slice(1),
      ]),
    );
    for (const [attributes, query] of pairs) {
      const shown = fromAttributes(Object.fromEntries(attributes));
      assert.deepEqual(fromAttributes(attributesInQuery(query)), shown);
    }
  });

  test("with the reader's numbers, Paced gives one jump, and Verlet lands it", async (t) => {
    const page = await guide(t, "#jump");
    const host = "#jump timestep-lab";
    await typeInto(page, `${host} >>> [aria-label="Jump speed"]`, "300");
    await typeInto(page, `${host} >>> [aria-label="Gravity"]`, "980");
    await pressButton(page, `${host} >>> button`, "Paced");
    const [, promised] = /all three stop at ([\d.]+) px/.exec(await textOf(page, "#jump"));
    const paced = await stageAt(page, host, 20);
    assert.equal(paced.split(`jumps ${promised}`).length - 1, 3, paced);
    assert.doesNotMatch(paced, /made\sit/);
    await pressButton(page, `${host} >>> button`, "Verlet");
    for (const loop of ["Paced", "Variable"]) {
      await pressButton(page, `${host} >>> button`, loop);
      assert.equal((await stageAt(page, host, 20)).match(/made\sit/g).length, 3);
    }
  });

  test("the overshoot in the text is on the stage", async (t) => {
    const page = await guide(t, "#damping");
    const [, promised] = /(\d+)% of the gap past its target/.exec(await textOf(page, "#damping"));
    const stage = await stageAt(page, "#overshoot", 0.82);
    const [, shown] = /Times dt: ([\d.]+)% of the gap past the target/.exec(stage);
    assert.ok(Math.abs(shown - promised) <= 0.5 && shown > 50, stage);
    assert.match(stage, /Exponential: [\d.]+% of the gap left/);
  });

  test("an orbit that has lost more energy than it had says so, and what that means", async (t) => {
    const page = await guide(t, "#orbit");
    const host = "#orbit timestep-lab";
    await typeInto(page, `${host} >>> [type=text]`, "19");
    const stage = await stageAt(page, host, 60);
    assert.ok(await page.$eval(host, (it) => it.results[1].energyRatio < 0));
    assert.match(stage, /Runge-Kutta 4: energy −\d{3}%.*At −100% energy it halves/);
  });

  test("each clock has a line to be seen, even where two agree", async (t) => {
    const page = await guide(t, "#clocks");
    await page.evaluate(() => {
      // Two of the clocks now read the same, which is when one line could hide another.
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) =>
        request((now) => {
          Date.now = () => now;
          callback(now);
        });
      inside("#clocks timestep-lab", ".chart").scrollIntoView({ block: "end" });
    });
    // A line crosses most columns of the right-hand half, where there is no mark of its colour.
    await until(page, () => {
      const canvas = inside("#clocks timestep-lab", ".chart canvas");
      if (!canvas?.ariaLabel) return false;
      const { width, height } = canvas;
      const half = width >> 1;
      const { data } = canvas.getContext("2d").getImageData(half, 0, half, height);
      const colours = [
        [0xcf, 0x54, 0x00],
        [0x0a, 0x6f, 0xc2],
        [0x00, 0x8a, 0x66],
      ];
      return colours.every((rgb) => {
        const columns = new Set();
        for (let at = 0; at < data.length; at += 4) {
          if (rgb.every((value, i) => Math.abs(data[at + i] - value) < 45))
            columns.add((at / 4) % half);
        }
        return columns.size > 0.85 * half;
      });
    });
  });

  test("neither the scan's progress nor the spiral's button covers a chart's title", async (t) => {
    const page = await guide(t, "", { viewport: { width: 320, height: 900 } });
    for (const [preset, part] of [
      ["tunnelling", ".status"],
      ["spiral", ".overlay"],
    ]) {
      const host = `[preset=${preset}]`;
      await page.evaluate((it) => inside(it, ".chart").scrollIntoView({ block: "end" }), host);
      await until(page, (it) => inside(it, ".chart canvas")?.ariaLabel, host);
      const covered = await page.evaluate(
        async (it, selector) => {
          const [canvas, cover] = [inside(it, ".chart canvas"), inside(it, selector)];
          // A new speed starts the scan again, over the chart that is there.
          document.querySelector(it).setAttribute("speed", "5");
          const changes = (next) => new MutationObserver(next).observe(cover, { childList: true });
          if (!cover.textContent) await new Promise(changes);
          const [plot, box] = [canvas, cover].map((one) => one.getBoundingClientRect());
          const isInRow = ({ y }) => y + 6 > box.top - plot.top && y - 6 < box.bottom - plot.top;
          const title = Object.keys(canvas.texts).find(
            (text) => text.length > 3 && canvas.ariaLabel.startsWith(text),
          );
          return [box.height > 0, isInRow(canvas.texts[title])];
        },
        host,
        part,
      );
      assert.deepEqual(covered, [true, false], preset);
    }
  });

  const skip =
    browserName === "webkit" && "WebKit's driver has no second tab to hide this one with";
  test("a hidden tab gets the frames that the text says", { skip }, async (t) => {
    const page = await guide(t, "#hidden-tab");
    assert.match(
      await textOf(page, "#hidden-tab"),
      /Chrome and Safari send none.*Firefox sends about one a second/,
    );
    await page.evaluate(() => {
      window.unseen = [];
      requestAnimationFrame(function note(now) {
        if (document.hidden) unseen.push(now);
        requestAnimationFrame(note);
      });
    });
    const longGaps = () => unseen.filter((now, at) => now - unseen[at - 1] > 500).length;
    await hide(page, async () => {
      if (browserName === "firefox") return until(page, longGaps);
      await clockPasses(page, 2200);
      assert.equal(await page.evaluate(longGaps), 0);
    });
    // Real or simulated, the uncapped runner comes back having covered the gap.
    await until(page, () => {
      const [uncapped, , paused] = document.querySelector("[preset=hidden-tab]").results;
      return (
        paused.hiddenSeconds > 0.5 && uncapped.simulatedSeconds > paused.simulatedSeconds + 0.5
      );
    });
  });
});
