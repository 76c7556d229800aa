// A machine as one flat row, for CSV and JSON.
import type { Cell } from "../core/csv.js";
import { camel } from "../core/settings.js";
import { nameOf } from "./card.js";
import { LOOPS, type Machine } from "./machine.js";

export function summaryOf({
  card,
  stats,
  spreadMs,
  falls,
  verdict,
}: Machine): Record<string, Cell> {
  const { browser, system, timerTickMs, stepsPerSecond, battery, hash } = card;
  const drifts = LOOPS.map((loop) => [camel(`drift-${loop}`), falls[loop].drift]);
  return {
    name: nameOf(card),
    browser,
    system,
    ...stats,
    spreadMs,
    timerTickMs,
    stepsPerSecond,
    ...Object.fromEntries(drifts),
    battery,
    hash,
    verdict,
  };
}
