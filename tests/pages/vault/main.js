const ctx = document.getElementById("game").getContext("2d");

class Gymnast {
  static #GRAVITY = 2400;
  #height = 0;
  #climb = 0;

  jump() {
    if (this.#height === 0) this.#climb = 800;
  }

  update(dt) {
    const climb = this.#climb - Gymnast.#GRAVITY * dt;
    this.#height += ((this.#climb + climb) / 2) * dt;
    this.#climb = climb;
    if (this.#height <= 0) this.#height = this.#climb = 0;
  }

  get top() {
    return 250 - this.#height;
  }
}

const gymnast = new Gymnast();
addEventListener("keydown", (event) => event.key === " " && gymnast.jump());
addEventListener("pointerdown", () => gymnast.jump());

let last = 0;
function frame(now) {
  gymnast.update(Math.min(now - last, 100) / 1000);
  last = now;
  ctx.clearRect(0, 0, 480, 320);
  ctx.fillRect(220, gymnast.top, 16, 40);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
