//! `affine.dma_start` and `affine.dma_wait`. Their maps are ordinary attributes, which say how the operands divide.

use crease_engine::ir::affine::AffineMap;

use super::application::map_attr;
use super::evaluate;
use super::scope::verify_roles;
use super::syntax::Subscripted;
use crate::common::evaluate::do_nothing;
use crate::memref::{ABSORBS_CASTS, fold_operand_casts};
use crate::prelude::*;

static DMA: OpDef = OpDef::FAMILY
    .operands(&[variadic("operands", &ANY)])
    .traits(Traits::VERIFIES_DISTANT_OPS)
    .custom(parse, print)
    .verify(verify)
    .fold(ABSORBS_CASTS, fold_operand_casts);

ops! {
    DMA_START = DMA.named("affine.dma_start", "Starts copying elements from one memref to another, and signals a tag when done.")
        .effects(|ir, op| {
            let kinds = [EffectKind::READ, EffectKind::WRITE, EffectKind::READ];
            places(ir, op).0.iter().zip(kinds).map(|(place, kind)| Effect { kind, on: Some(place.memref) }).collect()
        })
        .semantics(&Semantics::new(evaluate::start_transfer));

    DMA_WAIT = DMA.named("affine.dma_wait", "Waits until the copy that signals a tag is done.")
        .semantics(&Semantics::new(do_nothing));
}

fn map_names(def: &OpDef) -> &'static [&'static str] {
    if def == &DMA_START { &["src_map", "dst_map", "tag_map"] } else { &["tag_map"] }
}

pub(super) struct Place {
    pub memref: Value,
    pub map: AffineMap,
    pub indices: Values,
}

/// Each subscripted memref, and the operands that are left: the count, and perhaps the strides.
pub(super) fn places(ir: &Ir, op: Op) -> (Vec<Place>, Values) {
    let mut operands = ir.operands(op).into_iter();
    let place = |name: &&str| {
        let memref = operands.next().unwrap_or(Value::MISSING);
        let map = map_attr(ir, op, name);
        Place { memref, indices: operands.by_ref().take(map.input_count()).collect(), map }
    };
    (map_names(ir.def(op)).iter().map(place).collect(), operands.collect())
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let names = map_names(draft.def);
    let mut places = Vec::new();
    for _ in names {
        places.push(Subscripted::parse(p)?);
        p.expect(",")?;
    }
    let mut sizes = vec![p.operand()?];
    if draft.def == &DMA_START && p.eat(",") {
        sizes.extend(p.operand_list()?);
    }
    for (index, (place, name)) in places.into_iter().zip(names).enumerate() {
        p.expect(if index == 0 { ":" } else { "," })?;
        place.finish(p, draft, name)?;
    }
    draft.operands.extend(p.resolve_all(&sizes, Type::index())?);
    verify_sizes(sizes.len())
}

fn print(p: &mut OpPrinter, op: Op) {
    let (places, sizes) = places(p.ir, op);
    p.text(" ");
    for place in &places {
        Subscripted::print(p, place.memref, &place.map, &place.indices);
        p.text(", ");
    }
    p.values(&sizes).text(" : ").separated(&places, |p, place| p.type_of(place.memref));
}

fn verify_sizes(count: usize) -> Fallible {
    require!(
        count == 1 || count == 3,
        "dma-operands",
        "expected an element count, alone or with a stride and its length, but found {}",
        counted(count, "operand")
    );
    Ok(())
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let (places, sizes) = places(ir, op);
    for (place, name) in places.iter().zip(map_names(ir.def(op))) {
        require!(ir.probe(op).attr(name).and_then(Attr::as_map).is_some(), "dma-map", "'{name}' must be an affine map");
        require!(ir.ty(place.memref).is_ranked_memref(), "dma-memref", "'{name}' must subscript a ranked memref");
        verify_roles(ir, op, &place.indices, u32::MAX)?;
    }
    if ir.is(op, &DMA_START) { verify_sizes(sizes.len()) } else { Ok(()) }
}
