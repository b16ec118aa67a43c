// The IR in a code block, whatever a highlighter has made of it.

/** As Pygments and Chroma mark them. Without classes, Chroma only keeps them from being selected. */
const LINE_NUMBER = ".linenos, .lineno, .ln, .lnt, .line-number, [style*='user-select']";

/** Prism's and Shiki's lines, which need not be blocks. */
const LINE = ".token-line, .line";

export function holdsOnlyNumbers(element: Element): boolean {
  return /^[\d\s]+$/.test(element.textContent);
}

/** Inside a row, such as a number beside its line, a block is a cell and does not end the line. */
function textOf(parent: Element, isInRow: boolean): string {
  let text = "";
  // A line's element may be followed by a line break as well, which is then the same one.
  let isAfterLine = false;
  for (const node of parent.childNodes) {
    if (node instanceof Text || node instanceof HTMLBRElement) {
      const piece = node instanceof Text ? node.data : "\n";
      text += isAfterLine ? piece.replace(/^\n/, "") : piece;
      isAfterLine = false;
    } else if (node instanceof Element && !node.matches("button") && !(node.matches(LINE_NUMBER) && holdsOnlyNumbers(node))) {
      const { display } = getComputedStyle(node);
      const inner = textOf(node, isInRow || display === "flex" || display === "table-row");
      isAfterLine = !isInRow && (node.matches(LINE) || /^(block|flex|table-row)$/.test(display));
      // Docusaurus puts both a line feed and a <br> in an empty line.
      text += isAfterLine ? `${inner.replace(/\n+$/, "")}\n` : inner;
    }
  }
  return text;
}

function dedent(text: string): string {
  const lines = text.trimEnd().replace(/^\s*\n/, "").split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** The element must be on show, as only then do its children have styles. */
export function sourceOf(element: Element): string {
  const text = textOf(element.querySelector("code") ?? element, false);
  // HTML that ends its lines with <br> indents them with non-breaking spaces.
  return dedent(text.replace(/^[ \u00a0]+/gm, (indent) => " ".repeat(indent.length)));
}
