// All that an embedded playground needs, in one classic script, which needs no CORS header. embed/script.ts loads it.

import { elementAddress } from "./address";
import { Drafts } from "./drafts";
import { Store } from "./drafts/store";
import { handOver, loadScript } from "./embed/loading";
import { withFastEngine } from "./fast-engine-supply";
import { type Memory, mount, type Options } from "./host";
import { assets, compile, sheet, spawn } from "./unpack";

const { src, nonce } = document.currentScript as HTMLScriptElement;
const loadFastEngine = () => loadScript<string>(new URL(ASSETS.fastEngine, src).href, nonce).then(compile);
const spawnWorker = withFastEngine(loadFastEngine, spawn);

/** An element that is put back into its page goes on from the text that it had. */
const memories = new WeakMap<HTMLElement, Memory>();

function mountElement(root: Element, element: HTMLElement, options: Options) {
  const memory = memories.get(element) ?? { address: elementAddress(), drafts: new Drafts(new Store()) };
  memories.set(element, memory);
  return mount(assets(spawnWorker), root, element, options, memory);
}

const runtime = { sheet, mount: mountElement };

export type Runtime = typeof runtime;

handOver(runtime);
