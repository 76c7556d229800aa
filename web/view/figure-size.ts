// A figure's height depends on its experiment alone, never on its width or on what has loaded.
// So a page can reserve the space, and an iframe fits at any width.

import { camel, isKey, resolve } from "../core/settings.js";
import { type Experiment, laneLabels } from "../experiment/experiment.js";
import { ARTS } from "../generated/arts.js";
import { loopPanelHeight } from "./loop-panel.js";

const FRAME = 26;
const GAP = 8;
const CONTROL_ROW = 32 + GAP;
const GAMEPAD_ROW = 48 + GAP;
const CHART = 210;

/** The stage gives up height to buttons that wrap on a phone, down to this. */
const LEAST_STAGE = 160;

/** A name of more letters than this may not fit over a phone's column, and is then listed above. */
const LONGEST_COLUMN_NAME = 20;
const LISTED_NAME = 24;

export function stageHeight(experiment: Experiment): number {
  const { settings, lanes } = experiment;
  const { layout, rowHeight = 82 } = ARTS[resolve(settings).scene];
  if (layout === "rows") return Math.max(180, 40 + lanes.length * rowHeight);
  const mayList = laneLabels(experiment).some((name) => name.length > LONGEST_COLUMN_NAME);
  return 340 + (mayList ? lanes.length * LISTED_NAME : 0);
}

/** A legend's row on a phone holds about 44 letters, and a lane's mark takes the room of 4. */
const [LETTERS_IN_ROW, LETTERS_IN_MARK] = [44, 4];
const LEGEND_ROW = 24;

/** What a chart needs for its legend, beyond the two rows that every chart has room for. */
export function extraForLegend(names: string[]): number {
  let [rows, room] = [0, 0];
  for (const name of names) {
    const needed = name.length + LETTERS_IN_MARK;
    if (needed > room) [rows, room] = [rows + 1, LETTERS_IN_ROW];
    room -= needed;
  }
  return Math.max(rows - 2, 0) * LEGEND_ROW;
}

export const chartHeight = (name: string, experiment: Experiment): number =>
  name === "loop"
    ? loopPanelHeight(experiment.lanes.length)
    : CHART + extraForLegend(laneLabels(experiment));

export function figureHeight(experiment: Experiment): number {
  const { controls = [], charts = [], settings } = experiment;
  const fields = controls.filter(({ name }) => isKey(camel(name))).length;
  // Fields that share a row on a wide page give their spare rows to the stage.
  const buttons = controls.length - fields;
  const rows = Math.min(buttons, 1) + fields;
  const gamepad = ARTS[resolve(settings).scene].isPlayable ? GAMEPAD_ROW : 0;
  // At 320 px a row holds any two buttons.
  const wrapped = Math.max(Math.ceil(buttons / 2) - 1, 0) * CONTROL_ROW;
  const stage = Math.max(stageHeight(experiment), LEAST_STAGE + wrapped);
  const chartsHeight = charts.reduce((sum, name) => sum + chartHeight(name, experiment) + GAP, 0);
  return FRAME + stage + gamepad + rows * CONTROL_ROW + chartsHeight;
}
