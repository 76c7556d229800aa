#!/usr/bin/env node
// The timestep-lab command: finds the subcommand, and turns errors into messages and a status.
import manifest from "../../package.json" with { type: "json" };
import { InputError, quote } from "../core/errors.js";
import { type Command, EXIT } from "./command.js";
import { COMMANDS } from "./command-list.js";
import { Arguments } from "./flags.js";
import { note, print } from "./output.js";
import { inFlagTerms, SETTING_FLAGS } from "./settings.js";
import { didYouMean } from "./suggest.js";

const isHelp = (word: string) => word === "--help" || word === "-h";

async function show(text: string): Promise<number> {
  await print(text);
  return EXIT.fine;
}

async function load(name: string): Promise<Command> {
  const entry = Object.hasOwn(COMMANDS, name) && COMMANDS[name];
  if (entry) return (await entry.load()).command;
  const names = Object.keys(COMMANDS);
  const hint = didYouMean(name, [...names, "--help", "--version"]);
  throw new InputError(`${quote(name)} is not a command${hint || `; use ${names.join(", ")}`}`);
}

function readArguments(name: string, command: Command, words: string[]): Arguments {
  const args = new Arguments(words, {
    ...command.flags,
    ...(command.takesSettings && SETTING_FLAGS),
  });
  const [fewest, most] = command.operands ?? [0, 0];
  const usage = `usage: timestep-lab ${name} ${command.usage}`;
  if (args.operands.length < fewest) throw new InputError(`too few arguments; ${usage}`);
  if (args.operands.length > most) {
    throw new InputError(`${quote(args.operands[most])} was not expected; ${usage}`);
  }
  return args;
}

async function main([name = "--help", ...words]: string[]): Promise<number> {
  if (name === "--version" || name === "-v") return show(`${manifest.version}\n`);
  if (name === "help") return main([...words, "--help"]);
  if (isHelp(name)) return show((await import("./help.js")).mainHelp());
  const command = await load(name);
  if (words.some(isHelp)) return show((await import("./help.js")).commandHelp(name, command));
  return command.main(readArguments(name, command, words));
}

function explain(error: unknown): number {
  if (error instanceof InputError) {
    note(inFlagTerms(error.message));
    return EXIT.badInput;
  }
  note(`this is a bug in timestep-lab. ${(error as Error)?.stack ?? error}`);
  return EXIT.bug;
}

main(process.argv.slice(2))
  .catch(explain)
  .then((status) => {
    process.exitCode = status;
  });
