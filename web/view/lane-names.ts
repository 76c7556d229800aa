// Lanes' names in little room. Cut at the end, "Semi-implicit Euler, 30 fps" and
// "Semi-implicit Euler, 60 fps" would read alike, so a name loses what it shares with others first.
import type { LiveLane } from "../experiment/simulation.js";
import type { Pen, TextStyle } from "./pen.js";

const partsOf = (name: string): string[] => name.split(", ");

/** File names and numbered names differ at their ends. */
function cutInMiddle(name: string, fits: (text: string) => boolean): string {
  const letters = [...name];
  for (let side = letters.length >> 1; ; side--) {
    const text = [...letters.slice(0, side), "…", ...letters.slice(letters.length - side)].join("");
    if (side <= 1 || fits(text)) return text;
  }
}

function shortName(name: string, others: string[][], fits: (text: string) => boolean): string {
  if (fits(name)) return name;
  const sharers = (part: string) => others.filter((other) => other.includes(part)).length;
  let kept = partsOf(name);
  for (const part of kept.toReversed().sort((a, b) => sharers(b) - sharers(a))) {
    const rest = kept.filter((it) => it !== part);
    const isAmbiguous = others.some((other) => rest.every((it) => other.includes(it)));
    if (rest.length === 0 || isAmbiguous) continue;
    kept = rest;
    if (fits(`${kept.join(", ")}…`)) return `${kept.join(", ")}…`;
  }
  return cutInMiddle(kept.join(", "), fits);
}

/** Each name, or as much of it as `fits` and still tells it from the others. */
export const shortNames = (names: string[], fits: (text: string) => boolean): string[] =>
  names.map((name, index) => shortName(name, names.toSpliced(index, 1).map(partsOf), fits));

export const namesWithin = (
  pen: Pen,
  lanes: LiveLane[],
  width: number,
  style: TextStyle,
): string[] =>
  shortNames(
    lanes.map(({ label }) => label),
    (text) => pen.measure(text, style) <= width,
  );
