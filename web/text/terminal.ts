// Numbers, tables and paragraphs as plain text, safe to print in a terminal.
import type { Cell } from "../core/tables.js";

/** Text from a file or a game, with anything that a terminal would obey spelt out. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n]/gu, (it) => `\\x${it.charCodeAt(0).toString(16).padStart(2, "0")}`);

/** Seven digits: enough to see two frame rates differ, and too few to show rounding. */
export function formatCell(cell: Cell | readonly number[] | undefined, digits = 7): string {
  if (Array.isArray(cell)) return cell.map((part) => formatCell(part, digits)).join(", ");
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell !== "number") return printable(String(cell ?? "-")).replaceAll("\n", " ");
  if (Number.isSafeInteger(cell) && Math.abs(cell) < 1e12) return String(cell);
  const rounded = Number(cell.toPrecision(digits));
  const isExtreme = Math.abs(rounded) >= 1e7 || Math.abs(rounded) < 1e-4;
  return isExtreme ? Number(cell.toPrecision(4)).toExponential() : String(rounded);
}

/** Lines up rows in columns. A column with a number in it is set to the right. */
export function formatTable(rows: (Cell | readonly number[] | undefined)[][], indent = ""): string {
  const texts = rows.map((row) => row.map((cell) => formatCell(cell)));
  const widths: number[] = [];
  for (const row of texts) {
    for (const [at, text] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, text.length);
  }
  const isNumeric = widths.map((_, at) => rows.some((row) => typeof row[at] === "number"));
  const pad = (text: string, at: number) =>
    isNumeric[at] ? text.padStart(widths[at] ?? 0) : text.padEnd(widths[at] ?? 0);
  return texts.map((row) => `${(indent + row.map(pad).join("  ")).trimEnd()}\n`).join("");
}

/** Breaks text into lines of at most 100 columns. The first line's start is the caller's. */
export function wrap(text: string, indent = 0): string {
  const lines = text.match(new RegExp(`\\S.{0,${99 - indent}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.map((line) => line.trimEnd()).join(`\n${" ".repeat(indent)}`);
}
