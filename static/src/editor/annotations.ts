// Shows what a run found at its place in the text.

import { type Diagnostic as Lint, diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import { button, element, select } from "./dom";
import { markLayer } from "./marks";
import type { Annotations, Diagnostic, Place, TypeHint } from "./types";

export const annotationMarks = markLayer();

const UNCHECKED = Decoration.mark({
  class: "unchecked-op",
  attributes: { title: "Unchecked: Crease does not know this op or a part of it, and leaves it as it is" },
});

export function writeOver(view: EditorView, places: Place[], insert: string): void {
  view.dispatch({ changes: places.map(({ from, to }) => ({ from, to, insert })) });
}

class Hint extends WidgetType {
  constructor(private readonly hint: TypeHint) {
    super();
  }

  toDOM(view: EditorView): HTMLElement {
    const { inferred, reasons, replaces } = this.hint;
    const chip = element("span", "inline-hint", `inferred: ${inferred}`);
    chip.title = reasons.join("\n");
    if (replaces.length > 0 && !view.state.readOnly) {
      chip.append(button("link", "Write it in", () => writeOver(view, replaces, inferred)));
    }
    return chip;
  }
}

function lint(view: EditorView, { from, to, severity, message, notes }: Diagnostic): Lint {
  const renderMessage = () =>
    element(
      "div",
      "",
      message,
      ...notes.map((note) =>
        element(
          "p",
          "note",
          button("link", `line ${note.line}`, () => select(view, note)),
          ` ${note.message}`,
        ),
      ),
    );
  return { from, to, severity: severity === "note" ? "info" : severity, message, renderMessage };
}

export function annotate(view: EditorView, { diagnostics, breaks, hints, unchecked }: Annotations): void {
  const { doc } = view.state;
  const lints = diagnostics.map((diagnostic) => lint(view, diagnostic));
  for (const { from, to, step, rule, message } of breaks) {
    lints.push({ from, to, severity: "hint", message: `Breaks at step ${step}, ${rule}: ${message}` });
  }
  const marks = [
    ...unchecked.filter(({ from, to }) => from < to).map(({ from, to }) => UNCHECKED.range(from, to)),
    ...hints.map((hint) => Decoration.widget({ widget: new Hint(hint), side: 1 }).range(doc.lineAt(hint.place.to).to)),
  ];
  if (lints.length > 0 || diagnosticCount(view.state) > 0) view.dispatch(setDiagnostics(view.state, lints));
  annotationMarks.show(view, marks);
}
