//! Repeating a scalar or a vector.

use crease_base::common::encode::move_all;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine};
use smallvec::smallvec;

use crate::constraints::VECTOR;
use crate::defects::layout::BROADCAST_OF_SCALABLE_CAST;
use crate::dims::{Dim, dims};
use crate::rearrange::{fold_poison, fold_splat, pick_elements, verify_same_element};
use crate::shape_cast::SHAPE_CAST;

ops! {
    BROADCAST = OpDef::new("vector.broadcast", "Repeats a scalar or a vector along new leading dimensions, and along those of size 1.")
        .operands(&[one("source", &ANY)])
        .results(&[one("vector", &VECTOR)])
        .pure()
        .format("$source attr-dict `:` type($source) `to` type($vector)")
        .verify(verify)
        .fold("Drops a broadcast to the same type, skips a shape cast of leading unit dimensions, and repeats a number, a splat or poison.", fold)
        .patterns(&[Pattern::new("BroadcastFolder", "Merges two broadcasts.", merge)])
        .semantics(&Semantics::new(evaluate).encoding(move_all));
}

pub fn broadcast(source: Value, ty: Type) -> Draft {
    BROADCAST.draft().operand(source).result(ty)
}

/// The scalar that a vector is a broadcast of.
pub fn splat_source(ir: &Ir, vector: Value) -> Option<Value> {
    let source = ir.operand(ir.made_by(vector, &BROADCAST)?, 0);
    (!ir.ty(source).is_vector()).then_some(source)
}

/// For an op that only moves or picks elements: replaces it by a broadcast, if its source is one of a scalar.
pub fn rebroadcast_scalar(rw: &mut Rewriter, op: Op) -> Match {
    let scalar = splat_source(rw, rw.operand(op, 0)).ok_or("the source is not a broadcast of a scalar")?;
    rw.replace_with(op, broadcast(scalar, rw.result_type(op)));
    Ok(())
}

/// MLIR's `isBroadcastableTo`. Between two vectors, it does not compare the element types.
pub fn is_broadcastable(from: Type, to: Type) -> bool {
    if !from.is_vector() {
        return from == to.element();
    }
    let fits = |(&from, &to): (&Dim, &Dim)| from == to || from == Dim::UNIT;
    from.rank() <= to.rank() && dims(from).iter().rev().zip(dims(to).iter().rev()).all(fits)
}

/// Neighbouring dimensions of a broadcast's result, which all come from the source or all repeat it.
#[derive(PartialEq)]
struct DimGroup {
    is_repeated: bool,
    size: i64,
    scalable_count: usize,
}

/// Where a broadcast puts the elements of its source, in row-major order and whatever the shapes are.
#[derive(PartialEq)]
pub struct ElementOrder(Vec<DimGroup>);

impl ElementOrder {
    pub fn of_broadcast(from: Type, to: Type) -> ElementOrder {
        let mut source_dims = dims(from);
        let mut groups = Vec::<DimGroup>::new();
        for dim in dims(to).into_iter().rev() {
            let is_repeated = source_dims.pop() != Some(dim);
            let scalable_count = usize::from(dim.is_scalable);
            match groups.last_mut() {
                _ if dim == Dim::UNIT => {}
                Some(group) if group.is_repeated == is_repeated => {
                    group.size = group.size.wrapping_mul(dim.size);
                    group.scalable_count += scalable_count;
                }
                _ => groups.push(DimGroup { is_repeated, size: dim.size, scalable_count }),
            }
        }
        ElementOrder(groups)
    }
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    verify_same_element(ir, op)?;
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(
        from.is_vector() || !from.is_shaped(),
        "broadcast",
        "the source must be a scalar or a vector, but is {from}"
    );
    require!(from.rank() <= to.rank(), "broadcast", "a broadcast cannot lower the rank, but goes from {from} to {to}");
    require!(
        is_broadcastable(from, to),
        "broadcast",
        "each dimension of {from} must be a fixed 1, or equal the one of {to} that is as far from the end"
    );
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    if rw.ty(source) == ty {
        return Some(source.into());
    }
    if let Some(folded) = skip_shape_cast(rw, op) {
        return Some(folded);
    }
    let constant = rw.constant(source)?;
    if let Some(number) = constant.as_scalar() {
        return (constant.ty() == Some(ty.element())).then(|| Attr::uniform(ty, number).into());
    }
    fold_splat(rw, op).or_else(|| fold_poison(rw, op))
}

fn skip_shape_cast(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let cast = rw.made_by(rw.operand(op, 0), &SHAPE_CAST)?;
    let from = rw.operand_type(cast, 0);
    let between = rw.result_type(cast);
    let to = rw.result_type(op);
    let keeps_trailing_sizes = from.shape().iter().rev().zip(between.shape().iter().rev()).all(|(old, new)| old == new);
    if !is_broadcastable(from, to) || !keeps_trailing_sizes {
        return None;
    }
    let reorders = ElementOrder::of_broadcast(from, to) != ElementOrder::of_broadcast(between, to);
    if reorders && rw.avoids(&BROADCAST_OF_SCALABLE_CAST) {
        return None;
    }
    rw.set_operand(op, 0, rw.operand(cast, 0));
    Some(Folded::InPlace)
}

fn merge(rw: &mut Rewriter, op: Op) -> Match {
    let earlier = rw.made_by(rw.operand(op, 0), &BROADCAST).ok_or("the source is not a broadcast")?;
    rw.replace_with(op, broadcast(rw.operand(earlier, 0), rw.result_type(op)));
    Ok(())
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.get(m.ir.operand(op, 0))?;
    let Datum::Tensor(vector) = &source else {
        let sizes = m.scaled_shape(m.ir.result_type(op));
        return Ok(smallvec![m.generate(&sizes, &mut |_, _| Ok(source.clone()))?]);
    };
    pick_elements(m, op, &|index| {
        let trailing = &index[index.len().saturating_sub(vector.shape.len())..];
        trailing.iter().zip(&vector.shape).map(|(&at, &size)| if size == 1 { 0 } else { at }).collect()
    })
}
