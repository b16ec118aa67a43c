// All that an embedded playground needs, in one classic script, which needs no CORS header. embed/script.ts loads it.

import { elementAddress } from "./address";
import { Drafts } from "./drafts";
import { Store } from "./drafts/store";
import { type Memory, mount, type Options } from "./host";
import { assets, sheet } from "./unpack";

/** An element that is put back into its page goes on from the text that it had. */
const memories = new WeakMap<HTMLElement, Memory>();

function mountElement(root: Element, element: HTMLElement, options: Options) {
  const memory = memories.get(element) ?? { address: elementAddress(), drafts: new Drafts(new Store()) };
  memories.set(element, memory);
  return mount(assets(), root, element, options, memory);
}

const runtime = { sheet, mount: mountElement };

export type Runtime = typeof runtime;

document.currentScript?.dispatchEvent(new CustomEvent("crease-ready", { detail: runtime }));
