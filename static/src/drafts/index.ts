// The drafts as one playground sees them. crate-web/src/drafts.rs declares the same methods.
//
// Only the tab that started a draft ever changes it. Any other tab may show it, and its first edit starts a draft of
// its own. So no tab can overwrite what was typed in another.

import { Text } from "@codemirror/state";
import type { Editor } from "../editor";
import { type Draft, type Splice, storedDocument, summarize, type Summary } from "./draft";
import type { Store } from "./store";

/** The journal has each edit already, so a text goes to the database only as often as that is not felt. */
const WRITE_MS = 300;
const CHARACTERS_PER_MS_OF_WAITING = 2000;

const NO_CHANGE: Splice = { from: 0, to: 0, insert: Text.empty };

/** A draft of which the database lacks the latest revision. */
interface Unwritten {
  draft: Draft;
  /** From the database's revision to the draft's. */
  splices: Splice[];
  isJournaled: boolean;
  /** The database refused the last try. */
  isRefused?: boolean;
  isWriting?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export class Drafts {
  /** The drafts that this tab may change, each with the revision at which it left them. */
  owned = new Map<string, number>();
  /** The draft to open when the address names nothing. */
  latest: string | undefined;
  /** Told of the drafts that the browser would not store, whenever those change. */
  onRefusal: ((ids: string[]) => void) | undefined;
  onDelete: ((id: string) => void) | undefined;

  private readonly unwritten = new Map<string, Unwritten>();
  /** The file name of each draft that is known to exist. */
  private readonly names = new Map<string, string>();
  private reported = "";

  constructor(private readonly store: Store) {}

  async start(): Promise<void> {
    await this.store.migrate();
    const ids = (await this.list()).map(({ id }) => id);
    this.latest = ids.find((id) => this.owned.has(id)) ?? ids[0];
  }

  has(id: string): boolean {
    return this.names.has(id);
  }

  /** Newest first. */
  async list(): Promise<Summary[]> {
    const inMemory = () => [...this.unwritten.values()].map(({ draft }) => summarize(draft));
    // One that is written meanwhile would otherwise be missed in both places.
    const all = [...inMemory(), ...(await this.store.list()), ...inMemory()];
    const summaries = [...new Map(all.map((summary) => [summary.id, summary])).values()];
    for (const { id, name } of summaries) this.names.set(id, name);
    return summaries.sort((first, second) => second.saved - first.saved);
  }

  /** Gives nothing for a draft that is gone. */
  async read(id: string): Promise<{ stored: string; edited: boolean } | undefined> {
    const draft = this.unwritten.get(id)?.draft ?? (await this.recover(id));
    return draft && { stored: storedDocument(draft), edited: draft.edited };
  }

  private async recover(id: string): Promise<Draft | undefined> {
    const found = await this.store.read(id);
    if (!found) return undefined;
    const { draft, splices } = found;
    this.names.set(id, draft.name);
    if (this.owned.get(id) !== draft.revision) this.owned.delete(id);
    else if (splices.length > 0) this.record(draft, splices);
    else this.store.note(draft, []);
    return draft;
  }

  /** Keeps the editor's text as it was opened. The id must stand for the content, since no tab owns such a draft. */
  keep(id: string, name: string, edited: boolean, header: string, editor: Editor): void {
    this.begin({ id, saved: Date.now(), name, edited, revision: 1, header, source: editor.document }, editor);
  }

  /** Starts a draft of this tab's from the editor's text, and leaves `parent` as it is. Gives the new id. */
  branch(parent: string | undefined, header: string, editor: Editor): string {
    const id = newId();
    this.owned.set(id, 1);
    this.keep(id, this.names.get(parent ?? "") ?? "", true, header, editor);
    return id;
  }

  /** Takes an edit of the text or the settings. Gives the id of the draft that has it. */
  edit(id: string | undefined, header: string, editor: Editor): string {
    const before = this.owned.get(id ?? "");
    if (id === undefined || before === undefined) return this.branch(id, header, editor);
    const changes = editor.takeSplices();
    const splices = changes.length > 0 ? changes : [NO_CHANGE];
    const revision = before + splices.length;
    this.owned.set(id, revision);
    this.latest = id;
    const name = this.names.get(id) ?? "";
    this.record({ id, saved: Date.now(), name, edited: true, revision, header, source: editor.document }, splices);
    return id;
  }

  owns(id: string): boolean {
    return this.owned.has(id);
  }

  async delete(id: string): Promise<void> {
    this.forget(id);
    this.onDelete?.(id);
    await this.store.delete(id);
    // There may be room for the others now.
    this.writeAll();
  }

  /** Gives up a draft, so that the next edit of its text starts another. */
  forget(id: string): void {
    this.unwritten.delete(id);
    this.owned.delete(id);
    this.names.delete(id);
    if (this.latest === id) this.latest = undefined;
    this.reportRefusals();
  }

  /** Whether closing the page now would lose text. */
  hasUnstoredText(): boolean {
    return [...this.unwritten.values()].some(({ isJournaled }) => !isJournaled);
  }

  writeAll(): void {
    for (const unwritten of this.unwritten.values()) void this.write(unwritten);
  }

  private begin(draft: Draft, editor: Editor): void {
    editor.takeSplices();
    this.names.set(draft.id, draft.name);
    this.latest = draft.id;
    this.unwritten.delete(draft.id);
    this.record(draft, [{ from: 0, to: 0, insert: editor.document }]);
    // Until the database has the text, each keystroke copies all of it to the journal.
    this.writeAll();
  }

  private record(draft: Draft, splices: Splice[]): void {
    const unwritten = this.unwritten.get(draft.id) ?? { draft, splices: [], isJournaled: false };
    this.unwritten.set(draft.id, unwritten);
    unwritten.draft = draft;
    unwritten.splices = unwritten.splices.concat(splices);
    unwritten.isJournaled = this.store.note(draft, unwritten.splices);
    this.schedule(unwritten);
    this.reportRefusals();
  }

  private schedule(unwritten: Unwritten): void {
    if (!unwritten.isJournaled && !unwritten.isRefused) return void this.write(unwritten);
    const delay = WRITE_MS + unwritten.draft.source.length / CHARACTERS_PER_MS_OF_WAITING;
    unwritten.timer ??= setTimeout(() => void this.write(unwritten), delay);
  }

  private async write(unwritten: Unwritten): Promise<void> {
    const { draft } = unwritten;
    const isWanted = () => this.unwritten.get(draft.id) === unwritten;
    clearTimeout(unwritten.timer);
    unwritten.timer = undefined;
    if (unwritten.isWriting || !isWanted()) return;
    const written = unwritten.splices.length;
    unwritten.isWriting = true;
    unwritten.isRefused = !(await this.store.put(draft));
    unwritten.isWriting = false;
    if (!isWanted()) return;
    if (!unwritten.isRefused) {
      unwritten.splices = unwritten.splices.slice(written);
      unwritten.isJournaled = this.store.note(unwritten.draft, unwritten.splices);
    }
    if (unwritten.splices.length === 0) this.unwritten.delete(draft.id);
    else if (unwritten.draft !== draft) this.schedule(unwritten);
    this.reportRefusals();
  }

  private reportRefusals(): void {
    const refused = [...this.unwritten.values()].filter(({ isRefused, isJournaled }) => isRefused && !isJournaled);
    const ids = refused.map(({ draft }) => draft.id);
    if (ids.join() !== this.reported) this.onRefusal?.(ids);
    this.reported = ids.join();
  }
}
