//! What steps did to each op, read from the journal.

use rustc_hash::{FxHashMap, FxHashSet};

use super::key;
use crate::data::views::{Change, OpKey};
use crate::ir::Op;
use crate::timeline::run::Recording;

/// The ops that one step changed, oldest first. Leaves the IR in the state after it.
pub fn changes(rw: &mut Recording, step: usize) -> Vec<(Op, Change)> {
    let ops = rw.edited_ops(step - 1..step);
    let look =
        |rw: &Recording, op: Op| (rw.is_live(op), rw.block(op), rw.operands(op), rw.attrs(op), rw.result_types(op));
    rw.seek_state(step - 1);
    let before: Vec<_> = ops.iter().map(|&op| look(rw, op)).collect();
    rw.seek_state(step);
    let moved = rw.placed_ops(step - 1..step);
    let change = |(op, old): (Op, (bool, _, _, _, _))| {
        let new = look(rw, op);
        let change = match (old.0, new.0) {
            (false, false) => return None,
            (false, true) => Change::Added,
            (true, false) => Change::Erased,
            _ if moved.binary_search(&op).is_ok() && (&old.2, old.3, &old.4) == (&new.2, new.3, &new.4) => {
                Change::Moved
            }
            _ => Change::Modified,
        };
        Some((op, change))
    };
    ops.into_iter().zip(before).filter_map(change).collect()
}

/// For each op that came between two states, the op that it took the place of. Leaves the IR in the later state.
pub fn successors(rw: &mut Recording, from: usize, to: usize) -> FxHashMap<OpKey, OpKey> {
    let placed = rw.placed_ops(from.min(to)..from.max(to));
    rw.seek_state(from);
    let were_live: FxHashSet<Op> = placed.iter().copied().filter(|&op| rw.is_live(op)).collect();
    rw.seek_state(to);
    let mut gone: FxHashSet<Op> = were_live.iter().copied().filter(|&op| !rw.is_live(op)).collect();
    let new: Vec<Op> = placed.iter().copied().filter(|&op| rw.is_live(op) && !were_live.contains(&op)).collect();
    let likeness = |op: Op| (rw.span(op), rw.name(op));
    let alike: FxHashMap<_, _> = placed.iter().filter(|op| gone.contains(op)).map(|&op| (likeness(op), op)).collect();
    let replaced: FxHashMap<Op, Op> = rw.replacements.iter().map(|it| (it.new, it.old)).collect();
    let mut pairs = FxHashMap::default();
    // A pattern that wraps a new op in a cast replaces the old op by the cast, but a reader sees the new op as its heir.
    for &op in &new {
        pairs.extend(alike.get(&likeness(op)).filter(|old| gone.remove(old)).map(|&old| (key(op), key(old))));
    }
    for &op in &new {
        if !pairs.contains_key(&key(op)) {
            let mut ancestors =
                std::iter::successors(replaced.get(&op), |&old| replaced.get(old).filter(|&older| older < old));
            pairs.extend(ancestors.find(|old| gone.remove(old)).map(|&old| (key(op), key(old))));
        }
    }
    pairs
}
