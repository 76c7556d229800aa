// Many cards in one file. Beside the page it is a script, since a file:// page may not fetch.
import { InputError } from "../core/errors.js";
import { type Card, cardToFragment } from "./card.js";

export const GALLERY_GLOBAL = "timestepLabGallery";
const FORMAT = "timestep-lab-gallery";
const VERSION = 1;
const SCRIPT_START = `globalThis.${GALLERY_GLOBAL} = `;

export interface Gallery {
  title: string;
  /** The gallery that ships, which a site's own replaces. */
  isSample?: boolean;
  /** Each is a link's fragment, on a line of its own, so a gallery is also a list of links. */
  cards: string[];
}

export function galleryToJson(title: string, cards: Card[], isSample?: true): string {
  const gallery: Gallery = { title, isSample, cards: cards.map(cardToFragment) };
  return JSON.stringify({ format: FORMAT, version: VERSION, ...gallery }, null, 1);
}

export const galleryToScript = (title: string, cards: Card[], isSample?: true): string =>
  `${SCRIPT_START}${galleryToJson(title, cards, isSample)};\n`;

export function asGallery(value: unknown): Gallery {
  const { format, version, title, cards, isSample } = (value ?? {}) as Record<string, unknown>;
  if (format === FORMAT && version !== VERSION) {
    throw new InputError("this gallery needs a newer Timestep Lab");
  }
  if (format !== FORMAT || typeof title !== "string" || !Array.isArray(cards)) {
    throw new InputError("this is not a gallery");
  }
  return { title, cards, isSample: isSample === true };
}

/** Reads the script as data. It is never run. */
export function galleryInScript(script: string): Gallery {
  let value: unknown;
  try {
    value = JSON.parse(script.trim().replace(SCRIPT_START, "").replace(/;$/, ""));
  } catch {
    throw new InputError("this is not a gallery");
  }
  return asGallery(value);
}
