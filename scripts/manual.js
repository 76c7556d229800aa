// Builds manual/ from the README, every page in docs/, and each file that those link to.
import { cp, mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { render } from "./markdown.js";
import { escaped, pageOf, rootFrom, withSharedParts } from "./pages.js";

const HOME = "README.md";
const PICTURE = /\.(png|jpe?g|gif|svg|webp)$/i;

/** Search results cut a description at about this many characters. */
const LONGEST_DESCRIPTION = 160;

/**
 * Where a file of the repository goes in the site. A source file is shown as a page, since hosts
 * would offer a .c file as a download, and would run an .html one.
 * @param {string} source
 */
function placeOf(source) {
  if (source === HOME) return "manual/index.html";
  const path = source.startsWith("docs/") ? source.slice("docs/".length) : `source/${source}`;
  // Hosts hide names that start with a dot, such as .github.
  const shown = `manual/${path}`.replaceAll("/.", "/");
  return PICTURE.test(shown) ? shown : `${shown.replace(/\.md$/, "")}.html`;
}

/** @param {string} from @param {string} to */
const between = (from, to) => posix.relative(posix.dirname(placeOf(from)), placeOf(to));

/** @param {string} text */
function shortened(text) {
  if (text.length <= LONGEST_DESCRIPTION) return text;
  return `${text.slice(0, text.lastIndexOf(" ", LONGEST_DESCRIPTION - 1))}…`;
}

/** @param {string} source @param {string} text */
function asMarkdown(source, text) {
  if (source.endsWith(".md")) return text;
  const fence = "~".repeat(12);
  return `# \`${source}\`\n\n${fence}${posix.extname(source).slice(1)}\n${text}${fence}`;
}

/** @param {string} repository @param {string} source */
async function readPage(repository, source) {
  /** @type {string[]} */
  const linked = [];
  const text = await readFile(join(repository, source), "utf8");
  const content = render(asMarkdown(source, text), (address) => {
    const [, path, fragment] = /^([^#:/][^#:]*)(#.*)?$/.exec(address) ?? [];
    if (!path) return address;
    const target = posix.join(posix.dirname(source), decodeURI(path));
    linked.push(target);
    return between(source, target) + (fragment ?? "");
  });
  const title = source === HOME ? "Overview" : (content.headings[0]?.text ?? source);
  return { source, title, linked, ...content };
}

/** @typedef {Awaited<ReturnType<typeof readPage>>} ManualPage */

/** @param {ManualPage[]} chapters @param {ManualPage} current */
function contents(chapters, current) {
  const items = chapters.map((page) => {
    const isCurrent = page === current;
    const link = `<a href="${between(current.source, page.source)}"${isCurrent ? ' aria-current="page"' : ""}>${escaped(page.title)}</a>`;
    const sections = page.headings
      .filter(({ depth }) => isCurrent && depth === 2)
      .map(({ id, text }) => `<li><a href="#${id}">${escaped(text)}</a></li>`);
    return `<li>${link}${sections.length > 0 ? `<ul>${sections.join("")}</ul>` : ""}</li>`;
  });
  return `<ul>${items.join("\n")}</ul>`;
}

/** @param {ManualPage} page @param {ManualPage[]} chapters */
function htmlOf(page, chapters) {
  const { source, title, html, firstParagraph } = page;
  const file = placeOf(source);
  const root = rootFrom(file);
  const description = shortened(firstParagraph || `The file ${source}, as the manual cites it.`);
  const layout = `<!doctype html>
<html lang="en">
  <head>
    <!-- site:head -->
    <link rel="stylesheet" href="${root}site.css">
    <link rel="stylesheet" href="${root}manual.css">
  </head>
  <body>
    <!-- site:header -->
    <main class="manual">
      <a class="to-contents" href="#manual:contents">Contents</a>
      <article>${html}</article>
      <nav id="manual:contents" aria-label="Manual">${contents(chapters, page)}</nav>
    </main>
  </body>
</html>
`;
  return withSharedParts(
    layout,
    source === HOME ? pageOf(file) : { file, title: `${title} · Manual`, description },
  );
}

/**
 * The README ends with a table of the pages, which gives their order. Any others follow it.
 * @param {ManualPage[]} pages The README is first.
 */
function inReadingOrder([home, ...pages]) {
  if (!home) return [];
  /** @param {ManualPage} page */
  const rank = ({ source }) => home.linked.lastIndexOf(source) + 1 || home.linked.length + 1;
  const chapters = pages.filter(({ source }) => /^(docs\/.*|CHANGELOG)\.md$/.test(source));
  return [home, ...chapters.sort((a, b) => rank(a) - rank(b))];
}

/** A link to a file that is not there is left broken, for tests/node/site.test.js to name. */
export async function buildManual(repository = ".", site = "dist/site") {
  const docs = (await readdir(join(repository, "docs"), { recursive: true }))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name.replaceAll("\\", "/")}`);
  const sources = new Set([HOME, ...docs.sort(), "CHANGELOG.md"]);
  const pages = [];
  // A Set's loop also visits what is added on the way.
  for (const source of sources) {
    const found = await stat(join(repository, source)).catch(() => undefined);
    if (!found?.isFile() || source.startsWith("../")) continue;
    if (PICTURE.test(source)) {
      await cp(join(repository, source), join(site, placeOf(source)));
    } else {
      const page = await readPage(repository, source);
      pages.push(page);
      for (const target of page.linked) sources.add(target);
    }
  }
  const chapters = inReadingOrder(pages);
  for (const page of pages) {
    const path = join(site, placeOf(page.source));
    await mkdir(join(path, ".."), { recursive: true });
    await writeFile(path, htmlOf(page, chapters));
  }
}
