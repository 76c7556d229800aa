// index.html: one figure with every control, and the tools around it.

import { camel, isKey, resolve } from "../../core/settings.js";
import { type Experiment, laneSettings } from "../../experiment/experiment.js";
import { BUTTONS } from "../../experiment/vocabulary.js";
import { SCENES } from "../../generated/schema.js";
import { h, messageOf } from "../../view/dom.js";
import { Figure } from "../../view/figure.js";
import { codeTool } from "./code-tool.js";
import { exportTool } from "./export-tool.js";
import { intro } from "./intro.js";
import { lanesSection } from "./lanes.js";
import { reshapesFrames } from "./mechanisms.js";
import { numbersTool } from "./numbers-tool.js";
import { sidebar } from "./sidebar.js";
import { Store } from "./store.js";
import { sweepTool } from "./sweep-tool.js";
import { tablesTool } from "./tables-tool.js";

/** Adds every button and the standard charts. The link and an embed keep only the experiment's own. */
function withEverything(experiment: Experiment): Experiment {
  const { controls = [], charts = [], settings } = experiment;
  const energy = SCENES[resolve(settings).scene].hasEnergy ? ["energy-ratio"] : [];
  // The loop's bars come first once a switch has given them something to show.
  const loop = laneSettings(experiment).some(reshapesFrames) ? ["loop"] : [];
  return {
    ...experiment,
    controls: [
      ...BUTTONS.map((name) => ({ name })),
      ...controls.filter(({ name }) => isKey(camel(name))),
    ],
    charts: [...new Set([...charts, ...loop, "drift", ...energy, "loop"])],
  };
}

/** Lanes all agree at time zero, so an edit to a paused run shows the same moment, or the end. */
function putOnStage(figure: Figure, experiment: Experiment): void {
  const { player } = figure;
  const before = player.simulation;
  figure.show(withEverything(experiment));
  if (player.isPlaying || !before) return;
  const { scene, seconds } = resolve(experiment.settings);
  const isSameRun = scene === before.settings.scene && seconds === before.settings.seconds;
  player.seek((isSameRun && before.seconds) || seconds);
}

function start(main: HTMLElement): void {
  const problem = h("p", { className: "problem", role: "alert", hidden: true });
  const report = (message: string) =>
    Object.assign(problem, { textContent: message, hidden: !message });
  const host = h("div", { className: "playing" });
  const bench = main.appendChild(h("div", { className: "bench" }, host));
  const store = new Store((experiment) => putOnStage(figure, experiment), report);
  const figure: Figure = new Figure(host.attachShadow({ mode: "open" }), {
    onEdit: (key, value, gesture) => store.setForAll(key, value, gesture),
    onEvent: (event) => {
      if (event !== "input" && event !== "restart") return;
      store.keepInput(figure.player.simulation?.experiment.input, event === "restart");
    },
    runsUnseen: true,
  });
  store.openAddress();
  bench.before(intro(store, figure.player, problem));
  bench.append(sidebar(store, figure.player));
  const tools = [
    numbersTool(figure),
    codeTool(store),
    sweepTool(store),
    exportTool(store, figure),
    tablesTool(),
  ];
  main.append(
    lanesSection(store),
    h("section", { className: "section stack" }, h("h2", {}, "Tools"), h("div", {}, ...tools)),
  );
}

const main = document.querySelector("main") as HTMLElement;
try {
  start(main);
} catch (error) {
  main.replaceChildren(
    h("h1", {}, "The playground cannot start"),
    h("p", { role: "alert" }, messageOf(error)),
  );
}
