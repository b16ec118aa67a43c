//! When the linalg ops fault, and what is known of their results and indices when they do not.

use crease_base::common::destination;
use crease_base::common::preconditions::require_positive;
use crease_base::prelude::*;
use crease_engine::eval::{Claim, Counter, Known};

use super::loops::LoopNest;
use super::pack::{self, Tiling};
use super::relaxations::has_room_for;
use super::structured;

pub(super) fn sizes_fit_loops(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    trip_counts(ir, op, &structured::nest(ir, op)?, known).map(drop)
}

pub(super) fn claim_counter(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    let parent = ir.parent(op)?;
    let dim = usize::try_from(ir.int_attr(op, "dim")?).ok()?;
    let counts = trip_counts(ir, parent, &LoopNest::of(ir, parent)?, known).ok()?;
    counts.get(dim).map(|&count| Claim::Counts(Counter::below(count)))
}

pub(super) fn claim_init_shape(ir: &Ir, _: Op, known: &dyn Known, result: Value) -> Option<Claim> {
    known.shape(destination::tied_init(ir, result)?).map(Claim::shape)
}

/// All dimensions that a loop alone indexes must have one size, and the other accesses must stay in bounds.
pub(super) fn trip_counts(ir: &Ir, op: Op, nest: &LoopNest, known: &dyn Known) -> Fallible<Vec<i64>> {
    let indexed = |operand: Value| if ir.ty(operand).is_vector() { Vec::new() } else { known.sizes(operand) };
    let shapes: Vec<_> = ir.operands(op).into_iter().map(indexed).collect();
    let mut counts = vec![DYNAMIC; nest.reductions.len()];
    for (operand, (map, sizes)) in nest.maps.iter().zip(&shapes).enumerate() {
        for (dim, (index, &size)) in map.results.iter().zip(sizes).enumerate().filter(|it| *it.1.1 != DYNAMIC) {
            let Some(count) = index.as_dim().and_then(|position| counts.get_mut(position as usize)) else { continue };
            require!(
                shape::sizes_are_compatible(*count, size),
                "operand-size",
                "dimension {dim} of operand {operand} has size {size}, but another that its loop indexes has {count}"
            );
            *count = size;
        }
    }
    if counts.iter().all(|&count| count > 0) {
        let accesses = nest.maps.iter().zip(&shapes).enumerate();
        for (operand, (map, sizes)) in accesses.filter(|(_, (map, _))| map.dim_positions().is_none()) {
            structured::verify_accesses(operand, map, sizes, &counts)?;
        }
    }
    Ok(counts)
}

pub(super) fn tiles_fit(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let tiling = Tiling::of(ir, op)?;
    let tiles = pack::tile_sizes(ir, op);
    let operands = if pack::is_pack(ir, op) { [0, 1] } else { [1, 0] };
    let [plain, packed] = operands.map(|index| known.sizes(ir.operand(op, index)));
    let inner = packed.get(plain.len()..).unwrap_or_default();
    for (index, (&tile, &size)) in tiles.iter().zip(inner).enumerate() {
        let tile = known.bounds(tile);
        let code = if tile == (0..=0) { "zero-tile" } else { "negative-tile" };
        require_positive(&tile, code, &format!("inner_tiles[{index}]"))?;
        require!(
            size != 0,
            "zero-tile",
            "the packed tensor has size 0 for inner_tiles[{index}], but a tile cannot be empty"
        );
    }
    let tiles = shape::most_static(&known.list(&tiles), inner);
    for (&(dim, _), &tile) in tiling.tiles.iter().zip(&tiles).filter(|_| pack::needs_full_tiles(ir, op)) {
        require!(
            tile == DYNAMIC || !pack::is_uneven(plain[dim], tile),
            "partial-tile",
            "the tile size {tile} does not divide dimension {dim}, of size {}, and there is no padding value",
            plain[dim]
        );
    }
    let expected = tiling.packed_shape(&plain, &tiles);
    require!(
        shape::are_compatible(&expected, &packed) || ir.exemption(op).is_some() && has_room_for(&expected, &packed),
        "packed-shape",
        "packing the shape {} gives {}, but the packed tensor has {}",
        shape::describe(&plain),
        shape::describe(&expected),
        shape::describe(&packed)
    );
    Ok(())
}
