// Frame lengths as short text, for links and cards. Stored links hold this, so it never changes:
//
//   base64url(size of the varints in 4 bytes, deflate(varints)) + checksum
//   varints: count, unit in µs, median in units, then each length less the median, zigzagged
//
// A varint holds 7 bits of a number in each byte, lowest first. Zigzag writes 0, -1, 1, -2 as 0, 1,
// 2, 3. The unit is the greatest common divisor of the lengths, which is usually the clock's tick,
// so most frames take one byte before they are compressed.
import { deflateSync, inflateSync } from "fflate";
import { InputError, quote } from "../core/errors.js";
import { damaged, fromBase64Url, seal, toBase64Url, unseal } from "./sealed-text.js";

const MOST_PACKED_FRAMES = 1_000_000;
const LONGEST_MS = 86_400_000;
const LONGEST_VARINT = 6;
const WHAT = "the recording";

const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : a);

/** The greatest common divisor of whole numbers, or 0 if all are 0. */
function unitOf(numbers: Float64Array): number {
  let unit = 0;
  // Most numbers are multiples of the unit so far. Dividing shows that five times as fast as %.
  for (const number of numbers) if (!Number.isInteger(number / unit)) unit = gcd(unit, number);
  return unit;
}

const tooMany = (most: number): InputError =>
  new InputError(`this recording is too long for a link, which holds at most ${most} frames`);

function toMicroseconds(ms: number): number {
  if (ms >= 0 && ms <= LONGEST_MS) return Math.round(ms * 1000);
  throw new InputError(`a frame length must be from 0 to ${LONGEST_MS} ms, not ${quote(ms)}`);
}

function toVarints(numbers: number[]): Uint8Array {
  const bytes = new Uint8Array(LONGEST_VARINT * numbers.length);
  let size = 0;
  for (let rest of numbers) {
    for (; rest > 127; rest = Math.floor(rest / 128)) bytes[size++] = 128 | (rest & 127);
    bytes[size++] = rest;
  }
  return bytes.subarray(0, size);
}

/** Lengths are rounded to the microsecond. The text has only letters, digits, - and _. */
export function packFrames(lengthsMs: ArrayLike<number>): string {
  if (lengthsMs.length > MOST_PACKED_FRAMES) throw tooMany(MOST_PACKED_FRAMES);
  const lengths = new Float64Array(lengthsMs);
  for (let i = 0; i < lengths.length; i++) lengths[i] = toMicroseconds(lengths[i] as number);
  const unit = unitOf(lengths) || 1;
  const median = (lengths.slice().sort()[lengths.length >> 1] ?? 0) / unit;
  const numbers = [lengths.length, unit, median];
  for (const length of lengths) {
    const offset = length / unit - median;
    numbers.push(offset < 0 ? -2 * offset - 1 : 2 * offset);
  }
  const varints = toVarints(numbers);
  const deflated = deflateSync(varints, { level: 9 });
  const bytes = new Uint8Array(4 + deflated.length);
  new DataView(bytes.buffer).setUint32(0, varints.length);
  bytes.set(deflated, 4);
  return seal(toBase64Url(bytes));
}

function inflate(text: string, mostFrames: number): Uint8Array {
  try {
    const bytes = fromBase64Url(text);
    const size = new DataView(bytes.buffer).getUint32(0);
    if (size <= LONGEST_VARINT * (mostFrames + 3)) {
      return inflateSync(bytes.subarray(4), { out: new Uint8Array(size) });
    }
  } catch {
    throw damaged(WHAT);
  }
  throw tooMany(mostFrames);
}

/** Throws an InputError if the text was cut off or altered, or would unpack to too many frames. */
export function unpackFrames(text: string, mostFrames = MOST_PACKED_FRAMES): Float64Array {
  const varints = inflate(unseal(text, WHAT), mostFrames);
  let at = 0;
  const next = (): number => {
    for (let value = 0, scale = 1; at < varints.length && scale < 2 ** 42; scale *= 128) {
      const byte = varints[at++] as number;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw damaged(WHAT);
  };
  const [count, unit, median] = [next(), next(), next()];
  if (count > mostFrames) throw tooMany(mostFrames);
  const lengthsMs = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    const zigzag = next();
    const ms = ((median + (zigzag & 1 ? -(zigzag + 1) / 2 : zigzag / 2)) * unit) / 1000;
    if (!(ms >= 0 && ms <= LONGEST_MS)) throw damaged(WHAT);
    lengthsMs[i] = ms;
  }
  return lengthsMs;
}
