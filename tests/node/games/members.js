// Draws a game from a family, and says what verdict each kind of family should get.
import fc from "fast-check";
import { checkFrameRate } from "../../../dist/lib/index.js";
import { DEPENDENT, RIGHT, SLIGHT, WRONG } from "./families.js";
import { withCap } from "./kit.js";

const share = fc.noBias(fc.integer({ min: 0, max: 9999 })).map((it) => it / 10000);
const cap = fc.constantFrom(Infinity, Infinity, 0.03, 0.033, 1 / 30, 0.05, 0.1, 0.25);

export const member = fc.tuple(share, share, share, cap).map(([a, b, c, most]) => ({
  numbers: [a, b, c, most],
  check(family) {
    const played = family(a, b, c);
    return checkFrameRate(withCap(played, most), { seconds: played.seconds });
  },
}));

export const KINDS = [
  { families: RIGHT, should: "pass", isJudgedRightly: (it) => it.passed },
  { families: SLIGHT, should: "are slight", isJudgedRightly: (it) => it.passed && !it.independent },
  { families: DEPENDENT, should: "are not independent", isJudgedRightly: (it) => !it.independent },
  { families: WRONG, should: "fail", isJudgedRightly: (it) => !it.passed },
];
