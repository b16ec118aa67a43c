//! Picking and interleaving the elements of vectors.

use crease_base::common::encode::move_all;
use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::eval::{Datum, Evaluated, Machine};
use crease_engine::ir::Dense;
use smallvec::smallvec;

use crate::broadcast::{broadcast, splat_source};
use crate::constraints::{VECTOR, VECTOR_WITH_DIMENSIONS};
use crate::dims::{dims, vector_of};
use crate::elements::{FIXED_VECTOR, can_list_elements, result_of};
use crate::position::{element_count, is_valid_index, verify_element_types};
use crate::rearrange::dense_constant;

ops! {
    SHUFFLE = OpDef::new("vector.shuffle", "Picks entries of the leading dimension of two vectors, numbered across both.")
        .operands(&[one("v1", &FIXED_VECTOR), one("v2", &FIXED_VECTOR)])
        .results(&[one("vector", &VECTOR_WITH_DIMENSIONS)])
        .attrs(&[attr("mask", &I64_LIST_ATTR)])
        .pure()
        .format("operands $mask attr-dict `:` type(operands)")
        .verify(verify)
        .infer(shuffled_type)
        .fold("Gives an operand that the mask picks whole, or shuffles constants.", fold)
        .patterns(&[
            Pattern::new("ShuffleSplat", "Turns a shuffle of two splats of one scalar into a splat.", merge_splats),
            Pattern::new("ShuffleInterleave", "Turns a shuffle that takes from both vectors in turn into an interleave.", to_interleave),
            Pattern::new("Canonicalize0DShuffleOp", "Turns a shuffle that picks one 0-d vector into a broadcast.", pick_rank_zero),
        ])
        .semantics(&Semantics::new(shuffle).encoding(move_all));

    INTERLEAVE = OpDef::new("vector.interleave", "Takes elements from two vectors in turn, along the last dimension.")
        .operands(&[one("lhs", &VECTOR), one("rhs", &VECTOR)])
        .results(&[one("result", &VECTOR_WITH_DIMENSIONS)])
        .ties(&[Tie::Same(&["lhs", "rhs"]), Tie::derived("result", "lhs", doubled)])
        .pure()
        .format("$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)")
        .semantics(&Semantics::new(interleave).encoding(move_all));

    DEINTERLEAVE = OpDef::new("vector.deinterleave", "Splits the last dimension of a vector into its even and its odd elements.")
        .operands(&[one("source", &VECTOR_WITH_DIMENSIONS)])
        .results(&[one("res1", &VECTOR_WITH_DIMENSIONS), one("res2", &VECTOR_WITH_DIMENSIONS)])
        // The parser gives both results the type that is written. Inference has only the source to go by.
        .ties(&[Tie::Same(&["res1", "res2"]), Tie::derived("res1", "source", halved), Tie::derived("res2", "source", halved)])
        .pure()
        .format("$source attr-dict `:` type($source) `->` type($res1)")
        .result_names(&["res1", "res2"])
        .verify(|ir, op| {
            let source = ir.operand_type(op, 0);
            require!(source.shape().last().is_some_and(|size| size % 2 == 0), "odd-size", "the last dimension of {source} must be even");
            Ok(())
        })
        .semantics(&Semantics::new(deinterleave).encoding(move_all));
}

/// How many entries an operand of a shuffle offers. A 0-d vector counts as one.
fn leading_size(shape: &[i64]) -> i64 {
    shape.first().copied().unwrap_or(1)
}

fn shuffled_type(ir: &Ir, op: Op) -> Fallible<Types> {
    let first = ir.operand_type(op, 0);
    let length = ir.ints(op, "mask").len();
    require!(first.is_vector(), "operand-type", "a shuffle takes vectors, not {first}");
    require!(length > 0, "mask-length", "the mask must not be empty");
    let shape = [&[length as i64], first.shape().get(1..).unwrap_or_default()].concat();
    Ok(smallvec![Type::vector(&shape, first.element())])
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let first = ir.operand_type(op, 0);
    let second = ir.operand_type(op, 1);
    verify_element_types(first, second)?;
    require!(
        first.shape().get(1..) == second.shape().get(1..),
        "shape",
        "{first} and {second} may differ only in the size of their leading dimension"
    );
    let count = leading_size(first.shape()).wrapping_add(leading_size(second.shape()));
    for &index in ir.ints(op, "mask") {
        require!(
            is_valid_index(index, count.max(0)),
            "index-bounds",
            "the mask has {index}, which is none of the operands' {count} entries, and is not -1 for poison"
        );
    }
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let first = rw.operand(op, 0);
    let second = rw.operand(op, 1);
    let first_count = *rw.ty(first).shape().first()?;
    let second_count = *rw.ty(second).shape().first()?;
    let mask = rw.ints(op, "mask");
    if mask.iter().copied().eq(0..first_count) {
        return Some(first.into());
    }
    if mask.iter().copied().eq(first_count..first_count.saturating_add(second_count)) {
        return Some(second.into());
    }
    let constants = [rw.constant(first)?, rw.constant(second)?];
    if constants.into_iter().all(ub::is_poison) {
        return Some(ub::poison_attr().into());
    }
    let is_foldable = |constant: Attr| ub::is_poison(constant) || constant.as_dense().is_some();
    if rw.ty(first).rank() != 1 || !constants.into_iter().all(is_foldable) {
        return None;
    }
    let first = literal_or_poison(rw, first)?;
    let second = literal_or_poison(rw, second)?;
    // MLIR puts the first number that it has in each place that is poison.
    let filler = first.as_ref().or(second.as_ref())?.element_bytes(0)?;
    let mut bytes = Vec::new();
    for &index in mask {
        let (source, index) = if index < first_count { (&first, index) } else { (&second, index - first_count) };
        bytes.extend_from_slice(match source {
            Some(literal) if index >= 0 => literal.element_bytes(index as u64)?,
            _ => filler,
        });
    }
    Some(Attr::dense(rw.result_type(op), bytes).into())
}

/// The elements of a constant operand, or `Some(None)` if it is poison.
fn literal_or_poison(rw: &mut Rewriter, vector: Value) -> Option<Option<Dense>> {
    if ub::is_poison(rw.constant(vector)?) {
        return Some(None);
    }
    if can_list_elements(rw, rw.ty(vector)) { dense_constant(rw, vector).map(Some) } else { None }
}

/// For an op whose result has only elements of its first two operands.
pub fn merge_splats(rw: &mut Rewriter, op: Op) -> Match {
    let scalar = splat_source(rw, rw.operand(op, 0)).ok_or("the first operand is not a broadcast of a scalar")?;
    ensure!(splat_source(rw, rw.operand(op, 1)) == Some(scalar), "the second operand does not repeat that scalar");
    rw.replace_with(op, broadcast(scalar, rw.result_type(op)));
    Ok(())
}

fn to_interleave(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand_type(op, 0);
    ensure!(rw.result_type(op).rank() == 1, "the result has several dimensions");
    ensure!(rw.operand_type(op, 1) == source, "the operands differ in size");
    let count = element_count(source);
    let in_turn = (0..count).flat_map(|index| [index, count.wrapping_add(index)]);
    ensure!(rw.ints(op, "mask").iter().copied().eq(in_turn), "the mask does not take all elements in turn");
    rw.replace_with(op, INTERLEAVE.draft().operands(rw.operands(op)));
    Ok(())
}

fn pick_rank_zero(rw: &mut Rewriter, op: Op) -> Match {
    ensure!(rw.operand_type(op, 0).rank() == 0, "the operands are not 0-d");
    let &[index] = rw.ints(op, "mask") else { return Err("the mask picks several elements") };
    rw.replace_with(op, broadcast(rw.operand(op, usize::from(index != 0)), rw.result_type(op)));
    Ok(())
}

fn with_last_size(ty: Type, resize: fn(i64) -> i64) -> Type {
    let mut dims = dims(ty);
    let Some(last) = dims.last_mut() else { return ty };
    last.size = resize(last.size);
    vector_of(&dims, ty.element())
}

fn doubled(ty: Type) -> Type {
    if ty.rank() == 0 { Type::vector(&[2], ty.element()) } else { with_last_size(ty, |size| size.wrapping_mul(2)) }
}

fn halved(ty: Type) -> Type {
    with_last_size(ty, |size| (size / 2).max(1))
}

fn shuffle(m: &mut Machine, op: Op) -> Evaluated {
    let first = m.tensor(m.ir.operand(op, 0))?;
    let second = m.tensor(m.ir.operand(op, 1))?;
    let mask = m.ir.ints(op, "mask");
    let first_count = leading_size(&first.shape);
    let shuffled = m.generate(m.ir.result_type(op).shape(), &mut |_, index| {
        let picked = index.first().and_then(|&entry| mask.get(entry as usize));
        let Some(&picked @ 0..) = picked else { return Ok(Datum::Poison) };
        let (source, entry) = if picked < first_count { (&first, picked) } else { (&second, picked - first_count) };
        let index = if source.shape.is_empty() { Vec::new() } else { [&[entry], &index[1..]].concat() };
        source.at(&index).cloned()
    })?;
    Ok(smallvec![shuffled])
}

fn interleave(m: &mut Machine, op: Op) -> Evaluated {
    let lhs = m.tensor(m.ir.operand(op, 0))?;
    let rhs = m.tensor(m.ir.operand(op, 1))?;
    let pairs = lhs.elements().iter().zip(rhs.elements());
    result_of(m, op, &pairs.flat_map(|(left, right)| [left.clone(), right.clone()]).collect::<Vec<_>>())
}

fn deinterleave(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    let every_second = |first: usize| source.elements().iter().skip(first).step_by(2).cloned().collect::<Vec<_>>();
    let mut halves = result_of(m, op, &every_second(0))?;
    halves.extend(result_of(m, op, &every_second(1))?);
    Ok(halves)
}
