const ctx = document.getElementById("game").getContext("2d");
const BOARD = 400;
const PERIOD = 0.4;
let darts = [];
let untilThrow = 0;
let hits = 0;

function update(dt) {
  for (const dart of darts) {
    const from = dart.x;
    dart.x += 900 * dt;
    if (from < BOARD && dart.x >= BOARD) hits++;
  }
  darts = darts.filter((dart) => dart.x < BOARD);
  untilThrow -= dt;
  while (untilThrow <= 0) {
    darts.push({ x: 20 - 900 * untilThrow });
    untilThrow += PERIOD;
  }
}

let last;
function frame(now) {
  update((now - (last ?? now)) / 1000);
  last = now;
  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(BOARD, 120, 2, 80);
  for (const dart of darts) ctx.fillRect(dart.x - 14, 159, 14, 2);
  ctx.fillText(`Hits: ${hits}`, 10, 20);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
