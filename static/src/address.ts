// What says which text a playground shows, so that it shows the same after a reload, after Back, or after being moved.
// crate-web/src/address.rs declares the same methods.

import { Entries } from "./drafts/entries";

/** What is kept beside the fragment. A draft is not written to keep its step and part, so they stand here. */
interface State {
  draft?: string;
  step?: number;
  part?: number;
  /** The draft to offer a way back to. */
  wayBack?: string;
}

export interface Address {
  /** With its `#`, or empty. */
  fragment(): string;
  /** Nothing until the playground has written one: the user has only just come here. */
  state(): State | undefined;
  write(fragment: string, state: State, isNewEntry: boolean): void;
}

/** The page has the browser's own address and history. */
export const pageAddress: Address = {
  fragment: () => location.hash,
  state: () => (history.state as State | null) ?? undefined,
  write(fragment, state, isNewEntry) {
    const url = new URL(location.href);
    url.hash = fragment;
    url.searchParams.delete("draft");
    try {
      history[isNewEntry ? "pushState" : "replaceState"](state, "", url);
    } catch {
      // Safari limits how often the address may change. The page writes it again after a pause.
    }
  },
};

/** An iframe is loaded afresh when its host moves it, and then has only its `src` and its session storage. */
export function frameAddress(): Address {
  const drafts = new Entries(() => sessionStorage, "crease.frame.");
  return {
    fragment: () => (drafts.get(location.href) ? "" : location.hash),
    state: () => ({ draft: drafts.get(location.href) }),
    write: (_, { draft }) => (draft ? drafts.set(location.href, draft) : drafts.remove(location.href)),
  };
}

/** An element leaves its host's address alone. */
export function elementAddress(): Address {
  let latest: State | undefined;
  return { fragment: () => "", state: () => latest, write: (_, state) => (latest = state) };
}
