// The camera falls with the exact answer, because a metre of drift would be lost in a 490 m drop.
import type { LiveLane } from "../../core/simulation.js";
import { type Art, drawCrowd, driftText, type Easel, mostOf } from "../art.js";
import { formatShort } from "../format.js";
import { type Box, scale } from "../pen.js";

const STREAKS = 9;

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
  for (let streak = 1; streak <= STREAKS; streak++) {
    const seed = streak + STREAKS * live.index;
    const x = box.x + ((seed * 0.618034) % 1) * box.width;
    const height = (seed * 0.754878 + travelled * (0.7 + 0.15 * (streak % 3))) % 1;
    pen.rect(
      x,
      box.y + box.height - height * (box.height + 60),
      1.5,
      6 + 54 * progress,
      pen.palette.line,
    );
  }
}

function drawRuler(
  { pen }: Easel,
  box: Box,
  y: (drift: number) => number,
  span: number,
  isFirst: boolean,
): void {
  const power = 10 ** Math.floor(Math.log10(span / 3));
  const unit = power * ([5, 2].find((factor) => factor * power <= span / 3) ?? 1);
  for (let mark = -8; mark <= 8; mark++) {
    const at = y(mark * unit);
    if (mark === 0 || at < box.y + 10 || at > box.y + box.height - 10) continue;
    pen.rect(box.x, at, 5, 1, pen.palette.muted);
    if (isFirst && box.width > 110)
      pen.text(`${mark > 0 ? "+" : ""}${formatShort(mark * unit)} m`, box.x + 8, at);
  }
}

export const art: Art = {
  layout: "columns",
  key: ({ lanes, seconds }) =>
    `The camera falls with the exact answer (hollow), now ${`${Math.round(-(lanes[0]?.lane.exactAt(seconds).x ?? 0))}`.padStart(3, FIGURE_SPACE)} m down.`,
  readout: (live) => driftText(live, "too high", "too low"),
  draw(easel, live, box) {
    const { pen, simulation, reach } = easel;
    const side = (sign: number, integrator: string) =>
      mostOf(simulation, (one) => {
        const isExpected = one.settings.integrator === integrator || one.settings.bodies > 1;
        return Math.max(sign * one.reading.drift, expectedReach(one) * (isExpected ? 1 : 0.1));
      });
    const [above, below] = [
      reach("above", side(1, "explicit")),
      reach("below", side(-1, "semi-implicit")),
    ];
    const size = Math.min(30, box.width / 2.6);
    const margin = size / 2 + 0.1 * box.height;
    const y = scale(above, -below, box.y + margin, box.y + box.height - margin);
    const x = box.x + box.width / 2;
    const { drift, exact } = live.reading;

    if (live.settings.bodies === 1) drawStreaks(easel, live, box);
    const inner = { ...box, y: y(above), height: y(-below) - y(above) };
    drawCrowd(easel, live, inner, [0, 1, (exact as number) - below, (exact as number) + above]);
    drawRuler(easel, box, y, above + below, live.index === 0);
    pen.line([box.x, y(0), box.x + box.width, y(0)], pen.palette.muted, { dashed: true });
    if (live.index === 0 && box.width > 110)
      pen.text("exact", box.x + 8, y(0) - 9, { colour: pen.palette.ink });
    pen.rect(x - 2, y(0), 4, y(drift) - y(0), pen.colourOf(live.index), 0.35);
    pen.body(live.index, x, y(drift), size);
    pen.ghost(live.index, x, y(0), size);
  },
};
