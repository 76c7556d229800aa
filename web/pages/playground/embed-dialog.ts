// Previews the experiment as a post would show it, and hands over the ways to put it there.

import { camel, isKey, type Key, kebab, matters, resolve } from "../../core/settings.js";
import { defineElement, THEMES, TimestepLab } from "../../element/element.js";
import type { ControlSpec, Experiment } from "../../experiment/experiment.js";
import { commonValue, laneSettings, withSetting } from "../../experiment/experiment.js";
import { BUTTONS } from "../../experiment/vocabulary.js";
import { PARAMS, SCENES } from "../../generated/schema.js";
import { button, h, labelled } from "../../view/dom.js";
import { isLocal } from "../parts/address.js";
import { copyButton } from "../parts/copy-button.js";
import { downloadCanvas } from "../parts/download.js";
import { type Snippets, snippets } from "./snippets.js";
import { menu } from "./tool.js";

const USUAL_SETTINGS: Key[] = ["loop", "integrator", "contact", "smoothing", "presentation"];
const USUAL_CHARTS = ["drift", "energy-ratio", "frame-ms", "loop"];

const BUTTON_WORDS: Record<string, string> = {
  frame: "next frame",
  scrub: "timeline",
  slow: "slow motion",
  hide: "hide the tab",
};

/** Servers commonly refuse a request line longer than this. */
const LONGEST_QUERY = 8000;

function ticks(
  legend: string,
  names: string[],
  chosen: string[],
  labelOf: (name: string) => string,
) {
  const boxes = [...new Set(names)].map((value) =>
    h("input", { type: "checkbox", value, checked: chosen.includes(value) }),
  );
  const labels = boxes.map((box) => h("label", {}, box, ` ${labelOf(box.value)}`));
  const element = h("fieldset", { className: "ticks row" }, h("legend", {}, legend), ...labels);
  return { element, read: () => boxes.filter((box) => box.checked).map((box) => box.value) };
}

function output(label: string, rows: number) {
  const text = h("textarea", {
    readOnly: true,
    rows,
    "aria-label": label,
    onfocus: () => text.select(),
  });
  const header = h(
    "div",
    { className: "row" },
    h("h3", { className: "grow" }, label),
    copyButton("Copy", () => text.value),
  );
  const element = h("div", { className: "stack" }, header, text);
  const show = (value: string) => {
    text.value = value;
    element.hidden = value === "";
  };
  return { element, show };
}

function addressField(label: string, value: string, placeholder: string) {
  const input = h("input", {
    inputMode: "url",
    className: "grow",
    spellcheck: false,
    value,
    placeholder,
  });
  return { input, element: labelled(label, input) };
}

function warnings(address: string, { iframe }: Snippets): string {
  return [
    isLocal(address) &&
      "Only this computer can reach that address. Copy the site's folder to your own host, and put its address here.",
    iframe.length > LONGEST_QUERY &&
      "This figure makes the iframe's address too long for most servers: use the tag.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** What is true of the writer's site holds for each figure of a post, so it outlasts the dialog. */
const folder = addressField("Files are at", new URL(".", location.href).href, "beside the post");
const strict = h("input", { type: "checkbox" });
const theme = menu(
  "Theme",
  THEMES.map((name) => [name, name]),
);

/** Where the figure will be hosted, and the code that follows from that. */
function codeSection(title: string) {
  const posterAddress = addressField("Poster is at", "", "optional, for feeds");
  const note = h("p", { className: "note", role: "status" });
  const outputs = {
    element: output("Script and tag", 7),
    iframe: output("Iframe", 5),
    css: output("For your style sheet", 2),
    link: output("Link", 2),
  };
  return {
    element: h(
      "div",
      { className: "stack" },
      folder.element,
      note,
      posterAddress.element,
      h("label", {}, strict, " My site's Content Security Policy forbids inline styles"),
      ...Object.values(outputs).map(({ element }) => element),
    ),
    write(experiment: Experiment, theme: string): Snippets {
      const code = snippets(experiment, {
        title,
        theme,
        folder: folder.input.value,
        poster: posterAddress.input.value,
        isStrict: strict.checked,
      });
      for (const [name, { show }] of Object.entries(outputs))
        show(code[name as keyof typeof outputs]);
      note.textContent = warnings(folder.input.value, code);
      note.hidden = note.textContent === "";
      return code;
    },
  };
}

/** The stage as it is now, on the figure's own background. */
function poster(preview: HTMLElement): HTMLCanvasElement {
  const stage = TimestepLab.stageOf(preview) as HTMLCanvasElement;
  const margin = 16 * devicePixelRatio;
  const canvas = h("canvas", {
    width: stage.width + 2 * margin,
    height: stage.height + 2 * margin,
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = getComputedStyle(stage.closest(".figure") as Element).backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(stage, margin, margin);
  return canvas;
}

function choices(experiment: Experiment) {
  const { controls = [], charts = [] } = experiment;
  const own = controls.map(({ name }) => name);
  // A control for what sets the lanes apart would make them all alike, with no way back.
  const settings = USUAL_SETTINGS.filter(
    (key) =>
      commonValue(experiment, key) !== undefined &&
      laneSettings(experiment).some((lane) => matters(key, lane)),
  );
  const { hasEnergy } = SCENES[resolve(experiment.settings).scene];
  const usualCharts = USUAL_CHARTS.filter((name) => hasEnergy || name !== "energy-ratio");
  const words = (name: string) =>
    name.replace("-ms", " length").replace("-ratio", "").replaceAll("-", " ");
  const controlLabel = (name: string) => {
    const key = camel(name);
    return isKey(key) ? PARAMS[key].label.toLowerCase() : (BUTTON_WORDS[name] ?? name);
  };
  const controlTicks = ticks(
    "Controls",
    [...BUTTONS, ...own, ...settings.map(kebab)],
    own,
    controlLabel,
  );
  const chartTicks = ticks("Charts", [...charts, ...usualCharts], charts, words);
  const specOf = (name: string): ControlSpec => controls.find((it) => it.name === name) ?? { name };
  return {
    elements: [controlTicks.element, chartTicks.element],
    read: (): Partial<Experiment> => {
      const chosen = chartTicks.read();
      return {
        controls: controlTicks.read().map(specOf),
        charts: chosen.length > 0 || experiment.charts ? chosen : undefined,
      };
    },
  };
}

/** The preview's own controls are part of the tuning: what they set goes into the snippets. */
export function openEmbedDialog(given: Experiment, title: string, onClose: () => void): void {
  defineElement();
  let experiment = given;
  const chosen = choices(given);
  const code = codeSection(title);
  const preview = h("timestep-lab");
  const write = () => code.write({ ...experiment, ...chosen.read() }, theme.select.value);
  const show = () => {
    const { attributes } = write();
    for (const name of preview.getAttributeNames())
      preview.toggleAttribute(name, name in attributes);
    for (const [name, value] of Object.entries(attributes)) preview.setAttribute(name, value);
  };
  preview.addEventListener("change", ({ detail: { key, value } }) => {
    experiment = withSetting(experiment, key, value);
    show();
  });
  code.element.oninput = write;

  const savePoster = button("Save the stage as a poster image", () =>
    downloadCanvas("poster.png", poster(preview)),
  );
  const header = h(
    "div",
    { className: "row" },
    h("h2", { className: "grow" }, "Embed this figure"),
    button("Close", () => dialog.close()),
  );
  const options = h(
    "div",
    { className: "stack", onchange: () => show() },
    ...chosen.elements,
    h("div", { className: "row" }, theme.element, savePoster),
  );
  const body = h(
    "div",
    { className: "stack" },
    header,
    h("div", {}, preview),
    h("div", { className: "stack" }, options, code.element),
  );
  const dialog: HTMLDialogElement = h(
    "dialog",
    { className: "embed", "aria-label": "Embed this figure" },
    body,
  );
  dialog.onclose = () => {
    dialog.remove();
    onClose();
  };
  show();
  document.body.append(dialog);
  dialog.showModal();
}
