// The site's pages, and what they share: the title, description and preview tags, and the header.
// A page is web/pages/NAME.html, with <!-- site:head --> and <!-- site:header --> where those go,
// and a row in PAGES. If it has a web/pages/NAME/main.ts, that is bundled as NAME.js.

export const SITE_NAME = "Timestep Lab";

/**
 * @typedef {object} Page
 * @property {string} file Its path in dist/site.
 * @property {string} title
 * @property {string} description Search results and link previews show this.
 * @property {string} [link] Its name in the header.
 * @property {"Site" | "Reference"} [menu] The header's menu that it is in. Default: Site.
 */

/** @type {Page[]} */
export const PAGES = [
  {
    file: "index.html",
    link: "Playground",
    title: `${SITE_NAME}: why a game behaves differently at another frame rate`,
    description:
      "See, measure and fix frame-rate dependence: run the same game at several frame rates, side by side with the exact answer.",
  },
  {
    file: "guide.html",
    link: "Guide",
    title: "A guide to game-loop timing",
    description:
      "Live figures on delta time, integrators, tunnelling, fixed timesteps, the spiral of death and stutter.",
  },
  {
    file: "game.html",
    link: "Your game",
    title: "See your game at three frame rates",
    description:
      "Paste or drop an HTML game, play it at 30, 60 and 144 fps at once, and fix each line that depends on the frame rate.",
  },
  {
    file: "compare.html",
    link: "Compare",
    title: "Compare machines",
    description:
      "Measure your screen's real frames, see where the same fall ends under each game loop, and compare with other people's machines.",
  },
  {
    file: "manual/index.html",
    link: "Manual",
    menu: "Reference",
    title: "Manual",
    description:
      "How to use the playground, the paced loop, the frame-rate check, the embed, the command and the library.",
  },
  {
    file: "download.html",
    link: "Download",
    menu: "Reference",
    title: "Download",
    description:
      "A fixed-step game loop as one script or two C files, a script that paces an old game, and the package for Node.",
  },
  {
    file: "embed.html",
    title: "A live figure",
    description: "One game at several frame rates.",
  },
];

/** What scripts/preview.js draws. Sites that unfurl links crop to this shape. */
export const PREVIEW = {
  file: "preview.png",
  width: 1200,
  height: 630,
  alt: "The same fall at four frame rates, each a different distance from the exact answer",
};

/** @param {string} text */
export const escaped = (text) => text.replace(/[&<>"]/g, (it) => `&#${it.charCodeAt(0)};`);

/**
 * The way from a page up to the site's folder. Every link is relative, so any sub-path works.
 * @param {string} file
 */
export const rootFrom = (file) => "../".repeat(file.split("/").length - 1);

/**
 * Most sites that unfurl links ignore a relative image, so SITE_URL says where this one will be.
 * @param {Page} page
 */
function headTags({ file, title, description }, siteUrl = process.env.SITE_URL) {
  if (siteUrl && !/^https?:\/\/[^/]/.test(siteUrl)) {
    throw new Error(`SITE_URL must be an address such as https://example.org/lab/, not ${siteUrl}`);
  }
  const root = rootFrom(file);
  const published = siteUrl ? siteUrl.replace(/\/?$/, "/") : root;
  // There is no og:url, as sites would link to it and lose the experiment in a link's fragment.
  const preview = {
    type: "website",
    site_name: SITE_NAME,
    title,
    description,
    image: published + PREVIEW.file,
    "image:width": PREVIEW.width,
    "image:height": PREVIEW.height,
    "image:alt": PREVIEW.alt,
  };
  return [
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escaped(title.includes(SITE_NAME) ? title : `${title} · ${SITE_NAME}`)}</title>`,
    `<meta name="description" content="${escaped(description)}">`,
    ...Object.entries(preview).map(
      ([name, value]) => `<meta property="og:${name}" content="${escaped(`${value}`)}">`,
    ),
    '<meta name="twitter:card" content="summary_large_image">',
    `<link rel="icon" href="${root}icon.svg">`,
  ].join("\n    ");
}

/** @param {Page} page */
function header({ file: current }) {
  const root = rootFrom(current);
  /** @param {Page} page */
  const anchor = ({ file, link }) => {
    const isInside = file.includes("/") && current.startsWith(file.replace("index.html", ""));
    const state =
      file === current ? ' aria-current="page"' : isInside ? ' aria-current="true"' : "";
    return `<a href="${root}${file}"${state}>${link}</a>`;
  };
  const menus = ["Site", "Reference"].map((name) => {
    const pages = PAGES.filter(({ link, menu = "Site" }) => link && menu === name);
    return `<nav aria-label="${name}">${pages.map(anchor).join(" ")}</nav>`;
  });
  const brand = `<a class="brand" href="${root}index.html">${SITE_NAME}</a>`;
  return `<header class="site-header">${brand} ${menus.join(" ")}</header>`;
}

/** @param {string} file */
export function pageOf(file) {
  const page = PAGES.find((it) => it.file === file);
  if (!page) throw new Error(`${file} needs a row in scripts/pages.js`);
  return page;
}

/** @param {string} html @param {Page} page @param {string} [siteUrl] */
export const withSharedParts = (html, page, siteUrl) =>
  html
    .replace("<!-- site:head -->", () => headTags(page, siteUrl))
    .replace("<!-- site:header -->", () => header(page));
