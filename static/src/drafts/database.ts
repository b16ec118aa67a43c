// The drafts in IndexedDB. Summaries are apart from documents, so that listing drafts reads none of their megabytes.

import { type Draft, splitDocument, storedDocument, summarize, type Summary } from "./draft";

const NAME = "crease";
const VERSION = 2;
const STORES = ["summaries", "documents"];

type Work<T> = (summaries: IDBObjectStore, documents: IDBObjectStore) => T;

export class Database {
  private connection: Promise<IDBDatabase> | undefined;

  private connect(): Promise<IDBDatabase> {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(NAME, VERSION);
      request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const database = request.result;
        // The user has cleared the site's data, or a later release in another tab wants to upgrade it.
        database.onclose = database.onversionchange = () => {
          database.close();
          this.connection = undefined;
        };
        resolve(database);
      };
    });
  }

  /** Gives what `work` returns, once its requests are done and on the disk. */
  private async transact<T>(mode: IDBTransactionMode, work: Work<T>): Promise<T> {
    const database = await (this.connection ??= this.connect());
    const transaction = database.transaction(STORES, mode, { durability: "strict" });
    const requests = work(transaction.objectStore("summaries"), transaction.objectStore("documents"));
    // Otherwise the commit would wait for the page to hear of each request, and the page may be gone by then.
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return requests;
  }

  async list(): Promise<Summary[]> {
    return (await this.transact("readonly", (summaries) => summaries.getAll())).result as Summary[];
  }

  async read(id: string): Promise<Draft | undefined> {
    const [summary, document] = await this.transact("readonly", (...stores) => stores.map((store) => store.get(id)));
    return summary?.result && { ...(summary.result as Summary), ...splitDocument(document?.result as string) };
  }

  async put(draft: Draft): Promise<void> {
    // An unedited file's id stands for its content, and a second copy might not fit beside the first.
    const hasDocument = !draft.edited && (await this.list()).some(({ id }) => id === draft.id);
    await this.transact("readwrite", (summaries, documents) => {
      summaries.put(summarize(draft), draft.id);
      if (!hasDocument) documents.put(storedDocument(draft), draft.id);
    });
  }

  async delete(id: string): Promise<void> {
    await this.transact("readwrite", (...stores) => stores.forEach((store) => store.delete(id)));
  }
}
