// What the reader's device and settings say about how to show a figure.

export const prefersStillness = (): boolean =>
  matchMedia("(prefers-reduced-motion: reduce)").matches;

export const usesTouch = (): boolean => matchMedia("(pointer: coarse)").matches;
