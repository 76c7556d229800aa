import { lerp } from "./maths.js";

export class Camera {
  x = 0;

  follow(target) {
    this.x = lerp(this.x, target.x, 0.06);
  }
}
