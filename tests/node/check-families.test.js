// The judge on random members of wide families of games.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { KINDS, member } from "./games/members.js";
import { SEEDED } from "./seeded.js";

for (const { families, should, isJudgedRightly } of KINDS) {
  for (const [name, family] of Object.entries(families)) {
    test(`${name} ${should}`, () => {
      const property = fc.asyncProperty(member, async ({ check }) => {
        const report = await check(family);
        assert.ok(isJudgedRightly(report), report.summary);
      });
      // A game of chance is played with 32 seeds, and a stream has a quantity for each item.
      const runs = SEEDED.numRuns / (/chance|items/.test(name) ? 125 : 40);
      return fc.assert(property, { ...SEEDED, numRuns: Math.ceil(runs), endOnFailure: true });
    });
  }
}
