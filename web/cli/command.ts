// What a command is, and the table of them. Each is loaded only when it is asked for.
import type { Arguments, Flags } from "./flags.js";

export const EXIT = { fine: 0, failed: 1, badInput: 2, bug: 70 } as const;

export interface Command {
  /** What follows the command's name, such as "FILE [options]". */
  usage: string;
  /** More than the table's summary, for the command's own help. */
  about?: string;
  flags: Flags;
  /** Whether every setting of a lane is a flag too; see `settingsIn`. */
  takesSettings?: boolean;
  /** The fewest and the most arguments that are not flags. Default: none. */
  operands?: [fewest: number, most: number];
  /** Arguments, without the program's name. */
  examples: string[];
  /** Returns the exit status. An InputError becomes a message and `EXIT.badInput`. */
  main(args: Arguments): Promise<number>;
}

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
  frames: {
    summary: "Summarise a capture of frame times, or a list of timestamps",
    load: () => import("./commands/frames.js"),
  },
  compare: {
    summary: "Compare machines' cards, and merge them into a gallery",
    load: () => import("./commands/compare.js"),
  },
  serve: {
    summary: "Serve the playground and the guide on this computer",
    load: () => import("./commands/serve.js"),
  },
};
