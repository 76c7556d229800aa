// Adds cards to a site's gallery.js, losing none that are there or that another run is adding.
import { existsSync } from "node:fs";
import { access, constants, readlink, realpath } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { lock } from "proper-lockfile";
import { describeProblem } from "../../cards/find.js";
import { type GalleryDetails, galleryInScript, galleryToScript } from "../../cards/gallery.js";
import type { Machine } from "../../cards/machine.js";
import { describeClash, merge } from "../../cards/merge.js";
import { InputError } from "../../core/errors.js";
import { note } from "../output.js";
import { reasonOf, writeDurably } from "./disk.js";
import { cardsIn, withWholeText } from "./sources.js";

const NEW_GALLERY = { details: { title: "This site's gallery" }, machines: [] };

/** Waits up to five minutes for other runs. A killed run's lock is taken over after 10 s. */
const LOCKING = { realpath: false, retries: { retries: 3000, factor: 1, minTimeout: 100 } };

/** The file that `path` leads to through any symbolic links, whether or not it exists yet. */
async function targetOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    const folder = await realpath(dirname(path));
    const next = await readlink(path).catch(() => undefined);
    return next === undefined ? path : targetOf(resolve(folder, next));
  }
}

/** What a gallery file already holds. One that cannot be read whole is never written over. */
async function keptIn(path: string): Promise<{ details: GalleryDetails; machines: Machine[] }> {
  if (!existsSync(path)) return NEW_GALLERY;
  return withWholeText(path, async (script) => {
    const { cards, ...details } = galleryInScript(script);
    if (details.isSample) return NEW_GALLERY;
    const { machines, problems } = await cardsIn(cards.join("\n"));
    if (problems[0]) throw new InputError(`among its cards, ${describeProblem(problems[0])}`);
    if (machines.length < cards.length) throw new InputError("one of its lines is not a card");
    return { details, machines };
  });
}

/** Does `work` on the real file behind `path`, while no other run can. */
async function withLock(path: string, work: (target: string) => Promise<void>): Promise<void> {
  try {
    const target = await targetOf(path);
    // The library would try for five minutes to make its lock in a folder that is read-only.
    await access(dirname(target), constants.W_OK);
    const unlock = await lock(target, LOCKING);
    await work(target).finally(unlock);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code) throw error;
    throw new InputError(`cannot write ${path}: ${reasonOf(error)}`);
  }
}

export function addToGallery(path: string, added: Machine[], changes: Partial<GalleryDetails>) {
  return withLock(path, async (target) => {
    const kept = await keptIn(path);
    const { machines, clashes } = merge([...kept.machines, ...added]);
    const cards = machines.map(({ card }) => card);
    await writeDurably(target, galleryToScript({ ...kept.details, ...changes }, cards));
    for (const clash of clashes) note(`in ${path}, ${describeClash(clash)}`);
    note(`cards in ${path}: ${cards.length}`);
  });
}
