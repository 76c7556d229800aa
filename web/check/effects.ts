// The size of a difference, in the words that a player would use.
import { formatCell } from "../text/terminal.js";
import type { Effect } from "./judge.js";
import type { Observed } from "./types.js";

const ABOUT_TWICE = 1.95;

export const round = (number: number, digits = 2) => formatCell(+number.toPrecision(digits));
export const percent = (share: number): string =>
  `${round(100 * Math.abs(share), share ** 2 < 0.01 ? 1 : 2)}%`;

/** Such as "11% faster", "2.4 times as fast" or "20% less often". */
export function compared(ratio: number, [more, less, as] = ["faster", "slower", "fast"]): string {
  if (ratio >= ABOUT_TWICE) return `${round(ratio)} times as ${as}`;
  return `${percent(ratio - 1)} ${ratio > 1 ? more : less}`;
}

function peakInWords({ value, expected, ratio }: Effect): string {
  if (ratio === 0) return "never changes";
  if (ratio >= ABOUT_TWICE) return `goes ${round(ratio)} times as far`;
  const size = `${round(Math.abs(value - expected))} (${percent(ratio - 1)})`;
  const isUpward = value > expected === ratio > 1;
  if (isUpward) return `peaks ${size} ${ratio > 1 ? "higher" : "lower"}`;
  return `goes ${size} ${ratio > 1 ? "further" : "less far"}`;
}

/** What follows the quantity's name. `decode` turns a stored number back into what was observed. */
export function effectInWords(effect: Effect, decode: (value: number) => Observed): string {
  const { kind, value, expected, ratio, seconds } = effect;
  const verb = expected > 0 ? "rise" : "fall";
  if (kind === "speed")
    return ratio === 0 ? `does not ${verb} at all` : `${verb}s ${compared(ratio)}`;
  if (kind === "cycle") return ratio === 0 ? "does not cycle at all" : `cycles ${compared(ratio)}`;
  if (kind === "peak") return peakInWords(effect);
  if (kind === "duration") {
    return `stays on for ${round(1000 * value, 3)} ms instead of ${round(1000 * expected, 3)}`;
  }
  const [seen, usual] = [decode(value), decode(expected)];
  const when = `after ${round(seconds, 3)} s`;
  if (typeof seen === "number" && typeof usual === "number") {
    return `is ${round(Math.abs(seen - usual))} ${seen < usual ? "lower" : "higher"} ${when}`;
  }
  return `is ${formatCell(seen ?? "absent")} instead of ${formatCell(usual ?? "absent")} ${when}`;
}
