// What the Rust UI needs from JavaScript. crate-web/src/host.rs declares the same methods.

import init, { Playground } from "crease:page";
import { type Address, frameAddress, pageAddress } from "./address";
import type { Assets } from "./assets";
import { Drafts } from "./drafts";
import { Store } from "./drafts/store";
import { draftsOfTab } from "./drafts/tab";
import { droppedFiles, pickedFiles } from "./dropped";
import { Editor } from "./editor";
import { RulesEditor } from "./editor/rules";
import { showFailure } from "./failure";
import { highlight } from "./highlight";

/** Mirrors `Options` in crate-web/src/lib.rs. */
export interface Options {
  compact?: boolean;
  read_only?: boolean;
  /** The address of the hosted playground, if there is one. */
  site?: string;
  /** The link in the address holds the user's own edits, from an embed. */
  link_is_draft?: boolean;
  /** What an element shows until it is edited. */
  inline?: { source: string; attributes: Record<string, string> };
}

/** What outlives a playground. */
export interface Memory {
  address: Address;
  drafts: Drafts;
}

export class Host {
  constructor(
    private readonly assets: Assets,
    private readonly outer: HTMLElement,
    readonly address: Address,
    readonly drafts: Drafts,
  ) {}

  spawnWorker(): Worker {
    return this.assets.spawnWorker();
  }

  createEditor(...parameters: ConstructorParameters<typeof Editor>): Editor {
    return new Editor(...parameters);
  }

  droppedFiles(...parameters: Parameters<typeof droppedFiles>): ReturnType<typeof droppedFiles> {
    return droppedFiles(...parameters);
  }

  pickedFiles(...parameters: Parameters<typeof pickedFiles>): ReturnType<typeof pickedFiles> {
    return pickedFiles(...parameters);
  }

  createRulesEditor(...parameters: ConstructorParameters<typeof RulesEditor>): RulesEditor {
    return new RulesEditor(...parameters);
  }

  highlight(line: string): string {
    return JSON.stringify(highlight(line));
  }

  examples(): string[] {
    return EXAMPLES;
  }

  setVerdict(verdict: string | undefined): void {
    // Writing the same value again would wake those who observe the attribute.
    if (verdict === this.outer.dataset.verdict) return;
    if (verdict) this.outer.dataset.verdict = verdict;
    else delete this.outer.dataset.verdict;
  }

  async copy(text: string): Promise<void> {
    await navigator.clipboard.writeText(text);
  }

  download(name: string, text: string): void {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

let ready: Promise<unknown> | undefined;

/** Draws a playground in `root` and reports its verdict on `outer`. */
export async function mount(assets: Assets, root: Element, outer: HTMLElement, options: Options, memory: Memory | Promise<Memory>): Promise<Playground> {
  ready ??= assets.page.then((page) => init({ module_or_path: page }));
  const [{ address, drafts }] = await Promise.all([memory, ready]);
  return new Playground(root, new Host(assets, outer, address, drafts), JSON.stringify(options));
}

async function memoryOfPage({ compact }: Options): Promise<Memory> {
  if (compact) return { address: frameAddress(), drafts: new Drafts(new Store(() => sessionStorage)) };
  return { address: pageAddress, drafts: await draftsOfTab() };
}

/** Fills index.html. */
export function mountPage(assets: Assets, options: Options): Promise<unknown> {
  const root = document.getElementById("crease") as HTMLElement;
  return mount(assets, root, root, options, memoryOfPage(options)).catch(showFailure);
}
