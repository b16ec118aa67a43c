//! `cf.switch`.

use super::evaluate;
use crate::prelude::*;

static INT_ELEMENTS_ATTR: AttrRule = AttrRule::new("a dense literal of integers", |attr| {
    attr.as_dense().is_some_and(|dense| dense.ty().element().is_int())
});

static CASES: Directive = Directive { name: "Cases", parse: parse_cases, print: print_cases };

ops! {
    SWITCH = OpDef::new("cf.switch", "Goes on at the block of the case that equals an integer, or else at the default.")
        .operands(&[
            one("flag", &INT),
            variadic("defaultOperands", &ANY),
            variadic("caseOperands", &ANY).split_by("case_operand_segments"),
        ])
        .attrs(&[attr("case_values", &INT_ELEMENTS_ATTR).optional(), attr("case_operand_segments", &I32_LIST_ATTR)])
        .successors(&[("defaultDestination", Arity::One), ("caseDestinations", Arity::Variadic)])
        .pure()
        .traits(Traits::TERMINATOR)
        .forwards(|successor| match successor.checked_sub(1) {
            None => Forwarded::slot("defaultOperands"),
            list => Forwarded { list, ..Forwarded::slot("caseOperands") },
        })
        .interfaces(&[&TakenSuccessor(taken)])
        .directives(&[&CASES])
        .format(
            "$flag `:` type($flag) `,` `[` `\\n` custom<Cases>(ref(type($flag)), $defaultDestination, $defaultOperands, \
             type($defaultOperands), $case_values, $caseDestinations, $caseOperands, type($caseOperands)) `]` attr-dict",
        )
        .verify(verify)
        .patterns(super::switch_patterns::PATTERNS)
        .semantics(&Semantics::new(evaluate::switch).encoding(super::encode::switch));
}

/// One for each successor but the default.
pub fn case_values(ir: &Ir, op: Op) -> Vec<Int> {
    let Some(values) = ir.attr(op, "case_values").and_then(Attr::as_dense) else { return Vec::new() };
    let cases = 0..ir.successor_count(op).saturating_sub(1) as u64;
    cases.filter_map(|index| values.scalar(index)?.as_int().cloned()).collect()
}

/// `None` for no values.
pub fn case_values_attr(flag: Type, values: Vec<Int>) -> Option<Attr> {
    let ty = (!values.is_empty()).then(|| Type::vector(&[values.len() as i64], flag))?;
    Some(Attr::dense_scalars(ty, values.into_iter().map(Scalar::Int)))
}

pub fn successor_for(ir: &Ir, op: Op, flag: &Int) -> usize {
    case_values(ir, op).iter().position(|value| value == flag).map_or(0, |case| case + 1)
}

fn taken(ir: &Ir, op: Op, constants: Constants) -> Option<usize> {
    Some(successor_for(ir, op, constants(ir.operand(op, 0))?.as_int()?))
}

fn parse_cases(p: &mut OpParser, out: &mut Outputs) -> Fallible {
    let flag = out.types(0).first().copied().filter(|ty| ty.is_int());
    let flag = flag.ok_or_else(|| problem!("slot-type", "the flag of 'cf.switch' must be an integer"))?;
    p.expect("default")?;
    p.expect(":")?;
    let (default, operands, types) = p.successor_with_operands()?;
    out.set_successors(1, &[default]);
    out.set_operands(2, &operands);
    out.set_types(3, &types);
    let mut values = Vec::new();
    let mut blocks = Vec::new();
    let mut lists = Vec::new();
    let mut all_types = Vec::new();
    while p.eat(",") {
        values.push(Int::new(flag.width().unwrap_or(64), p.integer()?));
        p.expect(":")?;
        let (block, operands, types) = p.successor_with_operands()?;
        blocks.push(block);
        lists.push(operands);
        all_types.extend(types);
    }
    out.set_attr(4, case_values_attr(flag, values));
    out.set_successors(5, &blocks);
    out.set_operand_lists(6, &lists);
    out.set_types(7, &all_types);
    Ok(())
}

fn print_cases(p: &mut OpPrinter, args: &Arguments) {
    let ir = p.ir;
    let op = args.op;
    p.text("  default: ").successor_with_operands(ir.successor(op, 0), &ir.forwarded_values(op, 0));
    for (value, successor) in case_values(ir, op).into_iter().zip(1..) {
        p.text(",").newline().text("  ").show(value.try_u64().unwrap_or(u64::MAX)).text(": ");
        p.successor_with_operands(ir.successor(op, successor), &ir.forwarded_values(op, successor));
    }
    if args.attr(4).is_some() {
        p.newline();
    }
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let flag = ir.operand_type(op, 0);
    let cases = ir.successor_count(op) - 1;
    let values = ir.attr(op, "case_values").and_then(Attr::ty);
    let element = values.map_or(flag, Type::element);
    require!(element == flag, "case-type", "the flag is {flag}, but the case values are {element}");
    let count = values.and_then(Type::element_count).unwrap_or(0);
    require!(count == cases as i64, "case-count", "the switch has {}, but {count} case values", counted(cases, "case"));
    Ok(())
}
