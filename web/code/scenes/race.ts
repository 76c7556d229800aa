import { update } from "../contact.js";
import { type Rule, short, type Writer } from "../scene.js";

export const rule: Rule = ({ loop, speed, stepHz }) =>
  loop === "per-frame" ? `x += ${short(speed / stepHz)}` : `x += ${speed}*dt`;

export const write: Writer = ({ speed }) => ({
  constants: [],
  axes: ["x"],
  picture: {
    view: { left: 0, right: Math.max(2 * speed, 1), bottom: -1, top: 1 },
    marks: [
      "box(0, VIEW.right, -0.1, 0.1);",
      "dot(x % VIEW.right, 0); // Out at the right, in at the left.",
    ],
  },
  code: update("body.x += body.vx * dt;"),
});
