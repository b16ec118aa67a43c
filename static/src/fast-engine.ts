// The hosted page starts with an engine that is compiled for size. For large input, its worker fetches a faster one.

import init, { Server } from "crease:fast-engine";
import { download } from "./assets";

const LARGE_REQUEST = 500_000;

/** About how much input there is for each millisecond that the fast engine saves. */
const CHARACTERS_PER_MILLISECOND = 4000;

let loading: Promise<Server | undefined> | undefined;

async function load(path: string): Promise<Server> {
  await init({ module_or_path: await download(path) });
  return new Server();
}

/**
 * Gives the fast engine for a request that starts a large run, which needs nothing of the run before it.
 * If the download takes longer than it would save, or fails, this run goes without.
 */
export async function fastServerFor(request: string): Promise<Server | undefined> {
  if (!ENGINES || request.length < LARGE_REQUEST || !request.startsWith('{"Run"')) return undefined;
  loading ??= load(ENGINES.fast).catch(() => undefined);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, request.length / CHARACTERS_PER_MILLISECOND));
  return Promise.race([loading, late]);
}
