// Bytes as text that survives a URL and a chat app, and a checksum that tells when it did not.
import { InputError } from "../core/errors.js";

const CHECKSUM_LENGTH = 7;

export function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64Url(text: string): Uint8Array {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** FNV-1a in letters and digits, so that a link never ends in punctuation. It is no signature. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36).padStart(CHECKSUM_LENGTH, "0");
}

export const seal = (text: string): string => text + checksum(text);

export const damaged = (what: string): InputError =>
  new InputError(`${what} was cut off or altered; copy the whole link again`);

/** The text that was sealed. `what` names it in the error. */
export function unseal(sealed: string, what: string): string {
  const text = sealed.slice(0, -CHECKSUM_LENGTH);
  if (seal(text) !== sealed) throw damaged(what);
  return text;
}
