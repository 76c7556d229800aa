// Bundles the script that goes first into a game's page, as text for whoever serves that page.
import { writeFile } from "node:fs/promises";
import { tokenizer } from "acorn";
import { build } from "esbuild";

/**
 * A tile game may declare a `Map` of its own, so the script takes the browser's classes before the
 * game runs. Minified names have two letters at most. `Date` is left, as virtual time replaces it.
 * @param {string} code
 */
function withOwnClasses(code) {
  const names = [...tokenizer(code, { ecmaVersion: "latest" })]
    .filter(({ type, start }) => type.label === "name" && code[start - 1] !== ".")
    .map(({ start, end }) => code.slice(start, end))
    .filter((name) => /^[A-Z]\w\w/.test(name) && name !== "Date");
  return `"use strict";{const{${[...new Set(names)]}}=globalThis;${code}}`;
}

/** @param {import("esbuild").BuildOptions} shared */
export async function writeProbeScript(shared) {
  const entryPoints = ["web/probe/page/main.ts"];
  const { outputFiles } = await build({ ...shared, entryPoints, minify: true, write: false });
  const script = JSON.stringify(withOwnClasses(outputFiles[0]?.text ?? ""));
  await writeFile(
    "web/generated/probe-script.ts",
    `export const PROBE_SCRIPT: string = ${script};\n`,
  );
}
