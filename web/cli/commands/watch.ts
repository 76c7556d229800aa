import { basename } from "node:path";
import { CHECK_NUMBERS, inRange } from "../../check/options.js";
import { InputError } from "../../core/errors.js";
import { type Command, EXIT } from "../command.js";
import { print } from "../output.js";
import { openGame } from "../page/game-source.js";
import { portFlag, portIn, startServer } from "../server.js";
import { watchHandler } from "../watch/server.js";

const USUAL_PORT = 8144;

export const command: Command = {
  usage: "GAME [options]",
  about:
    "GAME is an HTML file, a folder with index.html, or the URL of a dev server. It runs untouched in lanes side by side, and one keyboard drives them all. Faulty lines are named as you play, and saving a file replays your input on the new code. Only this computer can connect. Stop it with Ctrl+C.",
  operands: [1, 1],
  flags: {
    ...portFlag(USUAL_PORT),
    "design-fps": {
      value: "N",
      help: `The frame rate that the game was made for. Default ${CHECK_NUMBERS.designFps.usual}.`,
    },
    root: {
      value: "FOLDER",
      help: "The game's folder, if its page needs files from above its own.",
    },
    ignore: {
      value: "PATH[:LINE]",
      repeats: true,
      help: "Sets aside the findings in a folder, a file or FILE:LINE. May be repeated.",
    },
  },
  examples: ["watch my-game", "watch index.html --port 3000", "watch http://localhost:5173"],
  async main(args) {
    const game = args.operands[0] as string;
    const port = portIn(args, USUAL_PORT);
    const designFps = inRange("designFps", args.number("design-fps"));
    const source = await openGame(game, args.text("root"));
    const { root, entry } = source;
    if (root && !/\.x?html?$/i.test(entry))
      throw new InputError(
        `${game} is not a page; give the game's HTML file, its folder or its URL`,
      );
    const name = root
      ? basename(root) + decodeURIComponent(entry).replace("/index.html", "")
      : game;
    const settings = { designFps, root, ignore: args.all("ignore"), seconds: 0, strict: false };
    const { url } = await startServer(watchHandler(name, source, settings), { port });
    await print(`Your game is in lanes at ${url}\n`);
    return EXIT.fine;
  },
};
