import { startLoop } from "timestep-lab/loop";

const context = document.querySelector("canvas").getContext("2d");
export const player = { height: 0, previous: 0, velocity: 0, highest: 0 };

export const loop = startLoop({
  update(dt, _tick, inputs) {
    if (inputs.includes("jump") && player.height === 0) player.velocity = 600;
    player.previous = player.height;
    player.velocity -= 1800 * dt;
    player.height = Math.max(0, player.height + player.velocity * dt);
    if (player.height === 0) player.velocity = 0;
    player.highest = Math.max(player.highest, player.height);
  },
  render(alpha) {
    const height = player.previous + (player.height - player.previous) * alpha;
    context.clearRect(0, 0, 300, 150);
    context.fillRect(140, 130 - height, 20, 20);
    context.fillText(`Highest jump: ${player.highest.toFixed(2)} px`, 4, 12);
  },
});

for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, (event) => loop.input("jump", event.timeStamp));
}
