const ctx = document.getElementById("game").getContext("2d");
const interval = 1000 / 25;
const army = { x: 20, y: 20, step: 4, pose: 0 };
let then = 0;

function march() {
  army.x += army.step;
  army.pose = (army.pose + 1) % 8;
  if (army.x >= 220 || army.x <= 20) {
    army.step = -army.step;
    army.y = (army.y + 16) % 280;
  }
  ctx.clearRect(0, 0, 480, 320);
  for (let i = 0; i < 6; i++) ctx.fillRect(army.x + i * 40, army.y, 24, army.pose < 4 ? 16 : 20);
}

function loop(now) {
  requestAnimationFrame(loop);
  const elapsed = now - then;
  if (elapsed < interval) return;
  then = now - (elapsed % interval);
  march();
}
requestAnimationFrame(loop);
