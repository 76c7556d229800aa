import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { deflateSync } from "fflate";
import { packFrames, unpackFrames } from "../../build/web/text/frame-text.js";
import { seal } from "../../build/web/text/sealed-text.js";
import { SEEDED } from "./seeded.js";

const microseconds = fc.oneof(
  fc.nat(40_000),
  fc.maxSafeNat().map((n) => n % 86_400_000_001),
);
const lengths = fc.array(microseconds.map((us) => us / 1000));

/** A text with a right checksum around any bytes. */
function forge(size, deflated) {
  const head = Buffer.alloc(4);
  head.writeUint32BE(size);
  return seal(Buffer.concat([head, deflated]).toString("base64url"));
}

test("frames come back to the microsecond, from text that is safe in a URL", () => {
  const roundTrip = (frames) => {
    const text = packFrames(frames);
    assert.match(text, /^[\w-]+[a-z\d]$/);
    assert.deepEqual([...unpackFrames(text)], frames);
  };
  fc.assert(fc.property(lengths, roundTrip), SEEDED);
  assert.deepEqual([...unpackFrames(packFrames([1000 / 60, 16.699999999]))], [16.667, 16.7]);
});

test("every cut and every changed character is noticed", () => {
  const text = packFrames([16.7, 16.6, 33.4, 16.7, 0, 16.8]);
  for (let at = 0; at < text.length; at++) {
    const altered = text.slice(0, at) + (text[at] === "a" ? "b" : "a") + text.slice(at + 1);
    for (const bad of [text.slice(0, at), altered]) {
      assert.throws(() => unpackFrames(bad), { name: "InputError", message: /cut off or altered/ });
    }
  }
});

test("the limit applies to the unpacked size", () => {
  const tooLong = { name: "InputError", message: /at most \d+ frames/ };
  assert.throws(() => unpackFrames(packFrames(new Array(101).fill(16)), 100), tooLong);
  assert.throws(() => unpackFrames(forge(2 ** 32 - 1, deflateSync(new Uint8Array(9)))), tooLong);
  assert.throws(() => packFrames(new Float64Array(1_000_001)), tooLong);
});

test("a length that is no time is refused", () => {
  for (const bad of [-1, NaN, Infinity]) assert.throws(() => packFrames([16, bad]), /frame length/);
});

test("any bytes under a right checksum give frames or an InputError", () => {
  const survives = (bytes, isDeflated) => {
    try {
      const frames = unpackFrames(forge(bytes.length, isDeflated ? deflateSync(bytes) : bytes));
      assert.ok(frames.every((ms) => ms >= 0 && ms < Infinity));
    } catch (error) {
      assert.equal(error.name, "InputError", error.stack);
    }
  };
  fc.assert(fc.property(fc.uint8Array({ size: "medium" }), fc.boolean(), survives), SEEDED);
});
