//! Reading and writing one element.

use crease_engine::rewrite::effects;

use super::create::yielded_element;
use super::{CAST, FROM_ELEMENTS, GENERATE, defects, evaluate, preconditions};
use crate::arith;
use crate::common::destination::DestinationStyle;
use crate::common::preconditions::{ResultSizes, sized};
use crate::prelude::*;

ops! {
    EXTRACT = OpDef::new("tensor.extract", "Reads one element of a tensor.")
        .operands(&[one("tensor", &RANKED_TENSOR), variadic("indices", &INDEX)])
        .results(&[one("result", &ANY)])
        .ties(&[Tie::derived("result", "tensor", Type::element)])
        .pure()
        .format("$tensor `[` $indices `]` attr-dict `:` type($tensor)")
        .result_names(&["extracted"])
        .verify(|ir, op| verify_index_count(ir, op, "tensor"))
        .fold("Gives an element of a constant, or the one that was put at these constant indices.", fold_extract)
        .patterns(&[
            Pattern::new("ExtractFromTensorGenerate", "Computes the one element, in place of reading it from a generated tensor.", from_generate),
            Pattern::new("ExtractElementFromIndexCast", "Reads the element before an index cast, and casts it alone.", from_index_cast),
            Pattern::new("ExtractFromTensorCast", "Reads from the source of a cast, if that is ranked.", from_cast),
        ])
        .semantics(
            &Semantics::new(evaluate::extract)
                .compile(crate::common::compile::extract)
                .precondition(preconditions::is_in_bounds)
                .encoding(super::encode::extract),
        );

    INSERT = OpDef::new("tensor.insert", "Gives a copy of a tensor with one element replaced.")
        .operands(&[one("scalar", &ANY), one("dest", &RANKED_TENSOR), variadic("indices", &INDEX)])
        .results(&[one("result", &RANKED_TENSOR)])
        .ties(&[Tie::Same(&["dest", "result"]), Tie::derived("scalar", "dest", Type::element)])
        .pure()
        .interfaces(&[
            &DestinationStyle { inits: "dest", absorbs_casts: true },
            &ResultSizes(preconditions::updated_sizes),
        ])
        .format("$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)")
        .result_names(&["inserted"])
        .verify(|ir, op| verify_index_count(ir, op, "dest"))
        .fold("Drops the insertion of a constant into a splat of that constant.", |rw, op| {
            let scalar = rw.operand_constant(op, 0)?;
            let dest = rw.operand_constant(op, 1)?;
            (splat_element(dest)? == scalar).then(|| dest.into())
        })
        .semantics(&sized(evaluate::insert).encoding(super::encode::insert));
}

fn verify_index_count(ir: &Ir, op: Op, tensor: &str) -> Fallible {
    let ty = ir.ty(ir.named(op, tensor));
    let given = ir.group_range(op, "indices").len();
    require!(given == ty.rank(), "index-count", "{ty} needs an index for each dimension, but the op has {given}");
    Ok(())
}

fn splat_element(literal: Attr) -> Option<Attr> {
    literal.as_dense().filter(|dense| dense.is_splat())?.element(0)
}

/// The row-major position of an element. Indices need not be in bounds.
fn flat_index(shape: &[i64], indices: &[i64]) -> i64 {
    shape.iter().zip(indices).fold(0, |flat, (&size, &index)| flat.wrapping_mul(size).wrapping_add(index))
}

fn literal_element(literal: Attr, indices: &[i64]) -> Option<Attr> {
    let ty = literal.ty()?;
    if !ty.shape().iter().zip(indices).all(|(&size, index)| (0..size).contains(index)) {
        return None;
    }
    let AttrKind::Sparse { indices: listed, values, .. } = literal.kind() else {
        return literal.as_dense()?.element(flat_index(ty.shape(), indices) as u64);
    };
    match listed.as_dense()?.to_i64s()?.chunks(indices.len().max(1)).position(|entry| entry == indices) {
        Some(entry) => values.as_dense()?.element(entry as u64),
        None => splat_element(Attr::dense(ty, vec![0; crease_engine::ir::Dense::element_size(ty)])),
    }
}

fn fold_extract(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let tensor = rw.operand(op, 0);
    let literal = rw.operand_constant(op, 0);
    if let Some(element) = literal.and_then(splat_element) {
        return Some(element.into());
    }
    let constant_indices = |op| rw.group(op, "indices").iter().map(|&index| rw.constant_int(index)).collect();
    let indices: Option<Vec<i64>> = constant_indices(op);
    let indices = indices?;
    if let Some(literal) = literal {
        return literal_element(literal, &indices).map(Folded::from);
    }
    if let Some(maker) = rw.made_by(tensor, &FROM_ELEMENTS) {
        // MLIR computes this position in 32 bits.
        let position = usize::try_from(flat_index(rw.ty(tensor).shape(), &indices) as i32).ok()?;
        return rw.operands(maker).get(position).map(|&element| element.into());
    }
    let insert = rw.made_by(tensor, &INSERT)?;
    (constant_indices(insert) == Some(indices)).then(|| rw.operand(insert, 0).into())
}

/// Whether anything that can run after `first` and before `last` may write to memory.
fn may_write_between(ir: &Ir, first: Op, last: Op) -> bool {
    let Some(outer) = ir.ancestors(last).find(|&outer| ir.block(outer) == ir.block(first)) else { return true };
    let mut between = std::iter::successors(ir.next_op(first), |&op| ir.next_op(op).filter(|_| op != outer));
    !between.all(|op| {
        effects::all_effects(ir, op, &|_, effects| {
            effects.iter().all(|effect| !effect.kind.intersects(EffectKind::WRITE | EffectKind::FREE))
        })
    })
}

fn from_generate(rw: &mut Rewriter, op: Op) -> Match {
    let generate = rw.made_by(rw.operand(op, 0), &GENERATE).ok_or("the tensor is not generated")?;
    ensure!(effects::would_be_dead(rw, generate), "generating the tensor has side effects");
    let may_be_stale = !effects::has_no_effects(rw, generate) && may_write_between(rw, generate, op);
    ensure!(!may_be_stale || !rw.avoids(&defects::STALE_GENERATE), "the memory that the body reads may have changed");
    let body = rw.body(generate);
    let mut mapping = Mapping::default();
    mapping.map_all(&rw.args(body), &rw.group(op, "indices"));
    for inner in rw.ops(body).filter(|&inner| inner != rw.terminator(body)).collect::<Vec<_>>() {
        rw.clone_op(inner, &mut mapping);
    }
    rw.replace(op, &[mapping.get(yielded_element(rw, generate))]);
    Ok(())
}

fn extract_like(ir: &Ir, op: Op, tensor: Value) -> Match<Draft> {
    ensure!(ir.ty(tensor).is_ranked(), "the source of the cast is unranked");
    Ok(EXTRACT.draft().operand(tensor).group(&ir.group(op, "indices")))
}

fn from_index_cast(rw: &mut Rewriter, op: Op) -> Match {
    let cast = rw.made_by(rw.operand(op, 0), &arith::INDEX_CAST).ok_or("the tensor is not an index cast")?;
    let element = rw.value(extract_like(rw, op, rw.operand(cast, 0))?);
    rw.replace_with(op, arith::INDEX_CAST.draft().operand(element).result(rw.result_type(op)));
    Ok(())
}

fn from_cast(rw: &mut Rewriter, op: Op) -> Match {
    let cast = rw.made_by(rw.operand(op, 0), &CAST).ok_or("the tensor is not a cast")?;
    rw.replace_with(op, extract_like(rw, op, rw.operand(cast, 0))?);
    Ok(())
}
