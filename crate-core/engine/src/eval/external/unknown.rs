//! Running an op that Crease does not know. It is an event, whose results follow from its text and its operands.
//!
//! Its name is all that tells more. That only steers what is made up, and a difference on that is never more than a suspect.

use std::rc::Rc;

use super::calls::Access;
use super::digest::Digest;
use super::trace::{Event, Kind, Operand};
use crate::define::{Function, NotRun, Signature, Traits};
use crate::eval::inputs::Source;
use crate::eval::{Data, Datum, Evaluated, Machine, View, is_pointer, pointer, unsupported};
use crate::ir::{Attr, Ir, Op, Type, TypeKind, Value};
use crate::registry;
use crate::syntax::verbatim_types::trailing_scalar;

const LACK: &str = "it does not know what the op does";

/// A memref that an unknown op gave. Something outside may read it once the function has returned.
pub(super) struct Buffer {
    name: &'static str,
    seed: Digest,
    view: Rc<View>,
    ty: Type,
}

/// What is made of an unknown op.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// Of this function.
    Call(Op),
    /// With the op's [form](form_of).
    Event(u64),
}

/// Whether Crease has no meaning for an op, and so makes one up.
pub fn is_opaque(ir: &Ir, op: Op) -> bool {
    ir.has(op, Traits::UNCHECKED) || ir.def(op).semantics.not_run == Some(NotRun::BackendDefined)
}

/// Whether one of these words stands in the op's name, after that of its dialect.
fn is_named_like(ir: &Ir, op: Op, words: &[&str]) -> bool {
    let mut own = ir.name(op).split(['.', '_']).skip(1);
    own.any(|own| words.iter().any(|word| own.eq_ignore_ascii_case(word)))
}

/// An unknown op that hands its operands to the op around it, such as `util.return`.
pub(in crate::eval) fn is_unknown_terminator(ir: &Ir, op: Op) -> bool {
    ir.has(op, Traits::UNCHECKED)
        && ir.block(op).is_some_and(|block| ir.terminator(block) == op)
        && ir.result_count(op) + ir.successor_count(op) + ir.region_count(op) == 0
        && is_named_like(ir, op, &["return", "ret", "returnvalue", "yield", "output", "terminator"])
}

/// The function that an unknown op calls, if it is like `util.call`.
fn callee(ir: &Ir, op: Op) -> Option<Function> {
    if !ir.has(op, Traits::UNCHECKED) || !is_named_like(ir, op, &["call", "functioncall"]) || ir.region_count(op) > 0 {
        return None;
    }
    let function =
        ir.references(op).into_iter().find_map(|symbol| Function::runnable(ir, ir.locate_symbol(op, symbol)?))?;
    let signature = function.signature(ir)?;
    let fits = signature.inputs.len() == ir.operand_count(op) && signature.results.len() == ir.result_count(op);
    fits.then_some(function)
}

/// Two ops that are events have the same number if they differ only in their operands and regions. `None` for any other op.
pub fn form_of(ir: &Ir, op: Op) -> Option<u64> {
    if !is_opaque(ir, op) || is_unknown_terminator(ir, op) || callee(ir, op).is_some() {
        return None;
    }
    let form = Digest::EMPTY.text(ir.name(op)).attr(ir.attrs(op));
    // The types of an op that is kept as text stand in that text. Those of its values depend on who uses them.
    if ir.has(op, Traits::VERBATIM) {
        return Some(form.0);
    }
    Some(form.attr(Attr::of_type(Type::function(&ir.operand_types(op), &ir.result_types(op)))).0)
}

fn dialect_of(ir: &Ir, op: Op) -> &'static str {
    ir.name(op).split('.').next().unwrap_or_default()
}

fn is_allocation(ir: &Ir, op: Op) -> bool {
    is_named_like(ir, op, &["alloc", "alloca"])
}

/// What a load or a store reaches: the symbol that it names, or else any memory of its dialect.
fn memory_of(ir: &Ir, op: Op) -> Digest {
    let dialect = Digest::EMPTY.text(dialect_of(ir, op));
    ir.references(op).into_iter().fold(dialect, Digest::attr)
}

impl Machine<'_> {
    pub(in crate::eval) fn evaluate_opaque(&mut self, op: Op) -> Evaluated {
        let ir = self.ir;
        self.script(LACK)?;
        if ir.successor_count(op) > 0 {
            return Err(unsupported("it does not know which way the op branches"));
        }
        // It would be handed all memory that the pointer reaches, which is dear and tells little of a load or a store.
        let is_other_release = || ir.has(op, Traits::VERBATIM) && registry::has_ops(dialect_of(ir, op));
        if ir.operand_types(op).into_iter().any(is_pointer) && is_other_release() {
            return Err(unsupported("it is not written as in MLIR 22"));
        }
        let role =
            || callee(ir, op).map_or_else(|| Role::Event(form_of(ir, op).unwrap_or_default()), |it| Role::Call(it.op));
        let mut key = match *self.external.roles.entry(op).or_insert_with(role) {
            Role::Event(form) => Digest(form),
            Role::Call(function) => {
                let arguments = self.settle(function, self.all(&ir.operands(op))?, |signature| signature.inputs)?;
                return self.call(function, &arguments);
            }
        };
        let is_load = is_named_like(ir, op, &["load", "read", "dim"]);
        if is_named_like(ir, op, &["store", "write", "atomic"]) {
            self.count(memory_of(ir, op));
        } else if is_load {
            key = key.number(self.external.counts.get(&memory_of(ir, op)).map_or(0, |&stores| stores as u64));
        } else if is_allocation(ir, op) {
            key = key.number(self.count(key.text("fresh")) as u64);
        }

        let mut reached = Vec::new();
        let mut operands = self.opaque_operands(&ir.operands(op), &mut reached)?;
        for (index, region) in ir.regions(op).into_iter().enumerate() {
            let Some(entry) = ir.entry(region) else { continue };
            // Nothing tells how often a region runs. What it does for one set of arguments stands for what it means.
            let seed = key.number(self.input_seed()).number(index as u64);
            let arguments = self.opaque_values(op, &ir.args(entry), seed)?;
            let last = ir.blocks(region).last().map_or(Op::MISSING, |block| ir.terminator(block));
            for (at, datum) in self.run(region, &arguments)?.iter().enumerate() {
                let ty = ir.operand_types(last).get(at).copied().unwrap_or_else(Type::unknown);
                operands.push(self.opaque_operand(datum, ty, &mut reached)?);
            }
        }
        let kind = if ir.result_count(op) == 0 { Kind::UnknownEffect } else { Kind::UnknownValue };
        let seed = self.record(kind, ir.name(op), key, operands)?;
        if !is_load {
            for (index, view) in reached.iter().enumerate() {
                self.overwrite(view, Some(seed.text("operand").number(index as u64)))?;
            }
        }
        self.opaque_values(op, &ir.results(op), seed)
    }

    fn opaque_operands(&mut self, values: &[Value], reached: &mut Vec<Rc<View>>) -> Evaluated<Vec<Operand>> {
        values.iter().map(|&value| self.opaque_operand(&self.get(value)?, self.ir.ty(value), reached)).collect()
    }

    /// A tensor that an unknown op gave has elements only while a known op uses it, so they must not show.
    fn opaque_operand(&mut self, datum: &Datum, ty: Type, reached: &mut Vec<Rc<View>>) -> Evaluated<Operand> {
        if matches!(datum, Datum::Tensor(_))
            && let Some(&identity) = self.external.tensors.get(&Digest::EMPTY.datum(datum))
        {
            return Ok(Operand { datum: Datum::Opaque(identity), ty });
        }
        Ok(Operand { datum: self.shown(datum, ty, Access::ANY, reached)?, ty })
    }

    /// The results of an op, or the arguments of one of its regions.
    fn opaque_values(&mut self, op: Op, values: &[Value], seed: Digest) -> Evaluated {
        let ir = self.ir;
        let mut data = Data::new();
        for (index, &value) in values.iter().enumerate() {
            let mut ty = ir.ty(value);
            // A number should not turn opaque because a pass has removed the last known op that used it.
            if ty.is_unknown() && ir.results(op)[..] == [value] {
                ty = trailing_scalar(ir, op).unwrap_or(ty);
            }
            data.push(self.opaque_value(op, ty, seed.number(index as u64).0 as u32)?);
        }
        Ok(data)
    }

    /// What a [`Datum::Opaque`] is as a value of a type.
    fn opaque_value(&mut self, op: Op, ty: Type, identity: u32) -> Evaluated<Datum> {
        let seed = Digest::EMPTY.number(identity.into());
        if matches!(ty.kind(), TypeKind::Unknown | TypeKind::Opaque { .. }) {
            return Ok(Datum::Opaque(identity));
        }
        // What is left in a fresh buffer shows only where it is read or handed on.
        if ty.is_memref() && ty.has_static_shape() && is_allocation(self.ir, op) {
            return Ok(self.allocate(ty, ty.shape())?.into());
        }
        if ty.is_memref() || is_pointer(ty) {
            return self.opaque_buffer(op, ty, seed);
        }
        let datum = self.made_up(ty, None, seed, Source::UnknownOp)?;
        if matches!(&datum, Datum::Tensor(tensor) if tensor.count() > 1) {
            self.external.tensors.insert(Digest::EMPTY.datum(&datum), identity);
        }
        Ok(datum)
    }

    /// Gives the opaque ones among a function's arguments or results the types that its signature tells.
    pub(in crate::eval) fn settle(
        &mut self,
        function: Op,
        mut data: Data,
        types: fn(Signature) -> &'static [Type],
    ) -> Evaluated {
        let ir = self.ir;
        if !ir.has(function, Traits::UNCHECKED) && !data.iter().any(|datum| matches!(datum, Datum::Opaque(_))) {
            return Ok(data);
        }
        let Some(types) = Function::of(ir, function).and_then(|function| function.signature(ir)).map(types) else {
            return Ok(data);
        };
        // Nothing has verified an unknown function, and a result that its type does not show would not be compared.
        if types.len() != data.len() {
            return Err(unsupported(format!("'{}' does not return what its type says", ir.name(function))));
        }
        for (datum, &ty) in data.iter_mut().zip(types) {
            if let Datum::Opaque(identity) = *datum {
                *datum = self.opaque_value(function, ty, identity)?;
            }
        }
        Ok(data)
    }

    /// One seed gives one buffer, so that a pass may merge two ops that give it.
    fn opaque_buffer(&mut self, op: Op, ty: Type, seed: Digest) -> Evaluated<Datum> {
        self.burn(self.external.buffers.len() as u64 / 16)?;
        let view = match self.external.buffers.iter().find(|buffer| buffer.seed == seed) {
            Some(buffer) => buffer.view.clone(),
            None => {
                let made = self.made_up(ty, None, seed, Source::UnknownOp)?;
                let made = self.import(ty, &made)?;
                let mut reached = Vec::new();
                self.shown(&made, ty, Access::ANY, &mut reached)?;
                let view = reached.pop().ok_or_else(|| unsupported(format!("Crease cannot make up a {ty}")))?;
                self.external.buffers.push(Buffer { name: self.ir.name(op), seed, view: view.clone(), ty });
                view
            }
        };
        Ok(if ty.is_memref() { Datum::View(view) } else { pointer::datum(view.base) })
    }

    /// Adds what each buffer from an unknown op holds to the events.
    pub(super) fn record_buffers(&mut self) -> Evaluated<()> {
        for Buffer { name, seed, view, ty } in std::mem::take(&mut self.external.buffers) {
            let datum = self.export(&Datum::View(view))?;
            let digest = seed.datum(&datum);
            let operands = vec![Operand { datum, ty }];
            let event = Event { kind: Kind::Buffer, name, key: seed, operands, digest, seed, printed: 0 };
            self.external.trace.events.push(Rc::new(event));
        }
        Ok(())
    }
}
