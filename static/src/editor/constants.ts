// Folds long constants away. One opens while the cursor is inside it.

import { type Range, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { element } from "./dom";

const SHORTEST_FOLD = 160;

/** The inside of a literal's angle brackets, or a hex blob of a resource. */
const CONSTANT = /\b(?:dense<|sparse<|array<\w+:)([^>]+)|("0x[^"]+"?)/g;

class Folded extends WidgetType {
  constructor(private readonly length: number) {
    super();
  }

  override eq(other: Folded): boolean {
    return other.length === this.length;
  }

  toDOM(view: EditorView): HTMLElement {
    const chip = element("span", "folded", `… ${this.length.toLocaleString("en")} characters`);
    chip.title = "Click to show the constant";
    chip.onclick = () => {
      view.dispatch({ selection: { anchor: view.posAtDOM(chip) + 1 } });
      view.focus();
    };
    return chip;
  }
}

function findConstants(doc: Text, from: number, to: number): Range<Decoration>[] {
  const found: Range<Decoration>[] = [];
  let start = from;
  for (const line of doc.iterLines(doc.lineAt(from).number, doc.lineAt(to).number + 1)) {
    for (const match of line.length > SHORTEST_FOLD ? line.matchAll(CONSTANT) : []) {
      const { length } = match[1] ?? match[2] ?? "";
      const end = start + match.index + match[0].length;
      if (length > SHORTEST_FOLD) found.push(Decoration.replace({ widget: new Folded(length) }).range(end - length, end));
    }
    start += line.length + 1;
  }
  return found;
}

export const foldedConstants = StateField.define<DecorationSet>({
  create: ({ doc }) => Decoration.set(findConstants(doc, 0, doc.length)),
  update(folds, { changes, newDoc }) {
    folds = folds.map(changes);
    changes.iterChangedRanges((_from, _to, from, to) => {
      const [filterFrom, filterTo] = [newDoc.lineAt(from).from, newDoc.lineAt(to).to];
      const add = findConstants(newDoc, filterFrom, filterTo);
      folds = folds.update({ filterFrom, filterTo, filter: () => false, add });
    });
    return folds;
  },
  provide: (field) =>
    EditorView.decorations.compute([field, "selection"], (state) => {
      const { head } = state.selection.main;
      return state.field(field).update({ filterFrom: head, filterTo: head, filter: (a, b) => head <= a || head >= b });
    }),
});
