// The settings that apply to all lanes.

import { KEYS, type Key, type Value } from "../../core/settings.js";
import { fromAttributes } from "../../experiment/attributes.js";
import { type Experiment, laneSettings } from "../../experiment/experiment.js";
import { PARAMS, type Settings } from "../../generated/schema.js";
import { h } from "../../view/dom.js";
import type { Player } from "../../view/player.js";
import { foldedForm, form } from "./form.js";
import { mechanisms } from "./mechanisms.js";
import type { Store } from "./store.js";
import { withTrueNames } from "./true-names.js";

const COMMON: Key[] = ["scene", "loop", "integrator", "contact", "smoothing"];

const rareIn = (...groups: string[]): Key[] =>
  KEYS.filter(
    (key) => groups.includes(PARAMS[key].group) && !COMMON.includes(key) && key !== "display",
  );

/** A preset's length suits its own scene. One that was typed, or that fits a recording, stays. */
function hasPresetLength({ preset, settings, lanes }: Experiment): boolean {
  if (!preset || lanes.some(({ frames }) => frames)) return false;
  return settings.seconds === fromAttributes({ preset }).settings.seconds;
}

/** The lanes stay, but the old scene's numbers and its lesson mean nothing in the new one. */
function inScene(experiment: Experiment, scene: Settings["scene"]): Experiment {
  const dropped: string[] = [
    ...rareIn("scene"),
    ...(hasPresetLength(experiment) ? ["seconds"] : []),
  ];
  const kept = <T extends object>(options: T) =>
    Object.fromEntries(Object.entries(options).filter(([key]) => !dropped.includes(key))) as T;
  const [settings, lanes] = [{ ...kept(experiment.settings), scene }, experiment.lanes.map(kept)];
  return withTrueNames(experiment, { ...fromAttributes({}), settings, lanes });
}

export function sidebar(store: Store, player: Player): HTMLElement {
  const onEdit = (key: Key, value: Value) =>
    key === "scene"
      ? store.attempt(inScene(store.experiment, value as Settings["scene"]))
      : store.setForAll(key, value);
  const forms = [
    form(COMMON, onEdit),
    foldedForm("The scene", rareIn("scene", "run"), onEdit),
    foldedForm("The display and its clock", rareIn("display"), onEdit),
    foldedForm("Costs, hitches and gaps", rareIn("trouble"), onEdit),
  ];
  store.watch((experiment) => {
    for (const { show } of forms) show(laneSettings(experiment));
  });
  return h(
    "div",
    { className: "stack" },
    h(
      "section",
      { className: "card stack" },
      h("h2", {}, "The game loop"),
      ...mechanisms(store, player),
    ),
    h(
      "section",
      { className: "card stack" },
      h("h2", {}, "All lanes"),
      ...forms.map(({ element }) => element),
    ),
  );
}
