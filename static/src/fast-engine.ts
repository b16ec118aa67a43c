// The hosted page starts with an engine that is compiled for size. For large input, its worker fetches a faster one.

import newGlue from "crease:fast-engine";
import { download } from "./assets";
import { EngineInstances } from "./engine-instances";

const LARGE_REQUEST = 500_000;

/** About how much input there is for each millisecond that the fast engine saves. */
const CHARACTERS_PER_MILLISECOND = 4000;

let loading: Promise<EngineInstances | undefined> | undefined;

async function load(path: string): Promise<EngineInstances> {
  return new EngineInstances(newGlue, await download(path));
}

/**
 * Gives the fast engine for a request that starts a run, if that is large.
 * If the download takes longer than it would save, or fails, this run goes without.
 */
export async function fastEngineFor(request: string): Promise<EngineInstances | undefined> {
  if (!ENGINES || request.length < LARGE_REQUEST) return undefined;
  loading ??= load(ENGINES.fast).catch(() => undefined);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, request.length / CHARACTERS_PER_MILLISECOND));
  return Promise.race([loading, late]);
}
