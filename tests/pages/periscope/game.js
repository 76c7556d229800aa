const ctx = document.getElementById("game").getContext("2d");
const mouse = { dx: 0, x: null };
const ship = { bearing: 100 };
let heading = 0;
let last = 0;

addEventListener("pointermove", ({ clientX }) => {
  mouse.dx += clientX - (mouse.x ?? clientX);
  mouse.x = clientX;
});

function frame(now) {
  const dt = (now - last) / 1000;
  last = now;
  heading += mouse.dx * 0.5;
  mouse.dx = 0;
  ship.bearing += 12 * dt;

  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(0, 180, 480, 1);
  ctx.fillRect((((ship.bearing - heading) % 480) + 480) % 480, 164, 50, 16);
  ctx.strokeRect(230, 150, 20, 20);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
