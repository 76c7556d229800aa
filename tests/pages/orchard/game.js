const ctx = document.getElementById("game").getContext("2d");
let apples = [];
let gameFrame = 0;
let lastTime = 0;

class Apple {
  constructor() {
    this.x = Math.random() * 460;
    this.y = -20;
  }
  update(deltaTime) {
    this.y += 0.15 * deltaTime;
  }
  draw() {
    ctx.fillStyle = "firebrick";
    ctx.fillRect(this.x, this.y, 20, 20);
  }
}

function animate(timeStamp) {
  const deltaTime = timeStamp - lastTime;
  lastTime = timeStamp;
  ctx.clearRect(0, 0, 480, 320);
  if (gameFrame % 30 === 0) apples.push(new Apple());
  apples.forEach((apple) => {
    apple.update(deltaTime);
    apple.draw();
  });
  apples = apples.filter((apple) => apple.y < 320);
  gameFrame++;
  requestAnimationFrame(animate);
}
animate(0);
