//! `scf.parallel` and its reductions.

use super::defects::PARALLEL_OPERANDS;
use super::{STRUCTURED, evaluate, parse_body, verify_body_takes, verify_ends_with, verify_results_are};
use crate::common::preconditions::require_positive;
use crate::prelude::*;

/// Each slot of bounds, after the keyword that introduces it.
pub const BOUNDS: [(&str, &str); 3] = [("=", "lowerBound"), ("to", "upperBound"), ("step", "step")];

ops! {
    PARALLEL = STRUCTURED.named("scf.parallel", "Runs its body for each point of a grid, in any order, and reduces what the runs give.")
        .traits(Traits::ANY_ORDER)
        .operands(&[
            variadic("lowerBound", &INDEX),
            variadic("upperBound", &INDEX),
            variadic("step", &INDEX),
            variadic("initVals", &ANY),
        ])
        .regions(&[RegionDef::one_block("region")])
        .traits(Traits::ALLOCATION_SCOPE)
        .implicit_terminator(&REDUCE)
        .interfaces(&[&ImplicitRegionFlow::InAndOut])
        .custom(parse, print)
        .patterns(super::parallel_patterns::PATTERNS)
        .verify(verify)
        .extra_checks(&[ExtraCheck::NonLocal(verify_steps), ExtraCheck::Gap(&PARALLEL_OPERANDS, verify_operands)])
        .semantics(&evaluate::counted_loop(evaluate::parallel));

    REDUCE = OpDef::new("scf.reduce", "Ends a run of a parallel loop, and says how each operand is combined with the other runs'.")
        .operands(&[variadic("operands", &ANY)])
        .regions(&[RegionDef::one_block("reductions").variadic()])
        .traits(Traits::TERMINATOR.union(Traits::RECURSIVE_EFFECTS))
        .parents(&["scf.parallel"])
        .format("(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict")
        .verify_regions(verify_reductions);

    REDUCE_RETURN = OpDef::new("scf.reduce.return", "Gives the combination of two values of a reduction.")
        .operands(&[one("result", &ANY)])
        .pure()
        .traits(Traits::TERMINATOR)
        .parents(&["scf.reduce"])
        .format("$result attr-dict `:` type($result)")
        .verify(|ir, op| {
            let given = ir.operand_type(op, 0);
            let reduced = ir.block(op).map(|block| ir.ty(ir.arg(block, 0)));
            let reduced = reduced.filter(|ty| !ty.is_unknown()).unwrap_or(given);
            require!(given == reduced, "reduction-type", "the reduction combines {reduced} values, but gives {given}");
            Ok(())
        });
}

pub(super) fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let counters = p.delimited("()", OpParser::untyped_argument)?;
    for (keyword, _) in BOUNDS {
        p.expect(keyword)?;
        let at = p.span();
        let bounds = p.delimited("()", OpParser::operand)?;
        if bounds.len() != counters.len() {
            let expected = counted(counters.len(), "value");
            return Err(problem!("bound-count", "expected {expected}, one for each induction variable").at(at));
        }
        draft.push_group(&p.resolve_all(&bounds, Type::index())?);
    }
    let inits = if p.eat("init") { p.delimited("()", OpParser::operand)? } else { Vec::new() };
    draft.results = p.arrow_types()?.into();
    parse_body(p, draft, &counters)?;
    p.attr_dict(draft)?;
    draft.push_group(&p.resolve_each(&inits, &draft.results)?);
    Ok(())
}

pub(super) fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let inits = p.ir.group(op, "initVals");
    p.text(" (").values(&ir.args(ir.body(op))).text(")");
    for (keyword, slot) in BOUNDS {
        p.text(" ").text(keyword).text(" (").values(&ir.group(op, slot)).text(")");
    }
    if !inits.is_empty() {
        p.text(" init (").values(&inits).text(")");
    }
    let spelled = Vec::from_iter(ir.def(op).attrs.iter().map(|attr| attr.name));
    p.arrow_types(&ir.result_types(op)).text(" ").region(ir.region(op, 0), RegionStyle::BODY).attr_dict(op, &spelled);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let steps = ir.types(&ir.group(op, "step"));
    require!(!steps.is_empty(), "bound-count", "a parallel loop needs at least one dimension");
    verify_body_takes(ir, op, &steps)?;
    let reduce = verify_ends_with(ir, op, 0, &REDUCE)?;
    let results = ir.result_types(op);
    for (count, noun) in
        [(ir.region_count(reduce), "reduction"), (ir.group_range(op, "initVals").len(), "initial value")]
    {
        let has = counted(results.len(), "result");
        let but = counted(count, noun);
        require!(count == results.len(), "reduction-count", "the loop has {has}, but {but}");
    }
    let reduced = ir.operand_types(reduce);
    if reduced.len() != results.len() || reduced == results || ir.is_unchecked(reduce) {
        return Ok(());
    }
    let reduced = listed(&reduced);
    let results = listed(&results);
    Err(problem!("reduction-type", "this reduces {reduced}, but the loop gives {results}").at(ir.span(reduce)))
}

fn verify_steps(ir: &Ir, op: Op) -> Fallible {
    for step in ir.group(op, "step").into_iter().filter_map(|step| ir.constant_int(step)) {
        require_positive(&(step..=step), "constant-step", "a constant step")?;
    }
    Ok(())
}

fn verify_operands(ir: &Ir, op: Op) -> Fallible {
    let [lower, upper, steps] = BOUNDS.map(|(_, slot)| ir.group_range(op, slot).len());
    let has = counted(steps, "step");
    require!(
        [lower, upper] == [steps; 2],
        "bound-count",
        "the loop has {has}, but {lower} lower and {upper} upper bounds"
    );
    verify_results_are(ir, op, &ir.types(&ir.group(op, "initVals")))
}

fn verify_reductions(ir: &Ir, op: Op) -> Fallible {
    let regions = ir.region_count(op);
    let operands = ir.operand_count(op);
    let has = counted(operands, "operand");
    let but = counted(regions, "region");
    require!(regions == operands, "reduction-count", "'scf.reduce' has {has}, but {but}");
    for (index, ty) in ir.operand_types(op).into_iter().enumerate() {
        let taken = ir.types(&ir.args(ir.body_at(op, index)));
        require!(
            *taken == [ty, ty],
            "body-arguments",
            "reduction {index} must take ({ty}, {ty}), but takes {}",
            listed(&taken)
        );
        verify_ends_with(ir, op, index, &REDUCE_RETURN)?;
    }
    Ok(())
}
