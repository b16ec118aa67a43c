//! Proving a step on the few ops that it touched, however large the function is.
//!
//! Each op of the later function is *matched* with an op of the earlier that stands alike, once its operands, the memory
//! before it and its regions are known to refine those of that op. Its results then refine that op's, whatever it means,
//! since any op may be given a number in place of poison. So matched ops need no terms, and their results are unknowns that
//! both sides share. Only the ops that are left over go to the solver, with the few matched ones that they depend on.
//!
//! Which ops are tried as a pair is a guess, and a bad guess only loses the proof.

mod alike;
mod blocks;
mod branches;
mod candidates;
mod carried;
mod claim;
mod ops;
mod query;
mod version;

use rustc_hash::FxHashMap;

use self::alike::Symbols;
use self::claim::Condition;
use self::version::Version;
use super::Budget;
use super::symbolic::module_attributes;
use crate::define::Function;
use crate::ir::{Ir, Op, Value};
use crate::limits;

/// How many claims may fail before any holds, and how many more for each one that holds.
const FAILURES: usize = 12;
const FAILURES_PER_SUCCESS: usize = 3;

/// One thing of each function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair<T> {
    old: T,
    new: T,
}

struct Prover<'a> {
    old: Version<'a>,
    new: Version<'a>,
    /// For a value of the later function, the one of the earlier that it refines.
    counterparts: FxHashMap<Value, Value>,
    /// What holds wherever the block at hand runs.
    conditions: Vec<Condition>,
    symbols: Symbols,
    budget: &'a mut Budget,
    depth: u32,
    /// In ops.
    work: usize,
    failures_left: usize,
}

impl Prover<'_> {
    fn has_given_up(&self) -> bool {
        self.work > limits::LOCAL_PROOF_OPS || self.failures_left == 0
    }

    /// Notes that the later of each pair of values refines the earlier.
    fn add_counterparts(&mut self, values: Vec<Pair<Value>>) {
        for Pair { old, new } in values {
            self.new.aliases.remove(&new);
            self.counterparts.insert(new, self.old.resolve(old));
        }
    }

    fn refines_function(&mut self, functions: Pair<Op>) -> bool {
        let is_function = |ir, op| Function::runnable(ir, op).is_some();
        is_function(self.old.ir, functions.old)
            && is_function(self.new.ir, functions.new)
            && self.stand_alike(functions)
            && module_attributes(self.old.ir, functions.old) == module_attributes(self.new.ir, functions.new)
            && self.name_the_same(functions)
            && self.refines_regions(functions, None)
    }
}

/// Whether the later function is proved to refine the earlier. `false` says nothing, as the values at which a proof cuts
/// the function may be ones that no input gives. Each function comes with its state, which must be valid.
pub fn refines_locally(earlier: (&Ir, Op), later: (&Ir, Op), budget: &mut Budget) -> bool {
    let mut prover = Prover {
        old: Version::new(earlier.0),
        new: Version::new(later.0),
        counterparts: FxHashMap::default(),
        conditions: Vec::new(),
        symbols: Symbols::starting_with(Pair { old: earlier.1, new: later.1 }),
        budget,
        depth: 0,
        work: 0,
        failures_left: FAILURES,
    };
    // A call is matched on the assumption that its callee is refined. By induction on the depth of calls, that is sound
    // for recursive functions too.
    while let Some(functions) = prover.symbols.next_function() {
        if !prover.refines_function(functions) {
            return false;
        }
    }
    true
}
