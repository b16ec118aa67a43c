//! `vector.create_mask` and `vector.constant_mask`, whose lanes are set in a box that starts at the origin.

use crease_base::arith;
use crease_base::common::encode::on_constants;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine};
use crease_engine::limits;
use smallvec::smallvec;

use crate::defects::arithmetic::MASK_BOUND_OVERFLOWS;
use crate::dims::{Dim, Dims, dims};
use crate::scalable::VSCALE;

static MASK_VECTOR: Constraint = Constraint::new("a vector of i1", |ty| ty.is_vector() && ty.element().is_i(1));

ops! {
    CREATE_MASK = OpDef::new("vector.create_mask", "Gives a mask whose lanes are set below a bound in each dimension.")
        .operands(&[variadic("operands", &INDEX)])
        .results(&[one("result", &MASK_VECTOR)])
        .pure()
        .format("$operands attr-dict `:` type(results)")
        .verify(|ir, op| verify_bound_count(ir, op, ir.operand_count(op)))
        .semantics(&Semantics::new(evaluate).encoding(crate::encode::create_mask))
        .patterns(&[Pattern::new(
            "CreateMaskFolder",
            "Turns a mask whose bounds are constants, or multiples of vscale that cover a dimension, into a \
             constant_mask.",
            to_constant_mask,
        )]);

    CONSTANT_MASK = OpDef::new("vector.constant_mask", "Gives a mask whose lanes are set below constant bounds.")
        .results(&[one("result", &MASK_VECTOR)])
        .attrs(&[attr("mask_dim_sizes", &I64_LIST_ATTR)])
        .pure()
        .format("$mask_dim_sizes attr-dict `:` type(results)")
        .verify(verify_constant)
        .semantics(&Semantics::new(evaluate_constant).encoding(on_constants))
        .fold("Turns a mask with all lanes set, or none, into a constant.", fold_constant);
}

pub fn constant_mask(bounds: &[i64], ty: Type) -> Draft {
    CONSTANT_MASK.draft().attr("mask_dim_sizes", Attr::i64s(bounds)).result(ty)
}

/// `c`, if the value is `c * vscale`.
fn vscale_multiplier(ir: &Ir, value: Value) -> Option<i64> {
    let is_vscale = |value| ir.made_by(value, &VSCALE).is_some();
    if is_vscale(value) {
        return Some(1);
    }
    match arith::sides_of(ir, value, &arith::MULI)? {
        (vscale, factor) | (factor, vscale) if is_vscale(vscale) => ir.constant_int(factor),
        _ => None,
    }
}

/// The dimensions that have a bound. A 0-d mask has one, for its only lane.
fn bounded_dims(ty: Type) -> Dims {
    if ty.rank() == 0 { smallvec![Dim::UNIT] } else { dims(ty) }
}

fn verify_bound_count(ir: &Ir, op: Op, count: usize) -> Fallible {
    let ty = ir.result_type(op);
    let expected = bounded_dims(ty).len();
    require!(count == expected, "mask-bounds", "{ty} needs {}, but has {count}", counted(expected, "bound"));
    Ok(())
}

fn verify_constant(ir: &Ir, op: Op) -> Fallible {
    let bounds = ir.ints(op, "mask_dim_sizes");
    verify_bound_count(ir, op, bounds.len())?;
    for (&bound, Dim { size, is_scalable }) in bounds.iter().zip(bounded_dims(ir.result_type(op))) {
        require!((0..=size).contains(&bound), "mask-bounds", "the bound {bound} is not between 0 and {size}");
        require!(
            !is_scalable || bound == 0 || bound == size,
            "mask-bounds",
            "the bound of a scalable dimension must be 0 or its size {size}, but is {bound}"
        );
    }
    let is_empty = bounds.iter().all(|&bound| bound == 0);
    require!(is_empty || !bounds.contains(&0), "mask-bounds", "if one bound is 0, all must be");
    Ok(())
}

/// What all lanes of a `constant_mask` hold, if they agree.
fn uniform_lane(ir: &Ir, op: Op) -> Option<bool> {
    let bounds = ir.ints(op, "mask_dim_sizes");
    if bounded_dims(ir.result_type(op)).iter().map(|dim| &dim.size).eq(bounds) {
        return Some(true);
    }
    bounds.iter().all(|&bound| bound == 0).then_some(false)
}

fn fold_constant(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    Attr::uniform_number(rw.result_type(op), uniform_lane(rw, op)?.into()).map(Folded::from)
}

fn to_constant_mask(rw: &mut Rewriter, op: Op) -> Match {
    let ty = rw.result_type(op);
    let mut bounds = Vec::new();
    let mut may_overflow = false;
    for (operand, dim) in rw.operands(op).into_iter().zip(bounded_dims(ty)) {
        if let Some(bound) = rw.constant_int(operand) {
            // MLIR gives up on 0 too, although a constant_mask could say it.
            ensure!(!dim.is_scalable || bound < 0, "a scalable dimension has a fixed bound");
            bounds.push(bound.clamp(0, dim.size.max(0)));
        } else {
            let multiplier =
                vscale_multiplier(rw, operand).ok_or("a bound is no constant, nor a multiple of vscale")?;
            ensure!(multiplier >= dim.size, "a multiple of vscale may not cover its dimension");
            may_overflow |= multiplier.checked_mul(limits::VSCALE).is_none();
            bounds.push(dim.size);
        }
    }
    if bounds.contains(&0) {
        bounds.fill(0);
    } else if may_overflow {
        ensure!(!rw.avoids(&MASK_BOUND_OVERFLOWS), "a multiple of vscale may overflow");
    }
    rw.replace_with(op, constant_mask(&bounds, ty));
    Ok(())
}

/// `None` stands for bounds of which one is poison.
fn lanes_below(m: &mut Machine, op: Op, bounds: Option<&[i64]>) -> Evaluated {
    let mask = m.generate(&m.scaled_shape(m.ir.result_type(op)), &mut |_, index| {
        let Some(bounds) = bounds else { return Ok(Datum::Poison) };
        let is_set = bounds.iter().enumerate().all(|(dim, &bound)| index.get(dim).copied().unwrap_or(0) < bound);
        Ok(Int::from_bool(is_set).into())
    })?;
    Ok(smallvec![mask])
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let operands = m.all(&m.ir.operands(op))?;
    let bounds: Option<Vec<_>> = operands.iter().map(|bound| bound.as_int().map(Int::to_i64)).collect();
    lanes_below(m, op, bounds.as_deref())
}

fn evaluate_constant(m: &mut Machine, op: Op) -> Evaluated {
    let scaled = |(&bound, dim): (&i64, Dim)| if dim.is_scalable { bound.saturating_mul(m.vscale()) } else { bound };
    let bounds = m.ir.ints(op, "mask_dim_sizes").iter().zip(bounded_dims(m.ir.result_type(op)));
    let bounds: Vec<_> = bounds.map(scaled).collect();
    lanes_below(m, op, Some(&bounds))
}
