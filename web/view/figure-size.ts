// A figure's height depends on its experiment alone, never on its width or on what has loaded.
// So a page can reserve the space, and an iframe fits at any width.
import type { Experiment } from "../core/experiment.js";
import { camel, isKey, resolve } from "../core/settings.js";
import { loopPanelHeight } from "./loop-panel.js";
import { ARTS } from "./scenes/index.js";

const FRAME = 26;
const GAP = 8;
const CONTROL_ROW = 32 + GAP;
const CHART = 210;

export function stageHeight({ settings, lanes }: Experiment): number {
  const { scene } = resolve(settings);
  if (ARTS[scene].layout !== "rows") return 340;
  return 40 + lanes.length * (scene === "bounce" ? 100 : 82);
}

export const chartHeight = (name: string, { lanes }: Experiment): number =>
  name === "loop" ? loopPanelHeight(lanes.length) : CHART;

export function figureHeight(experiment: Experiment): number {
  const { controls = [], charts = [], settings } = experiment;
  const fields = controls.filter(({ name }) => isKey(camel(name))).length;
  // Fields that share a row on a wide page give their spare rows to the stage.
  const rows = (controls.length > fields ? 1 : 0) + fields + (settings.scene === "jump" ? 1 : 0);
  const chartsHeight = charts.reduce((sum, name) => sum + chartHeight(name, experiment) + GAP, 0);
  return FRAME + stageHeight(experiment) + rows * CONTROL_ROW + chartsHeight;
}
