// Plays a game on one display, in one tab, through as many lives as it takes.
import type { Page } from "puppeteer-core";
import { GameError, whereIn } from "../../check/error.js";
import {
  FEWEST_MOVING_FRAMES,
  missingFiles,
  type Played,
  placeOfMishap,
} from "../../check/page/report.js";
import { framesOf, type RunName, ratesFor } from "../../check/page/runs.js";
import type { GameCode } from "../../probe/game-code.js";
import type { InputEvent } from "../../probe/input.js";
import {
  type Legacy,
  type Mishap,
  type Outcome,
  type Player,
  SEED,
  type Setup,
  type Tallies,
} from "../../probe/messages.js";
import { HOOKS } from "../../probe/site.js";
import { Stretches } from "../../probe/stretches.js";

const STRETCH_MS = 500;

/**
 * A loop that takes this long is endless. The probe ends those in the game's own code. A game that
 * works out its music as it starts takes 3 s or more on a busy machine, with four copies running.
 */
const PATIENCE_MS = 15_000;

/** A page that says nothing for this long has hung somewhere else. */
const LONGEST_SILENCE_MS = 45_000;

/** Loading a page costs as much as seconds of play, so a game gets about one life a second. */
const LIVES_A_SECOND = 1;

/** A game that has moved, and then stands still this long whatever is pressed, is over. */
const GAME_OVER_MS = 3000;

/** Frames here come faster than the browser tidies up after them, by about 40 kB a second. */
const TIDY_UP_MS = 60_000;

export interface Job {
  /** Whether to load the page again when the game is over, which recorded input must not. */
  restarts: boolean;
  code: GameCode;
  played: Played;
  designFps: number;
  seconds: number;
  /** How many different files have been asked for. While that grows, a page is still loading. */
  filesAsked(): number;
  /** The input, which can be chosen only once the game's scripts have been read. */
  input(): InputEvent[];
  /** Hears how many ms have just been played. */
  onPlayed(ms: number): void;
}

export class PageRun {
  #legacy: Legacy | undefined;
  #setupScript: string | undefined;
  #draws = false;

  constructor(
    private readonly page: Page,
    private readonly run: RunName,
    private readonly job: Job,
  ) {}

  #blame(what: string, detail = ""): GameError {
    const fps = ratesFor(this.job.designFps)[this.run];
    const display = this.run === "probe" ? `uneven frames that average ${fps} fps` : `${fps} fps`;
    const frame = this.#legacy?.frames ?? 0;
    return new GameError(`${what} ${whereIn(display, frame)}${detail}`, display, frame, undefined);
  }

  async #inTime<Result>(work: Promise<Result>): Promise<Result> {
    let watchdog: NodeJS.Timeout | undefined;
    let asked = this.job.filesAsked();
    const hang = new Promise<never>((_, fail) => {
      watchdog = setInterval(() => {
        if (this.job.filesAsked() === asked)
          fail(this.#blame(`the page hung for ${LONGEST_SILENCE_MS / 1000} s`));
        asked = this.job.filesAsked();
      }, LONGEST_SILENCE_MS);
    });
    const crash = (error: Error) =>
      Promise.reject(this.#blame("the page crashed or left", `: ${error.message}`));
    return Promise.race([work.catch(crash), hang]).finally(() => clearInterval(watchdog));
  }

  #call<Name extends keyof Player>(name: Name, given: Parameters<Player[Name]>[0]) {
    const call = this.page.evaluate(`${HOOKS}.player.${name}(${JSON.stringify(given)})`);
    return this.#inTime(
      call as ReturnType<Player[Name]> as Promise<Awaited<ReturnType<Player[Name]>>>,
    );
  }

  async #begin(url: string, tallies: Tallies = []): Promise<void> {
    const { page } = this;
    const setup: Setup = {
      seed: SEED,
      draws: this.#draws,
      hasSound: false,
      patienceMs: PATIENCE_MS,
      legacy: this.#legacy,
    };
    if (this.#setupScript) await page.removeScriptToEvaluateOnNewDocument(this.#setupScript);
    const script = `if (window === top) name = ${JSON.stringify(JSON.stringify(setup))}`;
    this.#setupScript = (await page.evaluateOnNewDocument(script)).identifier;
    await this.#inTime<unknown>(
      page.url() === url ? page.reload({ timeout: 0 }) : page.goto(url, { timeout: 0 }),
    );
    await this.#call("resume", tallies);
  }

  #check(mishap: Mishap | undefined): void {
    if (this.job.code.refusal) throw this.job.code.refusal;
    const place = mishap && placeOfMishap(this.job.code, mishap);
    if (!mishap || !place) return;
    const what = mishap.site === undefined ? "the game threw" : "the game hung";
    const detail = `: ${mishap.message}.${missingFiles(this.job.played)}\n${place.file}:${place.line}   ${place.code}`;
    throw this.#blame(what, detail);
  }

  async play(url: string): Promise<void> {
    const { played, seconds, designFps, onPlayed } = this.job;
    const session = await this.page.createCDPSession();
    await this.#begin(url);
    const stretches = new Stretches(framesOf(this.run, designFps), this.job.input());
    const endMs = 1000 * seconds;
    let [lives, changedFrames, changedBefore, ms, movedMs] = [1, 0, 0, 0, Infinity];
    while (ms < endMs && lives <= 1 + LIVES_A_SECOND * seconds) {
      const lastMs = stretches.frameFrom(Math.min(ms + STRETCH_MS, endMs));
      const isOver = this.job.restarts && ms - movedMs > GAME_OVER_MS;
      const stretch = { ...stretches.upTo(lastMs), wantsTallies: isOver || lastMs >= endMs };
      const outcome: Outcome = await this.#call("play", stretch);
      if (outcome.needsDrawing) {
        [this.#draws, this.#legacy] = [true, undefined];
        onPlayed(-ms);
        return this.play(url);
      }
      this.#legacy = outcome.legacy;
      this.#check(outcome.mishap);
      onPlayed(outcome.legacy.ms - ms);
      if (outcome.legacy.ms % TIDY_UP_MS < ms % TIDY_UP_MS)
        await session.send("HeapProfiler.collectGarbage");
      ms = outcome.legacy.ms;
      stretches.markPlayed(ms);
      changedFrames += outcome.changedFrames;
      played.tallies[this.run] = outcome.tallies ?? played.tallies[this.run];
      for (const what of outcome.unseen) played.unseen.add(what);
      // A title or a countdown changes a few times, and must be waited out.
      const hasMoved = changedFrames - changedBefore >= FEWEST_MOVING_FRAMES;
      if (hasMoved && outcome.changedFrames > 0) movedMs = ms;
      const next = outcome.leftFor ?? (isOver && movedMs < ms ? this.page.url() : undefined);
      if (next && ms < endMs) {
        [lives, changedBefore, movedMs] = [lives + 1, changedFrames, Infinity];
        await this.#begin(next, outcome.tallies);
      }
    }
    played.changedFrames = Math.min(played.changedFrames, changedFrames);
  }
}
