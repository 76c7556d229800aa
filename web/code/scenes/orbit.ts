import { update } from "../contact.js";
import { constant, paragraphs } from "../dialect.js";
import { integration } from "../integrators.js";
import { integrationRule, type Rule, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "p", "g(p)");

const PULL = `// Towards the star at the origin, for each AU of distance.
static double pull(double x, double y) {
  const double distance = sqrt(x * x + y * y);
  return STAR_GM / (distance * distance * distance);
}`;

export const write: Writer = (settings, { starPull, centreX }) => ({
  constants: [constant("STAR_GM", starPull, "AU^3/s^2, for an orbit of 2 s")],
  axes: ["x", "y"],
  picture: {
    view: { left: centreX - 2.4, right: centreX + 2.4, bottom: -1.2, top: 1.2 },
    marks: ["box(-0.04, 0.04, -0.04, 0.04);", "dot(x, y);"],
  },
  code: paragraphs(
    PULL,
    update(
      integration(settings, {
        axes: ["x", "y"],
        force: (axis, at) => `-pull(${at("x")}, ${at("y")}) * ${at(axis)}`,
      }),
    ),
  ),
});
