// timestep-lab-loop.js: the loop for a page with no bundler and no modules.
import { createBlend, createClock, startLoop } from "./index.js";

Object.assign(globalThis, { timestepLabLoop: { createBlend, createClock, startLoop } });
