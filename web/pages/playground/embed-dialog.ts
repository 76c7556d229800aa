// Previews the experiment as a post would show it, and hands over the ways to put it there.

import { defineElement, THEMES, TimestepLab } from "../../element/element.js";
import { fromAttributes } from "../../experiment/attributes.js";
import { type Experiment, withSetting } from "../../experiment/experiment.js";
import { button, h, labelled } from "../../view/dom.js";
import type { Figure } from "../../view/figure.js";
import type { Player } from "../../view/player.js";
import { isLocal } from "../parts/address.js";
import { copyButton } from "../parts/copy-button.js";
import { downloadCanvas } from "../parts/download.js";
import { chartChoices, controlChoices, runChoices } from "./embed-choices.js";
import { type Snippets, snippets } from "./snippets.js";
import { menu } from "./tool.js";

/** Servers commonly refuse a request line longer than this. */
const LONGEST_QUERY = 8000;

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

/** Each figure has a poster of its own, kept by its title. */
const posters = new Map<string, string>();

/** Where the figure will be hosted, and the code that follows from that. */
function codeSection(title: string) {
  const posterAddress = addressField(
    "Poster is at",
    posters.get(title) ?? "",
    "for readers without scripts",
  );
  posterAddress.input.oninput = () => posters.set(title, posterAddress.input.value);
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
function poster(stage: HTMLCanvasElement): HTMLCanvasElement {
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

/** The preview is the very tag that the dialog writes, so it shows what readers will get. */
function previewSection(given: Experiment, player: Player, code: ReturnType<typeof codeSection>) {
  let tuned = given;
  const element = h("timestep-lab");
  const [controls, charts, run] = [controlChoices(given), chartChoices(given), runChoices()];
  const figure = () => TimestepLab.figureOf(element);
  const chosen = () => ({ ...run.apply(tuned), controls: controls.read(), charts: charts.read() });
  const write = () => code.write(chosen(), theme.select.value);
  const show = () => {
    const { attributes } = write();
    for (const name of element.getAttributeNames())
      element.toggleAttribute(name, name in attributes);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    // Readers start at the rate in the code, which may now include the preview's slow motion.
    const previewed = figure()?.player;
    if (previewed) previewed.isSlow = false;
  };
  // What the preview's fields set goes into the code. Its lanes say which of them took the value.
  element.addEventListener("change", ({ detail: { key, value } }) => {
    const lanes = element.getAttribute("lanes");
    const followed = withSetting(tuned, key, value);
    tuned = lanes === null ? followed : { ...followed, lanes: fromAttributes({ lanes }).lanes };
    show();
  });
  // What its buttons and keys do is offered as a tick.
  const offer = () => {
    run.offer((figure() as Figure).player, chosen(), false);
    write();
  };
  for (const type of ["click", "keyup"]) element.addEventListener(type, offer);
  run.offer(player, player.simulation?.experiment ?? given, true);
  code.element.oninput = write;
  show();
  const savePoster = button("Save the stage as a poster image", () =>
    downloadCanvas("poster.png", poster((figure() as Figure).freshStage())),
  );
  const options = h(
    "div",
    { className: "stack", onchange: show },
    controls.element,
    charts.element,
    run.element,
    h("div", { className: "row" }, theme.element, savePoster),
  );
  return { element, options };
}

/** `player` is the playground's, whose slow motion and hitches the figure can keep. */
export function openEmbedDialog(
  experiment: Experiment,
  player: Player,
  title: string,
  onClose: () => void,
): void {
  defineElement();
  const code = codeSection(title);
  const preview = previewSection(experiment, player, code);
  const header = h(
    "div",
    { className: "row" },
    h("h2", { className: "grow" }, "Embed this figure"),
    button("Close", () => dialog.close()),
  );
  const body = h(
    "div",
    { className: "stack" },
    header,
    h("div", {}, preview.element),
    h("div", { className: "stack" }, preview.options, code.element),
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
  document.body.append(dialog);
  dialog.showModal();
}
