// A figure's height depends on its experiment alone, never on its width or on what has loaded.
// So a page can reserve the space, and an iframe fits at any width.

import { camel, isKey, resolve } from "../core/settings.js";
import type { Experiment } from "../experiment/experiment.js";
import { ARTS } from "../generated/arts.js";
import { loopPanelHeight } from "./loop-panel.js";

const FRAME = 26;
const GAP = 8;
const CONTROL_ROW = 32 + GAP;
const CHART = 210;

/** The stage gives up height to buttons that wrap on a phone, down to this. */
const LEAST_STAGE = 160;

export function stageHeight({ settings, lanes }: Experiment): number {
  const { layout, rowHeight = 82 } = ARTS[resolve(settings).scene];
  return layout === "rows" ? Math.max(180, 40 + lanes.length * rowHeight) : 340;
}

export const chartHeight = (name: string, { lanes }: Experiment): number =>
  name === "loop" ? loopPanelHeight(lanes.length) : CHART;

export function figureHeight(experiment: Experiment): number {
  const { controls = [], charts = [], settings } = experiment;
  const fields = controls.filter(({ name }) => isKey(camel(name))).length;
  // Fields that share a row on a wide page give their spare rows to the stage.
  const buttons = controls.length - fields;
  const rows = Math.min(buttons, 1) + fields + (ARTS[resolve(settings).scene].isPlayable ? 1 : 0);
  // At 320 px a row holds any two buttons.
  const wrapped = Math.max(Math.ceil(buttons / 2) - 1, 0) * CONTROL_ROW;
  const stage = Math.max(stageHeight(experiment), LEAST_STAGE + wrapped);
  const chartsHeight = charts.reduce((sum, name) => sum + chartHeight(name, experiment) + GAP, 0);
  return FRAME + stage + rows * CONTROL_ROW + chartsHeight;
}
