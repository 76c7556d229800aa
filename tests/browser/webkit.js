// WebKitGTK under Xvfb. Puppeteer cannot drive it, so this gives the part of Puppeteer's page that
// the tests use, over plain WebDriver calls.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { serve } from "./browsers.js";
import { eventually } from "./waiting.js";

/** WebDriver's codes for the keys that have no character. */
const KEYS = { "\n": "\ue007", Enter: "\ue007", Tab: "\ue004", End: "\ue010" };

/** The browser's toolbar stops its window from being narrower than about this. */
const LEAST_WIDTH = 480;

/**
 * WebDriver cannot run a script before a page's own, so the tests' server puts these at the top of
 * each page that it sends. See `blog` in hosts.js.
 */
export const firstScripts = [];

async function freeAddress() {
  const { url, close } = await serve(() => {});
  close();
  return url;
}

/** In the page: WebDriver has no console either, so errors wait in a list. */
function keepErrors() {
  window.keptErrors = [];
  console.error = (message) => keptErrors.push(`${message}`);
  addEventListener("error", (event) => event.message && console.error(event.message));
  addEventListener("unhandledrejection", (event) => console.error(event.reason));
}

/** In the page: what a selector picks, where `>>>` steps into a shadow root. */
function pick(selector) {
  const [outer, inner] = selector.split(">>>");
  const found = [...document.querySelectorAll(outer)];
  return inner ? found.flatMap((it) => [...(it.shadowRoot?.querySelectorAll(inner) ?? [])]) : found;
}

/** The page, or with an `index`, that iframe of it. */
function frameOf(call, onErrors, index) {
  async function evaluate(work, ...args) {
    if (index !== undefined) await call("/frame", { id: index });
    const script = `return (async () => JSON.stringify({
      value: await (${work})(...JSON.parse(arguments[0])), errors: window.keptErrors?.splice(0) }))()`;
    try {
      const answer = await call("/execute/sync", { script, args: [JSON.stringify(args)] });
      const { value, errors = [] } = JSON.parse(answer);
      onErrors(errors);
      return value;
    } finally {
      if (index !== undefined) await call("/frame", { id: null });
    }
  }
  const onPicked =
    (which) =>
    (selector, work, ...args) =>
      evaluate(`(all, ...rest) => (${work})((${pick})(all)${which}, ...rest)`, selector, ...args);
  const [$eval, $$eval] = [onPicked("[0]"), onPicked("")];
  return {
    evaluate,
    $eval,
    $$eval,
    async waitForFunction(condition, _, ...args) {
      const read = Object.assign(() => evaluate(condition, ...args), {
        toString: () => `${condition}`,
      });
      const value = await eventually(read);
      return { jsonValue: () => value };
    },
    waitForSelector: (selector) => eventually(() => $$eval(selector, (all) => all.length)),
  };
}

function pageOf(call) {
  let pointer = { x: 0, y: 0 };
  const act = (source) => call("/actions", { actions: [{ id: source.type, ...source }] });
  const pressAll = (keys) =>
    act({
      type: "key",
      actions: keys.flatMap((key) =>
        ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key })),
      ),
    });
  const onErrors = (errors) => page.errors.push(...errors);
  const main = frameOf(call, onErrors);

  /** The session does not wait for pages to load, so that a test can look at one that is loading. */
  async function load(navigate) {
    await main.evaluate(() => Object.assign(document, { isLeft: true }) && true);
    await navigate();
    const hasLoaded = () => !document.isLeft && document.readyState === "complete";
    await eventually(() => main.evaluate(hasLoaded).catch(() => false));
  }

  const page = {
    ...main,
    errors: [],
    goto: (url) => load(() => call("/url", { url })),
    reload: () => load(() => call("/refresh", {})),
    childFrame: (index = 0) => frameOf(call, onErrors, index),
    evaluateOnNewDocument: (work) => firstScripts.push(work),
    keyboard: { type: (text) => pressAll([...text]), press: (key) => pressAll([key]) },
    mouse: {
      move(x, y) {
        pointer = { x: Math.round(x), y: Math.round(y) };
        return act({ type: "pointer", actions: [{ type: "pointerMove", ...pointer }] });
      },
      wheel: ({ deltaY }) =>
        act({ type: "wheel", actions: [{ type: "scroll", ...pointer, deltaX: 0, deltaY }] }),
      async click(x, y) {
        await page.mouse.move(x, y);
        const actions = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
        await act({ type: "pointer", actions });
      },
    },
    async setViewport({ width: wanted, height }) {
      const width = Math.max(wanted, LEAST_WIDTH);
      if (wanted < width) {
        firstScripts.push(
          `() => top === self && (document.documentElement.style.width = "${wanted}px")`,
        );
      }
      const sizes = () => main.evaluate(() => [innerWidth, innerHeight]);
      const [outer, [, inner]] = [await call("/window/rect"), await sizes()];
      await call("/window/rect", { width, height: height + outer.height - inner });
      await eventually(sizes, (now) => `${now}` === `${[width, height]}`);
    },
    screenshot: async () => Buffer.from(await call("/screenshot"), "base64"),
    async close() {
      firstScripts.length = 0;
      await page.goto("about:blank");
    },
  };
  return page;
}

/** Returns a browser whose one window is each new page in turn. */
export async function startWebKit() {
  const url = await freeAddress();
  const { hostname, port } = new URL(url);
  const screen = ["-a", "-s", "-screen 0 1600x3000x24"];
  const driver = spawn(
    "xvfb-run",
    [...screen, "WebKitWebDriver", `--host=${hostname}`, `--port=${port}`],
    { detached: true, stdio: "ignore" },
  );
  const exit = once(driver, "exit");
  async function close() {
    // The whole group that was just started: the X server, the driver and its browser.
    process.kill(-driver.pid);
    await exit;
  }

  async function call(path, body) {
    const response = await fetch(
      url + path,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  try {
    await eventually(() => call("/status").catch(() => false));
    const alwaysMatch = { pageLoadStrategy: "none", timeouts: { script: 120_000 } };
    const { sessionId } = await call("/session", { capabilities: { alwaysMatch } });
    const newPage = () => {
      firstScripts.splice(0, Infinity, keepErrors);
      return pageOf((path, body) => call(`/session/${sessionId}${path}`, body));
    };
    return { newPage, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Returns a page in a browser of its own, which ends with the test `t`. */
export async function launchWebKit(t) {
  const browser = await startWebKit();
  t.after(() => {
    firstScripts.length = 0;
    return browser.close();
  });
  return browser.newPage();
}
