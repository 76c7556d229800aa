import { Application, Container, Graphics, Text } from "pixi.js";

const app = new Application();
await app.init({ width: 480, height: 320, background: "ivory" });
document.body.appendChild(app.canvas);

const ride = app.stage.addChild(new Container({ x: 240, y: 160 }));
for (let i = 0; i < 6; i++) {
  const horse = ride.addChild(new Graphics().roundRect(-14, -8, 28, 16, 5).fill("purple"));
  horse.position.set(Math.cos((i * Math.PI) / 3) * 90, Math.sin((i * Math.PI) / 3) * 90);
}
const bird = app.stage.addChild(new Graphics().circle(0, 30, 6).fill("navy"));
const meter = app.stage.addChild(new Text({ text: "", style: { fontSize: 12 } }));
setInterval(() => {
  meter.text = `${app.ticker.FPS.toFixed(0)} fps`;
}, 1000);

let elapsed = 0;
app.ticker.add(({ deltaTime, deltaMS }) => {
  elapsed += deltaMS;
  ride.rotation += 0.02 * deltaTime;
  for (const horse of ride.children) horse.rotation -= 0.02 * deltaTime;
  ride.scale.set(1 + 0.1 * Math.sin(elapsed / 500));
  bird.x = (bird.x + 1.5 * deltaTime) % 480;
});
