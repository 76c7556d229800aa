import { Application, Graphics } from "pixi.js";

const app = new Application();
await app.init({ width: 480, height: 320, background: "#1b4965" });
document.body.appendChild(app.canvas);

const lily = new Graphics().star(0, 0, 6, 30).fill("pink");
lily.position.set(240, 160);
app.stage.addChild(lily);

const school = [60, 130, 250].map((y) => {
  const fish = new Graphics().ellipse(0, 0, 18, 8).fill("orange");
  fish.position.set(y, y);
  return app.stage.addChild(fish);
});

app.ticker.add((ticker) => {
  lily.rotation += 0.01 * ticker.deltaTime;
  for (const fish of school) {
    fish.x += 2;
    if (fish.x > 500) fish.x -= 520;
  }
});
