// How far property tests search, and seeded damage for fuzzing the readers.
import fc from "fast-check";

/** FUZZ_RUNS and FUZZ_SEED make a longer or a different search. */
export const SEEDED = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 500),
};

const AWKWARD = [...'",;\t\n\r .-e0{}[]#\\\0', "1e999", "NaN", "null", "__proto__", "9".repeat(30)];

/** One of the texts, with a few pieces cut out or replaced. */
export function damagedCopyOf(texts) {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(12),
    fc.oneof(fc.constantFrom("", ...AWKWARD), fc.string()),
  );
  const apply = (text, [place, cut, insert]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + insert + text.slice(at + cut);
  };
  return fc
    .tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 6 }))
    .map(([text, edits]) => edits.reduce(apply, text));
}
