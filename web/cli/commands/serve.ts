import { type Command, EXIT } from "../command.js";
import { print } from "../output.js";
import { portFlag, portIn, startServer, staticFiles } from "../server.js";
import { siteFolder } from "../site-folder.js";

const USUAL_PORT = 8080;

export const command: Command = {
  usage: "[--port N]",
  about: "Only this computer can connect. Stop it with Ctrl+C.",
  flags: portFlag(USUAL_PORT),
  examples: ["serve", "serve --port 3000"],
  async main(args) {
    // The site holds nothing private, and a cloud editor forwards the port under a name of its own.
    const options = { port: portIn(args, USUAL_PORT), answersAnyName: true };
    const { url } = await startServer(staticFiles(siteFolder()), options);
    await print(`Timestep Lab is at ${url}\n`);
    return EXIT.fine;
  },
};
