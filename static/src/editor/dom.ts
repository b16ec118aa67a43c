import { isolateHistory } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { StyleModule } from "style-mod";
import type { Place } from "./types";

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

export function button(className: string, label: string, onclick: () => void): HTMLElement {
  return Object.assign(element("button", className, label), { onclick });
}

export function select(view: EditorView, { from, to }: Pick<Place, "from" | "to">): void {
  view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  view.focus();
}

// CodeMirror adds a <style> element, which a strict Content-Security-Policy refuses. A constructed sheet is allowed,
// and the layer lets our own rules win whatever their specificity.
const mounted = new WeakMap<DocumentOrShadowRoot, { sheet: CSSStyleSheet; rules: string }>();
StyleModule.mount = (target, modules) => {
  const root = target as DocumentOrShadowRoot;
  const rules = [modules].flat().reduce((all, module) => `${all}${module.getRules()}\n`, "");
  const { sheet, rules: before } = mounted.get(root) ?? { sheet: new CSSStyleSheet() };
  if (before === undefined) root.adoptedStyleSheets.push(sheet);
  if (rules !== before) sheet.replaceSync(`@layer codemirror { ${rules} }`);
  mounted.set(root, { sheet, rules });
};

/** An edit of its own, so that one undo brings back exactly what was there. */
export function replaceAll(view: EditorView, insert: string): void {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: isolateHistory.of("full") });
}
