// Random frames are written as each tool would, and then saved, cut or damaged. What is read must be
// those frames, or an InputError: never a crash, and never other numbers.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { readFrameStream, readFrames } from "../../build/web/frames/index.js";
import { textOf } from "../../build/web/text/decode.js";
import { ENCODINGS, SIXTY, stampsOf } from "./frame-files.js";
import * as logs from "./made-logs.js";
import { assertNear } from "./near.js";
import { damagedCopyOf, SEEDED } from "./seeded.js";

const WRITERS = { ...logs, olderMangoHud: (stamps) => logs.mangoHud(stamps, { perMs: 1000 }) };
const EACH_FORMAT = { ...SEEDED, numRuns: SEEDED.numRuns / 20 };

/** From 10 to 240 fps, with up to 0.5 ms of noise and one frame in ten up to 30 times as long. */
const anyFrames = fc
  .tuple(
    fc.integer({ min: 4167, max: 100_000 }),
    fc.array(fc.tuple(fc.nat(500), fc.nat(299)), { minLength: 12, maxLength: 90, size: "max" }),
  )
  .map(([periodUs, frames]) =>
    frames.map(
      ([noise, luck]) => (periodUs * (luck % 10 === 9 ? (luck + 1) / 10 : 1) + noise) / 1000,
    ),
  )
  // Frames that usually last over a second are refused, as those in another unit.
  .filter((lengths) => lengths.filter((ms) => ms > 1000).length < lengths.length / 4);
const encoding = fc.constantFrom(...Object.keys(ENCODINGS));
const pieceSize = fc.integer({ min: 64, max: 20_000 });

async function framesIn(bytes, size) {
  async function* pieces() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  return [...(await readFrameStream(textOf(pieces()))).lengthsMs];
}

const noFrames = (error) => {
  assert.equal(error.name, "InputError", error.stack);
  return [];
};

function assertStartOf(lengths, read) {
  assert.ok(read.length <= lengths.length);
  for (const [at, ms] of read.entries()) assertNear(ms, lengths[at], 1e-6);
}

for (const [name, write] of Object.entries(WRITERS)) {
  test(`${name}: any frames come back, in any encoding and in pieces of any size`, async () => {
    const comeBack = async (lengths, encoding, size) => {
      const read = await framesIn(ENCODINGS[encoding](write(stampsOf(lengths))), size);
      assert.equal(read.length, lengths.length);
      assertStartOf(lengths, read);
    };
    await fc.assert(fc.asyncProperty(anyFrames, encoding, pieceSize, comeBack), EACH_FORMAT);
  });

  test(`${name}: a file that is cut off anywhere gives its first frames or a refusal`, async () => {
    const givesStart = async (lengths, encoding, share) => {
      const bytes = ENCODINGS[encoding](write(stampsOf(lengths)));
      const cut = bytes.subarray(0, Math.floor((bytes.length * share) / 1e4));
      // What is left must show its format: "16" or "A title\n2" is a sound list of one frame.
      fc.pre(cut.length > 150);
      assertStartOf(lengths, await framesIn(cut, 4096).catch(noFrames));
    };
    await fc.assert(fc.asyncProperty(anyFrames, encoding, fc.nat(1e4), givesStart), EACH_FORMAT);
  });
}

test("a changed byte in a gzip file gives the same frames or a refusal", async () => {
  const packed = ENCODINGS.gzip(logs.mangoHud(stampsOf(SIXTY)));
  const isNoticed = async (at, bits, size) => {
    const read = await framesIn(packed.with(at, packed[at] ^ bits), size).catch(noFrames);
    assert.ok(read.length === 0 || read.length === SIXTY.length);
    assertStartOf(SIXTY, read);
  };
  const [at, bits] = [fc.nat(packed.length - 1), fc.integer({ min: 1, max: 255 })];
  await fc.assert(fc.asyncProperty(at, bits, pieceSize, isNoticed), SEEDED);
});

test("damaged files of every format give sound frames or an InputError", () => {
  const survives = (text, options) => {
    try {
      const { lengthsMs, stats, notes } = readFrames(text, options);
      assert.ok(stats.seconds > 0 && lengthsMs.every((ms) => ms >= 0 && ms < Infinity));
      for (const note of notes) assert.doesNotMatch(note.text, /undefined|[^"]\bNaN (ms|s)\b/);
    } catch (error) {
      noFrames(error);
    }
  };
  const files = ["captures", "frame-files"].flatMap((folder) =>
    readdirSync(`tests/fixtures/${folder}`).map((name) =>
      readFileSync(`tests/fixtures/${folder}/${name}`, "utf8"),
    ),
  );
  const texts = [
    ...files,
    ...Object.values(WRITERS).map((write) => write(stampsOf(SIXTY.slice(0, 12)))),
    "16,5\n17",
    "[[1,2],[3]]",
    "a;b\n1;2",
    '[{"t":1,"dt":2},{"t":3,"dt":2}]',
  ];
  const options = fc.record(
    {
      kind: fc.constantFrom("timestamps", "lengths"),
      unit: fc.constantFrom("s", "ms", "ns"),
      column: fc.constantFrom("all", 1, 2, 5),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(damagedCopyOf(texts), fc.oneof(fc.constant({}), options), survives),
    SEEDED,
  );
});
