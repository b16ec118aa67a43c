//! What the definitions of structured ops share: slots, effects and the verifier.

use crease_base::common::destination::{self, DestinationStyle};
use crease_base::memref;
use crease_base::prelude::*;
use crease_engine::ir::affine::AffineMap;

use super::generic::YIELD;
use super::loops::{LoopNest, elements_of, has_matching_operands, indexed_shape};
use super::{evaluate, preconditions};

pub static OUTPUTS: DestinationStyle = DestinationStyle { inits: "outputs", absorbs_casts: true };
pub static INIT: DestinationStyle = DestinationStyle { inits: "init", absorbs_casts: true };

pub static TENSOR_OR_MEMREF: Constraint =
    Constraint::new("a ranked tensor or memref", |ty| ty.is_ranked_tensor() || ty.is_ranked_memref());

pub static MAP_ARRAY_ATTR: AttrRule =
    AttrRule::new("an array of affine maps", |maps| is_array_of(maps, |map| map.as_map().is_some()));

pub const STRUCTURED: OpDef = OpDef::FAMILY
    .traits(Traits::RECURSIVE_EFFECTS)
    .effects(effects)
    .implicit_terminator(&YIELD)
    .verify_regions(verify)
    .semantics(
        &Semantics::new(evaluate::run_loops)
            .precondition(preconditions::sizes_fit_loops)
            .deduction(preconditions::claim_init_shape)
            .encoding(super::encode::run_loops),
    );

/// A structured op with any number of inputs and outputs.
pub static VARIADIC: OpDef = STRUCTURED
    .operands(&[variadic("inputs", &ANY), variadic("outputs", &SHAPED)])
    .results(&[variadic("result_tensors", &RANKED_TENSOR)])
    .regions(&[RegionDef::any("region")])
    .fold(memref::ABSORBS_CASTS, memref::fold_operand_casts);

fn effects(ir: &Ir, op: Op) -> Vec<Effect> {
    let inits = destination::init_range(ir, op);
    let operands = ir.operands(op);
    let buffers = operands.into_iter().enumerate().filter(|&(_, operand)| ir.ty(operand).is_memref());
    let effects = buffers.map(|(index, buffer)| {
        let mut kind = EffectKind::empty();
        kind.set(EffectKind::READ, !ir.is_unused(ir.arg(ir.body(op), index)));
        kind.set(EffectKind::WRITE, inits.contains(&index));
        Effect { kind, on: Some(buffer) }
    });
    effects.filter(|effect| !effect.kind.is_empty()).collect()
}

/// The result types of an op that updates these inits.
pub fn result_types(ir: &Ir, inits: &[Value]) -> Types {
    ir.types(inits).into_iter().filter(|ty| ty.is_ranked_tensor()).collect()
}

pub fn nest(ir: &Ir, op: Op) -> Fallible<LoopNest> {
    LoopNest::of(ir, op).ok_or_else(|| problem!("indexing-maps", "the indexing maps must be an array of affine maps"))
}

pub fn verify(ir: &Ir, op: Op) -> Fallible {
    destination::verify(ir, op)?;
    if !has_matching_operands(ir, op) {
        verify_loops(ir, op)?;
    }
    require!(ir.has_one_block(ir.region(op, 0)), "block-count", "the region needs one block");
    verify_arguments(ir, op)
}

fn verify_loops(ir: &Ir, op: Op) -> Fallible {
    let types = ir.operand_types(op);
    let nest = nest(ir, op)?;
    require!(
        types.is_empty()
            || destination::has_pure_tensor_semantics(ir, op)
            || destination::has_pure_buffer_semantics(ir, op),
        "mixed-semantics",
        "the shaped operands must be all tensors or all memrefs, but are {}",
        listed(&types)
    );
    verify_maps(ir, op, &nest)?;
    let bounds = nest.static_bounds(ir, op).ok_or_else(|| {
        problem!("loop-bound", "a loop has no trip count: each must stand alone as a result of some indexing map")
    })?;
    if !bounds.contains(&DYNAMIC) {
        for (index, (map, &ty)) in nest.maps.iter().zip(&types).enumerate() {
            verify_accesses(index, map, indexed_shape(ty), &bounds)
                .map_err(|problem| problem.note(ir.value_span(ir.operand(op, index)), "the operand is defined here"))?;
        }
    }
    Ok(())
}

/// Checks that each operand has a map from the loops to its dimensions.
pub fn verify_maps(ir: &Ir, op: Op, nest: &LoopNest) -> Fallible {
    require!(
        nest.maps.len() == ir.operand_count(op),
        "map-count",
        "each operand needs an indexing map, but this has {} and {}",
        counted(ir.operand_count(op), "operand"),
        counted(nest.maps.len(), "map")
    );
    let mut maps = nest.maps.iter().enumerate();
    maps.try_for_each(|(index, map)| verify_map(index, map, ir.operand_type(op, index), nest.reductions.len()))
}

fn verify_map(index: usize, map: &AffineMap, ty: Type, loops: usize) -> Fallible {
    require!(map.symbols == 0, "map-symbols", "indexing map {index} cannot have symbols");
    require!(
        map.dims as usize == loops,
        "map-dims",
        "indexing map {index} has {}, but the op has {}",
        counted(map.dims as usize, "dimension"),
        counted(loops, "loop")
    );
    let rank = indexed_shape(ty).len();
    require!(
        map.results.len() == rank,
        "map-results",
        "operand {index} is {ty}, of rank {rank}, but its indexing map has {}",
        counted(map.results.len(), "result")
    );
    Ok(())
}

/// Like MLIR, this looks only at the first and the last iteration.
pub fn verify_accesses(index: usize, map: &AffineMap, sizes: &[i64], bounds: &[i64]) -> Fallible {
    let last: Vec<_> = bounds.iter().map(|bound| bound.wrapping_sub(1)).collect();
    let (Some(first), Some(last)) = (map.apply(&vec![0; bounds.len()]), map.apply(&last)) else {
        return Err(problem!("map-division", "indexing map {index} has a divisor of 0, or a modulus below 1"));
    };
    for (dim, &size) in sizes.iter().take(first.len()).enumerate().filter(|&(_, &size)| size != DYNAMIC && size != 0) {
        let low = first[dim].min(last[dim]);
        let needed = first[dim].max(last[dim]).wrapping_add(1);
        let is_loop = map.results[dim].as_dim().is_some();
        require!(
            if is_loop { needed == size && low >= 0 } else { needed <= size },
            "operand-size",
            "dimension {dim} of operand {index} has size {size}, but loops with trip counts {} need {}{}",
            shape::describe(bounds),
            if is_loop { "" } else { "at least " },
            if is_loop { last[dim].wrapping_add(1) } else { needed }
        );
        require!(low >= 0, "negative-index", "dimension {dim} of operand {index} would be indexed at {low}");
    }
    Ok(())
}

/// Checks that the block has an argument of each operand's element type.
pub fn verify_arguments(ir: &Ir, op: Op) -> Fallible {
    let expected = elements_of(ir.operand_types(op));
    let found = ir.types(&ir.args(ir.body(op)));
    require!(
        found == expected,
        "block-arguments",
        "the region takes an element of each operand, so {}, but its arguments are {}",
        listed(&expected),
        listed(&found)
    );
    Ok(())
}

/// Checks that there is one output, and that many inputs.
pub fn verify_operand_counts(ir: &Ir, op: Op, expected: std::ops::RangeInclusive<usize>) -> Fallible {
    let inputs = ir.group_range(op, "inputs").len();
    let outputs = ir.group_range(op, "outputs").len();
    require!(
        expected.contains(&inputs) && outputs == 1,
        "part-count",
        "'{}' needs {} and 1 output, but has {inputs} and {outputs}",
        ir.name(op),
        counted(*expected.start(), "input")
    );
    Ok(())
}
