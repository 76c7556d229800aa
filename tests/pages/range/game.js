const ctx = document.getElementById("game").getContext("2d");
const wall = { x: 304, width: 12 };
let bullets = [];
let hits = 0;

setInterval(() => bullets.push({ x: 20, spent: false }), 400);

function update(dt) {
  for (const bullet of bullets) {
    bullet.x += 600 * dt;
    if (bullet.x >= wall.x && bullet.x <= wall.x + wall.width) {
      bullet.spent = true;
      hits += 1;
    }
  }
  bullets = bullets.filter((bullet) => !bullet.spent && bullet.x < 480);
}

let last = 0;
function frame(now) {
  update(Math.min(now - last, 100) / 1000);
  last = now;
  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(wall.x, 100, wall.width, 120);
  for (const bullet of bullets) ctx.fillRect(bullet.x - 4, 158, 4, 4);
  ctx.fillText(`Hits: ${hits}`, 10, 20);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
