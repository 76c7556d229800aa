const ctx = document.getElementById("game").getContext("2d");
const damp = (from, to, rate, dt) => to + (from - to) * Math.exp(-rate * dt);
const skater = { x: 0, speed: 200 };
const view = { x: 0 };

document.addEventListener("keydown", (event) => {
  if (event.repeat) return;
  if (event.key === "ArrowRight") skater.speed += 150;
  if (event.key === "ArrowLeft") skater.speed -= 150;
});

let last = null;
function frame(now) {
  const dt = last === null ? 0 : (now - last) / 1000;
  last = now;
  skater.x += skater.speed * dt;
  skater.speed *= Math.pow(0.99, dt * 60);
  view.x = damp(view.x, skater.x, 4, dt);

  ctx.setTransform(1, 0, 0, 1, 0, 0);
  ctx.clearRect(0, 0, 480, 320);
  ctx.translate(240 - view.x, 0);
  for (let post = -30; post <= 30; post++) ctx.fillRect(post * 100, 150, 4, 30);
  ctx.fillRect(skater.x, 190, 14, 36);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
