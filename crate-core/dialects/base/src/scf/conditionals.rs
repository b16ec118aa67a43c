//! The ops that run one of their regions once, and `scf.yield`.

use super::{STRUCTURED, evaluate, if_patterns, inline_patterns, parse_body, verify_ends_with};
use crate::common::evaluate::run_region;
use crate::prelude::*;

static CASES: Directive = Directive { name: "Cases", parse: parse_cases, print: print_cases };

ops! {
    IF = STRUCTURED.named("scf.if", "Runs its first region if the condition is true, and else its second.")
        .operands(&[one("condition", &I1)])
        .regions(&[RegionDef::one_block("thenRegion"), RegionDef::at_most_one_block("elseRegion")])
        .traits(Traits::NO_REGION_ARGUMENTS)
        .implicit_terminator(&YIELD)
        .interfaces(&[&RegionFlow { enter: enter_if, leave }])
        .custom(parse_if, print_if)
        .fold("Swaps the regions in place of negating the condition.", if_patterns::fold)
        .patterns(if_patterns::PATTERNS)
        .verify(|ir, op| {
            let is_fine = ir.result_count(op) == 0 || has_else(ir, op);
            require!(is_fine, "missing-else", "an 'scf.if' that has results needs an else region");
            Ok(())
        })
        .verify_regions(RegionFlow::verify)
        .semantics(&Semantics::new(evaluate::if_else).compile(super::compile::if_else).encoding(super::encode::if_else));

    INDEX_SWITCH = STRUCTURED.named("scf.index_switch", "Runs the region of the case that equals an index, or else the default.")
        .operands(&[one("arg", &INDEX)])
        .attrs(&[attr("cases", &I64_LIST_ATTR)])
        .regions(&[RegionDef::one_block("defaultRegion"), RegionDef::one_block("caseRegions").variadic()])
        .implicit_terminator(&YIELD)
        .interfaces(&[&RegionFlow { enter: enter_switch, leave }])
        .directives(&[&CASES])
        .format("$arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $caseRegions) `\\n` `` `default` $defaultRegion")
        .patterns(inline_patterns::SWITCH_PATTERNS)
        .verify(verify_switch)
        .verify_regions(RegionFlow::verify)
        .semantics(&Semantics::new(evaluate::index_switch).encoding(super::encode::index_switch));

    EXECUTE_REGION = STRUCTURED.named("scf.execute_region", "Runs its region, which may have several blocks, once.")
        .attrs(&[attr("no_inline", &UNIT_ATTR).optional()])
        .regions(&[RegionDef { min_blocks: 1, ..RegionDef::any("region") }])
        .traits(Traits::NO_REGION_ARGUMENTS)
        .interfaces(&[&RegionFlow { enter: |ir, op, _| vec![Edge::into_region(ir, op, 0, ir.region(op, 0), 0)], leave }])
        .custom(parse_execute, print_execute)
        .patterns(inline_patterns::EXECUTE_PATTERNS)
        .verify_regions(RegionFlow::verify)
        .semantics(&Semantics::new(run_region).encoding(super::encode::execute_region));

    YIELD = OpDef::new("scf.yield", "Ends a region and hands its operands to the op around it.")
        .operands(&[variadic("results", &ANY)])
        .pure()
        .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
        .parents(&["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"])
        .format("attr-dict ($results^ `:` type($results))?");
}

pub fn has_else(ir: &Ir, op: Op) -> bool {
    ir.entry(ir.region(op, 1)).is_some()
}

pub fn region_for_case(ir: &Ir, switch: Op, value: i64) -> usize {
    ir.ints(switch, "cases").iter().position(|&case| case == value).map_or(0, |case| case + 1)
}

fn leave(ir: &Ir, op: Op, terminator: Op, _: Constants) -> Vec<Edge> {
    vec![Edge::out_of(ir, terminator, 0, op)]
}

/// Into the chosen region, or else into each. An empty one is passed over.
fn enter(ir: &Ir, op: Op, chosen: Option<usize>) -> Vec<Edge> {
    let edge = |index| match ir.region(op, index) {
        region if ir.entry(region).is_some() => Edge::into_region(ir, op, 1, region, 0),
        _ => Edge::out_of(ir, op, 1, op),
    };
    chosen.map_or(0..ir.region_count(op), |index| index..index + 1).map(edge).collect()
}

fn enter_if(ir: &Ir, op: Op, constants: Constants) -> Vec<Edge> {
    enter(ir, op, constants(ir.operand(op, 0)).and_then(Attr::as_bool).map(|holds| usize::from(!holds)))
}

fn enter_switch(ir: &Ir, op: Op, constants: Constants) -> Vec<Edge> {
    enter(ir, op, constants(ir.operand(op, 0)).and_then(Attr::as_i64).map(|value| region_for_case(ir, op, value)))
}

fn parse_if(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let condition = p.operand()?;
    draft.operands.push(p.resolve(condition, Type::i1())?);
    draft.results = p.arrow_types()?.into();
    parse_body(p, draft, &[])?;
    if p.eat("else") {
        parse_body(p, draft, &[])?;
    }
    p.attr_dict(draft)
}

fn print_if(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let results = p.ir.result_types(op);
    let style = RegionStyle::BODY.terminator(!results.is_empty());
    p.text(" ").value(ir.operand(op, 0));
    if !results.is_empty() {
        p.text(" -> (").types(&results).text(")");
    }
    p.text(" ").region(ir.region(op, 0), style);
    if has_else(ir, op) {
        p.text(" else ").region(ir.region(op, 1), style);
    }
    p.attr_dict(op, &[]);
}

fn parse_cases(p: &mut OpParser, out: &mut Outputs) -> Fallible {
    let mut values = Vec::new();
    let mut regions = Vec::new();
    while p.eat("case") {
        values.push(p.integer()?);
        regions.push(p.region(&[])?);
    }
    out.set_attr(0, Attr::i64s(&values));
    out.set_regions(1, &regions);
    Ok(())
}

fn print_cases(p: &mut OpPrinter, args: &Arguments) {
    for (value, region) in args.attr(0).and_then(Attr::as_ints).unwrap_or_default().iter().zip(args.regions(1)) {
        p.newline().text("case ").show(value).text(" ").region(region, RegionStyle::BODY);
    }
}

fn verify_switch(ir: &Ir, op: Op) -> Fallible {
    let mut cases = ir.ints(op, "cases").to_vec();
    let regions = ir.region_count(op) - 1;
    let values = counted(cases.len(), "case value");
    let has = counted(regions, "case region");
    require!(cases.len() == regions, "case-count", "the switch has {values}, but {has}");
    crease_engine::order::sort(&mut cases);
    if let Some(pair) = cases.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(problem!("duplicate-case", "the switch has two cases for {}", pair[0]));
    }
    (0..=regions).try_for_each(|region| verify_ends_with(ir, op, region, &YIELD).map(drop))
}

fn parse_execute(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.results = p.arrow_types()?.into();
    draft.set_attr("no_inline", p.eat("no_inline").then(Attr::unit));
    parse_body(p, draft, &[])?;
    p.attr_dict(draft)
}

fn print_execute(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.arrow_types(&ir.result_types(op)).text(if ir.flag(op, "no_inline") { " no_inline " } else { " " });
    p.region(ir.region(op, 0), RegionStyle::BODY).attr_dict(op, &["no_inline"]);
}
