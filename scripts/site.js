// Builds dist/site. Scripts are classic and carry their WebAssembly, so they also run from file://.
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { deflateAsync } from "@gfx/zopfli";
import { build } from "esbuild";
import { minify } from "terser";
import { copyDownloads, withSizes } from "./downloads.js";
import { buildManual } from "./manual.js";
import { PREVIEW, pageOf, withSharedParts } from "./pages.js";
import { fillInValues } from "./values.js";

const PAGES = "web/pages";

/** The oldest that have WebAssembly SIMD, adopted style sheets and light-dark(). */
const BROWSERS = ["chrome123", "firefox120", "safari17.5"];

/** @type {import("esbuild").Plugin} A script that imports a style sheet gets its minified text. */
export const cssAsText = {
  name: "css-as-text",
  setup(scripts) {
    scripts.onLoad({ filter: /view[\\/]figure\.css$/ }, async ({ path }) => {
      const options = { entryPoints: [path], bundle: true, minify: true, target: BROWSERS };
      const { outputFiles } = await build({ ...options, write: false });
      return { contents: outputFiles[0]?.text, loader: "text" };
    });
  },
};

/** c_src/wasm.mk ends each module with a section that only the build reads. */
const SOURCE_HASH_BYTES = 50;

/** @type {Record<string, Promise<Uint8Array>>} */
const deflations = {};

/**
 * Zopfli's ordinary deflate stream is a kB shorter than zlib's.
 * @param {string} path
 */
function deflated(path) {
  deflations[path] ??= readFile(path).then((bytes) =>
    deflateAsync(bytes.subarray(0, -SOURCE_HASH_BYTES), { numiterations: 10 }),
  );
  return deflations[path];
}

/**
 * Inlines a .wasm file deflated. gzip finds few of its patterns once it is in base64, so this makes
 * the gzipped script a seventh smaller. The inflater is there anyway, for recorded frames.
 * @type {import("esbuild").Plugin}
 */
const deflatedWasm = {
  name: "deflated-wasm",
  setup(scripts) {
    // The core exports all that the loop's own module does, so a page compiles only that.
    scripts.onResolve({ filter: /wasm\/loop\.js$/ }, () => ({
      path: resolve("web/loop/from-core.ts"),
    }));
    scripts.onLoad({ filter: /\.wasm$/ }, async ({ path, suffix }) =>
      suffix
        ? { contents: await deflated(path), loader: "binary" }
        : {
            contents: `import { inflateSync } from "fflate";
              import bytes from ${JSON.stringify(`${path}?deflated`)};
              export default /* @__PURE__ */ inflateSync(bytes);`,
            resolveDir: ".",
          },
    );
  },
};

/** The scripts that run in other people's posts, where a figure may cost 55 kB. */
const EMBEDDED = ["dist/site/timestep-lab.js", "dist/site/embed.js"];

/**
 * Terser takes another 1.7 kB off a gzipped script that esbuild has minified. It needs about 2 s for
 * each, so the site's other scripts go without.
 * @param {string} path
 */
async function shrink(path) {
  // A host page may have any encoding, and a classic script is read in that one.
  const options = { ecma: /** @type {const} */ (2020), format: { ascii_only: true } };
  const { code = "" } = await minify(await readFile(path, "utf8"), options);
  await writeFile(path, code);
}

/** @param {string} name */
async function writePage(name) {
  const html = await fillInValues(await readFile(`${PAGES}/${name}`, "utf8"));
  await writeFile(`dist/site/${name}`, withSharedParts(withSizes(html), pageOf(name)));
}

/** @param {import("esbuild").BuildOptions} shared */
export async function buildSite(shared) {
  const files = await readdir(PAGES);
  const plugins = [...(shared.plugins ?? []), deflatedWasm];
  const options = { ...shared, plugins, outdir: "dist/site", minify: true, target: BROWSERS };
  await mkdir("dist/site", { recursive: true });
  await Promise.all([
    buildManual(),
    copyDownloads(),
    ...["icon.svg", "gallery.js", PREVIEW.file].map((name) =>
      copyFile(`${PAGES}/${name}`, `dist/site/${name}`),
    ),
    build({
      ...options,
      // This puts the core's base64 at the top of each script that uses it. gzip then codes it
      // apart from the JavaScript, which saves 0.7 kB.
      inject: [`${resolve("dist/wasm/core.wasm")}?deflated`],
      entryPoints: [
        ...files
          .filter((name) => name.endsWith(".css"))
          .map((name) => ({ in: `${PAGES}/${name}`, out: name.replace(".css", "") })),
        { in: "web/element/index.ts", out: "timestep-lab" },
        ...files
          .map((name) => ({ in: `${PAGES}/${name}/main.ts`, out: name }))
          .filter((entry) => existsSync(entry.in)),
        { in: `${PAGES}/embed.ts`, out: "embed" },
      ],
    }),
    build({
      ...options,
      entryPoints: { "timestep-lab-charts": "web/view/charts/index.ts" },
      globalName: "timestepLabCharts",
    }),
  ]);
  await Promise.all(EMBEDDED.map(shrink));
  // Last, since a page gives the size of each file that it offers.
  await Promise.all(files.filter((name) => name.endsWith(".html")).map(writePage));
}
