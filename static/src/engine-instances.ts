// Keeps an engine's memory in bounds. It never frees types, names and small attributes, and wasm memory never shrinks,
// so the way to get either back is a new instance.

import type { Glue } from "crease:engine";

/** An instance is replaced when it has twice the memory that its first run needed, and this much more. */
const SPARE_BYTES = 32 << 20;

interface Instance {
  glue: Glue;
  memory: WebAssembly.Memory;
  hasRun: boolean;
  /** Known once its first run is over. */
  mostBytes?: number;
}

export class EngineInstances {
  private readonly newGlue: () => Glue;
  private readonly module: WebAssembly.Module;
  private instance: Instance | undefined;

  constructor(newGlue: () => Glue, module: WebAssembly.Module) {
    this.newGlue = newGlue;
    this.module = module;
    this.started();
  }

  private started(): Instance {
    if (!this.instance) {
      const glue = this.newGlue();
      this.instance = { glue, memory: glue.initSync({ module: this.module }).memory, hasRun: false };
    }
    return this.instance;
  }

  get current(): Glue {
    return this.started().glue;
  }

  /** For work that needs nothing of what came before it. */
  forNewRun(): Glue {
    if (this.instance?.hasRun) {
      const bytes = this.instance.memory.buffer.byteLength;
      this.instance.mostBytes ??= 2 * bytes + SPARE_BYTES;
      if (bytes > this.instance.mostBytes) this.discard();
    }
    this.started().hasRun = true;
    return this.current;
  }

  discard(): void {
    this.instance = undefined;
  }
}
