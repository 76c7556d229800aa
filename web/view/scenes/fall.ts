// The camera falls with the exact answer, because a metre of drift would be lost in a 490 m drop.
import type { LiveLane } from "../../experiment/simulation.js";
import { type Art, drawCrowd, driftText, type Easel, mostOf } from "../art.js";
import { formatShort } from "../format.js";
import { type Box, scale } from "../pen.js";

const STREAKS = 7;

/** In a narrower column the body would cover the ruler's numbers. */
const RULER_ROOM = 140;

/** As wide as a digit, so that the text beside a growing number stays put. */
const FIGURE_SPACE = "\u2007";

/** About how far an Euler lane will end from the truth, so that the camera need not chase it. */
function expectedReach({ lane, settings }: LiveLane): number {
  const { seconds, gravity, bodies, fps, display } = settings;
  if (bodies > 1) return gravity * seconds;
  return -lane.exactAt(seconds).x / seconds / (display === "modelled" ? fps : 60);
}

/** Air rushing upwards, slowed to what an eye can follow. */
function drawStreaks({ pen, simulation }: Easel, live: LiveLane, box: Box): void {
  const progress = simulation.seconds / simulation.settings.seconds;
  const travelled = live.settings.gravity > 0 ? simulation.seconds * (0.35 + 0.9 * progress) : 0;
  pen.context.fillStyle = pen.palette.line;
  for (let streak = 1; streak <= STREAKS; streak++) {
    const seed = streak + STREAKS * live.index;
    const x = box.x + ((seed * 0.618034) % 1) * box.width;
    const risen = (seed * 0.754878 + travelled * (0.7 + 0.15 * (streak % 3))) % 1;
    pen.context.fillRect(x, box.y + box.height - risen * (box.height + 60), 1.5, 6 + 54 * progress);
  }
}

/** The ruler is drawn in every frame, so its labels are kept until its spacing changes. */
let ruler = { unit: 0, marks: [] as [drift: number, text: string][] };

function drawRuler({ pen }: Easel, box: Box, y: (drift: number) => number, span: number): void {
  const power = 10 ** Math.floor(Math.log10(span / 2));
  const unit = power * ([5, 2].find((factor) => factor * power <= span / 2) ?? 1);
  if (unit !== ruler.unit) {
    const drifts = [1, 2, 3, 4, 5].flatMap((count) => [count * unit, -count * unit]);
    ruler = { unit, marks: drifts.map((it) => [it, `${it > 0 ? "+" : ""}${formatShort(it)} m`]) };
  }
  pen.note("exact", box.x + 8, y(0) - 9, pen.palette.ink);
  for (const [drift, text] of ruler.marks) {
    if (y(drift) > box.y + 10 && y(drift) < box.y + box.height - 10)
      pen.note(text, box.x + 8, y(drift));
  }
}

/** How far a lane needs the camera to reach above the truth (side 1) or below it (side -1). */
function reachFor(live: LiveLane, side: 1 | -1): number {
  const { integrator, bodies } = live.settings;
  const isExpected = bodies > 1 || integrator === (side > 0 ? "explicit" : "semi-implicit");
  return Math.max(side * live.reading.drift, expectedReach(live) * (isExpected ? 1 : 0.1));
}

export const art: Art = {
  layout: "columns",
  key({ lanes, seconds }) {
    const depth = `${Math.round(-(lanes[0]?.lane.exactAt(seconds).x ?? 0))}`;
    return `The camera falls with the exact answer (hollow), now ${depth.padStart(3, FIGURE_SPACE)} m down.`;
  },
  readout: (live) => driftText(live, "too high", "too low"),
  draw(easel, live, box) {
    const { pen, simulation, reach } = easel;
    // The first lane to be drawn aims the cameras for all.
    const aim = (side: 1 | -1) =>
      live.index ? 0 : mostOf(simulation, (one) => reachFor(one, side));
    const [above, below] = [reach("above", aim(1)), reach("below", aim(-1))];
    const size = Math.min(30, box.width / 2.6);
    const margin = size / 2 + 0.1 * box.height;
    const y = scale(above, -below, box.y + margin, box.y + box.height - margin);
    const x = box.x + box.width / 2;
    const { drift, exact } = live.reading;

    if (live.settings.bodies === 1) drawStreaks(easel, live, box);
    const inner = { ...box, y: y(above), height: y(-below) - y(above) };
    drawCrowd(easel, live, inner, [0, 1, (exact as number) - below, (exact as number) + above]);
    if (live.index === 0 && box.width > RULER_ROOM) drawRuler(easel, box, y, above + below);
    pen.line([box.x, y(0), box.x + box.width, y(0)], pen.palette.muted, { dashed: true });
    pen.rect(x - 2, y(0), 4, y(drift) - y(0), pen.colourOf(live.index), 0.35);
    pen.body(live.index, x, y(drift), size);
    pen.ghost(live.index, x, y(0), size);
  },
};
