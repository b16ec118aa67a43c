//! How other releases write the affine dialect.

use super::access::{LOAD, STORE, VECTOR_LOAD, VECTOR_STORE};
use super::basis::{self, DYNAMIC_SIZES, STATIC_SIZES};
use super::condition::IF;
use super::delinearize::{self, DELINEARIZE_INDEX};
use super::dma::{DMA_START, DMA_WAIT};
use super::linearize::{self, LINEARIZE_INDEX};
use super::parallel::PARALLEL;
use crate::arith::{self, older_kinds};
use crate::memref::ALIGNMENT;
use crate::prelude::*;

const SOURCE_MAP: AttrDef = attr("src_map", &MAP_ATTR);
const DESTINATION_MAP: AttrDef = attr("dst_map", &MAP_ATTR);
const TAG_MAP: AttrDef = attr("tag_map", &MAP_ATTR);

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    forms: &[
        Form::of(&[&LOAD, &STORE, &VECTOR_LOAD, &VECTOR_STORE], Releases::TRUNK).adds(&[ALIGNMENT]),
        Form::of(&[&DMA_START], Releases::TRUNK).adds(&[SOURCE_MAP, DESTINATION_MAP, TAG_MAP]),
        Form::of(&[&DMA_WAIT], Releases::TRUNK).adds(&[TAG_MAP]),
        Form::of(&[&DELINEARIZE_INDEX], Releases::TRUNK)
            .usage(FormUsage::Alias)
            .custom(parse_split_of_vectors, delinearize::print),
        Form::of(&[&LINEARIZE_INDEX], Releases::TRUNK)
            .usage(FormUsage::Alias)
            .custom(parse_join_of_vectors, linearize::print),
        Form::of(&[&PARALLEL], Releases::UNTIL_21)
            .in_generic_syntax()
            .evidence(|op| {
                let kinds = op.draft.get_any_attr("reductions").and_then(Attr::as_array);
                older_kinds::evidence(kinds.unwrap_or_default(), &op.draft.results)
            })
            .converts(|c| renumber(c, older_kinds::read), |c| renumber(c, older_kinds::write)),
        Form::of(&[&IF], Releases::MLIR_19).in_generic_syntax().undeclared(&["condition"]),
        Form::of(&[&DELINEARIZE_INDEX], Releases::MLIR_19)
            .lacks(&[STATIC_SIZES.name])
            .format("$linear_index `into` ` ` `(` $dynamic_basis `)` attr-dict `:` type($multi_index)")
            .converts(mark_sizes_dynamic, make_sizes_operands),
    ],
    // MLIR 22 has the maps too, but does not declare them.
    hints: &[ALIGNMENT.name, SOURCE_MAP.name, DESTINATION_MAP.name, TAG_MAP.name],
    relaxations: super::relaxations::ALL,
    added_ops: &[AddedOps { lacked_by: Releases::MLIR_19, names: &["affine.linearize_index"] }],
    ..ReleaseSyntax::SAME
};

fn parse_split_of_vectors(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let index = p.operand()?;
    p.expect("into")?;
    parse_basis_and_types(p, draft, &[index])
}

fn parse_join_of_vectors(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_attr("disjoint", p.eat("disjoint").then(Attr::unit));
    let indices = p.delimited("[]", OpParser::operand)?;
    p.expect("by")?;
    parse_basis_and_types(p, draft, &indices)
}

/// The indices come before the basis, and have the type of the results.
fn parse_basis_and_types(p: &mut OpParser, draft: &mut Draft, indices: &[Operand]) -> Fallible {
    basis::parse(p, draft)?;
    let sizes = std::mem::take(&mut draft.operands);
    draft.segments.clear();
    draft.results = p.separated(|p| p.type_that("a vector", Type::is_vector))?.into();
    draft.push_group(&p.resolve_all(indices, draft.results[0])?);
    draft.push_group(&sizes);
    Ok(())
}

fn renumber(c: &mut Conversion, convert: fn(Attr) -> Option<Attr>) -> Option<()> {
    let kinds: Option<Vec<_>> = c.attr("reductions")?.as_array()?.iter().map(|&kind| convert(kind)).collect();
    c.set_attr("reductions", Attr::array(kinds?));
    Some(())
}

fn mark_sizes_dynamic(c: &mut Conversion) -> Option<()> {
    let sizes = c.take_operands(DYNAMIC_SIZES.name);
    c.set_operands(DYNAMIC_SIZES.name, &sizes);
    c.set_attr(STATIC_SIZES.name, Attr::i64s(&vec![DYNAMIC; sizes.len()]));
    Some(())
}

fn make_sizes_operands(c: &mut Conversion) -> Option<()> {
    let mut stated = c.take_attr(STATIC_SIZES.name)?.as_ints()?.to_vec();
    if stated.len() < c.draft.results.len() {
        // MLIR 19 needs a size for the outermost coordinate too, but computes nothing with it.
        stated.insert(0, i64::MAX);
    }
    let mut dynamic = c.take_operands(DYNAMIC_SIZES.name).into_iter();
    let mut sizes = Values::new();
    for size in stated {
        let constant = || arith::constant(Attr::index(size)).result(Type::index());
        sizes.push(if size == DYNAMIC { dynamic.next()? } else { c.insert(constant()) });
    }
    c.set_operands(DYNAMIC_SIZES.name, &sizes);
    Some(())
}
