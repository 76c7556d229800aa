// The manual and the downloads, as a visitor reaches them from a site under a sub-path.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, before, test } from "node:test";
import { PAGES } from "../../scripts/pages.js";
import { blog, FOLDER, inEachBrowser, STRICT_CSP } from "./hosts.js";
import { violations } from "./violations.js";
import { until } from "./waiting.js";

let server;
before(async () => {
  // game.html runs its visitor's inline scripts, which is what this policy forbids.
  server = await blog((path) =>
    path === `${FOLDER}game.html` ? {} : { "content-security-policy": STRICT_CSP },
  );
});
after(() => server.close());

const MANUAL = readdirSync("dist/site/manual", { recursive: true })
  .filter((name) => name.endsWith(".html"))
  .map((name) => `manual/${name}`);

const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
const PHONE = { viewport: { width: 360, height: 800 } };

inEachBrowser(
  (visit) => {
    const at = (file) => server.url + FOLDER + file;

    test("every page has the same header, which fits a phone and marks the page", async (t) => {
      const page = await visit(t, "about:blank", PHONE);
      const linked = PAGES.filter(({ link }) => link);
      for (const { file, link } of linked) {
        await page.goto(at(file));
        const links = await page.$$eval(".site-header nav a", (all) =>
          all.map((it) => [
            it.href,
            it.ariaCurrent,
            it.getBoundingClientRect().right <= innerWidth,
          ]),
        );
        const expected = linked.map((it) => [at(it.file), it.link === link ? "page" : null, true]);
        assert.deepEqual(links.sort(), expected.sort());
      }
      assert.deepEqual(page.errors, []);
    });

    test("every page of the manual fits a phone, and loads all that it needs", async (t) => {
      const page = await visit(t, "about:blank", PHONE);
      for (const file of [...MANUAL, "download.html"]) {
        await page.goto(at(file));
        assert.equal(await overflow(page), 0, file);
      }
      assert.deepEqual(page.errors, []);
    });

    test("the manual and the downloads can be read by everyone, light and dark", async (t) => {
      const page = await visit(t, "about:blank");
      for (const value of ["light", "dark"]) {
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
        for (const file of ["manual/index.html", "manual/embed.html", "download.html"]) {
          await page.goto(at(file));
          assert.deepEqual(await violations(page), [], `${file} in ${value}`);
        }
      }
    });

    test("the contents lead to a page, and then to one of its sections", async (t) => {
      const page = await visit(t, at("manual/index.html"));
      await Promise.all([page.waitForNavigation(), page.click('main nav a[href="embed.html"]')]);
      await page.click('main nav a[href="#attributes"]');
      await until(page, () => {
        const { top } = document.querySelector("h2#attributes").getBoundingClientRect();
        return top >= 0 && top < 40;
      });
    });

    test("the loop's script and its module, as downloaded, each run a clock", async (t) => {
      const page = await visit(t, at("download.html"));
      const steps = await page.evaluate(async () => {
        const offered = (name) =>
          [...document.querySelectorAll("a[download]")].find((it) => it.text === name).href;
        const script = document.head.appendChild(document.createElement("script"));
        script.src = offered("timestep-lab-loop.js");
        await new Promise((resolve) => script.addEventListener("load", resolve));
        return [timestepLabLoop, await import(offered("loop.js"))].map(({ createClock }) => {
          const clock = createClock({ stepHz: 50 });
          return [0, 100].map((ms) => clock.frame(ms).steps).at(-1);
        });
      });
      assert.deepEqual(steps, [5, 5]);
    });
  },
  ["chromium"],
);
