// Numbers as people read them.
import { groupThousands } from "../text/counts.js";

/** To this many significant digits, with a true minus sign. Trailing zeros keep the width steady. */
export function formatNumber(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "–";
  const size = Math.abs(value);
  const sign = value < 0 ? "−" : "";
  if (size === 0) return "0";
  if (size >= 1e9 || size < 1e-4) {
    return (
      sign +
      size
        .toExponential(Math.min(digits - 1, 2))
        .replace("+", "")
        .replace("-", "−")
    );
  }
  const decimals = Math.max(
    0,
    digits - 1 - Math.floor(Math.log10(Number(size.toPrecision(digits)))),
  );
  const [whole = "", fraction] = size.toFixed(decimals).split(".");
  return sign + groupThousands(whole) + (fraction ? `.${fraction}` : "");
}

/** The same without trailing zeros, for settings and axes. */
export const formatShort = (value: number, digits = 6): string =>
  formatNumber(value, digits)
    .replace(/(\.\d*?)0+(e|$)/, "$1$2")
    .replace(/\.(e|$)/, "$1");

export const formatSeconds = (seconds: number): string =>
  Math.abs(seconds) < 1 ? `${formatShort(1000 * seconds, 3)} ms` : `${formatShort(seconds, 3)} s`;

export const formatShare = (share: number): string => `${formatShort(100 * share, 3)}%`;
