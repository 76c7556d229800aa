// <timestep-lab> as a page's author scripts it, and as a guest in that page.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BUTTONS } from "../../build/web/experiment/vocabulary.js";
import { run } from "../../dist/lib/index.js";
import { hide } from "./browsers.js";
import { extremeFigures, strain, TALL } from "./extremes.js";
import {
  AGGRESSIVE_CSS,
  blog,
  FOLDER,
  inEachEngine,
  SCRIPT,
  snippetsFor,
  spills,
  typeInto,
  untilCharted,
  untilMoving,
} from "./hosts.js";
import { clockPasses, frames, until } from "./waiting.js";

const SPACE = '<div style="height: 3000px"></div>';
const CHARTS = `${FOLDER}timestep-lab-charts.js`;

let server;
before(async () => {
  server = await blog();
});
after(() => server.close());

/** The first figure is `lab` to the page's scripts. */
const tag = (attributes = "", children = "") =>
  `<timestep-lab id="lab" ${attributes}>${children}</timestep-lab>`;

/** Runs before the page's own scripts. */
function instrument() {
  window.inside = (selector, host = lab) => host.shadowRoot.querySelector(selector);
  window.seconds = (host = lab) => host.results[0].seconds;
  window.paints = (rgb, selector = ".stage canvas") => {
    const canvas = inside(selector);
    if (canvas.width === 0) return false;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((_, at) => at % 4 === 0 && rgb.every((value, i) => data[at + i] === value));
  };
  // The tests' own waits for a frame pass a promise's resolver, which is native code.
  const request = requestAnimationFrame;
  window.requests = 0;
  window.requestAnimationFrame = (callback) => {
    if (!`${callback}`.includes("[native code]")) window.requests++;
    return request(callback);
  };
}

inEachEngine((visit, browserName) => {
  /** A test that also fails if its page logs an error. */
  function inPost(name, body, check, { head = SCRIPT, skip, ...options } = {}) {
    test(name, { skip }, async (t) => {
      const page = await visit(t, server.publish(body, head), { first: instrument, ...options });
      await check(page, t);
      assert.deepEqual(page.errors, []);
    });
  }

  inPost("attributes are live, and give the package's results", tag("paused"), async (page) => {
    const hashes = await page.evaluate(async () => {
      const atEnd = async () => {
        await lab.seek(Infinity);
        return lab.results[0].hash;
      };
      const first = await atEnd();
      lab.setAttribute("bodies", "5");
      lab.setAttribute("scene", "spring");
      lab.setAttribute("step-hz", "50");
      lab.setAttribute("loop", "paced");
      const second = await atEnd();
      for (const name of ["bodies", "scene", "step-hz", "loop"]) lab.removeAttribute(name);
      return [first, second, await atEnd()];
    });
    const fall = await run();
    const spring = await run({ bodies: 5, scene: "spring", stepHz: 50, loop: "paced" });
    assert.deepEqual(hashes, [fall.hash, spring.hash, fall.hash]);
  });

  inPost("controls, charts and paused are live", tag('controls="none"'), async (page) => {
    const asked = server.requests.length;
    await untilMoving(page);
    assert.ok(!server.requests.slice(asked).includes(CHARTS));
    assert.equal(await page.evaluate(() => inside(".transport").childElementCount), 0);
    await page.evaluate(() => {
      lab.setAttribute("controls", "play");
      lab.setAttribute("charts", "drift");
      lab.toggleAttribute("paused");
    });
    await untilCharted(page);
    assert.equal(await page.evaluate(() => inside(".transport button").ariaLabel), "Play");
    await page.evaluate(() => lab.toggleAttribute("paused"));
    await until(page, () => seconds() > 0);
  });

  inPost("methods send events, which do not bubble", tag('paused seconds="0.2"'), async (page) => {
    const { heard, moments } = await page.evaluate(async () => {
      const heard = [];
      for (const type of ["play", "pause", "restart", "finish"]) {
        lab.addEventListener(type, () => heard.push(type));
        document.addEventListener(type, () => heard.push("bubbled"));
      }
      lab.play();
      lab.play();
      await new Promise((resolve) => lab.addEventListener("finish", resolve));
      const moments = [seconds()];
      await lab.seek(0.1);
      moments.push(seconds());
      lab.restart();
      moments.push(seconds(), lab.isPlaying, await lab.seek("soon").catch(({ name }) => name));
      return { heard, moments };
    });
    assert.deepEqual(heard, ["play", "finish", "pause", "restart"]);
    assert.deepEqual(moments, [0.2, 0.1, 0, false, "TypeError"]);
  });

  inPost(
    "a control sets its attribute, unless the value is refused",
    tag('controls="fps"'),
    async (page) => {
      await page.evaluate(() => {
        window.changes = [];
        lab.addEventListener("change", ({ detail }) => changes.push(detail));
      });
      for (const text of ["30", "-4"]) await typeInto(page, "#lab >>> input", text);
      const state = await page.evaluate(() => [changes, lab.getAttribute("fps"), lab.isPlaying]);
      assert.deepEqual(state, [[{ key: "fps", value: 30 }], "30", true]);
    },
  );

  inPost(
    "theme and custom properties reach the canvases, and leave the run alone",
    tag('preset="energy" paused theme="dark"'),
    async (page) => {
      await page.evaluate(() => lab.seek(1));
      await untilCharted(page);
      const untilPaints = (...args) => until(page, (...them) => paints(...them), ...args);
      await untilPaints([0x1e, 0x22, 0x2a]);
      await page.evaluate(() => lab.setAttribute("theme", "light"));
      await untilPaints([0xf4, 0xf5, 0xf7]);
      await page.evaluate(() => document.body.style.setProperty("--tsl-lane-1", "rgb(1 2 3)"));
      await untilPaints([1, 2, 3]);
      await page.evaluate(() => lab.toggleAttribute("hidden"));
      await frames(page);
      await page.evaluate(() => lab.style.setProperty("--tsl-background", "rgb(4 5 6)"));
      await frames(page);
      await page.evaluate(() => lab.toggleAttribute("hidden"));
      await untilPaints([4, 5, 6], ".chart canvas");
      assert.equal(await page.evaluate(() => seconds()), 1);
    },
  );

  inPost(
    "a bad attribute shows its message and children in that figure only, until it is mended",
    `${tag('fps="fast"', "<b>Instead</b>")}<timestep-lab id="good"><b>Instead</b></timestep-lab>
    <timestep-lab id="camel" stepHz="30"></timestep-lab>
    <script>lab.addEventListener("error", ({ detail }) => { window.told = detail.message; })</script>`,
    async (page) => {
      const state = (id) =>
        page.$eval(id, (host) => [
          inside("[role=alert]", host).textContent,
          host.querySelector("b")?.checkVisibility(),
          host.isPlaying,
        ]);
      await untilMoving(page, "#good");
      const message = 'fps must be a number from 0.1 to 100000, not "fast"';
      assert.deepEqual(await state("#lab"), [`This figure cannot run: ${message}`, true, false]);
      assert.equal(await page.evaluate(() => told), message);
      assert.deepEqual(await state("#good"), ["", false, true]);
      assert.match((await state("#camel"))[0], /stephz must be written step-hz/);
      await page.evaluate(() => lab.setAttribute("fps", "30"));
      await untilMoving(page);
      assert.deepEqual(await state("#lab"), ["", false, true]);
    },
  );

  inPost("users' text stays text", tag('charts="drift"'), async (page) => {
    const markup = "<img src=x onerror=alert(1)>";
    await page.evaluate((text) => lab.setAttribute("lanes", `label:${text}`), markup);
    await untilCharted(page);
    await until(page, (text) => inside("canvas").ariaLabel.includes(text), markup);
    await page.evaluate((text) => lab.setAttribute("preset", text), markup);
    assert.ok((await page.evaluate(() => inside("[role=alert]").textContent)).includes(markup));
    assert.equal(await page.evaluate(() => inside("img")), null);
  });

  const ENGINES = {
    "WebAssembly SIMD": () => {
      WebAssembly.Module = function refuse() {
        throw new WebAssembly.CompileError("invalid value type 's128'");
      };
    },
    WebAssembly: () => delete window.WebAssembly,
  };
  for (const [name, first] of Object.entries(ENGINES)) {
    inPost(
      `a browser without ${name} gets a plain message`,
      tag('preset="energy"', "<b>Instead</b>"),
      async (page) => {
        await frames(page);
        const text = await page.$eval("#lab >>> [role=alert]", (alert) => alert.textContent);
        assert.match(text, /^This figure cannot run: Timestep Lab needs WebAssembly with SIMD/);
        assert.ok(await page.$eval("b", (child) => child.checkVisibility()));
      },
      { first },
    );
  }

  inPost("a missing chart script is explained, and the stage runs", "", async (page) => {
    const script = await (await fetch(`${server.url}${FOLDER}timestep-lab.js`)).text();
    server.files["/alone/timestep-lab.js"] = script;
    await page.goto(server.publish(tag('preset="energy"'), SCRIPT.replace(FOLDER, "/alone/")));
    await until(page, () => /need timestep-lab-charts.js/.test(inside(".chart").textContent));
    await untilMoving(page);
    page.errors = page.errors.filter((error) => !/404|cannot load/.test(error));
  });

  inPost(
    "the host's styles do not reach in, nor the figure's out",
    `<main><p class="problem field">Text <button>Host</button></p></main>`,
    async (page) => {
      const { host, figure } = await page.evaluate(
        async (css, src) => {
          const looks = (root) =>
            [...root.querySelectorAll(".figure, .figure *, main *")].map((part) => {
              const style = getComputedStyle(part);
              return [...style]
                .filter((name) => !name.startsWith("--"))
                .map((name) => `${name}: ${style.getPropertyValue(name)}`);
            });
          const changes = (was, now) =>
            now.flatMap((list, at) => list.filter((it) => !was[at].includes(it)));
          const bare = looks(document);
          const script = document.head.appendChild(
            Object.assign(document.createElement("script"), { src }),
          );
          await new Promise((resolve) => script.addEventListener("load", resolve));
          document.body.insertAdjacentHTML(
            "beforeend",
            '<timestep-lab id="lab" preset="jump" charts="drift loop" paused style="width: 700px"></timestep-lab>',
          );
          while (!inside(".chart canvas")?.ariaLabel) await new Promise(requestAnimationFrame);
          const [host, own] = [changes(bare, looks(document)), looks(lab.shadowRoot)];
          document.head.appendChild(document.createElement("style")).textContent = css;
          return { host, figure: [...new Set(changes(own, looks(lab.shadowRoot)))] };
        },
        AGGRESSIVE_CSS,
        `${FOLDER}timestep-lab.js`,
      );
      assert.deepEqual({ host, figure }, { host: [], figure: [] });
    },
    { head: "", viewport: { width: 1280, height: 1200 } },
  );

  const LAYOUTS = [
    "display: flex",
    "display: flex; flex-direction: column; align-items: center",
    "display: grid; place-items: center",
  ];
  inPost(
    "it fills a flex or grid parent",
    LAYOUTS.map((style) => `<div style="width: 500px; ${style}">${tag()}</div>`).join(""),
    async (page) => {
      const widths = await page.$$eval("timestep-lab", (all) =>
        all.map((it) => inside(".figure", it).offsetWidth),
      );
      assert.deepEqual(widths, [500, 500, 500]);
    },
  );

  inPost(
    "any choice of controls fits a phone",
    ["race", "jump"]
      .flatMap((scene) =>
        [
          BUTTONS.join(" "),
          "scrub hitch hide slow",
          "integrator loop presentation smoothing display scene",
          "max-steps:1..9 jump-speed:1..9 clock-jump-ms",
        ].map((controls) => tag(`scene="${scene}" controls="${controls}" paused`)),
      )
      .join(""),
    async (page) => assert.deepEqual(await page.evaluate(spills), Array(8).fill(0)),
    { viewport: { width: 320, height: 600 } },
  );

  for (const isStrict of [false, true]) {
    test(`nothing shifts as the ${isStrict ? "strict " : ""}snippet's scripts arrive, and until then its link shows`, async (t) => {
      const { element, css } = snippetsFor({ preset: "spiral" }, { isStrict });
      const [sendScript, sendCharts] = ["timestep-lab.js", "timestep-lab-charts.js"].map(
        server.delay,
      );
      t.after(() => [sendScript(), sendCharts()]);
      const url = server.publish(`${element}<p>After</p>`, `<style>${css}</style>`);
      const page = await visit(t, url, {
        waits: false,
        viewport: { width: isStrict ? 360 : 900, height: 900 },
      });
      await until(page, () => document.querySelector("p"));
      const state = () =>
        page.evaluate(() => [
          document.querySelector("p").offsetTop,
          document.querySelector("a").checkVisibility(),
        ]);
      const [top, hasLink] = await state();
      assert.ok(hasLink && top > 500);
      sendScript();
      await untilMoving(page);
      assert.deepEqual(await state(), [top, false]);
      sendCharts();
      await untilCharted(page);
      assert.deepEqual(await state(), [top, false]);
    });
  }

  inPost(
    "keys and the wheel are the page's until the figure has the focus",
    `${tag('preset="jump"')}${SPACE}<script>
      window.keys = []; addEventListener("keydown", ({ code }) => keys.push(code))</script>`,
    async (page) => {
      await untilMoving(page);
      assert.ok(await page.evaluate(() => document.activeElement === document.body));
      await page.mouse.move(300, 150);
      for (const scroll of [
        () => page.mouse.wheel({ deltaY: 60 }),
        () => page.keyboard.press(" "),
      ]) {
        const from = await page.evaluate(() => scrollY);
        await scroll();
        await until(page, (y) => scrollY > y, from);
      }
      await page.reload();
      await page.evaluate(() => lab.addEventListener("restart", () => keys.push("played")));
      await page.keyboard.press("Tab");
      await page.keyboard.press(" ");
      assert.deepEqual(await page.evaluate(() => keys), ["Tab", "played"]);
    },
  );

  inPost(
    "off screen it neither runs, asks for frames nor loads charts",
    SPACE + tag('preset="energy" seconds="600"'),
    async (page) => {
      const assertIdle = async () => {
        await frames(page);
        const state = () => page.evaluate(() => [seconds(), requests]);
        const was = await state();
        await frames(page, 10);
        assert.deepEqual(await state(), was);
      };
      await assertIdle();
      assert.ok(await page.evaluate(() => !window.timestepLabCharts && seconds() === 0));
      await page.evaluate(() => lab.scrollIntoView());
      await until(page, () => seconds() > 0 && requests > 0);
      await page.evaluate(() => scrollTo(0, 0));
      await assertIdle();
    },
  );

  inPost(
    "a figure that was never in view is drawn for a printer",
    SPACE + tag('theme="light"'),
    async (page) => {
      await frames(page);
      assert.ok(
        await page.evaluate(
          () => dispatchEvent(new Event("beforeprint")) && paints([0xf4, 0xf5, 0xf7]),
        ),
      );
    },
  );

  inPost(
    "a hidden tab stops it, and the gap goes in its ledger",
    tag('seconds="600"'),
    async (page) => {
      await untilMoving(page);
      await hide(page, async () => {
        const was = await page.evaluate(() => seconds());
        await clockPasses(page, 400);
        assert.equal(await page.evaluate(() => seconds()), was);
      });
      await until(page, () => lab.results[0].hiddenSeconds > 0.35);
    },
    { skip: browserName === "webkit" && "WebKit's driver has no second tab to hide this one with" },
  );

  inPost(
    "moving it keeps its run, and putting it back later starts a new one",
    `${tag()}<main></main>`,
    async (page) => {
      const moments = await page.evaluate(async () => {
        const [figure, main] = [lab, document.querySelector("main")];
        await figure.seek(2);
        main.append(figure);
        await new Promise(requestAnimationFrame);
        const moved = [seconds(), figure.isPlaying];
        figure.remove();
        await new Promise(requestAnimationFrame);
        const removed = [figure.results, figure.shadowRoot.childElementCount];
        main.append(figure);
        return [moved, removed, [seconds(), figure.isPlaying]];
      });
      assert.deepEqual(moments, [
        [2, false],
        [[], 0],
        [0, true],
      ]);
      await untilMoving(page);
    },
  );

  inPost("removal stops everything, and lets it all be collected", tag(""), async (page) => {
    // The first figure to play makes the one instance that all of a page's clocks share.
    await until(page, () => lab.results[0]?.frames > 0);
    await page.evaluate(() => {
      const { Instance } = WebAssembly;
      window.held = [];
      WebAssembly.Instance = function watched(module) {
        const instance = new Instance(module);
        held.push(new WeakRef(instance.exports.memory));
        return instance;
      };
      document.body.innerHTML =
        '<timestep-lab id="lab" preset="spiral" charts="spiral drift"></timestep-lab>';
    });
    await untilCharted(page);
    await page.evaluate(() => {
      const figure = document.querySelector("timestep-lab");
      held.push(
        ...[figure, ...figure.shadowRoot.querySelectorAll("canvas")].map((it) => new WeakRef(it)),
      );
      figure.remove();
    });
    await frames(page);
    const asked = await page.evaluate(() => requests);
    await frames(page);
    assert.equal(await page.evaluate(() => requests), asked);
    // Only Chromium lets its driver start a collection.
    if (browserName !== "chromium") return;
    const session = await page.createCDPSession();
    await session.send("HeapProfiler.collectGarbage");
    const alive = await page.evaluate(() => held.map((it) => it.deref()?.constructor.name ?? ""));
    assert.ok(alive.length >= 5, "its memory, itself and its three canvases");
    assert.deepEqual(alive.filter(Boolean), []);
  });

  inPost(
    "a script can try hundreds of settings without giving the page a turn",
    tag("paused"),
    async (page) => {
      const frameCounts = await page.evaluate(async () => {
        const counts = [];
        for (let fps = 1; fps <= 300; fps++) {
          lab.setAttribute("fps", fps);
          await lab.seek(1);
          counts.push(lab.results[0]?.frames);
        }
        return counts;
      });
      assert.deepEqual(
        frameCounts,
        Array.from({ length: 300 }, (_, index) => index + 1),
      );
    },
  );

  inPost(
    "settings at their limits neither break nor hang it, with any chart",
    "",
    async (page) => {
      for (const figure of extremeFigures(10)) {
        await page.evaluate(strain, figure);
        assert.deepEqual(page.errors, [], JSON.stringify(figure));
      }
    },
    { viewport: TALL },
  );

  inPost(
    "loading the script twice is harmless",
    tag('preset="energy"'),
    async (page) => {
      await untilMoving(page);
      await untilCharted(page);
    },
    { head: SCRIPT + SCRIPT.replace(".js", ".js?again") },
  );
});
