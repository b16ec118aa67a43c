//! `scf.while` and `scf.condition`.

use super::{STRUCTURED, YIELD, bind, evaluate, parse_body, verify_ends_with};
use crate::prelude::*;

ops! {
    WHILE = STRUCTURED.named("scf.while", "Runs its two regions in turn until the condition that ends the first is false.")
        .operands(&[variadic("inits", &ANY)])
        .regions(&[RegionDef::one_block("before"), RegionDef::one_block("after")])
        .interfaces(&[&RegionFlow { enter: |ir, op, _| vec![Edge::into_region(ir, op, 0, ir.region(op, 0), 0)], leave }])
        .custom(parse, print_while)
        .patterns(super::while_patterns::PATTERNS)
        .verify(|ir, op| verify_ends_with(ir, op, 0, &CONDITION).and(verify_ends_with(ir, op, 1, &YIELD)).map(drop))
        .verify_regions(RegionFlow::verify)
        .semantics(&Semantics::new(evaluate::while_loop).compile(super::compile::while_loop).encoding(super::encode::while_loop));

    CONDITION = OpDef::new("scf.condition", "Hands values to the loop's body if the condition is true, and else ends the loop with them.")
        .operands(&[one("condition", &I1), variadic("args", &ANY)])
        .pure()
        .traits(Traits::TERMINATOR)
        .parents(&["scf.while"])
        .format("`(` $condition `)` attr-dict ($args^ `:` type($args))?");
}

fn leave(ir: &Ir, op: Op, terminator: Op, constants: Constants) -> Vec<Edge> {
    if !ir.is(terminator, &CONDITION) {
        return vec![Edge::into_region(ir, terminator, 0, ir.region(op, 0), 0)];
    }
    let mut edges =
        vec![Edge::into_region(ir, terminator, 1, ir.region(op, 1), 0), Edge::out_of(ir, terminator, 1, op)];
    if let Some(goes_on) = constants(ir.operand(terminator, 0)).and_then(Attr::as_bool) {
        edges.retain(|edge| edge.to.is_some() == goes_on);
    }
    edges
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let (mut arguments, inits) = if p.at("(") { p.assignments()? } else { Default::default() };
    p.expect(":")?;
    let at = p.span();
    let signature = p.function_type()?;
    draft.operands = bind(p, &mut arguments, &inits, signature.inputs()).map_err(|problem| problem.or_at(at))?;
    draft.results = signature.results().into();
    parse_body(p, draft, &arguments)?;
    p.expect("do")?;
    parse_body(p, draft, &[])?;
    p.attr_dict_with_keyword(draft)
}

pub fn print_while(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    if ir.operand_count(op) > 0 {
        p.text(" ").assignments(&ir.args(ir.body(op)), &ir.operands(op));
    }
    p.text(" : ").functional_type(op).text(" ").region(ir.region(op, 0), RegionStyle::BODY);
    p.text(" do ").region(ir.region(op, 1), RegionStyle::FULL).attr_dict_with_keyword(op, &[]);
}
