const ctx = document.getElementById("game").getContext("2d");
const engine = new Image();
let track;
let running = false;
let distance = 0;
let smoke = 0;
let puff = 0;
let last = 0;

function frame(now) {
  const dt = Math.min((now - last) / 1000, 0.1);
  last = now;
  ctx.clearRect(0, 0, 480, 320);
  if (running) {
    distance += track.speed * dt;
    smoke += dt;
    if (smoke >= 0.2) {
      smoke -= 0.2;
      puff = (puff + 1) % 4;
    }
    ctx.drawImage(engine, distance % 480, track.y);
    ctx.fillRect((distance % 480) + 30, track.y - 8 - puff * 6, 6, 6);
  } else {
    ctx.fillText("Press G to go", 200, 160);
  }
  requestAnimationFrame(frame);
}

engine.onload = () => {
  document.addEventListener("keypress", (event) => {
    if (event.key.toLowerCase() === "g") running = true;
  });
  requestAnimationFrame(frame);
};
fetch("track.json")
  .then((response) => response.json())
  .then((loaded) => {
    track = loaded;
    engine.src = "engine.svg";
  });
