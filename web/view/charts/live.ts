// The charts that a figure can have, by name.
import type { Field } from "../../core/reading.js";
import { camel } from "../../core/settings.js";
import { clocksChart } from "./clocks.js";
import { Plot } from "./plot.js";
import { spiralChart } from "./spiral.js";
import { costByStep, errorByStep, scan, studyChart } from "./studies.js";
import { timeChart } from "./time.js";
import type { LiveChart, Tools } from "./types.js";

const STUDIES = { scan, "error-by-step": errorByStep, "cost-by-step": costByStep };

export function liveChart(name: string, container: HTMLElement, tools: Tools): LiveChart {
  const plot = new Plot(container);
  if (name === "spiral") return spiralChart(plot, container, tools);
  if (name === "clocks") return clocksChart(plot, tools);
  if (name in STUDIES)
    return studyChart(plot, container, tools, STUDIES[name as keyof typeof STUDIES]);
  return timeChart(plot, camel(name) as Field);
}
