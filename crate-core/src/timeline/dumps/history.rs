//! Which passes touched an op: following it from dump to dump, in both directions.

use super::compare::Side;
use super::{Answer, LogViewer, own};
use crate::data::views::{Change, History, HistoryEvent, OpKey};
use crate::log;
use crate::log::Excerpt;
use crate::problem::Span;
use crate::timeline::Listing;

/// How much of the log is parsed for one history, in each direction.
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Back,
    On,
}

/// An op's own lines, without those of the ops in it.
fn spelling(listing: &Listing, key: OpKey) -> Vec<&str> {
    let own = (0..listing.len()).filter(|&line| listing.id(line).0 == key).map(|line| listing.text(line).trim());
    // Passes renumber blocks, and the branches show where they lead.
    own.filter(|line| !line.starts_with('^')).collect()
}

impl LogViewer<'_> {
    pub(super) fn history(&self, op: OpKey) -> Answer<History> {
        let start =
            self.dump_at(op).filter(|_| (op as usize) < self.source.text.len()).ok_or("the log has no such op")?;
        let name = Side::new(&self.source.text, &own(&self.log.dumps[start])).op_name(op);
        let mut history = History {
            op: name.unwrap_or_else(|| self.name_at(op)),
            place: Default::default(),
            events: Vec::new(),
            is_partial: false,
        };
        let (mut first, mut budget) = (op, MOST_BYTES);
        while let Some(index) = self.dump_at(first)
            && let Some(earlier) = self.cross(index, first, Way::Back, &mut budget, &mut history)
            && self.dump_at(earlier) < Some(index)
        {
            first = earlier;
        }
        history.events.reverse();
        history.place = self.source.place(Span { start: first, end: first });
        let (mut key, mut budget) = (Some(op), MOST_BYTES);
        for index in start + 1..self.steps.len() {
            if let Some(at) = key.filter(|&key| self.steps[index].earlier.as_ref().is_some_and(|it| it.contains(key)))
                && !self.log.dumps[index].extent.is_cut_off
            {
                key = self.cross(index, at, Way::On, &mut budget, &mut history);
            }
        }
        Ok(history)
    }

    /// As the text spells it.
    fn name_at(&self, key: OpKey) -> String {
        let line = self.source.text.get(key as usize..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        log::opening(line).map_or_else(|| line.split([' ', '(']).next().unwrap_or_default(), |it| it.0).into()
    }

    /// The op on the other side of a step, if it is there. Notes what the step did to it.
    fn cross(&self, index: usize, key: OpKey, way: Way, budget: &mut usize, history: &mut History) -> Option<OpKey> {
        let (text, step, own) = (&*self.source.text, &self.steps[index], own(&self.log.dumps[index]));
        let earlier = step.earlier.as_ref()?;
        let (from, to): (&Excerpt, _) = if way == Way::On { (earlier, &own) } else { (&own, earlier) };
        if from.reads_like(to, text) {
            let holds = |line: (u32, &str)| (line.0..=line.0 + line.1.len() as u32).contains(&key);
            return from.lines(text).zip(to.lines(text)).find(|it| holds(it.0)).map(|(old, new)| new.0 + key - old.0);
        }
        let left = budget
            .checked_sub(self.log.dumps[index].extent.whole.range().len())
            .or((*budget == MOST_BYTES).then_some(0));
        history.is_partial |= left.is_none();
        *budget = left?;
        let (mut before, mut after) = (Side::new(text, earlier), Side::new(text, &own));
        let twins = super::compare::tie(&mut before, &mut after);
        let (old, new) = match way {
            Way::On => (Some(key), twins.iter().find(|twin| *twin.1 == key).map(|twin| *twin.0)),
            Way::Back => (twins.get(&key).copied(), Some(key)),
        };
        let name = |side: &Side, key| side.op_name(key).unwrap_or_else(|| self.name_at(key));
        let (gone, made) = (old.map(|key| (name(&before, key), key)), new.map(|key| (name(&after, key), key)));
        let mut changes = match (gone, made) {
            (Some(old), Some(new)) if old.0 == new.0 => {
                let differs =
                    spelling(&before.listing(Vec::new()), old.1) != spelling(&after.listing(Vec::new()), new.1);
                Vec::from_iter(differs.then_some((Change::Modified, new)))
            }
            (gone, made) => {
                gone.map(|op| (Change::Erased, op)).into_iter().chain(made.map(|op| (Change::Added, op))).collect()
            }
        };
        if way == Way::Back {
            changes.reverse();
        }
        let event =
            |(change, (op, key))| HistoryEvent { step: index as u32 + 1, rule: step.rule(&self.log), change, op, key };
        history.events.extend(changes.into_iter().map(event));
        if way == Way::On { new } else { old }
    }
}
