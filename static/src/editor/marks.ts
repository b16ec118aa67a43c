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
  return { extension, set: (marks: Range<Decoration>[]) => replace.of(marks) };
}
