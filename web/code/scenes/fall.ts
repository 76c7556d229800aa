import { FALLING, update } from "../contact.js";
import { integration } from "../integrators.js";
import { gravity, integrationRule, type Rule, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "y", "g");

export const write: Writer = (settings) => ({
  constants: [gravity(settings)],
  axes: ["y"],
  picture: {
    view: { left: -1, right: 1, bottom: -Math.max(10 * settings.gravity, 1), top: 0 },
    marks: [
      "box(-0.1, 0.1, VIEW.bottom, 0);",
      "dot(0, y % VIEW.bottom); // Out at the bottom, in at the top.",
    ],
  },
  code: update(integration(settings, FALLING)),
});
