import { FALLING, update } from "../contact.js";
import { integration } from "../integrators.js";
import { gravity, integrationRule, type Rule, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "y", "g");

export const write: Writer = (settings) => ({
  constants: [gravity(settings)],
  axes: ["y"],
  code: update(integration(settings, FALLING)),
});
