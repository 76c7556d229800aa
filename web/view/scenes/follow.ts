import { type Art, mostOf } from "../art.js";
import { formatShare } from "../format.js";
import { scale } from "../pen.js";
import { drawRunner, drawTicks, TRACK_MARGIN } from "../track.js";

export const art: Art = {
  layout: "rows",
  key: () => "Hollow: as tuned at 60 fps. Line: the target.",
  readout({ reading }) {
    const gap = reading.shown as number;
    return `${formatShare(Math.abs(gap))} of the gap ${gap < 0 ? "past the target" : "left"}`;
  },
  draw(easel, live, box) {
    const { pen, simulation, reach } = easel;
    const side = (sign: number) =>
      mostOf(simulation, ({ reading }) => sign * (reading.shown as number));
    const [start, overshoot] = [reach("start", Math.max(1, side(1))), reach("overshoot", side(-1))];
    const x = scale(start, -overshoot, box.x + TRACK_MARGIN, box.x + box.width - TRACK_MARGIN);
    pen.rect(x(0) - 1, box.y, 2, box.height, pen.palette.ink);
    drawTicks(easel, live, box, x);
    drawRunner(easel, live, box, x);
  },
};
