(async () => {
  const app = new PIXI.Application();
  await app.init({ width: 480, height: 320, background: 0xeef6ff });
  document.body.append(app.canvas);

  const puck = app.stage.addChild(new PIXI.Graphics().circle(0, 0, 14).fill(0x222222));
  puck.position.set(240, 160);
  const target = new PIXI.Point(60, 60);

  app.stage.eventMode = "static";
  app.stage.hitArea = app.screen;
  app.stage.on("pointerdown", (event) => target.copyFrom(event.global));
  setInterval(() => target.set(480 - target.x, 320 - target.y), 1500);

  app.ticker.add(() => {
    const { x, y } = puck.position;
    puck.position.set(x + (target.x - x) * 0.05, y + (target.y - y) * 0.05);
  });
})();
