// All the input since the game began, in game time. Every lane plays from this one list.
import type { Input, InputEvent, PointerInput, Recording, WindowSize } from "../../probe/input.js";

/** Times are kept to a hundredth of a ms, which keeps a saved file short. */
const STEPS_A_MS = 100;

/** A gaming mouse reports 1,000 times a second. Moves closer together than this become one. */
const LEAST_MOVE_MS = 4;

function merge(move: PointerInput, next: PointerInput): void {
  const { movementX = 0, movementY = 0 } = move;
  Object.assign(move, next);
  if (next.movementX !== undefined) move.movementX = movementX + next.movementX;
  if (next.movementY !== undefined) move.movementY = movementY + next.movementY;
}

export class Tape {
  constructor(readonly events: InputEvent[] = []) {}

  get lastMs(): number {
    return this.events.at(-1)?.ms ?? 0;
  }

  /** Adds an event just after `ms`. Events up to `sentMs` may be with a lane already, and stay. */
  add(input: Input, ms: number, sentMs = ms): void {
    const last = this.events.at(-1);
    const isSameMove =
      input.type === "pointermove" &&
      last?.type === "pointermove" &&
      last.finger === input.finger &&
      last.ms > sentMs &&
      ms - last.ms < LEAST_MOVE_MS;
    if (isSameMove) {
      merge(last, input);
      return;
    }
    const justAfterMs = Math.ceil(ms * STEPS_A_MS + 0.5) / STEPS_A_MS;
    this.events.push({ ms: Math.max(this.lastMs, justAfterMs), ...input });
  }

  /** As `check --input` reads it, with one event on each line. */
  text(seconds: number, window: WindowSize): string {
    const head: Omit<Recording, "events"> = { version: 1, seconds, window };
    const lines = this.events
      .filter(({ ms }) => ms <= 1000 * seconds)
      .map((event) => JSON.stringify(event))
      .join(",\n");
    return `${JSON.stringify(head).slice(0, -1)},"events":[\n${lines}\n]}\n`;
  }
}
