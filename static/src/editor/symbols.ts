// Hover, highlighted uses and go to definition. The engine knows what stands where.

import type { Extension } from "@codemirror/state";
import { activateHover, Decoration, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { element, select } from "./dom";
import { markLayer } from "./marks";
import type { Lookup, Symbol } from "./types";

const uses = markLayer();
const USE = Decoration.mark({ class: "use" });

export class Symbols {
  constructor(private readonly lookup: Lookup) {}

  private async at(view: EditorView, offset: number): Promise<Symbol | null> {
    const { doc } = view.state;
    const symbol = await this.lookup(offset);
    return view.state.doc === doc ? symbol : null;
  }

  async highlightUses(view: EditorView): Promise<void> {
    const symbol = view.hasFocus ? await this.at(view, view.state.selection.main.head) : null;
    const places = symbol?.definition ? [symbol.definition, ...symbol.uses] : [];
    uses.show(view, places.filter((p) => p.from < p.to).map((p) => USE.range(p.from, p.to)));
  }

  private goToDefinition(view: EditorView, offset = view.state.selection.main.head): true {
    void this.at(view, offset).then((symbol) => symbol?.definition && select(view, symbol.definition));
    return true;
  }

  extension(): Extension {
    const hover = hoverTooltip(async (view, offset) => {
      const symbol = await this.at(view, offset);
      if (!symbol) return null;
      const dom = element("div", "symbol", element("code", "", symbol.title), element("p", "", symbol.summary));
      return { pos: symbol.place.from, end: symbol.place.to, above: true, create: () => ({ dom }) };
    });
    const describe = (view: EditorView) => {
      activateHover(view, view.state.selection.main.head, 1, { until: (change) => change.selection !== undefined });
      return true;
    };
    return [
      uses.extension,
      hover,
      keymap.of([
        { key: "F12", run: (view) => this.goToDefinition(view) },
        { key: "Mod-b", run: (view) => this.goToDefinition(view) },
        { key: "Mod-i", run: describe },
      ]),
      EditorView.domEventHandlers({
        mousedown: (event, view) => {
          const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
          return offset !== null && this.goToDefinition(view, offset);
        },
      }),
      EditorView.updateListener.of((update) => {
        if (update.selectionSet && !update.docChanged) void this.highlightUses(update.view);
      }),
    ];
  }
}
