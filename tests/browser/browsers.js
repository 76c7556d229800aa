// Starts the test browsers and a loopback server for them.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import puppeteer from "puppeteer-core";
import serveStatic from "serve-static";
import { until } from "./waiting.js";

export const BROWSERS = ["chromium", "firefox"];

/** Both browsers take this name for 127.0.0.1. A page from it is insecure, as on a local network. */
export const INSECURE_HOST = "classroom.test";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `prefs` are Firefox preferences, such as `layout.frame_rate`. */
export function launch(name, prefs = {}) {
  if (name === "firefox") {
    return puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      // Puppeteer relaxes this, and a file:// test would then pass falsely.
      extraPrefsFirefox: {
        "security.fileuri.strict_origin_policy": true,
        "network.dns.localDomains": INSECURE_HOST,
        ...prefs,
      },
    });
  }
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium", "google-chrome"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
}

/** Has a browser running for the length of the suite that calls this, and returns its getter. */
export function suiteBrowser(name) {
  let browser;
  before(async () => {
    browser = await launch(name);
  });
  after(() => browser.close());
  return () => browser;
}

/** A request handler for a folder's files. */
export function filesOf(folder) {
  const files = serveStatic(folder, { extensions: ["html"] });
  return (request, response) => files(request, response, () => response.writeHead(404).end());
}

/** Serves a folder, or whatever a request handler answers. */
export async function serve(source = "dist/site") {
  const server = createServer(typeof source === "string" ? filesOf(source) : source);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** Opens a tab whose errors collect in `page.errors`. */
export async function open(browser, url, viewport = { width: 1280, height: 900 }) {
  const page = await browser.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  await page.setViewport(viewport);
  if (url) await page.goto(url);
  return page;
}

/** Really hides a page, by bringing another tab to the front while `meanwhile` runs. */
export async function hide(page, meanwhile) {
  const cover = await page.browser().newPage();
  await cover.bringToFront();
  await until(page, () => document.hidden);
  await meanwhile();
  await page.bringToFront();
  await cover.close();
  await until(page, () => !document.hidden);
}
