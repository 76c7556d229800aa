// The built site as a host serves it: its links, its head tags, its manual and its downloads.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { test } from "node:test";
import { fromAttributes } from "../../build/web/experiment/attributes.js";
import { attributesInQuery } from "../../build/web/experiment/link.js";
import { SAMPLES } from "../../build/web/pages/game/samples.js";
import { buildManual } from "../../scripts/manual.js";
import { PREVIEW, pageOf, withSharedParts } from "../../scripts/pages.js";
import { scratch } from "./command.js";

const SITE = "dist/site";
const read = (...path) => readFileSync(join(...path), "utf8");
const pagesIn = (site) =>
  readdirSync(site, { recursive: true }).filter((name) => name.endsWith(".html"));

/** Code that a page only shows has its `<` escaped, so these find real tags alone. */
const valuesOf = (html, names) =>
  [...html.matchAll(new RegExp(`<\\w[^<>]*? (?:${names})="([^"]*)"`, "g"))].map(([, value]) =>
    value.replaceAll("&amp;", "&"),
  );

function faultOf(site, page, address) {
  if (/^(https|mailto):/.test(address)) return undefined;
  const [, path, fragment] = /^([^?#]*)[^#]*#?(.*)/.exec(address);
  const target = path ? posix.join(dirname(page), decodeURI(path)) : page;
  if (/^\/|:/.test(path) || target.startsWith("../")) return "leaves the site's folder";
  if (!statSync(join(site, target), { throwIfNoEntry: false })?.isFile()) return "no such file";
  if (target === "index.html" && fragment.includes("=")) {
    return void fromAttributes(attributesInQuery(fragment));
  }
  if (target === "game.html" && fragment)
    return SAMPLES.has(fragment) ? undefined : "no such sample";
  const isThere = !fragment || valuesOf(read(site, target), "id").includes(decodeURI(fragment));
  return isThere ? undefined : "no such anchor";
}

const brokenLinks = (site, pages = pagesIn(site)) =>
  pages.flatMap((page) =>
    valuesOf(read(site, page), "href|src").flatMap((address) => {
      const fault = faultOf(site, page, address);
      return fault ? [`${page}: ${address}: ${fault}`] : [];
    }),
  );

test("every link leads to a file and an anchor, and none depends on the site's path", () => {
  assert.deepEqual(brokenLinks(SITE), []);
});

test("the manual has every page of docs/, and lists it", () => {
  const listed = valuesOf(
    /aria-label="Manual">.*/s.exec(read(SITE, "manual/index.html"))[0],
    "href",
  );
  for (const name of readdirSync("docs").filter((it) => it.endsWith(".md"))) {
    assert.ok(listed.includes(name.replace(".md", ".html")), name);
  }
});

test("a new page joins the manual with what it cites, and its broken links are found", async (t) => {
  const [repository, site] = ["repository", "site"].map((name) => join(scratch(t), name));
  const files = {
    "README.md": "# Home\n\n[Old](docs/old.md#run--sweep)",
    "docs/old.md": "# Old\n\n## `run` & sweep\n\n## Again\n\n## Again",
    "docs/new/deep.md": `# A <b>new</b> "page" & $&\n\nIt cites [code](../../src/a.c), ![a picture](../a.png),
      [home](../../README.md), [a repeat](../old.md#again-1), [nothing](gone.md) and [no part](../old.md#gone).`,
    "docs/a.png": "pixels",
    "src/a.c": '#include <a.h>\nchar *fence = "```";\n',
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(repository, name)), { recursive: true });
    writeFileSync(join(repository, name), text);
  }
  cpSync(SITE, site, { recursive: true, filter: (path) => !path.endsWith("manual") });
  await buildManual(repository, site);
  const manual = pagesIn(site).filter((page) => page.startsWith("manual/"));
  assert.deepEqual(brokenLinks(site, manual), [
    "manual/new/deep.html: gone.html: no such file",
    "manual/new/deep.html: ../old.html#gone: no such anchor",
  ]);
  assert.match(read(site, "manual/index.html"), /href="old.html">Old<.*href="new\/deep.html">/s);
  assert.match(read(site, "manual/new/deep.html"), /<title>A new &#34;page&#34; &#38; \$&#38; ·/);
  assert.match(read(site, "manual/source/src/a.c.html"), /&lt;a\.h&gt;.*```/s);
});

test("each page has a title and a description of its own, and the preview", () => {
  const heads = pagesIn(SITE).map((page) => {
    const html = read(SITE, page);
    const tag = (name) => new RegExp(`<meta \\w+="${name}" content="([^"]+)">`).exec(html)?.[1];
    assert.ok(tag("og:image").endsWith(PREVIEW.file), page);
    assert.equal(tag("og:description"), tag("description"), page);
    assert.ok(html.match(/<title>(.*)<\/title>/)[1].includes(tag("og:title")), page);
    assert.doesNotMatch(html, /<!-- site:/, page);
    return [tag("og:title"), tag("description")];
  });
  for (const part of [0, 1]) {
    const texts = heads.map((head) => head[part]);
    assert.deepEqual(texts, [...new Set(texts)]);
  }
  const picture = readFileSync(join(SITE, PREVIEW.file));
  const size = [16, 20].map((offset) => picture.readUInt32BE(offset));
  assert.deepEqual(size, [PREVIEW.width, PREVIEW.height]);
});

test("SITE_URL makes the preview's address absolute, and must be an address", () => {
  const head = (url) => withSharedParts("<!-- site:head -->", pageOf("manual/index.html"), url);
  for (const url of ["https://example.org/lab", "https://example.org/lab/"]) {
    assert.match(head(url), /"og:image" content="https:\/\/example\.org\/lab\/preview\.png"/);
  }
  assert.match(head(""), /"og:image" content="\.\.\/preview\.png"/);
  assert.throws(() => head("example.org"), /SITE_URL must be an address/);
});

test("the C files on offer are the loop's own, and compile by themselves", (t) => {
  const folder = scratch(t);
  const offered = valuesOf(read(SITE, "download.html"), "href").filter((it) => /\.[ch]$/.test(it));
  assert.deepEqual(offered.map((it) => posix.basename(it)).sort(), readdirSync("c_src/paced"));
  for (const file of offered) cpSync(join(SITE, file), join(folder, posix.basename(file)));
  execFileSync("cc", ["-std=c17", "-Werror", "-c", "tsl_paced.c"], { cwd: folder });
  assert.ok(existsSync(join(folder, "tsl_paced.o")));
});

test("the site offers the tarball, which holds a whole site and no tarball", (t) => {
  // Packing may rebuild dist/, which other tests are reading, so it is done in a copy.
  const cwd = scratch(t);
  const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });
  const isWanted = (name) => !/^(\.git|build|node_modules)$/.test(name);
  for (const name of readdirSync(".").filter(isWanted)) {
    cpSync(name, join(cwd, name), { recursive: true, filter: (it) => !/node_modules/.test(it) });
  }
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, SITE, "from-an-earlier-build.tgz"), "");
  run(process.execPath, "scripts/tarball.js");

  const site = join(cwd, SITE);
  const tarball = valuesOf(read(site, "download.html"), "href").find((it) => it.endsWith(".tgz"));
  assert.doesNotMatch(run("tar", "-xvzf", join(site, tarball)), /\.tgz/);
  assert.ok(existsSync(join(cwd, "package/dist/lib/cli.cjs")));
  for (const copy of [site, join(cwd, "package", SITE)]) {
    assert.deepEqual(brokenLinks(copy, ["download.html"]), []);
  }
});
