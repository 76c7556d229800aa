const ctx = document.getElementById("game").getContext("2d");
const STEP = 1000 / 60;
const ball = { x: 100, y: 40, vx: 3, vy: 0 };
const sparks = [];
let ticks = 0;
let nudge = 0;
onkeydown = (e) => {
  nudge = { ArrowLeft: -0.2, ArrowRight: 0.2 }[e.key] ?? 0;
};
onkeyup = () => {
  nudge = 0;
};

function tick() {
  ticks++;
  ball.vy += 0.3;
  ball.vx = ball.vx * 0.995 + nudge;
  ball.x += ball.vx;
  ball.y += ball.vy;
  if (ball.y > 310) ball.vy = -12;
  if (ball.x < 10) ball.vx = Math.abs(ball.vx);
  if (ball.x > 470) ball.vx = -Math.abs(ball.vx);
  if (ticks % 10 === 0 || Math.random() < 0.03) sparks.push({ x: ball.x, y: ball.y, life: 30 });
  for (const spark of sparks) spark.life--;
  while (sparks[0]?.life <= 0) sparks.shift();
}

let lag = 0;
let previous = performance.now();
function frame(now) {
  lag += Math.min(now - previous, 250);
  previous = now;
  while (lag >= STEP) {
    tick();
    lag -= STEP;
  }
  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(ball.x - 8, ball.y - 8, 16, 16);
  for (const { x, y, life } of sparks) ctx.strokeRect(x, y, life / 5, life / 5);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
