//! A function as slots and instructions, made once and run many times.
//!
//! An op's evaluator is the one statement of what it means. An instruction is a shortcut for the op's ordinary case: on
//! poison, a NaN, an overflow or an access out of bounds it changes nothing, and the evaluator runs in its place.

mod arithmetic;
mod compiler;
mod control;
mod execute;
mod frame;
mod history;
mod instruction;
mod lifetimes;
mod nest;
mod spreading;
pub mod watch;
mod word;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) use arithmetic::checked_product;
pub use compiler::{Compile, Compiler, Label};
pub use control::Place;
pub(super) use frame::Frame;
pub(super) use history::History;
pub use history::Latest;
pub use instruction::{Conversion, FloatOp, Instruction, IntOp, NoWrap, Outcomes, Slot, Width};
pub use nest::{Counter, Nest};
pub use word::{BOXED, Kind, Word};

use self::watch::Probes;
use crate::ir::{Block, Ir, Op, Region, Value};

/// How much of a function is turned into instructions.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Fast,
    /// Each value has a slot of its own and keeps it, so that it can be shown after the run.
    KeepingValues,
    /// Every op goes through its evaluator. Tests hold the instructions to this.
    EvaluatorsOnly,
}

/// The compiled functions of one state of the IR, which must not change while this is kept. Clones share them.
#[derive(Clone, Default)]
pub struct Code {
    mode: Mode,
    probes: Rc<Probes>,
    programs: Rc<RefCell<FxHashMap<Op, Rc<Program>>>>,
}

impl Code {
    pub fn new(mode: Mode) -> Code {
        Code { mode, ..Code::default() }
    }

    /// A machine that runs it needs a [`watch::Watch`] for the same probes.
    pub fn watching(probes: Rc<Probes>) -> Code {
        Code { probes, ..Code::default() }
    }

    fn program(&self, ir: &Ir, op: Op) -> Rc<Program> {
        let compile = || Rc::new(Compiler::program(ir, op, self.mode, &self.probes));
        self.programs.borrow_mut().entry(op).or_insert_with(compile).clone()
    }
}

/// All regions of one op, which is mostly a function.
#[derive(Default)]
struct Program {
    instructions: Vec<Instruction>,
    /// One for each instruction.
    origins: Vec<Origin>,
    slots: FxHashMap<Value, Slot>,
    /// One for each slot.
    kinds: Vec<Kind>,
    /// What each slot holds at first. Constants are in place from the start.
    initial: Vec<Word>,
    /// The lists of indices that instructions refer to.
    indices: Vec<Slot>,
    blocks: Vec<Block>,
    /// Where the instructions of each block start.
    starts: FxHashMap<Block, u32>,
    /// The values that the regions take from outside.
    captured: Vec<Value>,
}

/// The op that an instruction stands for.
#[derive(Clone, Copy)]
struct Origin {
    op: Op,
    /// Where to go on once the evaluator has run in the instruction's place. `None` if the op is under way by then, so
    /// that it cannot start again.
    resume: Option<u32>,
}

impl Program {
    fn start_of(&self, ir: &Ir, region: Region) -> Option<u32> {
        self.starts.get(&ir.entry(region)?).copied()
    }
}
