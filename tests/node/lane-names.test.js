// Lanes' names where there is little room for them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { shortNames } from "../../build/web/view/lane-names.js";

const within = (letters, ...names) => shortNames(names, (text) => text.length <= letters);

test("a name loses the parts that most lanes share, and no more than it must", () => {
  const names = [
    "Semi-implicit Euler, Paced, 30 fps",
    "Semi-implicit Euler, Paced, 60 fps",
    "Semi-implicit Euler, Capped dt, 60 fps",
  ];
  assert.deepEqual(within(40, ...names), names);
  assert.deepEqual(within(18, ...names), [
    "Paced, 30 fps…",
    "Paced, 60 fps…",
    "Capped dt, 60 fps…",
  ]);
  assert.equal(within(8, ...names)[0], "30 fps…");
});

test("a name of one part keeps both of its ends", () => {
  assert.deepEqual(within(13, "capture_of_level_1.csv", "capture_of_level_2.csv"), [
    "captur…_1.csv",
    "captur…_2.csv",
  ]);
});
