// The code editor. It holds one game at a time, and each game keeps its own undo history.
import { isolateHistory, undo } from "@codemirror/commands";
import { Annotation, ChangeSet, EditorState, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Finding } from "../../check/page/types.js";
import { changesFor } from "./cure.js";
import { SETUP } from "./editor-setup.js";
import { type Mark, setMarks } from "./marks.js";

/** A place in the text that is running. Both count from 1. */
type Spot = { line: number; column?: number };

/** Marks a change that the drafts already have. */
const stored = Annotation.define<true>();

export class Editor {
  readonly #view = new EditorView();
  readonly #states = new Map<string, EditorState>();
  readonly #onEdit: () => void;
  #id = "";
  #lineEnd = "\n";
  /** Findings name lines of the text that is running, and the visitor may have typed since. */
  #running = Text.empty;
  #sinceRun = ChangeSet.empty(0);

  constructor(onEdit: () => void) {
    this.#onEdit = onEdit;
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  /** With the line ends that the file came with. */
  get text(): string {
    return this.#view.state.doc.sliceString(0, undefined, this.#lineEnd);
  }

  get isRunning(): boolean {
    return this.#running.eq(this.#view.state.doc);
  }

  /** Shows a game's stored text. If that has changed since it was last here, Undo goes back. */
  show(id: string, text: string): void {
    if (id !== this.#id) {
      this.#states.set(this.#id, this.#view.state);
      this.#id = id;
      this.#view.setState(this.#states.get(id) ?? this.#stateWith(text));
      this.#view.scrollDOM.scrollTop = 0;
      this.noteRun();
    }
    this.#lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    this.replace(text, stored.of(true));
  }

  #stateWith(doc: string): EditorState {
    const listener = EditorView.updateListener.of(({ docChanged, changes, transactions }) => {
      if (!docChanged) return;
      this.#sinceRun = this.#sinceRun.compose(changes);
      if (!transactions.some((it) => it.annotation(stored))) this.#onEdit();
    });
    return EditorState.create({ doc, extensions: [SETUP, listener] });
  }

  /** Replaces all of the text, as one step that can be undone. */
  replace(text: string, ...annotations: Annotation<unknown>[]): void {
    const { state, scrollDOM } = this.#view;
    const insert = state.toText(text);
    if (insert.eq(state.doc)) return;
    const { scrollTop } = scrollDOM;
    this.#view.dispatch({
      changes: { from: 0, to: state.doc.length, insert },
      effects: setMarks.of([]),
      annotations: [isolateHistory.of("full"), ...annotations],
    });
    scrollDOM.scrollTop = scrollTop;
  }

  /** Call this as the lanes take the text. */
  noteRun(): void {
    this.#running = this.#view.state.doc;
    this.#sinceRun = ChangeSet.empty(this.#running.length);
    this.mark([]);
  }

  #positionOf({ line, column = 1 }: Spot): number {
    const { from, to } = this.#running.line(Math.min(line, this.#running.lines));
    return this.#sinceRun.mapPos(Math.min(from + column - 1, to), 1);
  }

  mark(marks: (Omit<Mark, "at"> & { spot: Spot })[]): void {
    const placed = marks.map(({ spot, ...mark }) => ({ ...mark, at: this.#positionOf(spot) }));
    this.#view.dispatch({ effects: setMarks.of(placed) });
  }

  /** Scrolls the editor to a line. The page stays where it is, as the visitor may be playing. */
  reveal(spot: Spot): void {
    const at = this.#positionOf(spot);
    this.#view.dispatch({
      selection: { anchor: at },
      effects: EditorView.scrollIntoView(at, { y: "center" }),
    });
  }

  /** Applies a finding's suggestion. Returns its line, or nothing if that has been edited away. */
  apply(finding: Finding): { line: number; addedClock: boolean } | undefined {
    const all = changesFor(finding, this.#view.state.doc.toString(), this.#positionOf(finding));
    if (!all[0]) return undefined;
    const changes = this.#view.state.changes(all);
    const anchor = changes.mapPos(all[0].to as number, 1);
    this.#view.dispatch({
      changes,
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
      annotations: isolateHistory.of("full"),
    });
    return { line: this.#view.state.doc.lineAt(anchor).number, addedClock: all.length > 1 };
  }

  undo(): void {
    undo(this.#view);
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus;
  }

  focus(): void {
    this.#view.focus();
  }
}
