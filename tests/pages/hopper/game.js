const ctx = document.getElementById("game").getContext("2d");
const GRAVITY = 4200;
const JUMP = 900;
const FLOOR = 280;
const frog = { y: FLOOR, vy: 0, grounded: true };

document.addEventListener("keydown", (event) => {
  if (event.code === "Space" && frog.grounded) {
    frog.vy = -JUMP;
    frog.grounded = false;
  }
});

let last;
function frame(now) {
  const dt = last === undefined ? 0 : Math.min((now - last) / 1000, 0.1);
  last = now;
  if (!frog.grounded) {
    frog.vy += GRAVITY * dt;
    frog.y += frog.vy * dt;
    if (frog.y > FLOOR) Object.assign(frog, { y: FLOOR, vy: 0, grounded: true });
  }
  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(200, frog.y - 24, 24, 24);
  ctx.fillRect(0, FLOOR, 480, 4);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
