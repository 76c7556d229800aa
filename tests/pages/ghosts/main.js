const ctx = document.getElementById("game").getContext("2d");
const nextFrame = () => new Promise(requestAnimationFrame);

const level = await (await fetch("level.json")).json();
const sprite = new Image();
sprite.src = level.sprite;
await sprite.decode();

const ghosts = level.ghosts.map(([x, y]) => ({ x, y, alpha: 1 }));
let last = await nextFrame();
while (ghosts.length > 0) {
  const now = await nextFrame();
  const dt = (now - last) / 1000;
  last = now;
  ctx.clearRect(0, 0, 480, 320);
  for (const ghost of ghosts) {
    ghost.x = (ghost.x + level.drift * dt) % 480;
    ghost.alpha = Math.max(0, ghost.alpha - 0.008);
    if (ghost.alpha === 0) ghost.alpha = 1;
    ctx.globalAlpha = ghost.alpha;
    ctx.drawImage(sprite, ghost.x, ghost.y);
  }
}
