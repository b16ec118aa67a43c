//! What steps did to each op, read from the journal.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Recording, key};
use crate::data::views::{Change, OpKey};
use crate::ir::{Attr, Ir, Op, Types, Values};

#[derive(Clone, Copy)]
pub struct OpChange {
    pub op: Op,
    pub change: Change,
}

/// All that makes up an op, apart from its place and its regions.
#[derive(PartialEq)]
struct Contents {
    operands: Values,
    attrs: Attr,
    result_types: Types,
}

/// `None` if the op is not there in the present state.
fn contents(ir: &Ir, op: Op) -> Option<Contents> {
    ir.is_live(op).then(|| Contents {
        operands: ir.operands(op),
        attrs: ir.attrs(op),
        result_types: ir.result_types(op),
    })
}

/// The ops that one step changed, oldest first. Leaves the IR in the state after it.
pub fn changes(recording: &mut Recording, step: usize) -> Vec<OpChange> {
    let ops = recording.edited_ops(step - 1..step);
    recording.seek_state(step - 1);
    let before: Vec<_> = ops.iter().map(|&op| contents(recording, op)).collect();
    recording.seek_state(step);
    let placed = recording.placed_ops(step - 1..step);
    let mut changes = Vec::new();
    for (op, old) in ops.into_iter().zip(before) {
        let change = match (old, contents(recording, op)) {
            (None, None) => continue,
            (None, Some(_)) => Change::Added,
            (Some(_), None) => Change::Erased,
            (Some(old), Some(new)) if old == new && placed.binary_search(&op).is_ok() => Change::Moved,
            _ => Change::Modified,
        };
        changes.push(OpChange { op, change });
    }
    changes
}

/// For each op that came between two states, the op that it took the place of. Leaves the IR in the state `to`.
pub fn predecessors(recording: &mut Recording, from: usize, to: usize) -> FxHashMap<OpKey, OpKey> {
    let placed = recording.placed_ops(from.min(to)..from.max(to));
    recording.seek_state(from);
    let were_live: FxHashSet<Op> = placed.iter().copied().filter(|&op| recording.is_live(op)).collect();
    recording.seek_state(to);
    let mut gone: FxHashSet<Op> = were_live.iter().copied().filter(|&op| !recording.is_live(op)).collect();
    let new: Vec<Op> = placed.iter().copied().filter(|&op| recording.is_live(op) && !were_live.contains(&op)).collect();
    let mut pairs = FxHashMap::default();

    // A pattern that wraps a new op in a cast replaces the old op by the cast. But to a reader it is the new op, with
    // the same name and source position, that took its place.
    let likeness = |op: Op| (recording.span(op), recording.name(op));
    let alike: FxHashMap<_, _> = placed.iter().filter(|op| gone.contains(op)).map(|&op| (likeness(op), op)).collect();
    for &op in &new {
        if let Some(&old) = alike.get(&likeness(op))
            && gone.remove(&old)
        {
            pairs.insert(key(op), key(old));
        }
    }

    let replaced: FxHashMap<Op, Op> = recording.replacements.iter().map(|one| (one.new, one.old)).collect();
    for &op in &new {
        if pairs.contains_key(&key(op)) {
            continue;
        }
        let mut ancestors =
            std::iter::successors(replaced.get(&op), |&old| replaced.get(old).filter(|&older| older < old));
        if let Some(&old) = ancestors.find(|old| gone.remove(old)) {
            pairs.insert(key(op), key(old));
        }
    }
    pairs
}
