// The first script in a game's page: virtual time, the hooks of rewritten code, and a player.
import { pace } from "../../loop/pace/install.js";
import { enter, patchAll, patchFrames } from "../../time/globals.js";
import { Patches } from "../../time/patches.js";
import { VirtualTime } from "../../time/virtual-time.js";
import type { Setup } from "../messages.js";
import { HOOKS } from "../site.js";
import { openBridge } from "./bridge.js";
import { watchDrawing } from "./drawing.js";
import { bePatient, hooks } from "./hooks.js";
import { watchLoading } from "./loading.js";
import { PagePlayer } from "./player.js";
import { isLane } from "./real.js";
import { controlSound } from "./sound.js";
import { standIn } from "./stand-ins.js";

function install(setup: Setup): PagePlayer {
  const legacy = setup.legacy ?? { storage: [{}, {}, {}], ms: 0, frames: 0 };
  // Each life gets other dice, or a game would die the same death every time.
  const seed = setup.seed + Math.floor(legacy.ms / 1000);
  const time = new VirtualTime({ seed, tickMs: setup.clockTickMs });
  const patches = new Patches();
  standIn(patches, legacy.storage);
  controlSound(patches, setup.hasSound);
  watchLoading();
  // Only the check asks whether the picture changes, so a lane on show draws at full speed.
  if (!(isLane && setup.draws)) watchDrawing(setup.draws);
  patchAll(patches, globalThis);
  patchFrames(patches, globalThis);
  patches.define(document.timeline, "currentTime", { get: () => performance.now() });
  // Old games try the prefixed name first.
  patches.set(globalThis, "webkitRequestAnimationFrame", requestAnimationFrame);
  patches.set(globalThis, "webkitCancelAnimationFrame", cancelAnimationFrame);
  enter(time);
  if (setup.pacedHz) pace(setup.pacedHz);
  bePatient(setup.patienceMs);
  return new PagePlayer(time, legacy);
}

// A frame inside the game has no setup, and keeps real time.
if (window.name.startsWith('{"seed"')) {
  const player = install(JSON.parse(window.name));
  Object.defineProperty(globalThis, HOOKS, { value: Object.assign(hooks, { player }) });
  if (isLane) openBridge(player);
}
