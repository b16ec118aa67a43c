//! Choosing, among all matched items that differ, the one at which the runs first part.
//!
//! A sound rewrite may change a value and make up for it in the next op. So a difference counts only if it can be
//! followed back from the first store, branch or return that differs, without passing an item that agrees.

use rustc_hash::FxHashSet;

use super::alignment::Pair;
use super::outline::{Item, Role};
use super::parting::{Aspect, Closeness, Comparison, Counterparts, Moment, Parting, Window, first_address};
use super::trace::Trace;
use super::{BOTH, Side};
use crate::ir::{Block, Value, Values};

/// A new store is blamed only if no more items than this are new: itself, its value and a subscript.
const MOST_NEW_ITEMS: usize = 3;

#[derive(Clone, Copy)]
pub enum Finding {
    Parting(Pair, Parting),
    /// A store or an assertion of one state, by its position among the items, that has no counterpart in the other.
    LoneEffect(Side, usize),
    /// The later state faults, and no difference is known before that.
    Fault,
}

struct Match<'a> {
    pair: Pair,
    both: Counterparts<'a>,
    values: Comparison,
    addresses: Option<Comparison>,
}

impl Match<'_> {
    /// A load from another place counts only once it gives another value.
    fn parting(&self) -> Option<Parting> {
        let stored_at = self.addresses.as_ref().filter(|_| self.both.new.role == Role::Store);
        let address = stored_at.and_then(|addresses| addresses.parting).filter(|it| it.aspect == Aspect::Address);
        match (self.values.parting, address) {
            (Some(value), Some(address)) if address.ordinal < value.ordinal => Some(address),
            (value, address) => value.or(address),
        }
    }

    fn is_constant(&self) -> bool {
        self.both.old.is_constant && self.both.new.is_constant
    }

    fn item(&self, side: Side) -> &Item {
        match side {
            Side::Before => self.both.old,
            Side::After => self.both.new,
        }
    }
}

pub struct Search<'a> {
    traces: &'a [Trace; 2],
    matches: Vec<Match<'a>>,
    /// For each side and each of its items, the position of its match.
    match_of: [Vec<Option<usize>>; 2],
    /// Some op runs more often in one state than in the other, or a run was cut short.
    has_other_course: bool,
}

/// What a search has come to.
pub struct Conclusion<'a> {
    pub finding: Option<Finding>,
    /// Those that may hold an earlier difference.
    pub windows: Vec<&'a Window>,
}

impl<'a> Search<'a> {
    pub fn new(traces: &'a [Trace; 2], pairs: &[Pair], closeness: Closeness) -> Search<'a> {
        let mut match_of = traces.each_ref().map(|trace| vec![None; trace.outline.items.len()]);
        let shuffled = shuffled_blocks(traces, pairs);
        let mut matches = Vec::new();
        for (position, &pair) in pairs.iter().enumerate() {
            let mut both = Counterparts::new(traces, pair);
            both.is_shuffled = shuffled.contains(&both.new.block);
            match_of[Side::Before as usize][pair.old] = Some(position);
            match_of[Side::After as usize][pair.new] = Some(position);
            matches.push(Match {
                pair,
                both,
                values: both.compare_values(closeness),
                addresses: both.compare_addresses(),
            });
        }
        let has_other_count = |one: &Match| one.both.are_in_step() && !one.both.have_same_count();
        let has_other_course = matches.iter().any(has_other_count) || traces[Side::After as usize].has_stopped;
        Search { traces, matches, match_of, has_other_course }
    }

    pub fn conclude(&self) -> Conclusion<'_> {
        // A branch that is turned round, with its successors swapped, changes nothing.
        let counts =
            |one: &&Match| one.both.new.is_sink && (one.both.new.role != Role::Branch || self.has_other_course);
        let sinks: Vec<_> = self.matches.iter().filter(counts).collect();
        let sink = earliest(&mut sinks.iter().copied());
        let horizon = sink.map(|(_, parting)| parting.moment);
        let mut starts = self.unchecked_sinks(horizon, &|_| true);
        match sink {
            Some((sink, parting)) => starts.extend(causes(sink.both.new, parting)),
            None => starts.extend(self.trace(Side::After).fault.iter().flat_map(|fault| fault.operands.clone())),
        }
        let upstream = self.upstream(Side::After, starts, &|one| {
            let has_same_address = one.addresses.as_ref().is_some_and(|addresses| addresses.agrees_until(horizon));
            !one.values.agrees_until(horizon) && !has_same_address
        });

        let computed = upstream.iter().copied().filter(|one| !one.is_constant());
        let first = earliest(&mut sink.map(|(sink, _)| sink).into_iter().chain(computed));
        let is_earlier = |window: &&Window| first.is_none_or(|(_, parting)| !parting.moment.precedes(window.since));
        let stored_at = sinks.iter().filter_map(|one| one.addresses.as_ref());
        let comparisons = upstream.iter().chain(&sinks).map(|one| &one.values).chain(stored_at);
        let windows = comparisons.filter_map(|comparison| comparison.window.as_ref()).filter(is_earlier).collect();
        let is_cut_short = self.trace(Side::After).is_cut_short;
        let finding = match first {
            // Only the end of a loop tells whether it still takes its iterations in the same order.
            Some((one, parting)) if is_cut_short && parting.ordinal > 0 && !one.both.have_same_count() => None,
            Some((one, parting)) => self
                .constant_behind(one, parting)
                .or_else(|| self.store_behind(one, parting))
                .or(Some(Finding::Parting(one.pair, parting))),
            None if is_cut_short => None,
            None => self.without_parting(&upstream),
        };
        Conclusion { finding, windows }
    }

    fn trace(&self, side: Side) -> &'a Trace {
        &self.traces[side as usize]
    }

    fn match_of(&self, side: Side, item: usize) -> Option<&Match<'a>> {
        self.match_of[side as usize][item].map(|position| &self.matches[position])
    }

    /// What flows into the later state's sinks that ran before the horizon, and are not known to have agreed.
    fn unchecked_sinks(&self, horizon: Option<Moment>, is_wanted: &dyn Fn(&Item) -> bool) -> Vec<Value> {
        let after = self.trace(Side::After);
        let mut sources = Vec::new();
        for (index, item) in after.outline.items.iter().enumerate().filter(|(_, item)| item.is_sink && is_wanted(item))
        {
            let is_checked = self.match_of(Side::After, index).is_some_and(|one| {
                let is_placed = item.access.is_none() || one.addresses.as_ref().is_some_and(|it| !it.is_doubtful);
                item.value.is_some() && !one.values.is_doubtful && is_placed
            });
            let end = horizon.and_then(|horizon| horizon.after).unwrap_or(u64::MAX);
            if !is_checked && after.start(item).is_some_and(|start| start <= end) {
                sources.extend(&item.sources);
            }
        }
        sources
    }

    /// The matches that these values are computed from, through unmatched values and those matches that let it pass.
    fn upstream(&self, side: Side, mut pending: Vec<Value>, passes: &dyn Fn(&Match) -> bool) -> Vec<&Match<'a>> {
        let outline = &self.trace(side).outline;
        let mut seen = FxHashSet::default();
        let mut reached = Vec::new();
        while let Some(value) = pending.pop() {
            if !seen.insert(value) {
                continue;
            }
            let matched = outline.item_of.get(&value).and_then(|&item| self.match_of(side, item));
            reached.extend(matched);
            if matched.is_none_or(passes) {
                pending.extend(outline.sources.get(&value).into_iter().flatten());
            }
        }
        reached
    }

    /// A constant that differs, and that reaches the first difference in both states. Constants run early, so they are
    /// not ranked by time.
    fn constant_behind(&self, first: &Match, parting: Parting) -> Option<Finding> {
        let Counterparts { old, new, .. } = first.both;
        let is_matched = |value: &&Value| {
            let item = self.trace(Side::Before).outline.item_of.get(value);
            item.is_none_or(|&item| self.match_of(Side::Before, item).is_some())
        };
        // An op that has swallowed its operand, as `x + 1 + 2` becomes `x + 3`, rightly has another constant.
        if old.label.name == new.label.name
            && !old.is_read
            && !old.is_sink
            && !old.inputs.iter().all(|it| is_matched(&it))
        {
            return None;
        }
        let [olds, news] = BOTH.map(|side| {
            let mut starts = causes(first.item(side), parting).into_vec();
            if side == Side::After && self.has_other_course {
                starts.extend(self.unchecked_sinks(Some(parting.moment), &|item| item.role == Role::Branch));
            }
            self.upstream(side, starts, &|one| one.values.is_doubtful && one.values.parting.is_none())
        });
        let in_both = news.into_iter().filter(|new| olds.iter().any(|old| old.pair.new == new.pair.new));
        in_both.filter_map(differing_constant).next()
    }

    /// A store that only one state does, and that has run by the time of the first difference. It must have written the
    /// buffer from which that was loaded, or be all that the step took away.
    fn store_behind(&self, first: &Match, parting: Parting) -> Option<Finding> {
        let is_elsewhere = |addresses: &Comparison| addresses.parting.is_some_and(|it| it.ordinal <= parting.ordinal);
        let is_load = !first.both.new.is_sink && !first.addresses.as_ref().is_some_and(is_elsewhere);
        BOTH.into_iter().find_map(|side| {
            let trace = self.trace(side);
            let buffer = |item| first_address(trace, item).map(|address| address.buffer);
            let time = trace.sample(first.item(side).probe, parting.ordinal)?.time;
            let is_cause = |&index: &usize| {
                let store = &trace.outline.items[index];
                let is_loaded = is_load && buffer(store).is_some() && buffer(store) == buffer(first.item(side));
                trace.start(store) < Some(time) && (is_loaded || self.lacks_only_one_item(side))
            };
            self.lone_stores(side).into_iter().rfind(is_cause).map(|index| Finding::LoneEffect(side, index))
        })
    }

    /// Whether all items of a state but one have a match.
    fn lacks_only_one_item(&self, side: Side) -> bool {
        self.matches.len() + 1 == self.trace(side).outline.items.len()
    }

    /// The stores that ran and have no match, unless the other state has an op without a match that may do their work.
    fn lone_stores(&self, side: Side) -> Vec<usize> {
        // Fusion and the like add stores of their own, with other new ops around them.
        if side == Side::After && self.trace(side).outline.items.len() > self.matches.len() + MOST_NEW_ITEMS {
            return Vec::new();
        }
        let unmatched = |side: Side| {
            let trace = self.trace(side);
            trace.outline.items.iter().enumerate().filter(move |&(index, item)| {
                item.is_sink && trace.start(item).is_some() && self.match_of(side, index).is_none()
            })
        };
        let others: Vec<_> = unmatched(side.other()).map(|(_, item)| item).collect();
        let may_stand_for = |store: &Item, other: &Item| match (store.role, other.role) {
            (Role::Store, Role::Store) if store.value.is_some() && other.value.is_some() => {
                store.ty.element() == other.ty.element()
            }
            // A vector of several dimensions becomes an aggregate, whose value is not watched.
            (Role::Store, Role::Store) => store.ty.rank().max(other.ty.rank()) > 1 || store.ty == other.ty,
            (Role::Value, Role::Handover) | (_, Role::Store | Role::Value) => true,
            _ => false,
        };
        let is_lone = |store: &Item| {
            matches!(store.role, Role::Store | Role::Value) && !others.iter().any(|other| may_stand_for(store, other))
        };
        unmatched(side).filter(|(_, store)| is_lone(store)).map(|(index, _)| index).collect()
    }

    fn without_parting(&self, upstream: &[&Match]) -> Option<Finding> {
        let constants: Vec<_> = upstream.iter().copied().filter_map(differing_constant).collect();
        if let [only] = constants[..] {
            return Some(only);
        }
        // The earlier run may have ended at an assertion that is gone.
        let before = self.trace(Side::Before);
        let failed =
            before.fault.as_ref().and_then(|fault| before.outline.items.iter().position(|item| item.op == fault.op));
        if let Some(index) = failed.filter(|&index| self.match_of(Side::Before, index).is_none()) {
            return Some(Finding::LoneEffect(Side::Before, index));
        }
        let has_fault = self.trace(Side::After).fault.is_some();
        let lone = BOTH.map(|side| self.lone_stores(side));
        // A pass may rightly drop a store, so one is blamed for a fault only if nothing else is gone.
        let is_all_that_is_gone = self.lacks_only_one_item(Side::Before);
        match [&lone[0][..], &lone[1][..]] {
            [&[only], _] if !has_fault || is_all_that_is_gone => Some(Finding::LoneEffect(Side::Before, only)),
            [[], &[only]] if !has_fault => Some(Finding::LoneEffect(Side::After, only)),
            _ => has_fault.then_some(Finding::Fault),
        }
    }
}

/// The blocks of the later state whose iterations have changed places: they see the same values in another order, and
/// also store in another order. A wrong subscript does only one of the two.
fn shuffled_blocks(traces: &[Trace; 2], pairs: &[Pair]) -> FxHashSet<Block> {
    let all = || pairs.iter().map(|&pair| Counterparts::new(traces, pair));
    let is_permuted = |both: &Counterparts| (both.new.is_read || both.new.role == Role::Store) && both.are_permuted();
    let permuted: FxHashSet<_> = all().filter(is_permuted).map(|both| both.new.block).collect();
    let stores = all().filter(|both| both.new.role == Role::Store && permuted.contains(&both.new.block));
    let has_moved = |both: &Counterparts| both.compare_addresses().is_some_and(|it| it.parting.is_some());
    stores.filter(has_moved).map(|both| both.new.block).collect()
}

fn earliest<'m, 'a>(matches: &mut dyn Iterator<Item = &'m Match<'a>>) -> Option<(&'m Match<'a>, Parting)> {
    let partings = matches.filter_map(|one| Some((one, one.parting()?)));
    partings.reduce(|best, next| if next.1.moment.precedes(best.1.moment) { next } else { best })
}

fn differing_constant(one: &Match) -> Option<Finding> {
    let parting = one.values.parting?;
    one.is_constant().then_some(Finding::Parting(one.pair, parting))
}

/// The values that may have made an item part in this way.
fn causes(item: &Item, parting: Parting) -> Values {
    match (item.role, parting.aspect) {
        (Role::Value, _) | (_, Aspect::Count) => item.sources.clone(),
        (_, Aspect::Address) => item.sources.iter().copied().filter(|&source| Some(source) != item.value).collect(),
        (_, Aspect::Value(_)) => item.value.into_iter().collect(),
    }
}
