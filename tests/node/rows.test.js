import assert from "node:assert/strict";
import { test } from "node:test";
import { csvFormatRow } from "d3-dsv";
import fc from "fast-check";
import { RowCutter, rowsOf } from "../../build/web/text/rows.js";
import { SEEDED } from "./seeded.js";

test("the rows that a CSV library writes come back, wherever the text is cut", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1 ,"\n') });
  const table = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }));
  const comesBack = (cells, lineEnd, size) => {
    const written = cells.map(csvFormatRow);
    const text = written.join(lineEnd);
    const rows = [];
    const cutter = new RowCutter((row) => rows.push(row));
    for (let at = 0; at < text.length; at += size) cutter.push(text.slice(at, at + size));
    cutter.finish();
    assert.deepEqual(rows, written);
  };
  const lineEnds = fc.constantFrom("\n", "\r\n", "\r");
  fc.assert(fc.property(table, lineEnds, fc.integer({ min: 1, max: 40 }), comesBack), SEEDED);
});

test("a stray quotation mark loses no line", () => {
  assert.deepEqual([...rowsOf('27" screen,1\nb,2')], ['27" screen,1', "b,2"]);
  assert.deepEqual([...rowsOf('a,"open\nb,2')], ['a,"open', "b,2"]);
  assert.equal([...rowsOf(`"open${"\nb".repeat(300)}`)].length, 301);
});
