//! `shape.assuming`: a region that may rely on the constraints behind a witness.

use crease_base::prelude::*;

use crate::constants::CONST_WITNESS;
use crate::types::{WITNESS, witness_type};
use crate::{defects, evaluate, preconditions};

static FLOW: RegionFlow = RegionFlow {
    enter: |ir, op, _| vec![Edge { from: op, to: Some(ir.region(op, 0)), operands: 0..0, inputs: Values::new() }],
    leave: |ir, op, terminator, _| vec![Edge::out_of(ir, terminator, 0, op)],
};

/// A terminator that hands its operands to the op around it.
pub static YIELDS: OpDef = OpDef::FAMILY
    .operands(&[variadic("operands", &ANY)])
    .pure()
    .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
    .format("attr-dict ($operands^ `:` type($operands))?");

ops! {
    ASSUMING = OpDef::new("shape.assuming", "Runs its region, which may take it that the witness passes.")
        .operands(&[one("witness", &WITNESS)])
        .results(&[variadic("results", &ANY)])
        .regions(&[RegionDef::one_block("doRegion")])
        .implicit_terminator(&ASSUMING_YIELD)
        .traits(Traits::RECURSIVE_EFFECTS)
        .interfaces(&[&FLOW])
        .custom(parse, print)
        .verify_regions(RegionFlow::verify)
        .extra_checks(&[ExtraCheck::Gap(&defects::ASSUMING_ARGUMENTS, verify_no_arguments)])
        .patterns(&[
            Pattern::new("AssumingOpRemoveUnusedResults", "Removes the results that are not used.", remove_unused),
            Pattern::new("AssumingWithTrue", "Puts the body in place of the op, if the witness is a constant.", inline),
        ])
        .semantics(&Semantics::new(evaluate::assuming).precondition(preconditions::witness_may_pass));

    ASSUMING_YIELD = YIELDS.named("shape.assuming_yield", "Ends the region of 'shape.assuming', and gives its results.")
        .parents(&["shape.assuming"]);
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let witness = p.operand()?;
    draft.push_group(&[p.resolve(witness, witness_type())?]);
    draft.results.extend(p.arrow_types()?);
    let region = p.region(&[])?;
    p.ensure_terminator(region, &ASSUMING_YIELD);
    draft.regions.push(region);
    p.attr_dict(draft)
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let has_results = ir.result_count(op) > 0;
    p.text(" ").value(ir.operand(op, 0));
    if has_results {
        p.text(" -> (").types(&ir.result_types(op)).text(")");
    }
    p.text(" ").region(ir.region(op, 0), RegionStyle::BODY.terminator(has_results));
    p.attr_dict(op, &[]);
}

fn verify_no_arguments(ir: &Ir, op: Op) -> Fallible {
    require!(ir.arg_count(ir.body(op)) == 0, "region-arguments", "the region of 'shape.assuming' takes no arguments");
    Ok(())
}

fn remove_unused(rw: &mut Rewriter, op: Op) -> Match {
    let body = rw.body(op);
    let pairs = rw.results(op).into_iter().zip(rw.yielded(body));
    let used: Values = pairs.filter(|&(result, _)| !rw.is_unused(result)).map(|(_, yielded)| yielded).collect();
    ensure!(used.len() < rw.yielded(body).len(), "all results are used");
    rw.insert_at(rw.end_of(body));
    rw.replace_with(rw.terminator(body), ASSUMING_YIELD.draft().group(&used));
    rw.insert_at(rw.before(op));
    let new = rw.create(ASSUMING.draft().operand(rw.operand(op, 0)).results(&rw.types(&used)));
    rw.move_region(rw.region(op, 0), rw.region(new, 0));
    let mut kept = rw.results(new).into_iter();
    let replacement = |result| if rw.is_unused(result) { result } else { kept.next().unwrap_or(result) };
    let replacements: Values = rw.results(op).into_iter().map(replacement).collect();
    rw.replace(op, &replacements);
    Ok(())
}

fn inline(rw: &mut Rewriter, op: Op) -> Match {
    let witness = rw.made_by(rw.operand(op, 0), &CONST_WITNESS).ok_or("the witness is not a constant")?;
    // MLIR asks whether the constant has its attribute, and not whether that is true.
    ensure!(rw.flag(witness, "passing") || !rw.avoids(&defects::FAILED_WITNESS), "the witness fails");
    let body = rw.body(op);
    if rw.args(body).iter().any(|&argument| !rw.is_unused(argument)) {
        return Err(rw.undefined(&defects::ASSUMING_ARGUMENTS, "it frees a block argument that is still used"));
    }
    let terminator = rw.terminator(body);
    let inner: Vec<Op> = rw.ops(body).filter(|&inner| inner != terminator).collect();
    // MLIR splits the block at the op and joins it again, so the driver hears of all later ops, from the last.
    let later: Vec<Op> = std::iter::successors(Some(op), |&op| rw.next_op(op)).collect();
    later.into_iter().rev().for_each(|later| rw.notify_modified(later));
    rw.silently(|rw| rw.inline_block(body, rw.before(op), &[]));
    rw.replace(op, &rw.operands(terminator));
    rw.erase(terminator);
    inner.into_iter().for_each(|inner| rw.notify_modified(inner));
    Ok(())
}
