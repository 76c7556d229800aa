import { FALLING, integrate, update } from "../contact.js";
import { constant, paragraphs } from "../dialect.js";
import { gravity, integrationRule, type Rule, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "y", "g");

const GROUND_AT = `static double ground_at(double x) {
  return x > LEDGE_X ? LEDGE_HEIGHT : 0;
}`;

const RUN_AND_JUMP = `const bool is_standing = body.y == ground_at(body.x) && body.vy == 0;
if ((keys.jump || keys.tapped) && is_standing) body.vy = JUMP_SPEED;
keys.tapped = false;
body.vx = RUN_SPEED * (keys.right - keys.left);

const double from_x = body.x;
integrate(dt);

const bool is_blocked = from_x <= LEDGE_X && body.y < LEDGE_HEIGHT;
body.x = fmin(fmax(body.x, 0), is_blocked ? LEDGE_X : ROOM_WIDTH);
if (body.y <= ground_at(body.x)) {
  body.y = ground_at(body.x);
  body.vy = 0;
}`;

export const write: Writer = (settings, { width, height, ledgeX, ledgeHeight }) => ({
  constants: [
    gravity(settings, "px"),
    constant("RUN_SPEED", settings.speed, "px/s"),
    constant("JUMP_SPEED", settings.jumpSpeed, "px/s"),
    constant("ROOM_WIDTH", width),
    constant("LEDGE_X", ledgeX),
    constant("LEDGE_HEIGHT", ledgeHeight),
  ],
  axes: ["x", "y"],
  picture: {
    view: { left: 0, right: width || 1, bottom: 0, top: ledgeHeight + height },
    marks: [
      "box(0, ROOM_WIDTH, 0, 0);",
      "box(LEDGE_X, ROOM_WIDTH, 0, LEDGE_HEIGHT);",
      "dot(x, y);",
    ],
  },
  code: paragraphs(
    GROUND_AT,
    integrate(settings, { ...FALLING, coasts: "x" }),
    update(RUN_AND_JUMP),
  ),
  hasKeys: true,
});
