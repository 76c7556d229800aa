// Blogs for a figure to be a guest in, and ways to tell how it is doing there.
import { readFileSync } from "node:fs";
import { after, before, describe } from "node:test";
import { fromAttributes } from "../../build/web/experiment/attributes.js";
import { snippets } from "../../build/web/pages/playground/snippets.js";
import { BROWSERS, filesOf, open, serve, suiteBrowser } from "./browsers.js";
import { until } from "./waiting.js";
import { firstScripts, startWebKit } from "./webkit.js";

/** Where a blog keeps its copy of dist/site. */
export const FOLDER = "/assets/lab/";
export const SCRIPT = `<script src="${FOLDER}timestep-lab.js" defer></script>`;
export const STRICT_CSP = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Every way that a theme reaches a guest: by tag, by class, by inheritance and by variable. */
export const AGGRESSIVE_CSS = `
  * { box-sizing: content-box !important; font: italic 900 31px/3 cursive !important;
    color: lime !important; letter-spacing: 4px !important; word-spacing: 9px !important;
    text-transform: uppercase !important; text-align: right !important; text-indent: 2em !important;
    white-space: pre-line !important; text-shadow: 2px 2px red !important; cursor: wait !important;
    direction: rtl !important; accent-color: red !important; transition: none !important;
    animation: none !important }
  div, p, span, i, button, input, select, label, canvas, svg, slot,
  .figure, .stage, .chart, .field, .reset, .probe { all: unset !important; padding: 13px !important;
    border: 5px dotted red !important; background: fuchsia !important; display: table !important }
  :root { --paper: red; --ink: red; --line: red; --lane-1: lime; --height: 9px; --stage-height: 9px;
    font-size: 40px }
  img, iframe { max-width: 100%; height: auto }
  body { margin: 0 }`;

export const post = (body, head = "") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>A post</title>
  <meta name="viewport" content="width=device-width">${head}<body>${body}</body></html>`;

/** What the Embed dialog writes for these attributes. */
export const snippetsFor = (attributes, placement) =>
  snippets(fromAttributes(attributes), { title: "A figure", folder: FOLDER, ...placement });

const TYPES = { css: "text/css", js: "text/javascript", html: "text/html" };

/** Gives a page in WebKit the scripts that the other browsers' drivers run first. */
const withFirstScripts = (html) =>
  firstScripts.length > 0 ? html.replace(/<html.*?>/, '$&<script src="/first.js"></script>') : html;

/** Serves `files` by path, and the site in FOLDER. `headersFor(path)` adds to every answer. */
export async function blog(headersFor = () => ({})) {
  const site = filesOf("dist/site");
  const [files, requests, gates] = [{}, [], {}];
  const server = await serve(async (request, response) => {
    const [path] = request.url.split("?");
    requests.push(path);
    await gates[path];
    for (const [name, value] of Object.entries(headersFor(path))) response.setHeader(name, value);
    const type = path.split(".").at(-1);
    const send = (body) => {
      response.setHeader("content-type", TYPES[type] ?? "image/png");
      response.setHeader("cache-control", "no-store");
      response.end(type === "html" ? withFirstScripts(body) : body);
    };
    if (path in files) return send(files[path]);
    if (path === "/first.js") return send(firstScripts.map((it) => `(${it})();`).join("\n"));
    if (path === "/favicon.ico") return response.writeHead(204).end();
    if (!path.startsWith(FOLDER)) return response.writeHead(404).end();
    request.url = request.url.slice(FOLDER.length - 1);
    if (type !== "html" || firstScripts.length === 0) return site(request, response);
    send(readFileSync(`dist/site${path.slice(FOLDER.length - 1)}`, "utf8"));
  });
  return {
    ...server,
    files,
    requests,
    /** Returns the new post's address. */
    publish(body, head) {
      const path = `/posts/2027/${Object.keys(files).length}.html`;
      files[path] = post(body, head);
      return server.url + path;
    },
    /** Keeps one of the site's files waiting until the function that this returns is called. */
    delay(name) {
      let release;
      gates[FOLDER + name] = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
  };
}

/** Firefox tells its driver of neither a blocked resource nor a missing one. */
function logSilentErrors() {
  addEventListener("securitypolicyviolation", (event) =>
    console.error(`blocked by ${event.effectiveDirective}`),
  );
  const onError = ({ target }) => {
    if (target.src || target.href) console.error(`cannot load ${target.src || target.href}`);
  };
  addEventListener("error", onError, true);
}

/** Has a browser running for the length of a suite, and returns a way to open a tab in it. */
function suiteTabs(name) {
  if (name !== "webkit") {
    const browser = suiteBrowser(name);
    return (viewport) => open(browser(), undefined, viewport);
  }
  let browser;
  before(async () => {
    browser = await startWebKit();
  });
  after(() => browser.close());
  return async (viewport = { width: 1280, height: 900 }) => {
    const page = browser.newPage();
    await page.setViewport(viewport);
    return page;
  };
}

/** Runs `define` once for each browser. Its `visit` opens a tab that closes with the test. */
export function inEachBrowser(define, names = BROWSERS) {
  for (const name of names) {
    describe(name, () => {
      const newTab = suiteTabs(name);
      async function visit(t, url, { viewport, first, waits = true } = {}) {
        const page = await newTab(viewport);
        t.after(() => page.close());
        await page.evaluateOnNewDocument(logSilentErrors);
        if (first) await page.evaluateOnNewDocument(first);
        if (waits) await page.goto(url);
        // biome-ignore lint/style/noRestrictedGlobals: the page must answer before it leaves
        else await page.evaluate((to) => void setTimeout(() => location.assign(to)), url);
        return page;
      }
      define(visit, name);
    });
  }
}

/** The same with WebKitGTK too, for tests that keep to what webkit.js offers and to a `blog`. */
export const inEachEngine = (define) => inEachBrowser(define, [...BROWSERS, "webkit"]);

/** Resolves once the figure in `selector` has described two different moments on a painted stage. */
export async function untilMoving(frame, selector = "timestep-lab") {
  const picture = (host, unlike) => {
    const stage = document.querySelector(host)?.shadowRoot?.querySelector(".stage canvas");
    const pixels = stage?.ariaLabel && stage.toDataURL();
    return pixels !== unlike && pixels;
  };
  const first = await (await until(frame, picture, selector, "")).jsonValue();
  await until(frame, picture, selector, first);
}

/** A chart describes itself once it has drawn. */
export const untilCharted = (frame, selector = "timestep-lab") =>
  until(
    frame,
    (host) => {
      const chart = document.querySelector(host)?.shadowRoot?.querySelector(".chart");
      chart?.scrollIntoView({ block: "nearest" });
      return chart?.querySelector("canvas")?.ariaLabel?.includes("against");
    },
    selector,
  );

export async function iframeIn(page) {
  const frame = page.childFrame?.() ?? (await (await page.$("iframe")).contentFrame());
  await frame.waitForSelector("main > :not(noscript)");
  return frame;
}

/** Types into a box, as a reader does, in place of what it holds. */
export async function typeInto(page, selector, text) {
  await page.$eval(selector, (box) => {
    box.focus();
    box.select();
  });
  await page.keyboard.type(`${text}\n`);
}

/** Presses the button with this text, of those that a selector picks. */
export const pressButton = (page, selector, text) =>
  page.$$eval(
    selector,
    (all, wanted) => all.find((it) => it.textContent.includes(wanted)).click(),
    text,
  );

/** In the page: how far each figure's content spills out of it, and the figure out of its tag. */
export function spills() {
  return [...document.querySelectorAll("timestep-lab")].map((host) => {
    const figure = host.shadowRoot.querySelector(".figure");
    const { scrollWidth, clientWidth, scrollHeight, clientHeight, offsetHeight } = figure;
    const last = [...figure.children].findLast((part) => part.matches("div") && part.offsetHeight);
    const padding = figure.getBoundingClientRect().bottom - last.getBoundingClientRect().bottom;
    return Math.max(
      scrollWidth - clientWidth,
      scrollHeight - clientHeight,
      Math.abs(offsetHeight - host.offsetHeight),
      Math.round(13 - padding),
    );
  });
}
