import { bounceOnFloor } from "../contact.js";
import { gravity, integrationRule, type Rule, restitution, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "y", "g");

export const write: Writer = (settings) => ({
  constants: [gravity(settings), restitution(settings)],
  axes: ["y"],
  picture: {
    view: { left: -1, right: 1, bottom: 0, top: settings.height || 1 },
    marks: ["box(-1, 1, 0, 0);", "dot(0, y);"],
  },
  code: bounceOnFloor(settings),
});
