// The hosted page starts with an engine that is compiled for size. For large input, its worker asks the page for a
// faster one. fast-engine-supply.ts is the page's end.

import newGlue from "crease:fast-engine";
import { EngineInstances } from "./engine-instances";

const LARGE_REQUEST = 500_000;

/** About how much input there is for each millisecond that the fast engine saves. */
const CHARACTERS_PER_MILLISECOND = 4000;

let loading: Promise<EngineInstances | undefined> | undefined;

async function load(handedOver: Promise<WebAssembly.Module>): Promise<EngineInstances> {
  postMessage(["wants-fast-engine"]);
  return new EngineInstances(newGlue, await handedOver);
}

/**
 * Gives the fast engine for a request that starts a run, if that is large.
 * If the download takes longer than it would save, or fails, this run goes without.
 */
export async function fastEngineFor(request: string, handedOver: Promise<WebAssembly.Module>): Promise<EngineInstances | undefined> {
  if (!SMALL_ENGINE || request.length < LARGE_REQUEST) return undefined;
  loading ??= load(handedOver).catch(() => undefined);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, request.length / CHARACTERS_PER_MILLISECOND));
  return Promise.race([loading, late]);
}
