// Unreal Engine's two logs of frames.
import type { TableFormat } from "../types.js";

/**
 * From `csvprofile start`. It has hundreds of columns, and adds one whenever a statistic is first
 * measured. So it ends with its header again, now complete, and a row of [key],value pairs.
 */
export const UNREAL_PROFILE: TableFormat = {
  isHeader: (names) =>
    names.includes("frametime") &&
    names.some((name) => /^(events$|gamethreadtime$|exclusive)/.test(name)),
  lengths: [["frametime"]],
  unit: "ms",
  clocks: [],
  hasGrowingRows: true,
  ignoredRows: /^[\s"]*\[(HasHeaderRowAtEnd|platform|config|commandline)\]/i,
};

/** From `startfpschart`. Three rows of percentiles come first, under a header of their own. */
export const UNREAL_FPS_CHART: TableFormat = {
  isHeader: (names) => ["timesec", "framems", "gtms"].every((name) => names.includes(name)),
  lengths: [["framems"]],
  unit: "ms",
  clocks: ["timesec"],
  clockUnit: "s",
};
