// How one machine differs from another, and where it stands among many, in words.
import { nameOf } from "../../cards/card.js";
import type { ListedLoop, Machine } from "../../cards/machine.js";
import { counted } from "../../text/counts.js";
import { formatShort } from "../../view/format.js";
import { stallsOf } from "./sentences.js";

/** Values within 2% of each other count as equal: two 60 Hz screens never measure quite the same. */
const TIE = 0.02;

const areAlike = (a: number, b: number) => Math.abs(a - b) <= TIE * Math.min(a, b);
const fpsOf = ({ usual }: Machine) => formatShort(usual.fps, 3);

/** Whether they make frames at different rates for some other reason than missing refreshes. */
function haveOtherRates(a: Machine, b: Machine): boolean {
  if (a.stats.otherRefreshHz || b.stats.otherRefreshHz) return true;
  return !areAlike(a.usual.fps, b.usual.fps) && !areAlike(a.rateHz, b.rateHz);
}

/** Why two machines at one rate, which missed nothing, still took different numbers of steps. */
function stepsApart(theirs: Machine, ours: Machine, name: string): string {
  const [their, our] = [theirs.falls["per-frame"].steps, ours.falls["per-frame"].steps];
  if (their === our) return `Each took ${formatShort(our)} steps.`;
  const counts = `${name} took ${formatShort(their)} steps and this machine ${formatShort(our)}`;
  return Math.abs(their - our) === 1
    ? `${counts}: one more frame began just before the fall ended, and a loop that ignores dt takes a whole step for it.`
    : `${counts}, since their rates are not quite the same.`;
}

function causes(theirs: Machine, ours: Machine): string[] {
  const name = nameOf(theirs.card);
  /** A sentence for each of the two of which `happened` has something to tell. */
  const told = (happened: (it: Machine) => string | number | null) =>
    [theirs, ours].flatMap((it, at) =>
      happened(it) ? `${at ? "This machine" : name} ${happened(it)}.` : [],
    );
  const stalls = told((it) => it.stallsMs.length && `had ${stallsOf(it)}`);
  if (haveOtherRates(theirs, ours)) {
    const rates = `${name} made ${fpsOf(theirs)} frames a second and this machine ${fpsOf(ours)}`;
    const changes = told(
      ({ rateHz, stats: { otherRefreshHz } }) =>
        otherRefreshHz &&
        `spent part of the time at ${formatShort(otherRefreshHz, 3)} Hz and part at ${formatShort(rateHz, 3)}`,
    );
    return [
      `${rates}, so a loop that steps once a frame takes other steps on each.`,
      ...changes,
      ...stalls,
    ];
  }
  const misses = told(
    ({ usual }) => usual.missedFrames && `missed ${counted(usual.missedFrames, "frame")}`,
  );
  const faults = [...stalls, ...misses];
  const rate = areAlike(theirs.rateHz, ours.rateHz) ? ours.rateHz : ours.usual.fps;
  return [
    `Both run at about ${formatShort(rate, 3)} frames a second.`,
    ...(faults.length > 0 ? faults : [stepsApart(theirs, ours, name)]),
  ];
}

/** `ours` is this machine. */
export function difference(theirs: Machine, ours: Machine): string {
  const apart = (loop: ListedLoop) => {
    const gap = Math.abs(theirs.falls[loop].drift - ours.falls[loop].drift);
    return gap < 0.1 ? `${Math.round(1000 * gap)} mm` : `${formatShort(gap, 3)} m`;
  };
  const hasDropped = [theirs, ours].some(({ falls }) => falls.accumulator.droppedSeconds > 0);
  return (
    `${causes(theirs, ours).join(" ")} The same fall ends ${apart("per-frame")} apart if the loop ` +
    `ignores dt, ${apart("variable")} apart with variable dt, and ${apart("accumulator")} apart with ` +
    `a fixed-step accumulator${hasDropped ? ", which drops the time in a very long frame" : ""}.`
  );
}

/** Empty if there is nobody to stand among. */
export function standing(machine: Machine, gallery: Machine[]): string {
  const others = gallery.filter(({ id }) => id !== machine.id);
  if (others.length === 0) return "";
  const beaten = (score: (it: Machine) => number, sign = 1) => {
    const isBeaten = (it: Machine) => sign * (score(machine) - score(it)) > TIE * score(it) + 1e-9;
    const { length } = others.filter(isBeaten);
    return length > 0 ? formatShort(length) : "none";
  };
  return (
    `Among ${counted(others.length, "other machine")} in the gallery, it refreshes faster than ` +
    `${beaten((it) => it.rateHz)}, has steadier frames than ${beaten((it) => it.spreadMs, -1)} ` +
    `and computes faster than ${beaten((it) => it.card.stepsPerSecond)}.`
  );
}
