// Drives compare.html, for its tests, its benchmark and the sample gallery.
import assert from "node:assert/strict";
import { cardToFragment } from "../../build/web/cards/card.js";
import { examine } from "../../build/web/cards/machine.js";
import { filesOf, serve } from "./browsers.js";
import { eventually, until } from "./waiting.js";
import { firstScripts } from "./webkit.js";

/** In the page: scrolls to the first button or box with this name, and gives its middle if it is free. */
async function middleOf(name) {
  const isNamed = (it) => it.ariaLabel === name || it.textContent.includes(name);
  const target = [...document.querySelectorAll("button:enabled, input[type=checkbox]")].find(
    isNamed,
  );
  if (!target) return null;
  target.scrollIntoView({ block: "center", inline: "nearest" });
  await new Promise(requestAnimationFrame);
  const { x, y, width, height } = target.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  return target.contains(document.elementFromPoint(...middle)) ? middle : null;
}

/** Clicks with the real mouse, in any of the three browsers. */
export async function press(page, name) {
  await page.mouse.click(...(await eventually(() => page.evaluate(middleOf, name))));
}

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

export const waitForText = (page, selector, pattern) =>
  eventually(
    () => page.evaluate((where) => document.querySelector(where)?.textContent ?? "", selector),
    Object.assign((text) => pattern.test(text), { toString: () => `${pattern} in ${selector}` }),
  );

export const waitForPlots = (page) =>
  until(page, () => document.querySelectorAll(".plots canvas[aria-label]").length === 4);

export const waitUntilLoaded = (page) =>
  until(
    page,
    () => document.querySelector(".comparison") && !document.querySelector("h2 progress"),
  );

export const names = (page) =>
  page.$$eval(".machine-table tbody th button", (all) => all.map((it) => it.textContent));

export const waitForNames = (page, ...wanted) =>
  eventually(
    () => names(page),
    (listed) => `${listed}` === `${wanted}`,
  );

/** Replaces the label of the first open card that has a field for one. */
export async function typeLabel(page, label) {
  await page.$eval("[name=label]", (input) => void [input.focus(), input.select()]);
  await page.keyboard.type(label);
}

/** The text of the file that a button would save. */
export async function savedBy(page, button) {
  await page.evaluate(() => {
    window.saved = undefined;
    URL.createObjectURL = (blob) => {
      window.saved = blob;
      return "";
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await press(page, button);
  return eventually(() => page.evaluate(() => window.saved?.text()));
}

/**
 * Serves the site on a sub-path until the test ends, and gives the compare page's address. Each has
 * an origin of its own, and so an empty store. `requests` lists the paths that were asked for.
 */
export async function hostSite(t, { gallery } = {}) {
  // A gallery of the test's own may name a collector on another port.
  const reach = gallery ? "http://127.0.0.1:*" : "";
  const policy = `default-src 'self' ${reach}; script-src 'self' 'wasm-unsafe-eval'`;
  const [files, requests] = [filesOf("dist"), []];
  const server = await serve((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    response.setHeader("Content-Security-Policy", policy);
    if (!gallery || !request.url.endsWith("gallery.js")) return files(request, response);
    response.writeHead(200, { "Content-Type": "text/javascript" }).end(gallery());
  });
  t.after(server.close);
  return { address: `${server.url}/site/compare.html`, requests };
}

/** Opens a compare page with the `visit` of hosts.js, and fails the test on any error but `expected`. */
export async function openCompare(t, visit, address, { viewport, expected = /^$/ } = {}) {
  const page = await visit(t, address, { viewport });
  t.after(() =>
    assert.deepEqual(
      page.errors.filter((it) => !expected.test(it)),
      [],
    ),
  );
  // Only WebKit has any: they listen for errors, and narrow the page.
  for (const script of firstScripts) await page.evaluate(`() => void (${script})()`);
  await waitUntilLoaded(page);
  return page;
}

/** Stores a card as release 0.1.0 stored one that was measured here, which saves recording for 10 s. */
export async function keepAsOwn(page, card) {
  const record = { link: cardToFragment(card), addedAt: 1, isOwn: true };
  const put = (id, record) =>
    new Promise((resolve) => {
      indexedDB.open("timestep-lab").onsuccess = ({ target }) => {
        const transaction = target.result.transaction("cards", "readwrite");
        transaction.objectStore("cards").put(record, id);
        transaction.oncomplete = () => resolve();
      };
    });
  await page.evaluate(put, examine(card).id, record);
  await page.reload();
  await ownLink(page);
}

/** Waits for the card of a recording that is under way, and returns its link. */
export async function ownLink(page) {
  await waitForText(page, ".machine:last-child h2", /This machine/);
  return page.$eval(".machine:last-child [name=link]", (input) => input.value);
}

/** Drops files, given as { name: text or a list of bytes }, on the page. */
export const drop = (page, files) =>
  page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of entries) {
      const part = Array.isArray(content) ? Uint8Array.from(content) : content;
      dataTransfer.items.add(new File([part], name));
    }
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, Object.entries(files));
