// Drives index.html as a visitor would, for its tests, its benchmark and the soak.

/** Finds a control by its accessible name, in the page or in its figure. */
export async function control(page, name, within = "body") {
  const handle = await page.waitForFunction(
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
    { polling: 50, timeout: 15_000 },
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
  page.waitForFunction(
    (source) => {
      const canvases =
        document.querySelector(".playing")?.shadowRoot.querySelectorAll("canvas") ?? [];
      return [...canvases].some((canvas) => new RegExp(source).test(canvas.ariaLabel));
    },
    { polling: 50 },
    pattern.source,
  );

export const scrubTo = (page, share) =>
  use(page, "Time", undefined, (it) =>
    it.evaluate((slider, to) => {
      slider.value = to * slider.max;
      slider.dispatchEvent(new Event("input"));
    }, share),
  );

/** Waits until `check`, given the rows of the Numbers table by name, is true, and returns them. */
export async function numbers(page, check = () => true) {
  await page.$eval(".tool:has(~ .tool)", (tool) => Object.assign(tool, { open: true }));
  for (const deadline = Date.now() + 30_000; ; await new Promise((next) => setTimeout(next, 100))) {
    const rows = await page.$$eval('[aria-label="Numbers"] tbody tr', (all) =>
      all.map((row) => [...row.cells].map((cell) => cell.textContent)),
    );
    const value = (text) =>
      /^[0-9a-f]{16}$/.test(text) ? text : Number(text.replaceAll("−", "-").replaceAll(",", ""));
    const table = Object.fromEntries(
      rows.map(([name, ...cells]) => [name.replace(/ \(.*/, ""), cells.map(value)]),
    );
    if (rows.length > 0 && check(table)) return table;
    if (Date.now() > deadline) throw new Error(`${check} never held for ${JSON.stringify(table)}`);
  }
}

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
