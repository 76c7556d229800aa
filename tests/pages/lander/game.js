const ctx = document.getElementById("game").getContext("2d");
const ship = { height: 280, climb: 0 };
let state = "title";
let burning = false;
let last = 0;

addEventListener("keydown", (e) => {
  if (state !== "flying" && e.key === "Enter") {
    state = "flying";
    ship.height = 280;
    ship.climb = 0;
  }
  if (e.key === "ArrowUp") burning = true;
});
addEventListener("keyup", (e) => {
  if (e.key === "ArrowUp") burning = false;
});

function fly(dt) {
  ship.climb -= 0.7;
  if (burning) ship.climb += 90 * dt;
  ship.height += ship.climb * dt;
  if (ship.height <= 0) state = ship.climb > -30 ? "landed" : "crashed";
}

function frame(now) {
  if (state === "flying") fly((now - last) / 1000);
  last = now;
  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(230, 300 - ship.height, 20, 20);
  if (state !== "flying") ctx.fillText(`${state}: press Enter`, 190, 160);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
