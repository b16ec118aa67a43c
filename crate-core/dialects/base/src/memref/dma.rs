//! Transfers that run in the background.

use crease_engine::eval::{Evaluated, Machine};

use super::access::require_index_count;
use super::casts::{ABSORBS_CASTS, fold_operand_casts};
use crate::common::evaluate;
use crate::common::evaluate::do_nothing;
use crate::prelude::*;

ops! {
    DMA_START = OpDef::new("memref.dma_start", "Starts copying elements in the background, tracked by a tag.")
        .operands(&[variadic("operands", &ANY)])
        .custom(parse_start, print_start)
        .verify(|ir, op| Transfer::of(ir, &ir.operands(op)).map(drop))
        .fold(ABSORBS_CASTS, fold_operand_casts)
        .semantics(&Semantics::new(transfer));

    DMA_WAIT = OpDef::new("memref.dma_wait", "Waits for the transfer that a tag tracks.")
        .operands(&[one("tagMemRef", &RANKED_MEMREF), variadic("tagIndices", &INDEX), one("numElements", &INDEX)])
        .format("$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)")
        .verify(|ir, op| require_index_count(ir.operand_type(op, 0), ir.group(op, "tagIndices").len()))
        .fold(ABSORBS_CASTS, fold_operand_casts)
        .semantics(&Semantics::new(do_nothing));
}

/// A memref and its indices.
type Place<'a> = (Value, &'a [Value]);

/// The operands of a `dma_start`, which only the memrefs' ranks divide.
struct Transfer<'a> {
    source: Place<'a>,
    target: Place<'a>,
    count: &'a [Value],
    tag: Place<'a>,
    striding: &'a [Value],
}

impl<'a> Transfer<'a> {
    fn of(ir: &Ir, mut rest: &'a [Value]) -> Fallible<Transfer<'a>> {
        let source = take_place(ir, &mut rest, "source")?;
        let target = take_place(ir, &mut rest, "target")?;
        let count = take_indices(ir, &mut rest, 1, "the element count")?;
        let tag = take_place(ir, &mut rest, "tag")?;
        let length = if rest.is_empty() { 0 } else { 2 };
        let striding = take_indices(ir, &mut rest, length, "the stride and the elements per stride")?;
        require!(rest.is_empty(), "dma-operands", "this has {} too many", counted(rest.len(), "operand"));
        Ok(Transfer { source, target, count, tag, striding })
    }
}

fn take_place<'a>(ir: &Ir, rest: &mut &'a [Value], role: &str) -> Fallible<Place<'a>> {
    let memref = rest.split_off_first().copied().filter(|&memref| ir.ty(memref).is_ranked_memref());
    let memref = memref.ok_or_else(|| problem!("dma-operands", "expected a ranked memref as the {role}"))?;
    Ok((memref, take_indices(ir, rest, ir.ty(memref).rank(), &format!("the {role}'s indices"))?))
}

fn take_indices<'a>(ir: &Ir, rest: &mut &'a [Value], count: usize, role: &str) -> Fallible<&'a [Value]> {
    let taken = rest.split_off(..count).filter(|taken| taken.iter().all(|&value| ir.ty(value).is_index()));
    taken.ok_or_else(|| problem!("dma-operands", "expected {} of type index as {role}", counted(count, "operand")))
}

fn parse_start(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let place = |p: &mut OpParser| -> Fallible<_> { Ok((p.operand()?, p.delimited("[]", OpParser::operand)?)) };
    let source = place(p)?;
    p.expect(",")?;
    let mut target = place(p)?;
    p.expect(",")?;
    target.1.push(p.operand()?);
    p.expect(",")?;
    let mut tag = place(p)?;
    if p.eat(",") {
        let striding = p.operand_list()?;
        require!(matches!(striding.len(), 0 | 2), "dma-operands", "a stride comes with the elements per stride");
        tag.1.extend(striding);
    }
    p.expect(":")?;
    let types = p.type_list()?;
    require!(types.len() == 3, "operand-types", "expected the types of 3 memrefs, found {}", types.len());
    for ((memref, indices), ty) in [source, target, tag].into_iter().zip(types) {
        draft.operands.push(p.resolve(memref, ty)?);
        draft.operands.extend(p.resolve_all(&indices, Type::index())?);
    }
    Ok(())
}

fn print_start(p: &mut OpPrinter, op: Op) {
    let operands = p.ir.operands(op);
    let Ok(Transfer { source, target, count, tag, striding }) = Transfer::of(p.ir, &operands) else { return };
    let place = |p: &mut OpPrinter, before: &str, (memref, indices): Place| {
        p.text(before).value(memref).text("[").values(indices).text("]");
    };
    place(p, " ", source);
    place(p, ", ", target);
    p.text(", ").values(count);
    place(p, ", ", tag);
    if !striding.is_empty() {
        p.text(", ").values(striding);
    }
    p.attrs_where(op, " ", &|_, _| true).text(" : ").types_of(&[source.0, target.0, tag.0]);
}

/// What a `dma_start` does. The transfer is over at once.
pub(super) fn transfer(m: &mut Machine, op: Op) -> Evaluated {
    let operands = m.ir.operands(op);
    let Transfer { source, target, count, striding, .. } = Transfer::of(m.ir, &operands)?;
    let [source, target] = [source, target].map(|(memref, indices)| Evaluated::Ok((memref, m.indices(indices)?)));
    evaluate::transfer(m, [source?, target?], &[count, striding].concat())
}
