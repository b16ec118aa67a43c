//! `linalg.pack` and `linalg.unpack` on trunk.

use crease_base::prelude::*;
use crease_engine::ir::SEGMENT_SIZES;

use crate::pack::{PACK, UNPACK};
use crate::{evaluate, preconditions};

pub static OF_MEMREFS: Form = Form::of(&[&PACK_MEMREF, &UNPACK_MEMREF], Releases::TRUNK)
    .usage(FormUsage::Retired)
    .evidence(|op| Evidence::for_if(op.draft.operands.iter().any(|&operand| op.ir.ty(operand).is_memref())));

/// Trunk's parser gives an unpack the segment sizes of a pack, as a discardable attribute that nothing reads.
pub static UNPACK_WITH_SEGMENTS: Form = Form::of(&[&UNPACK], Releases::TRUNK)
    .usage(FormUsage::Alias)
    .in_generic_syntax()
    .evidence(|op| Evidence::for_if(op.draft.get_any_attr(SEGMENT_SIZES).is_some() && !op.draft.results.is_empty()))
    .converts(|c| c.take_attr(SEGMENT_SIZES).map(drop), add_segment_sizes);

const SOURCE: Slot = one("source", &RANKED_MEMREF).with(EffectKind::READ);
const DEST: Slot = one("dest", &RANKED_MEMREF).with(EffectKind::WRITE);
const TILES: Slot = variadic("inner_tiles", &INDEX);

static IN_MEMORY: Semantics = Semantics::new(evaluate::relayout_memory).precondition(preconditions::tiles_fit);

static PACK_MEMREF: OpDef = of_memrefs(&PACK).operands(&[SOURCE, DEST, optional("padding_value", &ANY), TILES]);
static UNPACK_MEMREF: OpDef = of_memrefs(&UNPACK).operands(&[SOURCE, DEST, TILES]);

const fn of_memrefs(def: &OpDef) -> OpDef {
    OpDef { results: &[], result_names: &[], ties: &[], fold: None, patterns: &[], ..def.semantics(&IN_MEMORY) }
}

fn add_segment_sizes(c: &mut Conversion) -> Option<()> {
    let tiles = c.draft.operands.len() as i64 - 2;
    c.set_attr(SEGMENT_SIZES, Attr::i32s(&[1, 1, 0, tiles]));
    Some(())
}
