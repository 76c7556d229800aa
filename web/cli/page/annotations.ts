// Findings as GitHub Actions' workflow commands, which show on their lines in a pull request.
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { causeAndEffect, cureInWords } from "../../check/page/summary.js";
import type { PageReport } from "../../check/page/types.js";

/** Escaped, a game's text cannot end the command or start another. */
const escaped = (text: string, special: RegExp) => text.replace(special, encodeURIComponent);

/** A source map names its files from the project's folder, which is above the build's. */
function pathOf(file: string, root: string): string {
  for (let folder = resolve(root); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, file))) return join(folder, file);
  return join(root, file);
}

export function annotations({ findings, root }: PageReport, strict: boolean): string {
  const lines = findings.map((finding) => {
    const { file, line, column, severity } = finding;
    const path = relative(process.env.GITHUB_WORKSPACE ?? "", pathOf(file, root ?? "")).replaceAll(
      "\\",
      "/",
    );
    const where = `file=${escaped(path, /[%\r\n:,]/g)},line=${line},col=${column},title=Depends on the frame rate`;
    const message = escaped(`${causeAndEffect(finding)}\n${cureInWords(finding)}`, /[%\r\n]/g);
    return `::${strict || severity === "noticeable" ? "error" : "warning"} ${where}::${message}\n`;
  });
  return lines.join("");
}
