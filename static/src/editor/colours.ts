import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { highlight } from "../highlight";

function paint(view: EditorView, keywords?: RegExp) {
  const marks = new RangeSetBuilder<Decoration>();
  // Ranges break at folded constants, so each starts between tokens.
  for (const range of view.visibleRanges) {
    let start = range.from;
    for (const line of view.state.sliceDoc(range.from, range.to).split("\n")) {
      for (const [from, to, name] of highlight(line, keywords)) {
        marks.add(start + from, start + to, Decoration.mark({ class: name }));
      }
      start += line.length + 1;
    }
  }
  return marks.finish();
}

export function colouring(keywords?: RegExp) {
  return ViewPlugin.define(
    (view) => ({
      marks: paint(view, keywords),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.marks = paint(update.view, keywords);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}
