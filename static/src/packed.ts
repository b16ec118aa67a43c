// All that an embedded playground needs, in one classic script, which needs no CORS header. embed.ts loads it.

import { mount, type Options } from "./host";
import { assets, sheet } from "./unpack";

const runtime = {
  sheet,
  mount: (root: Element, outer: HTMLElement, options: Options) => mount(assets(), root, outer, options),
};

export type Runtime = typeof runtime;

document.currentScript?.dispatchEvent(new CustomEvent("crease-ready", { detail: runtime }));
