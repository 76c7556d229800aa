// timestep-lab/testing: plays one of the core's displays to a game that has a loop of its own.
import { type DisplayFrame, displayFrames } from "../core/display.js";
import { InputError, quote } from "../core/errors.js";
import type { Options } from "../core/settings.js";
import { PARAMS } from "../generated/schema.js";
import { install, type Page } from "./globals.js";

export type { DisplayFrame };

export interface FakeBrowser {
  /** Plays one frame, and returns it. Undefined once the display has ended. */
  frame(): DisplayFrame | undefined;
  /** Plays every frame in the next `seconds` of true time, and returns how many there were. */
  run(seconds: number): number;
  /** Fires `visibilitychange`. Until `show()`, frames pass without calling back. */
  hide(): void;
  show(): void;
  /** Removes the fakes. Calling it again does nothing. */
  restore(): void;
}

/** Two times closer than this are one instant, rounded two ways. */
const INSTANT_MS = 1e-6;

function setHidden(page: Page, hidden: boolean): void {
  if (page.hidden === hidden) return;
  page.hidden = hidden;
  // A DOM emulator takes only its own kind of event.
  const PageEvent = document.defaultView?.Event ?? Event;
  document.dispatchEvent(new PageEvent("visibilitychange", { bubbles: true }));
}

function play(page: Page, { timestampMs, hiddenMs }: DisplayFrame): void {
  const returnsFromGap = hiddenMs > 0 && !page.hidden;
  if (returnsFromGap) setHidden(page, true);
  page.nowMs = timestampMs;
  if (returnsFromGap) setHidden(page, false);
  if (page.hidden) return;
  // As in a browser: one requested meanwhile waits a frame, and one cancelled meanwhile is skipped.
  for (const [request, callback] of [...page.callbacks]) {
    if (page.callbacks.delete(request)) callback(timestampMs);
  }
}

/**
 * Fakes `requestAnimationFrame`, `performance.now` and `visibilitychange` until `restore()`.
 * Takes the display settings of `run()`, and throws an InputError that names a bad one.
 */
export function fakeBrowser(display: Options = {}): FakeBrowser {
  const isOpenEnded = typeof display === "object" && display !== null && !display.frames;
  const frames = displayFrames(isOpenEnded ? { seconds: PARAMS.seconds.max, ...display } : display);
  const take = () => frames.next().value ?? undefined;
  let next = take();
  let playedToMs = 0;
  const page: Page = { nowMs: next?.timestampMs ?? 0, hidden: false, callbacks: new Map() };
  let uninstall: (() => void) | undefined;
  try {
    uninstall = install(page);
  } catch (error) {
    frames.return();
    throw error;
  }

  function checkInstalled() {
    if (!uninstall) throw new Error("This fake browser was used after restore()");
  }

  function frame() {
    checkInstalled();
    const current = next;
    if (!current) return undefined;
    next = take();
    playedToMs = current.trueMs;
    play(page, current);
    return current;
  }

  function run(seconds: number) {
    checkInstalled();
    if (typeof seconds !== "number" || !(seconds >= 0)) {
      throw new InputError(`run() needs a number of seconds, 0 or more, not ${quote(seconds)}`);
    }
    const untilMs = playedToMs + seconds * 1000;
    let count = 0;
    for (; uninstall && next && next.trueMs <= untilMs + INSTANT_MS; count++) frame();
    playedToMs = untilMs;
    return count;
  }

  function changeVisibility(hidden: boolean) {
    checkInstalled();
    setHidden(page, hidden);
  }

  return {
    frame,
    run,
    hide: () => changeVisibility(true),
    show: () => changeVisibility(false),
    restore() {
      uninstall?.();
      uninstall = undefined;
      frames.return();
    },
  };
}
