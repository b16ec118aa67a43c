//! The instructions for what several dialects have: branches, loops, conditionals, affine expressions and accesses.

use std::cmp::Ordering;

use super::{Compiler, Instruction, IntOp, Kind, NoWrap, Outcomes, Slot, Width};
use crate::eval::memory::word_size;
use crate::ir::affine::{AffineExpr, AffineKind, AffineMap, AffineOp};
use crate::ir::{Op, Region, Value};

const INDEX: Kind = Kind::Int(64);

/// Where a load or a store goes.
pub enum Place {
    Pointer(Value),
    Element { memref: Value, indices: Vec<Slot> },
}

impl Compiler<'_> {
    /// Whether the values may be handed to these others as they are. A change of type needs the evaluator's checks.
    pub fn can_pass(&self, from: &[Value], to: &[Value]) -> bool {
        self.ir.types(from) == self.ir.types(to)
    }

    /// Whether a region can be emitted in place, to take and to yield values of these types.
    pub fn can_inline(&self, region: Region, arguments: &[Value], results: &[Value]) -> bool {
        let ir = self.ir;
        let Some(block) = ir.entry(region) else { return arguments.is_empty() && results.is_empty() };
        ir.has_one_block(region)
            && ir.successor_count(ir.terminator(block)) == 0
            && self.can_pass(arguments, &ir.args(block))
            && self.can_pass(&ir.yielded(block), results)
    }

    /// Hands values to others, all at once.
    pub fn pass(&mut self, from: &[Value], to: &[Value]) {
        let mut sources = self.slots(from);
        let targets = self.slots(to);
        let dies =
            |this: &Self, index: usize| this.is_handed_on(from[index]) && !from[index + 1..].contains(&from[index]);
        let overlaps = (0..sources.len()).any(|index| targets[..index].contains(&sources[index]));
        if overlaps {
            for (source, &value) in sources.iter_mut().zip(from) {
                let to = self.temporary(self.kind(value));
                self.emit(Instruction::Copy { to, from: std::mem::replace(source, to) });
            }
        }
        for (index, (from, to)) in sources.into_iter().zip(targets).enumerate() {
            let is_spent = overlaps || dies(self, index);
            self.emit(if is_spent { Instruction::Move { to, from } } else { Instruction::Copy { to, from } });
        }
    }

    /// For a branch: control goes to this successor.
    pub fn jump(&mut self, op: Op, successor: usize) -> Option<()> {
        let block = self.ir.successor(op, successor);
        if !self.can_jump(op, successor) {
            return None;
        }
        self.pass(&self.ir.forwarded_values(op, successor), &self.ir.args(block));
        let target = self.block_label(block);
        self.emit(Instruction::Jump(target));
        Some(())
    }

    fn can_jump(&self, op: Op, successor: usize) -> bool {
        let ir = self.ir;
        successor < ir.successor_count(op)
            && ir.block_region(ir.successor(op, successor)) == ir.parent_region(op)
            && self.can_pass(&ir.forwarded_values(op, successor), &ir.args(ir.successor(op, successor)))
    }

    /// For a branch that takes its first successor if its first operand is true, and else its second.
    pub fn branch(&mut self, op: Op) -> Option<()> {
        let condition = self.slot_of_kind(self.ir.operand(op, 0), Kind::Int(1))?;
        if !(self.can_jump(op, 0) && self.can_jump(op, 1)) {
            return None;
        }
        if self.ir.forwarded_values(op, 1).is_empty() {
            let target = self.block_label(self.ir.successor(op, 1));
            self.emit(Instruction::JumpUnless { condition, target });
            return self.jump(op, 0);
        }
        let target = self.label();
        self.emit(Instruction::JumpUnless { condition, target });
        self.jump(op, 0)?;
        self.place(target);
        self.jump(op, 1)
    }

    /// For an op that runs its first region if the condition holds, and else its second.
    pub fn conditional(&mut self, op: Op, condition: Slot) -> Option<()> {
        let ir = self.ir;
        let results = ir.results(op);
        let fits = |region| self.can_inline(region, &[], &results);
        if !(ir.region_count(op) == 2 && ir.regions(op).into_iter().all(fits)) {
            return None;
        }
        let otherwise = self.label();
        let done = self.label();
        self.emit(Instruction::JumpUnless { condition, target: otherwise });
        let yielded = self.region(ir.region(op, 0));
        self.pass(&yielded, &results);
        self.emit(Instruction::Jump(done));
        self.place(otherwise);
        let yielded = self.region(ir.region(op, 1));
        self.pass(&yielded, &results);
        self.place(done);
        Some(())
    }

    /// For a loop whose body takes a signed counter and then the values that it carries, which start as `initial`.
    pub fn counted_loop(&mut self, op: Op, [start, end, step]: [Slot; 3], initial: &[Value]) -> Option<()> {
        let ir = self.ir;
        let results = ir.results(op);
        let arguments = ir.args(ir.body(op));
        let (&counter, carried) = arguments.split_first()?;
        let kind = self.kind(counter);
        let counts_in_one_kind = [start, end, step].iter().all(|slot| self.program.kinds[slot.0 as usize] == kind);
        let fits = self.can_inline(ir.region(op, 0), &arguments, &results)
            && self.can_pass(initial, &results)
            && self.can_pass(&results, carried);
        if !(counts_in_one_kind && matches!(kind, Kind::Int(_)) && fits) {
            return None;
        }

        let counter = self.slot(counter);
        let runs = self.temporary(Kind::Int(1));
        let body = self.label();
        let done = self.label();
        let outcomes = Outcomes::new(&Ordering::is_lt);
        self.emit(Instruction::Require { slot: step, least: 1 });
        self.emit(Instruction::Require { slot: end, least: i32::MIN });
        // The evaluator notes bounds so wide that a transformed loop would overflow.
        let to = self.temporary(kind);
        let width = Width::of(kind);
        let no_wrap = NoWrap::Signed;
        self.emit(Instruction::Add { to, a: end, b: step, width, no_wrap });
        self.emit(Instruction::Sub { to, a: end, b: start, width, no_wrap });
        self.emit(Instruction::CompareSigned { to: runs, a: start, b: end, outcomes });
        // The results carry the values from one iteration to the next.
        self.pass(initial, &results);
        self.emit(Instruction::JumpUnless { condition: runs, target: done });
        self.emit(Instruction::Copy { to: counter, from: start });
        self.place(body);
        for (from, to) in self.slots(&results).into_iter().zip(self.slots(carried)) {
            self.emit(Instruction::Move { to, from });
        }
        let yielded = self.region(ir.region(op, 0));
        self.pass(&yielded, &results);
        self.emit(Instruction::Repeat { counter, step, end, target: body });
        self.place(done);
        Some(())
    }

    /// The slot of each result of a map.
    pub fn affine_map(&mut self, map: &AffineMap, operands: &[Value]) -> Option<Vec<Slot>> {
        let inputs = self.index_slots(operands)?;
        let mut unread = inputs.clone();
        let mut results = Vec::new();
        for result in &map.results {
            results.push(self.affine_expr(result, map.dims, &inputs, &mut unread)?);
        }
        // Poison counts even in an operand that the map does not use.
        for slot in unread {
            self.emit(Instruction::Require { slot, least: i32::MIN });
        }
        Some(results)
    }

    fn affine_expr(&mut self, expr: &AffineExpr, dims: u32, inputs: &[Slot], unread: &mut Vec<Slot>) -> Option<Slot> {
        let AffineKind::Binary(op, lhs, rhs) = expr.kind() else {
            let Some(var) = expr.as_var() else { return expr.as_constant().map(|number| self.constant(number)) };
            let input = *inputs.get(var.operand_index(dims))?;
            unread.retain(|&slot| slot != input);
            return Some(input);
        };
        let a = self.affine_expr(lhs, dims, inputs, unread)?;
        let b = self.affine_expr(rhs, dims, inputs, unread)?;
        let to = self.temporary(INDEX);
        let width = Width::WORD;
        self.emit(match op {
            AffineOp::Add => Instruction::Add { to, a, b, width, no_wrap: NoWrap::None },
            AffineOp::Mul => Instruction::Mul { to, a, b, width, no_wrap: NoWrap::None },
            AffineOp::Mod => Instruction::Int { to, a, b, width, op: IntOp::Mod },
            AffineOp::FloorDiv => Instruction::Int { to, a, b, width, op: IntOp::FloorDiv },
            AffineOp::CeilDiv => Instruction::Int { to, a, b, width, op: IntOp::CeilDiv },
        });
        Some(to)
    }

    pub fn load(&mut self, value: Value, place: Place) -> Option<()> {
        let size = word_size(self.kind(value))?;
        let pointer = self.pointer(place, size)?;
        let to = self.slot(value);
        self.emit(Instruction::Load { to, pointer, size });
        Some(())
    }

    pub fn store(&mut self, value: Value, place: Place) -> Option<()> {
        let size = word_size(self.kind(value))?;
        let pointer = self.pointer(place, size)?;
        let from = self.slot(value);
        self.emit(Instruction::Store { pointer, from, size });
        Some(())
    }

    fn pointer(&mut self, place: Place, size: u8) -> Option<Slot> {
        match place {
            Place::Pointer(pointer) => self.slot_of_kind(pointer, INDEX),
            Place::Element { memref, indices } => {
                let view = self.slot_of_kind(memref, Kind::Other)?;
                let rank = indices.len().try_into().ok()?;
                let indices = self.indices(&indices);
                let to = self.temporary(INDEX);
                self.emit(Instruction::Address { to, view, indices, rank, size });
                Some(to)
            }
        }
    }

    /// `None` unless all are integers of 64 bits.
    pub fn index_slots(&mut self, values: &[Value]) -> Option<Vec<Slot>> {
        values.iter().map(|&value| self.slot_of_kind(value, INDEX)).collect()
    }

    /// The least or the greatest of some indices, as `op` says.
    pub fn extreme(&mut self, op: IntOp, slots: Vec<Slot>) -> Option<Slot> {
        slots.into_iter().reduce(|a, b| {
            let to = self.temporary(INDEX);
            self.emit(Instruction::Int { to, a, b, width: Width::WORD, op });
            to
        })
    }
}
