//! Intrinsics on numbers, lane by lane.

use crease_base::prelude::*;

use super::{AS_CALL, PURE, int};
use crate::slots::*;
use crate::{enums, types};

static SCALAR_FLOAT: Constraint = Constraint::new("a float that LLVM IR has", types::is_float);
static F64_ATTR: AttrRule = F32_ATTR
    .narrowed("an f64", |attr| attr.as_float().is_some())
    .spelled(Spelling::Untyped(|| Type::float(FloatFormat::F64)));

static SAME: OpDef = UNIFORM.extra_checks(PURE.extra_checks).semantics(&Semantics::not_run(NotRun::LlvmIntrinsic));
static INT_1: OpDef = SAME.operands(&[one("in", &INTS)]).format(AS_CALL);
static INT_2: OpDef = INT_1.operands(&[one("a", &INTS), one("b", &INTS)]);
static INT_3: OpDef = INT_1.operands(&[one("a", &INTS), one("b", &INTS), one("c", &INTS)]);
static FLOAT_1: OpDef = INT_1.operands(&[one("in", &FLOATS)]).attrs(&[FASTMATH]);
static FLOAT_2: OpDef = FLOAT_1.operands(&[one("a", &FLOATS), one("b", &FLOATS)]);
static FLOAT_3: OpDef = FLOAT_1.operands(&[one("a", &FLOATS), one("b", &FLOATS), one("c", &FLOATS)]);
static FROM_FLOAT: OpDef = PURE.operands(&[one("val", &FLOATS)]).format(AS_CALL);
static FLOAT_PAIR: OpDef = FROM_FLOAT.attrs(&[FASTMATH]);
static POWER: OpDef = FLOAT_PAIR.operands(&[one("val", &FLOATS), one("power", &SIGNLESS_INT)]);
static ZEROS: OpDef = SAME.operands(&[one("in", &INTS)]).attrs(&[attr("is_zero_poison", &BOOL_ATTR)]);
static ORDER: OpDef =
    PURE.operands(INT_2.operands).results(&[one("res", &INTS)]).traits(Traits::SAME_OPERAND_TYPES).format(AS_CALL);
static CHECKED: OpDef = PURE.operands(INT_2.operands).verify(|ir, op| {
    let a = ir.operand_type(op, 0).element();
    let b = ir.operand_type(op, 1).element();
    require!(a == b, "type-mismatch", "'{}' needs operands of one element type, but has {a} and {b}", ir.name(op));
    Ok(())
});

static EXCEPTIONS: AttrDef = attr("fpExceptionBehavior", &AttrRule::of_enum(&enums::FLOAT_EXCEPTIONS));
static CONSTRAINED: OpDef = PURE
    .operands(&[one("arg_0", &VALUE)])
    .attrs(&[attr("roundingmode", &AttrRule::of_enum(&enums::ROUNDING)), EXCEPTIONS])
    .format("$arg_0 $roundingmode $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)");
static EXPECTING: OpDef = SAME.operands(&[one("val", &SIGNLESS_INT), one("expected", &SIGNLESS_INT)]);

pub static OPS: &[&OpDef] = &[
    &FLOAT_1.named("llvm.intr.fabs", "Clears a float's sign."),
    &FLOAT_2.named("llvm.intr.copysign", "Gives the first float with the sign of the second."),
    &FLOAT_1.named("llvm.intr.sqrt", "Gives the square root."),
    &FLOAT_1.named("llvm.intr.exp", "Raises e to a power."),
    &FLOAT_1.named("llvm.intr.exp2", "Raises 2 to a power."),
    &FLOAT_1.named("llvm.intr.exp10", "Raises 10 to a power."),
    &FLOAT_1.named("llvm.intr.log", "Gives the natural logarithm."),
    &FLOAT_1.named("llvm.intr.log2", "Gives the logarithm to base 2."),
    &FLOAT_1.named("llvm.intr.log10", "Gives the logarithm to base 10."),
    &FLOAT_2.named("llvm.intr.pow", "Raises a float to a float power."),
    &POWER.named("llvm.intr.powi", "Raises a float to an integer power."),
    &POWER.named("llvm.intr.ldexp", "Multiplies a float by a power of 2."),
    &FLOAT_PAIR.named("llvm.intr.frexp", "Splits a float into a fraction and an exponent."),
    &FLOAT_3.named("llvm.intr.fma", "Multiplies and adds, rounding once."),
    &FLOAT_3.named("llvm.intr.fmuladd", "Multiplies and adds, rounding once or twice."),
    &FLOAT_1.named("llvm.intr.sin", "Gives the sine."),
    &FLOAT_1.named("llvm.intr.cos", "Gives the cosine."),
    &FLOAT_1.named("llvm.intr.tan", "Gives the tangent."),
    &FLOAT_PAIR.named("llvm.intr.sincos", "Gives the sine and the cosine.").verify(verify_sincos),
    &FLOAT_1.named("llvm.intr.asin", "Gives the inverse sine."),
    &FLOAT_1.named("llvm.intr.acos", "Gives the inverse cosine."),
    &FLOAT_1.named("llvm.intr.atan", "Gives the inverse tangent."),
    &FLOAT_2.named("llvm.intr.atan2", "Gives the angle of a point, from its y and its x."),
    &FLOAT_1.named("llvm.intr.sinh", "Gives the hyperbolic sine."),
    &FLOAT_1.named("llvm.intr.cosh", "Gives the hyperbolic cosine."),
    &FLOAT_1.named("llvm.intr.tanh", "Gives the hyperbolic tangent."),
    &FLOAT_1.named("llvm.intr.ceil", "Rounds up to a whole float."),
    &FLOAT_1.named("llvm.intr.floor", "Rounds down to a whole float."),
    &FLOAT_1.named("llvm.intr.trunc", "Rounds towards zero to a whole float."),
    &FLOAT_1.named("llvm.intr.round", "Rounds to the nearest whole float, halves away from zero."),
    &FLOAT_1.named("llvm.intr.roundeven", "Rounds to the nearest whole float, halves to even."),
    &FLOAT_1.named("llvm.intr.rint", "Rounds to a whole float in the current mode, and may signal inexactness."),
    &FLOAT_1.named("llvm.intr.nearbyint", "Rounds to a whole float in the current mode."),
    &FROM_FLOAT.named("llvm.intr.lround", "Rounds to the nearest long, halves away from zero."),
    &FROM_FLOAT
        .named("llvm.intr.llround", "Rounds to the nearest long long, halves away from zero.")
        .operands(&[one("val", &SCALAR_FLOAT)]),
    &FROM_FLOAT.named("llvm.intr.lrint", "Rounds to a long in the current mode."),
    &FROM_FLOAT.named("llvm.intr.llrint", "Rounds to a long long in the current mode."),
    &FLOAT_2.named("llvm.intr.maxnum", "Gives the greater float, passing over a NaN."),
    &FLOAT_2.named("llvm.intr.minnum", "Gives the lesser float, passing over a NaN."),
    &FLOAT_2.named("llvm.intr.maximum", "Gives the greater float, or NaN if either is one."),
    &FLOAT_2.named("llvm.intr.minimum", "Gives the lesser float, or NaN if either is one."),
    &PURE
        .named("llvm.intr.is.fpclass", "Tests whether a float is of one of the classes in a mask.")
        .operands(FLOAT_1.operands)
        .attrs(&[int("bit")]),
    &CONSTRAINED.named("llvm.intr.experimental.constrained.uitofp", "Converts an unsigned integer in a given mode."),
    &CONSTRAINED.named("llvm.intr.experimental.constrained.sitofp", "Converts a signed integer in a given mode."),
    &CONSTRAINED.named("llvm.intr.experimental.constrained.fptrunc", "Narrows a float in a given mode."),
    &CONSTRAINED
        .named("llvm.intr.experimental.constrained.fpext", "Widens a float, with a given handling of exceptions.")
        .attrs(&[EXCEPTIONS])
        .format("$arg_0 $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)"),
    &PURE
        .named("llvm.intr.abs", "Gives a signed integer's magnitude.")
        .operands(INT_1.operands)
        .attrs(&[attr("is_int_min_poison", &BOOL_ATTR)]),
    &INT_2.named("llvm.intr.smax", "Gives the greater signed integer."),
    &INT_2.named("llvm.intr.smin", "Gives the lesser signed integer."),
    &INT_2.named("llvm.intr.umax", "Gives the greater unsigned integer."),
    &INT_2.named("llvm.intr.umin", "Gives the lesser unsigned integer."),
    &ORDER.named("llvm.intr.scmp", "Gives -1, 0 or 1 for the order of two signed integers."),
    &ORDER.named("llvm.intr.ucmp", "Gives -1, 0 or 1 for the order of two unsigned integers."),
    &INT_1.named("llvm.intr.bitreverse", "Reverses the order of the bits."),
    &INT_1.named("llvm.intr.bswap", "Reverses the order of the bytes."),
    &INT_1.named("llvm.intr.ctpop", "Counts the bits that are set."),
    &ZEROS.named("llvm.intr.ctlz", "Counts the leading zeros."),
    &ZEROS.named("llvm.intr.cttz", "Counts the trailing zeros."),
    &INT_3.named("llvm.intr.fshl", "Shifts two joined integers left, and gives the high half."),
    &INT_3.named("llvm.intr.fshr", "Shifts two joined integers right, and gives the low half."),
    &CHECKED.named("llvm.intr.sadd.with.overflow", "Adds signed integers, and says whether that overflowed."),
    &CHECKED.named("llvm.intr.uadd.with.overflow", "Adds unsigned integers, and says whether that overflowed."),
    &CHECKED.named("llvm.intr.ssub.with.overflow", "Subtracts signed integers, and says whether that overflowed."),
    &CHECKED.named("llvm.intr.usub.with.overflow", "Subtracts unsigned integers, and says whether that overflowed."),
    &CHECKED.named("llvm.intr.smul.with.overflow", "Multiplies signed integers, and says whether that overflowed."),
    &CHECKED.named("llvm.intr.umul.with.overflow", "Multiplies unsigned integers, and says whether that overflowed."),
    &INT_2.named("llvm.intr.sadd.sat", "Adds signed integers, stopping at the type's bounds."),
    &INT_2.named("llvm.intr.uadd.sat", "Adds unsigned integers, stopping at the greatest."),
    &INT_2.named("llvm.intr.ssub.sat", "Subtracts signed integers, stopping at the type's bounds."),
    &INT_2.named("llvm.intr.usub.sat", "Subtracts unsigned integers, stopping at zero."),
    &INT_2.named("llvm.intr.sshl.sat", "Shifts a signed integer left, stopping at the type's bounds."),
    &INT_2.named("llvm.intr.ushl.sat", "Shifts an unsigned integer left, stopping at the greatest."),
    &EXPECTING
        .named("llvm.intr.expect", "Passes an integer on, with a hint of its likely value.")
        .format("$val `,` $expected attr-dict `:` type($val)"),
    &EXPECTING
        .named("llvm.intr.expect.with.probability", "Passes an integer on, with the chance that it has some value.")
        .attrs(&[attr("prob", &F64_ATTR)])
        .format("$val `,` $expected `,` $prob attr-dict `:` type($val)"),
];

fn verify_sincos(ir: &Ir, op: Op) -> Fallible {
    let ty = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    let is_pair = types::as_struct(result).is_some_and(|found| found.fields == [ty, ty]);
    require!(is_pair, "intrinsic-type", "'{}' gives a struct of two {ty}, not {result}", ir.name(op));
    Ok(())
}
