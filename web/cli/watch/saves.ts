// Notices a save by looking again at the files that the game has asked for. That serves a dev server
// as well as a folder, and is not fooled by an editor that replaces a file, or by a build's litter.
import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileOf } from "../../check/page/report.js";
import type { GameSource } from "../page/game-source.js";

/** The pause between looks. It grows so that looking takes a fifth of the time at most. */
const LEAST_PAUSE_MS = 50;
const LOOKING_SHARE = 0.2;

/** A change must still be the same this much later, so that a half-written file is not loaded. */
const SETTLE_MS = 25;

/** A dev server's pictures and sounds are too large to fetch again and again. */
const TEXT_FILE = /\.(css|json|txt|xml|glsl|vert|frag)$/;

interface Served {
  /** Gives something that changes when the file does, or nothing if that cannot be told now. */
  look(): Promise<string | undefined>;
  was: Promise<string | undefined>;
}

const digest = (text: string) => createHash("sha1").update(text).digest("hex");

export class Saves {
  /** The same files, through which each request is noted. */
  readonly source: GameSource;
  readonly #served = new Map<string, Served & { file: string }>();

  constructor(source: GameSource) {
    const { root } = source;
    const onDisk = (url: URL) => () =>
      stat(join(root ?? "", fileOf(url))).then(
        ({ mtimeMs, size }) => `${mtimeMs} ${size}`,
        () => "missing",
      );
    const fetched = (url: URL, accept?: string) => () =>
      source.text(url, accept).then(digest, () => undefined);
    this.source = {
      ...source,
      text: async (url, accept) => {
        if (root) await this.#note(url, onDisk(url));
        const text = source.text(url, accept);
        // A script that the dev server cannot compile counts as saved once it can.
        const was = root ? undefined : text.then(digest, () => "refused");
        this.#note(url, fetched(url, accept), was);
        return text;
      },
      send: async (request, response, url) => {
        if (root) await this.#note(url, onDisk(url));
        else if (TEXT_FILE.test(url.pathname))
          this.#note(url, fetched(url, request.headers.accept));
        return source.send(request, response, url);
      },
    };
  }

  #note(url: URL, look: Served["look"], was?: Served["was"]) {
    const file = fileOf(url);
    if (!this.#served.has(file)) this.#served.set(file, { file, look, was: was ?? look() });
    return this.#served.get(file)?.was;
  }

  /** A page with a new nonce in each answer never reads the same twice, and so is never "saved". */
  static async #isSaved({ look, was }: Served): Promise<boolean> {
    const now = await look();
    if (now === undefined || now === (await was)) return false;
    await sleep(SETTLE_MS);
    return now === (await look());
  }

  /** Resolves with the name of a file that is no longer what was served, unless `isOver` first. */
  async next(isOver: () => boolean): Promise<string | undefined> {
    while (!isOver()) {
      const startMs = performance.now();
      const served = [...this.#served.values()];
      // Vite also changes whatever imports a saved file, and those were asked for before it.
      const saved = served[(await Promise.all(served.map(Saves.#isSaved))).lastIndexOf(true)];
      if (saved) return saved.file;
      await sleep(Math.max(LEAST_PAUSE_MS, (performance.now() - startMs) / LOOKING_SHARE));
    }
    return undefined;
  }
}
