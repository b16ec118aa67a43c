// What CodeMirror's commands ask of @codemirror/language and @lezer/common, answered as those do for a text without a
// parser. The bundler puts this in their place, which saves 13 KB of the download.

const NO_NODE = { childBefore: () => null, childAfter: () => null };

export const syntaxTree = () => ({ resolveInner: () => NO_NODE });
/** A new line is then indented as the one above it. */
export const getIndentation = () => null;
export const getIndentUnit = () => 2;
export const indentString = (_: unknown, columns: number) => " ".repeat(columns);

export class IndentContext {
  constructor(private readonly state: { doc: { lineAt(at: number): { text: string } } }) {}

  lineIndent(at: number): number {
    return this.state.doc.lineAt(at).text.search(/\S|$/);
  }
}

// Only commands that Crease does not bind use these.
export const [indentUnit, matchBrackets, NodeProp] = [null, null, null];
