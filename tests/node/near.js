import assert from "node:assert/strict";

/** Fails on NaN and null too. */
export function assertNear(actual, expected, tolerance) {
  assert.ok(
    typeof actual === "number" && Math.abs(actual - expected) <= tolerance,
    `${actual} is not within ${tolerance} of ${expected}`,
  );
}
