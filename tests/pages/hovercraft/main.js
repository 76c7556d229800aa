import { Craft } from "./craft.js";

const ctx = document.querySelector("canvas").getContext("2d");
const held = new Set();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));

const craft = new Craft();
let previous;
function frame(now) {
  const dt = Math.min((now - (previous ?? now)) / 1000, 0.1);
  previous = now;
  craft.update(dt, held.has("ArrowRight") - held.has("ArrowLeft"));
  ctx.clearRect(0, 0, 480, 320);
  craft.draw(ctx);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
