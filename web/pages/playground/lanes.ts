// A card for each lane: its update rule and its own settings.
import { updateRule } from "../../code/rule.js";
import { KEYS, type Key, type Value } from "../../core/settings.js";
import {
  type LaneOptions,
  laneLabels,
  laneSettings,
  MOST_LANES,
  SHARED_ONLY,
} from "../../experiment/experiment.js";
import type { Settings } from "../../generated/schema.js";
import { button, h } from "../../view/dom.js";
import { laneIcon } from "../../view/palette.js";
import { foldedForm, form } from "./form.js";
import { framesTool } from "./frames-tool.js";
import type { Store } from "./store.js";
import { withTrueNames } from "./true-names.js";

const COMMON: Key[] = ["display", "fps", "loop", "integrator", "smoothing"];
const RARE = KEYS.filter((key) => !COMMON.includes(key) && !SHARED_ONLY.includes(key));
const RATES_TO_ADD = [60, 30, 144, 240, 120, 20, 75, 360];

function laneCard(store: Store, index: number, onRemoved: () => void) {
  const onEdit = (key: Key, value: Value) => {
    const { experiment } = store;
    const lanes = experiment.lanes.with(index, { ...experiment.lanes[index], [key]: value });
    store.change(withTrueNames(experiment, { ...experiment, lanes }));
  };
  const remove = button("Remove");
  remove.onclick = () => {
    store.attempt({ ...store.experiment, lanes: store.experiment.lanes.toSpliced(index, 1) });
    onRemoved();
  };
  const [name, rule] = [h("h3"), h("code")];
  const forms = [form(COMMON, onEdit), foldedForm("More", RARE, onEdit)];
  const header = h("div", { className: "row" }, laneIcon(index), name, remove);
  const element = h(
    "div",
    { className: "lane card stack", role: "group" },
    header,
    rule,
    ...forms.map((it) => it.element),
  );
  const show = (label: string, settings: Settings) => {
    name.textContent = label;
    rule.textContent = updateRule(settings);
    element.setAttribute("aria-label", `Lane: ${label}`);
    remove.disabled = store.experiment.lanes.length === 1;
    for (const one of forms) one.show([settings]);
  };
  return { element, show };
}

/** Like the last lane, at a rate that no lane has yet. */
function nextLane(store: Store): LaneOptions {
  const {
    label: _label,
    frames: _frames,
    display: _display,
    ...last
  } = store.experiment.lanes.at(-1) as LaneOptions;
  const taken = laneSettings(store.experiment).filter(({ display }) => display === "modelled");
  const fps = RATES_TO_ADD.find((rate) => taken.every((lane) => lane.fps !== rate));
  return { ...last, ...(store.experiment.settings.display && { display: "modelled" }), fps };
}

export function lanesSection(store: Store): HTMLElement {
  const list = h("div", { className: "lanes" });
  const cards: ReturnType<typeof laneCard>[] = [];
  const add = button("Add a lane");
  add.onclick = () =>
    store.attempt({ ...store.experiment, lanes: [...store.experiment.lanes, nextLane(store)] });
  store.watch((experiment) => {
    const labels = laneLabels(experiment);
    for (const card of cards.splice(labels.length)) card.element.remove();
    for (const [index, settings] of laneSettings(experiment).entries()) {
      if (!cards[index]) {
        cards[index] = laneCard(store, index, () => add.focus({ preventScroll: true }));
        list.append(cards[index].element);
      }
      cards[index].show(labels[index] as string, settings);
    }
    add.disabled = labels.length >= MOST_LANES;
  });
  return h(
    "section",
    { className: "section stack" },
    h("div", { className: "row" }, h("h2", {}, "Lanes"), add),
    list,
    framesTool(store),
  );
}
