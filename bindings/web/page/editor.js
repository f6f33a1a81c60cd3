// A text editor that can mark a mistake.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup, EditorView, minimalSetup } from "codemirror";

export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {string} label
   * @param {(text: string, isAllNew: boolean) => void} onType
   * @param {(() => void) | null} onRun Given for Python.
   */
  constructor(parent, label, onType, onRun = null) {
    const run = () => (onRun?.(), true);
    const forPython = [basicSetup, EditorView.lineWrapping, python(), indentUnit.of("    "), syntaxHighlighting(classHighlighter), Prec.high(keymap.of([{ key: "Mod-Enter", run }])), keymap.of([indentWithTab])];
    /** Its text as it was set, with its own line ends, or as it was typed. */
    this.known = "";
    const listener = EditorView.updateListener.of(({ docChanged, changes, startState, state }) => {
      if (!docChanged) return;
      this.known = state.doc.toString();
      onType(this.known, changes.touchesRange(1, Math.max(1, startState.doc.length - 1)) === "cover");
    });
    // The page itself opens a file that is dropped.
    const handlers = EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length), beforeinput: typeOverSelection });
    this.extensions = [onRun ? forPython : [minimalSetup, lineNumbers()], lintGutter(), listener, handlers, EditorView.contentAttributes.of({ "aria-label": label })];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text() {
    return this.known;
  }

  /** Another text has another history: Ctrl+Z must not bring back the one before. */
  set text(doc) {
    if (doc !== this.known) this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
    this.known = doc;
  }

  /** @param {Mistake | undefined} mistake */
  mark(mistake = undefined) {
    const { state } = this.view;
    if (!mistake?.place || mistake.place.line > state.doc.lines) return this.view.dispatch(setDiagnostics(state, []));
    const line = state.doc.line(mistake.place.line);
    const { column = line.text.search(/\S|$/) + 1, length = line.length } = mistake.place;
    const [from, to] = [column - 1, column - 1 + length].map((letters) => line.from + [...line.text].slice(0, letters).join("").length);
    const marked = setDiagnostics(state, [{ from, to, severity: "error", message: mistake.message }]);
    this.view.dispatch(marked, this.view.hasFocus ? {} : { effects: EditorView.scrollIntoView(from) });
  }
}

/**
 * In Chromium, a letter typed over a selection that ends on an empty line stays selected, and the next replaces it.
 * @param {InputEvent} input
 * @param {EditorView} view
 */
function typeOverSelection({ inputType, data, cancelable }, view) {
  const { empty, to } = view.state.selection.main;
  if (inputType !== "insertText" || !cancelable || data === null || empty || view.state.doc.lineAt(to).length > 0) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}
