// checkPage() on the pages with known verdicts, and on each of them after its suggested cure.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createServer } from "vite";
import { InputError } from "../../dist/lib/index.js";
import { checkPage } from "../../dist/lib/page.js";
import { RIGHT, WRONG } from "./idioms.js";
import { edit, scratchPage, TRUTH } from "./scratch-pages.js";

async function addressOf(t, name, folder) {
  if (!name.startsWith("vite-")) return folder;
  const server = { host: "127.0.0.1", port: 0 };
  const vite = await createServer({
    root: folder,
    cacheDir: `${folder}/.vite`,
    logLevel: "silent",
    server,
  });
  t.after(() => vite.close());
  return (await vite.listen()).resolvedUrls.local[0];
}

const names = ({ file, code, diagnosis }, truth) =>
  file === truth.file &&
  diagnosis === truth.diagnosis &&
  [truth.code, truth.or].some((it) => it && code.includes(it));

describe("checkPage", { concurrency: 2 }, () => {
  for (const [name, { about, status, findings: truths = [] }] of Object.entries(TRUTH)) {
    test(`${name}: ${about}`, async (t) => {
      const folder = scratchPage(t, name);
      const game = await addressOf(t, name, folder);
      if (status === 2) return assert.rejects(checkPage(game), InputError);
      const { passed, findings, summary } = await checkPage(game);
      assert.equal(passed, status === 0, summary);
      assert.equal(findings.length, truths.length, summary);
      for (const truth of truths)
        assert.ok(
          findings.some((it) => names(it, truth)),
          summary,
        );

      if (passed || findings.some(({ suggestion }) => !suggestion)) return;
      const [dtScript = ""] = /^<script>.*^<\/script>/ms.exec(summary) ?? [];
      edit(folder, "index.html", (html) => html.replace("<script", `${dtScript}<script`));
      for (const { file, code, suggestion } of findings) {
        edit(folder, file, (text) => text.replace(code, () => suggestion));
      }
      const cured = await checkPage(game);
      assert.ok(cured.passed, cured.summary);
    });
  }
});

describe("idioms", { concurrency: 2 }, () => {
  for (const [name, script] of Object.entries({ ...RIGHT, ...WRONG })) {
    test(`${name in RIGHT ? "passes" : "finds"} ${name}`, async (t) => {
      const start =
        '<!doctype html><canvas></canvas><script>const c = document.querySelector("canvas").getContext("2d");';
      const folder = scratchPage(t, { "index.html": `${start}\n${script}</script>` });
      const { findings, summary } = await checkPage(folder, { seconds: 6 });
      const noticeable = findings.filter(({ severity }) => severity === "noticeable");
      assert.equal(noticeable.length, name in RIGHT ? 0 : 1, summary);
    });
  }
});
