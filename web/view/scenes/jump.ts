// One room, with a hero for each lane. All get the same keys.
import { type Art, lengthText } from "../art.js";
import { usesTouch } from "../device.js";
import { scale } from "../pen.js";

const HERO = 22;

export const art: Art = {
  layout: "together",
  isPlayable: true,
  key({ isPlayedLive, experiment }) {
    if (isPlayedLive) return "You are playing. All heroes get the same keys.";
    const how = usesTouch() ? "tap the buttons below" : "click the room, then use ← → and space";
    return `${experiment.input ? "A replay" : "A demo"}. To play, ${how}.`;
  },
  readout(live) {
    const { peak, position } = live.reading;
    const isUp = (position as [number, number])[0] > live.landmarks.ledgeX;
    return `${peak ? `jumps ${lengthText(live, peak)}` : "no jump yet"}${isUp ? ", made\u00a0it" : ""}`;
  },
  draw({ pen, simulation, reach }, live, box) {
    const { landmarks, reading, index } = live;
    const [heroX, heroY] = reading.shown as [number, number];
    const [floor, right] = [box.y + box.height - 8, box.x + box.width];
    const ledge = landmarks.ledgeHeight;
    const top = reach("top", Math.max(1.05 * Math.max(landmarks.height, ledge), heroY));
    const x = scale(0, landmarks.width, box.x + HERO, right - HERO);
    const y = scale(0, top, floor, box.y + HERO + 14);
    const wall = x(landmarks.ledgeX) + HERO / 2;
    const colour = pen.colourOf(index);

    if (index === 0) {
      pen.rect(box.x, floor, wall - box.x, 8, pen.palette.muted, 0.4);
      pen.rect(wall, y(ledge), right - wall, floor + 8 - y(ledge), pen.palette.muted, 0.4);
      pen.line([box.x, y(ledge), wall, y(ledge)], pen.palette.muted, { dashed: true });
      const label = `ledge: ${lengthText(live, ledge)}`;
      // Inside the ledge if it is tall enough, or else above the highest jump.
      const labelY = floor - y(ledge) > 14 ? y(ledge) + 12 : box.y + 8;
      pen.text(label, wall + 10, labelY, { colour: pen.palette.ink, width: right - wall - 14 });
    }
    // How high this lane jumps, as a post beside the wall.
    const post = Math.max(box.x + 8, wall - 2 * HERO - 16 * simulation.lanes.length) + 14 * index;
    pen.rect(post, y(reading.peak ?? 0), 8, floor - y(reading.peak ?? 0), colour, 0.45);
    pen.rect(post, y(reading.peak ?? 0), 8, 2, colour);
    pen.body(index, x(heroX), y(heroY) - HERO / 2, HERO, 0.85);
  },
};
