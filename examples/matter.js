import { startLoop } from "timestep-lab/loop";

const { Bodies, Composite, Engine, Vector } = globalThis.Matter;
const context = document.querySelector("canvas").getContext("2d");
export const engine = Engine.create();
export const ball = Bodies.circle(150, 20, 10, { restitution: 0.6 });
Composite.add(engine.world, [ball, Bodies.rectangle(150, 200, 300, 100, { isStatic: true })]);
let previous = Vector.clone(ball.position);

// In place of Matter.Runner.
export const loop = startLoop({
  update(dt) {
    previous = Vector.clone(ball.position);
    Engine.update(engine, dt * 1000);
  },
  render(alpha) {
    const { x, y } = Vector.add(previous, Vector.mult(Vector.sub(ball.position, previous), alpha));
    context.clearRect(0, 0, 300, 150);
    context.beginPath();
    context.arc(x, y, 10, 0, 2 * Math.PI);
    context.fill();
  },
});
