//! The ops that the driver has yet to look at.

use crate::ir::Op;

/// A stack without repeats. As in MLIR's, pushing an op that is already on it leaves the op where it is.
#[derive(Default)]
pub struct Worklist {
    /// A removed op leaves `None`, so that the others keep their heights.
    stack: Vec<Option<Op>>,
    /// For each op, how high it stands on the stack, counted from 1; 0 if it is not there.
    heights: Vec<u32>,
}

impl Worklist {
    pub fn push(&mut self, op: Op) {
        if op.index() >= self.heights.len() {
            self.heights.resize(op.index() + 1024, 0);
        }
        if self.heights[op.index()] == 0 {
            self.stack.push(Some(op));
            self.heights[op.index()] = self.stack.len() as u32;
        }
    }

    pub fn remove(&mut self, op: Op) {
        if let Some(height @ 1..) = self.heights.get_mut(op.index()) {
            self.stack[std::mem::take(height) as usize - 1] = None;
        }
    }

    pub fn pop(&mut self) -> Option<Op> {
        loop {
            if let Some(op) = self.stack.pop()? {
                self.heights[op.index()] = 0;
                return Some(op);
            }
        }
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
        for (op, height) in self.stack.iter().zip(1..) {
            if let Some(op) = op {
                self.heights[op.index()] = height;
            }
        }
    }
}
