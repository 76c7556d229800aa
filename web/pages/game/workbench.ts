// The editor and the lanes, joined: the text goes to the lanes, and what they find comes back as marks.
import type { Finding } from "../../check/page/types.js";
import { type Edition, LaneView, type PlacedMishap } from "../lanes/index.js";
import { Editor } from "./editor.js";
import { mayStart } from "./freezes.js";
import { sandboxed } from "./sandbox.js";

/** The lanes take the text once typing has paused for this long. */
const PAUSE_MS = 700;

const FROZE = "This game may have frozen the page when it last started. Mend it, or press Run.";

export interface WorkbenchListener {
  /** The name of the game's file. */
  fileName(): string;
  onEdit(): void;
  /** The lanes have taken the text. */
  onRun(): void;
  say(words: string, undo?: () => void): void;
}

export class Workbench {
  readonly editor: Editor;
  #lanes: LaneView | undefined;
  #runTimer: ReturnType<typeof setTimeout> | undefined;
  #findings: Finding[] = [];
  #mishap: PlacedMishap | undefined;

  constructor(private readonly listener: WorkbenchListener) {
    this.editor = new Editor(listener.onEdit);
  }

  /** Call it once, when the editor has a game. */
  startLanes(): LaneView {
    const { editor } = this;
    this.#lanes = new LaneView({
      open: () => this.#takeEdition(),
      apply: (finding) => this.#apply(finding),
      onChoose: (finding) => editor.reveal(finding),
      onFindings: (findings) => {
        const first = this.#findings.length === 0 && findings[0];
        this.#findings = findings;
        this.#showMarks();
        if (first && !editor.hasFocus) editor.reveal(first);
      },
      onMishap: (mishap) => {
        this.#mishap = mishap;
        this.#showMarks();
        if (mishap?.place && !editor.hasFocus) editor.reveal(mishap.place);
      },
    });
    return this.#lanes;
  }

  run({ isNewGame = false } = {}): void {
    clearTimeout(this.#runTimer);
    this.#lanes?.reload({ isNewGame });
  }

  runWhenTypingPauses(): void {
    clearTimeout(this.#runTimer);
    this.#runTimer = setTimeout(() => this.run(), PAUSE_MS);
  }

  undo(): void {
    this.editor.undo();
    this.editor.focus();
    this.run();
  }

  #takeEdition(): Edition {
    [this.#findings, this.#mishap] = [[], undefined];
    this.editor.noteRun();
    this.listener.onRun();
    const file = this.listener.fileName();
    if (!mayStart(file)) throw new Error(FROZE);
    return sandboxed(file, this.editor.text);
  }

  #showMarks(): void {
    const marks = this.#findings.map((finding) => {
      const { site, severity, effect, suggestion, fix, explanation } = finding;
      const apply = () => this.#apply(finding);
      return {
        spot: finding,
        kind: severity === "slight" ? ("slight" as const) : ("noticeable" as const),
        message: suggestion ? `${effect}` : `${effect} ${fix ?? explanation}`,
        ...(suggestion && { cure: { site, code: suggestion, apply } }),
      };
    });
    const { message = "", place } = this.#mishap ?? {};
    const errors = place ? [{ spot: { line: place.line }, kind: "error" as const, message }] : [];
    this.editor.mark([...errors, ...marks]);
  }

  #apply(finding: Finding): void {
    const applied = this.editor.apply(finding);
    if (!applied) {
      this.listener.say(`Line ${finding.line} has been edited since, so it was left alone.`);
      return;
    }
    this.run();
    // The pressed button is about to go, and the next thing to do is to try the cure.
    this.#lanes?.focus();
    const clock = applied.addedClock ? ", and added a script above that measures dt" : "";
    this.listener.say(`Changed line ${applied.line}${clock}.`, () => this.undo());
  }
}
