// Each way of hosting a figure, by itself, in a page with aggressive CSS.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { PRESETS } from "../../build/web/experiment/presets.js";
import {
  AGGRESSIVE_CSS,
  blog,
  FOLDER,
  iframeIn,
  inEachEngine,
  post,
  STRICT_CSP,
  snippetsFor,
  spills,
  untilCharted,
  untilMoving,
} from "./hosts.js";
import { eventually, until } from "./waiting.js";

const FIGURE = { preset: "energy" };
const THEME = '<link rel="stylesheet" href="/theme.css">';
const servers = {};
let disk;

before(async () => {
  servers.plain = await blog();
  servers.other = await blog();
  servers.strict = await blog(() => ({ "content-security-policy": STRICT_CSP }));
  servers.noWasm = await blog(() => ({ "content-security-policy": "default-src 'self'" }));
  servers.mistyped = await blog((path) => ({
    "x-content-type-options": "nosniff",
    ...(path.endsWith(".wasm") && { "content-type": "text/plain" }),
  }));
  for (const { files } of Object.values(servers)) files["/theme.css"] = AGGRESSIVE_CSS;
  disk = mkdtempSync(join(tmpdir(), "a blog "));
  cpSync("dist/site", join(disk, "lab"), { recursive: true });
});

after(() => {
  for (const server of Object.values(servers)) server.close();
  rmSync(disk, { recursive: true });
});

function onDisk(name, body) {
  if (body) writeFileSync(join(disk, name), post(body, `<style>${AGGRESSIVE_CSS}</style>`));
  return pathToFileURL(join(disk, name)).href;
}

async function assertWorks(page, frame = page) {
  await untilMoving(frame);
  await untilCharted(frame);
  assert.deepEqual(await frame.evaluate(spills), [0]);
  assert.deepEqual(page.errors, []);
}

/** Publishes the snippet of this kind, and returns the post's address. */
const CASES = {
  "from a sub-path": (kind) => servers.plain.publish(snippetsFor(FIGURE)[kind], THEME),
  "from another origin": (kind) =>
    servers.plain.publish(snippetsFor(FIGURE, { folder: servers.other.url + FOLDER })[kind], THEME),
  "from file://": (kind) =>
    onDisk(`${kind}.html`, snippetsFor(FIGURE, { folder: onDisk("lab") })[kind]),
  "with a wrong type for WebAssembly": (kind) =>
    servers.mistyped.publish(snippetsFor(FIGURE)[kind], THEME),
  "under a strict policy": (kind) => {
    const code = snippetsFor(FIGURE, { isStrict: true });
    servers.strict.files["/figures.css"] = code.css;
    return servers.strict.publish(
      code[kind],
      `${THEME}<link rel="stylesheet" href="/figures.css">`,
    );
  },
};

const docExamples = [
  ...readFileSync("docs/embed.md", "utf8").matchAll(/```(?:html|md)\n(.*?)```/gs),
];

inEachEngine((visit) => {
  for (const [name, publish] of Object.entries(CASES)) {
    test(`the tag works ${name}`, async (t) => assertWorks(await visit(t, publish("element"))));

    test(`the iframe works ${name}`, async (t) => {
      const page = await visit(t, publish("iframe"));
      const frame = await iframeIn(page);
      await assertWorks(page, frame);
      const isApart = await frame.evaluate(
        () => origin === "null" || location.protocol === "file:",
      );
      assert.equal(isApart, name !== "under a strict policy");
    });
  }

  test("no .wasm file is asked for, so its type cannot matter", () => {
    const { requests } = servers.mistyped;
    assert.ok(requests.includes(`${FOLDER}timestep-lab.js`));
    assert.ok(!requests.some((path) => path.endsWith(".wasm")));
  });

  test("a strict policy does object to the ordinary snippet's style, and to nothing else", async (t) => {
    const page = await visit(t, servers.strict.publish(snippetsFor(FIGURE).element));
    await untilCharted(page);
    await eventually(() => page.errors.length > 0);
    for (const error of page.errors) assert.match(error, /style/);
  });

  test("a policy that forbids WebAssembly gets a message and the fallback", async (t) => {
    const { element } = snippetsFor(FIGURE, { isStrict: true });
    const page = await visit(t, servers.noWasm.publish(element));
    await page.waitForSelector("timestep-lab >>> [role=alert]:not(:empty)");
    const shown = await page.$eval("timestep-lab", (host) => [
      host.shadowRoot.querySelector("[role=alert]").textContent,
      host.querySelector("a").checkVisibility(),
    ]);
    assert.match(shown[0], /needs WebAssembly.*this page forbids/);
    assert.ok(shown[1]);
  });

  test("every preset fits its iframe, on a phone and on a wide page", async (t) => {
    const all = Object.keys(PRESETS).map((preset) => snippetsFor({ preset }).iframe);
    const page = await visit(t, servers.plain.publish("", THEME));
    for (const iframe of all) {
      await page.evaluate((html) => {
        document.body.innerHTML = html;
      }, iframe);
      const frame = await iframeIn(page);
      await until(frame, () => document.querySelector("timestep-lab")?.isPlaying);
      for (const width of [288, 320, 1200]) {
        await page.$eval("iframe", (it, px) => it.setAttribute("width", px), width);
        await until(frame, (px) => innerWidth === px, width);
        assert.deepEqual(await frame.evaluate(spills), [0], `${iframe} at ${width}`);
        assert.ok(await frame.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
      }
    }
    assert.deepEqual(page.errors, []);
  });

  test("embed.html ignores a host's fragment, and explains a bad query", async (t) => {
    const address = `${servers.plain.url}${FOLDER}embed.html`;
    const page = await visit(t, `${address}?preset=energy&theme=dark&utm_source=feed#?secret=aB3`);
    await assertWorks(page);
    await page.goto(`${address}?${encodeURIComponent("<b>fsp</b>")}=30`);
    assert.match(
      await page.$eval("main", (main) => main.textContent),
      /"<b>fsp<\/b>" is not a setting/,
    );
  });

  const folders = {
    "a sub-path under a strict policy": () => servers.strict.url + FOLDER,
    "file://": () => `${onDisk("lab")}/`,
  };
  for (const [name, folder] of Object.entries(folders)) {
    test(`the whole site works from ${name}`, async (t) => {
      const page = await visit(t, `${folder()}index.html`);
      const follow = async (file) => {
        await page.goto(await page.$eval(`nav a[href$="${file}"]`, (link) => link.href));
      };
      await untilMoving(page, ".playing");
      await untilCharted(page, ".playing");
      await follow("guide.html");
      await page.$eval("[preset=energy]", (figure) => figure.scrollIntoView());
      await untilMoving(page, "[preset=energy]");
      await untilCharted(page, "[preset=energy]");
      await follow("compare.html");
      await page.waitForSelector("main button");
      await page.goto(`${folder()}embed.html?preset=energy`);
      await assertWorks(page);
    });
  }

  test("timestep-lab/element works through a bundler, charts included", async (t) => {
    const { outputFiles } = await build({
      stdin: { contents: 'import "timestep-lab/element"', resolveDir: "." },
      bundle: true,
      splitting: true,
      format: "esm",
      outdir: "/bundle",
      write: false,
    });
    for (const { path, text } of outputFiles) servers.plain.files[path] = text;
    const body = `<script type="module" src="/bundle/stdin.js"></script><timestep-lab preset="energy"></timestep-lab>`;
    await assertWorks(await visit(t, servers.plain.publish(body, THEME)));
  });

  test("a stored tag and iframe of version 1 still show what they showed", async (t) => {
    const stored = (name) => readFileSync(`tests/fixtures/embeds/v1/${name}`, "utf8");
    for (const kind of ["tag", "iframe"]) {
      const page = await visit(t, servers.plain.publish(stored(`${kind}.html`)));
      const frame = kind === "tag" ? page : await iframeIn(page);
      await assertWorks(page, frame);
      const shown = await frame.$eval("timestep-lab", async (figure) => {
        await figure.seek(Infinity);
        const { colorScheme } = getComputedStyle(figure.shadowRoot.querySelector(".figure"));
        return { colorScheme, lanes: figure.results.map(({ label, hash }) => ({ label, hash })) };
      });
      assert.deepEqual(shown, JSON.parse(stored("shown.json")));
    }
  });

  test("the examples in docs/embed.md run", async (t) => {
    assert.ok(docExamples.length >= 5);
    for (const [, example] of docExamples) {
      const script = example.includes("<script src")
        ? ""
        : `<script src="${FOLDER}timestep-lab.js"></script>`;
      const page = await visit(t, servers.plain.publish(example, script));
      const frame = example.includes("<iframe") ? await iframeIn(page) : page;
      await until(frame, () => document.querySelector("timestep-lab").results?.length > 0);
      const [, promised] = /textContent = .* \/\/ (.*)/.exec(example) ?? [];
      if (promised) {
        await until(page, () => document.querySelector("output").textContent);
        assert.equal(await page.$eval("output", (it) => it.textContent), promised);
      }
      const [, reserved] = /minmax\(0,\s*(\d+)px/.exec(example) ?? [];
      const height = await frame.$eval("timestep-lab >>> .figure", (it) =>
        it.style.getPropertyValue("--height"),
      );
      if (reserved) assert.equal(height, `${reserved}px`, example);
      assert.deepEqual(page.errors, [], example);
    }
  });
});

test("timestep-lab/element can be imported on a server", async () => {
  await assert.doesNotReject(import("timestep-lab/element"));
});
