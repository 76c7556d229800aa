// Writes a reader for each record that C hands to JavaScript. c_src/wasm/record.h explains them.
import { writeFile } from "node:fs/promises";
import { camel, loadTables, optionsIn } from "./tables.js";

/** @type {Record<string, (number: string) => string>} How each shape is made from its number. */
const SHAPES = {
  NUMBER: (number) => number,
  FLAG: (number) => `${number} > 0`,
  MAYBE: (number) => `orNull(${number})`,
};

/** @param {string} list */
const listName = (list) => list.replace(/^TSL_/, "");

/** @param {import("./tables.js").Row} row */
function declareList([list, items]) {
  const words = JSON.stringify(items.split("|").filter(Boolean));
  return `export const ${listName(list)} = ${words} as const;\n`;
}

/** @param {import("./tables.js").Row} row */
function declareReader([name, fields]) {
  const members = Object.entries(optionsIn(fields)).map(([field, shape], index) => {
    const number = `numbers[at + ${index}]!`;
    return `    ${camel(field)}: ${SHAPES[shape]?.(number) ?? `${listName(shape)}[${number}]!`},\n`;
  });
  return `export function ${camel(`read_${name}`)}(numbers: Float64Array, address: number) {
  const at = address >>> 3;
  return {\n${members.join("")}  };\n}\n`;
}

export async function writeRecords() {
  const { rows } = await loadTables();
  const parts = [
    "// Generated from c_src/wasm/*.def by scripts/records.js.",
    "const orNull = (number: number) => (Number.isNaN(number) ? null : number);\n",
    ...rows("list").map(declareList),
    ...rows("record").map(declareReader),
  ];
  await writeFile("web/generated/records.ts", parts.join("\n"));
}
