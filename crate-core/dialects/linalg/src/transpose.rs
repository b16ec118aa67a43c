//! `linalg.transpose` and `linalg.broadcast`.

use crease_base::prelude::*;
use crease_base::tensor;

use super::body::{self, Body};
use super::defects::SCALAR_TRANSPOSE;
use super::loops::{LoopNest, Loops, Structured, output_rank, projection};
use super::permutations::{distinct_dims, inverse, is_identity, numbers, other_dims, permutation};
use super::structured::{self, INIT, STRUCTURED, TENSOR_OR_MEMREF};
use super::{fill, rules, syntax};

static REARRANGEMENT: OpDef = STRUCTURED
    .operands(&[one("input", &TENSOR_OR_MEMREF), one("init", &TENSOR_OR_MEMREF)])
    .results(&[variadic("result", &TENSOR)])
    .regions(&[RegionDef::one_block("region")])
    .custom(parse, syntax::print_with_implied_results);

ops! {
    TRANSPOSE = REARRANGEMENT.named("linalg.transpose", "Copies its input with the dimensions in another order.")
        .attrs(&[attr("permutation", &I64_LIST_ATTR)])
        .interfaces(&[&INIT, &Structured { loops: Loops::Computed(transpose_loops), body: Body::Forward }])
        .result_names(&["transposed"])
        .verify(verify_transpose)
        .extra_checks(&[ExtraCheck::Fatal(&SCALAR_TRANSPOSE, has_dimensions)])
        .fold("Transposing a tensor by the identity gives that tensor.", fold_transpose)
        .patterns(&[
            Pattern::new("FoldTransposeWithTranspose", "Merges two transposes into one.", merge_transposes),
            Pattern::new(
                "SwapTransposeWithBroadcast",
                "Transposes before a broadcast rather than after it, when there are fewer elements.",
                transpose_before_broadcast,
            ),
            fill::INTO_TRANSPOSE,
        ]);

    BROADCAST = REARRANGEMENT.named("linalg.broadcast", "Repeats its input along added dimensions.")
        .attrs(&[attr("dimensions", &I64_LIST_ATTR)])
        .interfaces(&[&INIT, &Structured { loops: Loops::Computed(broadcast_loops), body: Body::Forward }])
        .result_names(&["broadcasted"])
        .verify(verify_broadcast)
        .patterns(&[
            rules::erase_identity("EraseIdentityLinalgOp<BroadcastOp>"),
            Pattern::new("FoldBroadcasts", "Merges two broadcasts into one.", merge_broadcasts),
        ]);
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    syntax::parse_with_implied_results(p, draft)?;
    body::imply(p, draft)
}

/// A transpose or a broadcast, with its list of dimensions.
fn draft(ir: &Ir, def: &'static OpDef, input: Value, init: Value, dims: Vec<usize>) -> Draft {
    let draft = def.draft().operands([input, init]).results(&structured::result_types(ir, &[init]));
    draft.attr(def.attrs[0].name, Attr::i64s(&numbers(dims)))
}

/// For each dimension of a transpose's output, the input's.
fn order(ir: &Ir, op: Op) -> Match<Vec<usize>> {
    permutation(ir.ints(op, "permutation"), output_rank(ir, op)).ok_or("a permutation is invalid")
}

/// The dimensions of a broadcast's output that it adds, and those that its input has.
fn added_and_kept(ir: &Ir, op: Op) -> Match<(Vec<usize>, Vec<usize>)> {
    let dimensions = ir.ints(op, "dimensions");
    let rank = output_rank(ir, op);
    let added = distinct_dims(dimensions, rank).filter(|added| added.len() + ir.operand_type(op, 0).rank() == rank);
    Ok((added.ok_or("a broadcast is invalid")?, other_dims(dimensions, rank)))
}

fn loops_reading(ir: &Ir, op: Op, input_dims: Vec<usize>) -> LoopNest {
    let rank = output_rank(ir, op);
    LoopNest::parallel(vec![projection(rank, input_dims), projection(rank, 0..rank)], rank)
}

fn transpose_loops(ir: &Ir, op: Op) -> Option<LoopNest> {
    Some(loops_reading(ir, op, inverse(&order(ir, op).ok()?)))
}

fn broadcast_loops(ir: &Ir, op: Op) -> Option<LoopNest> {
    Some(loops_reading(ir, op, added_and_kept(ir, op).ok()?.1))
}

fn verify_transpose(ir: &Ir, op: Op) -> Fallible {
    let input = ir.operand_type(op, 0);
    let init = ir.operand_type(op, 1);
    let given = ir.ints(op, "permutation");
    let order = permutation(given, input.rank())
        .ok_or_else(|| problem!("permutation", "{given:?} must list each dimension of {input} once"))?;
    let expected: Vec<_> = order.into_iter().map(|dim| input.dim(dim)).collect();
    require!(
        init.shape() == expected,
        "init-shape",
        "transposing {input} by {given:?} gives the shape {}, but the init is {init}",
        shape::describe(&expected)
    );
    Ok(())
}

fn has_dimensions(ir: &Ir, op: Op) -> Fallible {
    require!(output_rank(ir, op) > 0, "permutation", "MLIR's verifier cannot build a map of the empty permutation");
    Ok(())
}

fn verify_broadcast(ir: &Ir, op: Op) -> Fallible {
    let input = ir.operand_type(op, 0);
    let init = ir.operand_type(op, 1);
    let added = ir.ints(op, "dimensions");
    require!(
        distinct_dims(added, init.rank()).is_some(),
        "dimension",
        "{added:?} must be distinct dimensions of {init}"
    );
    let expected: Vec<_> = other_dims(added, init.rank()).into_iter().map(|dim| init.dim(dim)).collect();
    require!(
        input.shape() == expected,
        "init-shape",
        "without its dimensions {added:?}, {init} has the shape {}, but the input is {input}",
        shape::describe(&expected)
    );
    Ok(())
}

fn fold_transpose(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    (rw.operand_type(op, 0).is_tensor() && is_identity(rw.ints(op, "permutation"))).then(|| rw.operand(op, 0).into())
}

fn merge_transposes(rw: &mut Rewriter, op: Op) -> Match {
    let inner = rw.made_by(rw.operand(op, 0), &TRANSPOSE).ok_or("the input is not a transpose")?;
    let first = order(rw, inner)?;
    let merged: Option<_> = order(rw, op)?.into_iter().map(|dim| first.get(dim).copied()).collect();
    let merged = draft(rw, &TRANSPOSE, rw.operand(inner, 0), rw.operand(op, 1), merged.ok_or("the ranks differ")?);
    body::replace_with(rw, op, merged)
}

fn transpose_before_broadcast(rw: &mut Rewriter, op: Op) -> Match {
    let broadcast = rw.made_by(rw.operand(op, 0), &BROADCAST).ok_or("the input is not a broadcast")?;
    ensure!(rw.has_one_use(rw.operand(op, 0)), "the broadcast has other uses");
    let order = order(rw, op)?;
    let (added, kept) = added_and_kept(rw, broadcast)?;
    let source = rw.operand(broadcast, 0);
    ensure!(order.len() == added.len() + kept.len(), "the ranks differ");
    let narrow_order: Vec<_> = order.iter().filter_map(|dim| kept.binary_search(dim).ok()).collect();
    let sizes = rules::unfolded_sizes(rw, source);
    let sizes: Vec<_> = narrow_order.iter().map(|&dim| sizes[dim]).collect();
    let empty = rw.value(tensor::empty(&sizes, rw.ty(source).element()));
    let transpose = body::create(rw, draft(rw, &TRANSPOSE, source, empty, narrow_order))?;
    let moved_to = inverse(&order);
    let added = added.into_iter().map(|dim| moved_to[dim]).collect();
    body::replace_with(rw, op, draft(rw, &BROADCAST, rw.result(transpose), rw.operand(op, 1), added))
}

fn merge_broadcasts(rw: &mut Rewriter, op: Op) -> Match {
    let inner = rw.made_by(rw.operand(op, 0), &BROADCAST).ok_or("the input is not a broadcast")?;
    let (mut added, kept) = added_and_kept(rw, op)?;
    added.extend(added_and_kept(rw, inner)?.0.into_iter().filter_map(|dim| kept.get(dim)));
    crease_engine::order::sort(&mut added);
    body::replace_with(rw, op, draft(rw, &BROADCAST, rw.operand(inner, 0), rw.operand(op, 1), added))
}
