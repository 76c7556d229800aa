// Bytes as text that survives a URL and a chat app, and a checksum that tells when it did not.
import { InputError } from "../core/errors.js";

const CHECKSUM_LENGTH = 7;

export function toBase64Url(bytes: Uint8Array): string {
  let binary = "";
  for (const byte of bytes) binary += String.fromCharCode(byte);
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64Url(text: string): Uint8Array {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

const FNV_START = 0x811c9dc5;
const fnvStep = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193) >>> 0;
const spelt = (hash: number): string => hash.toString(36).padStart(CHECKSUM_LENGTH, "0");

/**
 * The FNV-1a hash in base 36, so that a link never ends in punctuation, which chat apps cut off. It
 * detects accidents, not forgery.
 */
export function checksum(text: string): string {
  let hash = FNV_START;
  for (let i = 0; i < text.length; i++) hash = fnvStep(hash, text.charCodeAt(i));
  return spelt(hash);
}

export const seal = (text: string): string => text + checksum(text);

const isSealed = (text: string): boolean =>
  text.endsWith(checksum(text.slice(0, -CHECKSUM_LENGTH)));

/** The longest start of `text` that ends in its own checksum, if there is one. */
export function sealedStartOf(text: string): string | undefined {
  if (isSealed(text)) return text;
  const digits = "0123456789abcdefghijklmnopqrstuvwxyz";
  let sealed: string | undefined;
  for (let i = 0, hash = FNV_START; i + CHECKSUM_LENGTH <= text.length; i++) {
    const end = i + CHECKSUM_LENGTH;
    // Writing out a hash is slow, so its last digit is compared first. That rules out 35 of 36.
    const mayFit = text[end - 1] === digits[hash % 36];
    if (mayFit && text.startsWith(spelt(hash), i)) sealed = text.slice(0, end);
    hash = fnvStep(hash, text.charCodeAt(i));
  }
  return sealed;
}

export const damaged = (what: string): InputError =>
  new InputError(`${what} was cut off or altered; copy the whole link again`);

/** The text that was sealed. `what` names it in the error. */
export function unseal(sealed: string, what: string): string {
  if (!isSealed(sealed)) throw damaged(what);
  return sealed.slice(0, -CHECKSUM_LENGTH);
}
