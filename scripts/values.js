// Works out the numbers in a page's text with the core, so that none is typed in by hand.
// {{ fps:30 integrator:explicit | drift 3 }} becomes the size of that run's drift, to 3 digits.
// A field that ends in % is given as a percentage.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const VALUE = /{{([^|}]*)\|\s*(\w+)(%?)\s+(\d+)\s*}}/g;

/** @param {string} html */
export async function fillInValues(html) {
  /** @type {typeof import("../web/index.js")} */
  const { samples } = await import(pathToFileURL(resolve("dist/lib/index.js")).href);
  return html.replace(VALUE, (whole, settings, field, percent, digits) => {
    const pairs = /** @type {string} */ (settings).match(/\S+/g) ?? [];
    const options = pairs.map((pair) => pair.split(":")).map(([key, it]) => [key, +`${it}` || it]);
    const value = Reflect.get([...samples(Object.fromEntries(options))].at(-1) ?? {}, field);
    if (typeof value !== "number") throw new Error(`${whole} is not a number`);
    const size = Math.abs(value) * (percent ? 100 : 1);
    return size.toLocaleString("en", { maximumSignificantDigits: +digits }) + percent;
  });
}
