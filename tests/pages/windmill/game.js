const ctx = document.getElementById("game").getContext("2d");
const mill = { angle: 0, turns: 0, flour: 0 };
const gear = { angle: 0 };
const bucket = { x: 0, y: 0, lastY: 160, travelled: 0 };
const shadow = { x: 0, width: 0 };
const lamp = { x: 0, y: 0, glow: 0 };
const sails = [0, 1, 2, 3].map(() => ({ angle: 0, x: 0, y: 0 }));

function update() {
  const before = mill.angle;
  mill.angle += 0.02;
  const turned = mill.angle - before;
  mill.turns = Math.floor(mill.angle / (2 * Math.PI));
  mill.flour += turned * 3;
  gear.angle -= turned * 4;
  sails.forEach((sail, i) => {
    sail.angle = mill.angle + (i * Math.PI) / 2;
    sail.x = 240 + Math.cos(sail.angle) * 90;
    sail.y = 130 + Math.sin(sail.angle) * 90;
  });
  bucket.x = 80 + Math.cos(gear.angle) * 10;
  bucket.y = 160 + Math.sin(gear.angle) * 40;
  bucket.travelled += Math.abs(bucket.y - bucket.lastY);
  bucket.lastY = bucket.y;
  shadow.width = Math.abs(sails[0].x - sails[2].x);
  shadow.x = 240 - shadow.width / 2;
  lamp.x = sails[0].x;
  lamp.y = sails[0].y + 12;
  lamp.glow = 5 + 2 * Math.sin(mill.flour);
}

function draw() {
  ctx.clearRect(0, 0, 480, 320);
  for (const sail of sails) ctx.fillRect(sail.x - 8, sail.y - 8, 16, 16);
  ctx.fillRect(bucket.x, bucket.y, 14, 14);
  ctx.fillRect(shadow.x, 300, shadow.width, 4);
  ctx.strokeRect(lamp.x, lamp.y, lamp.glow, lamp.glow);
  ctx.fillRect(440, 300, 20, -(mill.flour % 200));
  ctx.fillText(`${mill.turns} turns, ${Math.round(bucket.travelled)} cm of rope`, 10, 20);
}

(function loop() {
  update();
  draw();
  requestAnimationFrame(loop);
})();
