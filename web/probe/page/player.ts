// Plays stretches of frames and input to the game in this page, under virtual time.
import { INSTANT_MS, type VirtualTime } from "../../time/virtual-time.js";
import type { Legacy, Mishap, Outcome, Player, Stretch, Tallies } from "../messages.js";
import { dispatch, isPageHidden } from "./dispatch.js";
import { hasPictureChanged, needsDrawing } from "./drawing.js";
import { bePatient, EndlessLoop, sites } from "./hooks.js";
import { finishLoading, isLoading } from "./loading.js";
import { isLane, realNow, realWait } from "./real.js";
import { hurryAnimations } from "./real-clocks.js";
import { endFrame, exportTallies, importTallies } from "./sampler.js";
import { unseen } from "./stand-ins.js";
import { nextTurn } from "./turns.js";

/** A game that has not yet asked for a frame gets this long, in real time, for what we cannot see. */
const START_UP_MS = 300;

/** What a site did in the frame that is ending, if it ran. */
function valueOfSite(id: number, ms: number): Outcome["values"] {
  const site = sites[id];
  if (!site?.calls || !Number.isFinite(site.to)) return [];
  const isAmount = /^(function|gate|chance|repeat)$/.test(site.listener.form);
  return [[id, ms, isAmount ? site.calls * site.to : site.to, isAmount]];
}

export class PagePlayer implements Player {
  readonly #legacy: Legacy;
  /** When this life began. The page's own clock starts from zero, as after a real reload. */
  readonly #bornMs: number;
  #mishap: Mishap | undefined;
  #leftFor: string | undefined;
  #hasInput = false;

  constructor(
    private readonly time: VirtualTime,
    legacy: Legacy,
  ) {
    this.#legacy = legacy;
    this.#bornMs = legacy.ms;
    addEventListener("error", ({ error, message, filename, lineno, colno }) => {
      this.#note(error ?? message, `${filename}:${lineno}:${colno}`);
    });
    addEventListener("unhandledrejection", ({ reason }) => {
      // Sound that may not play, and a request that failed, reject in most games and harm none.
      const isOfCode =
        reason instanceof Error &&
        !(reason instanceof DOMException) &&
        !/fetch|network/i.test(reason.message);
      if (isOfCode) this.#note(reason);
    });
    Reflect.get(globalThis, "navigation")?.addEventListener(
      "navigate",
      (event: Event & { destination: { url: string; sameDocument: boolean } }) => {
        const { url, sameDocument } = event.destination;
        if (sameDocument) return;
        event.preventDefault();
        if (new URL(url).origin === location.origin) this.#leftFor ??= url;
      },
    );
    // A sandbox has no Navigation API. Its game is one file, so it can only be reloading.
    if (origin === "null") {
      addEventListener("beforeunload", () => {
        this.#leftFor ??= location.href;
      });
    }
  }

  #note(thrown: unknown, place = ""): void {
    const stack = `${(thrown as Error | undefined)?.stack ?? ""}\n${place}`;
    const where = thrown instanceof EndlessLoop ? { site: thrown.site } : { stack };
    this.#mishap ??= {
      message: thrown instanceof EndlessLoop ? thrown.message : String(thrown),
      ...where,
    };
  }

  async resume(tallies: Tallies): Promise<void> {
    importTallies(tallies, this.#legacy.frames, this.#legacy.ms / 1000);
    if (document.readyState !== "complete") {
      await new Promise((loaded) => addEventListener("load", loaded, { once: true }));
    }
    const { time } = this;
    const sinceMs = realNow();
    do {
      await realWait(2);
      await finishLoading();
    } while (time.frames.size + time.timers.size === 0 && realNow() - sinceMs < START_UP_MS);
  }

  /** As in a browser, an error ends one callback, and promises settle before the next. */
  async #make(calls: Iterable<() => void>): Promise<void> {
    for (const call of calls) {
      bePatient();
      try {
        call();
      } catch (error) {
        this.#note(error);
      }
      await nextTurn();
      if (isLoading()) await finishLoading();
      if (this.#leftFor || this.#mishap?.site !== undefined) return;
    }
  }

  async play({ framesMs, events, plotted = [], wantsTallies }: Stretch): Promise<Outcome> {
    const { time } = this;
    const [startMs, fromMs] = [realNow(), this.#legacy.ms];
    const values: Outcome["values"] = [];
    let [changedFrames, nextEvent] = [0, 0];
    const deliver = async (untilMs: number) => {
      for (
        let event = events[nextEvent];
        event && event.ms <= untilMs;
        event = events[++nextEvent]
      ) {
        const due = event;
        await this.#make(time.advance(Math.max(time.nowMs, due.ms - this.#bornMs)));
        // In a hitch nothing runs. Timers that fall due in it fire once, late.
        if (due.type === "hitch") time.setNow(time.nowMs + due.lengthMs);
        else await this.#make([() => dispatch(due)]);
        this.#hasInput ||= due.type !== "keyup";
      }
    };
    for (const ms of framesMs) {
      await deliver(ms);
      this.#legacy.ms = ms;
      if (ms - this.#bornMs < time.nowMs - INSTANT_MS) continue;
      await this.#make(time.advance(ms - this.#bornMs));
      if (!isPageHidden()) await this.#make(time.frame());
      for (const id of plotted) values.push(...valueOfSite(id, ms));
      endFrame(ms / 1000, this.#hasInput);
      // A menu that answers a click is not yet a game that moves.
      changedFrames += Number(hasPictureChanged() && !this.#hasInput);
      this.#hasInput = false;
      this.#legacy.frames++;
      if (this.#leftFor || this.#mishap?.site !== undefined) break;
    }
    if (!isLane) await hurryAnimations(this.#legacy.ms - fromMs);
    const [mishap, leftFor] = [this.#mishap, this.#leftFor];
    this.#mishap = undefined;
    const tallies = wantsTallies || leftFor ? exportTallies() : undefined;
    const workMs = realNow() - startMs;
    return {
      legacy: this.#legacy,
      leftFor,
      mishap,
      changedFrames,
      needsDrawing: needsDrawing(),
      unseen: [...unseen],
      values,
      tallies,
      workMs,
    };
  }
}
