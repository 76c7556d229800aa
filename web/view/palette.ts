// The colours of tokens.css, as canvases need them, and the shape that goes with each lane's.
import { h, icon } from "./dom.js";

const INKS = ["paper", "panel", "ink", "muted", "line", "warning"] as const;

export type Palette = Record<(typeof INKS)[number] | "font", string> & { lanes: string[] };

/** Colour is never the only cue. Each is a path on the icon grid. */
const SHAPES = [
  "M6 0A6 6 0 1 1-6 0A6 6 0 1 1 6 0",
  "M-5.3-5.3H5.3V5.3H-5.3Z",
  "M0-7L7 5.5H-7Z",
  "M0-7L7 0L0 7L-7 0Z",
  "M0 7L7-5.5H-7Z",
  "M-2-7H2V-2H7V2H2V7H-2V2H-7V-2H-2Z",
  "M-6-6H6L2 0L6 6H-6L-2 0Z",
  "M0-7L2-2H7L3 1.5L4.5 7L0 3.5L-4.5 7L-3 1.5L-7-2H-2Z",
];

export const laneShape = (index: number): string => SHAPES[index % SHAPES.length] as string;

export const laneColour = (palette: Palette, index: number): string =>
  palette.lanes[index % SHAPES.length] as string;

export function laneIcon(index: number): SVGSVGElement {
  const svg = icon(laneShape(index));
  svg.style.color = `var(--lane-${(index % SHAPES.length) + 1})`;
  return svg;
}

/**
 * Returns the palette in force at `parent`, which it keeps up to date, calling `onChange`.
 * No event says that a CSS colour changed, so each is put on a hidden element with a 1 ms
 * transition, whose end is one. Nothing transitions under `display: none`, so a 1 ms animation
 * also reports when the figure is shown again.
 * With `isLate` it is first read in a microtask, so that many figures share one style calculation.
 */
export function watchPalette(parent: HTMLElement, onChange: () => void, isLate = false): Palette {
  const probes = [...INKS, ...SHAPES.map((_, index) => `lane-${index + 1}`)].map((token) => {
    const probe = h("i", { className: "probe" });
    probe.style.color = `var(--${token})`;
    return probe;
  });
  const holder = parent.appendChild(h("span", { className: "probe" }, ...probes));
  const palette = {} as Palette;
  const read = () => {
    const colours = probes.map((probe) => getComputedStyle(probe).color);
    for (const [index, name] of INKS.entries()) palette[name] = colours[index] as string;
    palette.lanes = colours.slice(INKS.length);
    palette.font = getComputedStyle(parent).fontFamily;
  };
  holder.ontransitionend = holder.onanimationend = () => {
    read();
    onChange();
  };
  if (isLate) queueMicrotask(read);
  else read();
  return palette;
}
