// A card is one machine's measurement. It holds frames and no results, so results are recomputed.
//
// Version 1 as a link:  compare.html#card=1.DETAILS.FRAMES + checksum
// DETAILS is base64url of a JSON array in the order of FIELDS, and FRAMES is packFrames' text.
import { InputError, quote } from "../core/errors.js";
import { packFrames, unpackFrames } from "../text/frame-text.js";
import {
  checksum,
  damaged,
  fromBase64Url,
  seal,
  toBase64Url,
  unseal,
} from "../text/sealed-text.js";

export interface Card {
  label: string;
  /** Names only, with no versions. */
  browser: string;
  system: string;
  /** How finely `performance.now()` reads. */
  timerTickMs: number;
  /** Body steps that WebAssembly runs in a second. */
  stepsPerSecond: number;
  /** Which battery gave the hash. */
  battery: number;
  hash: string;
  /** Kept packed, since thousands of cards may be open. */
  frames: string;
}

export const CARD_FORMAT = "timestep-lab-card";
export const CARD_LIMITS = { label: 60, frames: 25_000, linkCharacters: 100_000 };

const VERSION = 1;
const WHAT = "this card";

const isText = (longest: number) => (value: unknown) =>
  typeof value === "string" && value.length <= longest;
const isAmount = (value: unknown) => typeof value === "number" && value >= 0 && value <= 1e15;

const CHECKS = {
  label: isText(CARD_LIMITS.label),
  browser: isText(20),
  system: isText(20),
  timerTickMs: isAmount,
  stepsPerSecond: isAmount,
  battery: (value: unknown) => isAmount(value) && Number.isInteger(value),
  hash: (value: unknown) => typeof value === "string" && /^[\da-f]{16}$/.test(value),
};
const FIELDS = Object.keys(CHECKS) as (keyof typeof CHECKS)[];

/** One line, with nothing that could reorder or hide the text around it. */
export const asLabel = (text: string): string =>
  text
    .slice(0, CARD_LIMITS.label)
    .replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, " ")
    .trim();

export const nameOf = ({ label, browser, system }: Card): string =>
  label || `${browser} on ${system}`;

/** Such as "card-ada-lovelace": a file's name, without its ending, that is safe on every system. */
export const fileStemOf = (card: Card): string =>
  `card ${nameOf(card)}`
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, "-")
    .replace(/-$/, "");

export const framesOf = (card: Card): Float64Array => unpackFrames(card.frames, CARD_LIMITS.frames);

const detailsOf = (card: Card): unknown[] => FIELDS.map((field) => card[field]);

function cardFrom(details: unknown[], frames: string): Card {
  const card: Record<string, unknown> = { frames };
  for (const [at, field] of FIELDS.entries()) {
    const value = details[at];
    if (!CHECKS[field](value)) throw new InputError(`this card's ${field} is not valid`);
    card[field] = typeof value === "string" ? asLabel(value) : value;
  }
  return card as unknown as Card;
}

function checkVersion(version: unknown): void {
  if (version === VERSION) return;
  if (!Number.isInteger(version) || (version as number) < VERSION) throw damaged(WHAT);
  throw new InputError(`this card has version ${quote(version)}, and needs a newer Timestep Lab`);
}

/** The part of a link from its #. */
export function cardToFragment(card: Card): string {
  const details = toBase64Url(new TextEncoder().encode(JSON.stringify(detailsOf(card))));
  return `#card=${seal(`${VERSION}.${details}.${card.frames}`)}`;
}

const decoder = new TextDecoder();

function detailsIn(text: string): unknown[] {
  try {
    return [...JSON.parse(decoder.decode(fromBase64Url(text)))];
  } catch {
    throw damaged(WHAT);
  }
}

/** `text` is what follows card= in a link. The frames are checked when they are unpacked. */
export function cardFromText(text: string): Card {
  if (text.length > CARD_LIMITS.linkCharacters) {
    throw new InputError(`a card's link has at most ${CARD_LIMITS.linkCharacters} characters`);
  }
  checkVersion(Number(/^\d{1,3}(?=\.)/.exec(text)?.[0]));
  const [, details = "", frames = ""] = unseal(text, WHAT).split(".");
  return cardFrom(detailsIn(details), frames);
}

export const cardFromFragment = (fragment: string): Card =>
  cardFromText(fragment.replace(/^#card=/, ""));

/** The label in what is left of a cut-off link's text. It comes first, so it usually survives. */
export function labelIn(text: string): string {
  const details = /^\d+\.((?:[\w-]{4}){0,100})/.exec(text)?.[1] ?? "";
  return asLabel(/^\["((?:[^"\\]|\\.)*)"/.exec(decoder.decode(fromBase64Url(details)))?.[1] ?? "");
}

const fileChecksum = (details: unknown[], framesMs: unknown[]): string =>
  checksum(JSON.stringify([VERSION, details, framesMs]));

/** The card as a file, with its frames written out for other programs to read. */
export function cardToJson(card: Card): string {
  const framesMs = [...framesOf(card)];
  const details = Object.fromEntries(FIELDS.map((field) => [field, card[field]]));
  const check = fileChecksum(detailsOf(card), framesMs);
  const file = { format: CARD_FORMAT, version: VERSION, ...details, checksum: check, framesMs };
  return `${JSON.stringify(file)}\n`;
}

/** `file` is a card file's parsed JSON. */
export function cardFromJson(file: Record<string, unknown>): Card {
  checkVersion(file.version);
  const { framesMs } = file;
  const details = FIELDS.map((field) => file[field]);
  const isFlat = Array.isArray(framesMs) && framesMs.every((ms) => typeof ms === "number");
  const isWhole = isFlat && details.every((value) => typeof value !== "object");
  if (!isWhole || fileChecksum(details, framesMs) !== file.checksum) {
    throw new InputError("this card was altered, so its checksum no longer fits");
  }
  return cardFrom(details, packFrames(framesMs));
}

/** `text` is a file that holds one card. */
export function cardInFile(text: string): Card {
  let file: Record<string, unknown> | null = null;
  try {
    file = JSON.parse(text.trim());
  } catch {
    // The refusal below covers this too.
  }
  if (file?.format !== CARD_FORMAT) throw new InputError("it is not a whole card file");
  return cardFromJson(file);
}
