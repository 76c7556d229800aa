import axe from "axe-core";

/** What axe finds wrong with a page, or with the part of it that a selector picks. */
export async function violations(page, within, options = {}) {
  await page.evaluate(axe.source);
  const run = (part, how) => window.axe.run(part ?? document, how);
  const found = await page.evaluate(run, within, options);
  return found.violations.map(
    ({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((it) => it.html)}`,
  );
}
