// A writer presses Embed, tunes the figure, and pastes the result into a post.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  blog,
  FOLDER,
  iframeIn,
  inEachBrowser,
  SCRIPT,
  snippetsFor,
  until,
  untilMoving,
} from "./hosts.js";
import { violations } from "./violations.js";

let server;
before(async () => {
  server = await blog();
});
after(() => server.close());

const code = (page, label) => page.$eval(`textarea[aria-label="${label}"]`, (it) => it.value);
const press = (page, label) => page.locator(`dialog button::-p-text(${label})`).click();

async function fill(page, label, value) {
  const input = await page.$(`::-p-xpath(//dialog//label[contains(., "${label}")]/input)`);
  await input.evaluate((it, text) => {
    it[it.type === "checkbox" ? "checked" : "value"] = text;
    for (const type of ["input", "change"]) it.dispatchEvent(new Event(type, { bubbles: true }));
  }, value);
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

inEachBrowser((visit) => {
  async function openDialog(t, query, options) {
    const page = await visit(t, `${server.url}${FOLDER}index.html#v=1&${query}`, options);
    await page.locator("button::-p-text(Embed)").click();
    await untilMoving(page, "dialog timestep-lab");
    return page;
  }

  test("the next figure of a post keeps the site's address, theme and policy", async (t) => {
    const page = await openDialog(t, "preset=energy");
    await fill(page, "Files are at", "/assets/lab/");
    await fill(page, "Poster is at", "/spring.png");
    await fill(page, "Content Security Policy", true);
    await page.select("dialog select", "dark");
    await press(page, "Close");
    await page.waitForSelector("dialog", { hidden: true });
    await page.select(".picker select", "jump");
    await page.locator("button::-p-text(Embed)").click();
    const tag = await code(page, "Script and tag");
    assert.match(tag, /^<script src="\/assets\/lab\/timestep-lab.js".*"jump" theme="dark" class=/s);
    assert.doesNotMatch(tag, /spring/);
  });

  test("both snippets and the link show what the preview shows", async (t) => {
    const page = await openDialog(t, "preset=energy&stiffness=40");
    await fill(page, "slow motion", true);
    await fill(page, "drift", true);
    await page.select("dialog select", "dark");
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

  test("it follows the host's address and policy, offers only useful controls, and closes", async (t) => {
    const page = await openDialog(t, "preset=energy");
    const text = () => page.$eval("dialog", (dialog) => dialog.textContent);
    assert.match(await text(), /Only this computer can reach/);
    assert.equal(await page.$("dialog [value=integrator]"), null);
    await fill(page, "Files are at", "https://blog.example/lab");
    await fill(page, "forbids inline styles", true);
    assert.doesNotMatch(await text(), /Only this computer/);
    const tag = await code(page, "Script and tag");
    assert.match(tag, /^<script src="https:\/\/blog\.example\/lab\/timestep-lab\.js" defer>/);
    assert.doesNotMatch(tag + (await code(page, "Iframe")), /style=/);
    const [, name] = /class="(.*?)"/.exec(tag);
    assert.ok((await code(page, "For your style sheet")).startsWith(`.${name} {`));
    assert.deepEqual(await violations(page, "dialog"), []);
    await press(page, "Close");
    await until(page, () => !document.querySelector("dialog"));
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
    await page.select("dialog select", "dark");
    await press(page, "poster");
    await until(page, () => window.saved);
    const { colours, width } = await page.evaluate(async () => {
      const picture = await createImageBitmap(await (await fetch(saved)).blob());
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const { data } = context.getImageData(0, 0, picture.width, picture.height);
      return { colours: [...new Set(new Uint32Array(data.buffer))], width: picture.width };
    });
    const [paper, panel, lane] = [0xff1d1815, 0xff2a221e, 0xff4791ff];
    assert.ok(width > 280);
    assert.equal(colours[0], paper);
    assert.ok(colours.includes(panel) && colours.includes(lane));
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
