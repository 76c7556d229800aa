// The element as a host page's TypeScript sees it.
import type { Result } from "../core/run.js";
import type { Settings } from "../generated/schema.js";

export interface LaneResult extends Result {
  label: string;
}

export interface TimestepLabEvents {
  play: CustomEvent<null>;
  pause: CustomEvent<null>;
  restart: CustomEvent<null>;
  /** Every lane has reached the end of the run. */
  finish: CustomEvent<null>;
  /** The reader used a control, and the attribute of that name now has this value. */
  change: CustomEvent<{ key: keyof Settings; value: Settings[keyof Settings] }>;
  error: CustomEvent<{ message: string }>;
}

export interface TimestepLabElement extends HTMLElement {
  readonly isPlaying: boolean;
  /** Why the figure cannot run, or null. */
  readonly error: string | null;
  /** Each lane as it is now. */
  readonly results: LaneResult[];
  play(): void;
  pause(): void;
  restart(): void;
  /** Pauses, and goes to this moment of the run. Resolves once `results` are those of that moment. */
  seek(seconds: number): Promise<void>;
  addEventListener<Type extends keyof TimestepLabEvents>(
    type: Type,
    listener: (event: TimestepLabEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...args: Parameters<HTMLElement["addEventListener"]>): void;
  removeEventListener<Type extends keyof TimestepLabEvents>(
    type: Type,
    listener: (event: TimestepLabEvents[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...args: Parameters<HTMLElement["removeEventListener"]>): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "timestep-lab": TimestepLabElement;
  }
}
