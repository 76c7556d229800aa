(() => {
  const ctx = document.getElementById("game").getContext("2d");
  const SENSITIVITY = 0.6;
  let aim = 0;
  let moved = 0;
  let lastX = null;
  let then = 0;

  window.addEventListener("mousemove", (event) => {
    if (lastX !== null) moved += event.clientX - lastX;
    lastX = event.clientX;
  });

  const step = (now) => {
    const delta = (now - then) * 0.001;
    then = now;
    aim += moved * SENSITIVITY * delta;
    moved = 0;

    ctx.clearRect(0, 0, 480, 320);
    ctx.save();
    ctx.translate(240, 160);
    ctx.rotate(aim);
    ctx.fillRect(-10, -6, 90, 12);
    ctx.restore();
    window.requestAnimationFrame(step);
  };
  window.requestAnimationFrame(step);
})();
