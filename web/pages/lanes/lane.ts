// One copy of the game, in an iframe, which follows the conductor's clock through all its lives.
import type { InputEvent } from "../../probe/input.js";
import {
  type Answer,
  type FromLane,
  HELLO,
  type ToLane,
  type Uses,
} from "../../probe/lane-messages.js";
import type { Layout, Legacy, Mishap, Outcome, Setup, Tallies } from "../../probe/messages.js";
import { Stretches } from "../../probe/stretches.js";
import { INSTANT_MS } from "../../time/virtual-time.js";
import { h } from "../../view/dom.js";

/** Measuring makes the game's page lay itself out, so it is done this often at most, in game time. */
const LAYOUT_EVERY_MS = 1000;

export interface LanePlan {
  title: string;
  setup: Setup;
  frames: Generator<number, never>;
  events: readonly InputEvent[];
  /** Where its iframe goes. */
  holder: HTMLElement;
  load(frame: HTMLIFrameElement, leftFor?: string): void;
  /** The sites whose values are wanted now. */
  plotted(): number[];
  onOutcome(outcome: Outcome): void;
  onMishap(mishap: Mishap): void;
  onLayout(layout: Layout): void;
  /** The game has read pixels that this lane did not draw. The lane is of no more use. */
  onBlind(): void;
}

export class Lane {
  /** The game time that it has been shown to have reached. */
  reachedMs = 0;
  /** Whether its page is loading: at the start, or because the game has reloaded itself. */
  isLoading = true;
  uses: Uses = { wheel: false, lock: false };
  tallies: Tallies | undefined;
  /** Set it to have `tallies` brought up to date. It is cleared once they are. */
  wantsTallies = false;
  readonly #stretches: Stretches;
  readonly #stop = new AbortController();
  #frame: HTMLIFrameElement | undefined;
  #port: MessagePort | undefined;
  #legacy: Legacy | undefined;
  #onGreeted: (() => void) | undefined;
  #goalMs = 0;
  #askedMs = 0;
  #layoutDueMs = 0;
  #isAudible = false;
  /** When it was last asked for something that it has not yet answered. */
  #busySinceMs: number | undefined;

  constructor(readonly plan: LanePlan) {
    this.#stretches = new Stretches(plan.frames, plan.events);
    addEventListener("message", (event) => this.#onHello(event), { signal: this.#stop.signal });
  }

  /** Loads the game. `onGreeted` hears that the probe has run, and the game's scripts are next. */
  start(onGreeted?: () => void): void {
    this.#onGreeted = onGreeted;
    this.#beginLife();
  }

  /** How long it has kept the other lanes waiting, in real ms. */
  get silentMs(): number {
    return performance.now() - (this.#busySinceMs ?? Infinity);
  }

  nextFrameAfter(ms: number): number {
    return this.#stretches.frameFrom(ms + INSTANT_MS);
  }

  /** Plays every frame up to `ms`, as soon as the page is free. */
  follow(ms: number): void {
    this.#goalMs = ms;
    if (this.isLoading || this.#busySinceMs !== undefined) return;
    const stretch = this.#stretches.upTo(ms);
    if (stretch.framesMs.length === 0 && !this.wantsTallies) {
      this.reachedMs = ms;
      return;
    }
    const wantsLayout = ms >= this.#layoutDueMs;
    if (wantsLayout) this.#layoutDueMs = ms + LAYOUT_EVERY_MS;
    this.#askedMs = ms;
    const play = { ...stretch, plotted: this.plan.plotted(), wantsTallies: this.wantsTallies };
    this.#ask({ play, wantsLayout });
  }

  /** It has no effect on a lane without sound. */
  setAudible(isWanted: boolean): void {
    const isAudible = isWanted && this.plan.setup.hasSound;
    if (isAudible !== this.#isAudible) this.#port?.postMessage({ isAudible } satisfies ToLane);
    this.#isAudible = isAudible;
  }

  /** Its last picture stays in the holder, until a later lane has one to show there. */
  stop(): void {
    this.#stop.abort();
    this.setAudible(false);
    this.#port?.close();
    this.plan.frames.return(undefined as never);
    if (this.#frame?.classList.contains("loading")) this.#frame.remove();
  }

  #ask(message: ToLane): void {
    this.#busySinceMs = performance.now();
    this.#port?.postMessage(message);
  }

  #beginLife(leftFor?: string): void {
    const { title, setup, holder, load } = this.plan;
    const name = JSON.stringify({ ...setup, legacy: this.#legacy });
    this.setAudible(false);
    this.#port?.close();
    this.#port = undefined;
    this.isLoading = true;
    this.#busySinceMs = performance.now();
    if (this.#frame?.classList.contains("loading")) this.#frame.remove();
    const look = { className: "loading", tabIndex: -1, scrolling: "no", "aria-hidden": "true" };
    this.#frame = h("iframe", { name, title, allow: "autoplay *", ...look });
    load(this.#frame, leftFor);
    holder.append(this.#frame);
  }

  #onHello({ source, data, ports: [port] }: MessageEvent): void {
    if (!port || source !== this.#frame?.contentWindow || !data?.[HELLO]) return;
    // Without the Navigation API a game really does leave, and its new page knows nothing of the old.
    if (this.#port) {
      this.#beginLife(String(data[HELLO]));
      return;
    }
    this.#port = port;
    port.onmessage = ({ data }: MessageEvent<FromLane>) =>
      "endless" in data ? this.plan.onMishap(data.endless) : this.#onAnswer(data);
    port.postMessage({ isAudible: this.#isAudible } satisfies ToLane);
    this.#ask({ resume: this.tallies ?? [] });
    this.#onGreeted?.();
    this.#onGreeted = undefined;
  }

  #onAnswer({ outcome, layout, uses }: Answer): void {
    this.uses = uses;
    if (outcome?.needsDrawing) {
      this.plan.onBlind();
      return;
    }
    this.#busySinceMs = undefined;
    this.isLoading = false;
    if (outcome) {
      this.#legacy = outcome.legacy;
      this.#stretches.markPlayed(outcome.legacy.ms);
      this.reachedMs = outcome.leftFor ? outcome.legacy.ms : this.#askedMs;
      this.tallies = outcome.tallies ?? this.tallies;
      this.wantsTallies &&= !outcome.tallies;
      this.#showFrame();
      this.plan.onOutcome(outcome);
      if (outcome.mishap) this.plan.onMishap(outcome.mishap);
    }
    if (layout) this.plan.onLayout(layout);
    if (this.#stop.signal.aborted) return;
    if (outcome?.leftFor) this.#beginLife(outcome.leftFor);
    else this.follow(this.#goalMs);
  }

  /** A new page is shown only once it has drawn, so that a reload does not flash. */
  #showFrame(): void {
    if (!this.#frame?.classList.contains("loading")) return;
    this.#frame.classList.remove("loading");
    while (this.#frame.previousSibling) this.#frame.previousSibling.remove();
  }
}
