//! The instructions for scalar ops that have a [`Kernel`], and for accesses of single elements.

use std::cmp::Ordering;

use crease_engine::eval::compiled::{
    Compiler, Conversion, FloatOp, Instruction, IntOp, Kind, NoWrap, Outcomes, Place, Width,
};
use crease_engine::ir::number::Rounding;

use super::kernel::{Kernel, Site};
use super::leeway::taken_in;
use crate::arith::{self, NUW, Predicate};
use crate::prelude::*;

/// What the machine can do with one instruction.
#[derive(Clone, Copy)]
enum Primitive {
    Add,
    Sub,
    Mul,
    Int(IntOp),
    Compare,
    Float(FloatOp),
    CompareFloats,
    Select,
    Cast(Conversion),
}

/// An op of any dialect that has the kernel of one of these gets its instruction. Each of these kernels is a named
/// static, since any other constant has another address in each crate that copies it.
static PRIMITIVES: &[(&OpDef, Primitive)] = &[
    (&arith::ADDI, Primitive::Add),
    (&arith::SUBI, Primitive::Sub),
    (&arith::MULI, Primitive::Mul),
    (&arith::ANDI, Primitive::Int(IntOp::And)),
    (&arith::ORI, Primitive::Int(IntOp::Or)),
    (&arith::XORI, Primitive::Int(IntOp::Xor)),
    (&arith::SHLI, Primitive::Int(IntOp::Shl)),
    (&arith::SHRSI, Primitive::Int(IntOp::SignedShr)),
    (&arith::SHRUI, Primitive::Int(IntOp::UnsignedShr)),
    (&arith::MINSI, Primitive::Int(IntOp::SignedMin)),
    (&arith::MAXSI, Primitive::Int(IntOp::SignedMax)),
    (&arith::MINUI, Primitive::Int(IntOp::UnsignedMin)),
    (&arith::MAXUI, Primitive::Int(IntOp::UnsignedMax)),
    (&arith::DIVSI, Primitive::Int(IntOp::SignedDiv)),
    (&arith::REMSI, Primitive::Int(IntOp::SignedRem)),
    (&arith::DIVUI, Primitive::Int(IntOp::UnsignedDiv)),
    (&arith::REMUI, Primitive::Int(IntOp::UnsignedRem)),
    (&arith::FLOORDIVSI, Primitive::Int(IntOp::FloorDiv)),
    (&arith::CEILDIVSI, Primitive::Int(IntOp::CeilDiv)),
    (&arith::CMPI, Primitive::Compare),
    (&arith::ADDF, Primitive::Float(FloatOp::Add)),
    (&arith::SUBF, Primitive::Float(FloatOp::Sub)),
    (&arith::MULF, Primitive::Float(FloatOp::Mul)),
    (&arith::DIVF, Primitive::Float(FloatOp::Div)),
    (&arith::MINIMUMF, Primitive::Float(FloatOp::Min)),
    (&arith::MAXIMUMF, Primitive::Float(FloatOp::Max)),
    (&arith::MINNUMF, Primitive::Float(FloatOp::Min)),
    (&arith::MAXNUMF, Primitive::Float(FloatOp::Max)),
    (&arith::CMPF, Primitive::CompareFloats),
    (&arith::EXTSI, Primitive::Cast(Conversion::Signed)),
    (&arith::EXTUI, Primitive::Cast(Conversion::Unsigned)),
    (&arith::TRUNCI, Primitive::Cast(Conversion::Signed)),
    (&arith::EXTF, Primitive::Cast(Conversion::Signed)),
    (&arith::TRUNCF, Primitive::Cast(Conversion::Signed)),
    (&arith::SITOFP, Primitive::Cast(Conversion::Signed)),
    (&arith::UITOFP, Primitive::Cast(Conversion::Unsigned)),
    (&arith::FPTOSI, Primitive::Cast(Conversion::Signed)),
    (&arith::FPTOUI, Primitive::Cast(Conversion::Unsigned)),
    (&arith::BITCAST, Primitive::Cast(Conversion::Bitcast)),
];

fn primitive(kernel: &Kernel) -> Option<Primitive> {
    if matches!(kernel, Kernel::Select) {
        return Some(Primitive::Select);
    }
    let has_kernel = |def: &OpDef| def.interface::<Kernel>().is_some_and(|own| std::ptr::eq(own, kernel));
    PRIMITIVES.iter().find(|(def, _)| has_kernel(def)).map(|&(_, primitive)| primitive)
}

pub fn elementwise(c: &mut Compiler, op: Op) -> Option<()> {
    let kernel = c.ir.def(op).interface::<Kernel>()?;
    by_kernel(c, op, kernel, &Site::of(c.ir, op))
}

fn by_kernel(c: &mut Compiler, op: Op, kernel: &Kernel, site: &Site) -> Option<()> {
    let ir = c.ir;
    let kinds: Vec<_> = ir.operands(op).iter().chain(&ir.results(op)).map(|&value| c.kind(value)).collect();
    let is_plain = !site.is_exact && site.rounding == Rounding::NearestEven;
    if !is_plain || kinds.contains(&Kind::Other) || ir.result_count(op) != 1 {
        return None;
    }
    let primitive = primitive(kernel)?;
    // A finite result of these has finite operands, so `nnan` and `ninf` change nothing.
    let is_arithmetic = matches!(primitive, Primitive::Float(FloatOp::Add | FloatOp::Sub | FloatOp::Mul));
    if site.fastmath != 0 || taken_in(ir, op, kernel).is_some() {
        if !is_arithmetic {
            return None;
        }
        c.emit(Instruction::RequireUnperturbed);
    }
    let no_wrap = match site.overflow {
        0 => NoWrap::None,
        flags if flags & NUW == 0 => NoWrap::Signed,
        _ => NoWrap::Unsigned,
    };
    if no_wrap != NoWrap::None && !matches!(primitive, Primitive::Add | Primitive::Sub | Primitive::Mul) {
        return None;
    }
    let to = c.slot(ir.result(op));
    let instruction = match (primitive, &c.slots(&ir.operands(op))[..], &kinds[..]) {
        (Primitive::Cast(conversion), &[from], &[old @ Kind::Int(_), new @ Kind::Int(_)]) => {
            Instruction::Resize { to, from, old: Width::of(old), new: Width::of(new), conversion }
        }
        (Primitive::Cast(Conversion::Bitcast), _, &[old, new]) if Width::of(old) != Width::of(new) => return None,
        (Primitive::Cast(conversion), &[from], _) => Instruction::Convert { to, from, conversion },
        (Primitive::Select, &[condition, if_true, if_false], &[Kind::Int(1), a, b, result])
            if a == b && a == result =>
        {
            Instruction::Select { to, condition, if_true, if_false }
        }
        (Primitive::Compare, &[a, b], &[left @ Kind::Int(_), right, Kind::Int(1)]) if left == right => {
            let predicate = Predicate::from_case(site.predicate);
            let holds = |a: i64, b: i64| predicate.holds(&Int::new(8, a), &Int::new(8, b));
            let outcomes = Outcomes::new(&|order| holds(2 + order as i64, 2));
            match holds(-1, 1) == holds(0, 1) {
                true => Instruction::CompareSigned { to, a, b, outcomes },
                false => Instruction::CompareUnsigned { to, a, b, outcomes },
            }
        }
        (Primitive::CompareFloats, &[a, b], &[left @ Kind::Float(format), right, Kind::Int(1)]) if left == right => {
            let outcomes = Outcomes::new(&|order: Ordering| arith::accepts(site.predicate, Some(order)));
            Instruction::CompareFloats { to, a, b, format, outcomes }
        }
        (_, &[a, b], &[left, right, result]) if left == right && left == result => {
            let width = Width::of(result);
            match (primitive, result) {
                (Primitive::Add, Kind::Int(_)) => Instruction::Add { to, a, b, width, no_wrap },
                (Primitive::Sub, Kind::Int(_)) => Instruction::Sub { to, a, b, width, no_wrap },
                (Primitive::Mul, Kind::Int(_)) => Instruction::Mul { to, a, b, width, no_wrap },
                (Primitive::Int(op), Kind::Int(_)) => Instruction::Int { to, a, b, width, op },
                (Primitive::Float(op), Kind::Float(format)) => Instruction::Float { to, a, b, format, op },
                _ => return None,
            }
        }
        _ => return None,
    };
    c.emit(instruction);
    Some(())
}

/// For `tensor.extract`.
pub fn extract(c: &mut Compiler, op: Op) -> Option<()> {
    let ir = c.ir;
    let indices = c.index_slots(&ir.group(op, "indices"))?;
    let rank = indices.len().try_into().ok()?;
    let tensor = c.slot_of_kind(ir.operand(op, 0), Kind::Other)?;
    let to = c.slot(ir.result(op));
    let indices = c.indices(&indices);
    c.emit(Instruction::Extract { to, tensor, indices, rank });
    Some(())
}

fn element(c: &mut Compiler, op: Op) -> Option<Place> {
    let indices = c.index_slots(&c.ir.group(op, "indices"))?;
    Some(Place::Element { memref: c.ir.named(op, "memref"), indices })
}

/// For `memref.load`.
pub fn load(c: &mut Compiler, op: Op) -> Option<()> {
    let place = element(c, op)?;
    c.load(c.ir.result(op), place)
}

/// For `memref.store`.
pub fn store(c: &mut Compiler, op: Op) -> Option<()> {
    let place = element(c, op)?;
    c.store(c.ir.operand(op, 0), place)
}
