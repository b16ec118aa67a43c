//! Matrix products and other contractions.

use crease_base::prelude::*;
use crease_engine::ir::affine::AffineMap;
use crease_engine::rewrite::effects;

use super::body::Body;
use super::enums::CAST;
use super::loops::{self, INDEXING_MAPS, LoopNest, Loops, Structured};
use super::named::NAMED;
use super::structured::{self, MAP_ARRAY_ATTR, OUTPUTS};

pub const fn product(notation: &'static str) -> Structured {
    Structured { loops: Loops::Notation(notation), body: Body::MultiplyAdd }
}

pub const fn quantized(notation: &'static str) -> Structured {
    Structured { loops: Loops::Notation(notation), body: Body::QuantizedMultiplyAdd }
}

const CONTRACTION: OpDef = NAMED.verify_regions(verify_contraction);

/// Its maps may transpose or broadcast the inputs.
static MATMUL_FAMILY: OpDef =
    CONTRACTION.attrs(&[attr(INDEXING_MAPS, &MAP_ARRAY_ATTR).optional(), CAST]).verify(verify_matmul_maps);

ops! {
    CONTRACT = CONTRACTION.named("linalg.contract", "Sums products over the loops that the output's map leaves out.")
        .results(&[variadic("result_tensors", &SHAPED)])
        .attrs(&[attr(INDEXING_MAPS, &MAP_ARRAY_ATTR), CAST])
        .regions(&[RegionDef::one_block("combiner")])
        .interfaces(&[&OUTPUTS, &Structured { loops: Loops::Computed(contract_loops), body: Body::MultiplyAdd }])
        .verify(verify_contract);

    MATMUL = MATMUL_FAMILY.named("linalg.matmul", "Adds the product of two matrices to the output.")
        .interfaces(&[&OUTPUTS, &product("mnK: mK Kn mn")]);
    BATCH_MATMUL = MATMUL_FAMILY.named("linalg.batch_matmul", "Multiplies each pair of matrices in a batch.")
        .interfaces(&[&OUTPUTS, &product("bmnK: bmK bKn bmn")]);
    BATCH_REDUCE_MATMUL = MATMUL_FAMILY.named("linalg.batch_reduce_matmul", "Sums the matrix products of a batch.")
        .interfaces(&[&OUTPUTS, &product("BmnK: BmK BKn mn")]);
    MMT4D = CONTRACTION.named("linalg.mmt4d", "Multiplies two tiled matrices, the second one transposed.")
        .interfaces(&[&OUTPUTS, &product("mnKijL: mKiL nKjL mnij")]);
    BATCH_MMT4D = CONTRACTION.named("linalg.batch_mmt4d", "Does linalg.mmt4d for each pair in a batch.")
        .interfaces(&[&OUTPUTS, &product("bmnKijL: bmKiL bnKjL bmnij")]);
    MATVEC = CONTRACTION.named("linalg.matvec", "Multiplies a matrix by a vector.")
        .interfaces(&[&OUTPUTS, &product("mK: mK K m")]);
    VECMAT = CONTRACTION.named("linalg.vecmat", "Multiplies a vector by a matrix.")
        .interfaces(&[&OUTPUTS, &product("nK: K Kn n")]);
    BATCH_MATVEC = CONTRACTION.named("linalg.batch_matvec", "Multiplies each matrix in a batch by its vector.")
        .interfaces(&[&OUTPUTS, &product("bmK: bmK bK bm")]);
    BATCH_VECMAT = CONTRACTION.named("linalg.batch_vecmat", "Multiplies each vector in a batch by its matrix.")
        .interfaces(&[&OUTPUTS, &product("bnK: bK bKn bn")]);
    DOT = CONTRACTION.named("linalg.dot", "Adds the dot product of two vectors to the output.")
        .interfaces(&[&OUTPUTS, &product("K: K K -")]);
    QUANTIZED_MATMUL = NAMED.named("linalg.quantized_matmul", "Multiplies two matrices that have zero points.")
        .interfaces(&[&OUTPUTS, &quantized("mnK: mK Kn - - mn")]);
    QUANTIZED_BATCH_MATMUL = NAMED.named("linalg.quantized_batch_matmul", "Does linalg.quantized_matmul for a batch.")
        .interfaces(&[&OUTPUTS, &quantized("bmnK: bmK bKn - - bmn")]);
}

fn contract_loops(ir: &Ir, op: Op) -> Option<LoopNest> {
    let maps = loops::maps_in(ir.attr(op, INDEXING_MAPS)?)?;
    let reductions = maps.last().map(AffineMap::unused_dims).unwrap_or_default();
    Some(LoopNest { maps, reductions })
}

fn verify_contract(ir: &Ir, op: Op) -> Fallible {
    let nest = structured::nest(ir, op)?;
    structured::verify_maps(ir, op, &nest)?;
    let [lhs, rhs, output] = &nest.maps[..] else { return Ok(()) };
    for dim in (0..output.dims).filter(|&dim| !output.is_function_of_dim(dim)) {
        require!(
            lhs.is_function_of_dim(dim) && rhs.is_function_of_dim(dim),
            "contraction-loop",
            "the output's map leaves out d{dim}, so the maps of both inputs must have it"
        );
    }
    Ok(())
}

/// An input's map may reorder its default results, but for a batch, which stays first. It may leave out any but `K`.
fn verify_matmul_maps(ir: &Ir, op: Op) -> Fallible {
    let Some(Structured { loops: Loops::Notation(notation), .. }) = ir.def(op).interface() else { return Ok(()) };
    let given = structured::nest(ir, op)?.maps;
    let defaults = LoopNest::from_notation(notation, &|_| None).maps;
    let is_batched = !ir.is(op, &MATMUL);
    for (index, (map, default)) in given.iter().zip(&defaults).enumerate() {
        let results = &map.results;
        let usual = &default.results;
        let places: Option<Vec<_>> = results.iter().map(|result| usual.iter().position(|it| it == result)).collect();
        let fits = match places {
            _ if index == 2 => !is_batched || results == usual,
            None => false,
            Some(places) if places.len() >= usual.len() => !is_batched || places[0] == 0,
            Some(places) => places.is_sorted() && map.is_function_of_dim(default.dims - 1),
        };
        require!(
            fits,
            "matmul-map",
            "for operand {index}, {} is neither a transpose nor a broadcast that '{}' allows of {}",
            Attr::map(map.clone()),
            ir.name(op),
            Attr::map(default.clone())
        );
    }
    Ok(())
}

fn verify_contraction(ir: &Ir, op: Op) -> Fallible {
    structured::verify(ir, op)?;
    structured::verify_operand_counts(ir, op, 2..=2)?;
    let nest = structured::nest(ir, op)?;
    require!(nest.reductions.contains(&true), "contraction-loop", "a contraction needs a loop to sum over");
    require!(
        nest.maps.iter().all(|map| map.is_projected_permutation(false)),
        "contraction-map",
        "the results of each indexing map of a contraction must be distinct loops"
    );
    require!(
        multiply_add_in(ir, ir.body(op)).is_some(),
        "contraction-body",
        "the region of a contraction must add the product of the inputs to the output"
    );
    Ok(())
}

/// The sum and the product of each kind of number.
const RINGS: &[(&str, &str)] = &[
    ("arith.addf", "arith.mulf"),
    ("arith.addi", "arith.muli"),
    ("complex.add", "complex.mul"),
    ("arith.ori", "arith.andi"),
];

/// The op that adds the product of the first two arguments to the third, if the block yields that.
fn multiply_add_in(ir: &Ir, block: Block) -> Option<Op> {
    // Bounded, because a value may be its own source until dominance is checked.
    let length = ir.ops(block).count();
    let is_conversion = |&op: &Op| ir.operand_count(op) == 1 && effects::has_no_effects(ir, op);
    let step_back = |&value: &Value| ir.defining_op(value).filter(is_conversion).map(|op| ir.operand(op, 0));
    let source = |value| std::iter::successors(Some(value), step_back).take(length + 1).last().unwrap_or(value);
    let binary = |value| {
        let op = ir.defining_op(source(value)).filter(|&op| ir.operand_count(op) == 2)?;
        Some((op, [source(ir.operand(op, 0)), source(ir.operand(op, 1))]))
    };
    let [lhs, rhs, output] = ir.args(block)[..] else { return None };
    let (sum, terms) = binary(*ir.yielded(block).first()?)?;
    let (product, factors) = binary(terms[1 - terms.iter().position(|&term| term == output)?])?;
    (RINGS.contains(&(ir.name(sum), ir.name(product))) && (factors == [lhs, rhs] || factors == [rhs, lhs]))
        .then_some(sum)
}
