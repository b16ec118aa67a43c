// The source editor, as crate-web/src/host.rs sees it. Structured arguments come as JSON.

import { acceptCompletion, autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { linter, lintGutter, nextDiagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Splice } from "../drafts/draft";
import { annotate, annotationMarks, writeOver } from "./annotations";
import { colouring } from "./colours";
import { foldedConstants } from "./constants";
import { element, replaceAll, select } from "./dom";
import { markLayer } from "./marks";
import { Symbols } from "./symbols";
import type { Annotations, Entry, Symbol } from "./types";

/** Drawing a far part of the text takes longer than drawing a step, so the step goes first. */
const FAR_SCROLL_MS = 100;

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
  readonly pane = element("div", "editor");
  private readonly view: EditorView;
  private readonly symbols: Symbols;
  private readonly extensions: Extension;
  private ops: Completion[] = [];
  /** The page has yet to read an edit, so the offsets that it gives are of an older text. */
  private edited = false;
  private splices: Splice[] = [];
  private lateScroll: ReturnType<typeof setTimeout> | undefined;

  /** The page puts `pane` somewhere in `root`. */
  constructor(root: Element, readOnly: boolean, onEdit: () => void, lookup: (offset: number) => Promise<string>) {
    this.symbols = new Symbols(async (offset) => JSON.parse(await lookup(offset)) as Symbol | null);
    this.extensions = [
      EditorView.contentAttributes.of({ "aria-label": "MLIR source", tabindex: "0" }),
      EditorState.readOnly.of(readOnly),
      EditorView.lineWrapping,
      placeholder("Paste MLIR or a dump log here, or drop a file."),
      linter(null),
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
      EditorView.updateListener.of(({ docChanged, changes }) => {
        if (!docChanged) return;
        this.edited = true;
        changes.iterChanges((oldFrom, oldTo, from, _, insert) => this.splices.push({ from, to: from + oldTo - oldFrom, insert }));
        onEdit();
      }),
    ];
    this.view = new EditorView({ parent: this.pane, root: root.getRootNode() as Document | ShadowRoot });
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

  get document(): Text {
    return this.view.state.doc;
  }

  /** The changes since this was last called, or the text was opened. */
  takeSplices(): Splice[] {
    return this.splices.splice(0);
  }

  /** Starts afresh, with no undo history. Does not count as an edit. */
  open(doc: string): void {
    this.edited = false;
    this.splices = [];
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  replace(places: string, insert: string): void {
    writeOver(this.view, JSON.parse(places), insert);
  }

  replaceAll(text: string): void {
    replaceAll(this.view, text);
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
    const { doc } = view.state;
    clearTimeout(this.lateScroll);
    if (offset === undefined || this.edited) return stepLine.show(view, []);
    const { from } = doc.lineAt(offset);
    stepLine.show(view, [Decoration.line({ class: "step-line" }).range(from)]);
    const scroll = () => view.hasFocus || view.state.doc !== doc || this.scrollTo(from);
    if (from >= view.viewport.from && from <= view.viewport.to) scroll();
    else this.lateScroll = setTimeout(scroll, FAR_SCROLL_MS);
  }

  scrollTo(offset: number): void {
    this.view.dispatch({ effects: EditorView.scrollIntoView(offset, { y: "start" }) });
  }

  destroy(): void {
    clearTimeout(this.lateScroll);
    this.view.destroy();
  }
}
