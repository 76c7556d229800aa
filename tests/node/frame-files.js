// What the tests of frame files share.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { csvParseRows, dsvFormat } from "d3-dsv";
import { readFrames } from "../../build/web/frames/index.js";
import { assertNear } from "./near.js";

export const lengthsIn = (text, options) => [...readFrames(text, options).lengthsMs];
export const lines = (values) => values.join("\n");
export const ticks = (count, step, start = 0) =>
  Array.from({ length: count }, (_, i) => start + i * step);

export function assertFrames(actual, expected) {
  assert.equal(actual.length, expected.length);
  for (const [at, ms] of expected.entries()) assertNear(actual[at], ms, 1e-9);
}

const resave = (text, separator, change = (cell) => cell) =>
  dsvFormat(separator).formatRows(csvParseRows(text).map((row) => row.map(change)));
const withComma = (cell) => cell.replace(/^(\d+)\.(\d+)$/, "$1,$2");

export const SAVED_AGAIN = {
  "with semicolons and decimal commas": (text) => resave(text, ";", withComma),
  "with quoted decimal commas": (text) => resave(text, ",", withComma),
  "with tabs": (text) => resave(text, "\t"),
  "in capitals": (text) => text.toUpperCase(),
  "in small letters": (text) => text.toLowerCase(),
  "with empty rows": (text) => text.replaceAll("\n", "\n,,,\n\n"),
  "with a title": (text) => `Frame times, run 2 of 10 seconds\nTester,7\n\n${text}`,
  "with a byte-order mark and Windows line ends": (text) =>
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "with all of it": (text) =>
    `Run 2;;\n;;\n${resave(text, ";", withComma).toUpperCase()}\n;;\nTotal;1;2;3;4;5;6;7\n`,
};

const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
export const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-16": utf16,
  "big-endian UTF-16": (text) => utf16(text).swap16(),
  gzip: (text) => gzipSync(text),
  "gzip of UTF-16": (text) => gzipSync(utf16(text)),
};

/** Sixty uneven frames with one hitch, in ms, and their 61 timestamps. */
export const SIXTY = ticks(60, 1).map((at) => (at === 40 ? 50 : [16.6, 16.8, 16.7, 16.5][at % 4]));
export const stampsOf = (lengths, start = 1000) =>
  lengths.reduce((all, ms) => all.concat(Number((all.at(-1) + ms).toFixed(3))), [start]);

/** A table with a row for each of `count`. */
export const table = (header, count, cellsAt) =>
  `${lines([header, ...ticks(count, 1).map((at) => cellsAt(at).join())])}\n`;

export const notesOn = (text, options) =>
  readFrames(text, options)
    .notes.map((note) => note.text)
    .join(" ");

/** The text must be refused with this message, and offer exactly these settings. */
export function assertRefused(text, message, settings = [], options = {}) {
  assert.throws(
    () => readFrames(text, options),
    (error) => {
      assert.equal(error.name, "InputError", error.stack);
      assert.match(error.message, message);
      assert.deepEqual(error.settings, settings, error.message);
      return true;
    },
    text.slice(0, 200),
  );
}
