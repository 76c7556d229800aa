import assert from "node:assert/strict";
import { test } from "node:test";
import { formatNumber, formatSeconds, formatShort } from "../../build/web/view/format.js";

test("numbers keep their significant digits, and group their thousands", () => {
  const values = [0, 0.5, -1.635, 0.99996, 999.6, 13789038.4, 5.3e13, -2.5e-7, NaN];
  const texts = ["0", "0.500", "−1.64", "1.00", "1,000", "13,789,038", "5.30e13", "−2.50e−7", "–"];
  assert.deepEqual(
    values.map((value) => formatNumber(value)),
    texts,
  );
});

test("the short form drops only the zeros that say nothing", () => {
  const values = [100, 0.5, 1e10, 1e-10, 1200.5, -491.3175];
  const texts = ["100", "0.5", "1e10", "1e−10", "1,200.5", "−491.3175"];
  assert.deepEqual(
    values.map((value) => formatShort(value, 7)),
    texts,
  );
  assert.deepEqual([0.4833, 2.983].map(formatSeconds), ["483 ms", "2.98 s"]);
});
