// The names that `charts` and `controls` accept, besides fields and settings.

export const BUTTONS = [
  "play",
  "restart",
  "frame",
  "scrub",
  "slow",
  "repeat",
  "hitch",
  "hide",
] as const;

export type ButtonName = (typeof BUTTONS)[number];

/** `loop` is drawn in every frame. The others are Chart.js plots that do work of their own. */
export const SPECIAL_CHARTS = [
  "loop",
  "scan",
  "error-by-step",
  "cost-by-step",
  "spiral",
  "clocks",
] as const;
