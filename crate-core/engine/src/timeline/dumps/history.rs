//! Which passes touched an op: following it from dump to dump, in both directions.

use super::compare::{self, Side};
use super::{DumpLog, dump_at};
use crate::data::views::{Change, History, HistoryEvent, OpKey};
use crate::input::source::Source;
use crate::log::{self, Excerpt};
use crate::problem::Span;
use crate::timeline::Answer;

/// How much of the log is parsed for one history, in each direction.
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Backward,
    Forward,
}

/// The following of an op in one direction.
struct Walk<'a> {
    dumps: &'a DumpLog,
    text: &'a str,
    direction: Direction,
    /// How many more bytes may be parsed.
    budget: usize,
    /// In the order in which they were met.
    events: Vec<HistoryEvent>,
    is_partial: bool,
}

pub fn history(dumps: &DumpLog, source: &Source, op: OpKey) -> Answer<History> {
    let text = &*source.text;
    let log = &dumps.log;
    let start = match dump_at(log, op) {
        Some(index) if (op as usize) < text.len() => index,
        _ => return Err("the log has no such op".into()),
    };
    let name = op_name(&Side::new(text, &dumps.excerpt_of(start), &dumps.release), text, op);
    let mut walk =
        Walk { dumps, text, direction: Direction::Backward, budget: MOST_BYTES, events: Vec::new(), is_partial: false };

    let mut first = op;
    while let Some(index) = dump_at(log, first)
        && let Some(earlier) = walk.cross(index, first)
        && dump_at(log, earlier) < Some(index)
    {
        first = earlier;
    }
    walk.events.reverse();

    walk.direction = Direction::Forward;
    walk.budget = MOST_BYTES;
    let mut key = op;
    for index in start + 1..dumps.steps.len() {
        let is_about_it = dumps.steps[index].earlier.as_ref().is_some_and(|earlier| earlier.contains(key));
        if is_about_it && !log.dumps[index].extent.is_cut_off {
            let Some(later) = walk.cross(index, key) else { break };
            key = later;
        }
    }
    let place = source.place(Span { start: first, end: first });
    Ok(History { op: name, place, events: walk.events, is_partial: walk.is_partial })
}

impl Walk<'_> {
    /// The op on the other side of a step, if it is there. Notes what the step did to it.
    fn cross(&mut self, index: usize, key: OpKey) -> Option<OpKey> {
        let text = self.text;
        let is_forward = self.direction == Direction::Forward;
        let earlier = self.dumps.steps[index].earlier.as_ref()?;
        let later = &self.dumps.excerpt_of(index);
        if earlier.reads_like(later, text) {
            return if is_forward {
                same_place(text, earlier, later, key)
            } else {
                same_place(text, later, earlier, key)
            };
        }
        let bytes = self.dumps.log.dumps[index].extent.whole.range().len();
        // The first dump is parsed however long it is.
        if bytes > self.budget && self.budget < MOST_BYTES {
            self.is_partial = true;
            return None;
        }
        self.budget = self.budget.saturating_sub(bytes);

        let mut before = Side::new(text, earlier, &self.dumps.release);
        let mut after = Side::new(text, later, &self.dumps.release);
        let predecessors = compare::pair_ops(&mut before, &mut after);
        let successor = || predecessors.iter().find(|(_, old)| **old == key).map(|(new, _)| *new);
        let old = if is_forward { Some(key) } else { predecessors.get(&key).copied() };
        let new = if is_forward { successor() } else { Some(key) };

        let rule = self.dumps.steps[index].rule(&self.dumps.log);
        let event = |change, side: &Side, key| HistoryEvent {
            step: index as u32 + 1,
            rule: rule.clone(),
            change,
            op: op_name(side, text, key),
            key,
        };
        let erased = old.map(|key| event(Change::Erased, &before, key));
        let added = new.map(|key| event(Change::Added, &after, key));
        match (erased, added) {
            (Some(was), Some(is)) if was.op == is.op => {
                if own_lines(&before, was.key) != own_lines(&after, is.key) {
                    self.events.push(HistoryEvent { change: Change::Modified, ..is });
                }
            }
            (erased, added) => {
                let in_order = if is_forward { [erased, added] } else { [added, erased] };
                self.events.extend(in_order.into_iter().flatten());
            }
        }
        if is_forward { new } else { old }
    }
}

/// The offset in `to` for one in `from`, which has the same lines.
fn same_place(text: &str, from: &Excerpt, to: &Excerpt, offset: u32) -> Option<u32> {
    for ((start, line), (other_start, _)) in from.lines(text).zip(to.lines(text)) {
        if (start..=start + line.len() as u32).contains(&offset) {
            return Some(other_start + offset - start);
        }
    }
    None
}

/// As the text spells it, where the state could not be parsed.
fn op_name(side: &Side, text: &str, key: OpKey) -> String {
    if let Some(name) = side.op_name(key) {
        return name;
    }
    let line = text.get(key as usize..).and_then(|rest| rest.lines().next()).unwrap_or_default();
    match log::opening(line) {
        Some(opening) => opening.0.into(),
        None => line.split([' ', '(']).next().unwrap_or_default().into(),
    }
}

/// An op's lines, without those of the ops in it.
fn own_lines(side: &Side, key: OpKey) -> Vec<String> {
    let listing = side.listing(Vec::new());
    let own = (0..listing.len()).filter(|&line| listing.id(line).op == key).map(|line| listing.text(line).trim());
    // Passes renumber blocks, and the branches show where they lead.
    own.filter(|line| !line.starts_with('^')).map(String::from).collect()
}
