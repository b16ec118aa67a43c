//! The life of one op, with those that it replaced and those that replaced it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::{OpChange, changes, predecessors};
use super::{Recording, key};
use crate::data::views::{Change, History, HistoryEvent};
use crate::input::source::Source;
use crate::ir::Op;
use crate::order;

pub fn history(recording: &mut Recording, source: &Source, op: Op) -> History {
    let mut steps_of = FxHashMap::<Op, Vec<usize>>::default();
    for step in 1..=recording.steps.len() {
        for edited in recording.edited_ops(step - 1..step) {
            steps_of.entry(edited).or_default().push(step);
        }
    }
    let mut events = Vec::new();
    let mut seen = FxHashSet::from_iter([key(op)]);
    let mut pending = vec![op];
    let mut oldest = op;
    while let Some(member) = pending.pop() {
        oldest = oldest.min(member);
        for &step in steps_of.get(&member).into_iter().flatten() {
            let Some(own) = changes(recording, step).into_iter().find(|one| one.op == member) else { continue };
            events.push(event(recording, step, own));
            if !matches!(own.change, Change::Added | Change::Erased) {
                continue;
            }
            for (new, old) in predecessors(recording, step - 1, step) {
                let other = if new == key(member) { old } else { new };
                if [new, old].contains(&key(member)) && seen.insert(other) {
                    pending.extend(recording.op_at(other as usize));
                }
            }
        }
    }
    recording.seek_state(0);
    if recording.is_live(oldest) {
        events.push(event(recording, 0, OpChange { op: oldest, change: Change::Unchanged }));
    }
    order::sort_by_key(&mut events, |event| (event.step, event.key));
    History { op: recording.name(op).into(), place: source.place(recording.span(oldest)), events, is_partial: false }
}

fn event(recording: &Recording, step: usize, OpChange { op, change }: OpChange) -> HistoryEvent {
    let rule = recording.rule_name(step);
    HistoryEvent { step: step as u32, rule, change, op: recording.name(op).into(), key: key(op) }
}
