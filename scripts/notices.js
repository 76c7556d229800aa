// Writes the licence of everything that was bundled beside the bundles, so the two travel together.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** @type {Record<string, string>} The holders of MIT-licensed code that comes with no licence file. */
const MIT_HOLDERS = {
  Emscripten: "2010-2022 The Emscripten Authors",
  musl: "2005-2020 Rich Felker, et al., and 2017-2018 Arm Limited",
};

/** What is linked into the WebAssembly: an allocator, and parts of a C library. */
const IN_WASM = ["Emscripten", "musl"];

/** @type {Map<string, Set<string>>} The folders of the packages bundled into each output folder. */
const bundled = new Map();

/** @type {import("esbuild").Plugin} */
export const noteBundledPackages = {
  name: "note-bundled-packages",
  setup(scripts) {
    scripts.initialOptions.metafile = true;
    scripts.onEnd(({ metafile }) => {
      for (const [output, { inputs }] of Object.entries(metafile?.outputs ?? {})) {
        const packages = bundled.get(dirname(output)) ?? new Set();
        bundled.set(dirname(output), packages);
        for (const [input, { bytesInOutput }] of Object.entries(inputs)) {
          const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
          if (folder && bytesInOutput > 0) packages.add(folder);
        }
      }
    });
  },
};

const ownLicence = await readFile("LICENSE", "utf8");

/** @param {string} title @param {string} text */
const notice = (title, text) => `${title}\n${"=".repeat(title.length)}\n\n${text.trim()}\n`;

/** @param {string} name */
function mitLicenceOf(name) {
  if (!MIT_HOLDERS[name]) throw new Error(`${name} is bundled, but has no licence to ship with it`);
  const terms = ownLicence.slice(ownLicence.indexOf("Permission is hereby granted"));
  return `MIT License\n\nCopyright (c) ${MIT_HOLDERS[name]}\n\n${terms}`;
}

/** @param {string} folder */
async function packageNotice(folder) {
  const { name, version } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  const file = (await readdir(folder)).find((it) => /^licen[cs]e/i.test(it));
  const text = file ? await readFile(`${folder}/${file}`, "utf8") : mitLicenceOf(name);
  return notice(`${name} ${version}`, text);
}

/** @param {string} folder */
export async function writeNotices(folder) {
  const notices = [
    notice("Timestep Lab", ownLicence),
    ...(await Promise.all([...(bundled.get(folder) ?? [])].sort().map(packageNotice))),
    ...IN_WASM.map((name) => notice(name, mitLicenceOf(name))),
  ];
  await writeFile(`${folder}/LICENSES.txt`, notices.join("\n\n"));
}
