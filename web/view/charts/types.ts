// What a figure and its chart expect of each other. They are in different scripts.
import type { Lane } from "../../core/lane.js";
import type { runInSlices } from "../../core/run.js";
import type { sharedCore } from "../../core/wasm.js";
import type { Simulation } from "../../experiment/simulation.js";
import type { createClock, Frame } from "../../loop/index.js";

/** The chart script carries no WebAssembly, so the figure lends it these. */
export interface Tools {
  Lane: typeof Lane;
  runInSlices: typeof runInSlices;
  sharedCore: typeof sharedCore;
  createClock: typeof createClock;
}

export interface LiveChart {
  /** Called a few times a second while the chart is in view. Slow work returns a promise. */
  update(simulation: Simulation): unknown;
  /** Called for each of the page's frames while the figure runs. */
  tick?(frame: Frame): void;
  /** The chart has left the view, and should stop any work of its own. */
  rest?(): void;
  destroy(): void;
}
