// The names that a card gives its browser and system.
import type { Card } from "./card.js";

export type Platform = Pick<Card, "browser" | "system">;

/** The first match wins: Edge's user agent also says Chrome and Safari, and Android's says Linux. */
const BROWSERS = { Firefox: /Firefox|FxiOS/, Edge: /Edg/, Chrome: /Chrom|CriOS/, Safari: /Safari/ };
const SYSTEMS = {
  Android: /Android/,
  iPadOS: /iPad/,
  iOS: /iPhone/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  macOS: /Mac OS/,
  Linux: /Linux/,
};
const UNKNOWN: Platform = { browser: "A browser", system: "another system" };

export function platformOf(device: { userAgent: string; maxTouchPoints: number }): Platform {
  const nameIn = (names: Record<string, RegExp>) =>
    Object.keys(names).find((name) => names[name]?.test(device.userAgent));
  const system = nameIn(SYSTEMS) ?? UNKNOWN.system;
  // An iPad sends a Mac's user agent, to be given desktop pages. Its touch screen gives it away.
  const isIpad = system === "macOS" && device.maxTouchPoints > 1;
  return { browser: nameIn(BROWSERS) ?? UNKNOWN.browser, system: isIpad ? "iPadOS" : system };
}

/** Whether Safari's engine drew the frames, as it does for other browsers on an iPhone or iPad. */
export const isAppleWebKit = ({ browser, system }: Platform): boolean =>
  system === "iOS" || system === "iPadOS" || (browser === "Safari" && system === "macOS");

/** The card with no words of its sender's choosing. A made-up card could hide some in any name. */
export const withoutWords = (card: Card): Card => ({
  ...card,
  label: "",
  browser: Object.hasOwn(BROWSERS, card.browser) ? card.browser : UNKNOWN.browser,
  system: Object.hasOwn(SYSTEMS, card.system) ? card.system : UNKNOWN.system,
});
