// The set-up that the playground's test files share.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { BROWSERS, open, serve, suiteBrowser } from "./browsers.js";

/**
 * Calls `define(visit)` for each browser. `visit(title, address, check)` is a test that opens
 * index.html with a fragment or query, or a file:// address, and fails on any error in the page.
 */
export function playgroundSuite(subject, define, browsers = BROWSERS) {
  for (const name of browsers) {
    describe(`${subject} in ${name}`, () => {
      const browser = suiteBrowser(name);
      let server;
      before(async () => {
        server = await serve();
      });
      after(() => server.close());

      define((title, address, check, { viewport = { width: 1280, height: 1300 }, setUp } = {}) =>
        test(title, async (t) => {
          const page = await open(browser(), undefined, viewport);
          t.after(() => page.close());
          await setUp?.(page);
          await page.goto(
            address.startsWith("file:") ? address : `${server.url}/index.html${address}`,
          );
          await check(page, t);
          assert.deepEqual(page.errors, []);
        }));
    });
  }
}
