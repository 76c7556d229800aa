// What to call an experiment: its preset's lesson while that still holds, or else what it shows.

import { resolve } from "../../core/settings.js";
import { fromAttributes } from "../../experiment/attributes.js";
import { type Experiment, laneLabels } from "../../experiment/experiment.js";
import { toAttributes } from "../../experiment/link.js";
import { PARAMS, SCENE_HELP } from "../../generated/schema.js";
import { counted } from "../../text/counts.js";
import { LESSONS } from "./lessons.js";

export interface Caption {
  title: string;
  lead: string;
  isLesson: boolean;
}

/** Attributes that change how a lesson is watched, and not what it shows. */
const INCIDENTAL = ["preset", "charts", "controls", "rate", "lap", "input", "seconds"];

const LONGEST_LANE_LIST = 44;

/** A lesson's text allows for the controls under its stage. Any other change may make it false. */
function keepsToLesson(experiment: Experiment, preset: string): boolean {
  const invited = fromAttributes({ preset }).controls?.map(({ name }) => name) ?? [];
  const changed = Object.keys(toAttributes(experiment));
  return changed.every((name) => INCIDENTAL.includes(name) || invited.includes(name));
}

function lanesInWords(experiment: Experiment): string {
  const { lanes } = experiment;
  if (lanes.every(({ frames }) => frames)) return `${counted(lanes.length, "recording")}, replayed`;
  const names = laneLabels(experiment).join(" · ");
  return names.length <= LONGEST_LANE_LIST ? names : counted(lanes.length, "lane");
}

export function captionOf(experiment: Experiment): Caption {
  const { preset = "", settings } = experiment;
  const lesson = LESSONS[preset];
  if (lesson && keepsToLesson(experiment, preset)) {
    return { title: lesson[0], lead: lesson[1], isLesson: true };
  }
  const { scene } = resolve(settings);
  return {
    title: `${PARAMS.scene.options?.[scene]}: ${lanesInWords(experiment)}`,
    lead: SCENE_HELP[scene] + (lesson ? ` Changed from “${lesson[0]}”.` : ""),
    isLesson: false,
  };
}
