const ctx = document.getElementById("game").getContext("2d");
const DROPS_A_SECOND = 3;
const drops = new Set();
let gust = 0;

function update(dt) {
  if (Math.random() < 1 - Math.exp(-DROPS_A_SECOND * dt)) {
    const heavy = Math.random() < 0.3;
    drops.add({ x: Math.random() * 480, y: 0, speed: heavy ? 260 : 160 });
  }
  if (Math.random() < 0.5 * dt) gust = Math.random() * 60 - 30;
  for (const drop of drops) {
    drop.x += gust * dt;
    drop.y += drop.speed * dt;
    if (drop.y > 320) drops.delete(drop);
  }
}

let last;
requestAnimationFrame(function frame(now) {
  update((now - (last ?? now)) / 1000);
  last = now;
  ctx.clearRect(0, 0, 480, 320);
  for (const { x, y } of drops) ctx.fillRect(x, y, 2, 10);
  requestAnimationFrame(frame);
});
