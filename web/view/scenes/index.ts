import type { Settings } from "../../generated/schema.js";
import type { Art } from "../art.js";
import { bounce } from "./bounce.js";
import { fall } from "./fall.js";
import { follow } from "./follow.js";
import { jump } from "./jump.js";
import { orbit } from "./orbit.js";
import { race } from "./race.js";
import { spring } from "./spring.js";
import { swarm } from "./swarm.js";
import { tunnel } from "./tunnel.js";

export const ARTS: Record<Settings["scene"], Art> = {
  bounce,
  fall,
  follow,
  jump,
  orbit,
  race,
  spring,
  swarm,
  tunnel,
};
