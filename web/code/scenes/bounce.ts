import { bounceOnFloor } from "../contact.js";
import { gravity, integrationRule, type Rule, restitution, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "y", "g");

export const write: Writer = (settings) => ({
  constants: [gravity(settings), restitution(settings)],
  axes: ["y"],
  code: bounceOnFloor(settings),
});
