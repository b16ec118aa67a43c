//! What the verifiers of other releases accept in the vector dialect, and that of MLIR 22 does not.

use crease_base::memref::has_odd_alignment;
use crease_base::prelude::*;
use crease_engine::verify::passes_own_checks;

use crate::broadcast::BROADCAST;
use crate::elements::STEP;
use crate::insert::INSERT;
use crate::mask::MASK;
use crate::memory::{COMPRESSSTORE, EXPANDLOAD, GATHER, LOAD, MASKEDLOAD, MASKEDSTORE, SCATTER, STORE};
use crate::position::{indices, is_valid_index};
use crate::shape_cast::SHAPE_CAST;

static ACCESSES: [&OpDef; 8] =
    [&LOAD, &STORE, &MASKEDLOAD, &MASKEDSTORE, &EXPANDLOAD, &COMPRESSSTORE, &GATHER, &SCATTER];

pub static ALL: &[Relaxation] = &[
    // The attribute is a discardable one there.
    Relaxation::of(&ACCESSES, Releases::UNTIL_21, &["attribute"]).when(has_odd_alignment).runs(),
    Relaxation::of(&[&LOAD, &STORE], Releases::UNTIL_20, &["vector-rank"]).when(moves_one_element).runs(),
    Relaxation::of(&[&LOAD, &STORE], Releases::UNTIL_20, &["vector-rank"]).when(fits_but_for_its_rank),
    Relaxation::of(&[&EXPANDLOAD, &COMPRESSSTORE], Releases::MLIR_19.union(Releases::TRUNK), &["slot-type"])
        .when(has_scalable_mask)
        .runs(),
    Relaxation::of(&[&INSERT], Releases::UNTIL_20, &["rank"]).when(selects_one_element).runs(),
    Relaxation::of(&[&BROADCAST], Releases::MLIR_19, &["broadcast"]).when(broadcasts_but_for_scalability),
    Relaxation::of(&[&SHAPE_CAST], Releases::MLIR_19, &["scalable-dims"]),
    Relaxation::of(&[&MASK], Releases::UNTIL_20, &["masked-op"]).when(yields_other_values),
    Relaxation::of(&[&STEP], Releases::TRUNK, &["slot-type"]).when(counts_in_integers).runs(),
];

/// The type of what a load or a store moves.
fn moved(ir: &Ir, op: Op) -> Type {
    if ir.is(op, &LOAD) { ir.result_type(op) } else { ir.operand_type(op, 0) }
}

fn fits_but_for_its_rank(ir: &Ir, op: Op) -> bool {
    let base = ir.ty(ir.named(op, "base"));
    let vector = moved(ir, op);
    [vector, vector.element()].contains(&base.element()) && ir.group_range(op, "indices").len() == base.rank()
}

fn moves_one_element(ir: &Ir, op: Op) -> bool {
    ir.ty(ir.named(op, "base")).element() == moved(ir, op) && fits_but_for_its_rank(ir, op)
}

fn has_scalable_mask(ir: &Ir, op: Op) -> bool {
    let mask = ir.ty(ir.named(op, "mask"));
    let lanes = ir.operand_types(op).last().copied().map(crate::dims::dims);
    mask.is_scalable()
        && lanes == Some(crate::dims::dims(mask))
        && mask.element().is_i(1)
        && ir.ty(ir.named(op, "base")).is_memref()
        && passes_own_checks(ir, op)
}

fn selects_one_element(ir: &Ir, op: Op) -> bool {
    let position = indices(ir, op);
    let sizes = ir.result_type(op).shape();
    position.len() == sizes.len()
        && position.iter().zip(sizes).all(|(&index, &size)| index == DYNAMIC || is_valid_index(index, size))
}

fn broadcasts_but_for_scalability(ir: &Ir, op: Op) -> bool {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    let mut sizes = from.shape().iter().rev().zip(to.shape().iter().rev());
    from.is_vector() && from.rank() <= to.rank() && sizes.all(|(from, to)| from == to || *from == 1)
}

fn yields_other_values(ir: &Ir, op: Op) -> bool {
    let body = ir.body(op);
    let is_maskable = |masked: Op| ir.def(masked).interface::<crate::maskable::Maskable>().is_some();
    ir.ops(body).count() == 2
        && ir.first_op(body).is_some_and(|masked| is_maskable(masked) && ir.result_types(masked) == ir.result_types(op))
}

fn counts_in_integers(ir: &Ir, op: Op) -> bool {
    let ty = ir.result_type(op);
    ty.is_vector() && ty.rank() == 1 && ty.element().is_signless_int() && ty.element().width() >= Some(8)
}
