// The spring itself, above its phase portrait: position across and velocity up.
import { type Art, drawCrowd, eachRecent, energyText } from "../art.js";
import { scale } from "../pen.js";

const COILS = 14;
const STRIP = 30;

export const art: Art = {
  layout: "tiles",
  key: () => "Position across, velocity up. Dashed: exact.",
  readout: energyText,
  draw(easel, live, box) {
    const { pen, reach } = easel;
    const { reading, index } = live;
    const { shown, exact, velocity } = reading as Record<"shown" | "exact" | "velocity", number>;
    const { topSpeed } = live.landmarks;
    const extent = reach(`extent ${index}`, Math.max(1.2, Math.hypot(shown, velocity / topSpeed)));
    const radius = Math.min(box.width - 16, box.height - STRIP) / 2.25;
    const [centreX, centreY] = [box.x + box.width / 2, box.y + (box.height + STRIP) / 2];
    const x = scale(0, extent, centreX, centreX + radius);
    const y = scale(0, extent * topSpeed, centreY, centreY - radius);
    const [colour, massY] = [pen.colourOf(index), box.y + STRIP / 2 + 2];

    // A crowd is plotted upright, so it is turned on its side to lie along the spring.
    pen.context.save();
    pen.context.transform(0, 1, -1, 0, centreX, massY);
    const strip = { x: -STRIP / 2, y: -radius, width: STRIP, height: 2 * radius };
    drawCrowd(easel, live, strip, [0, 1, -extent, extent]);
    pen.context.restore();

    const coil = Array.from({ length: COILS + 1 }, (_, turn) => [
      box.x + ((x(shown) - box.x) * turn) / COILS,
      massY + (turn % COILS === 0 ? 0 : turn % 2 ? 5 : -5),
    ]);
    pen.line(coil.flat(), pen.palette.muted);
    pen.body(index, x(shown), massY, 14);
    pen.ghost(index, x(exact), massY, 14);

    const path: number[] = [];
    eachRecent(live, 256, (read) => path.push(x(read("position")), y(read("velocity"))));
    pen.line(path, colour, { width: 1.5, opacity: 0.75 });
    pen.stroke(pen.palette.ink, { dashed: true }, (circle) =>
      circle.arc(centreX, centreY, Math.max(radius / extent, 1), 0, 7),
    );
    pen.body(index, x(reading.position as number), y(velocity), 9);
  },
};
