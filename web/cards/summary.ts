// A machine as one flat row, for CSV and JSON.

import { camel } from "../core/settings.js";
import type { Cell } from "../core/tables.js";
import { cardToFragment, nameOf } from "./card.js";
import type { Fall, Machine } from "./machine.js";

/** The row ends in the card's link to `page`, so a file of these rows can be read back as cards. */
export function summaryOf(
  machine: Machine,
  page: string,
  falls: Record<string, Fall> = machine.falls,
): Record<string, Cell> {
  const { card, spreadMs, verdict } = machine;
  // A script may read the CSV's columns by position, so those that 0.1.0 lacked come last.
  const { otherRefreshHz, ...stats } = machine.stats;
  const { browser, system, timerTickMs, stepsPerSecond, battery, hash } = card;
  const drifts = Object.entries(falls).map(([loop, { drift }]) => [camel(`drift-${loop}`), drift]);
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
    otherRefreshHz,
    link: page + cardToFragment(card),
  };
}
