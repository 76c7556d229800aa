import { type Art, eachRecent } from "../art.js";
import { formatNumber } from "../format.js";
import { scale } from "../pen.js";

export const art: Art = {
  layout: "tiles",
  key: () => "Dashed: the exact orbit. At −100% energy it halves; at +100% it escapes.",
  // An orbit's energy is negative and can fall without end, so a ratio could read "×−0.5".
  readout({ reading: { energyRatio } }) {
    const gain = (energyRatio ?? NaN) - 1;
    return `energy ${gain > 0 ? "+" : ""}${formatNumber(100 * gain)}%`;
  },
  draw({ pen, reach }, live, box) {
    const { reading, index } = live;
    const { shown, exact } = reading as Record<"shown" | "exact", [number, number]>;
    const { startX, centreX, width, height } = live.landmarks;
    const extent = reach(`extent ${index}`, Math.max(startX + 0.05, Math.hypot(...shown)));
    const radius = Math.min(box.width, box.height) / 2.25;
    const [starX, starY] = [box.x + box.width / 2, box.y + box.height / 2];
    const x = scale(0, extent, starX, starX + radius);
    const y = scale(0, extent, starY, starY - radius);

    const path: number[] = [];
    eachRecent(live, 256, (read) => path.push(x(read("shown")), y(read("shown", 1))));
    pen.line(path, pen.colourOf(index), { width: 1.25, opacity: 0.7 });
    const half = (length: number) => (length / 2) * (radius / extent);
    pen.stroke(pen.palette.ink, { dashed: true }, (ellipse) =>
      ellipse.ellipse(x(centreX), starY, half(width), half(height), 0, 0, 7),
    );
    pen.stroke(pen.palette.ink, { width: 4 }, (star) => star.arc(starX, starY, 2, 0, 7));
    pen.body(index, x(shown[0]), y(shown[1]), 11);
    pen.ghost(index, x(exact[0]), y(exact[1]), 11);
  },
};
