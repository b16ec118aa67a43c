//! Which functions a step changed, and what each became.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Ir, Op};
use crate::log::fingerprint_of;
use crate::meaning::functions;
use crate::meaning::functions::Members;

#[derive(Clone, Copy)]
pub struct Pair {
    pub was: Op,
    /// `None` if the later state has no function of that name.
    pub is: Option<Op>,
    /// In its own text, or in a global that it uses.
    pub has_changed: bool,
}

pub struct Pairing {
    /// One for each function of the earlier state. A new function has no results to keep.
    pub pairs: Vec<Pair>,
    /// Ops that are neither functions nor symbols may have changed.
    pub has_loose_changes: bool,
}

/// The symbols at and around an op.
fn path(ir: &Ir, op: Op) -> Vec<&'static [u8]> {
    ir.ancestors(op).filter_map(|op| functions::symbol(ir, op)).collect()
}

fn changed_globals(old: &Ir, olds: &Members, new: &Ir, news: &Members) -> FxHashSet<&'static [u8]> {
    let later: FxHashMap<_, _> = news.others.iter().map(|&op| (path(new, op), op)).collect();
    let is_kept = |was: Op| later.get(&path(old, was)).is_some_and(|&is| old.attrs(was) == new.attrs(is));
    let earlier = olds.others.iter().filter_map(|&op| Some((op, functions::symbol(old, op)?)));
    earlier.filter(|&(was, _)| !is_kept(was)).map(|(_, name)| name).collect()
}

fn has_loose_changes(old: &Ir, olds: &Members, new: &Ir, news: &Members) -> bool {
    let loose = |ir: &Ir, members: &Members| -> Vec<Op> {
        members.others.iter().copied().filter(|&op| functions::symbol(ir, op).is_none()).collect()
    };
    // Where values flow between such ops, their names and attributes do not tell whether they are the same.
    let is_same = |(&was, &is): (&Op, &Op)| {
        let stands_alone = old.operand_count(was) + old.region_count(was) == 0;
        stands_alone && old.name(was) == new.name(is) && old.attrs(was) == new.attrs(is)
    };
    let before = loose(old, olds);
    let after = loose(new, news);
    before.len() != after.len() || !before.iter().zip(&after).all(is_same)
}

pub fn pair(old: &Ir, new: &Ir) -> Pairing {
    let olds = functions::members(old);
    let news = functions::members(new);
    let globals = changed_globals(old, &olds, new, &news);
    // Those without a symbol, such as initializers, share a path and are paired in order.
    let mut later = FxHashMap::<_, VecDeque<Op>>::default();
    for &function in &news.functions {
        later.entry(path(new, function)).or_default().push_back(function);
    }
    let pair = |&was: &Op| {
        let is = later.get_mut(&path(old, was)).and_then(VecDeque::pop_front);
        let has_other_text = is.is_none_or(|is| fingerprint_of(old, was) != fingerprint_of(new, is));
        let uses_changed_global =
            || !globals.is_empty() && functions::used_symbols(old, was).any(|name| globals.contains(name));
        Pair { was, is, has_changed: has_other_text || uses_changed_global() }
    };
    let pairs = olds.functions.iter().map(pair).collect();
    Pairing { pairs, has_loose_changes: has_loose_changes(old, &olds, new, &news) }
}
