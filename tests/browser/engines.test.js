// The same built script, in three engines, must give the same bits.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { kebab } from "../../build/web/core/settings.js";
import { blog, FOLDER, inEachBrowser, SCRIPT } from "./hosts.js";
import { launchWebKit } from "./webkit.js";

const pinned = JSON.parse(readFileSync("tests/fixtures/pinned-hashes.json", "utf8"));
const battery = pinned.map(({ settings }) =>
  Object.entries(settings).map(([key, value]) => [kebab(key), `${value}`]),
);

let server;
before(async () => {
  server = await blog();
});
after(() => server.close());

async function hashesOf(runs) {
  const hashes = [];
  for (const attributes of runs) {
    const figure = document.body.appendChild(document.createElement("timestep-lab"));
    for (const [name, value] of attributes) figure.setAttribute(name, value);
    await figure.seek(Infinity);
    hashes.push(figure.results[0]?.hash);
    figure.remove();
  }
  return hashes;
}

/** Resolves once the stage has changed and a chart has drawn. */
async function untilRunning(selector) {
  const inside = (part) => document.querySelector(selector).shadowRoot.querySelector(part);
  const until = async (condition) => {
    while (!condition()) await new Promise(requestAnimationFrame);
  };
  await until(() => inside(".stage canvas").ariaLabel);
  const first = inside(".stage canvas").toDataURL();
  await until(() => inside(".stage canvas").toDataURL() !== first);
  inside(".chart").scrollIntoView();
  await until(() => inside(".chart canvas")?.ariaLabel);
  return inside(".chart canvas").ariaLabel;
}

async function assertAgrees(page) {
  await page.goto(`${server.url}${FOLDER}index.html#v=1&preset=energy`);
  assert.match(await page.evaluate(untilRunning, ".playing"), /Energy.*against Time/);
  await page.goto(server.publish('<timestep-lab preset="energy"></timestep-lab>', SCRIPT));
  assert.match(await page.evaluate(untilRunning, "timestep-lab"), /Energy.*against Time/);
  const hashes = await page.evaluate(hashesOf, battery);
  assert.deepEqual(
    pinned.map((run, index) => ({ ...run, hash: hashes[index] })),
    pinned,
  );
}

inEachBrowser((visit) => {
  test("the pages run, and give the pinned hashes", async (t) => {
    const page = await visit(t, "about:blank");
    await assertAgrees(page);
    assert.deepEqual(page.errors, []);
  });
});

test("WebKitGTK: the pages run, and give the pinned hashes", async (t) => {
  await assertAgrees(await launchWebKit(t));
});
