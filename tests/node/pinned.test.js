// Native C and the browsers check the same battery. A changed hash means that results have changed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DEFAULTS, PARAMS, SCENES } from "../../build/web/generated/schema.js";
import { run } from "../../dist/lib/index.js";

const pinned = JSON.parse(readFileSync("tests/fixtures/pinned-hashes.json", "utf8"));

test("Node gives the pinned hashes", async () => {
  for (const { settings, hash } of pinned) {
    assert.equal((await run(settings)).hash, hash, JSON.stringify(settings));
  }
});

test("every option of every scene's choices is pinned", () => {
  for (const [scene, { uses }] of Object.entries(SCENES)) {
    const own = pinned.filter(({ settings }) => settings.scene === scene);
    assert.ok(own.length > 0, scene);
    for (const key of uses.filter((used) => PARAMS[used].options)) {
      const chosen = new Set(own.map(({ settings }) => settings[key] ?? DEFAULTS[key]));
      assert.deepEqual(chosen, new Set(Object.keys(PARAMS[key].options)), `${scene} ${key}`);
    }
  }
});
