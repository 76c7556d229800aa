import { Application, Graphics } from "pixi.js";
import { createBlend, startLoop } from "timestep-lab/loop";

export const app = new Application();
await app.init({ width: 300, height: 150, autoStart: false }); // startLoop draws, not the ticker.
document.body.append(app.canvas);
export const sprite = app.stage.addChild(new Graphics().rect(-12, -12, 24, 24).fill(0xe8590c));

const ship = { x: 20, y: 75, rotation: 0 };
const blend = createBlend(ship, { radians: ["rotation"] });

export const loop = startLoop({
  update(dt) {
    ship.x += 120 * dt;
    ship.rotation = (ship.rotation + 5 * dt) % (2 * Math.PI);
    if (ship.x > 320) {
      ship.x = -20;
      blend.teleport(ship);
    }
    blend.push(ship);
  },
  render(alpha) {
    blend.at(alpha, sprite);
    app.render();
  },
});
