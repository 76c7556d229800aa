// Reads the C tables, as rows of text, out of schema.wasm.
import { readFile } from "node:fs/promises";

/** @param {string} name */
export const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} cell @returns {Record<string, string>} */
export const optionsIn = (cell) =>
  Object.fromEntries(
    cell
      .split("|")
      .filter(Boolean)
      .map((option) => option.split("=")),
  );

/** @typedef {[string, string, string, string, string, string, string, string]} Row */

export async function loadTables() {
  const { instance } = await WebAssembly.instantiate(await readFile("dist/wasm/schema.wasm"));
  const wasm =
    /** @type {Record<"schema_rows" | "schema_records" | "schema_default" | "schema_dimensions" |
    "schema_uses" | "schema_has_energy", (...numbers: number[]) => number>} */ (instance.exports);
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const lines = [wasm.schema_rows(), wasm.schema_records()].flatMap((address) => {
    const bytes = Buffer.from(memory.buffer, address);
    return bytes.toString("utf8", 0, bytes.indexOf(0)).split("\n");
  });
  /** @param {string} table */
  const rows = (table) =>
    lines
      .filter((line) => line.startsWith(`${table}\t`))
      .map((line) => /** @type {Row} */ (line.split("\t").slice(1)));
  return { wasm, rows };
}
