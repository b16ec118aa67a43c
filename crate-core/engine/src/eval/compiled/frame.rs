//! The values of one call.

use std::rc::Rc;

use super::word::{BOXED, Word};
use super::{Program, Slot};
use crate::eval::Datum;
use crate::ir::{Op, Value};

#[derive(Default)]
pub struct Frame {
    pub(super) program: Rc<Program>,
    pub(super) words: Vec<Word>,
    /// For the slots whose word is [`BOXED`]. `None` before the value is computed, and after it is freed.
    pub(super) boxed: Vec<Option<Datum>>,
    /// How often each of the program's blocks was entered.
    pub(super) visits: Vec<u64>,
    /// The innermost op of this call that was at work when the run stopped.
    pub(super) stopped_at: Option<Op>,
    /// The tensors that the op at work is the last to use.
    pub(super) dying: Vec<Slot>,
}

impl Frame {
    pub(super) fn new(program: Rc<Program>) -> Frame {
        Frame {
            words: program.initial.clone(),
            boxed: vec![None; program.initial.len()],
            visits: vec![0; program.blocks.len()],
            program,
            ..Frame::default()
        }
    }

    pub fn get(&self, value: Value) -> Option<Datum> {
        self.read(*self.program.slots.get(&value)?)
    }

    pub fn set(&mut self, value: Value, datum: Datum) {
        if let Some(&slot) = self.program.slots.get(&value) {
            self.write(slot, datum);
        }
    }

    /// Like [`Frame::get`], but it empties the slot if the op at work is the last to use it.
    pub fn take(&mut self, value: Value) -> Option<Datum> {
        let slot = *self.program.slots.get(&value)?;
        if self.dying.contains(&slot) { self.boxed[slot.0 as usize].take() } else { self.read(slot) }
    }

    pub(super) fn read(&self, Slot(slot): Slot) -> Option<Datum> {
        match self.words[slot as usize] {
            BOXED => self.boxed[slot as usize].clone(),
            word => Some(self.program.kinds[slot as usize].datum(word)),
        }
    }

    pub(super) fn write(&mut self, Slot(slot): Slot, datum: Datum) {
        let word = self.program.kinds[slot as usize].word(&datum);
        self.words[slot as usize] = word;
        if word == BOXED {
            self.boxed[slot as usize] = Some(datum);
        }
    }
}
