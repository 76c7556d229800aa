// Copies of one measurement become one card. Where their labels differ, the later label wins.
import { checkCount } from "./find.js";
import type { Machine } from "./machine.js";

/** A card came again under another label. */
export interface LabelClash {
  old: string;
  offered: string;
  /** The old label stays only if it was typed in this browser. */
  isOldKept: boolean;
}

export const describeClash = ({ old, offered, isOldKept }: LabelClash): string =>
  isOldKept
    ? `"${old}" was typed here, so it was kept over "${offered}"`
    : `"${old}" is now labelled "${offered}"`;

/** The label that a card ends up with, noting any clash. A copy with no label never erases one. */
export function settleLabel(
  old: string,
  offered: string,
  clashes: LabelClash[],
  isOldTyped = false,
): string {
  if (!old || !offered || old === offered) return old || offered;
  clashes.push({ old, offered, isOldKept: isOldTyped });
  return isOldTyped ? old : offered;
}

/** One machine for each measurement, in the order of their first copies. */
export function merge(copies: Iterable<Machine>): { machines: Machine[]; clashes: LabelClash[] } {
  const machines = new Map<string, Machine>();
  const clashes: LabelClash[] = [];
  for (const copy of copies) {
    const old = machines.get(copy.id)?.card.label ?? "";
    if (settleLabel(old, copy.card.label, clashes) === copy.card.label) machines.set(copy.id, copy);
  }
  checkCount(machines.size);
  return { machines: [...machines.values()], clashes };
}
