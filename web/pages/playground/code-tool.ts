// A lane's whole loop, as a program to take away.
import { loopProgram } from "../../code/program.js";
import { laneLabels, laneSettings } from "../../experiment/experiment.js";
import { h } from "../../view/dom.js";
import { copyButton } from "../parts/copy-button.js";
import type { Store } from "./store.js";
import { menu, tool } from "./tool.js";

export const codeTool = (store: Store): HTMLElement =>
  tool("Copy a lane's loop as JavaScript or C", () => {
    const lane = menu("Lane");
    const language = menu("Language", [
      ["js", "JavaScript"],
      ["c", "C"],
    ]);
    const code = h("code");
    const write = () => {
      const settings = laneSettings(store.experiment)[lane.select.selectedIndex];
      if (settings) code.textContent = loopProgram(settings, language.select.value as "js" | "c");
    };
    lane.select.onchange = language.select.onchange = write;
    store.watch((experiment) => {
      lane.fill(laneLabels(experiment).map((label, index) => [`${index}`, label]));
      write();
    });
    const copy = copyButton("Copy the code", () => code.textContent ?? "");
    return [
      h("div", { className: "row" }, lane.element, language.element, copy),
      h("pre", { tabIndex: 0 }, code),
    ];
  });
