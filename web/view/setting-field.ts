// A control for one setting, made from its row of the table.

import { type Key, parseValue, unitIn, type Value } from "../core/settings.js";
import type { ControlSpec } from "../experiment/experiment.js";
import { explainByLabel } from "../experiment/explain.js";
import { PARAMS, type Settings } from "../generated/schema.js";
import { plainNumber } from "../text/typed-number.js";
import { h, labelled } from "./dom.js";

export interface SettingField {
  element: HTMLElement;
  /** `undefined` when the lanes differ. */
  show(value: Value | undefined, scene: Settings["scene"]): void;
}

/** May throw an InputError to refuse the value. One drag of a slider is one `gesture`. */
type OnEdit = (value: Value, gesture?: string) => void;

interface FieldSpec extends Omit<ControlSpec, "name"> {
  /** A menu in place of a row of buttons. */
  isCompact?: boolean;
}

const MOST_SEGMENTS = 4;
const SLIDER_STOPS = 200;

/** Makes an edit, or shows on `control` why it was refused. */
function attempt(
  control: HTMLInputElement | HTMLSelectElement | HTMLButtonElement,
  edit: () => void,
): void {
  try {
    edit();
    setProblem(control, "");
  } catch (error) {
    setProblem(control, explainByLabel(error));
    control.reportValidity();
  }
}

function setProblem(control: Parameters<typeof attempt>[0], message: string): void {
  control.setCustomValidity(message);
  control.title = message;
  control.classList.toggle("refused", message !== "");
}

function segments(label: string, choices: [string, string][], onEdit: OnEdit): SettingField {
  const buttons = choices.map(([value, name]) => h("button", { value }, name));
  for (const button of buttons)
    button.onclick = () => attempt(button, () => onEdit(button.value as Value));
  const group = h(
    "span",
    { className: "segments", role: "group", "aria-label": label },
    ...buttons,
  );
  return {
    element: h(
      "div",
      { className: "field segmented" },
      h("span", { className: "name" }, label),
      group,
    ),
    show(value) {
      for (const button of buttons) {
        button.setAttribute("aria-pressed", `${button.value === value}`);
        setProblem(button, "");
      }
    },
  };
}

function menu(label: string, choices: [string, string][], onEdit: OnEdit): SettingField {
  const select: HTMLSelectElement = h(
    "select",
    { onchange: () => attempt(select, () => onEdit(select.value as Value)) },
    h("option", { value: "", hidden: true, disabled: true }, "Differs by lane"),
    ...choices.map(([value, name]) => h("option", { value }, name)),
  );
  return {
    element: labelled(label, select),
    show(value) {
      select.value = `${value ?? ""}`;
      setProblem(select, "");
    },
  };
}

/** A range that spans a factor of ten or more is spaced by ratio. */
function slider(key: Key, [min, max]: [number, number], onEdit: OnEdit) {
  const [warp, unwarp] = min > 0 && max >= 10 * min ? [Math.log, Math.exp] : [Number, Number];
  const stride = (warp(max) - warp(min)) / SLIDER_STOPS;
  const input = h("input", {
    type: "range",
    max: `${SLIDER_STOPS}`,
    "aria-label": PARAMS[key].label,
  });
  let shownStop = -1;
  let grabs = 0;
  input.onpointerdown = input.onblur = () => grabs++;
  input.oninput = () => {
    shownStop = input.valueAsNumber;
    const exact = unwarp(warp(min) + shownStop * stride);
    const value = Math.min(max, Math.max(min, +exact.toPrecision(exact >= 100 ? 3 : 2)));
    onEdit(PARAMS[key].whole ? Math.round(value) : value, `${key} ${grabs}`);
    shownStop = -1;
  };
  const show = (value: Value | undefined) => {
    input.setAttribute("aria-valuetext", `${value ?? "differs by lane"}`);
    // While the slider is the one editing, it keeps its stop. An arrow key moves it by less than
    // the value is rounded by, so going to the rounded value's stop would undo that key.
    if (shownStop < 0 && typeof value === "number")
      input.valueAsNumber = (warp(Math.max(value, min)) - warp(min)) / stride || 0;
  };
  return { input, show };
}

function numberField(key: Key, range: FieldSpec["range"], onEdit: OnEdit): SettingField {
  const { label, unit } = PARAMS[key];
  const unitText = h("span", { className: "unit" });
  const box = h("input", {
    type: "text",
    "aria-label": label,
    placeholder: "differs",
    autocomplete: "off",
  });
  const typed = () => parseValue(key, plainNumber(box.value, PARAMS[key]));
  box.onchange = () => attempt(box, () => onEdit(typed()));
  const track = range && slider(key, range, (...edit) => attempt(box, () => onEdit(...edit)));
  const name = h("span", { className: "name" }, label);
  return {
    element: h(
      "div",
      { className: track ? "field wide" : "field" },
      name,
      track?.input,
      box,
      unitText,
    ),
    show(value, scene) {
      box.value = `${typeof value === "number" && !Number.isInteger(value) ? +value.toPrecision(6) : (value ?? "")}`;
      unitText.textContent = unitIn(scene, unit);
      track?.show(value);
      setProblem(box, "");
    },
  };
}

export function settingField(key: Key, spec: FieldSpec, onEdit: OnEdit): SettingField {
  const { label, options } = PARAMS[key];
  if (!options) return numberField(key, spec.range, onEdit);
  const choices = Object.entries(options).filter(
    ([value]) => spec.options?.includes(value) ?? true,
  );
  return (spec.isCompact || choices.length > MOST_SEGMENTS ? menu : segments)(
    label,
    choices,
    onEdit,
  );
}
