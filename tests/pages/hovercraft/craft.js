const THRUST = 900;

export class Craft {
  #x = 240;
  #speed = 0;

  update(dt, steer) {
    this.#speed += steer * THRUST * dt;
    this.#speed *= 0.95;
    this.#x += this.#speed * dt;
  }

  draw(ctx) {
    ctx.fillStyle = "teal";
    ctx.fillRect(((this.#x % 480) + 480) % 480, 200, 40, 14);
  }
}
