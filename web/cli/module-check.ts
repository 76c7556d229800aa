// Checks a module in a thread of its own, and ends the thread if the game hangs or eats memory.
import { join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { describeThrown, GameError, whereIn } from "../check/error.js";
import type { CheckOptions, CheckReport } from "../check/types.js";
import { InputError } from "../core/errors.js";
import type { Job, News } from "./module-thread.js";

/** No game takes this long over one frame. Loading, and `init()`, may take longer. */
const LONGEST_FRAME_MS = 3000;
const LONGEST_LOAD_MS = 8000;

/** An array that never stops growing ends the whole process at about 1.5 GB, so this comes first. */
const MOST_GROWTH_MB = 768;

/** The check's own tables reach 2 GB in a run of an hour. */
const MOST_MEMORY_MB = 4096;
const MOST_HEAP_MB = 1024;

const LOOK_EVERY_MS = 20;

/** Watches the frame that the thread is in, from outside it. */
class Watchdog {
  /** The frame; 0 while the module loads or starts, and -1 while the judge is at work. */
  readonly heartbeat = new Int32Array(new SharedArrayBuffer(4));
  display: string | undefined;
  #seen = { place: "", sinceMs: 0, memoryMb: 0 };

  /** What is wrong, if anything. */
  look(): string | undefined {
    const frame = this.heartbeat[0] as number;
    const place = `${this.display} ${frame}`;
    const [nowMs, memoryMb] = [performance.now(), process.memoryUsage.rss() / 2 ** 20];
    if (place !== this.#seen.place) this.#seen = { place, sinceMs: nowMs, memoryMb };
    if (frame < 0) return undefined;
    if (memoryMb - this.#seen.memoryMb > MOST_GROWTH_MB || memoryMb > MOST_MEMORY_MB) {
      return "ran out of memory";
    }
    const longestMs = frame > 0 ? LONGEST_FRAME_MS : LONGEST_LOAD_MS;
    return nowMs - this.#seen.sinceMs > longestMs
      ? `did not return within ${longestMs / 1000} s`
      : undefined;
  }

  blame(what: string): InputError {
    if (!this.display) return new InputError(`the game ${what} while it was loading`);
    const frame = Math.max(0, this.heartbeat[0] as number);
    const message = `the game ${what} ${whereIn(this.display, frame)}`;
    return new GameError(message, this.display, frame, undefined);
  }
}

export function checkModuleFile(
  path: string,
  { onProgress, ...options }: CheckOptions,
): Promise<CheckReport> {
  const watchdog = new Watchdog();
  const job: Job = { path: resolve(path), options, heartbeat: watchdog.heartbeat };
  const thread = new Worker(join(__dirname, "module-thread.cjs"), {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MB },
    stdout: true,
  });
  thread.stdout.pipe(process.stderr);
  let looking: NodeJS.Timeout;
  return new Promise<CheckReport>((done, fail) => {
    looking = setInterval(() => {
      const wrong = watchdog.look();
      if (wrong) fail(watchdog.blame(wrong));
    }, LOOK_EVERY_MS);
    thread.on("message", (news: News) => {
      if ("display" in news) watchdog.display = news.display;
      else if ("progress" in news) onProgress?.(news.progress);
      else if ("report" in news) done(news.report);
      else if ("bug" in news) fail(new Error(news.bug));
      else if (!news.at) fail(new InputError(news.refusal));
      else fail(new GameError(news.refusal, news.at.display, news.at.frame, undefined));
    });
    thread.on("error", (error: NodeJS.ErrnoException) => {
      const isFull = error?.code === "ERR_WORKER_OUT_OF_MEMORY";
      fail(watchdog.blame(isFull ? "ran out of memory" : `threw "${describeThrown(error)}"`));
    });
    thread.on("exit", () => {
      fail(watchdog.blame("ended the process, or waited for something that never came,"));
    });
  }).finally(() => {
    clearInterval(looking);
    thread.terminate();
  });
}
