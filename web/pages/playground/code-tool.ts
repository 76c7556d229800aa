// A lane's whole loop, as a program to take away.
import { loopPage } from "../../code/page.js";
import { type Language, loopProgram } from "../../code/program.js";
import { laneLabels, laneSettings } from "../../experiment/experiment.js";
import type { Settings } from "../../generated/schema.js";
import { button, h } from "../../view/dom.js";
import { copyButton } from "../parts/copy-button.js";
import { download } from "../parts/download.js";
import type { Store } from "./store.js";
import { menu, tool } from "./tool.js";

const FORMS = {
  js: {
    write: loopPage,
    extension: "html",
    note: "A whole page: save it and open it. It moves one body, at your screen's own frame rate.",
  },
  c: {
    write: (settings: Settings) => loopProgram(settings, "c"),
    extension: "c",
    note: "For your own program: write draw(), and call frame() once a frame.",
  },
};

export const codeTool = (store: Store): HTMLElement =>
  tool("Copy a lane's loop as JavaScript or C", () => {
    const lane = menu("Lane");
    const language = menu("Language", [
      ["js", "JavaScript"],
      ["c", "C"],
    ]);
    const [code, note, save] = [h("code"), h("p", { className: "note" }), button("Download")];
    const write = () => {
      const settings = laneSettings(store.experiment)[lane.select.selectedIndex] as Settings;
      const form = FORMS[language.select.value as Language];
      const text = form.write(settings);
      code.textContent = text;
      note.textContent = form.note;
      save.onclick = () =>
        download(
          `${settings.scene}-${settings.loop}.${form.extension}`,
          text,
          "application/octet-stream",
        );
    };
    lane.select.onchange = language.select.onchange = write;
    store.watch((experiment) => {
      lane.fill(laneLabels(experiment).map((label, index) => [`${index}`, label]));
      write();
    });
    const copy = copyButton("Copy the code", () => code.textContent ?? "");
    return [
      h("div", { className: "row" }, lane.element, language.element, copy, save),
      note,
      h("pre", { className: "program", tabIndex: 0 }, code),
    ];
  });
