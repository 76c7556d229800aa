// The files that download.html offers.
import { statSync } from "node:fs";
import { cp } from "node:fs/promises";

/** Copies in the files that are not already scripts of the site. */
export async function copyDownloads() {
  await cp("c_src/paced", "dist/site/downloads", { recursive: true });
  await cp("dist/lib/loop.js", "dist/site/downloads/loop.js");
}

/**
 * Follows each link to a download with the file's size. A missing file stops the build.
 * @param {string} html
 */
export const withSizes = (html) =>
  html.replace(/<a href="([^"]+)" download>.*?<\/a>/g, (link, file) => {
    const kilobytes = Math.ceil(statSync(`dist/site/${file}`).size / 1000);
    const size =
      kilobytes < 1000 ? `${kilobytes}&nbsp;kB` : `${(kilobytes / 1000).toFixed(1)}&nbsp;MB`;
    return `${link} <small>${size}</small>`;
  });
