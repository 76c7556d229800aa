// timestep-lab-pace.js. Placed before a game that counts frames, it gives that game 60 frames a
// second (or `data-hz`) on any display. docs/pace.md is its manual.

import { pace } from "./pace/install.js";

const hzText = document.currentScript?.dataset.hz ?? "60";
const hz = Number(hzText);
if (!(hz >= 1 && hz <= 1000)) {
  throw new RangeError(`timestep-lab-pace: data-hz must be from 1 to 1000, not "${hzText}"`);
}

pace(hz);
