// Marks lines in the editor, each with a note under it. A mark follows its line through edits.
import { type EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutterLineClass,
  WidgetType,
} from "@codemirror/view";
import { button, h } from "../../view/dom.js";

export interface Mark {
  /** Any position in the line. */
  at: number;
  kind: "noticeable" | "slight" | "error";
  /** Parts of it in `backticks` are code. */
  message: string;
  /** `site` tells apart two lines that have the same code, and so the same note. */
  cure?: { site: number; code: string; apply(): void };
}

class Note extends WidgetType {
  constructor(readonly mark: Mark) {
    super();
  }

  /** An equal note keeps its element, and so a press on its button survives a new report. */
  override eq({ mark }: Note): boolean {
    const { kind, message, cure } = this.mark;
    return (
      kind === mark.kind &&
      message === mark.message &&
      cure?.code === mark.cure?.code &&
      cure?.site === mark.cure?.site
    );
  }

  toDOM(): HTMLElement {
    const { kind, message, cure } = this.mark;
    const words = message.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));
    const apply = cure && button("Apply", cure.apply, { className: "primary" });
    return h(
      "div",
      { className: `mark-note ${kind}` },
      h("p", {}, ...words),
      cure && h("p", { className: "mark-cure" }, h("code", {}, cure.code), apply),
    );
  }
}

class MarkedNumber extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

export const setMarks = StateEffect.define<Mark[]>();

function decorate(marks: Mark[], { doc }: EditorState): DecorationSet {
  const ranges = marks.flatMap((mark) => {
    const { from, to } = doc.lineAt(mark.at);
    return [
      Decoration.line({ class: `marked ${mark.kind}` }).range(from),
      // With `block: true`, CodeMirror drops the line's break when text is typed just before it.
      Decoration.widget({ widget: new Note(mark), side: 1 }).range(to),
    ];
  });
  return Decoration.set(ranges, true);
}

export const marks = StateField.define<Mark[]>({
  create: () => [],
  update: (old, { effects, changes }) =>
    effects.find((it) => it.is(setMarks))?.value ??
    (changes.empty ? old : old.map((mark) => ({ ...mark, at: changes.mapPos(mark.at, 1) }))),
  provide: (field) => [
    EditorView.decorations.compute([field], (state) => decorate(state.field(field), state)),
    gutterLineClass.compute([field], (state) =>
      RangeSet.of(
        state
          .field(field)
          .map(({ at, kind }) =>
            new MarkedNumber(`marked ${kind}`).range(state.doc.lineAt(at).from),
          ),
        true,
      ),
    ),
  ],
});
