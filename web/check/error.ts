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
