// The editor of the user's rules, as crate-web/src/host.rs sees it.

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { colouring } from "./colours";
import { replaceAll, select } from "./dom";
import type { Diagnostic } from "./types";

const KEYWORDS = /^(Pattern|Constraint|Rewrite|Op|Attr|(Type|Value)(Range)?|let|not|return|replace|erase|rewrite|with)$/;

const EXAMPLE = `Write rewrite rules in PDLL, such as:

Pattern Undo {
  replace op<arith.subi>(op<arith.addi>(x: Value, y: Value), y) with x;
}`;

export class RulesEditor {
  private readonly view: EditorView;

  constructor(parent: Element, doc: string, readOnly: boolean, onEdit: (text: string) => void) {
    const extensions = [
      EditorView.contentAttributes.of({ "aria-label": "Your rules, in PDLL", tabindex: "0" }),
      EditorState.readOnly.of(readOnly),
      EditorView.lineWrapping,
      placeholder(EXAMPLE),
      lintGutter(),
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      colouring(KEYWORDS),
      keymap.of([...standardKeymap, ...historyKeymap]),
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(update.state.doc.toString())),
    ];
    this.view = new EditorView({ parent, doc, extensions });
  }

  /** Takes a list of errors, which may be about a text that has since become shorter. */
  mark(errors: string): void {
    const { state } = this.view;
    const within = (offset: number) => Math.min(offset, state.doc.length);
    const lints = (JSON.parse(errors) as Diagnostic[]).map(({ from, to, message }) => {
      return { from: within(from), to: within(to), severity: "error" as const, message };
    });
    this.view.dispatch(setDiagnostics(state, lints));
  }

  replaceAll(text: string): void {
    if (text !== this.view.state.doc.toString()) replaceAll(this.view, text);
  }

  select(from: number, to: number): void {
    if (to <= this.view.state.doc.length) select(this.view, { from, to });
  }

  destroy(): void {
    this.view.destroy();
  }
}
