// All that the browser keeps of drafts, as one collection: the database, the journals, and the drafts of version 1.

import type { Database } from "./database";
import { type Draft, type Splice, splitDocument, summarize, type Summary } from "./draft";
import { Entries, type StorageGetter } from "./entries";
import { journalOf, type Recovered, replay } from "./journal";

/** The time of saving, and then a stored document. */
const VERSION_1_ENTRY = /^(\d+)\n(\{[^\n]*\}\n.*)$/s;

/** A tab that is still open would have written a journal's edits to the database long before. */
const ABANDONED_AFTER_MS = 60_000;

export class Store {
  private readonly journals: Entries;
  private readonly version1: Entries;

  /** With no database, the journals hold whole texts. With no storage either, nothing is kept. */
  constructor(
    storage?: StorageGetter,
    private readonly database?: Database,
  ) {
    this.journals = new Entries(storage, "crease.journal.v2.");
    this.version1 = new Entries(storage, "crease.draft.v1.");
  }

  private readVersion1(id: string): Draft | undefined {
    const [, saved, stored] = VERSION_1_ENTRY.exec(this.version1.get(id) ?? "") ?? [];
    if (!stored) return undefined;
    return { id, saved: Number(saved), name: "", edited: true, revision: 1, ...splitDocument(stored) };
  }

  /**
   * Moves to the database the drafts of version 1, and the journals that closed tabs left behind. What it does not
   * take stays, and is read from where it is.
   */
  async migrate(): Promise<void> {
    for (const entries of [this.version1, this.journals]) {
      for (const id of entries.ids()) {
        const entry = entries.get(id);
        const draft = (await this.read(id))?.draft;
        if (!draft || (entries === this.journals && Date.now() - draft.saved < ABANDONED_AFTER_MS)) continue;
        // Another tab, which may be of the older release, can write the entry again meanwhile.
        if ((await this.put(draft)) && entries.get(id) === entry) entries.remove(id);
      }
    }
  }

  async read(id: string): Promise<Recovered | undefined> {
    // The journal is read first, as it is cut only after the database has caught up.
    const journal = this.journals.get(id);
    const draft = this.readVersion1(id) ?? (await this.database?.read(id).catch(() => undefined));
    const recovered = journal === undefined ? undefined : replay(journal, draft);
    return recovered ?? (draft && { draft, splices: [] });
  }

  /** A draft may be listed twice, and then the later summary holds. */
  async list(): Promise<Summary[]> {
    const elsewhere = [...this.journals.ids(), ...this.version1.ids()];
    const summaries = (await this.database?.list().catch(() => undefined)) ?? [];
    for (const id of elsewhere) {
      const found = await this.read(id);
      if (found) summaries.push(summarize(found.draft));
    }
    return summaries;
  }

  /** Whether the database kept it. */
  async put(draft: Draft): Promise<boolean> {
    const isKept = this.database?.put(draft).then(
      () => true,
      () => false,
    );
    return isKept ?? false;
  }

  /** Notes the splices that the database lacks. Gives whether the browser kept them. */
  note(draft: Draft, splices: Splice[]): boolean {
    if (splices.length === 0) {
      this.journals.remove(draft.id);
      return true;
    }
    const journal = journalOf(draft, splices);
    return journal !== undefined && this.journals.set(draft.id, journal);
  }

  async delete(id: string): Promise<void> {
    this.journals.remove(id);
    this.version1.remove(id);
    // If this fails, the draft is still listed, which is all that there is to say.
    await this.database?.delete(id).catch(() => {});
  }
}
