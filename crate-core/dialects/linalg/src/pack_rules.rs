//! The folds and patterns of `linalg.pack` and `linalg.unpack`.

use crease_base::common::slices::Slice;
use crease_base::common::{destination, mixed};
use crease_base::prelude::*;
use crease_base::tensor;
use crease_engine::ir::Dense;

use super::defects::{
    PACK_CAST, PACK_DIVIDES_BY_ZERO, PACK_ELEMENT_TYPE, PACK_SPLAT_PADDING, UNPACK_CAST, UNPACK_OF_PACK_SIZE,
    UNPACK_SLICE, UNPACK_SLICE_DYNAMIC,
};
use super::pack::{PACK, Tiling, UNPACK, is_uneven, tile_sizes};
use super::permutations::is_identity;

fn tiling(ir: &Ir, op: Op) -> Match<Tiling> {
    Tiling::of(ir, op).map_err(|_| "the op's lists do not fit its ranks")
}

pub fn fold_splat(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let splat = rw.operand_constant(op, 0)?.as_dense().filter(|dense| dense.is_splat())?;
    let ty = rw.result_type(op);
    if !ty.has_static_shape() {
        return None;
    }
    let is_padded = ty.element_count() != splat.ty().element_count();
    let is_uniform = match rw.probe(op).optional("padding_value").map(|padding| rw.constant(padding)) {
        None => true,
        Some(Some(padding)) => splat.element(0) == Some(padding),
        Some(None) => !(is_padded && rw.avoids(&PACK_SPLAT_PADDING)),
    };
    let bytes = splat.bytes().get(..Dense::element_size(ty));
    if is_uniform && bytes.is_none() {
        rw.crash(&PACK_ELEMENT_TYPE, "it reads the splat's element as one of a wider type");
    }
    Some(Attr::dense(ty, bytes.filter(|_| is_uniform)?.to_vec()).into())
}

/// A pack or unpack like `op`, without its discardable attributes.
fn draft(ir: &Ir, op: Op, source: Value, dest: Value, tiles: &[Mixed]) -> Draft {
    let mut draft = ir.def(op).draft().operands([source, dest]).result(ir.ty(dest));
    if ir.is(op, &PACK) {
        draft.push_group(&ir.group(op, "padding_value"));
    }
    let order = ir.attr(op, "outer_dims_perm").filter(|_| !ir.ints(op, "outer_dims_perm").is_empty());
    let draft = draft.attr("outer_dims_perm", order).attr("inner_dims_pos", ir.attr(op, "inner_dims_pos"));
    draft.mixed("static_inner_tiles", tiles)
}

pub fn absorb_casts(rw: &mut Rewriter, op: Op) -> Match {
    let [source, dest, ..] = tensor::operands_without_casts(rw, op)?.0[..] else { return Err("an operand is missing") };
    let (packed, defect) = if rw.is(op, &PACK) { (dest, &PACK_CAST) } else { (source, &UNPACK_CAST) };
    let mut tiles = tile_sizes(rw, op);
    for (tile, &size) in tiles.iter_mut().rev().zip(rw.ty(packed).shape().iter().rev()) {
        if size != DYNAMIC && tile.value().is_some() {
            *tile = Mixed::index(size);
        }
    }
    rw.may_break(defect);
    let new = rw.create(draft(rw, op, source, dest, &tiles).attrs(&rw.discardable_attrs(op)));
    if divides_by_zero_tile_count(rw, new) {
        return Err(rw.crash(&PACK_DIVIDES_BY_ZERO, "its verifier divides a size by a tile count of 0"));
    }
    tensor::replace_with_casts(rw, op, &rw.results(new));
    Ok(())
}

/// Where it knows no tile size, MLIR's verifier divides by the number of tiles.
fn divides_by_zero_tile_count(ir: &Ir, op: Op) -> bool {
    let Ok(tiling) = Tiling::of(ir, op) else { return false };
    let divides = |&(dim, tile): &(usize, Mixed)| {
        ir.constant_int(tile).is_none() && tiling.plain.dim(dim) != DYNAMIC && tiling.outer_size(dim) == 0
    };
    ir.is(op, &PACK) && ir.optional(op, "padding_value").is_none() && tiling.tiles.iter().any(divides)
}

/// Whether `outer` undoes `inner`, which makes its source.
fn undoes(ir: &Ir, outer: Op, inner: Op) -> bool {
    let both = |name| [ir.ints(outer, name), ir.ints(inner, name)];
    let tiled = both("inner_dims_pos");
    let orders = both("outer_dims_perm");
    ir.operand_type(inner, 0) == ir.operand_type(outer, 1)
        && [outer, inner].iter().all(|&op| ir.probe(op).optional("padding_value").is_none())
        && tiled[0] == tiled[1]
        && (orders[0] == orders[1] || orders.into_iter().all(is_identity))
        && mixed::lists_are_equal(ir, &tile_sizes(ir, outer), &tile_sizes(ir, inner))
}

/// The source and the destination, cast so that each knows the untiled sizes that the other knows.
fn share_static_sizes(rw: &mut Rewriter, op: Op, tiling: &Tiling) -> Option<(Value, Value)> {
    let mut plain = tiling.plain.shape().to_vec();
    let mut packed = tiling.packed.shape().to_vec();
    for (dim, &outer) in tiling.outer_dims.iter().enumerate().filter(|&(dim, _)| !tiling.is_tiled(dim)) {
        if plain[dim] == DYNAMIC {
            plain[dim] = packed[outer];
        } else if packed[outer] == DYNAMIC {
            packed[outer] = plain[dim];
        }
    }
    if plain == tiling.plain.shape() && packed == tiling.packed.shape() {
        return None;
    }
    let (source, dest) = if rw.is(op, &PACK) { (plain, packed) } else { (packed, plain) };
    let mut cast = |index, sizes: &[i64]| {
        let operand = rw.operand(op, index);
        tensor::cast_if_needed(rw, operand, rw.ty(operand).with_shape(sizes))
    };
    Some((cast(0, &source), cast(1, &dest)))
}

pub fn canonicalize_pack(rw: &mut Rewriter, op: Op) -> Match {
    if let Some(unpack) = rw.made_by(rw.operand(op, 0), &UNPACK).filter(|&unpack| undoes(rw, op, unpack)) {
        rw.replace(op, &[rw.operand(unpack, 0)]);
        return Ok(());
    }
    let tiling = tiling(rw, op)?;
    if rw.optional(op, "padding_value").is_some() && tiles_divide_evenly(rw, &tiling)? {
        rw.set_group(op, "padding_value", &[]);
        return Ok(());
    }
    let result = rw.result(op);
    let ty = rw.result_type(op);
    let (source, dest) = share_static_sizes(rw, op, &tiling)
        .ok_or("it undoes no unpack, has no needless padding value, and both types know the same sizes")?;
    rw.set_operand(op, 0, source);
    rw.set_operand(op, 1, dest);
    if rw.ty(dest) != ty {
        rw.set_type(result, rw.ty(dest));
        rw.insert_at(rw.after(op));
        let cast = rw.create(tensor::cast(result, ty));
        for slot in rw.uses(result).filter(|&slot| rw.user(slot) != cast).collect::<Vec<_>>() {
            rw.set_use(slot, rw.result(cast));
        }
    }
    Ok(())
}

fn tiles_divide_evenly(rw: &mut Rewriter, tiling: &Tiling) -> Match<bool> {
    let pairs = || tiling.tiles.iter().map(|&(dim, tile)| (tiling.plain.dim(dim), mixed::static_or_dynamic(tile)));
    if pairs().any(|(size, tile)| size == DYNAMIC || tile == DYNAMIC) {
        return Ok(false);
    }
    match pairs().find(|&(size, tile)| tile == 0 || is_uneven(size, tile)) {
        Some((size, 0)) => {
            Err(rw.crash(&PACK_DIVIDES_BY_ZERO, &format!("it divides the size {size} by the tile size 0")))
        }
        uneven => Ok(uneven.is_none()),
    }
}

pub fn canonicalize_unpack(rw: &mut Rewriter, op: Op) -> Match {
    if let Some(pack) = rw.made_by(rw.operand(op, 0), &PACK) {
        ensure!(undoes(rw, op, pack), "the pack that makes its source pads, or has other tiles or types");
        ensure!(!may_end_sooner(rw, op, pack) || !rw.avoids(&UNPACK_OF_PACK_SIZE), "its result may be the shorter one");
        rw.replace(op, &[rw.operand(pack, 0)]);
        return Ok(());
    }
    if let Some(init) = destination::tied_init(rw, rw.operand(op, 1)) {
        rw.set_operand(op, 1, init);
        return Ok(());
    }
    let tiling = tiling(rw, op)?;
    if let Some(slice) = slice_of_last_tiles(rw, op, &tiling) {
        return absorb_slice(rw, op, slice, &tiling);
    }
    let (source, dest) = share_static_sizes(rw, op, &tiling)
        .ok_or("it has no pack to undo, op to skip or slice to absorb, and both types know the same sizes")?;
    let new = rw.value(draft(rw, op, source, dest, &tile_sizes(rw, op)));
    rw.replace_with(op, tensor::cast(new, rw.result_type(op)));
    Ok(())
}

/// Whether an unpack may give fewer elements than the pack before it took, although their types are equal.
fn may_end_sooner(ir: &Ir, unpack: Op, pack: Op) -> bool {
    let shape = ir.result_type(unpack).shape();
    let is_dynamic = |&axis: &i64| shape.get(axis as usize) == Some(&DYNAMIC);
    let tiled = ir.ints(unpack, "inner_dims_pos");
    ir.operand(unpack, 1) != ir.operand(pack, 0) && tiled.iter().any(is_dynamic)
}

/// An unpack's only user, if that is a slice which cuts less than a tile from the end of each tiled dimension.
fn slice_of_last_tiles(ir: &Ir, op: Op, tiling: &Tiling) -> Option<Op> {
    let user = ir.users(ir.result(op)).next().filter(|_| ir.has_one_use(ir.result(op)))?;
    if !ir.is(user, &tensor::EXTRACT_SLICE) {
        return None;
    }
    let slice = Slice::of(ir, user);
    let sliced = ir.result_type(user);
    let keeps_every_tile = |&(dim, tile): &(usize, Mixed)| {
        let size = sliced.dim(dim);
        let count = tiling.outer_size(dim);
        let tile = mixed::static_or_dynamic(tile);
        ![size, count, tile].contains(&DYNAMIC) && count.wrapping_mul(tile).wrapping_sub(size) < tile
    };
    let is_prefix = mixed::are_all(ir, &slice.offsets, 0) && mixed::are_all(ir, &slice.strides, 1);
    (is_prefix && sliced.rank() == tiling.plain.rank() && tiling.tiles.iter().all(keeps_every_tile)).then_some(user)
}

fn absorb_slice(rw: &mut Rewriter, op: Op, user: Op, tiling: &Tiling) -> Match {
    let sliced = rw.result_type(user);
    let may_cut = |dim| !tiling.is_tiled(dim) && [sliced.dim(dim), tiling.outer_size(dim)].contains(&DYNAMIC);
    let is_whole = |dim| sliced.dim(dim) != DYNAMIC && sliced.dim(dim) == tiling.plain.dim(dim);
    let is_unsure = (0..sliced.rank()).any(|dim| may_cut(dim) && !is_whole(dim));
    ensure!(!(is_unsure && rw.avoids(&UNPACK_SLICE_DYNAMIC)), "the slice may cut a dimension that is not tiled");
    rw.may_break(&UNPACK_SLICE);
    let dest = rw.value(tensor::extract_slice(rw, rw.operand(op, 1), &Slice::of(rw, user)));
    rw.set_operand(op, 1, dest);
    rw.set_type(rw.result(op), rw.ty(dest));
    rw.replace(user, &[rw.result(op)]);
    Ok(())
}
