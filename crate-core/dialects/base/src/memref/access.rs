//! Reading and writing elements.

use super::allocation::ALIGNMENT;
use super::casts::{ABSORBS_CASTS, fold_operand_casts, fold_operand_casts_except, source_of_forgetful_cast};
use super::defects::CAST_ABSORBED;
use super::{evaluate, preconditions};
use crate::common::compile;
use crate::common::evaluate::do_nothing;
use crate::common::preconditions::has_common_shape;
use crate::prelude::*;

pub const NONTEMPORAL: AttrDef = attr("nontemporal", &BOOL_ATTR).default(|| Attr::bool(false)).assumed();

static ACCESS: OpDef = OpDef::FAMILY.attrs(&[NONTEMPORAL, ALIGNMENT]).known_effects().verify(verify_indices);

static LOCALITY_ATTR: AttrRule =
    I32_ATTR.narrowed("an i32 from 0 to 3", |attr| attr.as_i64().is_some_and(|hint| (0..=3).contains(&hint)));

ops! {
    LOAD = ACCESS
        .named("memref.load", "Reads one element.")
        .operands(&[one("memref", &RANKED_MEMREF).with(EffectKind::READ), variadic("indices", &INDEX)])
        .results(&[one("result", &ANY)])
        .ties(&[Tie::derived("result", "memref", Type::element)])
        .format("$memref `[` $indices `]` attr-dict `:` type($memref)")
        .fold(ABSORBS_CASTS, fold_operand_casts)
        .semantics(&Semantics::new(evaluate::load).compile(compile::load).precondition(preconditions::is_in_bounds));

    STORE = ACCESS
        .named("memref.store", "Writes one element.")
        .operands(&[
            one("value", &ANY),
            one("memref", &RANKED_MEMREF).with(EffectKind::WRITE),
            variadic("indices", &INDEX),
        ])
        .ties(&[Tie::derived("value", "memref", Type::element)])
        .format("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)")
        .fold(ABSORBS_CASTS, |rw, op| fold_operand_casts_except(rw, op, Some(rw.operand(op, 0))))
        .semantics(&Semantics::new(evaluate::store).compile(compile::store).precondition(preconditions::is_in_bounds));

    COPY = OpDef::new("memref.copy", "Copies all elements of one memref to another of the same shape.")
        .operands(&[one("source", &MEMREF).with(EffectKind::READ), one("target", &MEMREF).with(EffectKind::WRITE)])
        .known_effects()
        .traits(Traits::SAME_ELEMENT_TYPE.union(Traits::SAME_SHAPE))
        .format("$source `,` $target attr-dict `:` type($source) `to` type($target)")
        .fold("Skips a cast that only makes an operand's type less static.", fold_copy)
        .patterns(&[
            Pattern::new("FoldEmptyCopy", "Erases a copy of no elements.", |rw, op| {
                ensure!(rw.operand_types(op).iter().any(|ty| ty.shape().contains(&0)), "no dimension has size 0");
                rw.erase(op);
                Ok(())
            }),
            Pattern::new("FoldSelfCopy", "Erases a copy of a memref onto itself.", |rw, op| {
                ensure!(rw.operand(op, 0) == rw.operand(op, 1), "the source is not the target");
                rw.erase(op);
                Ok(())
            }),
        ])
        .semantics(&Semantics::new(evaluate::copy).precondition(has_common_shape));

    PREFETCH = OpDef::new("memref.prefetch", "Hints that an element is about to be read or written.")
        .operands(&[one("memref", &RANKED_MEMREF).with(EffectKind::WRITE), variadic("indices", &INDEX)])
        .attrs(PREFETCH_HINTS)
        .known_effects()
        .directives(&[&HINTS])
        .format(
            "$memref `[` $indices `]` `,` custom<Hints>($isWrite, $localityHint, $isDataCache) attr-dict \
             `:` type($memref)",
        )
        .verify(verify_indices)
        .fold(ABSORBS_CASTS, fold_operand_casts)
        .semantics(&Semantics::new(do_nothing));
}

static PREFETCH_HINTS: &[AttrDef] =
    &[attr("isWrite", &BOOL_ATTR), attr("localityHint", &LOCALITY_ATTR), attr("isDataCache", &BOOL_ATTR)];

/// `read, locality<3>, data`
static HINTS: Directive = Directive {
    name: "Hints",
    parse: |p, out| {
        let access = p.eat_one_of(&["read", "write"]).ok_or_else(|| p.unexpected("'read' or 'write'"))?;
        out.set_attr(0, Attr::bool(access == "write"));
        [",", "locality", "<"].into_iter().try_for_each(|token| p.expect(token))?;
        out.set_attr(1, p.attr_of_type(Type::i32())?);
        [">", ","].into_iter().try_for_each(|token| p.expect(token))?;
        let cache = p.eat_one_of(&["data", "instr"]).ok_or_else(|| p.unexpected("'data' or 'instr'"))?;
        out.set_attr(2, Attr::bool(cache == "data"));
        Ok(())
    },
    print: |p, args| {
        let is_set = |index| args.attr(index).and_then(Attr::as_bool) == Some(true);
        p.text(if is_set(0) { "write" } else { "read" });
        p.text(", locality<").show(args.attr(1).and_then(Attr::as_i64).unwrap_or(0)).text(">, ");
        p.text(if is_set(2) { "data" } else { "instr" });
    },
};

pub fn require_index_count(memref: Type, given: usize) -> Fallible {
    let rank = memref.rank();
    require!(
        given == rank,
        "index-count",
        "{memref} needs an index for each of {}, but has {given}",
        counted(rank, "dimension")
    );
    Ok(())
}

pub fn verify_indices(ir: &Ir, op: Op) -> Fallible {
    require_index_count(ir.ty(ir.named(op, "memref")), ir.group_range(op, "indices").len())
}

fn fold_copy(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let skipped = |index| Some((index, source_of_forgetful_cast(rw, rw.operand(op, index)).ok()?));
    let (index, source) = (0..2).find_map(skipped)?;
    rw.may_break(&CAST_ABSORBED);
    rw.set_operand(op, index, source);
    Some(Folded::InPlace)
}
