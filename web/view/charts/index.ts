// The second script: Chart.js, and everything that only a chart needs.
export { liveChart } from "./live.js";
export { Plot } from "./plot.js";
export { fieldTitle, valueAxis } from "./time.js";
