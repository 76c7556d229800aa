// Every command. Each is loaded only when it is asked for, so that none slows another's start.
import type { Command } from "./command.js";

interface Entry {
  summary: string;
  load(): Promise<{ command: Command }>;
}

export const COMMANDS: Record<string, Entry> = {
  run: {
    summary: "Run one scene on one display, and compare it with the exact answer",
    load: () => import("./commands/run.js"),
  },
  sweep: {
    summary: "Run a scene again for each value of one setting",
    load: () => import("./commands/sweep.js"),
  },
  tables: {
    summary: "Compute the tables of the classic experiments",
    load: () => import("./commands/tables.js"),
  },
  check: {
    summary: "Find out whether your own game's update depends on the frame rate",
    load: () => import("./commands/check.js"),
  },
  watch: {
    summary: "Play your own game at three frame rates at once, and fix it while it runs",
    load: () => import("./commands/watch.js"),
  },
  frames: {
    summary: "Summarise a capture of frame times, or a list of timestamps",
    load: () => import("./commands/frames.js"),
  },
  compare: {
    summary: "Compare machines' cards, and merge them into a gallery",
    load: () => import("./commands/compare.js"),
  },
  collect: {
    summary: "Serve the site, and gather the cards that its visitors send",
    load: () => import("./commands/collect.js"),
  },
  serve: {
    summary: "Serve the playground and the guide on this computer",
    load: () => import("./commands/serve.js"),
  },
};
