// Carries a cure from the code that runs, which a bundler may have respaced, to the author's line.

const TOKEN = /\w+|\S/g;

/** The author's spelling of `cured`'s first tokens, for as long as the cure leaves them alone. */
function respaced(written: string, cured: string): string {
  const tokens = [...cured.matchAll(TOKEN)];
  let [writtenEnd, curedEnd] = [0, 0];
  for (const [at, { 0: token, index }] of [...written.matchAll(TOKEN)].entries()) {
    if (tokens[at]?.[0] !== token) {
      const space = written.slice(writtenEnd, index);
      return written.slice(0, writtenEnd) + cured.slice(curedEnd).replace(/^(?=[\w(])/, space);
    }
    [writtenEnd, curedEnd] = [index + token.length, tokens[at].index + token.length];
  }
  return written + cured.slice(curedEnd);
}

/** `line` with each `text` in it changed to `cured`, whatever its spaces. Null if it has none. */
export function correctedLine(line: string, text: string, cured: string): string | null {
  const tokens = (text.match(TOKEN) ?? []).map((it) => it.replace(/\W/, "\\$&"));
  const alone = new RegExp(`(?<![\\w$.])${tokens.join("\\s*")}(?![\\w$])`, "g");
  if (!alone.test(line) || cured.includes("\n")) return null;
  return line.replace(alone, (written) => respaced(written, cured));
}
