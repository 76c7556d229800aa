// Finds an installed Chrome, Edge or Chromium, and runs it so that nothing of it is left behind.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { Browser } from "puppeteer-core";
import { InputError } from "../../core/errors.js";

const ON_PATH = [
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
  "microsoft-edge",
];
const ON_MACOS = ["Google Chrome", "Microsoft Edge", "Chromium"];
const ON_WINDOWS = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "Chromium/Application/chrome.exe",
];

/** Every usual place on Linux, macOS and Windows, in order. */
export function usualPlaces(env = process.env): string[] {
  const inEach = (folders: (string | undefined)[], names: string[]) =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
  return [
    ...inEach(env.PATH?.split(delimiter) ?? [], ON_PATH),
    ...inEach(
      ["/Applications", join(homedir(), "Applications")],
      ON_MACOS.map((app) => `${app}.app/Contents/MacOS/${app}`),
    ),
    ...inEach([env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]], ON_WINDOWS),
  ];
}

export function findBrowser(given = process.env.CHROME_PATH ?? process.env.CHROMIUM): string {
  const path = (given ? [given] : usualPlaces()).find((it) => existsSync(it));
  if (path) return path;
  if (given) throw new InputError(`there is no browser at ${given}`);
  throw new InputError(
    "checking a page needs Chrome, Edge or Chromium, and none was found. Install one (on Debian, apt install chromium), or give its path with --browser or CHROME_PATH",
  );
}

const FLAGS = [
  "--mute-audio",
  "--autoplay-policy=no-user-gesture-required",
  "--enable-unsafe-swiftshader",
  "--disable-component-update",
  "--disable-quic",
  // Chromium refuses to start its sandbox as root, as in many containers.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export async function withBrowser<Result>(
  executablePath: string,
  work: (browser: Browser) => Promise<Result>,
): Promise<Result> {
  const { launch } = await import("puppeteer-core");
  const folder = mkdtempSync(join(tmpdir(), "timestep-lab-"));
  const killer = new AbortController();
  function cleanUp() {
    killer.abort();
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    process.off("exit", cleanUp);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
  function onSignal(signal: NodeJS.Signals) {
    cleanUp();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }
  process.on("exit", cleanUp);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    // Through a pipe no other program can reach the browser, and it ends if this process is killed.
    const browser = await launch({
      executablePath,
      pipe: true,
      args: FLAGS,
      userDataDir: folder,
      env: { ...process.env, TMPDIR: folder, XDG_CONFIG_HOME: folder, XDG_CACHE_HOME: folder },
      defaultViewport: null,
      // Following each request would cost more than serving it does.
      networkEnabled: false,
      signal: killer.signal,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    }).catch((error) => {
      throw new InputError(`cannot start ${executablePath}: ${error.message}`);
    });
    return await work(browser);
  } finally {
    cleanUp();
  }
}
