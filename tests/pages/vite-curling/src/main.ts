import { Stone } from "./stone";
import "./style.css";

const canvas = document.querySelector("#game") as HTMLCanvasElement;
const ctx = canvas.getContext("2d") as CanvasRenderingContext2D;

let stone = new Stone(320);
setInterval(() => {
  stone = new Stone(320);
}, 3000);

let last: number | undefined;
function frame(now: DOMHighResTimeStamp): void {
  stone.slide((now - (last ?? now)) / 1000);
  last = now;
  ctx.clearRect(0, 0, canvas.width, canvas.height);
  ctx.strokeRect(260, 130, 60, 60);
  ctx.fillRect(stone.position.x - 10, stone.position.y - 10, 20, 20);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
