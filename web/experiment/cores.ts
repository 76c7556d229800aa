// Which instance of the core a simulation runs in. WebAssembly memory never shrinks, so one of its
// own lets a million bodies' memory go when they do. But each instance reserves 8 GB of addresses,
// and Chromium runs out of those at 125.
import { Core } from "../core/wasm.js";

/** This leaves room for the host page's own WebAssembly, and for other pages in the process. */
const MOST_CORES = 24;

let cores: WeakRef<Core>[] = [];

/** A new instance or, while there are too many, a share of the newest. */
export function coreForSimulation(): Core {
  cores = cores.filter((core) => core.deref());
  if (cores.length < MOST_CORES) cores.push(new WeakRef(new Core()));
  return cores.at(-1)?.deref() as Core;
}
