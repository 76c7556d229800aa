// Runs a one-file game in the lanes, with no server: its HTML is rewritten here, and each lane gets
// it as the `srcdoc` of an iframe that has an opaque origin.
import { placeOfMishap, reportOnPage } from "../../check/page/report.js";
import { PACE_SCRIPT } from "../../generated/pace-script.js";
import { PROBE_SCRIPT } from "../../generated/probe-script.js";
import { GameCode } from "../../probe/game-code.js";
import type { Edition } from "../lanes/backend.js";

/** As an address, a script takes up no lines, so an error's line is the editor's line. */
const addressOf = (script: string) =>
  `data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`;

const PROBE_URL = addressOf(PROBE_SCRIPT);

/**
 * A srcdoc page takes its parent's address as its base. The game's own "game.js" would then be this
 * site's, and its link to "#" would load this page into the lane.
 */
const OWN_BASE = '<base href="about:srcdoc">';

/** A finding may advise this script. It is the one file beside the game that this site can supply. */
const PACE = "timestep-lab-pace.js";

const SETTINGS = { designFps: 60, seconds: 0, strict: false, ignore: [], root: null };

/** The scripts, styles and pictures that a page expects to find beside it. */
export function filesNeededBy(html: string): string[] {
  // A template's content loads nothing and runs nothing.
  const template = document.createElement("template");
  template.innerHTML = html;
  if (template.content.querySelector("base[href]")) return [];
  const users = template.content.querySelectorAll("script[src], img[src], link[rel=stylesheet]");
  const paths = [...users].map((it) => (it.getAttribute("src") ?? it.getAttribute("href"))?.trim());
  return [...new Set(paths.filter((it): it is string => !!it && it !== PACE && !URL.canParse(it)))];
}

export function sandboxed(file: string, text: string): Edition {
  const code = new GameCode();
  // A stack trace calls the page about:srcdoc, and cannot hold a name with brackets.
  const address = `about:/${encodeURIComponent(file).replaceAll("(", "%28").replaceAll(")", "%29")}`;
  const probed = code
    .page(file, text, PROBE_URL)
    .replace(`<script src="${PACE}"`, () => `<script src="${addressOf(PACE_SCRIPT)}"`);
  const probe = `${PROBE_URL}"></script>`;
  const html = /<base\s[^>]*href/i.test(text) ? probed : probed.replace(probe, `$&${OWN_BASE}`);
  return {
    load(frame) {
      // Without allow-same-origin, the game cannot reach this page or the site's storage.
      frame.setAttribute("sandbox", "allow-scripts");
      frame.srcdoc = html;
    },
    report(tallies, unseen) {
      const played = { tallies, unseen, changedFrames: 0, missing: new Set<string>() };
      const { findings, notes } = reportOnPage(code, played, SETTINGS);
      // A visitor has installed nothing.
      return {
        findings,
        notes: notes.map((it) => it.replace(/in node_modules[\w/-]+/, "on the Download page")),
      };
    },
    locate: (mishap) =>
      placeOfMishap(code, { ...mishap, stack: mishap.stack?.replaceAll("about:srcdoc", address) }),
  };
}
