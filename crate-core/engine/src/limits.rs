//! The bounds past which Crease refuses. docs/limits.md states them for users.

/// Regions, types, attributes and affine expressions, through aliases too.
pub const NESTING: u32 = 256;

/// How many nodes one type or attribute may have once its aliases are expanded.
pub const EXPANDED_NODES: u32 = 1 << 22;

/// How much text aliases may add to an input, leaving aside those that are printed as aliases again.
pub const EXPANDED_BYTES: u64 = 128 << 20;

/// The most IR that is printed at once, in bytes.
pub const PRINTED_BYTES: usize = 4 * crate::data::INPUT_LIMIT;

/// The largest constant that a rule may build, in bytes.
pub const FOLDED_BYTES: u64 = 256 << 20;

/// How many elements a constant may have for a rule to reduce it, even a splat.
pub const REDUCED_ELEMENTS: u64 = 1 << 24;

/// The widest integers that a fold computes with, in bits.
pub const FOLDED_INT_WIDTH: u32 = 1 << 16;

/// The widest integers that `math.ipowi` is computed for, in bits.
pub const FOLDED_POWER_WIDTH: u32 = 1 << 10;

/// The most operands that a rule gives an op. Each level of nested concatenations can double them.
pub const FOLDED_OPERANDS: usize = 1 << 16;

/// How many ops are pulled into one affine map. Their chains may branch or, in a graph region, run in a circle.
pub const SUBSTITUTIONS: usize = 2_000;

/// How often a new op is folded in place.
pub const IN_PLACE_FOLDS: usize = 64;

/// How many steps a pass may take on an input of `ops` ops.
pub fn steps(ops: usize) -> usize {
    ops.saturating_mul(100).saturating_add(20_000)
}

/// How many ops, values and operands a pass may make, besides `steps` of those that there were.
pub const GROWTH: usize = 1 << 22;

/// How many results an op may claim whose types Crease cannot read.
pub const UNCHECKED_RESULTS: u64 = 1 << 12;

/// How many commands the RUN lines of a test may have.
pub const SCRIPT_COMMANDS: usize = 1_000;

/// How many of them the IR may go through in a row.
pub const SCRIPT_PIPE: usize = 32;

/// The longest RUN line, with its continuations and definitions, in bytes.
pub const SCRIPT_LINE_BYTES: usize = 16 << 10;

/// The fuel for running a function: some 20 seconds. `eval::fuel` says what a unit pays for.
pub const RUN_FUEL: u64 = 400_000_000;

/// How many elements the tensors of a run may hold at one time.
pub const RUN_ELEMENTS: u64 = 1 << 23;

/// How many bytes the buffers of a run may hold at one time. As many again say which of them are poison.
pub const RUN_BYTES: u64 = 1 << 28;

/// The widest integers in a run, in bits. Fuel and elements would not bound the time and memory of wider ones.
pub const RUN_INT_WIDTH: u32 = 256;

/// The largest `vscale` of a run, which is that of the longest RISC-V vectors.
pub const VSCALE: i64 = 1024;

/// How deep calls and regions may nest in a run.
pub const RUN_DEPTH: u32 = 400;

/// How many levels of that a call takes besides its body. A worker of Chromium has a stack of only 500 KB.
pub const DEPTH_OF_A_CALL: u32 = if cfg!(target_arch = "wasm32") { 1 } else { 0 };

/// How many ops the search for latent faults may visit in an input of `ops` ops before it stops following calls.
pub fn analysis_visits(ops: usize) -> usize {
    ops.saturating_mul(4).saturating_add(50_000)
}

/// The budget of the meaning check, unless the user sets another: some 20 seconds, if all of it is needed.
pub const CHECK_FUEL: u64 = 400_000_000;

/// How much text the reducer may try in all.
pub const REDUCTION_BYTES: usize = 200 << 20;

/// About how much LLVM IR a translation may make, in bytes.
pub const TRANSLATED_BYTES: u64 = 64 << 20;

/// The user's rules: how long their text may be, and how many patterns it may have.
pub const RULES_BYTES: usize = 256 << 10;
pub const RULES: usize = 1000;

/// How much work reading them may take, in bytes read again for a call and in names looked at.
pub const RULES_FUEL: usize = 16 << 20;

/// How many variables, ops and calls one of them may have, and how deep its expressions and calls may nest.
pub const RULE_PARTS: usize = 500;
pub const RULE_NESTING: u32 = 64;

/// How many operands or types a rule may put in one list.
pub const RULE_RANGE: usize = 1 << 10;

/// How many users of values one match may try.
pub const RULE_USERS: usize = 10_000;

/// How many elements a vector or tensor may have for the prover to look into it.
pub const PROOF_LANES: usize = 256;

/// How many ops the prover runs in one function, with its loops unrolled and its calls inlined.
pub const PROOF_OPS: usize = 20_000;

/// How much work a proof of one step on the ops that it touched may take, in ops that are compared or given terms.
pub const LOCAL_PROOF_OPS: usize = 400_000;

/// How many terms one query may have.
pub const PROOF_TERMS: usize = 200_000;

/// How many iterations of a loop the prover unrolls.
pub const PROOF_ITERATIONS: usize = 64;

/// How many conflicts the solver may have, in one function, over whether its loops can go on.
pub const PROOF_BOUND_CONFLICTS: u64 = 4_000;

/// How deep calls and regions may nest in a proof.
pub const PROOF_DEPTH: u32 = 32;

/// A function whose arguments have no more bits in all is run on every input.
pub const BITS_TRIED_IN_FULL: u32 = 16;

/// How many gates the terms of one question to the SAT solver may make.
pub const PROOF_GATES: usize = 400_000;

/// How many conflicts the SAT solver may have in one proof.
pub const PROOF_CONFLICTS: u64 = 20_000;

/// At how many choices of types one of the user's rules is proved.
pub const RULE_CASES: usize = 1024;

/// With how many choices of flags, predicates and other users it is proved at one choice of types.
pub const RULE_VARIANTS: usize = 1024;

/// How many queries, conflicts and tests, and how much fuel, proving one rule may take in all.
pub const RULE_QUERIES: usize = 20_000;
pub const RULE_CONFLICTS: u64 = 5 * PROOF_CONFLICTS;
pub const RULE_TESTS: usize = 500;
pub const RULE_FUEL: u64 = 50_000_000;
