// The npm package. Its types mirror crate-core/engine/src/data.

import type { Glue } from "crease:engine";
import newGlue from "crease:fast-engine";
import { describeFailure } from "../src/engine-failure";
import { EngineInstances } from "../src/engine-instances";

export interface Settings {
  /** Passes in mlir-opt's syntax, such as `canonicalize{top-down=0},cse`. None by default. */
  pipeline?: string;
  /** `mlir-22`, the default, does what mlir-opt 22 does. `fixed` guards every known defect. */
  behavior?: "mlir-22" | "fixed";
  /** Ids of the defects to guard under `mlir-22`. */
  fixes?: string[];
  /** Rules that never apply, by the names that breaks carry. */
  disabled_rules?: string[];
  /** Which part of an input with `// -----` splits to read, from 0. By default, each is read on its own. */
  part?: number;
  /** Makes `explain` leave out the meaning check, which runs each changed function before and after. */
  no_meaning?: boolean;
  /** Ends the meaning check after its tests, and tries no proof. */
  no_proofs?: boolean;
  /** Rules of your own, in PDLL or as `pdl.pattern` ops. They join `canonicalize`, or without it run first. */
  rules?: string;
  /** The budget of the meaning check, in units of fuel: a whole number from 1 to 1e15. */
  fuel?: number;
  /**
   * Your own arguments, on which the meaning check runs a function before any others. A string is one attribute, such
   * as `300 : index`. Bytes are the content of a `.npy` file, or of a file of attributes.
   */
  input?: (string | Uint8Array | ArrayBuffer)[];
  /** The function that `input` is for. By default, it is for each public function that it fits. */
  entry?: string;
}

/** `inconclusive` means that no break lasts, but some step was not checked. `check` never gives it. */
export type Verdict = "ok" | "broken" | "inconclusive" | "invalid-input";

/** A stretch of the input. Lines and columns count from 1; `from` and `to` are indices into the string. */
export interface Place {
  line: number;
  column: number;
  from: number;
  to: number;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  notes: (Place & { message: string })[];
}

/** A step that brought a problem that was not there before, at the place of the faulty op. */
export interface Break extends Place {
  /** Counted from 1. */
  step: number;
  kind: "invalid" | "crash" | "meaning" | "nonconforming" | "loop";
  cause: "exposed" | "introduced" | "unknown";
  healed_at: number | null;
  rule: string;
  op: string;
  code: string;
  message: string;
  /** The id of the catalogued defect behind the break. */
  defect: string | null;
  /** Whether LLVM trunk still has that defect. */
  trunk?: OnTrunk;
  /** For a break of the kind `meaning`. */
  difference?: Difference;
}

/** What a build of LLVM trunk did with the catalogue's example of a defect. */
export interface OnTrunk {
  /** `not-reproduced` is about that example. Another input may still meet the defect. */
  status: "present" | "not-reproduced" | "unknown";
  /** What was seen, or what stood in the way. */
  reason: string;
  /** The build, with its version. */
  compiler: string;
}

/** An input on which two states of a function differ, and what each makes of it. Values are in the syntax of attributes. */
export interface Difference {
  input: RunInput;
  before: RunOutcome;
  after: RunOutcome;
  /** What differs in the outcomes. `null` if that is how the runs ended. */
  mismatch: Mismatch | null;
  /** Where the runs part inside the function. `null` if the ops that could be matched do not tell. */
  divergence: Divergence | null;
}

/** All that a run depends on besides the IR. It is made for the function's earliest signature, and fits the later ones. */
export interface RunInput {
  function: string;
  /** How many functions of that name come before it, in other modules. */
  namesake: number;
  arguments: RunArgument[];
  /** `like` is what the earliest state gave, where a later one no longer returns it. */
  results: { type: string; like: string | null }[];
  /** Those that the earliest state used, in the types that they had there. `null` if that run was aborted. */
  globals: { name: string; type: string }[] | null;
  vscale: number;
  /** Tells apart inputs that differ only in what is made up during a run. */
  variant: number;
  /** A run makes up what the IR lacks, such as the effects of a call. */
  made_up: boolean;
  /** The call goes through the function's C wrapper, in a state that has one. */
  through_wrapper: boolean;
}

export interface RunArgument {
  /** It is never cut short. A memref is given as a tensor of what it holds. */
  value: string;
  type: string;
  /** Where the elements lie in their buffer, such as `strided<[5, 1], offset: 2>`. `null` leaves no gaps. */
  layout: string | null;
  /** For a tensor: the layout that the function asks bufferization to give it. */
  buffer_layout: string | null;
  /** For a tensor: its buffer must not be written, and so counts as an output. */
  read_only: boolean;
  /** For a memref: the function takes only a pointer to its elements. */
  pointer: boolean;
  /** Present if that pointer is no argument of the function, but lies so many bytes into the buffer of an earlier one. */
  stored_in?: { argument: number; offset: number };
}

/** What one state did. */
export interface RunOutcome {
  /** The state is the IR after this step, and 0 is the input. */
  step: number;
  /** Parallel loops ran from their ends. */
  reversed: boolean;
  /** Why the run did not come to its end, if it did not. */
  stop: (Place & { message: string }) | null;
  /** The results, and then what the memref arguments and the globals hold. One of more than 4096 elements is `cut`. */
  outputs: { name: string; value: string; cut: boolean }[];
  /** The first 4096 characters. */
  printed: string;
  /** The first 100 calls of functions without a body and unknown ops, with their operands. */
  events: string[];
}

/** One place in which two outcomes differ by more than they may. */
export interface Mismatch {
  /** That of an output, or such as `printed line 3`. */
  name: string;
  /** Of the element. It is empty if `before` and `after` are not elements. */
  index: number[];
  before: string | null;
  after: string | null;
}

/** The first point at which two runs part, among the ops that could be matched. */
export interface Divergence {
  kind: "value" | "operand" | "address" | "control" | "fault";
  /** How often the op has run by then, this time included. */
  iteration: number;
  /** The counters of the loops around it then, such as `%i = 3`, outermost first. */
  counters: string[];
  /** Of the element, if the values are tensors or vectors. */
  index: number[];
  /** `null` if that state has no such op. */
  before: Site | null;
  after: Site | null;
  message: string;
}

/** An op of one state, at the point where two runs part. */
export interface Site extends Place {
  op: string;
  /** Of the value, such as `%5`. */
  name: string | null;
  /** The value is an argument of one of the op's blocks. */
  block_argument: boolean;
  /** `null` if the op did not run, or gave nothing. */
  value: string | null;
}

/** The releases that could have written a text which MLIR 22 would write otherwise. */
export interface Release {
  /** Such as `LLVM trunk` or `MLIR 19 or 20`. */
  name: string;
  /** Oldest first, each as `19` or `trunk`. */
  candidates: string[];
}

export interface CheckReport {
  version: number;
  verdict: Verdict;
  ops: number;
  /** Ops that Crease does not know, and so neither verified nor rewrote. */
  unchecked_ops: number;
  diagnostics: Diagnostic[];
  /** Set if the text shows that it is not from MLIR 22. Crease's own passes are still MLIR 22's. */
  release?: Release;
}

/** How one function fared when it was compared before and after the passes. */
export interface MeaningCheck extends Place {
  function: string;
  outcome: "agrees" | "differs" | "not-checked";
  /** It agrees on every input. Without this, agreement is only on the inputs that were tried. */
  proved: boolean;
  /** For a function that agrees, and that a proof was in reach for: what stood in the way, as a clause. */
  why_not_proved?: string;
  /** How it was proved, on how many inputs it agreed and why it is not proved, what differs, or why it was not checked. */
  message: string;
}

/** Something that Crease could not check. */
export interface Unchecked {
  /** Counted from 1; 0 is the input itself. */
  step: number;
  /** Where Crease runs the passes, one entry stands for steps in a row. In a log this is `step`. */
  last_step: number;
  /** The rule or pass of `step`. For the input it is empty, or names one of your rules that never applied. */
  rule: string;
  function: string | null;
  /** What stood in the way, as a clause. */
  summary: string;
  /** The same, and what the user can do. */
  reason: string;
  /** Results differed, but on made-up values. */
  suspect: boolean;
  /** For a suspect, as for a break. */
  difference?: Difference;
  /** More `fuel` may get it checked. */
  lacks_fuel: boolean;
}

/** Steps in a row, each of which is proved for every function that it changed. */
export interface ProvedSteps {
  /** Counted from 1. */
  step: number;
  last_step: number;
}

export interface Report extends CheckReport {
  steps: number;
  breaks: Break[];
  /** Those of your own rules that made a step, if any did. */
  applied_rules?: string[];
  /** In the order of the steps, whatever the verdict. */
  unchecked: Unchecked[];
  /** In order. A step that is neither here nor in `unchecked` was only tested, or is a dump that changed no function. */
  proved: ProvedSteps[];
  /** An entry for each function that the passes changed; `null` if the meaning check was not made. */
  meaning: MeaningCheck[] | null;
}

export type RuleOutcome = "proved" | "wrong" | "not-decided";

/** IR that a rule breaks. `explain` finds the same break in `before`, given the rules, `input` and `disabled_rules`. */
export interface Counterexample {
  kind: "meaning" | "invalid" | "crash";
  message: string;
  /** A function that the rule matches. */
  before: string;
  /** What the rule makes of it. It is empty for a crash. */
  after: string;
  /** For the kind `meaning`: the function's arguments, each as an attribute. */
  input: string[];
  /** The folds and the other rules that would change `before` first. */
  disabled_rules: string[];
}

/** A rule at one choice of types, with all its constants, flags and predicates. */
export interface RuleCase {
  /** Such as `i8`, or `(i8, i32)` where several types are free of each other. */
  types: string;
  outcome: RuleOutcome;
  /** Why it is not decided. */
  reason: string | null;
  /** Why it is wrong. */
  counterexample: Counterexample | null;
}

/** One rule, at the place of its first word. */
export interface RuleProof extends Place {
  name: string;
  /** It is wrong if any case is, and proved only if all are. */
  outcome: RuleOutcome;
  /** Such as `wrong for i8, i16 and i32; proved for i1`. */
  message: string;
  /** There is none if no matching IR could be built. */
  cases: RuleCase[];
  /** What the rule also matches but no case covers, such as `other widths` or `vectors and tensors`. */
  not_covered: string[];
}

export interface RulesReport {
  version: number;
  /** `ok` if there are rules and each is proved, `broken` if one is wrong, and `invalid-input` for an error in the text. */
  verdict: Verdict;
  /** In the order of the text. */
  rules: RuleProof[];
  diagnostics: Diagnostic[];
}

/** Each stands for the mlir-opt flag of that name. */
export interface OptOptions {
  allow_unregistered_dialect?: boolean;
  split_input_file?: boolean;
  /** As `--split-input-file=MARKER`. The input is split even without `split_input_file`. */
  input_split_marker?: string;
  /** `// -----` by default. */
  output_split_marker?: string;
  no_implicit_module?: boolean;
  /** Passes that the settings give as flags follow the reproducer's. A pipeline there takes the place of its own. */
  run_reproducer?: boolean;
  /** On by default. */
  verify_each?: boolean;
  /** Compares the lines of errors, not their wording. */
  verify_diagnostics?: boolean;
  /** As `--verify-diagnostics=only-expected`. Diagnostics are verified even without `verify_diagnostics`. */
  verify_only_expected?: boolean;
  /** Goes through text, and not through bytecode. */
  verify_roundtrip?: boolean;
  print_op_generic?: boolean;
  print_debuginfo?: boolean;
  print_local_scope?: boolean;
  print_unique_ssa_ids?: boolean;
  use_nameloc_as_prefix?: boolean;
  elide_elementsattrs_if_larger?: number;
  elide_resource_strings_if_larger?: number;
  /** With -1, no literal is printed in hex. */
  print_elementsattrs_with_hex_if_larger?: number;
  print_ir_before_all?: boolean;
  print_ir_after_all?: boolean;
  /** Names of passes. */
  print_ir_before?: string[];
  /** Names of passes. */
  print_ir_after?: string[];
  print_ir_after_change?: boolean;
  print_ir_after_failure?: boolean;
  print_ir_module_scope?: boolean;
  dump_pass_pipeline?: boolean;
  /** For the locations that `print_debuginfo` shows. */
  file_name?: string;
}

export interface OptOutput {
  /** What mlir-opt writes to its output. */
  output: string;
  /** The pipeline, and the IR before and after passes, if asked for. mlir-opt writes them to standard error. */
  dumps: string;
  /** The run failed if any is an error. */
  diagnostics: Diagnostic[];
}

/**
 * Each method throws on a source that is no string, and on settings that make no sense, such as an unknown setting or
 * pass. Invalid IR is a result, not an error. A method also throws if the engine runs out of memory; the next call then
 * gets a fresh engine.
 */
export interface Crease {
  /** Runs the passes step by step, and reports every break. */
  explain(source: string, settings?: Settings): Report;
  /** Verifies the input. */
  check(source: string, settings?: Settings): CheckReport;
  /** Proves or refutes each rule of a text in PDLL, or of `pdl.pattern` ops, with no input IR. */
  prove(rules: string): RulesReport;
  /** Prints what mlir-opt would print. */
  opt(source: string, settings?: Settings, options?: OptOptions): OptOutput;
}

async function readWasm(): Promise<BufferSource> {
  const url = new URL("./crease.wasm", import.meta.url);
  // An `import` of node:fs would trip bundlers for the browser.
  if (url.protocol === "file:") return process.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Crease's engine is not at ${url.href} (status ${response.status}). Pass the bytes of crease.wasm to load().`);
  return response.arrayBuffer();
}

function utf8(source: unknown): Uint8Array {
  // TextEncoder would take `undefined` for an empty text.
  if (typeof source !== "string") throw new TypeError(`The source must be a string, not ${source === null ? "null" : typeof source}.`);
  return new TextEncoder().encode(source);
}

function base64(bytes: Uint8Array): string {
  // A call can take only so many arguments.
  const CHUNK = 1 << 13;
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK) text += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
  return btoa(text);
}

/** As `Argument` in the engine has it. */
function argument(given: unknown, index: number): unknown {
  if (typeof given === "string") return given;
  // A Float32Array or the like has no shape, so its bytes would be taken for a file's.
  if (!(given instanceof Uint8Array || given instanceof ArrayBuffer)) {
    throw new TypeError(`input[${index}] must be an attribute as a string, or the bytes of a .npy file.`);
  }
  return { name: `input[${index}]`, base64: base64(new Uint8Array(given)) };
}

function jsonOf(settings: Settings): string {
  const fuel = settings?.fuel;
  if (fuel !== undefined && !(Number.isInteger(fuel) && fuel >= 1 && fuel <= 1e15)) {
    throw new TypeError(`fuel must be a whole number from 1 to 1e15, but is ${fuel}.`);
  }
  return JSON.stringify(Array.isArray(settings?.input) ? { ...settings, input: settings.input.map(argument) } : settings);
}

/** Starts an engine with memory of its own, from the package's crease.wasm unless given that file's bytes. */
export async function load(wasm?: ArrayBuffer | Uint8Array): Promise<Crease> {
  const module = await WebAssembly.compile((wasm ?? (await readWasm())) as BufferSource);
  const instances = new EngineInstances(newGlue, module);

  function call(source: unknown, method: (engine: Glue, source: Uint8Array) => string) {
    const bytes = utf8(source);
    const engine = instances.forNewRun();
    try {
      return JSON.parse(method(engine, bytes));
    } catch (thrown) {
      // The engine refuses settings with a plain Error. Anything else has cut it off, with its memory in disorder.
      if (thrown instanceof Error && (thrown.constructor === Error || thrown instanceof TypeError)) throw thrown;
      instances.discard();
      throw new Error(`Crease's engine stopped: ${describeFailure(thrown)}. The next call gets a fresh engine.`, { cause: thrown });
    }
  }

  return {
    explain: (source, settings = {}) => call(source, (engine, bytes) => engine.explain(bytes, jsonOf(settings))),
    check: (source, settings = {}) => call(source, (engine, bytes) => engine.check(bytes, jsonOf(settings))),
    prove: (rules) => call(rules, (engine, bytes) => engine.prove(bytes)),
    opt(source, settings = {}, options = {}) {
      let output = "";
      const takeOutput = (text: string) => (output = text);
      const rest = call(source, (engine, bytes) => engine.opt(bytes, jsonOf(settings), JSON.stringify(options), takeOutput));
      return { ...rest, output };
    },
  };
}
