// game.html: a game in the lanes, its findings, and an editor for its code.
import type { Finding } from "../../check/page/types.js";
import { button, h, messageOf } from "../../view/dom.js";
import { LaneView, type PlacedMishap } from "../lanes/index.js";
import { setText } from "../lanes/text.js";
import { download } from "../parts/download.js";
import { type Arrival, acceptDrops, acceptPastes, filePicker } from "./arrivals.js";
import { CodeBar } from "./code-bar.js";
import { type Draft, Drafts, fileNameOf } from "./drafts.js";
import { Editor } from "./editor.js";
import { FIRST_SAMPLE, SAMPLES } from "./samples.js";
import { filesNeededBy, sandboxed } from "./sandbox.js";
import { linkTo, showShelf } from "./shelf.js";

/** The lanes take the text once typing has paused for this long. */
const PAUSE_MS = 700;

const byId = (id: string) => document.getElementById(id) as HTMLElement;
/** What stops every game on this host. It outranks any other trouble. */
let hostTrouble = "";
const complain = (words: string) => setText(byId("trouble"), hostTrouble || words);

const drafts = new Drafts();
const editor = new Editor(onEdit);
const bar = new CodeBar({
  run,
  discard,
  save: () => download(fileNameOf(current), editor.text, "text/html"),
});
let lanes: LaneView | undefined;
let current = "";
let runTimer: ReturnType<typeof setTimeout> | undefined;
let findings: Finding[] = [];
let mishap: PlacedMishap | undefined;

function showState(): void {
  showShelf(byId("shelf"), drafts, current);
  bar.show(fileNameOf(current), {
    isSample: SAMPLES.has(current),
    hasDraft: !!drafts.get(current),
    isRunning: editor.isRunning,
  });
}

function onEdit(): void {
  drafts.put(current, { text: editor.text });
  bar.say();
  showState();
  clearTimeout(runTimer);
  if (bar.runsAsYouType) runTimer = setTimeout(run, PAUSE_MS);
}

function run(isNewGame = false): void {
  clearTimeout(runTimer);
  lanes?.reload({ isNewGame });
}

function takeEdition() {
  [findings, mishap] = [[], undefined];
  editor.noteRun();
  showState();
  const needed = filesNeededBy(editor.text);
  const more = needed.length > 3 ? ` and ${needed.length - 3} more` : "";
  complain(
    needed.length === 0
      ? ""
      : `This game needs ${needed.slice(0, 3).join(", ")}${more}, and only its HTML file is here. For a game of several files, use the command “timestep-lab watch”.`,
  );
  return sandboxed(fileNameOf(current), editor.text);
}

function showMarks(): void {
  const marks = findings.map((finding) => ({
    spot: finding,
    kind: finding.severity === "slight" ? ("slight" as const) : ("noticeable" as const),
    message: finding.suggestion
      ? `${finding.effect}`
      : `${finding.effect} ${finding.fix ?? finding.explanation}`,
    ...(finding.suggestion && {
      cure: { site: finding.site, code: finding.suggestion, apply: () => apply(finding) },
    }),
  }));
  const { message = "", place } = mishap ?? {};
  editor.mark(place ? [{ spot: { line: place.line }, kind: "error", message }, ...marks] : marks);
}

function apply(finding: Finding): void {
  const applied = editor.apply(finding);
  if (!applied) {
    bar.say(`Line ${finding.line} has been edited since, so it was left alone.`);
    return;
  }
  run();
  // The pressed button is about to go, and the next thing to do is to try the cure.
  lanes?.focus();
  const clock = applied.addedClock ? ", and added a script above that measures dt" : "";
  bar.say(`Changed line ${applied.line}${clock}.`, undoEdit);
}

function undoEdit(): void {
  editor.undo();
  editor.focus();
  run();
}

/** Puts a sample back as it was, or removes the visitor's own game. Either can be undone. */
function discard(): void {
  const [id, draft, sample] = [current, drafts.get(current), SAMPLES.get(current)];
  if (sample) {
    editor.replace(sample.text);
    run(true);
    bar.say("The sample is as it began.", undoEdit);
  } else {
    drafts.put(id);
    go(FIRST_SAMPLE);
    bar.say(`Removed ${id}.`, () => add(drafts.freeId(id), draft ?? { text: "" }));
  }
}

/** Shows the game that the address names, which may have been changed or removed in another tab. */
function showLinked(): void {
  const linked = [...SAMPLES.keys(), ...drafts.ownIds].find((id) => linkTo(id) === location.hash);
  const id = linked ?? FIRST_SAMPLE;
  const isNewGame = id !== current;
  current = id;
  editor.show(id, drafts.textOf(id) as string);
  const isLost = !linked && location.hash.length > 1;
  bar.say(
    isLost
      ? "That game is not in this browser. A link never carries code, so ask for its file."
      : "",
  );
  run(isNewGame);
}

function go(id: string): void {
  if (location.hash !== linkTo(id)) history.pushState(null, "", linkTo(id));
  showLinked();
}

function add(id: string, draft: Draft): void {
  drafts.put(id, draft);
  go(id);
}

async function take(arrival: Promise<Arrival>): Promise<void> {
  try {
    const { text, name } = await arrival;
    add(drafts.freeId(name ?? "my-game.html", !!name), { text, isOnDisk: !!name });
  } catch (error) {
    complain(messageOf(error));
  }
}

function startBlank(): void {
  add(drafts.freeId("my-game.html"), { text: "" });
  editor.focus();
  byId("code").scrollIntoView({ block: "nearest" });
}

function startLanes(): void {
  lanes = new LaneView({
    open: takeEdition,
    apply,
    onFindings(found) {
      const first = findings.length === 0 && found[0];
      findings = found;
      showMarks();
      if (first && !editor.hasFocus) editor.reveal(first);
    },
    onChoose: (finding) => editor.reveal(finding),
    onMishap(happened) {
      mishap = happened;
      showMarks();
      if (mishap?.place && !editor.hasFocus) editor.reveal(mishap.place);
    },
  });
  byId("play").append(lanes.element);
  byId("findings").append(lanes.findings);
  acceptDrops(take, lanes.element);
}

async function start(): Promise<void> {
  // A srcdoc iframe is under this page's policy, and a game's scripts are inline.
  addEventListener("securitypolicyviolation", () => {
    hostTrouble =
      "This site's Content-Security-Policy forbids inline code, so games cannot run on it.";
    complain("");
  });
  byId("bring").append(
    ...filePicker(take),
    button("Paste it", startBlank),
    h("span", { className: "note" }, "or drop an HTML file here"),
  );
  byId("code").append(bar.element, editor.element, bar.footer);
  drafts.onSave = (isKept) => bar.showKept(isKept);
  drafts.onChangeElsewhere = (id) => (id === current ? showLinked() : showState());
  await drafts.load();
  showLinked();
  startLanes();
  acceptPastes(take, () => SAMPLES.has(current));
  addEventListener("hashchange", showLinked);
  byId("code").addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !/^(Enter|s)$/.test(event.key)) return;
    event.preventDefault();
    run();
  });
}

start().catch((error) => complain(messageOf(error)));
