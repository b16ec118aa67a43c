//! Intrinsics on numbers, lane by lane.

use crease_base::prelude::*;
use crease_base::{arith, math};

use super::{AS_CALL, PURE, int};
use crate::run::{floats, hints, integers};
use crate::slots::*;
use crate::{enums, types};

static SCALAR_FLOAT: Constraint = Constraint::new("a float that LLVM IR has", types::is_float);
static F64_ATTR: AttrRule = F32_ATTR
    .narrowed("an f64", |attr| attr.as_float().is_some())
    .spelled(Spelling::Untyped(|| Type::float(FloatFormat::F64)));

static SAME: OpDef = UNIFORM.extra_checks(PURE.extra_checks).semantics(PURE.semantics);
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

pub static EXP10: OpDef = FLOAT_1.named("llvm.intr.exp10", "Raises 10 to a power.").interfaces(&[&floats::EXP10]);
pub static MULTIPLY_ADD: OpDef = FLOAT_3
    .named("llvm.intr.fmuladd", "Multiplies and adds, rounding once or twice.")
    .interfaces(&[&floats::MULTIPLY_ADD]);
pub static CONSTRAINED_UITOFP: OpDef = CONSTRAINED
    .named("llvm.intr.experimental.constrained.uitofp", "Converts an unsigned integer in a given mode.")
    .interfaces(&[&floats::FROM_UNSIGNED]);
pub static CONSTRAINED_SITOFP: OpDef = CONSTRAINED
    .named("llvm.intr.experimental.constrained.sitofp", "Converts a signed integer in a given mode.")
    .interfaces(&[&floats::FROM_SIGNED]);
pub static CONSTRAINED_FPTRUNC: OpDef = CONSTRAINED
    .named("llvm.intr.experimental.constrained.fptrunc", "Narrows a float in a given mode.")
    .interfaces(arith::TRUNCF.interfaces);
pub static CONSTRAINED_FPEXT: OpDef = CONSTRAINED
    .named("llvm.intr.experimental.constrained.fpext", "Widens a float, with a given handling of exceptions.")
    .interfaces(arith::EXTF.interfaces)
    .attrs(&[EXCEPTIONS])
    .format("$arg_0 $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)");

pub static OPS: &[&OpDef] = &[
    &FLOAT_1.named("llvm.intr.fabs", "Clears a float's sign.").runs_as(&math::ABSF),
    &FLOAT_2.named("llvm.intr.copysign", "Gives the first float with the sign of the second.").runs_as(&math::COPYSIGN),
    &FLOAT_1.named("llvm.intr.sqrt", "Gives the square root.").runs_as(&math::SQRT),
    &FLOAT_1.named("llvm.intr.exp", "Raises e to a power.").runs_as(&math::EXP),
    &FLOAT_1.named("llvm.intr.exp2", "Raises 2 to a power.").runs_as(&math::EXP2),
    &EXP10,
    &FLOAT_1.named("llvm.intr.log", "Gives the natural logarithm.").runs_as(&math::LOG),
    &FLOAT_1.named("llvm.intr.log2", "Gives the logarithm to base 2.").runs_as(&math::LOG2),
    &FLOAT_1.named("llvm.intr.log10", "Gives the logarithm to base 10.").runs_as(&math::LOG10),
    &FLOAT_2.named("llvm.intr.pow", "Raises a float to a float power.").runs_as(&math::POWF),
    &POWER
        .named("llvm.intr.powi", "Raises a float to an integer power.")
        .runs_as(&math::FPOWI)
        .semantics(PURE.semantics),
    &POWER.named("llvm.intr.ldexp", "Multiplies a float by a power of 2.").interfaces(&[&floats::LDEXP]),
    &FLOAT_PAIR
        .named("llvm.intr.frexp", "Splits a float into a fraction and an exponent.")
        .interfaces(&[&floats::FREXP]),
    &FLOAT_3.named("llvm.intr.fma", "Multiplies and adds, rounding once.").runs_as(&math::FMA),
    &MULTIPLY_ADD,
    &FLOAT_1.named("llvm.intr.sin", "Gives the sine.").runs_as(&math::SIN),
    &FLOAT_1.named("llvm.intr.cos", "Gives the cosine.").runs_as(&math::COS),
    &FLOAT_1.named("llvm.intr.tan", "Gives the tangent.").runs_as(&math::TAN),
    &FLOAT_PAIR
        .named("llvm.intr.sincos", "Gives the sine and the cosine.")
        .runs_as(&math::SINCOS)
        .semantics(PURE.semantics)
        .verify(verify_sincos),
    &FLOAT_1.named("llvm.intr.asin", "Gives the inverse sine.").runs_as(&math::ASIN),
    &FLOAT_1.named("llvm.intr.acos", "Gives the inverse cosine.").runs_as(&math::ACOS),
    &FLOAT_1.named("llvm.intr.atan", "Gives the inverse tangent.").runs_as(&math::ATAN),
    &FLOAT_2.named("llvm.intr.atan2", "Gives the angle of a point, from its y and its x.").runs_as(&math::ATAN2),
    &FLOAT_1.named("llvm.intr.sinh", "Gives the hyperbolic sine.").runs_as(&math::SINH),
    &FLOAT_1.named("llvm.intr.cosh", "Gives the hyperbolic cosine.").runs_as(&math::COSH),
    &FLOAT_1.named("llvm.intr.tanh", "Gives the hyperbolic tangent.").runs_as(&math::TANH),
    &FLOAT_1.named("llvm.intr.ceil", "Rounds up to a whole float.").runs_as(&math::CEIL),
    &FLOAT_1.named("llvm.intr.floor", "Rounds down to a whole float.").runs_as(&math::FLOOR),
    &FLOAT_1.named("llvm.intr.trunc", "Rounds towards zero to a whole float.").runs_as(&math::TRUNC),
    &FLOAT_1
        .named("llvm.intr.round", "Rounds to the nearest whole float, halves away from zero.")
        .runs_as(&math::ROUND),
    &FLOAT_1
        .named("llvm.intr.roundeven", "Rounds to the nearest whole float, halves to even.")
        .runs_as(&math::ROUNDEVEN),
    &FLOAT_1
        .named("llvm.intr.rint", "Rounds to a whole float in the current mode, and may signal inexactness.")
        .runs_as(&math::ROUNDEVEN),
    &FLOAT_1.named("llvm.intr.nearbyint", "Rounds to a whole float in the current mode.").runs_as(&math::ROUNDEVEN),
    &FROM_FLOAT
        .named("llvm.intr.lround", "Rounds to the nearest long, halves away from zero.")
        .interfaces(&[&floats::ROUND_TO_INTEGER]),
    &FROM_FLOAT
        .named("llvm.intr.llround", "Rounds to the nearest long long, halves away from zero.")
        .interfaces(&[&floats::ROUND_TO_INTEGER])
        .operands(&[one("val", &SCALAR_FLOAT)]),
    &FROM_FLOAT
        .named("llvm.intr.lrint", "Rounds to a long in the current mode.")
        .interfaces(&[&floats::RINT_TO_INTEGER]),
    &FROM_FLOAT
        .named("llvm.intr.llrint", "Rounds to a long long in the current mode.")
        .interfaces(&[&floats::RINT_TO_INTEGER]),
    &FLOAT_2.named("llvm.intr.maxnum", "Gives the greater float, passing over a NaN.").runs_as(&arith::MAXNUMF),
    &FLOAT_2.named("llvm.intr.minnum", "Gives the lesser float, passing over a NaN.").runs_as(&arith::MINNUMF),
    &FLOAT_2.named("llvm.intr.maximum", "Gives the greater float, or NaN if either is one.").runs_as(&arith::MAXIMUMF),
    &FLOAT_2.named("llvm.intr.minimum", "Gives the lesser float, or NaN if either is one.").runs_as(&arith::MINIMUMF),
    &PURE
        .named("llvm.intr.is.fpclass", "Tests whether a float is of one of the classes in a mask.")
        .interfaces(&[&floats::IS_OF_CLASS])
        .operands(FLOAT_1.operands)
        .attrs(&[int("bit")]),
    &CONSTRAINED_UITOFP,
    &CONSTRAINED_SITOFP,
    &CONSTRAINED_FPTRUNC,
    &CONSTRAINED_FPEXT,
    &PURE
        .named("llvm.intr.abs", "Gives a signed integer's magnitude.")
        .interfaces(&[&integers::ABS])
        .operands(INT_1.operands)
        .attrs(&[attr("is_int_min_poison", &BOOL_ATTR)]),
    &INT_2.named("llvm.intr.smax", "Gives the greater signed integer.").runs_as(&arith::MAXSI),
    &INT_2.named("llvm.intr.smin", "Gives the lesser signed integer.").runs_as(&arith::MINSI),
    &INT_2.named("llvm.intr.umax", "Gives the greater unsigned integer.").runs_as(&arith::MAXUI),
    &INT_2.named("llvm.intr.umin", "Gives the lesser unsigned integer.").runs_as(&arith::MINUI),
    &ORDER
        .named("llvm.intr.scmp", "Gives -1, 0 or 1 for the order of two signed integers.")
        .interfaces(&[&integers::SIGNED_ORDER]),
    &ORDER
        .named("llvm.intr.ucmp", "Gives -1, 0 or 1 for the order of two unsigned integers.")
        .interfaces(&[&integers::UNSIGNED_ORDER]),
    &INT_1.named("llvm.intr.bitreverse", "Reverses the order of the bits.").interfaces(&[&integers::REVERSE_BITS]),
    &INT_1.named("llvm.intr.bswap", "Reverses the order of the bytes.").interfaces(&[&integers::REVERSE_BYTES]),
    &INT_1.named("llvm.intr.ctpop", "Counts the bits that are set.").runs_as(&math::CTPOP),
    &ZEROS.named("llvm.intr.ctlz", "Counts the leading zeros.").interfaces(&[&integers::LEADING_ZEROS]),
    &ZEROS.named("llvm.intr.cttz", "Counts the trailing zeros.").interfaces(&[&integers::TRAILING_ZEROS]),
    &INT_3
        .named("llvm.intr.fshl", "Shifts two joined integers left, and gives the high half.")
        .interfaces(&[&integers::FUNNEL_LEFT]),
    &INT_3
        .named("llvm.intr.fshr", "Shifts two joined integers right, and gives the low half.")
        .interfaces(&[&integers::FUNNEL_RIGHT]),
    &CHECKED
        .named("llvm.intr.sadd.with.overflow", "Adds signed integers, and says whether that overflowed.")
        .interfaces(&[&integers::CHECKED_SADD]),
    &CHECKED
        .named("llvm.intr.uadd.with.overflow", "Adds unsigned integers, and says whether that overflowed.")
        .interfaces(&[&integers::CHECKED_UADD]),
    &CHECKED
        .named("llvm.intr.ssub.with.overflow", "Subtracts signed integers, and says whether that overflowed.")
        .interfaces(&[&integers::CHECKED_SSUB]),
    &CHECKED
        .named("llvm.intr.usub.with.overflow", "Subtracts unsigned integers, and says whether that overflowed.")
        .interfaces(&[&integers::CHECKED_USUB]),
    &CHECKED
        .named("llvm.intr.smul.with.overflow", "Multiplies signed integers, and says whether that overflowed.")
        .interfaces(&[&integers::CHECKED_SMUL]),
    &CHECKED
        .named("llvm.intr.umul.with.overflow", "Multiplies unsigned integers, and says whether that overflowed.")
        .interfaces(&[&integers::CHECKED_UMUL]),
    &INT_2
        .named("llvm.intr.sadd.sat", "Adds signed integers, stopping at the type's bounds.")
        .interfaces(&[&integers::SATURATING_SADD]),
    &INT_2
        .named("llvm.intr.uadd.sat", "Adds unsigned integers, stopping at the greatest.")
        .interfaces(&[&integers::SATURATING_UADD]),
    &INT_2
        .named("llvm.intr.ssub.sat", "Subtracts signed integers, stopping at the type's bounds.")
        .interfaces(&[&integers::SATURATING_SSUB]),
    &INT_2
        .named("llvm.intr.usub.sat", "Subtracts unsigned integers, stopping at zero.")
        .interfaces(&[&integers::SATURATING_USUB]),
    &INT_2
        .named("llvm.intr.sshl.sat", "Shifts a signed integer left, stopping at the type's bounds.")
        .interfaces(&[&integers::SATURATING_SSHL]),
    &INT_2
        .named("llvm.intr.ushl.sat", "Shifts an unsigned integer left, stopping at the greatest.")
        .interfaces(&[&integers::SATURATING_USHL]),
    &EXPECTING
        .named("llvm.intr.expect", "Passes an integer on, with a hint of its likely value.")
        .interfaces(&[&hints::PASS_ON])
        .format("$val `,` $expected attr-dict `:` type($val)"),
    &EXPECTING
        .named("llvm.intr.expect.with.probability", "Passes an integer on, with the chance that it has some value.")
        .interfaces(&[&hints::PASS_ON])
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
