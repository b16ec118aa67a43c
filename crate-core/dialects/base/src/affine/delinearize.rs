//! `affine.delinearize_index`.

use crease_engine::eval::Static;
use crease_engine::ir::affine::AffineOp;

use super::basis::{self, Basis, DYNAMIC_SIZES, STATIC_SIZES};
use super::linearize::Joined;
use super::preconditions::basis_is_positive;
use super::{LINEARIZE_INDEX, defects, evaluate, preconditions};
use crate::arith;
use crate::prelude::*;

ops! {
    DELINEARIZE_INDEX = OpDef::new("affine.delinearize_index", "Splits an index into its coordinates in a grid of given sizes.")
        .operands(&[one("linear_index", &INDEX), DYNAMIC_SIZES])
        .results(&[variadic("multi_index", &INDEX)])
        .attrs(&[STATIC_SIZES])
        .pure()
        .custom(parse, print)
        .verify(verify)
        .fold("Makes constant sizes static, splits a constant index, and drops a split into one part.", fold)
        .patterns(&[
            Pattern::new(
                "CancelDelinearizeOfLinearizeDisjointExactTail",
                "Takes the last coordinates straight from a disjoint linearize_index that ends in the same sizes.",
                cancel_tail,
            ),
            Pattern::new("DropUnitExtentBasis", "Replaces each coordinate whose size is 1 by 0.", drop_units),
            Pattern::new(
                "SplitDelinearizeSpanningLastLinearizeArg",
                "Splits the last operand of a disjoint linearize_index on its own, where the last sizes multiply to its size.",
                split_last,
            ),
        ])
        .semantics(
            &Semantics::new(evaluate::delinearize)
                .precondition(preconditions::basis_is_positive)
                .deduction(preconditions::claim_coordinate)
                .encoding(super::encode::delinearize),
        );
}

/// Inserts a `delinearize_index`, and gives its results.
pub(super) fn split(rw: &mut Rewriter, index: Value, sizes: &[Option<Mixed>]) -> Values {
    let draft = DELINEARIZE_INDEX.draft().operand(index).results(&vec![Type::index(); sizes.len()]);
    let op = rw.create(basis::with_basis(draft, sizes));
    rw.results(op)
}

pub(super) fn basis_of(ir: &Ir, op: Op) -> Match<Basis> {
    basis::padded(ir, op, ir.result_count(op))
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let index = p.operand()?;
    draft.push_group(&[p.resolve(index, Type::index())?]);
    p.expect("into")?;
    basis::parse(p, draft)?;
    draft.results = p.type_list()?.into();
    Ok(())
}

pub(super) fn print(p: &mut OpPrinter, op: Op) {
    let index = p.ir.operand(op, 0);
    basis::print(p.text(" ").value(index).text(" into "), op);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    basis::verify(ir, op, ir.result_count(op))?;
    basis_is_positive(ir, op, &Static(ir))
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if let Some(folded) = basis::fold(rw, op) {
        return Some(folded);
    }
    let index = rw.operand(op, 0);
    let inner_parts = rw.result_count(op).checked_sub(1)?;
    if inner_parts == 0 {
        return Some(index.into());
    }
    let sizes = basis::static_sizes(rw, op)?;
    let mut rest = *basis::numbers(rw, &[index])?.first()?;
    let mut parts = Vec::new();
    for size in sizes.take(inner_parts) {
        let Some(remainder) = rest.checked_rem(size) else {
            rw.crash(&defects::BASIS_MADE_STATIC, &format!("it divides {rest} by the size {size}"));
            return None;
        };
        parts.push(if remainder < 0 { remainder.wrapping_add(size) } else { remainder });
        rest = AffineOp::FloorDiv.evaluate(rest, size)?;
    }
    Some(Folded::all(parts.into_iter().chain([rest]).rev().map(Attr::index)))
}

fn drop_units(rw: &mut Rewriter, op: Op) -> Match {
    let sizes = basis_of(rw, op)?;
    let kept: Basis = sizes.iter().copied().filter(|&size| !basis::is_unit(rw, size)).collect();
    ensure!(kept.len() < sizes.len(), "no size is 1");
    let zero = rw.value(arith::index_constant(0));
    let mut parts = if kept.is_empty() { Values::new() } else { split(rw, rw.operand(op, 0), &kept) }.into_iter();
    let part = |&size: &Option<Mixed>| if basis::is_unit(rw, size) { zero } else { parts.next().unwrap_or(zero) };
    let results: Values = sizes.iter().map(part).collect();
    rw.replace(op, &results);
    Ok(())
}

/// The disjoint `linearize_index` that gives the index.
fn source(ir: &Ir, op: Op) -> Match<(Op, Joined)> {
    let source = ir.made_by(ir.operand(op, 0), &LINEARIZE_INDEX).ok_or("the index is not from a linearize_index")?;
    let joined = Joined::of(ir, source)?;
    ensure!(joined.is_disjoint, "the linearize_index is not disjoint");
    Ok((source, joined))
}

/// Joins all but the last `dropped` parts of the source again, and splits that by `sizes`.
fn split_front(rw: &mut Rewriter, op: Op, dropped: usize, sizes: &[Option<Mixed>]) -> Match<Values> {
    let (source, mut joined) = source(rw, op)?;
    joined.parts.truncate(joined.parts.len() - dropped);
    rw.locate_at(source);
    let front = rw.value(joined.draft());
    rw.locate_at(op);
    Ok(split(rw, front, sizes))
}

fn cancel_tail(rw: &mut Rewriter, op: Op) -> Match {
    let (_, joined) = source(rw, op)?;
    let sizes = basis_of(rw, op)?;
    let pairs = joined.parts.iter().rev().zip(sizes.iter().rev());
    let shared = pairs.take_while(|(part, size)| size.is_some() && part.size == **size).count();
    ensure!(shared > 0, "the last sizes differ");
    let (front, back) = joined.parts.split_at(joined.parts.len() - shared);
    let front_sizes = &sizes[..sizes.len() - shared];
    let mut results = match (front, front_sizes) {
        ([], []) => Values::new(),
        ([part], [None]) if part.size.is_none() => Values::from_elem(part.index, 1),
        _ => split_front(rw, op, shared, front_sizes)?,
    };
    results.extend(back.iter().map(|part| part.index));
    rw.replace(op, &results);
    Ok(())
}

fn split_last(rw: &mut Rewriter, op: Op) -> Match {
    let (_, joined) = source(rw, op)?;
    let sizes = basis_of(rw, op)?;
    let number = |size: &Option<Mixed>| (*size)?.attr()?.as_i64();
    let last = joined.parts.last().ok_or("the linearize_index has no operands")?;
    let target = number(&last.size).ok_or("the last size of the linearize_index is not static")?;
    let products = sizes.iter().rev().map_while(number).scan(1i64, |product, size| {
        *product = product.wrapping_mul(size);
        Some(*product)
    });
    let spanned = (1..).zip(products).find(|&(_, product)| product >= target);
    let Some((count @ 2.., _)) = spanned.filter(|&(_, product)| product == target) else {
        return Err("no two or more last sizes multiply to the last size of the linearize_index");
    };
    let (front, back) = sizes.split_at(sizes.len() - count);
    let mut results = split_front(rw, op, 1, front)?;
    results.extend(split(rw, last.index, back));
    rw.replace(op, &results);
    Ok(())
}
