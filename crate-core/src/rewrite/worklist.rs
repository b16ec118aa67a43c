//! The ops that the driver has yet to look at.

use crate::ir::Op;

/// A stack without repeats: pushing an op that is already on it leaves the op where it is.
#[derive(Default)]
pub struct Worklist {
    stack: Vec<Option<Op>>,
    places: rustc_hash::FxHashMap<Op, u32>,
}

impl Worklist {
    pub fn push(&mut self, op: Op) {
        self.places.entry(op).or_insert_with(|| {
            self.stack.push(Some(op));
            self.stack.len() as u32 - 1
        });
    }

    pub fn remove(&mut self, op: Op) {
        if let Some(place) = self.places.remove(&op) {
            self.stack[place as usize] = None;
        }
    }

    pub fn pop(&mut self) -> Option<Op> {
        let op = std::iter::from_fn(|| self.stack.pop()).flatten().next()?;
        self.places.remove(&op);
        Some(op)
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
        let last = (self.stack.len() as u32).saturating_sub(1);
        self.places.values_mut().for_each(|place| *place = last - *place);
    }
}
