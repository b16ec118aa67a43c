//! Views that change the element type or the order of dimensions, or that carry an assumption.

use crease_engine::ir::affine::AffineMap;
use crease_engine::ir::strided::Strided;

use super::allocation::{is_power_of_two, verify_dynamic_sizes, with_known_sizes};
use super::casts::{CAST, replace_and_cast_back};
use super::defects::{CAST_ABSORBED, VIEW_NEGATIVE_SIZE};
use super::dim::literal_index;
use super::layout::{STRIDED_MEMREF, require_no_layout, require_same_space, with_canonical_layout};
use super::{evaluate, preconditions};
use crate::common::evaluate::pass_on;
use crate::common::preconditions::{ResultSizes, claim_operand, sized};
use crate::common::reassociation::group_sizes;
use crate::prelude::*;

static BYTES: Constraint =
    Constraint::new("a memref of rank 1 of i8", |ty| ty.is_memref() && ty.rank() == 1 && ty.element().is_i(8))
        .within(Type::is_ranked_memref);

static ALIGNMENT_ATTR: AttrRule = I32_ATTR.narrowed("an i32 that is a positive power of two", is_power_of_two);

/// An affine map without `affine_map<…>`.
static BARE_MAP: Directive = Directive {
    name: "BareMap",
    parse: |p, out| p.affine_map().map(|map| out.set_attr(0, Attr::map(map))),
    print: |p, args| {
        if let Some(map) = args.attr(0).and_then(Attr::as_map) {
            p.show(map);
        }
    },
};

ops! {
    VIEW = OpDef::new("memref.view", "Views the bytes of a buffer, from some byte on, as a contiguous memref.")
        .operands(&[one("source", &BYTES), one("byte_shift", &INDEX), variadic("sizes", &INDEX)])
        .results(&[one("result", &RANKED_MEMREF)])
        .pure()
        .format("$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)")
        .result_names(&["view"])
        .verify(verify_view)
        .fold("Drops a view from byte 0 that keeps a static type.", |rw, op| {
            let source = rw.operand(op, 0);
            let ty = rw.result_type(op);
            let is_whole = rw.ty(source) == ty && ty.has_static_shape() && rw.constant_int(rw.operand(op, 1))? == 0;
            is_whole.then(|| source.into())
        })
        .patterns(&[
            Pattern::new(
                "ViewOpShapeFolder",
                "Moves constant sizes into the view's type, and casts back to the old one.",
                inline_constant_sizes,
            ),
            Pattern::new("ViewOpMemrefCastFolder", "Views the buffer behind a cast directly.", skip_cast),
        ])
        .semantics(&sized(evaluate::view))
        .interfaces(&[&ResultSizes(preconditions::viewed_sizes)]);

    TRANSPOSE = OpDef::new("memref.transpose", "Views a memref with its dimensions in another order.")
        .operands(&[one("in", &STRIDED_MEMREF)])
        .results(&[one("result", &STRIDED_MEMREF)])
        .attrs(&[attr("permutation", &MAP_ATTR)])
        .pure()
        .directives(&[&BARE_MAP])
        .format("$in custom<BareMap>($permutation) attr-dict `:` type($in) `to` type($result)")
        .result_names(&["transpose"])
        .verify(verify_transpose)
        .fold("Drops a transposition that changes nothing, and merges two in a row.", fold_transpose)
        .semantics(&sized(evaluate::transpose))
        .interfaces(&[&ResultSizes(preconditions::transposed_sizes)]);

    ASSUME_ALIGNMENT = OpDef::new("memref.assume_alignment", "Gives the memref back, with a promise of its alignment.")
        .operands(&[one("memref", &RANKED_MEMREF)])
        .results(&[one("result", &RANKED_MEMREF)])
        .attrs(&[attr("alignment", &ALIGNMENT_ATTR)])
        .ties(&[Tie::Same(&["memref", "result"])])
        .pure()
        .format("$memref `,` $alignment attr-dict `:` type($memref)")
        .result_names(&["assume_align"])
        .fold("Drops a promise that repeats the one before it.", |rw, op| {
            let earlier = rw.made_by(rw.operand(op, 0), &ASSUME_ALIGNMENT)?;
            (rw.attr(earlier, "alignment") == rw.attr(op, "alignment")).then(|| rw.operand(op, 0).into())
        })
        .semantics(&Semantics::new(pass_on).deduction(claim_operand));

    DISTINCT_OBJECTS = OpDef::new("memref.distinct_objects", "Gives memrefs back, with a promise that none overlap.")
        .operands(&[variadic("operands", &RANKED_MEMREF)])
        .results(&[variadic("results", &RANKED_MEMREF)])
        .pure()
        .format("$operands attr-dict `:` type($operands)")
        .infer(|ir, op| Ok(ir.operand_types(op)))
        .verify(|ir, op| {
            require!(ir.operand_count(op) > 0, "part-count", "this needs at least 1 memref");
            Ok(())
        })
        .semantics(&Semantics::new(pass_on).deduction(claim_operand));
}

fn verify_view(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let ty = ir.result_type(op);
    require_no_layout(source)?;
    require_no_layout(ty)?;
    require_same_space(source, ty)?;
    verify_dynamic_sizes(ir, op, "sizes")
}

fn view(source: Value, shift: Value, sizes: &[Value], ty: Type) -> Draft {
    VIEW.draft().operands([source, shift]).group(sizes).result(ty)
}

fn inline_constant_sizes(rw: &mut Rewriter, op: Op) -> Match {
    let (ty, sizes) = with_known_sizes(rw.result_type(op), &rw.group(op, "sizes"), &|size| literal_index(rw, size));
    ensure!(ty != rw.result_type(op), "no size is a constant");
    rw.may_break(&VIEW_NEGATIVE_SIZE);
    replace_and_cast_back(rw, op, view(rw.operand(op, 0), rw.operand(op, 1), &sizes, ty));
    Ok(())
}

fn skip_cast(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(rw.made_by(rw.operand(op, 0), &CAST).ok_or("the source is not a cast")?, 0);
    rw.may_break(&CAST_ABSORBED);
    rw.replace_with(op, view(source, rw.operand(op, 1), &rw.group(op, "sizes"), rw.result_type(op)));
    Ok(())
}

fn permutation(ir: &Ir, op: Op) -> Option<&'static AffineMap> {
    ir.attr(op, "permutation")?.as_map()
}

/// For each dimension of a transpose's result, the source's.
pub(super) fn order(ir: &Ir, op: Op) -> Vec<usize> {
    permutation(ir, op).and_then(AffineMap::dim_positions).into_iter().flatten().map(|dim| dim as usize).collect()
}

fn verify_transpose(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let ty = ir.result_type(op);
    let (Some(map), Some(layout)) = (permutation(ir, op), Strided::of(source)) else { return Ok(()) };
    let permutes = map.is_permutation() && map.dims as usize == source.rank();
    require!(permutes, "permutation", "{map} does not permute the {} of {source}", counted(source.rank(), "dimension"));
    let order = order(ir, op);
    let layout = Strided { strides: group_sizes(&layout.strides, &order), ..layout };
    let expected = layout.memref(&group_sizes(source.shape(), &order), source);
    let agrees = with_canonical_layout(expected) == with_canonical_layout(ty);
    require!(agrees, "transposed-type", "the permutation gives {expected}, but the result is {ty}");
    Ok(())
}

fn fold_transpose(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let map = permutation(rw, op)?;
    if map.is_identity() && rw.ty(source) == rw.result_type(op) {
        return Some(source.into());
    }
    let earlier = rw.made_by(source, &TRANSPOSE)?;
    let inner = permutation(rw, earlier).filter(|inner| inner.results.len() == map.dims as usize)?;
    rw.set_operand(op, 0, rw.operand(earlier, 0));
    rw.set_attr(op, "permutation", Attr::map(map.compose(inner)));
    Some(Folded::InPlace)
}
