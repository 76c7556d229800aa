// A file's bytes as text, in pieces: gzip is unpacked, and a byte-order mark names the encoding.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../core/errors.js";

type Bytes = AsyncIterable<Uint8Array>;

/** Enough to tell gzip, and either order of UTF-16, from UTF-8. */
const SIGNATURE_BYTES = 2;

/** The first bytes, and then all of them again. A pipe may hand over one byte at a time. */
async function peek(bytes: Bytes): Promise<[signature: Uint8Array, all: Bytes]> {
  const rest = bytes[Symbol.asyncIterator]();
  const seen: Uint8Array[] = [];
  const signature: number[] = [];
  while (signature.length < SIGNATURE_BYTES) {
    const { done, value } = await rest.next();
    if (done) break;
    seen.push(value);
    signature.push(...value.subarray(0, SIGNATURE_BYTES));
  }
  async function* all() {
    try {
      yield* seen;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return [Uint8Array.from(signature), all()];
}

/** A stream as something to loop over, which in Safari it is not by itself. */
export async function* piecesOf<T>(stream: ReadableStream<T>): AsyncGenerator<T, void> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // A stream that has failed rejects this too, with the error that is already on its way.
    await reader.cancel().catch(() => {});
  }
}

async function* gunzipped(bytes: Bytes): Bytes {
  const pieces = bytes[Symbol.asyncIterator]();
  const packed = new ReadableStream({
    async pull(stream) {
      const { done, value } = await pieces.next();
      if (done) stream.close();
      else stream.enqueue(value);
    },
    cancel: () => void pieces.return?.(),
  });
  try {
    yield* piecesOf(packed.pipeThrough(new DecompressionStream("gzip")));
  } catch {
    throw new InputError("this gzip file is damaged or cut off");
  }
}

/** Text that has no byte-order mark is UTF-8. */
export async function* textOf(bytes: Bytes): AsyncGenerator<string, void> {
  let [signature, all] = await peek(bytes);
  if (signature[0] === 0x1f && signature[1] === 0x8b) [signature, all] = await peek(gunzipped(all));
  const decoder = new TextDecoder(getBOMEncoding(signature) ?? "utf-8");
  for await (const piece of all) yield decoder.decode(piece, { stream: true });
  yield decoder.decode();
}
