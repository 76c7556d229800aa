import { InputError } from "../core/errors.js";

/** A game's own code threw. `cause` is what it threw. */
export class GameError extends InputError {
  override name = "GameError";
  /** The display's name. */
  readonly display: string;
  /** Counted from 1; 0 is before the first frame. */
  readonly frame: number;

  constructor(message: string, display: string, frame: number, cause: unknown) {
    super(message, { cause });
    this.display = display;
    this.frame = frame;
  }
}

/** Such as "on 60 fps, in frame 3 (0.05 s, dt 0.01667)". */
export function whereIn(display: string, frame: number, times?: ArrayLike<number>): string {
  if (frame <= 0) return `on ${display}, before frame 1`;
  const [now = 0, before = 0] = [times?.[frame], times?.[frame - 1]];
  const when = times ? ` (${+now.toPrecision(4)} s, dt ${+(now - before).toPrecision(4)})` : "";
  return `on ${display}, in frame ${frame}${when}`;
}

export const describeThrown = (thrown: unknown): string =>
  typeof thrown === "object" && thrown !== null && "message" in thrown
    ? String(thrown.message)
    : String(JSON.stringify(thrown));
