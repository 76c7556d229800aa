// Copies of the pages in tests/pages, in scratch folders where their engines can be found.
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const TRUTH = JSON.parse(readFileSync("tests/pages/truth.json", "utf8"));

/** `source` is a page's name, or the text of files by their names. `t.after` removes the folder. */
export function scratchPage(t, source) {
  const folder = mkdtempSync(join(tmpdir(), "page-"));
  t.after(() => rmSync(folder, { recursive: true }));
  if (typeof source === "string") cpSync(`tests/pages/${source}`, folder, { recursive: true });
  else for (const [name, text] of Object.entries(source)) writeFileSync(join(folder, name), text);
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  return folder;
}

export function edit(folder, file, change) {
  writeFileSync(join(folder, file), change(readFileSync(join(folder, file), "utf8")));
}
