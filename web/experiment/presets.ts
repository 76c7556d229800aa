// Each preset is the attributes that a writer would put on a <timestep-lab> element.
import { FIREFOX_FRAMES } from "./recordings.js";

const TRANSPORT = "play restart scrub";
const RATES = "fps:30; fps:60; fps:144";

export const PRESETS: Record<string, Record<string, string>> = {
  "per-frame": {
    scene: "race",
    loop: "per-frame",
    seconds: "4",
    lanes: RATES,
    controls: `${TRANSPORT} loop:per-frame|variable`,
  },
  drift: {
    lanes: `${RATES}; fps:240; display:screen`,
    controls: `${TRANSPORT} integrator:explicit|semi-implicit|verlet`,
  },
  energy: {
    scene: "spring",
    rate: "0.5",
    seconds: "5",
    lanes: "integrator:explicit; integrator:semi-implicit; integrator:verlet",
    charts: "energy-ratio",
    controls: `${TRANSPORT} fps:10..240`,
  },
  orbit: {
    scene: "orbit",
    fps: "20",
    eccentricity: "0.6",
    seconds: "60",
    rate: "3",
    lanes: "integrator:verlet; integrator:rk4",
    charts: "energy-ratio",
    controls: `${TRANSPORT} fps:15..120`,
  },
  bounce: {
    scene: "bounce",
    height: "1.5",
    restitution: "0.85",
    seconds: "6",
    lanes:
      "fps:30, label:30 fps; fps:48, label:48 fps; fps:60, label:60 fps; " +
      "fps:30, integrator:verlet, contact:swept, label:30 fps%2C Verlet%2C swept",
    controls: `${TRANSPORT} height:0.5..10`,
  },
  tunnelling: {
    scene: "tunnel",
    fps: "20",
    seconds: "2.5",
    rate: "0.5",
    lanes:
      "label:No cure; loop:capped, label:dt cap; contact:swept, label:Sweep; loop:accumulator, label:Fixed step",
    charts: "scan",
    controls: `${TRANSPORT} fps:4..60 speed:0..40`,
  },
  accumulator: {
    scene: "race",
    loop: "accumulator",
    seconds: "0.5",
    rate: "0.05",
    lanes: RATES,
    charts: "loop",
    controls: "play restart frame scrub loop:accumulator|paced",
  },
  interpolation: {
    scene: "race",
    loop: "paced",
    fps: "144",
    seconds: "0.4",
    rate: "0.05",
    lanes: "presentation:latest; presentation:interpolate; presentation:extrapolate",
    controls: "play restart frame scrub step-hz:10..144",
  },
  spiral: {
    scene: "race",
    loop: "accumulator",
    "max-frame-ms": "off",
    "step-cost-ms": "20",
    "render-cost-ms": "4",
    "hitch-ms": "500",
    lanes:
      "step-hz:30, label:30 Hz steps; label:60 Hz steps; max-steps:5, label:60 Hz%2C at most 5 a frame",
    charts: "spiral",
    controls: `${TRANSPORT} hitch step-cost-ms:0..30`,
  },
  "step-size": {
    scene: "spring",
    seconds: "2",
    rate: "0.3",
    fps: "30",
    lanes: "integrator:explicit; integrator:semi-implicit; integrator:verlet; integrator:rk4",
    charts: "error-by-step cost-by-step",
    controls: `${TRANSPORT} fps:10..1000`,
  },
  "hidden-tab": {
    scene: "race",
    seconds: "8",
    "hide-ms": "3000",
    "trouble-at": "2",
    lanes: "when-hidden:run, label:No cap; when-hidden:run, loop:capped, label:dt cap; label:Pause",
    controls: `${TRANSPORT} hide`,
  },
  clocks: {
    scene: "race",
    display: "screen",
    seconds: "8",
    "trouble-at": "3",
    lanes: "label:Frame timestamps; clock-tick-ms:1, clock-jump-ms:-2000, label:Date.now()",
    charts: "clocks",
    controls: TRANSPORT,
  },
  jump: {
    scene: "jump",
    seconds: "20",
    lanes: RATES,
    controls: `${TRANSPORT} loop:variable|paced integrator:semi-implicit|verlet jump-speed gravity`,
  },
  damping: {
    scene: "follow",
    seconds: "1",
    rate: "0.3",
    lanes: RATES,
    controls: `${TRANSPORT} smoothing`,
  },
  stutter: {
    scene: "race",
    seconds: "9",
    lap: "1",
    lanes:
      `loop:accumulator, label:Firefox recording%2C accumulator, frames:${FIREFOX_FRAMES}; ` +
      `loop:paced, label:Firefox recording%2C paced, frames:${FIREFOX_FRAMES}; ` +
      "display:screen, loop:accumulator, label:This screen%2C accumulator; " +
      "display:screen, loop:paced, label:This screen%2C paced",
    controls: `${TRANSPORT} slow`,
  },
  swarm: {
    scene: "swarm",
    bodies: "200000",
    seconds: "30",
    integrator: "verlet",
    contact: "swept",
    controls: `${TRANSPORT} bodies:1000..1000000 integrator:explicit|semi-implicit|verlet`,
  },
};
