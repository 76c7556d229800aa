// Blogs for a figure to be a guest in, and ways to tell how it is doing there.
import { describe } from "node:test";
import sirv from "sirv";
import { fromAttributes } from "../../build/web/experiment/attributes.js";
import { snippets } from "../../build/web/pages/playground/snippets.js";
import { BROWSERS, open, serve, suiteBrowser } from "./browsers.js";
import { until } from "./waiting.js";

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

/** Serves `files` by path, and the site in FOLDER. `headersFor(path)` adds to every answer. */
export async function blog(headersFor = () => ({})) {
  const site = sirv("dist/site", { dev: true });
  const [files, requests, gates] = [{}, [], {}];
  const server = await serve(async (request, response) => {
    const [path] = request.url.split("?");
    requests.push(path);
    await gates[path];
    for (const [name, value] of Object.entries(headersFor(path))) response.setHeader(name, value);
    if (path in files) {
      response.setHeader("content-type", TYPES[path.split(".").at(-1)] ?? "image/png");
      return response.end(files[path]);
    }
    if (path === "/favicon.ico") return response.writeHead(204).end();
    if (!path.startsWith(FOLDER)) return response.writeHead(404).end();
    request.url = request.url.slice(FOLDER.length - 1);
    site(request, response);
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

/** Runs `define` once for each browser. Its `visit` opens a tab that closes with the test. */
export function inEachBrowser(define) {
  for (const name of BROWSERS) {
    describe(name, () => {
      const browser = suiteBrowser(name);
      async function visit(t, url, { viewport, first, waits = true } = {}) {
        const page = await open(browser(), undefined, viewport);
        t.after(() => page.close());
        await page.evaluateOnNewDocument(logSilentErrors);
        if (first) await page.evaluateOnNewDocument(first);
        if (waits) await page.goto(url);
        else await page.evaluate((to) => void setTimeout(() => location.assign(to)), url);
        return page;
      }
      define(visit, name);
    });
  }
}

export { frames, until } from "./waiting.js";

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
  const frame = await page.waitForFrame((it) => it.url().includes("embed.html"));
  await frame.waitForSelector("main > :not(noscript)");
  return frame;
}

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
