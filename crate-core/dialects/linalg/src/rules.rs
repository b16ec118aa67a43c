//! Patterns for any structured op.

use crease_base::common::destination;
use crease_base::prelude::*;
use crease_base::tensor;

use super::defects::{IDENTITY_ON_DIAGONAL, INFERRED_SIZES_DISAGREE, RESULT_CAST_DISAGREES};
use super::loops::{LoopNest, is_structured};

pub const FOR_STRUCTURED_OPS: ExternalPatterns = ExternalPatterns {
    to: is_structured,
    rank: 0,
    patterns: &[
        Pattern::new("EraseDeadLinalgOp", "Erases an op on a buffer that has no elements.", erase_if_empty),
        Pattern::new(
            "InferStaticShapeOfOperands",
            "Casts the operands so that each knows the sizes that another operand gives its loops.",
            share_static_sizes,
        ),
    ],
};

pub const FOR_CASTS: ExternalPatterns = ExternalPatterns {
    to: |def| def == &tensor::CAST,
    rank: 0,
    patterns: &[Pattern::new(
        "FoldTensorCastConsumerOp",
        "Moves a cast that adds sizes from the result of a structured op to its init.",
        cast_init_instead,
    )],
};

pub const fn erase_identity(name: &'static str) -> Pattern {
    Pattern::new(name, "Drops an op that only yields its operands' elements where they already are.", drop_identity)
}

/// A tensor's static sizes, and a new `tensor.dim` for each dynamic one.
pub fn unfolded_sizes(rw: &mut Rewriter, value: Value) -> Vec<Mixed> {
    let sizes = rw.ty(value).shape().iter().enumerate();
    let size = |(dim, &size): (usize, &i64)| match size {
        DYNAMIC => {
            let draft = tensor::dim(rw, value, dim);
            rw.value(draft).into()
        }
        _ => Mixed::index(size),
    };
    sizes.map(size).collect()
}

fn nest(ir: &Ir, op: Op) -> Match<LoopNest> {
    LoopNest::of(ir, op).ok_or("its indexing maps are malformed")
}

/// Inserts a copy of an op with other operands, and the result types that go with them.
fn copy_with(rw: &mut Rewriter, op: Op, operands: Values) -> Op {
    let results = destination::init_range(rw, op).map(|index| rw.ty(operands[index])).collect();
    rw.create_with_regions_of(op, Draft { operands, results, ..rw.draft_of(op) })
}

fn erase_if_empty(rw: &mut Rewriter, op: Op) -> Match {
    let is_empty = |ty: &Type| ty.is_memref() && ty.shape().contains(&0);
    ensure!(rw.operand_types(op).iter().any(is_empty), "no operand is a memref with a size of 0");
    rw.replace(op, &[]);
    Ok(())
}

fn share_static_sizes(rw: &mut Rewriter, op: Op) -> Match {
    ensure!(destination::has_pure_tensor_semantics(rw, op), "it does not work on tensors");
    let old = rw.operands(op);
    let types = rw.operand_types(op);
    ensure!(types.iter().any(|ty| ty.dynamic_dim_count() > 0), "all sizes are static already");
    let nest = nest(rw, op)?;
    let loops_of = |map: &crease_engine::ir::affine::AffineMap| {
        map.dim_positions().filter(|_| map.is_projected_permutation(false))
    };
    let loops: Option<Vec<_>> = nest.maps.iter().map(loops_of).collect();
    let loops = loops.ok_or("an indexing map has a result that is not a loop of its own")?;
    let mut known = rustc_hash::FxHashMap::default();
    for (ty, loops) in types.iter().zip(&loops) {
        for (&size, &position) in ty.shape().iter().zip(loops).filter(|(size, _)| **size != DYNAMIC) {
            known.entry(position).or_insert(size);
        }
    }
    let mut operands = old.clone();
    for ((operand, ty), loops) in
        operands.iter_mut().zip(types).zip(&loops).filter(|((_, ty), _)| ty.is_ranked_tensor())
    {
        let mut sizes = ty.shape().to_vec();
        for (size, position) in sizes.iter_mut().zip(loops).filter(|(size, _)| **size == DYNAMIC) {
            *size = known.get(position).copied().unwrap_or(DYNAMIC);
        }
        *operand = tensor::cast_if_needed(rw, *operand, ty.with_shape(&sizes));
    }
    ensure!(operands != old, "no operand knows a size that another lacks");
    rw.may_break(&INFERRED_SIZES_DISAGREE);
    let new = copy_with(rw, op, operands);
    tensor::replace_with_casts(rw, op, &rw.results(new));
    Ok(())
}

fn cast_init_instead(rw: &mut Rewriter, cast: Op) -> Match {
    let result = rw.operand(cast, 0);
    let op = rw.defining_op(result).filter(|&op| is_structured(rw.def(op)) && !rw.is_unchecked(op));
    let op = op.ok_or("the source is not the result of a structured op")?;
    ensure!(tensor::can_fold_into_producer(rw, cast), "the cast does not only add sizes");
    ensure!(rw.block(cast) == rw.block(op), "the cast is in another block, so it may not always run");
    let number = rw.position(result);
    let mut operands = rw.operands(op);
    let init = destination::init_range(rw, op).nth(number).ok_or("the result has no init")?;
    rw.may_break(&RESULT_CAST_DISAGREES);
    rw.insert_at(rw.before(op));
    rw.locate_at(op);
    operands[init] = rw.value(tensor::cast(operands[init], rw.result_type(cast)));
    let new = copy_with(rw, op, operands);
    let mut results = rw.results(new);
    let refined = results[number];
    results[number] = rw.value(tensor::cast(refined, rw.ty(result)));
    rw.replace(op, &results);
    rw.replace(cast, &[refined]);
    Ok(())
}

fn drop_identity(rw: &mut Rewriter, op: Op) -> Match {
    let block = rw.body(op);
    ensure!(rw.has_one_op(block), "its region does more than yield");
    let maps = nest(rw, op)?.maps;
    ensure!(maps.windows(2).all(|pair| pair[0] == pair[1]), "its indexing maps differ");
    let operand_of =
        |&value: &Value| (rw.argument_of(value) == Some(block)).then(|| rw.operand(op, rw.position(value)));
    let sources: Option<Values> = rw.yielded(block).iter().map(operand_of).collect();
    let sources = sources.ok_or("it yields a value from outside")?;
    if destination::has_pure_buffer_semantics(rw, op) {
        let is_onto_itself = matches!(rw.operands(op)[..], [input, init] if input == init) && sources.len() == 1;
        ensure!(is_onto_itself, "it does not copy one buffer onto itself");
        rw.replace(op, &[]);
        return Ok(());
    }
    ensure!(destination::has_pure_tensor_semantics(rw, op), "it works on neither tensors nor buffers alone");
    for (from, to) in rw.types(&sources).into_iter().zip(rw.result_types(op)).filter(|(from, to)| from != to) {
        ensure!(from.is_tensor() && from.has_compatible_shape(to), "no cast gives an operand the result's type");
        ensure!(!is_sparse(from) && !is_sparse(to), "it needs a sparse_tensor.convert, which Crease lacks");
    }
    let skips_elements = maps.first().is_some_and(|map| !map.is_permutation()) && sources != destination::inits(rw, op);
    ensure!(!(skips_elements && rw.avoids(&IDENTITY_ON_DIAGONAL)), "it may not write every element");
    tensor::replace_with_casts(rw, op, &sources);
    Ok(())
}

fn is_sparse(ty: Type) -> bool {
    ty.encoding()
        .is_some_and(|it| matches!(it.kind(), AttrKind::Opaque { dialect, .. } if **dialect == *"sparse_tensor"))
}
