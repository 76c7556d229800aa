/** `Infinity` turns a limit off. */
export interface ClockOptions {
  /** Steps per simulated second. Default 60. */
  stepHz?: number;
  /** A longer frame is cut to this and the rest is dropped. Default 250. */
  maxFrameMs?: number;
  /** Steps beyond this many in one frame are dropped. Default: no limit. */
  maxSteps?: number;
  /** The most frames a second that are worth drawing. Default: no limit. */
  renderHz?: number;
  /** Gives an input the same tick at every frame rate, for up to a step more delay. Default false. */
  lockstepInput?: boolean;
  /** Called for each frame that drops time. Default: one console warning. */
  onDrop?: (frame: Frame) => void;
}

/** What to do in one frame. */
export interface Frame {
  /** How many fixed steps to run. */
  steps: number;
  /** The number of the first of them, counted from 0. */
  tick: number;
  /** How far to draw from the previous state to the newest, 0 to 1. */
  alpha: number;
  /** False when `renderHz` skips this frame. */
  render: boolean;
  /** How far drawn time has moved since the last draw: the dt for animation. 0 if not drawn. */
  advanceMs: number;
  /** The time since the last timestamp, as measured; 0 across a pause. */
  rawMs: number;
  /** Time that the limits discarded. */
  droppedMs: number;
  /** Time that passed while paused or hidden. */
  hiddenMs: number;
  /** The timestamp that was passed in. */
  timestampMs: number;
}

/** Where all the time went: wall = simulated + dropped + hidden + pending - gained. */
export interface Ledger {
  /** Passed on the timestamps, multiplied by the time scale. */
  wallMs: number;
  simulatedMs: number;
  droppedMs: number;
  hiddenMs: number;
  /** Drawn by alpha, and not yet run as a step. */
  pendingMs: number;
  /** Smoothing's lead over the timestamps, or its lag if negative. */
  gainedMs: number;
}

export interface Diagnosis {
  /** `throttled`: frames are slow with time to spare. `overloaded`: the game makes them late. */
  state: "measuring" | "steady" | "variable" | "throttled" | "overloaded";
  /** The rate that frames keep to, or 0 if there is none. */
  refreshHz: number;
  /** Frames a second, lately. */
  fps: number;
  /** The timestamps' resolution, or 0 if too fine to see. */
  clockTickMs: number;
  /** Refreshes that passed with no frame, since the start. */
  missedFrames: number;
  /** The share of time not dropped, lately: 1 is full speed. */
  speed: number;
}

export interface Clock {
  /** The length of a step in seconds. */
  readonly dt: number;
  /** Call once a frame with its timestamp. The first call starts the clock. */
  frame(timestampMs: number): Frame;
  /** Time from the last frame before a pause to the first frame after it is booked as hidden. */
  pause(): void;
  /**
   * Pauses from inside a step. Leave out the `stepsLeft` in the frame, and draw with an alpha of 0.
   * Their time is returned in ms, and is booked as hidden.
   */
  pauseEarly(stepsLeft: number): number;
  resume(): void;
  /** 0.5 is slow motion: half as many steps, each as long as before. */
  setTimeScale(scale: number): void;
  /** The tick that holds an input's timestamp plus 2 ms, or else the first not yet planned. */
  tickAt(timestampMs: number): number;
  /** How long this frame's steps and drawing took, to tell throttling from overload. */
  reportWork(workMs: number): void;
  ledger(): Ledger;
  diagnose(): Diagnosis;
}

export interface LoopOptions<Input = unknown> extends ClockOptions {
  /** Runs one step of `dt` seconds, with the inputs that fall in it. */
  update?(dt: number, tick: number, inputs: readonly Input[]): void;
  /** Draws. It is also called while paused, but not while the tab is hidden. */
  render?(alpha: number, frame: Frame): void;
  /**
   * `"run"` keeps stepping in a hidden tab and catches up on return, as a multiplayer game must.
   * `maxFrameMs` then defaults to no limit, as it does on a server. Default `"pause"`.
   */
  whenHidden?: "pause" | "run";
}

export interface Loop<Input = unknown>
  extends Pick<Clock, "pause" | "resume" | "setTimeScale" | "ledger" | "diagnose"> {
  /**
   * Hands `value` to an update of the next frame that steps; `timestampMs` (default: now) chooses
   * which. Between `pause()` and `resume()` it is discarded.
   */
  input(value: Input, timestampMs?: number): void;
  /** Ends the loop for good and removes its listener. */
  stop(): void;
}
