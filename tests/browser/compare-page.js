// Drives compare.html, for its tests, its benchmark and the sample gallery.

export const press = (page, text) => page.locator(`button::-p-text(${text})`).click();

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

export const waitForText = (page, selector, pattern) =>
  page.waitForFunction(
    (where, source) => new RegExp(source).test(document.querySelector(where)?.textContent),
    { polling: 50, timeout: 60_000 },
    selector,
    pattern.source,
  );

export const waitForPlots = (page) =>
  page.waitForFunction(() => document.querySelectorAll(".plots canvas[aria-label]").length === 4);

/** Waits for the card of a recording that is under way, and returns its link. */
export async function ownLink(page) {
  await waitForText(page, ".machine:last-child h2", /This machine/);
  return page.$eval(".machine:last-child [name=link]", (input) => input.value);
}

/** Drops files, given as { name: text }, on the page. */
export const drop = (page, files) =>
  page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, Object.entries(files));
