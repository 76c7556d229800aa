// Many cards in one file. Beside the page it is a script, since a file:// page may not fetch.
import stripJsonComments from "strip-json-comments";
import { InputError, quote } from "../core/errors.js";
import { type Card, cardToFragment, nameOf } from "./card.js";

export const GALLERY_GLOBAL = "timestepLabGallery";
const HEADER = { format: "timestep-lab-gallery", version: 1 };
const SCRIPT_START = `globalThis.${GALLERY_GLOBAL} = `;

export interface GalleryDetails {
  title: string;
  /** Marks the gallery that ships, which a site's own replaces. */
  isSample?: true;
  /** The address of a `timestep-lab collect` that takes visitors' cards, perhaps relative. */
  collector?: string;
}

export interface Gallery extends GalleryDetails {
  /** Each is a link from its #, on a line of its own, so a gallery is also a list of links. */
  cards: string[];
}

export const galleryToJson = (details: GalleryDetails, cards: Card[]): string =>
  JSON.stringify({ ...HEADER, ...details, cards: cards.map(cardToFragment) }, null, 1);

/** Only these characters are let into a comment, so that a label can neither end it nor be a link. */
const asComment = (name: string): string =>
  `/* ${name.replace(/[^\p{L}\p{M}\p{N}\p{So} .,'’()@+_-]/gu, "?")} */`;

/** Each card's line begins with its name and ends in a comma, so any line can be deleted. */
export function galleryToScript(details: GalleryDetails, cards: Card[]): string {
  const opening = JSON.stringify({ ...HEADER, ...details }, null, 1).replace(/\n}$/, ",");
  const lines = cards.map((card) => `  ${asComment(nameOf(card))} "${cardToFragment(card)}",\n`);
  return `${SCRIPT_START}${opening}\n "cards": [\n${lines.join("")} ]\n};\n`;
}

/** The folder that an address names, ending in a slash. With a `base`, it may be relative. */
export function webAddressIn(address: string, base?: string): URL {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(
      `${quote(address)} is not an address that begins with https:// or http://`,
    );
  }
  return new URL(url.origin + url.pathname.replace(/\/[^/]*\.html$|\/?$/, "/"));
}

export function asGallery(value: unknown): Gallery {
  const { format, version, title, cards, isSample, collector } = Object(value);
  if (format === HEADER.format && version !== HEADER.version) {
    throw new InputError("this gallery needs a newer Timestep Lab");
  }
  if (format !== HEADER.format || typeof title !== "string" || !Array.isArray(cards)) {
    throw new InputError("this is not a gallery");
  }
  return {
    title,
    cards,
    ...(isSample === true && { isSample }),
    ...(typeof collector === "string" && { collector }),
  };
}

/** Reads the script as data. It is never run. */
export function galleryInScript(script: string): Gallery {
  let value: unknown;
  try {
    const json = stripJsonComments(script.replace(SCRIPT_START, ""), { trailingCommas: true });
    value = JSON.parse(json.trim().replace(/;$/, ""));
  } catch {
    throw new InputError("this is not a gallery");
  }
  return asGallery(value);
}
