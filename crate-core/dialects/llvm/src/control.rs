//! Branches, and exceptions.

use crease_base::cf::{self, verify_weights};
use crease_base::prelude::*;
use crease_engine::eval::fault;

use super::attrs::{LOOP_ANNOTATION, parse_wrapping};
use super::casts::BITCAST;
use super::constants::{ADDRESS_OF, ZERO};
use super::function::FUNC;
use super::slots::*;
use super::{types, verifier_gaps};

static LOOP: AttrDef =
    attr("loop_annotation", &AttrRule::of_class("an #llvm.loop_annotation", &LOOP_ANNOTATION.class)).optional();
static BRANCH: OpDef = OpDef::FAMILY.traits(Traits::TERMINATOR).pure();

static CASE_VALUES: AttrRule = AttrRule::new("a dense literal of integers", |attr| {
    attr.as_dense().is_some_and(|dense| dense.ty().element().is_int())
});

/// `[1: ^bb1, 2: ^bb2(%a : i32)]`
static CASES: Directive = Directive {
    name: "Cases",
    parse: |p, out| {
        let ty = out.types(3).first().copied().filter(|ty| ty.is_int()).unwrap_or_else(Type::i64);
        let mut values = Vec::new();
        parse_targets(p, out, &mut |p| {
            values.push(Scalar::Int(parse_wrapping(p, ty.width().unwrap_or(64))?));
            p.expect(":")
        })?;
        let vector = Type::vector(&[values.len() as i64], ty);
        out.set_attr(4, (!values.is_empty()).then(|| Attr::dense_scalars(vector, values)));
        Ok(())
    },
    print: |p, args| {
        let ir = p.ir;
        let values = args.attr(4).and_then(Attr::as_dense);
        p.text("[").newline();
        for (index, block) in args.successors(0).into_iter().enumerate() {
            let value = values.as_ref().and_then(|values| values.scalar(index as u64));
            value.iter().filter_map(Scalar::as_int).for_each(|value| value.write_decimal(true, &mut p.text("  ").out));
            p.text(": ").successor_with_operands(block, &ir.forwarded_values(args.op, index + 1));
            p.text(if index + 2 < ir.successor_count(args.op) { "," } else { "" }).newline();
        }
        p.text("]");
    },
};

/// `[^bb1, ^bb2(%a : i32)]`
static TARGETS: Directive = Directive {
    name: "Targets",
    parse: |p, out| parse_targets(p, out, &mut |_| Ok(())),
    print: |p, args| {
        let ir = p.ir;
        let blocks = args.successors(0);
        p.text("[");
        for (index, &block) in blocks.iter().enumerate() {
            p.text(if index > 0 { "," } else { "" }).newline();
            p.successor_with_operands(block, &ir.forwarded_values(args.op, index));
        }
        (if blocks.is_empty() { p } else { p.newline() }).text("]");
    },
};

ops! {
    BR = BRANCH.named("llvm.br", "Jumps to a block.")
        .operands(&[variadic("destOperands", &VALUE)])
        .attrs(&[LOOP])
        .successors(&[("dest", Arity::One)])
        .forwards(|_| Forwarded::slot("destOperands"))
        .format("$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict")
        .semantics(cf::BR.semantics);
    COND_BR = BRANCH.named("llvm.cond_br", "Jumps to one of two blocks.")
        .operands(&[one("condition", &I1), variadic("trueDestOperands", &VALUE), variadic("falseDestOperands", &VALUE)])
        .attrs(&[BRANCH_WEIGHTS, LOOP])
        .successors(&[("trueDest", Arity::One), ("falseDest", Arity::One)])
        .forwards(|index| Forwarded::slot(if index == 0 { "trueDestOperands" } else { "falseDestOperands" }))
        .format(
            "$condition (`weights` `(` $branch_weights^ `)`)? `,` \
             $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` \
             $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
        )
        .verify(verify_weights)
        .semantics(cf::COND_BR.semantics);
    SWITCH = BRANCH.named("llvm.switch", "Jumps to the block that is listed for an integer, or to the default.")
        .operands(&[
            one("value", &SIGNLESS_INT),
            variadic("defaultOperands", &ANY),
            variadic("caseOperands", &ANY).split_by("case_operand_segments"),
        ])
        .attrs(&[
            attr("case_values", &CASE_VALUES).optional(), attr("case_operand_segments", &I32_LIST_ATTR), BRANCH_WEIGHTS,
        ])
        .successors(&[("defaultDestination", Arity::One), ("caseDestinations", Arity::Variadic)])
        .forwards(|index| match index.checked_sub(1) {
            None => Forwarded::slot("defaultOperands"),
            list => Forwarded { list, ..Forwarded::slot("caseOperands") },
        })
        .directives(&[&CASES])
        .format(
            "$value `:` type($value) `,` $defaultDestination (`(` $defaultOperands^ `:` type($defaultOperands) `)`)? \
             custom<Cases>($caseDestinations, $caseOperands, type($caseOperands), ref(type($value)), $case_values) \
             attr-dict",
        )
        .verify(verify_switch)
        .extra_checks(&[verifier_gaps::REPEATED_CASE.check()])
        .semantics(cf::SWITCH.semantics);
    INDIRECTBR = BRANCH.named("llvm.indirectbr", "Jumps to the listed block that has this address.")
        .operands(&[one("addr", &PTR), variadic("succOperands", &ANY).split_by("indbr_operand_segments")])
        .attrs(&[attr("indbr_operand_segments", &I32_LIST_ATTR)])
        .successors(&[("successors", Arity::Variadic)])
        .forwards(|index| Forwarded { list: Some(index), ..Forwarded::slot("succOperands") })
        .directives(&[&TARGETS])
        .format("$addr `:` type($addr) `,` custom<Targets>($successors, $succOperands, type($succOperands)) attr-dict")
        .semantics(&Semantics::not_run(NotRun::BlockAddress));
    UNREACHABLE = OpDef::new("llvm.unreachable", "Marks a place that no run reaches.")
        .traits(Traits::TERMINATOR)
        .format("attr-dict")
        .semantics(&Semantics::new(|_, _| Err(fault("control reaches it"))).encoding(|p, _| p.unreachable()));

    LANDINGPAD = OpDef::new("llvm.landingpad", "Receives an exception at the start of an unwind destination.")
        .operands(&[variadic("clauses", &VALUE)])
        .results(RESULT)
        .attrs(&[flag("cleanup")])
        .custom(parse_landingpad, print_landingpad)
        .verify(verify_landingpad)
        .extra_checks(&[verifier_gaps::EXCEPTION_FLOW.check()])
        .semantics(&Semantics::not_run(NotRun::Unwinds));
    RESUME = OpDef::new("llvm.resume", "Lets an exception go on to the caller.")
        .operands(&[one("value", &VALUE)])
        .traits(Traits::TERMINATOR)
        .format("$value attr-dict `:` type($value)")
        .extra_checks(&[verifier_gaps::EXCEPTION_FLOW.check()])
        .semantics(&Semantics::not_run(NotRun::Unwinds));
}

/// Sets a directive's first three parameters. `label` reads what stands before each block.
fn parse_targets(p: &mut OpParser, out: &mut Outputs, label: &mut dyn FnMut(&mut OpParser) -> Fallible) -> Fallible {
    let mut blocks = Vec::new();
    let mut types = Vec::new();
    let lists = p.delimited("[]", |p| {
        label(p)?;
        let (block, operands, own_types) = p.successor_with_operands()?;
        blocks.push(block);
        types.extend(own_types);
        Ok(operands)
    })?;
    out.set_successors(0, &blocks);
    out.set_operand_lists(1, &lists);
    out.set_types(2, &types);
    Ok(())
}

fn verify_switch(ir: &Ir, op: Op) -> Fallible {
    verify_weights(ir, op)?;
    let literal = ir.attr(op, "case_values").and_then(Attr::ty);
    let cases = ir.successor_count(op) - 1;
    let count = literal.and_then(Type::element_count).unwrap_or(0) as usize;
    require!(
        count == cases,
        "switch-cases",
        "the switch has {}, but {}",
        counted(count, "value"),
        counted(cases, "case")
    );
    let ty = ir.operand_type(op, 0);
    let given = literal.map_or(ty, Type::element);
    require!(given == ty, "switch-cases", "the switch is on {ty}, but its cases are of {given}");
    Ok(())
}

fn parse_landingpad(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_attr("cleanup", p.eat("cleanup").then(Attr::unit));
    while p.eat("(") {
        p.eat_one_of(&["catch", "filter"]).ok_or_else(|| p.unexpected("'catch' or 'filter'"))?;
        let clause = p.operand()?;
        let ty = p.colon_type()?;
        draft.operands.push(p.resolve(clause, ty)?);
        p.expect(")")?;
    }
    p.attr_dict(draft)?;
    draft.results.push(p.colon_type()?);
    Ok(())
}

fn is_filter(ir: &Ir, clause: Value) -> bool {
    types::as_array(ir.ty(clause)).is_some()
}

fn print_landingpad(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(if ir.flag(op, "cleanup") { " cleanup " } else { " " });
    for clause in ir.operands(op) {
        p.text(if is_filter(ir, clause) { "(filter " } else { "(catch " }).typed_values(&[clause]).text(") ");
    }
    p.attr_dict(op, &["cleanup"]).text(": ").ty(ir.result_type(op));
}

pub fn verify_personality(ir: &Ir, op: Op) -> Fallible {
    let has_one = ir.parent_of_kind(op, &FUNC).is_none_or(|function| ir.flag(function, "personality"));
    require!(has_one, "personality", "'{}' needs its function to have a 'personality'", ir.name(op));
    Ok(())
}

fn verify_landingpad(ir: &Ir, op: Op) -> Fallible {
    verify_personality(ir, op)?;
    let clauses = ir.operands(op);
    require!(
        ir.flag(op, "cleanup") || !clauses.is_empty(),
        "landingpad-clause",
        "a landing pad needs 'cleanup' or a clause"
    );
    for (index, &clause) in clauses.iter().enumerate() {
        let address = ir.made_by(clause, &BITCAST).map_or(clause, |cast| ir.operand(cast, 0));
        let is_known = ir.made_by(address, &ADDRESS_OF).or(ir.made_by(clause, &ZERO)).is_some();
        require!(
            is_known || is_filter(ir, clause),
            "landingpad-clause",
            "clause {index} must catch null or a global's address"
        );
    }
    Ok(())
}
