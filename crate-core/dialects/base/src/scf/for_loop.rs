//! `scf.for`.

use super::{STRUCTURED, YIELD, evaluate, give_types, parse_body, verify_body_takes};
use crate::prelude::*;

/// How many operands come before the initial values.
pub const BOUNDS: usize = 3;

ops! {
    FOR = STRUCTURED.named("scf.for", "Runs its body for each step from a lower bound up to an upper one, carrying values along.")
        .operands(&[
            one("lowerBound", &SIGNLESS_INT_OR_INDEX),
            one("upperBound", &SIGNLESS_INT_OR_INDEX),
            one("step", &SIGNLESS_INT_OR_INDEX),
            variadic("initArgs", &ANY),
        ])
        .attrs(&[attr("unsignedCmp", &UNIT_ATTR).optional()])
        .regions(&[RegionDef::one_block("region")])
        .ties(&[Tie::Same(&["lowerBound", "upperBound", "step"])])
        .traits(Traits::ALLOCATION_SCOPE)
        .implicit_terminator(&YIELD)
        .interfaces(&[&RegionFlow {
            enter: |ir, op, _| iterate_or_leave(ir, op, op, BOUNDS),
            leave: |ir, op, terminator, _| iterate_or_leave(ir, op, terminator, 0),
        }])
        .custom(parse, print)
        .patterns(super::for_patterns::PATTERNS)
        .verify(|ir, op| {
            let carried = ir.operand_count(op) - BOUNDS;
            let results = ir.result_count(op);
            let carries = counted(carried, "value");
            let has = counted(results, "result");
            require!(carried == results, "carried-values", "the loop carries {carries}, but has {has}");
            Ok(())
        })
        .verify_regions(|ir, op| {
            RegionFlow::verify(ir, op)?;
            verify_body_takes(ir, op, &ir.operand_types(op)[BOUNDS - 1..])
        })
        .semantics(&evaluate::counted_loop(evaluate::for_loop).compile(super::compile::for_loop).encoding(super::encode::for_loop));
}

fn iterate_or_leave(ir: &Ir, op: Op, from: Op, skipped: usize) -> Vec<Edge> {
    vec![Edge::into_region(ir, from, skipped, ir.region(op, 0), 1), Edge::out_of(ir, from, skipped, op)]
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_attr("unsignedCmp", p.eat("unsigned").then(Attr::unit));
    let counter = p.value_name()?;
    let mut bounds = Vec::new();
    for keyword in ["=", "to", "step"] {
        p.expect(keyword)?;
        bounds.push(p.operand()?);
    }
    let mut arguments = Vec::new();
    let mut inits = Vec::new();
    if p.eat("iter_args") {
        (arguments, inits) = p.assignments()?;
        p.expect("->")?;
        draft.results = p.result_types()?.into();
    }
    let ty = if p.eat(":") { p.ty()? } else { Type::index() };
    give_types(&mut arguments, &inits, &draft.results)?;
    arguments.insert(0, Argument::new(counter, ty));
    parse_body(p, draft, &arguments)?;
    // MLIR resolves the operands after the body, so an error in the body comes first.
    draft.operands = p.resolve_all(&bounds, ty)?;
    draft.operands.extend(p.resolve_each(&inits, &draft.results)?);
    p.attr_dict(draft)
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let body = p.ir.body(op);
    let inits = p.ir.group(op, "initArgs");
    p.text(if ir.flag(op, "unsignedCmp") { " unsigned " } else { " " }).value(ir.arg(body, 0));
    for (index, keyword) in [" = ", " to ", " step "].into_iter().enumerate() {
        p.text(keyword).value(ir.operand(op, index));
    }
    if !inits.is_empty() {
        p.text(" iter_args").assignments(ir.args(body).get(1..).unwrap_or_default(), &inits);
        p.text(" -> (").types_of(&inits).text(")");
    }
    if !ir.operand_type(op, 0).is_index() {
        p.text("  : ").type_of(ir.operand(op, 0));
    }
    p.text(" ").region(ir.region(op, 0), RegionStyle::BODY.terminator(!inits.is_empty()));
    p.attr_dict(op, &["unsignedCmp"]);
}
