// Packs the package into dist/site, and offers it on download.html. The package ships dist/site, so
// this is a step after the build: the site inside the tarball has no tarball, and no link to one.
import { execSync } from "node:child_process";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { withSizes } from "./downloads.js";

const PAGE = "dist/site/download.html";
const OFFER = /<p id="tarball">.*?<\/p>/s;

const { name, version } = JSON.parse(await readFile("package.json", "utf8"));
const file = `${name}-${version}.tgz`;

// npm 10 runs `prepare` even with --ignore-scripts, and that empties dist/site.
await mkdir("build", { recursive: true });
execSync("npm pack --ignore-scripts --loglevel=error --pack-destination build");
await copyFile(`build/${file}`, `dist/site/${file}`);
await rm(`build/${file}`);

const offer = withSizes(`<p><a href="${file}" download>${file}</a></p>
<p>Save it in your project, commit it, and install it:</p>
<pre tabindex="0"><code>npm install --save-dev ./${file}</code></pre>`);
await writeFile(PAGE, (await readFile(PAGE, "utf8")).replace(OFFER, offer));
