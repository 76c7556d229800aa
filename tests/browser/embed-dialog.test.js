// A writer presses Embed, tunes the figure, and pastes the result into a post.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  blog,
  FOLDER,
  iframeIn,
  inEachEngine,
  pressButton,
  SCRIPT,
  snippetsFor,
  typeInto,
  untilMoving,
} from "./hosts.js";
import { violations } from "./violations.js";
import { eventually, until } from "./waiting.js";

let server;
before(async () => {
  server = await blog();
});
after(() => server.close());

const code = (page, label) => page.$eval(`textarea[aria-label="${label}"]`, (it) => it.value);
const press = (page, label) => pressButton(page, "dialog button", label);

/** Sets the dialog's box, tick or menu whose label has this text. */
const fill = (page, label, value) =>
  page.$$eval(
    "dialog label",
    (labels, wanted, to) => {
      const { control } = labels.find((it) => it.textContent.includes(wanted));
      control[control.type === "checkbox" ? "checked" : "value"] = to;
      for (const type of ["input", "change"])
        control.dispatchEvent(new Event(type, { bubbles: true }));
    },
    label,
    value,
  );

/** Each tick under a legend, as "[x] name", "[ ] name", or "[-] name" if it cannot be ticked. */
const ticksUnder = (page, legend) =>
  page.$$eval(
    "dialog fieldset",
    (all, wanted) => {
      const labels = all
        .find((it) => it.firstChild.textContent === wanted)
        .querySelectorAll("label");
      const mark = ({ checked, disabled }) => (disabled ? "-" : checked ? "x" : " ");
      return [...labels].map((it) => `[${mark(it.control)}]${it.textContent}`);
    },
    legend,
  );

async function pressEmbed(page) {
  await pressButton(page, "main button", "Embed");
  await untilMoving(page, "dialog timestep-lab");
}

async function close(page) {
  await press(page, "Close");
  await until(page, () => !document.querySelector("dialog"));
}

/** What a reader would see at the end of the run. */
const outcome = (frame) =>
  frame.$eval("timestep-lab", async (figure) => {
    await figure.seek(Infinity);
    const parts = (selector) => [...figure.shadowRoot.querySelectorAll(selector)];
    return {
      lanes: figure.results.map(({ label, hash }) => [label, hash]),
      controls: parts(".transport > *, .fields input").map((it) => it.ariaLabel ?? it.textContent),
      charts: parts(".charts > *").length,
      scheme: getComputedStyle(parts(".figure")[0]).colorScheme,
      height: figure.offsetHeight,
    };
  });

inEachEngine((visit, browserName) => {
  async function openDialog(t, query, options) {
    const page = await visit(t, `${server.url}${FOLDER}index.html#v=1&${query}`, options);
    await pressEmbed(page);
    return page;
  }

  test("the next figure of a post keeps the site's address, theme, policy and ticks", async (t) => {
    const page = await openDialog(t, "preset=energy");
    await fill(page, "Files are at", "/assets/lab/");
    await fill(page, "Poster is at", "/spring.png");
    await fill(page, "Content Security Policy", true);
    await fill(page, "Theme", "dark");
    await fill(page, "next frame", true);
    await fill(page, "timeline", false);
    await fill(page, "drift", true);
    const first = await code(page, "Script and tag");
    await close(page);
    await pressEmbed(page);
    assert.equal(await code(page, "Script and tag"), first);
    await close(page);
    await page.evaluate(() => location.assign("#v=1&preset=jump"));
    await until(page, () => /jump/.test(document.querySelector("h1").textContent));
    await pressEmbed(page);
    const tag = await code(page, "Script and tag");
    assert.match(
      tag,
      /^<script src="\/assets\/lab\/timestep-lab.js".*"jump".*theme="dark" class=/s,
    );
    assert.match(tag, /charts="drift" controls="play,restart,frame,loop/);
    assert.doesNotMatch(tag, /spring/);
  });

  test("both snippets and the link show what the preview shows", async (t) => {
    const page = await openDialog(t, "preset=energy&stiffness=40");
    await fill(page, "slow motion", true);
    await fill(page, "drift", true);
    await fill(page, "Theme", "dark");
    await page.$eval("dialog timestep-lab >>> .fields [type=text]", (box) => {
      box.value = "45";
      box.dispatchEvent(new Event("change"));
    });
    const previewed = await outcome(page);
    assert.deepEqual([previewed.charts, previewed.scheme], [2, "dark"]);
    assert.ok(previewed.controls.includes("Slow motion"));
    const [tag, iframe, link] = await Promise.all(
      ["Script and tag", "Iframe", "Link"].map((label) => code(page, label)),
    );
    assert.match(link, /index\.html#v=1&preset=energy&stiffness=40&fps=45&/);
    await page.goto(server.publish(tag));
    assert.deepEqual(await outcome(page), previewed);
    assert.equal(await page.$eval("timestep-lab a", (it) => it.href), link);
    await page.goto(server.publish(iframe));
    assert.deepEqual(await outcome(await iframeIn(page)), previewed);
    assert.deepEqual(page.errors, []);
  });

  const FPS = '>>> [type=text][aria-label="Frame rate"]';
  for (const [lanes, rates] of [
    ["fps:30;fps:144", [50, 50]],
    ["fps:30;default", [30, 50]],
  ]) {
    test(`a control does the same in the preview and the post, with lanes ${lanes}`, async (t) => {
      const page = await openDialog(t, `seconds=1&controls=fps&lanes=${lanes}`);
      const tag = await code(page, "Script and tag");
      const afterTyping = async () => {
        await typeInto(page, `timestep-lab ${FPS}`, "50");
        await outcome(page);
        const shown = await page.$eval(`timestep-lab ${FPS}`, (box) => box.value);
        return [
          shown,
          await page.$eval("timestep-lab", (it) => it.results.map(({ frames }) => frames)),
        ];
      };
      assert.deepEqual(await afterTyping(), ["50", rates]);
      await page.goto(server.publish(tag));
      assert.deepEqual(await afterTyping(), ["50", rates]);
    });
  }

  test("a control that no lane would feel starts unticked", async (t) => {
    const page = await openDialog(t, "preset=interpolation&loop=variable");
    assert.ok((await ticksUnder(page, "Controls")).includes("[ ] step rate"));
  });

  test("slow motion and an injected hitch reach the post, and a second hitch is not dropped in silence", async (t) => {
    const page = await visit(t, `${server.url}${FOLDER}index.html#v=1&loop=capped&seconds=60`);
    const injectAt = (seconds) =>
      page.$eval(
        ".playing",
        ({ shadowRoot }, to) => {
          const slider = shadowRoot.querySelector('[aria-label="Time"]');
          slider.value = (to / 60) * slider.max;
          slider.dispatchEvent(new Event("input"));
          [...shadowRoot.querySelectorAll("button")]
            .find((it) => /hitch/.test(it.textContent))
            .click();
        },
        seconds,
      );
    await pressButton(page, ".playing >>> button", "Slow motion");
    await injectAt(3);
    await injectAt(6);
    await pressEmbed(page);
    assert.deepEqual(await ticksUnder(page, "Keep"), [
      "[x] slow motion, 0.1×",
      "[x] the hitch at 3 s",
      "[-] the hitch at 6 s",
    ]);
    const notes = await page.$$eval("dialog .note:not([hidden])", (all) =>
      all.map((it) => it.textContent),
    );
    assert.match(notes.join(), /room for one hitch/);
    const previewed = await outcome(page);
    const tag = await code(page, "Script and tag");
    assert.match(tag, /hitch-ms="500" trouble-at="3" rate="0.1"/);
    await fill(page, "hitch at 3", false);
    await fill(page, "hitch at 6", true);
    assert.match(await code(page, "Script and tag"), /trouble-at="6"/);
    await page.goto(server.publish(tag));
    assert.deepEqual(await outcome(page), previewed);
    const dropped = await page.$eval("timestep-lab", (it) => it.results[0].droppedSeconds);
    assert.ok(Math.abs(dropped - (0.5 + 1 / 60 - 1 / 30)) < 1e-9);
  });

  test("what the preview's own buttons do is offered, and not yet in the code", async (t) => {
    const page = await openDialog(t, "seconds=600&controls=slow");
    await pressButton(page, "dialog timestep-lab >>> button", "Slow motion");
    assert.deepEqual(await ticksUnder(page, "Keep"), ["[ ] slow motion, 0.1×"]);
    assert.doesNotMatch(await code(page, "Link"), /rate/);
    await fill(page, "slow motion, 0.1", true);
    assert.match(await code(page, "Link"), /rate=0.1/);
    await until(page, () => {
      const { shadowRoot } = document.querySelector("dialog timestep-lab");
      return shadowRoot.querySelector(".transport button").ariaPressed === "false";
    });
  });

  test("a game played in the preview can be kept", async (t) => {
    const page = await openDialog(t, "preset=jump&seconds=600");
    await page.$eval("dialog timestep-lab >>> .stage", (stage) => stage.focus());
    await page.keyboard.type("dw");
    assert.deepEqual(await ticksUnder(page, "Keep"), ["[ ] the keys played"]);
    await fill(page, "the keys played", true);
    const [, input] = /input="(.*?)"/.exec(await code(page, "Script and tag"));
    assert.match(input, /^0\.0_\d+\.2_\d+\.0_\d+\.4_\d+\.0$/);
    assert.equal(await page.$eval("dialog timestep-lab", (it) => it.getAttribute("input")), input);
  });

  test("without scripts, an iframe shows its poster and a message that a dark page cannot hide", async (t) => {
    const page = await openDialog(t, "preset=energy");
    await fill(page, "Poster is at", `${FOLDER}preview.png`);
    const iframe = await code(page, "Iframe");
    const dark = "<style>body { background: #000 }</style>";
    await page.goto(server.publish(iframe, dark));
    assert.equal(await page.evaluate(() => document.images.length), 0);
    const height = await page.evaluate(() => document.body.offsetHeight);

    // A sandbox that allows no scripts is the one way to turn them off in all three engines.
    const post = server.publish(
      iframe.replace(' sandbox="allow-scripts"', "").replace("lazy", "eager"),
      dark,
    );
    await page.goto(
      server.publish(
        `<iframe src="${post}" sandbox="allow-same-origin" width="700" height="900"></iframe>`,
      ),
    );
    const seen = await page.evaluate(() => {
      const inner = frames[0].document;
      const message = frames[0][0].document.querySelector("p");
      const { color, backgroundColor } = getComputedStyle(message);
      const { top, height } = inner.querySelector("iframe").getBoundingClientRect();
      const at = (y) => inner.elementFromPoint(100, y).localName;
      return [
        at(top + 50),
        inner.images[0].naturalWidth,
        inner.body.offsetHeight,
        height > message.offsetTop && message.offsetTop > inner.images[0].height,
        color,
        backgroundColor,
      ];
    });
    assert.deepEqual(seen, ["img", 1200, height, true, "rgb(26, 31, 39)", "rgb(255, 255, 255)"]);
  });

  test("it follows the host's address and policy, offers only useful controls, and closes", async (t) => {
    const page = await openDialog(t, "preset=energy");
    const text = () => page.$eval("dialog", (dialog) => dialog.textContent);
    assert.match(await text(), /Only this computer can reach/);
    assert.doesNotMatch(`${await ticksUnder(page, "Controls")}`, /integrator/);
    await fill(page, "Files are at", "https://blog.example/lab");
    await fill(page, "forbids inline styles", true);
    assert.doesNotMatch(await text(), /Only this computer/);
    const tag = await code(page, "Script and tag");
    assert.match(tag, /^<script src="https:\/\/blog\.example\/lab\/timestep-lab\.js" defer>/);
    assert.doesNotMatch(tag + (await code(page, "Iframe")), /style=/);
    const [, name] = /class="(.*?)"/.exec(tag);
    assert.ok((await code(page, "For your style sheet")).startsWith(`.${name} {`));
    if (browserName !== "webkit") assert.deepEqual(await violations(page, "dialog"), []);
    await close(page);
    await untilMoving(page, ".playing");
  });

  test("the poster is the stage as last chosen, even when it is scrolled away", async (t) => {
    const first = () => {
      HTMLAnchorElement.prototype.click = function save() {
        window.saved = this.href;
      };
    };
    const page = await openDialog(t, "preset=spiral", {
      first,
      viewport: { width: 375, height: 500 },
    });
    await page.$eval("dialog select", (select) => select.scrollIntoView());
    await fill(page, "Theme", "dark");
    const save = async () => {
      await page.evaluate(() => delete window.saved);
      await press(page, "poster");
      await until(page, () => window.saved);
      return page.evaluate(async () => {
        const picture = await createImageBitmap(await (await fetch(saved)).blob());
        const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        context.drawImage(picture, 0, 0);
        const { data } = context.getImageData(0, 0, picture.width, picture.height);
        return { colours: [...new Set(new Uint32Array(data.buffer))], width: picture.width };
      });
    };
    const [paper, panel, lane] = [0xff1d1815, 0xff2a221e, 0xff4791ff];
    // The canvases learn of a new theme a frame after the page does.
    const { colours, width } = await eventually(save, (it) => it.colours.includes(panel));
    assert.ok(width > 280);
    assert.equal(colours[0], paper);
    assert.ok(colours.includes(lane));
    assert.ok(colours.every((colour) => colour >>> 24 === 255));
  });

  test("a title, a label and a poster's address stay text in the snippets", async (t) => {
    const text = '"></a><img src=x> {{ site }} [gallery] `&amp;';
    const lanes = `label:${text.replace(";", "%3B")}`;
    const { element, iframe } = snippetsFor({ lanes }, { title: text });
    const withPoster = snippetsFor({}, { title: text, poster: text }).element;
    assert.doesNotMatch(element + iframe + withPoster, /[{[`]/);
    const page = await visit(
      t,
      server.publish(`${element}<template>${iframe}${withPoster}</template>`, SCRIPT),
    );
    const found = await page.evaluate(() => {
      const { content } = document.querySelector("template");
      const figure = document.querySelector("timestep-lab");
      return [
        figure.results[0].label,
        figure.querySelector("a").textContent.replace("Interactive figure: ", ""),
        content.querySelector("iframe").title,
        ...[...document.images, ...content.querySelectorAll("img")].map((it) =>
          it.getAttribute("src"),
        ),
      ];
    });
    assert.deepEqual(found, Array(4).fill(text));
  });
});
