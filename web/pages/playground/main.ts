// index.html: one figure with every control, and the tools around it.

import { camel, isKey, resolve } from "../../core/settings.js";
import type { Experiment } from "../../experiment/experiment.js";
import { BUTTONS } from "../../experiment/vocabulary.js";
import { SCENES } from "../../generated/schema.js";
import { h, messageOf } from "../../view/dom.js";
import { Figure } from "../../view/figure.js";
import { codeTool } from "./code-tool.js";
import { exportTool } from "./export-tool.js";
import { intro } from "./intro.js";
import { lanesSection } from "./lanes.js";
import { numbersTool } from "./numbers-tool.js";
import { sidebar } from "./sidebar.js";
import { Store } from "./store.js";
import { sweepTool } from "./sweep-tool.js";
import { tablesTool } from "./tables-tool.js";

/** The experiment's own charts and controls are what an embed shows. Here there are all the rest too. */
function withEverything(experiment: Experiment): Experiment {
  const { controls = [], charts = [], settings } = experiment;
  const energy = SCENES[resolve(settings).scene].hasEnergy ? ["energy-ratio"] : [];
  return {
    ...experiment,
    controls: [
      ...BUTTONS.map((name) => ({ name })),
      ...controls.filter(({ name }) => isKey(camel(name))),
    ],
    charts: [...new Set([...charts, "drift", ...energy, "loop"])],
  };
}

function start(main: HTMLElement): void {
  const problem = h("p", { className: "problem", role: "alert", hidden: true });
  const report = (message: string) =>
    Object.assign(problem, { textContent: message, hidden: !message });
  const host = h("div", { className: "playing" });
  const bench = main.appendChild(h("div", { className: "bench" }, host));
  const store = new Store((experiment) => figure.show(withEverything(experiment)), report);
  const figure: Figure = new Figure(host.attachShadow({ mode: "open" }), {
    onEdit: (key, value) => store.setForAll(key, value),
    onEvent: (event) =>
      event === "input" && store.keepInput(figure.player.simulation?.experiment.input),
  });
  store.openAddress();
  bench.before(intro(store, figure.player, problem));
  bench.append(sidebar(store));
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
