import { bounceInBox } from "../contact.js";
import { constant } from "../dialect.js";
import { gravity, integrationRule, type Rule, restitution, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "y", "g");

export const write: Writer = (settings, { width, height }) => ({
  constants: [
    gravity(settings),
    restitution(settings),
    constant("WIDTH", width, "of the box, whose sides lose no speed"),
    constant("HEIGHT", height),
  ],
  axes: ["x", "y"],
  picture: {
    view: { left: 0, right: width, bottom: 0, top: height },
    marks: ["box(0, WIDTH, 0, HEIGHT);", "dot(x, y);"],
  },
  code: bounceInBox(settings),
});
