// A draft, and what the list of drafts shows of one. docs/storage-formats.md specifies how both are stored.

import { Text } from "@codemirror/state";

export interface Label {
  id: string;
  /** Milliseconds since 1970. */
  saved: number;
  /** Of the file that the text came from, or empty. */
  name: string;
  /** Otherwise it is a file as it was opened. */
  edited: boolean;
  /** How many splices have made the text, starting from an empty one. */
  revision: number;
}

export interface Draft extends Label {
  /** The settings: the first line of a stored document. */
  header: string;
  /** The editor's `Text` is immutable, so holding it costs nothing however long it is. */
  source: Text | string;
}

export interface Summary extends Label {
  preview: string;
  lines: number;
}

/** One change to a text. Its offsets are into the text that the splice before it left. */
export interface Splice {
  from: number;
  to: number;
  insert: Text;
}

const PREVIEW_LENGTH = 100;
const PREVIEW_WITHIN_LINES = 200;

export function asText(source: Text | string): Text {
  return typeof source === "string" ? Text.of(source.split("\n")) : source;
}

export function storedDocument({ header, source }: Draft): string {
  return `${header}\n${source.toString()}`;
}

export function splitDocument(stored: string): Pick<Draft, "header" | "source"> {
  const end = stored.indexOf("\n");
  return { header: stored.slice(0, end), source: stored.slice(end + 1) };
}

/** A line with a symbol tells drafts apart better than the `module {` that most of them start with. */
function previewOf(text: Text): string {
  const start = [...text.iterLines(1, Math.min(text.lines, PREVIEW_WITHIN_LINES) + 1)];
  const lines = start.map((line) => line.trim().slice(0, PREVIEW_LENGTH)).filter(Boolean);
  const ir = lines.filter((line) => !line.startsWith("//"));
  return ir.find((line) => line.includes("@")) ?? ir[0] ?? lines[0] ?? "";
}

/** For a draft of rules with no IR. */
function previewOfRules(header: string): string {
  try {
    const { rules = "" } = JSON.parse(header) as { rules?: string };
    return /^\s*(Pattern\b.*)/m.exec(rules)?.[1]?.slice(0, PREVIEW_LENGTH) ?? previewOf(asText(rules));
  } catch {
    return "";
  }
}

export function summarize({ id, saved, name, edited, revision, header, source }: Draft): Summary {
  const text = asText(source);
  return { id, saved, name, edited, revision, preview: previewOf(text) || previewOfRules(header), lines: text.lines };
}
