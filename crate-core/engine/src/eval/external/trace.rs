//! The events of a run, and holding those of a later run to them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::digest::Digest;
use crate::eval::{Admits, Datum, Output, Place, Printout, spell};
use crate::ir::Type;
use crate::problem::counted;

const SHOWN_ELEMENTS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Of a function without a body.
    Call,
    /// Of one that promises to change nothing but what it is given. A pass may move, merge or drop it.
    PureCall,
    /// Of one without results that a parallel loop or the like calls. Those calls may come in any order.
    UnorderedEffect,
    /// Likewise, with results. Fusion may also compute those anew, or leave out the ones that are not used.
    UnorderedValue,
    /// An unknown op without results, which can only be there for its effects.
    UnknownEffect,
    /// An unknown op with results.
    UnknownValue,
    /// What a buffer that an unknown op gave holds when the run ends.
    Buffer,
}

impl Kind {
    pub fn is_ordered(self) -> bool {
        matches!(self, Kind::Call | Kind::UnknownEffect)
    }

    fn is_call(self) -> bool {
        matches!(self, Kind::Call | Kind::PureCall) || self.is_unordered_call()
    }

    fn is_unordered_call(self) -> bool {
        matches!(self, Kind::UnorderedEffect | Kind::UnorderedValue)
    }

    fn is_unknown_op(self) -> bool {
        matches!(self, Kind::UnknownEffect | Kind::UnknownValue)
    }
}

/// A memref is a tensor of what it holds.
pub(super) struct Operand {
    pub datum: Datum,
    pub ty: Type,
}

pub(super) struct Event {
    pub kind: Kind,
    /// Of the callee or the op.
    pub name: &'static str,
    pub key: Digest,
    pub operands: Vec<Operand>,
    /// Of the key and the operands.
    pub digest: Digest,
    /// Of its results and writes. Two events of one seed stand for each other.
    pub seed: Digest,
    /// How many bytes were printed before it.
    pub printed: usize,
}

impl Event {
    /// Such as `@g(3 : i32)`.
    fn spelled(&self) -> String {
        let operands = self.operands.iter().map(|operand| spell(&operand.datum, operand.ty, Some(SHOWN_ELEMENTS)));
        format!("{}({})", self.title(), operands.collect::<Vec<_>>().join(", "))
    }

    fn title(&self) -> String {
        match self.kind {
            kind if kind.is_call() => format!("@{}", self.name),
            _ => format!("'{}'", self.name),
        }
    }

    /// `position` is its own in the trace.
    fn operand_name(&self, position: usize, operand: usize) -> String {
        let event = position + 1;
        match self.kind {
            kind if kind.is_call() => format!("argument {operand} of the call of @{} (event {event})", self.name),
            Kind::Buffer => format!("the buffer that '{}' gave (event {event})", self.name),
            _ => format!("operand {operand} of '{}' (event {event})", self.name),
        }
    }

    fn compare(&self, position: usize, later: &Event, admits: Admits) -> Option<Deviation> {
        if self.digest == later.digest {
            return None;
        }
        if self.operands.len() != later.operands.len() {
            return Some(replaced(position, self, later));
        }
        for (index, (old, new)) in self.operands.iter().zip(&later.operands).enumerate() {
            let name = self.operand_name(position, index);
            if !admits(Place::Output(name.clone()), &old.datum, &new.datum) {
                let output =
                    |operand: &Operand| Output { name: name.clone(), datum: operand.datum.clone(), ty: operand.ty };
                return Some(Deviation::Operand { old: output(old), new: output(new) });
            }
        }
        None
    }
}

fn replaced(position: usize, old: &Event, new: &Event) -> Deviation {
    Deviation::Course(format!("event {} was {}, but is now {}", position + 1, old.spelled(), new.spelled()))
}

/// The first thing in which the events of two runs differ.
pub enum Deviation {
    Operand {
        old: Output,
        new: Output,
    },
    /// An event is missing, new or out of order. The text says which.
    Course(String),
}

/// All events of a run in order, but for what it prints.
#[derive(Clone, Default)]
pub struct Trace {
    pub(super) events: Vec<Rc<Event>>,
}

/// Counts the lines of a printout up to offsets that only grow.
struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    count: usize,
}

impl<'a> Lines<'a> {
    fn of(printout: &'a Printout) -> Lines<'a> {
        Lines { text: printout.text.as_bytes(), offset: 0, count: 0 }
    }

    fn before(&mut self, event: &Event) -> usize {
        let passed = self.text.get(self.offset..event.printed).unwrap_or_default();
        self.count += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.offset = event.printed;
        self.count
    }
}

impl Trace {
    fn of_kind(&self, is_wanted: fn(Kind) -> bool) -> impl Iterator<Item = &Event> {
        self.events.iter().map(|event| &**event).filter(move |event| is_wanted(event.kind))
    }

    /// Whether a wrong rewrite could change it.
    pub fn is_telling(&self) -> bool {
        self.of_kind(|kind| kind != Kind::PureCall).next().is_some()
    }

    pub fn has_unknown_ops(&self) -> bool {
        self.of_kind(Kind::is_unknown_op).next().is_some()
    }

    /// Whether the same unknown ops ran in the same order. Only what they mean can tell if another order is right.
    pub fn has_same_unknown_ops(&self, later: &Trace) -> bool {
        let seed = |event: &Event| event.seed;
        self.of_kind(Kind::is_unknown_op).map(seed).eq(later.of_kind(Kind::is_unknown_op).map(seed))
    }

    /// Whether the calls whose order is open were made as often with each set of arguments.
    pub fn has_same_unordered_calls(&self, later: &Trace) -> bool {
        let [old, new] = [self, later].map(|trace| trace.tally(Kind::is_unordered_call, |event| event.seed));
        old == new
    }

    fn tally(&self, is_wanted: fn(Kind) -> bool, group: fn(&Event) -> Digest) -> FxHashMap<Digest, usize> {
        let mut counts = FxHashMap::default();
        self.of_kind(is_wanted).for_each(|event| *counts.entry(group(event)).or_default() += 1);
        counts
    }

    /// For a function that is there only for its effects, and is now called more or less often.
    fn miscount(&self, later: &Trace) -> Option<Deviation> {
        let is_effect = |kind| kind == Kind::UnorderedEffect;
        let tallies = [self, later].map(|trace| trace.tally(is_effect, |event| event.key));
        self.of_kind(is_effect).chain(later.of_kind(is_effect)).find_map(|event| {
            let [was, is] = tallies.each_ref().map(|tally| tally.get(&event.key).copied().unwrap_or(0));
            (was != is)
                .then(|| Deviation::Course(format!("{} had {}, but now has {is}", event.title(), counted(was, "call"))))
        })
    }

    /// Each call and unknown op, with its operands.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.of_kind(|kind| kind != Kind::Buffer).map(Event::spelled)
    }

    /// `None` if the events of a later run may stand for these. The printouts are the earlier and the later run's.
    pub fn compare(&self, later: &Trace, printouts: [&Printout; 2], admits: Admits) -> Option<Deviation> {
        if let Some(deviation) = self.miscount(later) {
            return Some(deviation);
        }
        let mut lines = printouts.map(Lines::of);
        let mut ordered = later.of_kind(Kind::is_ordered);
        let mut partners = Partners::new(self, later);
        for (position, old) in self.events.iter().enumerate() {
            if !old.kind.is_ordered() {
                match partners.of(old).into_iter().find_map(|new| old.compare(position, new, admits)) {
                    None => continue,
                    deviation => return deviation,
                }
            }
            let Some(new) = ordered.next() else {
                return Some(Deviation::Course(format!(
                    "event {} was {}, but is now absent",
                    position + 1,
                    old.spelled()
                )));
            };
            if old.key != new.key {
                return Some(replaced(position, old, new));
            }
            if let Some(deviation) = old.compare(position, new, admits) {
                return Some(deviation);
            }
            let [was, is] = [lines[0].before(old), lines[1].before(new)];
            if was != is {
                let event = old.spelled();
                return Some(Deviation::Course(format!(
                    "{event} came after printed line {was}, but now after line {is}"
                )));
            }
        }
        ordered.next().map(|new| Deviation::Course(format!("{} is a new event", new.spelled())))
    }
}

/// The unordered events of a later run that are yet to be held to one of an earlier run.
struct Partners<'a> {
    by_seed: FxHashMap<Digest, Vec<&'a Event>>,
    /// Those that may have effects and stand for none of the earlier run, by their keys, last first.
    strangers: FxHashMap<Digest, Vec<&'a Event>>,
}

impl<'a> Partners<'a> {
    fn new(earlier: &Trace, later: &'a Trace) -> Partners<'a> {
        let is_unordered = |kind: Kind| !kind.is_ordered();
        let seeds: FxHashSet<_> = earlier.of_kind(is_unordered).map(|event| event.seed).collect();
        let mut partners = Partners { by_seed: FxHashMap::default(), strangers: FxHashMap::default() };
        for event in later.events.iter().rev().filter(|event| is_unordered(event.kind)) {
            if seeds.contains(&event.seed) {
                partners.by_seed.entry(event.seed).or_default().push(event);
            } else if event.kind == Kind::UnknownValue || event.kind.is_unordered_call() {
                partners.strangers.entry(event.key).or_default().push(event);
            }
        }
        partners
    }

    fn of(&mut self, old: &Event) -> Vec<&'a Event> {
        match self.by_seed.get_mut(&old.seed) {
            Some(partners) => std::mem::take(partners),
            // Other operands count even if the results are not used.
            None => self.strangers.get_mut(&old.key).and_then(Vec::pop).into_iter().collect(),
        }
    }
}
