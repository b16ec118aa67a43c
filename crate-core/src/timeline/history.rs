//! The life of one op, with those that it replaced and those that replaced it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::{changes, successors};
use super::key;
use crate::data::views::{Change, HistoryEvent};
use crate::ir::Op;
use crate::order;
use crate::timeline::run::Recording;

/// The op's first ancestor, and the events oldest first.
pub fn history(rw: &mut Recording, op: Op) -> (Op, Vec<HistoryEvent>) {
    let mut steps_of = FxHashMap::<Op, Vec<usize>>::default();
    for step in 1..=rw.steps.len() {
        rw.edited_ops(step - 1..step).into_iter().for_each(|op| steps_of.entry(op).or_default().push(step));
    }
    let (mut events, mut seen, mut pending) = (Vec::new(), FxHashSet::from_iter([key(op)]), vec![op]);
    let mut first = op;
    while let Some(member) = pending.pop() {
        first = first.min(member);
        for &step in steps_of.get(&member).into_iter().flatten() {
            let Some((_, change)) = changes(rw, step).into_iter().find(|change| change.0 == member) else { continue };
            if matches!(change, Change::Added | Change::Erased) {
                let pairs = successors(rw, step - 1, step).into_iter();
                let kin = pairs.filter(|&(new, old)| key(member) == new || key(member) == old).flat_map(<[_; 2]>::from);
                pending.extend(kin.filter(|&kin| seen.insert(kin)).filter_map(|kin| rw.op_at(kin as usize)));
            }
            events.push(event(rw, step, member, change));
        }
    }
    rw.seek_state(0);
    if rw.is_live(first) {
        events.push(event(rw, 0, first, Change::Unchanged));
    }
    order::sort_by_key(&mut events, |event| (event.step, event.key));
    (first, events)
}

fn event(rw: &Recording, step: usize, op: Op, change: Change) -> HistoryEvent {
    let rule = rw.rule_name(step);
    HistoryEvent { step: step as u32, rule, change, op: rw.name(op).into(), key: key(op) }
}
