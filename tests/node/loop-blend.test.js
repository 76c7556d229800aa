import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Euler, Quaternion, Vector3 } from "three";
import { createBlend } from "../../dist/lib/loop.js";
import { near } from "./scoring.js";
import { SEEDED } from "./seeded.js";

test("a blend copies the numbers of each step, and draws between the last two", () => {
  const ship = { name: "ship", x: 0, y: 10 };
  const blend = createBlend(ship);
  assert.deepEqual(blend.at(0.5), { x: 0, y: 10 });
  for (ship.x = 4; ship.x <= 8; ship.x += 4) blend.push(ship);
  assert.deepEqual(blend.at(0.25), { x: 5, y: 10 });
  assert.deepEqual(blend.at(1, { name: "sprite" }), { name: "sprite", x: 8, y: 10 });
});

test("a teleport is not drawn on the way, whether or not its step is then pushed", () => {
  const blend = createBlend({ x: 790 });
  blend.teleport({ x: 0 });
  assert.equal(blend.at(0.5).x, 0);
  blend.push({ x: 2 });
  assert.equal(blend.at(0.5).x, 1);
});

test("an angle turns the shorter way, however it is wrapped", () => {
  const degrees = (most) => fc.integer({ min: -most, max: most });
  const property = fc.property(degrees(720), degrees(179), degrees(3), (from, by, wraps) => {
    const stateAt = (angle) => ({ heading: angle, spin: (angle * Math.PI) / 180 });
    const blend = createBlend(stateAt(from), { degrees: ["heading"], radians: ["spin"] });
    blend.push(stateAt(from + by + 360 * wraps));
    const expected = stateAt(from + by / 4 + 360 * wraps);
    near(blend.at(0.25).heading, expected.heading, 1e-9);
    near(blend.at(0.25).spin, expected.spin, 1e-9);
  });
  fc.assert(property, SEEDED);
});

test("a quaternion stays within a tenth of a degree of three.js's slerp, whatever its sign", () => {
  const angle = fc.integer({ min: -314, max: 314 }).map((n) => n / 100);
  // Up to 0.6 radians a step: six turns a second at 60 steps.
  const property = fc.property(angle, angle, angle, fc.boolean(), (a, b, c, isNegated) => {
    const from = new Quaternion().setFromEuler(new Euler(a, b, 0));
    const to = new Quaternion().setFromAxisAngle(new Vector3(0.6, 0, 0.8), c / 5.3).multiply(from);
    const blend = createBlend(from, { quaternion: true });
    blend.push(isNegated ? new Quaternion(-to.x, -to.y, -to.z, -to.w) : to);
    const drawn = blend.at(0.25, new Quaternion());
    near(drawn.length(), 1, 1e-12);
    near(drawn.angleTo(from.slerp(to, 0.25)), 0, Math.PI / 1800);
  });
  fc.assert(property, SEEDED);
});

test("a state or option that could not work is named", () => {
  assert.throws(() => createBlend({ x: 0 }, { radians: ["angle"] }), /has no number angle/);
  assert.throws(() => createBlend({ x: 0, y: 0, z: 0 }, { quaternion: true }), /has no number w/);
  assert.throws(() => createBlend({ position: { x: 0 } }), /has no numbers/);
  assert.throws(() => createBlend({ x: 0 }, { angles: ["x"] }), /angles is not an option/);
});
