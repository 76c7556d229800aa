// What every command provides, and the exit statuses. command-list.ts names the commands.
import type { Arguments, Flags } from "./flags.js";

export const EXIT = { fine: 0, failed: 1, badInput: 2, bug: 70 } as const;

export interface Command {
  /** What follows the command's name, such as "FILE [options]". */
  usage: string;
  /** More than the summary in the list of commands, for the command's own help. */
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
