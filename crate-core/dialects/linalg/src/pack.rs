//! `linalg.pack` and `linalg.unpack`, and what makes them valid.

use crease_base::common::destination::DestinationStyle;
use crease_base::common::mixed;
use crease_base::prelude::*;
use crease_engine::eval::Static;

use super::defects::PACK_ELEMENT_TYPE;
use super::permutations::{distinct_dims, inverse, permutation};
use super::preconditions::tiles_fit;
use super::softmax::verify_same_elements;
use super::{evaluate, fill, pack_rules as rules, preconditions};

static RELAYOUT: OpDef = OpDef::FAMILY
    .results(&[one("result", &RANKED_TENSOR)])
    .attrs(&[
        attr("outer_dims_perm", &I64_LIST_ATTR).default(|| Attr::i64s(&[])).assumed(),
        attr("inner_dims_pos", &I64_LIST_ATTR),
        attr("static_inner_tiles", &I64_LIST_ATTR),
    ])
    .ties(&[Tie::Same(&["dest", "result"])])
    .interfaces(&[&DestinationStyle { inits: "dest", absorbs_casts: false }])
    .known_effects()
    .directives(&[&mixed::DYNAMIC_INDEX_LIST])
    .verify(verify)
    .extra_checks(&[
        ExtraCheck::NonLocal(verify_constant_tiles),
        ExtraCheck::Gap(&PACK_ELEMENT_TYPE, verify_same_elements),
    ])
    .fold("Rearranging a splat gives a splat.", rules::fold_splat);

const ABSORBS_CASTS: &str = "Uses the sources of casts that only forget sizes, and makes static the tiles they reveal.";

ops! {
    PACK = RELAYOUT.named("linalg.pack", "Cuts some dimensions into tiles, which become the innermost dimensions.")
        .operands(&[
            one("source", &RANKED_TENSOR),
            one("dest", &RANKED_TENSOR),
            optional("padding_value", &ANY),
            variadic("inner_tiles", &INDEX),
        ])
        .format(
            "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? \
             (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos \
             `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) \
             `into` $dest attr-dict `:` type($source) `->` type($dest)",
        )
        .result_names(&["pack"])
        .patterns(&[
            Pattern::new("FoldTensorCastPackOp", ABSORBS_CASTS, rules::absorb_casts),
            Pattern::method(
                "Cancels an unpack, drops the padding value if the tiles divide evenly, or shares static sizes.",
                rules::canonicalize_pack,
            ),
            fill::INTO_PACK,
        ])
        .semantics(
            &Semantics::new(evaluate::pack)
                .precondition(preconditions::tiles_fit)
                .deduction(preconditions::claim_init_shape),
        );

    UNPACK = RELAYOUT.named("linalg.unpack", "Joins the tiles that a pack made, and drops their padding.")
        .operands(&[one("source", &RANKED_TENSOR), one("dest", &RANKED_TENSOR), variadic("inner_tiles", &INDEX)])
        .format(
            "$source (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos \
             `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) \
             `into` $dest attr-dict `:` type($source) `->` type($dest)",
        )
        .result_names(&["unpack"])
        .patterns(&[
            Pattern::new("FoldTensorCastUnPackOp", ABSORBS_CASTS, rules::absorb_casts),
            Pattern::method(
                "Cancels a pack, skips the op that made its destination, absorbs a slice, or shares static sizes.",
                rules::canonicalize_unpack,
            ),
        ])
        .semantics(
            &Semantics::new(evaluate::unpack)
                .precondition(preconditions::tiles_fit)
                .deduction(preconditions::claim_init_shape),
        );
}

/// How a pack or an unpack relates its two layouts. The packed one has an outer dimension for each of the plain
/// one's, and then a dimension for each tile.
pub struct Tiling {
    pub plain: Type,
    pub packed: Type,
    /// Each tiled dimension of the plain layout, with its tile size.
    pub tiles: Vec<(usize, Mixed)>,
    /// For each dimension of the plain layout, its outer dimension in the packed one.
    pub outer_dims: Vec<usize>,
}

impl Tiling {
    /// Fails if the op's lists do not fit its ranks.
    pub fn of(ir: &Ir, op: Op) -> Fallible<Tiling> {
        let source = ir.operand_type(op, 0);
        let dest = ir.operand_type(op, 1);
        let (plain, packed) = if is_pack(ir, op) { (source, dest) } else { (dest, source) };
        let tiled = ir.ints(op, "inner_dims_pos");
        let order = ir.ints(op, "outer_dims_perm");
        let rank = plain.rank();
        let dims = distinct_dims(tiled, rank)
            .ok_or_else(|| problem!("dimension", "inner_dims_pos {tiled:?} must be distinct dimensions of {plain}"))?;
        let order =
            if order.is_empty() { Some((0..rank).collect()) } else { permutation(order, rank) }.ok_or_else(|| {
                problem!("permutation", "outer_dims_perm {order:?} must list each dimension of {plain} once")
            })?;
        mixed::verify_list(ir, op, "inner_tiles", "static_inner_tiles", "tile size", dims.len())?;
        require!(
            packed.rank() == rank + dims.len(),
            "packed-rank",
            "tiling {} of {plain} gives rank {}, but the packed type is {packed}",
            counted(dims.len(), "dimension"),
            rank + dims.len()
        );
        let tiles = dims.into_iter().zip(tile_sizes(ir, op)).collect();
        Ok(Tiling { plain, packed, tiles, outer_dims: inverse(&order) })
    }

    /// The packed type's size for a dimension of the plain one: the number of tiles, if it is tiled.
    pub fn outer_size(&self, dim: usize) -> i64 {
        self.packed.dim(self.outer_dims[dim])
    }

    pub fn is_tiled(&self, dim: usize) -> bool {
        self.tiles.iter().any(|tile| tile.0 == dim)
    }

    /// What the plain shape and the tile sizes say of the packed shape.
    pub fn packed_shape(&self, plain: &[i64], tiles: &[i64]) -> Vec<i64> {
        let mut outer = plain.to_vec();
        for (&(dim, _), &tile) in self.tiles.iter().zip(tiles) {
            outer[dim] = match (u64::try_from(outer[dim]), u64::try_from(tile)) {
                (Ok(size), Ok(tile @ 1..)) => size.div_ceil(tile) as i64,
                _ => DYNAMIC,
            };
        }
        inverse(&self.outer_dims).into_iter().map(|dim| outer[dim]).chain(tiles.iter().copied()).collect()
    }
}

/// It goes by the name, which a pack of memrefs has too.
pub fn is_pack(ir: &Ir, op: Op) -> bool {
    ir.name(op) == PACK.name
}

pub fn tile_sizes(ir: &Ir, op: Op) -> Vec<Mixed> {
    mixed::list(ir, op, "inner_tiles", "static_inner_tiles")
}

/// Whether `size` is known to leave a remainder.
pub fn is_uneven(size: i64, divisor: i64) -> bool {
    size != DYNAMIC && size.checked_rem(divisor).unwrap_or(size) != 0
}

pub fn needs_full_tiles(ir: &Ir, op: Op) -> bool {
    is_pack(ir, op) && ir.optional(op, "padding_value").is_none()
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    tiles_fit(ir, op, &Static(ir))?;
    let tiling = Tiling::of(ir, op)?;
    let plain = tiling.plain;
    let packed = tiling.packed;
    let tiles = ir.ints(op, "static_inner_tiles");
    require!(
        packed.shape().ends_with(tiles),
        "tile-shape",
        "the tile sizes are {}, so {packed} must end in them",
        shape::describe(tiles)
    );
    if let Some(padding) = ir.probe(op).optional("padding_value").map(|value| ir.ty(value)) {
        require!(padding == plain.element(), "padding-type", "a padding value of type {padding} cannot pad {plain}");
    }
    for &(dim, tile) in tiling.tiles.iter().filter(|_| needs_full_tiles(ir, op)) {
        // MLIR takes it that tiles of an unknown size must share the dimension evenly.
        let count = tiling.outer_size(dim);
        require!(
            ir.constant_int(tile).is_some() || count == DYNAMIC || !is_uneven(plain.dim(dim), count),
            "partial-tile",
            "the tile count {count} does not divide dimension {dim} of {plain}, and there is no padding value"
        );
    }
    Ok(())
}

fn verify_constant_tiles(ir: &Ir, op: Op) -> Fallible {
    let Ok(Tiling { plain, tiles, .. }) = Tiling::of(ir, op) else { return Ok(()) };
    for (index, (dim, tile)) in tiles.into_iter().enumerate() {
        let (Some(value), Some(size)) = (tile.value(), ir.constant_int(tile)) else { continue };
        let problem = if size == 0 {
            problem!("constant-zero-tile", "inner_tiles[{index}] is the constant 0, but a tile cannot be empty")
        } else if needs_full_tiles(ir, op) && is_uneven(plain.dim(dim), size) {
            problem!(
                "constant-partial-tile",
                "the constant tile size {size} does not divide dimension {dim} of {plain}, and there is no padding \
                 value"
            )
        } else {
            continue;
        };
        return Err(problem.note(ir.value_span(value), "the tile size is defined here"));
    }
    Ok(())
}
