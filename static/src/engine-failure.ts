// Why the engine stopped in the middle of a call. Its instance is of no more use after that.

/** crate-core/src/wasm.rs throws a panic's message as a string, so a trap is left with one cause. */
export function describeFailure(thrown: unknown): string {
  if (typeof thrown === "string") return `it met a fault of its own (${thrown})`;
  if (thrown instanceof WebAssembly.RuntimeError && /unreachable/i.test(thrown.message)) return "it ran out of memory";
  return thrown instanceof Error ? thrown.message : String(thrown);
}
