// Ties the page's drafts to the life of its tab.

import { Drafts } from ".";
import { Database } from "./database";
import { Entries } from "./entries";
import { Store } from "./store";

const session = new Entries(() => sessionStorage, "crease.tab.");

/**
 * A tab's drafts are in its session storage only from when one page leaves until the next comes, as on a reload.
 * Otherwise "Duplicate tab", which copies that storage, would give each draft two owners.
 */
function takeOverDrafts(): Map<string, number> {
  const owned = JSON.parse(session.get("drafts") ?? "[]") as [string, number][];
  session.remove("drafts");
  return new Map(owned);
}

export async function draftsOfTab(): Promise<Drafts> {
  const drafts = new Drafts(new Store(() => localStorage, new Database()));
  drafts.owned = takeOverDrafts();
  addEventListener("pagehide", () => session.set("drafts", JSON.stringify([...drafts.owned])));
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    // Back has woken this page, and a later page of the same tab may have gone on with its drafts.
    const current = takeOverDrafts();
    for (const [id, revision] of drafts.owned) if (current.get(id) !== revision) drafts.forget(id);
  });
  document.addEventListener("visibilitychange", () => drafts.writeAll());
  addEventListener("beforeunload", (event) => {
    if (drafts.hasUnstoredText()) event.preventDefault();
  });

  // A journal is of no use without the text that it goes on from, so its owner must know when that is deleted.
  const deletions = new BroadcastChannel("crease.deletions");
  deletions.onmessage = ({ data }: MessageEvent<string>) => drafts.forget(data);
  drafts.onDelete = (id) => deletions.postMessage(id);

  await drafts.start();
  return drafts;
}
