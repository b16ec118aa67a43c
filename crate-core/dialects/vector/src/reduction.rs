//! `vector.reduction` and `vector.multi_reduction`.

use crease_base::arith;
use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Evaluated, Machine, Tensor, each_index};
use smallvec::smallvec;

use crate::combining::{Combiner, Lane, verify_kind};
use crate::constraints::{VECTOR, VECTOR_WITH_DIMENSIONS};
use crate::defects::arithmetic::{
    MASKED_SINGLE_ELEMENT, MASKED_UNIT_DIMS, NO_REDUCTION_DIMS, REDUCTION_DIM_OUT_OF_RANGE, SCALABLE_UNIT_REDUCTION,
    UNIT_REDUCTION_TYPE,
};
use crate::dims::{Dim, Dims, dims, vector_or_scalar};
use crate::enums::{CombiningKind, KIND_ATTR};
use crate::extract::extract_at;
use crate::maskable::{Maskable, has_partial_outer_mask, masking_op, outer_mask};
use crate::shape_cast::shape_cast;

static MASKED_LIKE_SOURCE: Maskable =
    Maskable { expected_mask: |ir, op| bool_like(ir.operand_type(op, 0)), supports_passthru: false };

ops! {
    REDUCTION = OpDef::new("vector.reduction", "Joins the elements of a vector, and any accumulator, into a scalar.")
        .operands(&[one("vector", &VECTOR), optional("acc", &ANY)])
        .results(&[one("dest", &ANY)])
        .attrs(&[KIND_ATTR, arith::FASTMATH_ATTR])
        .ties(&[Tie::derived("acc", "dest", |dest| dest)])
        .pure()
        .format(
            "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
        )
        .verify(verify)
        .interfaces(&[&MASKED_LIKE_SOURCE])
        .semantics(&Semantics::new(evaluate).encoding(crate::encode::reduction))
        .patterns(&[Pattern::new(
            "ElideSingleElementReduction",
            "Extracts the only element of a reduced vector, and joins it to any accumulator with an arith op.",
            elide_single_element,
        )]);

    MULTI_REDUCTION = OpDef::new("vector.multi_reduction", "Reduces some dimensions of a vector into an accumulator.")
        .operands(&[one("source", &VECTOR_WITH_DIMENSIONS), one("acc", &ANY)])
        .results(&[one("dest", &ANY)])
        .attrs(&[KIND_ATTR, attr("reduction_dims", &I64_LIST_ATTR)])
        .ties(&[Tie::Same(&["dest", "acc"])])
        .pure()
        .format("$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)")
        .verify(verify_multi)
        .interfaces(&[&MASKED_LIKE_SOURCE])
        .semantics(&Semantics::new(evaluate_multi).encoding(crate::encode::multi_reduction))
        .fold("Gives the source, if that has one dimension and none is reduced.", fold_multi)
        .patterns(&[Pattern::new(
            "ElideUnitDimsInMultiDimReduction",
            "Drops reduced dimensions that all have size 1, and joins the rest to the accumulator with an arith op.",
            elide_unit_dims,
        )]);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    require!(result == source.element(), "element-type", "reducing {source} gives its element type, not {result}");
    require!(source.rank() <= 1, "rank", "the vector may have at most one dimension, but is {source}");
    verify_kind(ir, op, result)
}

/// MLIR's verifier passes over entries of `reduction_dims` that repeat, or that name no dimension.
pub fn is_reduced(ir: &Ir, op: Op, dim: usize) -> bool {
    ir.ints(op, "reduction_dims").contains(&(dim as i64))
}

/// Unlike its siblings, the op does not hold its kind to its element type.
fn verify_multi(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let kept = dims(source).into_iter().enumerate().filter(|&(index, _)| !is_reduced(ir, op, index));
    let kept: Dims = kept.map(|(_, dim)| dim).collect();
    let expected = vector_or_scalar(&kept, source.element());
    let result = ir.result_type(op);
    require!(result == expected, "result-type", "reducing these dimensions of {source} gives {expected}, not {result}");
    Ok(())
}

/// MLIR flags each entry of `reduction_dims` in a small vector on the stack, without looking at its size.
fn require_harmless_dims(rw: &mut Rewriter, op: Op) -> Match {
    // These entries land in the vector's own storage, or in its size and capacity, which nothing reads again.
    let harmless = -16..(rw.operand_type(op, 0).rank() as i64).max(40);
    if rw.ints(op, "reduction_dims").iter().all(|dim| harmless.contains(dim)) {
        return Ok(());
    }
    Err(rw.undefined(&REDUCTION_DIM_OUT_OF_RANGE, "it writes outside its list of reduced dimensions"))
}

fn fold_multi(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if rw.operand_type(op, 0).rank() != 1 {
        return None;
    }
    require_harmless_dims(rw, op).ok()?;
    if is_reduced(rw, op, 0) || rw.avoids(&NO_REDUCTION_DIMS) {
        return None;
    }
    Some(rw.operand(op, 0).into())
}

/// What a pattern replaces: a reduction, or else the `vector.mask` around it.
struct Root {
    op: Op,
    mask: Option<Value>,
}

impl Root {
    /// New ops go before the root.
    fn enter(rw: &mut Rewriter, reduction: Op) -> Root {
        let masking = masking_op(rw, reduction);
        let op = masking.unwrap_or(reduction);
        rw.insert_at(rw.before(op));
        Root { op, mask: masking.map(|masking| rw.operand(masking, 0)) }
    }
}

fn first_element(rw: &mut Rewriter, vector: Value) -> Value {
    rw.value(extract_at(vector, &vec![0; rw.ty(vector).rank()]))
}

/// The reduction's kind on two values, folded if it can be.
fn combine(rw: &mut Rewriter, op: Op, lhs: Value, rhs: Value) -> Value {
    let ty = rw.ty(lhs);
    let def = CombiningKind::of(rw, op).arith_op(ty.element());
    if !(def.operands[0].constraint.accepts)(ty) {
        rw.may_break(&UNIT_REDUCTION_TYPE);
    }
    let mut draft = def.draft().operands([lhs, rhs]).result(ty);
    if def.attr_named("fastmath").is_some() {
        draft.set_attr("fastmath", rw.probe(op).attr("fastmath"));
    }
    rw.value_or_fold(draft)
}

fn select(rw: &mut Rewriter, mask: Option<Value>, combined: Value, passthru: Value) -> Value {
    let Some(mask) = mask else { return combined };
    // MLIR gives it the location of the combined value, which a fold may have found elsewhere.
    rw.locate_at_value(combined);
    rw.value(arith::SELECT.draft().operands([mask, combined, passthru]))
}

fn elide_single_element(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let dim = dims(rw.ty(source)).first().copied().unwrap_or(Dim::UNIT);
    ensure!(dim.size == 1, "the vector has more than one element");
    ensure!(!dim.is_scalable || !rw.avoids(&SCALABLE_UNIT_REDUCTION), "the vector has vscale elements");
    let root = Root::enter(rw, op);
    let acc = rw.optional(op, "acc");
    if acc.is_none() && has_partial_outer_mask(rw, op) {
        ensure!(!rw.avoids(&MASKED_SINGLE_ELEMENT), "the element may be masked off");
    }
    let mask = root.mask.map(|mask| first_element(rw, mask));
    let mut result = first_element(rw, source);
    if let Some(acc) = acc {
        let combined = combine(rw, op, result, acc);
        result = select(rw, mask, combined, acc);
    }
    rw.replace(root.op, &[result]);
    Ok(())
}

fn elide_unit_dims(rw: &mut Rewriter, op: Op) -> Match {
    require_harmless_dims(rw, op)?;
    let source = rw.operand(op, 0);
    let reduced = dims(rw.ty(source)).into_iter().enumerate().filter(|&(index, _)| is_reduced(rw, op, index));
    let reduced: Dims = reduced.map(|(_, dim)| dim).collect();
    ensure!(reduced.iter().all(|dim| dim.size == 1), "a reduced dimension has more than one element");
    if reduced.iter().any(|dim| dim.is_scalable) {
        ensure!(!rw.avoids(&SCALABLE_UNIT_REDUCTION), "a reduced dimension has vscale elements");
    }
    let root = Root::enter(rw, op);
    let dest = rw.result_type(op);
    let drop_reduced_dims = |rw: &mut Rewriter, vector: Value| {
        if !dest.is_vector() {
            return first_element(rw, vector);
        }
        rw.value(shape_cast(vector, dest.with_element(rw.ty(vector).element())))
    };
    let mask = root.mask.map(|mask| drop_reduced_dims(rw, mask));
    let elements = drop_reduced_dims(rw, source);
    let acc = rw.operand(op, 1);
    let combined = combine(rw, op, acc, elements);
    let passthru = if has_partial_outer_mask(rw, op) && rw.avoids(&MASKED_UNIT_DIMS) { acc } else { elements };
    let result = select(rw, mask, combined, passthru);
    rw.replace(root.op, &[result]);
    Ok(())
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    let mask = outer_mask(m, op)?;
    let combiner = Combiner::of(m, op)?;
    let neutral = combiner.kind.neutral(m.ir.result_type(op));
    let mut total = m.ir.optional(op, "acc").map(|acc| m.get(acc)).transpose()?;
    let combiner = combiner.in_any_order(source.elements().len() + usize::from(total.is_some()));
    // As in the lowering to LLVM, a sum starts from 0.0. Other neutral values may be what `nnan` or `ninf` rules out.
    if total.is_none() && combiner.is_float_sum() {
        total = Some(neutral.clone());
    }
    m.burn(source.elements().len() as u64)?;
    each_index(&source.shape, &mut |index| {
        let element = match Lane::at(mask.as_deref(), index)? {
            Lane::On => source.at(index)?,
            Lane::Off => return Ok(()),
            Lane::Poison => &Datum::Poison,
        };
        total = Some(match &total {
            Some(total) => combiner.combine(m, total, element)?,
            None => element.clone(),
        });
        Evaluated::Ok(())
    })?;
    let mut results: Data = smallvec![total.unwrap_or(neutral)];
    combiner.finish(m, &mut results);
    Ok(results)
}

fn evaluate_multi(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let source = m.tensor(ir.operand(op, 0))?;
    let mask = outer_mask(m, op)?;
    let combiner = Combiner::of(m, op)?;
    let mut totals = accumulator(m, ir.operand(op, 1))?;
    let combiner = combiner.in_any_order(source.elements().len() / totals.elements().len().max(1) + 1);
    let kept: Vec<_> = (0..source.shape.len()).filter(|&dim| !is_reduced(ir, op, dim)).collect();
    m.burn(source.elements().len() as u64)?;
    each_index(&source.shape, &mut |index| {
        let total = totals.at_mut(&Vec::from_iter(kept.iter().map(|&dim| index[dim])))?;
        match Lane::at(mask.as_deref(), index)? {
            Lane::On => *total = combiner.combine(m, total, source.at(index)?)?,
            Lane::Off => {}
            Lane::Poison => *total = Datum::Poison,
        }
        Evaluated::Ok(())
    })?;
    combiner.finish(m, totals.elements_mut());
    Ok(smallvec![accumulated(totals, ir.result_type(op))])
}

/// A copy to update, in which a scalar has no dimensions.
pub fn accumulator(m: &mut Machine, acc: Value) -> Evaluated<Tensor> {
    if m.ir.ty(acc).is_shaped() { m.copy_of(acc) } else { Ok(Tensor::new(Vec::new(), vec![m.get(acc)?])) }
}

/// The way back from [`accumulator`], to a value of that type.
pub fn accumulated(totals: Tensor, ty: Type) -> Datum {
    match totals.elements() {
        [total] if !ty.is_vector() => total.clone(),
        _ => totals.into(),
    }
}
