// The hosted page and the embed start with an engine that is compiled for size. For large input and for long runs of
// functions, a worker asks the page for a faster one. fast-engine-supply.ts is the page's end.

import newGlue from "crease:fast-engine";
import { EngineInstances } from "./engine-instances";

export interface Delivery {
  fastEngine: WebAssembly.Module | Error;
}

const LARGE_REQUEST = 500_000;

/** About how much input there is for each millisecond that the fast engine saves. */
const CHARACTERS_PER_MILLISECOND = 4000;

let engine: EngineInstances | undefined;
let isLost = false;
let isAskedFor = false;
let settle: () => void;
const settled = new Promise<void>((resolve) => (settle = resolve));

export function takeDelivery({ fastEngine }: Delivery): void {
  try {
    if (fastEngine instanceof Error) throw fastEngine;
    engine ??= new EngineInstances(newGlue, fastEngine);
  } catch {
    isLost = true;
  }
  settle();
}

/** Whether there may be a faster engine than this one. */
export function mayImproveOn(present: EngineInstances): boolean {
  return STARTS_SMALL && !isLost && present !== engine;
}

/** Gives the fast engine, unless its download fails or takes too long. */
export async function fastEngineWithin(milliseconds: number): Promise<EngineInstances | undefined> {
  if (!engine && !isAskedFor) postMessage(["wants-fast-engine"]);
  isAskedFor = true;
  await Promise.race([settled, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
  return engine;
}

/** For a request that starts a run. A large one waits for the fast engine, for as long as that would save. */
export async function fastEngineFor(request: string): Promise<EngineInstances | undefined> {
  if (!STARTS_SMALL || request.length < LARGE_REQUEST) return engine;
  return fastEngineWithin(request.length / CHARACTERS_PER_MILLISECOND);
}
