// Colours MLIR one line at a time, for the editor and the diffs alike. No token of MLIR spans lines.

const TOKENS = {
  comment: /\/\/.*/,
  symbol: /@(?:[\w$.]+|"(?:[^"\\]|\\.)*")/,
  op: /"\w+\.[\w$.]+"(?=\()|[a-z_]\w*\.[\w$.]+|(?:return|call|module)\b/,
  string: /"(?:[^"\\]|\\.)*"?/,
  value: /%[\w$.-]+(?:#\d+)?/,
  label: /\^[\w$.-]+/,
  attribute: /#[\w$.]+|(?:dense(?:_resource)?|sparse|array|affine_map|affine_set|strided|loc|unit)\b/,
  type: /![\w$.]+|(?:[\d?*]+x|\[\d+\]x)*(?:[su]?i\d+|[bt]?f\d+(?:E\d\w*)?|index|none|tensor|memref|vector|complex|tuple)\b/,
  number: /0x[\da-fA-F]+\b|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?|(?:true|false)\b/,
  word: /[A-Za-z_][\w$]*/,
};

const KINDS = Object.keys(TOKENS);
const PATTERN = new RegExp(
  Object.values(TOKENS)
    .map((token) => `(${token.source})`)
    .join("|"),
  "g",
);

/** Nobody reads further along a line, and a constant can make one megabytes long. */
const LONGEST_SCAN = 2000;

/** A start and an end in UTF-16 code units, and a CSS class. */
export type Token = [from: number, to: number, name: string];

export function highlight(line: string, keywords?: RegExp): Token[] {
  const tokens: Token[] = [];
  for (const match of line.slice(0, LONGEST_SCAN).matchAll(PATTERN)) {
    const kind = keywords?.test(match[0]) ? "attribute" : KINDS[match.indexOf(match[0], 1) - 1];
    if (kind !== "word") tokens.push([match.index, match.index + match[0].length, `t-${kind}`]);
  }
  return tokens;
}
