// The charts that a figure can have, by name.
import type { Field } from "../../core/reading.js";
import { camel } from "../../core/settings.js";
import type { Simulation } from "../../experiment/simulation.js";
import type { Frame } from "../../loop/index.js";
import type { Tools } from "../chart-slot.js";
import { clocksChart } from "./clocks.js";
import { Plot } from "./plot.js";
import { spiralChart } from "./spiral.js";
import { costByStep, errorByStep, scan, studyChart } from "./studies.js";
import { timeChart } from "./time.js";

export interface LiveChart {
  /** Called a few times a second while the chart is in view. Slow work returns a promise. */
  update(simulation: Simulation): unknown;
  /** Called for each of the page's frames while the figure runs. */
  tick?(frame: Frame): void;
  /** The chart has left the view, and should stop any work of its own. */
  rest?(): void;
  destroy(): void;
}

const STUDIES = { scan, "error-by-step": errorByStep, "cost-by-step": costByStep };

export function liveChart(name: string, container: HTMLElement, tools: Tools): LiveChart {
  const plot = new Plot(container);
  if (name === "spiral") return spiralChart(plot, container, tools);
  if (name === "clocks") return clocksChart(plot, tools);
  if (name in STUDIES)
    return studyChart(plot, container, tools, STUDIES[name as keyof typeof STUDIES]);
  return timeChart(plot, camel(name) as Field);
}
