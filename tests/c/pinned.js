// Writes the pinned battery for pinned_test.c: each case's settings as doubles, then its hash.
import { readFileSync, writeFileSync } from "node:fs";
import { readSchema } from "../../scripts/schema.js";

const [source, target] = process.argv.slice(2);
const { params, scenes } = await readSchema();

const cases = JSON.parse(readFileSync(source, "utf8")).flatMap(({ settings, hash }) => {
  const all = { ...scenes.find(({ key }) => key === settings.scene).defaults, ...settings };
  const numbers = Float64Array.from(params, ({ key, options }) => {
    if (options) return Object.keys(options).indexOf(all[key]);
    return all[key] === "off" ? Infinity : all[key];
  });
  return [numbers, BigUint64Array.of(BigInt(`0x${hash}`))];
});
writeFileSync(target, Buffer.concat(cases.map(({ buffer }) => Buffer.from(buffer))));
