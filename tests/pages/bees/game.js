const ctx = document.getElementById("game").getContext("2d");
const flower = { x: 360, y: 100 };
const bees = Array.from({ length: 8 }, (_, i) => ({ x: i * 30, y: 300, vx: 0, vy: 0 }));

document.addEventListener("click", (event) => {
  flower.x = event.offsetX;
  flower.y = event.offsetY;
});

function think() {
  for (const bee of bees) {
    bee.vx = bee.vx * 0.98 + Math.sign(flower.x - bee.x) * 0.2;
    bee.vy = bee.vy * 0.98 + Math.sign(flower.y - bee.y) * 0.2;
    bee.x += bee.vx;
    bee.y += bee.vy;
  }
  setTimeout(think, 20);
}

function paint() {
  ctx.clearRect(0, 0, 480, 320);
  ctx.strokeRect(flower.x - 8, flower.y - 8, 16, 16);
  for (const bee of bees) ctx.fillRect(bee.x, bee.y, 5, 5);
  requestAnimationFrame(paint);
}

think();
paint();
