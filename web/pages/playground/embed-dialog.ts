// Previews the experiment as a post would show it, and hands over the ways to put it there.
import type { ControlSpec, Experiment } from "../../core/experiment.js";
import { laneSettings } from "../../core/experiment.js";
import { camel, isKey, type Key, kebab, matters } from "../../core/settings.js";
import { BUTTONS } from "../../core/vocabulary.js";
import { defineElement, THEMES } from "../../element/element.js";
import { PARAMS } from "../../generated/schema.js";
import { copyButton } from "../../view/copy-button.js";
import { h } from "../../view/dom.js";
import { downloadCanvas } from "../../view/download.js";
import { snippets } from "./snippets.js";
import { menu } from "./tool.js";

const USUAL_SETTINGS: Key[] = ["loop", "integrator", "contact", "smoothing", "presentation"];
const USUAL_CHARTS = ["drift", "energy-ratio", "frame-ms", "loop"];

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
  return { text, element: h("div", { className: "stack" }, header, text) };
}

/** The stage as it is now, on the figure's own background. */
function poster(preview: HTMLElement): HTMLCanvasElement {
  const stage = preview.shadowRoot?.querySelector("canvas") as HTMLCanvasElement;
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
  const settings = USUAL_SETTINGS.filter((key) =>
    laneSettings(experiment).some((lane) => matters(key, lane)),
  );
  const words = (name: string) =>
    name.replace("-ms", " length").replace("-ratio", "").replaceAll("-", " ");
  const controlLabel = (name: string) => {
    const key = camel(name);
    return isKey(key) ? PARAMS[key].label.toLowerCase() : name;
  };
  const controlTicks = ticks(
    "Controls",
    [...BUTTONS, ...own, ...settings.map(kebab)],
    own,
    controlLabel,
  );
  const chartTicks = ticks("Charts", [...charts, ...USUAL_CHARTS], charts, words);
  const specOf = (name: string): ControlSpec => controls.find((it) => it.name === name) ?? { name };
  return {
    elements: [controlTicks.element, chartTicks.element],
    read: (): Experiment => {
      const chosen = chartTicks.read();
      return {
        ...experiment,
        controls: controlTicks.read().map(specOf),
        charts: chosen.length > 0 || experiment.charts ? chosen : undefined,
      };
    },
  };
}

export function openEmbedDialog(experiment: Experiment, title: string, onClose: () => void): void {
  defineElement();
  const chosen = choices(experiment);
  const theme = menu(
    "Theme",
    THEMES.map((name) => [name, name]),
  );
  const folder = h("input", {
    type: "url",
    className: "grow",
    value: new URL(".", location.href).href,
  });
  const hosting = h(
    "label",
    { className: "field grow" },
    h("span", { className: "name" }, "Files are at"),
    folder,
  );
  const note = h("p", { className: "note" });
  const preview = h("div");
  const [element, iframe, link] = [
    output("Script and tag", 4),
    output("Iframe", 3),
    output("Link", 1),
  ];
  const savePoster = h("button", { type: "button" }, "Save the stage as a poster image");
  savePoster.onclick = () =>
    downloadCanvas("poster.png", poster(preview.firstChild as HTMLElement));

  const write = () => {
    const code = snippets(chosen.read(), theme.select.value, folder.value, title);
    [element.text.value, iframe.text.value, link.text.value] = [
      code.element,
      code.iframe,
      code.link,
    ];
    const isLocal = /^file:|^https?:\/\/(localhost|127\.)/.test(folder.value);
    note.textContent = [
      isLocal &&
        "Only this computer can reach that address. Copy the site's folder to your own host, and put its address here.",
      code.iframe.length > LONGEST_QUERY &&
        "This recording makes the iframe's address too long for most servers: use the tag.",
    ]
      .filter(Boolean)
      .join(" ");
    return code;
  };
  const show = () => {
    const figure = h("timestep-lab");
    for (const [name, value] of Object.entries(write().attributes))
      figure.setAttribute(name, value);
    preview.replaceChildren(figure);
  };

  const close: HTMLButtonElement = h(
    "button",
    { type: "button", onclick: () => dialog.close() },
    "Close",
  );
  const header = h(
    "div",
    { className: "row" },
    h("h2", { className: "grow" }, "Embed this figure"),
    close,
  );
  const options = h(
    "div",
    { className: "stack", onchange: show },
    ...chosen.elements,
    h("div", { className: "row" }, theme.element, savePoster),
  );
  const body = h(
    "div",
    { className: "stack" },
    header,
    preview,
    options,
    hosting,
    note,
    element.element,
    iframe.element,
    link.element,
  );
  const dialog = h("dialog", { "aria-label": "Embed this figure" }, body);
  folder.oninput = write;
  dialog.onclose = () => {
    dialog.remove();
    onClose();
  };
  document.body.append(dialog);
  dialog.showModal();
  show();
}
