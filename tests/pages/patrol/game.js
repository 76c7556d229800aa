const ctx = document.getElementById("game").getContext("2d");
const FPS = 25;
const interval = 1000 / FPS;
const guard = { x: 20, step: 4 };
let then = 0;

function update() {
  guard.x += guard.step;
  if (guard.x >= 440 || guard.x <= 20) guard.step *= -1;
}

function draw() {
  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(guard.x, 200, 20, 40);
}

function loop(now) {
  requestAnimationFrame(loop);
  if (now - then < interval) return;
  then = now;
  update();
  draw();
}
requestAnimationFrame(loop);
