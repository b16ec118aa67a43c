//! Taking a memref apart into its buffer, offset, sizes and strides, and putting one together from them.

use crease_engine::ir::strided::Strided;

use super::casts::{CAST, replace_and_cast_back, replace_casting};
use super::defects::{REINTERPRET_CONSTANT, REINTERPRET_SAME_TYPE};
use super::layout::{STRIDED_MEMREF, require_same_element, require_same_space};
use super::subview::SUBVIEW;
use super::{evaluate, preconditions};
use crate::arith;
use crate::common::mixed::{self, DYNAMIC_INDEX_LIST};
use crate::common::preconditions::{ResultSizes, sized};
use crate::common::slices::{self, OFFSETS, SIZES, STRIDES, Slice};
use crate::prelude::*;

static EXTRACTION: OpDef = OpDef::FAMILY.pure().format("$source `:` type($source) `->` type(results) attr-dict");

ops! {
    EXTRACT_ALIGNED_POINTER_AS_INDEX = EXTRACTION
        .named("memref.extract_aligned_pointer_as_index", "Gives the address of a memref's buffer.")
        .operands(&[one("source", &MEMREF)])
        .results(&[one("aligned_pointer", &INDEX)])
        .result_names(&["intptr"])
        .semantics(&Semantics::new(evaluate::aligned_pointer));

    EXTRACT_STRIDED_METADATA = EXTRACTION
        .named("memref.extract_strided_metadata", "Gives a memref's buffer, offset, sizes and strides.")
        .operands(&[one("source", &STRIDED_MEMREF)])
        .results(&[one("base_buffer", &RANKED_MEMREF), one("offset", &INDEX), SIZES, STRIDES])
        .result_names(&["base_buffer", "offset", "sizes"])
        .name_value(|ir, op, value| (ir.position(value) == 2 + ir.operand_type(op, 0).rank()).then(|| "strides".into()))
        .infer(|ir, op| {
            let source = ir.operand_type(op, 0);
            let buffer = Type::memref(Some(&[]), source.element(), None, source.memory_space());
            Ok(std::iter::once(buffer).chain(std::iter::repeat_n(Type::index(), 1 + 2 * source.rank())).collect())
        })
        .fold("Gives users the numbers that the type states as constants, and looks through a cast.", fold_extraction)
        .semantics(&Semantics::new(evaluate::metadata).deduction(preconditions::claim_extracted_size));

    REINTERPRET_CAST = OpDef::new("memref.reinterpret_cast", "Views a buffer with a new offset, sizes and strides.")
        .operands(&[one("source", &MEMREF), OFFSETS, SIZES, STRIDES])
        .results(&[one("result", &STRIDED_MEMREF)])
        .attrs(slices::ATTRS)
        .pure()
        .directives(&[&DYNAMIC_INDEX_LIST])
        .format(
            "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) \
             `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) \
             `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) \
             attr-dict `:` type($source) `to` type($result)",
        )
        .result_names(&["reinterpret_cast"])
        .verify(verify_reinterpretation)
        .fold("Skips a view that it overrides anyway, and drops itself if it keeps a static type.", fold_reinterpretation)
        .patterns(&[
            Pattern::new(
                "ReinterpretCastOpExtractStridedMetadataFolder",
                "Reinterprets a memref rather than its extracted buffer, or gives the memref if nothing changes.",
                skip_extraction,
            ),
            Pattern::new(
                "ReinterpretCastOpConstantFolder",
                "Makes a constant offset, sizes and strides static, and casts back to the old type.",
                inline_constants,
            ),
        ])
        .semantics(&sized(evaluate::reinterpret))
        .interfaces(&[&ResultSizes(preconditions::reinterpreted_sizes)]);
}

/// A memref's offset, sizes and strides, in that order.
pub(super) fn stated_numbers(ty: Type) -> Vec<i64> {
    Strided::of(ty).map_or_else(Vec::new, |layout| [&[layout.offset], ty.shape(), &layout.strides].concat())
}

/// What a reinterpretation is given, in the order of [`stated_numbers`].
pub(super) fn given_numbers(ir: &Ir, op: Op) -> Vec<Mixed> {
    let Slice { offsets, sizes, strides } = Slice::of(ir, op);
    [offsets, sizes, strides].concat()
}

/// Makes static each number that the type states, or that is a constant.
fn most_static(ir: &Ir, ty: Type, numbers: impl IntoIterator<Item = Mixed>) -> Vec<Mixed> {
    let known = |(number, stated)| match stated {
        DYNAMIC => ir.constant_int(number).map_or(number, Mixed::index),
        _ => Mixed::index(stated),
    };
    numbers.into_iter().zip(stated_numbers(ty)).map(known).collect()
}

fn extracted_numbers(ir: &Ir, op: Op) -> Vec<Mixed> {
    most_static(ir, ir.operand_type(op, 0), ir.results(op).into_iter().skip(1).map(Mixed::Value))
}

fn fold_extraction(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let mut folded = None;
    let position = rw.insertion_point();
    rw.insert_at(rw.before(op));
    for (result, number) in rw.results(op).into_iter().skip(1).zip(extracted_numbers(rw, op)) {
        if let Some(number) = number.attr().filter(|_| !rw.is_unused(result)) {
            let constant = rw.value(arith::constant(number));
            rw.replace_uses(result, constant);
            folded = Some(Folded::InPlace);
        }
    }
    rw.insert_at(position);
    super::casts::fold_operand_casts(rw, op).or(folded)
}

fn verify_reinterpretation(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let ty = ir.result_type(op);
    slices::verify_lists(ir, op, 1, ty.rank())?;
    require_same_space(source, ty)?;
    require_same_element(source, ty)?;
    for (index, (stated, given)) in stated_numbers(ty).into_iter().zip(given_numbers(ir, op)).enumerate() {
        let given = mixed::static_or_dynamic(given);
        if stated != DYNAMIC && stated != given {
            let part = match index.checked_sub(1) {
                None => "the offset".to_string(),
                Some(dim) if dim < ty.rank() => format!("size {dim}"),
                Some(at) => format!("stride {}", at - ty.rank()),
            };
            let given = if given == DYNAMIC { "dynamic".to_string() } else { given.to_string() };
            return Err(problem!("reinterpreted-type", "{part} is {given}, but {ty} says {stated}"));
        }
    }
    Ok(())
}

fn fold_reinterpretation(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    let unshifted = rw.made_by(source, &SUBVIEW).filter(|&view| mixed::are_all(rw, &Slice::of(rw, view).offsets, 0));
    if let Some(view) = rw.made_by(source, &REINTERPRET_CAST).or(rw.made_by(source, &CAST)).or(unshifted) {
        rw.set_operand(op, 0, rw.operand(view, 0));
        return Some(Folded::InPlace);
    }
    if !ty.has_static_shape() || rw.ty(source) != ty || rw.ints(op, "static_offsets") != [0] {
        return None;
    }
    let may_differ = ty.layout().is_some() && Strided::of(ty)?.is_dynamic();
    (!may_differ || !rw.avoids(&REINTERPRET_SAME_TYPE)).then(|| source.into())
}

fn skip_extraction(rw: &mut Rewriter, op: Op) -> Match {
    let extraction = rw.made_by(rw.operand(op, 0), &EXTRACT_STRIDED_METADATA);
    let extraction = extraction.ok_or("the source is not an extracted buffer")?;
    let original = rw.operand(extraction, 0);
    if extracted_numbers(rw, extraction) == most_static(rw, rw.result_type(op), given_numbers(rw, op)) {
        replace_casting(rw, op, original);
    } else {
        rw.set_operand(op, 0, original);
    }
    Ok(())
}

fn inline_constants(rw: &mut Rewriter, op: Op) -> Match {
    let given = given_numbers(rw, op);
    let old = rw.result_type(op);
    let numbers = most_static(rw, old, given.iter().copied());
    ensure!(numbers.len() == 1 + 2 * old.rank(), "the lists do not fit the type");
    ensure!(mixed::dynamics(&numbers).len() != mixed::dynamics(&given).len(), "no operand is a constant");
    if numbers.contains(&Mixed::index(DYNAMIC)) {
        return Err(rw.undefined(&REINTERPRET_CONSTANT, "it reads a constant as dynamic, and finds no operand for it"));
    }
    let (sizes, strides) = numbers[1..].split_at(old.rank());
    let layout = Strided { offset: mixed::static_or_dynamic(numbers[0]), strides: mixed::statics(strides) };
    let slice = Slice { offsets: vec![numbers[0]], sizes: sizes.to_vec(), strides: strides.to_vec() };
    let draft = REINTERPRET_CAST.draft().operand(rw.operand(op, 0)).slice(&slice);
    rw.may_break(&REINTERPRET_CONSTANT);
    replace_and_cast_back(rw, op, draft.result(layout.memref(&mixed::statics(sizes), old)));
    Ok(())
}
