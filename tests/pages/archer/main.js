const ctx = document.querySelector("#game").getContext("2d");

function createBow() {
  let reload = 0;
  let arrows = [];
  return {
    update(dt, drawn) {
      if (reload > 0) reload--;
      if (drawn && reload === 0) {
        arrows.push({ x: 40 });
        reload = 12;
      }
      for (const arrow of arrows) arrow.x += 300 * dt;
      arrows = arrows.filter(({ x }) => x < 480);
    },
    draw() {
      ctx.fillRect(20, 140, 10, 40);
      for (const { x } of arrows) ctx.fillRect(x, 159, 18, 2);
    },
  };
}

let shooting = false;
addEventListener("keydown", ({ code }) => {
  if (code === "KeyJ") shooting = true;
});
addEventListener("keyup", ({ code }) => {
  if (code === "KeyJ") shooting = false;
});

const bow = createBow();
const run = (last) => (now) => {
  bow.update((now - last) / 1000, shooting);
  ctx.clearRect(0, 0, 480, 320);
  bow.draw();
  requestAnimationFrame(run(now));
};
requestAnimationFrame((now) => run(now)(now));
