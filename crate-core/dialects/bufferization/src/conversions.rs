//! `to_tensor` and `to_buffer`, and the patterns that look through them.

use crease_base::common::preconditions::claim_operand_shape;
use crease_base::prelude::*;
use crease_base::{arith, memref, tensor};
use crease_engine::eval::{Evaluated, Machine};
use crease_engine::ir::strided::Strided;
use smallvec::smallvec;

use super::aliasing::may_happen_between;
use super::defects::{
    ALLOCATION_SYMBOLS, ASSUMED_CONTIGUOUS, LOAD_PAST_STORE, OTHER_MEMORY_SPACE, OVERWRITTEN_BUFFER,
    UNRANKED_AS_RANK_ZERO,
};

static CONVERSION: OpDef = OpDef::FAMILY
    .traits(Traits::SAME_SHAPE.union(Traits::SAME_ELEMENT_TYPE))
    .verify(verify_sizes)
    .extra_checks(&[ExtraCheck::Gap(&UNRANKED_AS_RANK_ZERO, verify_ranks)]);

ops! {
    TO_TENSOR = CONVERSION.named("bufferization.to_tensor", "Gives what a buffer holds, as a tensor.")
        .operands(&[one("buffer", &MEMREF).with(EffectKind::READ)])
        .results(&[one("result", &TENSOR)])
        .attrs(&[attr("restrict", &UNIT_ATTR).optional(), attr("writable", &UNIT_ATTR).optional()])
        .known_effects()
        .format(
            "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
        )
        .fold("Gives the tensor whose buffer the op just before it took.", |rw, op| {
            let to_buffer = rw.made_by(rw.operand(op, 0), &TO_BUFFER)?;
            (rw.next_op(to_buffer) == Some(op)).then(|| rw.operand(to_buffer, 0).into())
        })
        .semantics(&Semantics::new(to_tensor).deduction(claim_operand_shape));

    TO_BUFFER = CONVERSION.named("bufferization.to_buffer", "Gives the buffer that a tensor will have.")
        .operands(&[one("tensor", &TENSOR)])
        .results(&[one("buffer", &MEMREF)])
        .attrs(&[attr("read_only", &UNIT_ATTR).optional()])
        .pure()
        .format("$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)")
        .fold("Gives the buffer that the tensor was read from, if it has this type.", |rw, op| {
            let to_tensor = rw.made_by(rw.operand(op, 0), &TO_TENSOR)?;
            if rw.operand_type(to_tensor, 0) != rw.result_type(op) {
                return None;
            }
            unchanged_buffer(rw, to_tensor, op).ok().map(Folded::from)
        })
        .patterns(&[
            Pattern::new("ToBufferOfCast", "Casts the buffer rather than the tensor.", cast_buffer_instead),
            Pattern::new(
                "ToBufferToTensorFolding",
                "Casts the buffer that the tensor was read from, or copies it where a cast might fail.",
                reuse_buffer,
            ),
        ])
        .semantics(&Semantics::new(to_buffer).deduction(claim_operand_shape));
}

/// Ahead of the one that scf lends.
pub const DIM_RANK: i8 = -2;

pub const FOR_TENSOR_DIM: ExternalPatterns = ExternalPatterns {
    to: |def| def == &tensor::DIM,
    rank: DIM_RANK,
    patterns: &[Pattern::new("DimOfToTensorFolder", "Asks the buffer behind a tensor for the size.", |rw, op| {
        let to_tensor = rw.made_by(rw.operand(op, 0), &TO_TENSOR).ok_or("the source is not read from a buffer")?;
        ask_operand_of(rw, op, to_tensor, &memref::DIM)
    })],
};

pub const FOR_MEMREF_DIM: ExternalPatterns = ExternalPatterns {
    to: |def| def == &memref::DIM,
    rank: 0,
    patterns: &[Pattern::new("DimOfCastOp", "Asks the tensor behind a buffer for the size.", |rw, op| {
        let to_buffer = rw.made_by(rw.operand(op, 0), &TO_BUFFER).ok_or(NO_TENSOR)?;
        ask_operand_of(rw, op, to_buffer, &tensor::DIM)
    })],
};

pub const FOR_LOAD: ExternalPatterns = ExternalPatterns {
    to: |def| def == &memref::LOAD,
    rank: 0,
    patterns: &[Pattern::new("LoadOfToBuffer", "Takes the element from the tensor behind a buffer.", |rw, op| {
        let buffer = rw.operand(op, 0);
        let to_buffer = rw.made_by(buffer, &TO_BUFFER).ok_or(NO_TENSOR)?;
        let may_be_written =
            !rw.flag(to_buffer, "read_only") && may_happen_between(rw, EffectKind::WRITE, buffer, to_buffer, op);
        ensure!(!may_be_written || !rw.avoids(&LOAD_PAST_STORE), "the buffer may have been written to");
        ask_operand_of(rw, op, to_buffer, &tensor::EXTRACT)
    })],
};

const NO_TENSOR: Why = "the memref is not the buffer of a tensor";

/// Unlike a cast, a conversion cannot hide or reveal a size. MLIR takes an unranked type to have no sizes here.
fn verify_sizes(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(from.shape() == to.shape(), "type-mismatch", "{from} and {to} must have the very same shape");
    Ok(())
}

fn verify_ranks(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(from.is_ranked() == to.is_ranked(), "type-mismatch", "only one of {from} and {to} has a rank");
    Ok(())
}

fn to_tensor(m: &mut Machine, op: Op) -> Evaluated {
    Ok(smallvec![m.tensor_of_buffer(&*m.view(m.ir.operand(op, 0))?)?])
}

fn to_buffer(m: &mut Machine, op: Op) -> Evaluated {
    let view = m.buffer_of_tensor(&m.tensor(m.ir.operand(op, 0))?, m.ir.result_type(op))?;
    if m.ir.flag(op, "read_only") {
        m.make_read_only(view.base);
    }
    Ok(smallvec![view.into()])
}

/// Replaces an op that reads a conversion's result by its counterpart on the conversion's operand.
fn ask_operand_of(rw: &mut Rewriter, op: Op, conversion: Op, counterpart: &'static OpDef) -> Match {
    let mut operands = rw.operands(op);
    operands[0] = rw.operand(conversion, 0);
    rw.may_break(&UNRANKED_AS_RANK_ZERO);
    rw.replace_with(op, counterpart.draft().operands(operands).result(rw.result_type(op)));
    Ok(())
}

/// The buffer that `to_tensor` read, which MLIR takes to hold the same at `to_buffer`.
fn unchanged_buffer(rw: &mut Rewriter, to_tensor: Op, to_buffer: Op) -> Match<Value> {
    let buffer = rw.operand(to_tensor, 0);
    let may_have_changed = may_happen_between(rw, EffectKind::WRITE | EffectKind::FREE, buffer, to_tensor, to_buffer);
    ensure!(!may_have_changed || !rw.avoids(&OVERWRITTEN_BUFFER), "the buffer may have been written to or freed");
    Ok(buffer)
}

fn cast_buffer_instead(rw: &mut Rewriter, op: Op) -> Match {
    let cast = rw.made_by(rw.operand(op, 0), &tensor::CAST).ok_or("the tensor is not a cast")?;
    let source = rw.operand(cast, 0);
    let shape = rw.ty(source).ranked_shape().ok_or("the source of the cast is unranked")?;
    let old = rw.result_type(op);
    let new = Type::memref(Some(shape), old.element(), old.layout(), old.memory_space());
    rw.may_break(&UNRANKED_AS_RANK_ZERO);
    let buffer = rw.value(TO_BUFFER.draft().operand(source).attr("read_only", rw.attr(op, "read_only")).result(new));
    rw.replace_with(op, memref::cast(buffer, old));
    Ok(())
}

fn reuse_buffer(rw: &mut Rewriter, op: Op) -> Match {
    let to_tensor = rw.made_by(rw.operand(op, 0), &TO_TENSOR).ok_or("the tensor is not read from a buffer")?;
    let from = rw.operand_type(to_tensor, 0);
    let to = rw.result_type(op);
    ensure!(from.is_ranked() || !to.is_ranked(), "the buffer is unranked, and the result is not");
    let buffer = unchanged_buffer(rw, to_tensor, op)?;
    if from == to {
        rw.replace(op, &[buffer]);
    } else if to.is_ranked() {
        let replacement = cast_or_copy(rw, buffer, to);
        rw.replace(op, &[replacement]);
    } else {
        rw.may_break(&OTHER_MEMORY_SPACE);
        rw.replace_with(op, memref::cast(buffer, to));
    }
    Ok(())
}

/// The new ops get the location of the buffer.
fn cast_or_copy(rw: &mut Rewriter, buffer: Value, to: Type) -> Value {
    let from = rw.ty(buffer);
    rw.locate_at_value(buffer);
    let seems_safe = memref::can_cast(from, to) && adds_no_static_number(from, to);
    if seems_safe && (is_sure_to_have_layout(from, to) || !rw.avoids(&ASSUMED_CONTIGUOUS)) {
        return rw.value(memref::cast(buffer, to));
    }
    let mut sizes = Values::new();
    for dim in (0..to.rank()).filter(|&dim| to.dim(dim) == DYNAMIC) {
        let index = rw.value(arith::index_constant(dim as i64));
        sizes.push(rw.value(memref::DIM.draft().operands([buffer, index])));
    }
    rw.may_break(&ALLOCATION_SYMBOLS);
    let copy = rw.value(memref::ALLOC.draft().group(&sizes).group(&[]).result(to));
    rw.create(memref::COPY.draft().operands([buffer, copy]));
    copy
}

/// Whether both are strided, and `to` states no stride or offset that `from` leaves open.
fn adds_no_static_number(from: Type, to: Type) -> bool {
    let Some((from, to)) = Strided::of(from).zip(Strided::of(to)) else { return false };
    from.numbers().zip(to.numbers()).all(|(from, to)| from != DYNAMIC || to == DYNAMIC)
}

/// For types that can be cast: whether every memref of the first has the layout of the second.
pub fn is_sure_to_have_layout(from: Type, to: Type) -> bool {
    if !to.is_ranked() || from.is_ranked() && from.layout() == to.layout() {
        return true;
    }
    let Some(wanted) = Strided::of(to) else { return false };
    // The identity layout has no gaps, so its dynamic strides are not open: they follow from the sizes.
    let has_implied_strides = to.has_identity_layout() && wanted.is_dynamic();
    let is_all_open = wanted.numbers().all(|number| number == DYNAMIC);
    is_all_open || !has_implied_strides && adds_no_static_number(from, to)
}
