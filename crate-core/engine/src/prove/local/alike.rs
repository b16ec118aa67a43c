//! When two ops, or two values, are plainly the same.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::version::resources;
use super::{Pair, Prover};
use crate::define::Function;
use crate::ir::{Attr, Ir, Op, SEGMENT_SIZES, Value};
use crate::prove::symbolic::{definitions, form_of};

/// What the matched ops name.
pub struct Symbols {
    /// Each of these must be refined.
    functions: IndexSet<Pair<Op>, FxBuildHasher>,
    taken: usize,
    /// Globals and declarations that are known to be the same.
    unchanged: IndexSet<Pair<Op>, FxBuildHasher>,
}

impl Symbols {
    pub fn starting_with(functions: Pair<Op>) -> Symbols {
        Symbols { functions: IndexSet::from_iter([functions]), taken: 0, unchanged: IndexSet::default() }
    }

    pub fn next_function(&mut self) -> Option<Pair<Op>> {
        self.taken += 1;
        self.functions.get_index(self.taken - 1).copied()
    }
}

/// Without those that only count the operands which it passes on.
fn attrs_but_counts(ir: &Ir, op: Op) -> Attr {
    let lengths = ir.def(op).operands.iter().filter_map(|slot| slot.lengths);
    lengths.chain([SEGMENT_SIZES]).fold(ir.attrs(op), |attrs, name| attrs.with_entry(name.into(), None))
}

impl Prover<'_> {
    /// Whether two ops differ in nothing but their operands and what their regions hold.
    pub(super) fn stand_alike(&self, ops: Pair<Op>) -> bool {
        let (old, new) = (self.old.ir, self.new.ir);
        old.def(ops.old) == new.def(ops.new)
            && old.attrs(ops.old) == new.attrs(ops.new)
            && old.name(ops.old) == new.name(ops.new)
            && old.region_count(ops.old) == new.region_count(ops.new)
            && old.operand_types(ops.old) == new.operand_types(ops.new)
            && old.result_types(ops.old) == new.result_types(ops.new)
    }

    /// Whether two branches or loops are of one kind, though they may pass on other numbers of values.
    pub(super) fn pass_values_alike(&self, ops: Pair<Op>) -> bool {
        let (old, new) = (self.old.ir, self.new.ir);
        old.def(ops.old) == new.def(ops.new)
            && (old.attrs(ops.old) == new.attrs(ops.new)
                || attrs_but_counts(old, ops.old) == attrs_but_counts(new, ops.new))
    }

    /// For ops that stand alike: whether their resources and symbols mean the same in both states. A function with a body
    /// is taken on trust, and proved later.
    pub(super) fn name_the_same(&mut self, ops: Pair<Op>) -> bool {
        if self.old.is_self_contained(ops.old) {
            return true;
        }
        let (old, new) = (self.old.ir, self.new.ir);
        let is_kept = |name| old.blobs.get(&name).is_some_and(|blob| new.blobs.get(&name) == Some(blob));
        resources(old.attrs(ops.old)).all(is_kept)
            && old.references(ops.old).into_iter().all(|name| {
                let [old, new] = [definitions(old, ops.old, name), definitions(new, ops.new, name)];
                old.len() == new.len()
                    && old.into_iter().zip(new).all(|(old, new)| self.is_symbol_kept(Pair { old, new }))
            })
    }

    fn is_symbol_kept(&mut self, symbols: Pair<Op>) -> bool {
        let ir = self.old.ir;
        if Function::runnable(ir, symbols.old).is_some_and(|function| function.body(ir).is_some()) {
            self.symbols.functions.insert(symbols);
            return true;
        }
        let is_kept = self.symbols.unchanged.contains(&symbols) || self.inputs_of_twins(symbols).is_some();
        if is_kept {
            self.symbols.unchanged.insert(symbols);
        }
        is_kept
    }

    /// The values that two ops take from outside, if the ops differ in nothing else at any depth.
    pub(super) fn inputs_of_twins(&mut self, ops: Pair<Op>) -> Option<Vec<Pair<Value>>> {
        let old = form_of(self.old.ir, ops.old).ok()?;
        let new = form_of(self.new.ir, ops.new).ok()?;
        self.work += old.tokens.len() / 8;
        (old.tokens == new.tokens).then(|| Pair::zip(&old.inputs, &new.inputs))
    }

    /// The value of the earlier function that one of the later is known to refine.
    pub(super) fn counterpart(&self, value: Value) -> Option<Value> {
        self.counterparts.get(&self.new.resolve(value)).copied()
    }

    /// Whether the later value is known to refine the earlier, without the solver.
    pub(super) fn is_same(&mut self, values: Pair<Value>) -> bool {
        let old = self.old.resolve(values.old);
        if let Some(counterpart) = self.counterpart(values.new) {
            return counterpart == old;
        }
        match (self.old.literal(old), self.new.literal(self.new.resolve(values.new))) {
            (Some(old), Some(new)) => self.stand_alike(Pair { old, new }),
            _ => false,
        }
    }
}

impl Pair<Value> {
    pub(super) fn zip(old: &[Value], new: &[Value]) -> Vec<Pair<Value>> {
        old.iter().zip(new).map(|(&old, &new)| Pair { old, new }).collect()
    }
}
