// What the Rust UI needs from JavaScript. crate-web/src/host.rs declares the same methods.

import init, { Playground } from "crease:page";
import { droppedFiles } from "./dropped";
import { Editor } from "./editor";
import { RulesEditor } from "./editor/rules";
import { highlight } from "./highlight";

/** Mirrors `Options` in crate-web/src/lib.rs. */
export interface Options {
  compact?: boolean;
  read_only?: boolean;
  /** The address of the hosted playground, if there is one. */
  site?: string;
  /** Without this, the document comes from the address or from a draft. */
  inline?: { source: string; attributes: Record<string, string> };
}

/** How one delivery gets hold of the code. */
export interface Assets {
  page: Promise<WebAssembly.Module>;
  engine: Promise<WebAssembly.Module>;
  workerUrl: string;
}

export class Host {
  /** It starts while the page does. One that fails before it is taken is dropped, and the next fails in sight. */
  private early: Worker | undefined;

  constructor(
    private readonly assets: Assets,
    private readonly outer: HTMLElement,
  ) {
    try {
      const worker = (this.early = this.spawnWorker());
      worker.onerror = worker.onmessage = () => (this.early = undefined);
    } catch {
      // The page reports why, when it tries again.
    }
  }

  /** The worker queues its requests until it has the engine, which is compiled once for all workers. */
  spawnWorker(): Worker {
    const { early } = this;
    this.early = undefined;
    if (early) return early;
    const worker = new Worker(this.assets.workerUrl);
    this.assets.engine.then(
      (engine) => worker.postMessage(engine),
      (error: unknown) => worker.postMessage(new Error(`it could not be loaded (${String(error)})`)),
    );
    return worker;
  }

  createEditor(...parameters: ConstructorParameters<typeof Editor>): Editor {
    return new Editor(...parameters);
  }

  droppedFiles(...parameters: Parameters<typeof droppedFiles>): ReturnType<typeof droppedFiles> {
    return droppedFiles(...parameters);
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
export async function mount(assets: Assets, root: Element, outer: HTMLElement, options: Options): Promise<Playground> {
  const host = new Host(assets, outer);
  await (ready ??= assets.page.then((page) => init({ module_or_path: page })));
  return new Playground(root, host, JSON.stringify(options));
}

/** Fills index.html. */
export function mountPage(assets: Assets, options: Options): Promise<unknown> {
  const root = document.getElementById("crease") as HTMLElement;
  return mount(assets, root, root, options).catch((error: unknown) => {
    delete root.dataset.verdict;
    root.textContent = `Crease could not start: ${String(error)}`;
  });
}
