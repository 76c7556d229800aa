import { Camera } from "./js/camera.js";

const ctx = document.getElementById("game").getContext("2d");
const keys = {};
onkeydown = onkeyup = (e) => {
  keys[e.key] = e.type === "keydown";
};
const hero = { x: 0 };
const camera = new Camera();

let last = performance.now();
requestAnimationFrame(function tick() {
  const now = performance.now();
  const dt = (now - last) / 1000;
  last = now;
  if (keys.d || keys.ArrowRight) hero.x += 260 * dt;
  if (keys.a || keys.ArrowLeft) hero.x -= 260 * dt;
  camera.follow(hero);

  ctx.reset();
  ctx.translate(240 - camera.x, 0);
  for (let i = -40; i < 40; i++) ctx.strokeRect(i * 90, 180, 10, 60);
  ctx.fillRect(hero.x, 210, 20, 30);
  requestAnimationFrame(tick);
});
