import { type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** A set of decorations that is replaced as a whole, and dropped by any edit, since that makes it stale. */
export function markLayer() {
  const replace = StateEffect.define<Range<Decoration>[]>();
  const extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { docChanged, effects }) {
      const effect = effects.find((each) => each.is(replace));
      if (effect) return Decoration.set(effect.value as Range<Decoration>[], true);
      return docChanged ? Decoration.none : marks;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  const show = (view: EditorView, marks: Range<Decoration>[]) => {
    // Even an update that changes nothing makes the browser lay out the page.
    if (marks.length > 0 || view.state.field(extension).size > 0) view.dispatch({ effects: replace.of(marks) });
  };
  return { extension, show };
}
