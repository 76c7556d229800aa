import { bounceInBox } from "../contact.js";
import { constant } from "../dialect.js";
import { gravity, integrationRule, type Rule, restitution, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "y", "g");

export const write: Writer = (settings) => {
  const { height } = settings;
  const lid = Math.max(1.2 * height, 1);
  return {
    constants: [
      gravity(settings),
      restitution(settings),
      constant("WIDTH", 2 * lid, "of the box, whose sides lose no speed"),
      constant("HEIGHT", lid),
    ],
    body: { x: 0.1 * height, y: height, vx: 0.4 * height, vy: 0 },
    code: bounceInBox(settings),
  };
};
