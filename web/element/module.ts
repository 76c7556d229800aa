// timestep-lab/element, for sites that have a bundler. Charts become a chunk of their own.
import { chartSource } from "../view/chart.js";
import { defineElement } from "./element.js";

export type { LaneResult, TimestepLabElement, TimestepLabEvents } from "./types.js";

chartSource.load = () => import("../view/charts/index.js");
defineElement();
