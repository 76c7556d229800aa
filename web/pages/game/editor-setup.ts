// What CodeMirror does here. Its colours are in game.css.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { html } from "@codemirror/lang-html";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { marks } from "./marks.js";

/** Brings a line near the top. CodeMirror would scroll the page as well as the editor. */
const scrollsOnlyItself = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (y !== "center") return false;
  const { scrollDOM } = view;
  const { top, bottom } = view.lineBlockAt(head);
  const isInSight =
    top >= scrollDOM.scrollTop && bottom <= scrollDOM.scrollTop + scrollDOM.clientHeight;
  if (!isInSight) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 5;
  return true;
});

export const SETUP: Extension = [
  lineNumbers(),
  history(),
  html(),
  syntaxHighlighting(classHighlighter),
  highlightActiveLine(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  search({ top: true }),
  placeholder("Paste your game here: one HTML file, with its scripts inside it."),
  marks,
  scrollsOnlyItself,
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({
    "aria-label": "The game's HTML",
    "aria-describedby": "editor-keys",
    tabindex: "0",
  }),
  keymap.of([
    ...closeBracketsKeymap,
    // The page runs the game on Ctrl+Enter.
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...searchKeymap,
    ...historyKeymap,
    indentWithTab,
  ]),
];
