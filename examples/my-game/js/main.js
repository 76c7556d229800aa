import { Camera } from "./camera.js";

const pen = document.querySelector("canvas").getContext("2d");
const [runner, camera] = [{ x: 0 }, new Camera()];
let last;

requestAnimationFrame(function frame(now) {
  const dt = Math.min((now - (last ?? now)) / 1000, 0.1);
  last = now;
  runner.x += 600 * dt;
  camera.follow(runner, dt);
  pen.clearRect(0, 0, 480, 160);
  for (let post = 0; post < 6; post++) pen.fillRect(100 * post - (camera.x % 100), 120, 4, 40);
  pen.fillRect(240 + runner.x - camera.x, 80, 20, 40);
  requestAnimationFrame(frame);
});
