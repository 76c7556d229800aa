// game.html: which game is open, and how games come and go. The workbench edits and runs that one.

import { asDownload } from "../../text/page-text.js";
import { button, h, messageOf } from "../../view/dom.js";
import { setText } from "../lanes/text.js";
import { download } from "../parts/download.js";
import { type Arrival, acceptDrops, acceptPastes, filePicker, SEVERAL_FILES } from "./arrivals.js";
import { CodeBar } from "./code-bar.js";
import { type Draft, Drafts, fileNameOf } from "./drafts.js";
import { FIRST_SAMPLE, SAMPLES } from "./samples.js";
import { filesNeededBy } from "./sandbox.js";
import { linkTo, showShelf } from "./shelf.js";
import { Workbench } from "./workbench.js";

const MOST_FILES_NAMED = 3;

const byId = (id: string) => document.getElementById(id) as HTMLElement;

/** What stops every game on this host. It outranks any other trouble. */
let hostTrouble = "";
const complain = (words: string) => setText(byId("trouble"), hostTrouble || words);

/** The id of the game that is open. */
let current = "";
const drafts = new Drafts();
const workbench = new Workbench({
  fileName: () => fileNameOf(current),
  onEdit,
  onRun,
  say: (words, undo) => bar.say(words, undo),
});
const { editor } = workbench;
const bar = new CodeBar({
  run: () => workbench.run(),
  discard,
  save: () => download(fileNameOf(current), asDownload(editor.text), "text/html"),
});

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
  if (bar.runsAsYouType) workbench.runWhenTypingPauses();
}

function onRun(): void {
  showState();
  const needed = filesNeededBy(editor.text);
  const named = needed.splice(0, MOST_FILES_NAMED).join(", ");
  const more = needed.length > 0 ? ` and ${needed.length} more` : "";
  complain(
    named && `This game needs ${named}${more}, and only its HTML file is here. ${SEVERAL_FILES}`,
  );
}

/** Puts a sample back as it was, or removes the visitor's own game. Either can be undone. */
function discard(): void {
  const [id, draft, sample] = [current, drafts.get(current), SAMPLES.get(current)];
  if (sample) {
    editor.replace(sample.text);
    workbench.run({ isNewGame: true });
    bar.say("The sample is as it began.", () => workbench.undo());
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
  workbench.run({ isNewGame });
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
  const lanes = workbench.startLanes();
  byId("play").append(lanes.element);
  byId("findings").append(lanes.findings);
  acceptDrops(take, lanes.element);
  acceptPastes(take, () => SAMPLES.has(current));
  addEventListener("hashchange", showLinked);
  byId("code").addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !/^(Enter|s)$/.test(event.key)) return;
    event.preventDefault();
    workbench.run();
  });
}

start().catch((error) => complain(messageOf(error)));
