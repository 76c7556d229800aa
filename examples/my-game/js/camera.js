// The runner is further from the middle at 60 fps than at 144. See for yourself:
//   timestep-lab check examples/my-game
export class Camera {
  x = 0;

  // biome-ignore lint/correctness/noUnusedFunctionParameters: ignoring dt is the fault on show.
  follow(target, dt) {
    this.x += (target.x - this.x) * 0.1;
  }
}
