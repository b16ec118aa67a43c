//! What the verifiers of other releases accept in the linalg dialect, and that of MLIR 22 does not.

use crease_base::prelude::*;

use crate::fill::FILL;
use crate::pack::{PACK, Tiling, UNPACK};

pub static ALL: &[Relaxation] = &[
    Relaxation::of(&[&FILL], Releases::UNTIL_21, &["fill-type"]).when(converts_its_value).runs(),
    Relaxation::of(&[&PACK, &UNPACK], Releases::UNTIL_21, &["packed-shape"]).when(has_spare_tiles).runs(),
    // The type may leave a static tile size open.
    Relaxation::of(&[&PACK, &UNPACK], Releases::MLIR_19, &["tile-shape"]).when(may_end_in_its_tiles).runs(),
];

fn converts_its_value(ir: &Ir, op: Op) -> bool {
    !ir.operand_type(op, 0).is_shaped()
        && ir.types(&ir.yielded(ir.body(op)))[..] == [ir.operand_type(op, 1).element()]
        && ir.def(op).verify_regions.is_none_or(|verify| verify(ir, op).is_ok())
}

fn has_spare_tiles(ir: &Ir, op: Op) -> bool {
    let Ok(tiling) = Tiling::of(ir, op) else { return false };
    let needed = tiling.packed_shape(tiling.plain.shape(), ir.ints(op, "static_inner_tiles"));
    has_room_for(&needed, tiling.packed.shape()) && may_end_in_its_tiles(ir, op)
}

pub fn has_room_for(needed: &[i64], packed: &[i64]) -> bool {
    needed.iter().zip(packed).all(|(&needed, &size)| shape::sizes_are_compatible(needed, size) || needed < size)
}

fn may_end_in_its_tiles(ir: &Ir, op: Op) -> bool {
    let Ok(Tiling { plain, packed, .. }) = Tiling::of(ir, op) else { return false };
    let mut tiles = ir.ints(op, "static_inner_tiles").iter().zip(&packed.shape()[plain.rank()..]);
    tiles.all(|(&tile, &size)| size == tile || size == DYNAMIC)
}
