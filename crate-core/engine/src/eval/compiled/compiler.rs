//! Giving each value a slot, and each op its instructions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lifetimes::{self, Deaths};
use super::watch::{Point, Probes};
use super::word::{BOXED, Word};
use super::{Instruction, Kind, Mode, Origin, Program, Slot};
use crate::eval::Datum;
use crate::eval::machine::only_yields;
use crate::ir::{Block, Ir, Op, Region, Value, Values};

/// Emits the instructions of an op, and gives `None` to leave it to its evaluator. It may give up only before it has
/// made a label or emitted a region. The instructions stand for the precondition too.
pub type Compile = fn(&mut Compiler, Op) -> Option<()>;

/// A place among the instructions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label(pub(super) u32);

pub struct Compiler<'a> {
    pub ir: &'a Ir,
    mode: Mode,
    pub(super) probes: &'a Probes,
    pub(super) program: Program,
    /// The position of each label.
    pub(super) labels: Vec<u32>,
    block_labels: FxHashMap<Block, Label>,
    /// The position of the label that was placed last.
    last_placed: u32,
    constants: FxHashMap<Word, Slot>,
    emitted: FxHashSet<Region>,
    /// The regions whose ops are left to their evaluators.
    waiting: Vec<Region>,
    current: Current,
}

/// The op whose instructions are being emitted.
#[derive(Clone)]
struct Current {
    op: Op,
    /// Where its instructions end. `None` once one of its regions has been emitted.
    resume: Option<Label>,
    /// The position of its block's `Enter`.
    enter: usize,
    /// The tensors that the terminator of the block that was emitted last is the last to use.
    handed_on: Values,
}

impl<'a> Compiler<'a> {
    pub(super) fn program(ir: &'a Ir, op: Op, mode: Mode, probes: &'a Probes) -> Program {
        let mut compiler = Compiler {
            ir,
            mode,
            probes,
            program: Program::default(),
            labels: Vec::new(),
            block_labels: FxHashMap::default(),
            last_placed: 0,
            constants: FxHashMap::default(),
            emitted: FxHashSet::default(),
            waiting: ir.regions(op).into_vec(),
            current: Current { op, resume: None, enter: 0, handed_on: Values::new() },
        };
        compiler.slots(&ir.operands(op));
        compiler.slots(&ir.results(op));
        while let Some(region) = compiler.waiting.pop() {
            if compiler.emitted.insert(region) {
                // An evaluator may read the arguments of its region once that has run.
                ir.blocks(region).for_each(|block| compiler.block(region, block, &[]));
            }
        }
        compiler.finish(op)
    }

    fn finish(mut self, op: Op) -> Program {
        let position = |label: &mut Label| label.0 = self.labels[label.0 as usize];
        for instruction in &mut self.program.instructions {
            if let Instruction::Jump(target)
            | Instruction::JumpUnless { target, .. }
            | Instruction::Repeat { target, .. } = instruction
            {
                position(target);
            }
        }
        for origin in &mut self.program.origins {
            origin.resume = origin.resume.map(|label| self.labels[label as usize]);
        }
        let is_inside = |value| self.ir.defining_block(value).is_some_and(|it| self.program.starts.contains_key(&it));
        let outer = self.program.slots.keys().copied().filter(|&value| !is_inside(value));
        self.program.captured = outer.filter(|&value| self.ir.defining_op(value) != Some(op)).collect();
        self.program
    }

    pub fn kind(&self, value: Value) -> Kind {
        Kind::of(self.ir.ty(value))
    }

    pub fn temporary(&mut self, kind: Kind) -> Slot {
        self.program.kinds.push(kind);
        self.program.initial.push(BOXED);
        Slot(self.program.kinds.len() as u32 - 1)
    }

    pub fn slot(&mut self, value: Value) -> Slot {
        if let Some(&slot) = self.program.slots.get(&value) {
            return slot;
        }
        let slot = self.temporary(self.kind(value));
        self.program.slots.insert(value, slot);
        slot
    }

    pub fn slots(&mut self, values: &[Value]) -> Vec<Slot> {
        values.iter().map(|&value| self.slot(value)).collect()
    }

    /// `None` unless the value is of that kind.
    pub fn slot_of_kind(&mut self, value: Value, kind: Kind) -> Option<Slot> {
        (self.kind(value) == kind).then(|| self.slot(value))
    }

    /// A slot that always holds this integer of 64 bits.
    pub fn constant(&mut self, number: i64) -> Slot {
        if let Some(&slot) = self.constants.get(&number) {
            return slot;
        }
        let slot = self.temporary(Kind::Int(64));
        self.program.initial[slot.0 as usize] = number;
        self.constants.insert(number, slot);
        slot
    }

    /// Gives a value its datum before the run starts.
    pub fn preset(&mut self, value: Value, datum: &Datum) -> Option<()> {
        let word = super::word::unboxed(self.kind(value).word(datum))?;
        let slot = self.slot(value);
        self.program.initial[slot.0 as usize] = word;
        Some(())
    }

    /// For a number that is always the same as an earlier one of its kind.
    pub fn alias(&mut self, value: Value, same: Value) -> Option<()> {
        let kind = self.kind(value);
        if kind == Kind::Other {
            return None;
        }
        let from = self.slot_of_kind(same, kind)?;
        if self.mode == Mode::KeepingValues || self.program.slots.contains_key(&value) {
            let to = self.slot(value);
            self.emit(Instruction::Copy { to, from });
        } else {
            self.program.slots.insert(value, from);
        }
        Some(())
    }

    /// Stores a list of slots, and gives where it starts.
    pub fn indices(&mut self, slots: &[Slot]) -> u32 {
        self.program.indices.extend(slots);
        (self.program.indices.len() - slots.len()) as u32
    }

    pub fn emit(&mut self, instruction: Instruction) {
        self.program.instructions.push(instruction);
        self.program.origins.push(Origin { op: self.current.op, resume: self.current.resume.map(|label| label.0) });
        self.charge(instruction.ticks());
    }

    fn charge(&mut self, cost: i32) {
        if let Instruction::Enter { ticks, .. } = &mut self.program.instructions[self.current.enter] {
            *ticks = ticks.saturating_add_signed(cost);
        }
    }

    fn take_back_to(&mut self, length: usize) {
        while self.program.instructions.len() > length {
            let cost = self.program.instructions.pop().map_or(0, Instruction::ticks);
            self.program.origins.pop();
            self.charge(-cost);
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    pub(super) fn block_label(&mut self, block: Block) -> Label {
        if let Some(&label) = self.block_labels.get(&block) {
            return label;
        }
        let label = self.label();
        self.block_labels.insert(block, label);
        label
    }

    /// The label stands for the next instruction.
    pub fn place(&mut self, label: Label) {
        let length = self.program.instructions.len();
        let falls_through = matches!(self.program.instructions.last(), Some(&Instruction::Jump(to)) if to == label);
        if falls_through && (self.last_placed as usize) < length {
            self.take_back_to(length - 1);
        }
        self.last_placed = self.program.instructions.len() as u32;
        self.labels[label.0 as usize] = self.last_placed;
    }

    /// Emits a region of one block in place, and gives what it yields. The op is under way from here on, so an
    /// instruction of its own that fails later is a fault.
    pub fn region(&mut self, region: Region) -> Values {
        self.current.resume = None;
        let Some(block) = self.ir.entry(region) else { return Values::new() };
        self.emitted.insert(region);
        let outer = self.current.clone();
        self.block(region, block, &self.ir.args(block));
        // What follows the region runs as often as it does, so the region pays for it.
        self.current = Current { op: outer.op, resume: None, ..self.current.clone() };
        self.ir.yielded(block)
    }

    /// Whether the terminator that was emitted last is the last to use this tensor.
    pub(super) fn is_handed_on(&self, value: Value) -> bool {
        self.current.handed_on.contains(&value)
    }

    fn block(&mut self, region: Region, block: Block, own_arguments: &[Value]) {
        let ir = self.ir;
        let label = self.block_label(block);
        self.place(label);
        let enter = self.program.instructions.len();
        self.program.starts.insert(block, enter as u32);
        self.current.enter = enter;
        self.current.op = ir.first_op(block).unwrap_or(Op::MISSING);
        self.emit(Instruction::Enter { block: self.program.blocks.len() as u32, ticks: 0 });
        self.program.blocks.push(block);
        self.slots(&ir.args(block));
        self.watch(Point::Entering(block));

        let mut deaths = match self.mode {
            Mode::Fast => lifetimes::deaths(ir, block, own_arguments),
            _ => Deaths::default(),
        };
        let last = ir.terminator(block);
        let handed_on = deaths.remove(&last).unwrap_or_default();
        for op in ir.ops(block) {
            let dying = deaths.remove(&op).unwrap_or_default();
            self.op(op, enter, if op == last { handed_on.clone() } else { Values::new() });
            for slot in self.slots(&dying) {
                self.emit(Instruction::Free(slot));
            }
            self.watch(Point::After(op));
        }
        self.current = Current { op: last, resume: None, enter, handed_on };
        if ir.successor_count(last) == 0 {
            self.emit(Instruction::End(region));
        }
    }

    fn op(&mut self, op: Op, enter: usize, handed_on: Values) {
        let ir = self.ir;
        let semantics = ir.semantics(op);
        let end = self.label();
        self.current = Current { op, resume: Some(end), enter, handed_on };
        self.slots(&ir.operands(op));
        self.watch(Point::Before(op));
        let start = self.program.instructions.len();
        let is_idle = semantics.evaluator.is_none() && semantics.precondition.is_none() && only_yields(ir, op);
        let compile = semantics.compile.filter(|_| self.mode != Mode::EvaluatorsOnly);
        if !is_idle && compile.and_then(|compile| compile(self, op)).is_none() {
            self.take_back_to(start);
            self.emit(Instruction::Evaluate);
        }
        self.current.enter = enter;
        self.slots(&ir.results(op));
        self.waiting.extend(ir.regions(op));
        if ir.successor_count(op) == 0 {
            self.place(end);
        }
    }
}
