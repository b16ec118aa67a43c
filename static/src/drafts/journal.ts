// A draft's latest edits, until the database has them.
//
// IndexedDB is asynchronous, and what it has not finished when the page goes away is lost. Local storage is written
// at once, but is small. So each keystroke goes there as a splice, and the whole text goes to the database later.

import { Text } from "@codemirror/state";
import { asText, type Draft, type Splice } from "./draft";

type Journal = Omit<Draft, "source"> & { splices: [from: number, to: number, insert: string][] };

/** In characters. Local storage holds about five million, and writing this much on a keystroke is not yet felt. */
const LONGEST = 2_000_000;
const CHARACTERS_PER_SPLICE = 20;

/** The entry for the splices that led up to `draft`, unless it would be too long. */
export function journalOf({ id, saved, name, edited, revision, header }: Draft, splices: Splice[]): string | undefined {
  const length = splices.reduce((sum, { insert }) => sum + insert.length + CHARACTERS_PER_SPLICE, header.length);
  if (length > LONGEST) return undefined;
  const plain = splices.map(({ from, to, insert }): Journal["splices"][number] => [from, to, insert.toString()]);
  return JSON.stringify({ id, saved, name, edited, revision, header, splices: plain } satisfies Journal);
}

/** A draft, with the splices of it that the database lacks. */
export interface Recovered {
  draft: Draft;
  splices: Splice[];
}

/**
 * Gives nothing if the journal adds nothing to what the database has, if the text that it goes on from is gone, or if
 * it is damaged.
 */
export function replay(entry: string, stored: Draft | undefined): Recovered | undefined {
  try {
    const { splices: all, ...label } = JSON.parse(entry) as Journal;
    const missing = label.revision - (stored?.revision ?? 0);
    if (missing <= 0 || missing > all.length) return undefined;
    const splices = all.slice(-missing).map(([from, to, insert]) => ({ from, to, insert: asText(insert) }));
    const start = stored ? asText(stored.source) : Text.empty;
    const source = splices.reduce((text, { from, to, insert }) => text.replace(from, to, insert), start);
    return { draft: { ...label, source }, splices };
  } catch {
    return undefined;
  }
}
