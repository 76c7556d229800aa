const ctx = document.getElementById("game").getContext("2d");
const rooms = [{ width: 60, colour: "tan" }];
const hero = { x: 0, room: 0 };
let last = 0;

function frame(now) {
  hero.x += (120 * Math.min(now - last, 100)) / 1000;
  last = now;
  if (hero.x > rooms[hero.room].width) {
    hero.x = 0;
    hero.room++;
  }
  ctx.fillStyle = rooms[hero.room].colour;
  ctx.fillRect(0, 0, 480, 320);
  ctx.fillStyle = "black";
  ctx.fillRect(hero.x, 200, 16, 30);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
