// timestep-lab/element, for sites that have a bundler. Charts become a chunk of their own.
import { chartSource } from "../view/chart.js";
import { defineElement } from "./element.js";

chartSource.load = () => import("../view/charts/index.js");
defineElement();
