// The Embed dialog's ticks: which controls and charts a figure has, and what it keeps of a run.
import { camel, isKey, type Key, kebab, matters, resolve } from "../../core/settings.js";
import {
  type ControlSpec,
  commonValue,
  type Experiment,
  laneSettings,
  withSetting,
} from "../../experiment/experiment.js";
import { BUTTONS } from "../../experiment/vocabulary.js";
import { PARAMS, SCENES } from "../../generated/schema.js";
import { h } from "../../view/dom.js";
import { formatShort } from "../../view/format.js";
import type { Player } from "../../view/player.js";

const USUAL_SETTINGS: Key[] = ["loop", "integrator", "contact", "smoothing", "presentation"];
const USUAL_CHARTS = ["drift", "energy-ratio", "frame-ms", "loop"];

const BUTTON_WORDS: Record<string, string> = {
  frame: "next frame",
  scrub: "timeline",
  slow: "slow motion",
  hide: "hide the tab",
};

/** The ticks that the writer has changed, by legend and name. They outlast the dialog. */
const changedTicks = new Map<string, boolean>();

const fieldset = (legend: string, ...children: HTMLElement[]) =>
  h("fieldset", { className: "ticks row" }, h("legend", {}, legend), ...children);

function ticks(
  legend: string,
  names: string[],
  chosen: string[],
  labelOf: (name: string) => string,
) {
  const boxes = [...new Set(names)].map((value) => {
    const id = `${legend} ${value}`;
    const checked = changedTicks.get(id) ?? chosen.includes(value);
    const box = h("input", { type: "checkbox", value, checked });
    box.onchange = () => changedTicks.set(id, box.checked);
    return box;
  });
  return {
    element: fieldset(legend, ...boxes.map((box) => h("label", {}, box, ` ${labelOf(box.value)}`))),
    read: () => boxes.filter((box) => box.checked).map((box) => box.value),
  };
}

export function controlChoices(experiment: Experiment) {
  const { controls = [] } = experiment;
  const isFelt = (key: Key) => laneSettings(experiment).some((lane) => matters(key, lane));
  const keyOf = (name: string) => [camel(name)].find(isKey);
  // A preset's control may do nothing by now, as Step rate does once no lane has a fixed step.
  const own = controls.map(({ name }) => name);
  const useful = own.filter((name) => isFelt(keyOf(name) ?? "seconds"));
  // A control for what sets the lanes apart would make them all alike, with no way back.
  const usual = USUAL_SETTINGS.filter(
    (key) => commonValue(experiment, key) !== undefined && isFelt(key),
  );
  const labelOf = (name: string) => {
    const key = keyOf(name);
    return key ? PARAMS[key].label.toLowerCase() : (BUTTON_WORDS[name] ?? name);
  };
  const names = [...BUTTONS, ...own, ...usual.map(kebab)];
  const { element, read } = ticks("Controls", names, useful, labelOf);
  const specOf = (name: string): ControlSpec => controls.find((it) => it.name === name) ?? { name };
  return { element, read: () => read().map(specOf) };
}

export function chartChoices({ charts, settings }: Experiment) {
  const { hasEnergy } = SCENES[resolve(settings).scene];
  const usual = USUAL_CHARTS.filter((name) => hasEnergy || name !== "energy-ratio");
  const labelOf = (name: string) =>
    name.replace("-ms", " length").replace("-ratio", "").replaceAll("-", " ");
  const { element, read } = ticks("Charts", [...(charts ?? []), ...usual], charts ?? [], labelOf);
  return { element, read: () => (read().length > 0 || charts ? read() : undefined) };
}

/** Writes something that was done to a run into its experiment. Undefined if there is no room. */
type Keep = (experiment: Experiment) => Experiment | undefined;

/** An experiment has one `troubleAt`, so it has room for one hitch or hidden gap. */
const keepTrouble =
  (key: "hitchMs" | "hideMs", ms: number, seconds: number): Keep =>
  (experiment) => {
    const lanes = laneSettings(experiment);
    if (lanes.some((it) => it.hitchMs || it.hideMs || it.clockJumpMs)) return undefined;
    const once = withSetting(experiment, "hitchEvery", "off");
    return withSetting(withSetting(once, key, ms), "troubleAt", seconds);
  };

/** What has been done to a player's run with its buttons and keys, by name. */
function doneTo({ simulation, isSlow, rate }: Player, start: Experiment): Map<string, Keep> {
  const done = new Map<string, Keep>();
  if (isSlow) {
    const slow = Math.max(Number(rate.toPrecision(6)), 0.001);
    done.set(`slow motion, ${formatShort(slow)}×`, (it) => ({ ...it, rate: slow }));
  }
  for (const { kind, value, seconds } of simulation?.interruptions ?? []) {
    const [name, key] =
      kind === "hitch" ? ["hitch", "hitchMs" as const] : ["hidden tab", "hideMs" as const];
    const at = Number(seconds.toFixed(3));
    done.set(`the ${name} at ${at} s`, keepTrouble(key, Math.round(value), at));
  }
  const input = simulation?.experiment.input;
  if (`${input}` !== `${start.input}`) {
    done.set(input ? "the keys played" : "the demonstration", (it) => ({ ...it, input }));
  }
  return done;
}

/** Slow motion, a hitch and the keys are no part of an experiment, until they are ticked here. */
export function runChoices() {
  const offers = new Map<string, { box: HTMLInputElement; keep: Keep }>();
  const note = h(
    "p",
    { className: "note", role: "status", hidden: true },
    "A figure has room for one hitch or hidden tab, so any more cannot be kept. Give readers the hitch or hide control, and they can add their own.",
  );
  const boxes = fieldset("Keep");
  const element = h("div", { className: "stack", hidden: true }, boxes, note);
  return {
    element,
    /** Adds a tick for each thing done to `player` since it began the experiment `start`. */
    offer(player: Player, start: Experiment, checked: boolean): void {
      for (const [name, keep] of doneTo(player, start)) {
        const box = offers.get(name)?.box ?? h("input", { type: "checkbox", checked });
        if (!offers.has(name)) boxes.append(h("label", {}, box, ` ${name}`));
        offers.set(name, { box, keep });
        element.hidden = false;
      }
    },
    apply(start: Experiment): Experiment {
      let experiment = start;
      note.hidden = true;
      for (const { box, keep } of offers.values()) {
        const kept = keep(experiment);
        box.disabled = !kept;
        box.checked &&= !box.disabled;
        note.hidden &&= !box.disabled;
        if (kept && box.checked) experiment = kept;
      }
      return experiment;
    },
  };
}
