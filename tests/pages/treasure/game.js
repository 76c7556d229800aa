const ctx = document.getElementById("game").getContext("2d");
const dug = [false, false, false, false];
let digger = 0;
let last = 0;

function bury() {
  let spot;
  do {
    spot = Math.floor(Math.random() * dug.length);
  } while (dug[spot]);
  dug[spot] = true;
}

function frame(now) {
  digger += Math.min(now - last, 100);
  last = now;
  if (digger >= 200) {
    digger -= 200;
    bury();
  }
  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(digger, 100, 16, 16);
  dug.forEach((full, i) => {
    if (full) ctx.fillRect(60 + i * 100, 200, 40, 30);
  });
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
