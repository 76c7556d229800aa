// The game as it was at each reload. The page's calls are answered from here.
import { randomBytes } from "node:crypto";
import {
  missingFiles,
  type PageSettings,
  type Played,
  placeOfMishap,
  reportOnPage,
} from "../../check/page/report.js";
import type { WatchCalls } from "../../check/page/watch-calls.js";
import { GameCode } from "../../probe/game-code.js";
import { gameFiles } from "../page/game-files.js";
import type { GameSource } from "../page/game-source.js";
import { type Handler, HttpError } from "../server.js";
import { Saves } from "./saves.js";

/** Each open tab has an edition of its own. Past this many, the one least lately used is dropped. */
const MOST_EDITIONS = 8;

interface Edition {
  code: GameCode;
  files: Handler;
  saves: Saves;
  missing: Set<string>;
}

export type Answers = {
  [Name in keyof WatchCalls]: (
    given: Parameters<WatchCalls[Name]>[0],
    hasLeft: () => boolean,
  ) => Promise<ReturnType<WatchCalls[Name]>>;
};

const randomName = () => randomBytes(8).toString("hex");

export class Editions {
  /** Only the watch page is told this, so no other site can load the game's scripts. */
  readonly domain = `${randomName()}.localhost`;
  readonly #editions = new Map<string, Edition>();

  constructor(
    private readonly source: GameSource,
    private readonly settings: PageSettings,
  ) {}

  named(name: string): Edition {
    const edition = this.#editions.get(name);
    if (!edition) throw new HttpError(404, "The game has been reloaded since");
    this.#editions.delete(name);
    this.#editions.set(name, edition);
    return edition;
  }

  readonly answers: Answers = {
    open: async () => {
      const [name, code, saves] = [randomName(), new GameCode(), new Saves(this.source)];
      const missing = new Set<string>();
      const files = gameFiles(saves.source, code, (what) => missing.add(what));
      this.#editions.set(name, { code, files, saves, missing });
      for (const old of [...this.#editions.keys()].slice(0, -MOST_EDITIONS))
        this.#editions.delete(old);
      return { edition: name, domain: this.domain, entry: this.source.entry };
    },
    report: async ({ edition, tallies, unseen }) => {
      const { code, missing } = this.named(edition);
      const played: Played = { tallies, changedFrames: 0, unseen: new Set(unseen), missing };
      const { findings, notes } = reportOnPage(code, played, this.settings);
      return { findings, notes: [...notes, missingFiles(played).trim()].filter(Boolean) };
    },
    locate: async ({ edition, mishap }) => ({
      place: placeOfMishap(this.named(edition).code, mishap),
    }),
    saved: async ({ edition }, hasLeft) => ({
      file: await this.#editions.get(edition)?.saves.next(hasLeft),
    }),
  };
}
