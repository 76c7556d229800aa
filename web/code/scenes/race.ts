import { update } from "../contact.js";
import { type Rule, short, type Writer } from "../scene.js";

export const rule: Rule = ({ loop, speed, stepHz }) =>
  loop === "per-frame" ? `x += ${short(speed / stepHz)}` : `x += ${speed}*dt`;

export const write: Writer = () => ({
  constants: [],
  axes: ["x"],
  code: update("body.x += body.vx * dt;"),
});
