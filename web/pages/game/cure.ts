// Turns a finding's suggestion into changes to the game's text.
import { DT_COMMENT, DT_SCRIPT } from "../../check/page/dt-script.js";
import type { Finding } from "../../check/page/types.js";

export interface Change {
  from: number;
  to?: number;
  insert: string;
}

/** Where the first script tag is that is not in a comment. */
function firstScriptIn(text: string): number {
  for (const { 0: found, index } of text.matchAll(/<!--.*?-->|<script[\s>]/gis))
    if (!found.startsWith("<!--")) return index;
  return 0;
}

/**
 * The cure itself comes first. There are no changes if the line no longer has the faulty code.
 * `at` is where in `text` the finding's statement begins.
 */
export function changesFor(
  { code, suggestion, needs }: Finding,
  text: string,
  at: number,
): Change[] {
  const from = text.lastIndexOf(code, at);
  if (suggestion === null || from < 0 || from + code.length <= at) return [];
  const cure = { from, to: from + code.length, insert: suggestion };
  const lacksClock = needs !== null && !text.includes(DT_COMMENT);
  return lacksClock ? [cure, { from: firstScriptIn(text), insert: DT_SCRIPT }] : [cure];
}
