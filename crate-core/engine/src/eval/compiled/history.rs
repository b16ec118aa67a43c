//! What a run has done: which ops it reached, and what each value held last.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Frame, Mode};
use crate::eval::{Datum, Machine};
use crate::ir::{Block, Op, Value};

#[derive(Default)]
pub struct History {
    visits: FxHashMap<Block, u64>,
    /// The ops that were at work when the run stopped.
    interrupted: Vec<Op>,
    /// Only in [`Mode::KeepingValues`].
    latest: FxHashMap<Value, Datum>,
}

pub struct Latest {
    pub value: Value,
    pub datum: Datum,
    /// How often the value was computed.
    pub count: u64,
}

impl Machine<'_> {
    /// Takes note of a call that has ended, in whatever way.
    pub(super) fn remember(&mut self, frame: &Frame, function: Op) {
        let history = &mut self.history;
        for (&block, &visits) in frame.program.blocks.iter().zip(&frame.visits).filter(|(_, visits)| **visits > 0) {
            *history.visits.entry(block).or_default() += visits;
        }
        if let Some(op) = frame.stopped_at {
            history.interrupted.extend(self.ir.ancestors(op).take_while(|&op| op != function));
        }
        if self.code.mode == Mode::KeepingValues {
            let held = frame.program.slots.iter().filter_map(|(&value, &slot)| Some((value, frame.read(slot)?)));
            history.latest.extend(held);
        }
    }

    /// How often control has entered a block, in the calls that have ended.
    pub fn visits(&self, block: Block) -> u64 {
        self.history.visits.get(&block).copied().unwrap_or(0)
    }

    pub fn entered_blocks(&self) -> Vec<Block> {
        self.history.visits.keys().copied().collect()
    }

    /// How often an op has run to its end.
    pub fn completions(&self, op: Op) -> u64 {
        let ir = self.ir;
        let Some(block) = ir.block(op) else { return 0 };
        let stands_in_the_way = |&&stop: &&Op| ir.block(stop) == Some(block) && !ir.is_before(op, stop);
        self.visits(block).saturating_sub(self.history.interrupted.iter().filter(stands_in_the_way).count() as u64)
    }

    /// The ops that have run to their end.
    pub fn reached(&self) -> FxHashSet<Op> {
        let entered = self.history.visits.keys().flat_map(|&block| self.ir.ops(block));
        entered.filter(|&op| self.history.interrupted.is_empty() || self.completions(op) > 0).collect()
    }

    /// What each value that was computed held last, if the code keeps values.
    pub fn latest_values(&self) -> Vec<Latest> {
        let latest = |(&value, datum): (&Value, &Datum)| {
            let count = match self.ir.defining_op(value) {
                Some(op) => self.completions(op),
                None => self.visits(self.ir.argument_of(value)?),
            };
            (count > 0).then(|| Latest { value, datum: datum.clone(), count })
        };
        self.history.latest.iter().filter_map(latest).collect()
    }
}
