// A figure in hosts that are hard to please: padded, strict, crowded, or moving it about.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fromAttributes } from "../../build/web/experiment/attributes.js";
import { figureHeight } from "../../build/web/view/figure-size.js";
import { run } from "../../dist/lib/index.js";
import {
  blog,
  FOLDER,
  iframeIn,
  inEachEngine,
  post,
  SCRIPT,
  snippetsFor,
  untilCharted,
  untilMoving,
} from "./hosts.js";
import { until } from "./waiting.js";

const ENERGY = '<timestep-lab id="lab" preset="energy"></timestep-lab>';
const HEIGHT = figureHeight(fromAttributes({ preset: "energy" }));

let server;
let policy;
before(async () => {
  server = await blog(() => (policy ? { "content-security-policy": policy } : {}));
});
after(() => server.close());

inEachEngine((visit, browserName) => {
  test("the reserved space is inside a host's padding, and gives way to its height", async (t) => {
    const HEIGHT_UNDER = {
      "box-sizing: border-box; padding: 20px; border: 5px solid": HEIGHT + 50,
      "padding: 20px": HEIGHT + 40,
      "height: 300px": 300,
      "max-height: 300px": 300,
      "height: 900px": 900,
    };
    const [, ...tag] = snippetsFor({ preset: "energy" }).element.split("\n");
    const rules = Object.keys(HEIGHT_UNDER);
    const body = rules.map(
      (rule, at) =>
        `<p><style>#p${at} > * { ${rule} }</style><div id="p${at}">${tag.join("")}</div>`,
    );
    const page = await visit(t, server.publish(body.join("")));
    const heights = (selector) => page.$$eval(selector, (all) => all.map((it) => it.offsetHeight));
    assert.deepEqual(await heights("timestep-lab"), Object.values(HEIGHT_UNDER));
    await page.evaluate((src) => {
      document.head.appendChild(document.createElement("script")).src = src;
    }, `${FOLDER}timestep-lab.js`);
    await untilMoving(page);
    assert.deepEqual(await heights("timestep-lab"), Object.values(HEIGHT_UNDER));
    assert.deepEqual(await heights("timestep-lab >>> .figure"), [HEIGHT, HEIGHT, 300, 300, 900]);

    await page.$eval("timestep-lab", (it) => it.setAttribute("charts", "none"));
    const smaller = figureHeight(fromAttributes({ preset: "energy", charts: "none" }));
    assert.equal((await heights("timestep-lab"))[0], smaller + 50);
  });

  test("an iframe keeps its height under height: auto, and gives way to a smaller one", async (t) => {
    const { iframe } = snippetsFor({ preset: "energy" });
    const style = "<style>iframe { height: auto } iframe + iframe { height: 300px }</style>";
    const page = await visit(t, server.publish(iframe + iframe, style));
    const heights = await page.$$eval("iframe", (all) => all.map((it) => it.offsetHeight));
    assert.deepEqual(heights, [HEIGHT, 300]);
  });

  const ELSEWHERE = {
    "an iframe": "document.querySelector('iframe').contentWindow",
    "a window of its own": "window.open('/empty.html', '', 'width=700,height=800')",
  };
  for (const [name, other] of Object.entries(ELSEWHERE)) {
    test(`moved to ${name} and back, it keeps its styles, its run and its chart`, async (t) => {
      server.files["/empty.html"] = post("<main></main>");
      const body = `<button onclick="window.other = ${other}">Open</button>${ENERGY}
        <iframe src="/empty.html" width="700" height="800"></iframe>`;
      const page = await visit(t, server.publish(body, SCRIPT));
      await untilCharted(page);
      await page.mouse.click(20, 18);
      await until(page, () => window.other?.document.querySelector("main"));
      const move = async (isBack) => {
        const kept = await page.evaluate(async (isBack) => {
          window.figure ??= lab;
          await figure.seek(1);
          (isBack ? document.body : other.document.querySelector("main")).prepend(figure);
          if (isBack) other.close();
          figure.scrollIntoView();
          await null;
          const { offsetHeight } = figure.shadowRoot.querySelector(".figure");
          const { seconds } = figure.results[0];
          figure.play();
          return [offsetHeight, seconds];
        }, isBack);
        assert.deepEqual(kept, [HEIGHT, 1]);
        // Both canvases follow the new width, and the chart reaches a time after the move.
        await until(page, () => {
          const canvases = [...figure.shadowRoot.querySelectorAll(".stage canvas, .chart canvas")];
          const fits = (it) => Math.abs(it.width - it.parentElement.clientWidth) <= 1;
          return canvases.every(fits) && / at 1\.[1-9]| at [2-5]\./.test(canvases[1]?.ariaLabel);
        });
      };
      await move(false);
      await move(true);
      assert.deepEqual(page.errors, []);
    });
  }

  test("charts load under Trusted Types, or say what the policy lacks", async (t) => {
    t.after(() => {
      policy = undefined;
    });
    const page = await visit(t, "about:blank");
    const charts = SCRIPT.replace(".js", "-charts.js");
    const allowed = [
      ["", SCRIPT],
      ["trusted-types timestep-lab", SCRIPT],
      ["trusted-types 'none'", SCRIPT + charts],
    ];
    for (const [names, head] of allowed) {
      policy = `require-trusted-types-for 'script'; ${names}`;
      await page.goto(server.publish(ENERGY, head));
      await untilCharted(page);
    }
    assert.deepEqual(page.errors, []);
    await page.goto(server.publish(ENERGY, SCRIPT));
    await until(page, () => {
      const chart = lab.shadowRoot.querySelector(".chart");
      const isExplained = /Trusted Types policy timestep-lab, or a script tag/.test(
        chart.textContent,
      );
      return window.trustedTypes ? isExplained : chart.querySelector("canvas");
    });
  });

  test("300 figures on one page each give their own result", async (t) => {
    const rates = Array.from({ length: 300 }, (_, index) => index + 1);
    const tags = rates.map(
      (fps) => `<timestep-lab paused seconds="1" fps="${fps}"></timestep-lab>`,
    );
    const page = await visit(t, server.publish(tags.join(""), SCRIPT));
    const hashes = await page.$$eval("timestep-lab", async (all) => {
      await Promise.all(all.map((it) => it.seek(Infinity)));
      return all.map((it) => it.error ?? it.results[0].hash);
    });
    const runs = await Promise.all(rates.map((fps) => run({ fps, seconds: 1 })));
    assert.deepEqual(
      hashes,
      runs.map(({ hash }) => hash),
    );
    await page.$eval("timestep-lab", (it) => it.play());
    await untilMoving(page);
    assert.deepEqual(page.errors, []);
  });

  test("This screen says that Safari halves an iframe's frame rate, until it is tapped", async (t) => {
    const noteIn = (frame) => frame.$eval("timestep-lab >>> .throttled", (it) => it.textContent);
    const page = await visit(t, server.publish(snippetsFor({ preset: "drift" }).element));
    assert.equal(await noteIn(page), "");
    await page.goto(server.publish(snippetsFor({ preset: "energy" }).iframe));
    assert.equal(await noteIn(await iframeIn(page)), "");
    await page.goto(server.publish(snippetsFor({ preset: "drift" }).iframe));
    const frame = await iframeIn(page);
    await untilMoving(frame);
    if (browserName !== "webkit") return assert.equal(await noteIn(frame), "");
    assert.match(await noteIn(frame), /^This screen: Safari halves/);
    await page.mouse.click(200, 200);
    await until(
      frame,
      () =>
        !document.querySelector("timestep-lab").shadowRoot.querySelector(".throttled").textContent,
    );
  });
});
