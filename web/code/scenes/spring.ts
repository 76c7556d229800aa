import { update } from "../contact.js";
import { constant } from "../dialect.js";
import { integration } from "../integrators.js";
import { integrationRule, type Rule, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "x", "-k*x");

export const write: Writer = (settings) => ({
  constants: [constant("STIFFNESS", settings.stiffness, "N/m, on 1 kg")],
  axes: ["x"],
  picture: {
    view: { left: -2, right: 2, bottom: -1, top: 1 },
    marks: ["box(0, 0, -0.2, 0.2);", "box(0, x, 0, 0);", "dot(x, 0);"],
  },
  code: update(integration(settings, { axes: ["x"], force: (x, at) => `-STIFFNESS * ${at(x)}` })),
});
