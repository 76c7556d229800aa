import { FALLING, update } from "../contact.js";
import { integration } from "../integrators.js";
import { gravity, integrationRule, type Rule, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "y", "g");

export const write: Writer = (settings) => ({
  constants: [gravity(settings)],
  body: { y: 0, vy: 0 },
  code: update(integration(settings, FALLING)),
});
