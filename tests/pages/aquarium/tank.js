const fish = { x: 0, y: 160 };
let ctx;

function swim() {
  fish.x = (fish.x + 2) % 480;
  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(fish.x, fish.y, 30, 12);
  requestAnimationFrame(swim);
}

onmessage = ({ data }) => {
  if (data.key === "ArrowUp") fish.y -= 10;
  if (data.key === "ArrowDown") fish.y += 10;
  if (data.surface) {
    ctx = data.surface.getContext("2d");
    swim();
  }
};
