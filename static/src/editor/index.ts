// The source editor, as crate-web/src/host.rs sees it. Structured arguments come as JSON.

import { acceptCompletion, autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { annotate, annotationMarks, writeOver } from "./annotations";
import { colouring } from "./colours";
import { foldedConstants } from "./constants";
import { select } from "./dom";
import { markLayer } from "./marks";
import { Symbols } from "./symbols";
import type { Annotations, Entry, Symbol } from "./types";

const stepLine = markLayer();

/** Takes over `scrollTo` once the line is measured, to scroll the editor alone and not a host page too. */
const ownScrolling = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (y !== "start") return false;
  const { top, bottom } = view.lineBlockAt(head);
  const scroller = view.scrollDOM;
  if (top < scroller.scrollTop || bottom > scroller.scrollTop + scroller.clientHeight) {
    scroller.scrollTop = top - scroller.clientHeight / 3;
  }
  return true;
});

export class Editor {
  private readonly view: EditorView;
  private readonly symbols: Symbols;
  private readonly extensions: Extension;
  private ops: Completion[] = [];
  /** The page has yet to read an edit, so the offsets that it gives are of an older text. */
  private edited = false;

  constructor(parent: Element, readOnly: boolean, onEdit: () => void, lookup: (offset: number) => Promise<string>) {
    this.symbols = new Symbols(async (offset) => JSON.parse(await lookup(offset)) as Symbol | null);
    this.extensions = [
      EditorView.contentAttributes.of({ "aria-label": "MLIR source", tabindex: "0" }),
      EditorState.readOnly.of(readOnly),
      EditorView.lineWrapping,
      placeholder("Paste MLIR or a dump log here, or drop a file."),
      lintGutter(),
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      colouring(),
      foldedConstants,
      annotationMarks.extension,
      stepLine.extension,
      ownScrolling,
      this.symbols.extension(),
      autocompletion({ override: [(context) => this.complete(context)], icons: false }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "F8", run: nextDiagnostic },
        ...standardKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      // The page opens a dropped file in place of the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => {
        this.edited ||= update.docChanged;
        if (update.docChanged) onEdit();
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  /** Op names are offered where one can stand: at the start of a line, or after the results' `=`. */
  private complete(context: CompletionContext) {
    const word = context.matchBefore(/[\w.]*/);
    if (!word || (word.text === "" && !context.explicit)) return null;
    const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
    if (!/^\s*(%[^=(]*=\s*)?"?$/.test(before)) return null;
    return { from: word.from, options: this.ops, validFor: /^[\w.]*$/ };
  }

  text(): string {
    this.edited = false;
    return this.view.state.doc.toString();
  }

  /** Starts afresh, with no undo history. Does not count as an edit. */
  open(doc: string): void {
    this.edited = false;
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  replace(places: string, insert: string): void {
    writeOver(this.view, JSON.parse(places), insert);
  }

  select(from: number, to: number): void {
    select(this.view, { from, to });
  }

  setOps(ops: string): void {
    this.ops = (JSON.parse(ops) as Entry[]).map(({ name, summary }) => ({ label: name, detail: summary }));
  }

  annotate(annotations: string): void {
    if (this.edited) return;
    annotate(this.view, JSON.parse(annotations) as Annotations);
    void this.symbols.highlightUses(this.view);
  }

  /** Marks the line that the current step works on, and scrolls to it unless the user is typing elsewhere. */
  markStep(offset: number | undefined): void {
    const { view } = this;
    if (offset === undefined || this.edited) return view.dispatch({ effects: stepLine.set([]) });
    const { from } = view.state.doc.lineAt(offset);
    view.dispatch({ effects: stepLine.set([Decoration.line({ class: "step-line" }).range(from)]) });
    if (!view.hasFocus) this.scrollTo(from);
  }

  scrollTo(offset: number): void {
    this.view.dispatch({ effects: EditorView.scrollIntoView(offset, { y: "start" }) });
  }

  destroy(): void {
    this.view.destroy();
  }
}
