//! Arithmetic, comparisons and `llvm.select`.

use crease_base::arith;
use crease_base::prelude::*;

use super::constants::{ZERO, folded_integer, integer_value};
use super::enums::{FLOAT_PREDICATE, INT_PREDICATE};
use super::memory::ALLOCA;
use super::slots::*;
use super::{encode, run, types, verifier_gaps};

static INTEGER: OpDef = UNIFORM
    .operands(&[one("lhs", &INTS), one("rhs", &INTS)])
    .results(&[one("res", &INTS)])
    .format("$lhs `,` $rhs attr-dict `:` type($res)");
static WRAPPING: OpDef =
    INTEGER.attrs(&[OVERFLOW]).format("$lhs `,` $rhs (`overflow` `<` $overflowFlags^ `>`)? attr-dict `:` type($res)");
static EXACT: OpDef =
    INTEGER.attrs(&[flag("isExact")]).format("(`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($res)");
static DIVISION: OpDef = EXACT.without(Traits::SPECULATABLE);
static FLOATING: OpDef =
    INTEGER.operands(&[one("lhs", &FLOATS), one("rhs", &FLOATS)]).results(&[one("res", &FLOATS)]).attrs(&[FASTMATH]);

static COMPARABLE: Constraint = Constraint::new("a signless integer or a pointer, or a 1-D vector of them", |ty| {
    (INTS.accepts)(ty) || (PTRS.accepts)(ty)
});

static COMPARISON: OpDef = OpDef::FAMILY
    .results(&[one("res", &BOOLS)])
    .ties(&[Tie::Same(&["lhs", "rhs"]), Tie::derived("res", "lhs", bool_like)])
    .pure()
    .custom(parse_comparison, print_comparison);

ops! {
    ADD = WRAPPING.named("llvm.add", "Adds integers.").runs_as(&arith::ADDI).traits(Traits::COMMUTATIVE);
    SUB = WRAPPING.named("llvm.sub", "Subtracts integers.").runs_as(&arith::SUBI);
    MUL = WRAPPING.named("llvm.mul", "Multiplies integers.").runs_as(&arith::MULI).traits(Traits::COMMUTATIVE);
    UDIV = DIVISION.named("llvm.udiv", "Divides unsigned integers.").runs_as(&arith::DIVUI);
    SDIV = DIVISION.named("llvm.sdiv", "Divides signed integers, rounding towards zero.").runs_as(&arith::DIVSI);
    UREM = INTEGER.named("llvm.urem", "Gives the remainder of an unsigned division.").runs_as(&arith::REMUI);
    SREM = INTEGER.named("llvm.srem", "Gives the remainder of a signed division.")
        .runs_as(&arith::REMSI)
        .semantics(&run::arithmetic::REMAINDER);
    AND = INTEGER.named("llvm.and", "Keeps the bits that both operands have.").runs_as(&arith::ANDI);
    OR = INTEGER.named("llvm.or", "Keeps the bits that either operand has.")
        .runs_as(&arith::ORI)
        .semantics(&run::arithmetic::DISJOINT)
        .attrs(&[flag("isDisjoint")])
        .format("(`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($res)")
        .fold("Works out the result of two constants.", |rw, op| {
            fold_constants(rw, op, |lhs, rhs, _| Some(rhs.or(&lhs.resize(rhs.width(), false))))
        });
    XOR = INTEGER.named("llvm.xor", "Keeps the bits that just one operand has.").runs_as(&arith::XORI);
    SHL = WRAPPING.named("llvm.shl", "Shifts an integer left.")
        .runs_as(&arith::SHLI)
        .fold("Works out the result of two constants, if the shift is less than the width.", |rw, op| {
            fold_constants(rw, op, |lhs, rhs, width| {
                rhs.try_u64().filter(|&by| by < width.into()).map(|by| lhs.shl(by as u32))
            })
        });
    LSHR = EXACT.named("llvm.lshr", "Shifts an integer right, filling with zeros.").runs_as(&arith::SHRUI);
    ASHR = EXACT.named("llvm.ashr", "Shifts an integer right, filling with its sign.").runs_as(&arith::SHRSI);

    FADD = FLOATING.named("llvm.fadd", "Adds floats.").runs_as(&arith::ADDF);
    FSUB = FLOATING.named("llvm.fsub", "Subtracts floats.").runs_as(&arith::SUBF);
    FMUL = FLOATING.named("llvm.fmul", "Multiplies floats.").runs_as(&arith::MULF);
    FDIV = FLOATING.named("llvm.fdiv", "Divides floats.").runs_as(&arith::DIVF);
    FREM = FLOATING.named("llvm.frem", "Gives the remainder of a float division.").runs_as(&arith::REMF);
    FNEG = FLOATING.named("llvm.fneg", "Flips a float's sign.")
        .runs_as(&arith::NEGF)
        .operands(&[one("operand", &FLOATS)])
        .format("$operand attr-dict `:` type($res)");

    ICMP = COMPARISON.named("llvm.icmp", "Compares integers or pointers.")
        .runs_as(&arith::CMPI)
        .operands(&[one("lhs", &COMPARABLE), one("rhs", &COMPARABLE)])
        .attrs(&[attr("predicate", &AttrRule::of_enum(&INT_PREDICATE))])
        .fold("Decides whether a value equals itself, or a stack slot's address equals null.", fold_equality);
    FCMP = COMPARISON.named("llvm.fcmp", "Compares floats.")
        .runs_as(&arith::CMPF)
        .operands(&[one("lhs", &FLOATS), one("rhs", &FLOATS)])
        .attrs(&[attr("predicate", &AttrRule::of_enum(&FLOAT_PREDICATE)), FASTMATH]);

    SELECT = OpDef::new("llvm.select", "Chooses one of two values, without branching.")
        .operands(&[one("condition", &BOOLS), one("trueValue", &VALUE), one("falseValue", &VALUE)])
        .results(RESULT)
        .attrs(&[FASTMATH])
        .ties(&[Tie::Same(&["trueValue", "falseValue", "res"])])
        .pure()
        .format("$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)")
        .extra_checks(&[verifier_gaps::SELECT_SHAPE.check()])
        .runs_as(&arith::SELECT);
    FREEZE = UNIFORM.named("llvm.freeze", "Turns undef or poison into some fixed value, and passes any other on.")
        .operands(&[one("val", &VALUE)])
        .format("$val attr-dict `:` type($val)")
        .semantics(&Semantics::new(run::arithmetic::freeze).encoding(encode::values::freeze).choosing());
}

fn parse_comparison(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let Some(predicate) = draft.def.attr_named("predicate") else { return Ok(()) };
    if p.kind() != TokenKind::Str {
        return Err(p.unexpected("a predicate in quotes"));
    }
    draft.set_attr(predicate.name, p.spelled_attr(predicate.rule)?);
    let lhs = p.operand()?;
    p.expect(",")?;
    let rhs = p.operand()?;
    p.attr_dict(draft)?;
    p.expect(":")?;
    let ty = p.type_that(VALUE.description, types::is_compatible)?;
    draft.operands = p.resolve_all(&[lhs, rhs], ty)?;
    Ok(())
}

fn print_comparison(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(" \"").text(case_name(ir, op, "predicate")).text("\" ").values(&ir.operands(op));
    print_attrs(p, op, &["predicate"]);
    p.text(" : ").ty(ir.operand_type(op, 0));
}

/// `combine` also gets the result's width. MLIR hands it the constants as their attributes have them.
fn fold_constants(rw: &mut Rewriter, op: Op, combine: fn(&Int, &Int, u32) -> Option<Int>) -> Option<Folded> {
    let lhs = rw.operand_constant(op, 0)?;
    let rhs = rw.operand_constant(op, 1)?;
    let width = rw.result_type(op).width()?;
    let found = combine(lhs.as_int()?, rhs.as_int()?, width)?;
    let right = combine(&integer_value(lhs, width)?, &integer_value(rhs, width)?, width);
    folded_integer(rw, op, &found, right)
}

fn fold_equality(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let wants_equal = match case_name(rw, op, "predicate") {
        "eq" => true,
        "ne" => false,
        _ => return None,
    };
    let lhs = rw.operand(op, 0);
    let rhs = rw.operand(op, 1);
    let is_slot_and_null = |slot, null| rw.made_by(slot, &ALLOCA).is_some() && rw.made_by(null, &ZERO).is_some();
    if lhs == rhs || is_slot_and_null(lhs, rhs) {
        return Attr::uniform_number(rw.result_type(op), (wants_equal == (lhs == rhs)).into()).map(Folded::from);
    }
    is_slot_and_null(rhs, lhs).then(|| {
        rw.set_operands(op, &[rhs, lhs]);
        Folded::InPlace
    })
}
