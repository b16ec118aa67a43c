//! `vector.reshape` of MLIR 19. Each vector holds data of a shape that the op is given, cut into tiles of fixed sizes.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Tensor, fault, index_at};
use smallvec::smallvec;

use crate::constraints::VECTOR_WITH_DIMENSIONS;
use crate::rearrange::verify_same_element;
use crate::strided_slice::I64_ARRAY_ATTR;

pub static RESHAPE: OpDef = OpDef::new("vector.reshape", "Gives tiled data another shape, and keeps the tile sizes.")
    .operands(&[
        one("vector", &VECTOR_WITH_DIMENSIONS),
        variadic("input_shape", &INDEX),
        variadic("output_shape", &INDEX),
    ])
    .results(&[one("result", &VECTOR_WITH_DIMENSIONS)])
    .attrs(&[attr("fixed_vector_sizes", &I64_ARRAY_ATTR)])
    .pure()
    .format(
        "$vector `,` `[` $input_shape `]` `,` `[` $output_shape `]` `,` $fixed_vector_sizes attr-dict \
         `:` type($vector) `to` type($result)",
    )
    .verify(verify)
    .semantics(&Semantics::new(evaluate));

fn tile_sizes(ir: &Ir, op: Op) -> Vec<i64> {
    let sizes = ir.attr(op, "fixed_vector_sizes").and_then(Attr::as_array).unwrap_or_default();
    sizes.iter().filter_map(|size| size.as_i64()).collect()
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let tiles = tile_sizes(ir, op);
    let mut counts = Vec::new();
    for (ty, slot) in [(ir.operand_type(op, 0), "input_shape"), (ir.result_type(op), "output_shape")] {
        let sizes = ir.group(op, slot);
        let rank = sizes.len() + tiles.len();
        require!(ty.rank() == rank, "vector-rank", "'{slot}' and the fixed sizes give rank {rank}, unlike {ty}");
        require!(ty.shape().ends_with(&tiles), "tile-shape", "{ty} must end in {}", shape::describe(&tiles));
        counts.push(sizes.iter().try_fold(1_i64, |count, &size| count.checked_mul(ir.constant_int(size)?)));
    }
    if let [Some(from), Some(to)] = counts[..] {
        require!(from == to, "element-count", "the input's shape has {from} elements, but the output's has {to}");
    }
    Ok(())
}

/// Where a vector holds the element of its data that comes at `position` in row-major order.
fn place(sizes: &[i64], tiles: &[i64], position: usize) -> Vec<i64> {
    let mut index = index_at(sizes, position);
    for (dim, tile) in (sizes.len().saturating_sub(tiles.len())..sizes.len()).zip(tiles) {
        index.push(index[dim] % tile);
        index[dim] /= tile;
    }
    index
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    verify_same_element(ir, op)?;
    let source = m.tensor(ir.operand(op, 0))?;
    let from = m.indices(&ir.group(op, "input_shape"))?;
    let to = m.indices(&ir.group(op, "output_shape"))?;
    let count = m.reserve(&from)?;
    if m.reserve(&to)? != count {
        return Err(fault("the two shapes have different numbers of elements"));
    }
    let tiles = tile_sizes(ir, op);
    let shape = m.scaled_shape(ir.result_type(op));
    let padding = vec![Datum::Poison; m.reserve(&shape)?];
    let mut result = Tensor::new(shape, padding);
    for position in 0..count {
        *result.at_mut(&place(&to, &tiles, position))? = source.at(&place(&from, &tiles, position))?.clone();
    }
    Ok(smallvec![result.into()])
}
