// Drives index.html as a visitor would, for its tests, its benchmark and the soak.
import { eventually, until } from "./waiting.js";

/** Finds a control by its accessible name, in the page or in its figure. */
export async function control(page, name, within = "body") {
  const handle = await until(
    page,
    (wanted, scope) => {
      const root = document.querySelector(scope);
      const figure = root?.querySelector(".playing")?.shadowRoot;
      const all = [root, figure].flatMap((it) => [
        ...(it?.querySelectorAll("button, input, select, summary, textarea") ?? []),
      ]);
      const nameOf = (it) => {
        const label = it.closest("label");
        return it.ariaLabel ?? (label?.querySelector(".name") ?? label ?? it).textContent.trim();
      };
      return all.find((it) => nameOf(it) === wanted && it.checkVisibility());
    },
    name,
    within,
  );
  return handle.asElement();
}

/** A handle that was kept would keep its element alive, and look like a leak to the soak. */
async function use(page, name, within, action) {
  const handle = await control(page, name, within);
  await action(handle);
  await handle.dispose();
}

export const press = (page, name, within) => use(page, name, within, (it) => it.click());

export const choose = (page, name, value, within) =>
  use(page, name, within, (it) => it.select(value));

export async function enter(page, name, text, within) {
  const box = await control(page, name, within);
  await box.evaluate((input) => {
    input.focus();
    input.select();
  });
  await page.keyboard.type(`${text}\n`);
}

/** The text alternatives of the stage, the charts and the loop panel, in that order. */
export const descriptions = (page) =>
  page.$eval(".playing", (host) =>
    [...host.shadowRoot.querySelectorAll("canvas")].map((it) => it.ariaLabel ?? ""),
  );

export const waitForDescription = (page, pattern) =>
  until(
    page,
    (source) => {
      const canvases =
        document.querySelector(".playing")?.shadowRoot.querySelectorAll("canvas") ?? [];
      return [...canvases].some((canvas) => new RegExp(source).test(canvas.ariaLabel));
    },
    pattern.source,
  );

export const scrubTo = (page, share) =>
  use(page, "Time", undefined, (it) =>
    it.evaluate((slider, to) => {
      slider.value = to * slider.max;
      slider.dispatchEvent(new Event("input"));
    }, share),
  );

async function readNumbers(page) {
  const rows = await page.$$eval('[aria-label="Numbers"] tbody tr', (all) =>
    all.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
  const value = (text) =>
    /^[0-9a-f]{16}$/.test(text) ? text : Number(text.replaceAll("−", "-").replaceAll(",", ""));
  return Object.fromEntries(
    rows.map(([name, ...cells]) => [name.replace(/ \(.*/, ""), cells.map(value)]),
  );
}

/** Waits until `check`, given the rows of the Numbers table by name, is true, and returns them. */
export async function numbers(page, check = () => true) {
  await page.$eval(".tool:has(~ .tool)", (tool) => Object.assign(tool, { open: true }));
  await page.waitForSelector('[aria-label="Numbers"] table');
  return eventually(() => readNumbers(page), check);
}

export const isFinished = (table) => table["Final hash"].every((hash) => typeof hash === "string");

export const hashOf = (page) => page.evaluate(() => location.hash);

/** The address follows a drag or a game a moment later. */
export const waitForHash = (page, pattern) =>
  eventually(
    () => hashOf(page),
    (hash) => pattern.test(hash),
  );

export const heading = (page) => page.$eval("h1", (it) => it.textContent);

export const laneNames = (page) =>
  page.$$eval(".lane h3", (all) => all.map((it) => it.textContent));

export const problem = (page) => page.$eval("main .problem", (it) => it.textContent);

export const focusStage = (page) =>
  page.$eval(".playing", (host) => host.shadowRoot.querySelector(".stage").focus());

/** What the page offers to save when `action` is done, as bytes in a string. */
export async function saved(page, action) {
  await page.evaluate(() => {
    window.saving = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        const bytes = await (await fetch(this.href)).arrayBuffer();
        resolve({ name: this.download, text: new TextDecoder("latin1").decode(bytes) });
      };
    });
  });
  await action();
  return page.evaluate(() => window.saving);
}
