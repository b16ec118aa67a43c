//! Picking and interleaving the elements of vectors.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine};
use smallvec::smallvec;

use crate::constraints::{VECTOR, VECTOR_WITH_DIMENSIONS};
use crate::dims::{dims, vector_of};
use crate::elements::{FIXED_VECTOR, result_of};
use crate::position::{is_valid_index, verify_element_types};

ops! {
    SHUFFLE = OpDef::new("vector.shuffle", "Picks entries of the leading dimension of two vectors, numbered across both.")
        .operands(&[one("v1", &FIXED_VECTOR), one("v2", &FIXED_VECTOR)])
        .results(&[one("vector", &VECTOR_WITH_DIMENSIONS)])
        .attrs(&[attr("mask", &I64_LIST_ATTR)])
        .pure()
        .format("operands $mask attr-dict `:` type(operands)")
        .verify(verify)
        .infer(shuffled_type)
        .semantics(&Semantics::new(shuffle));

    INTERLEAVE = OpDef::new("vector.interleave", "Takes elements from two vectors in turn, along the last dimension.")
        .operands(&[one("lhs", &VECTOR), one("rhs", &VECTOR)])
        .results(&[one("result", &VECTOR_WITH_DIMENSIONS)])
        .ties(&[Tie::Same(&["lhs", "rhs"]), Tie::derived("result", "lhs", doubled)])
        .pure()
        .format("$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)")
        .semantics(&Semantics::new(interleave));

    DEINTERLEAVE = OpDef::new("vector.deinterleave", "Splits the last dimension of a vector into its even and its odd elements.")
        .operands(&[one("source", &VECTOR_WITH_DIMENSIONS)])
        .results(&[one("res1", &VECTOR_WITH_DIMENSIONS), one("res2", &VECTOR_WITH_DIMENSIONS)])
        .ties(&[Tie::Same(&["res1", "res2"]), Tie::derived("res1", "source", halved)])
        .pure()
        .format("$source attr-dict `:` type($source) `->` type($res1)")
        .result_names(&["res1", "res2"])
        .verify(|ir, op| {
            let source = ir.operand_type(op, 0);
            require!(source.shape().last().is_some_and(|size| size % 2 == 0), "odd-size", "the last dimension of {source} must be even");
            Ok(())
        })
        .semantics(&Semantics::new(deinterleave));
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
