//! Powers, logarithms and trigonometry. MLIR folds them for f32 and f64 only.

use smallvec::smallvec;

use super::defects::ATAN2_OF_ZEROS;
use super::host::{arc, double, from_host, native, nearest, single, to_host};
use super::refined;
use crate::arith::{ELEMENTWISE, FASTMATH_ATTR, FLOAT_BINARY, FLOAT_UNARY};
use crate::common::elementwise::fold_constants_by;
use crate::common::kernel::{Computed, Fault, Kernel, Numbers, Site, float_operands};
use crate::common::leeway::{Leeway, approximate};
use crate::prelude::*;

const COMPUTES: &str = "Computes f32 and f64 constants.";

pub(super) static FOLDED_ON_HOST: OpDef = FLOAT_UNARY.fold(COMPUTES, |rw, op| fold_if(rw, op, |_| true));
static OF_POSITIVES: OpDef = FLOAT_UNARY
    .fold("Computes f32 and f64 constants that are not negative.", |rw, op| fold_if(rw, op, |x| !x.is_negative()));

ops! {
    SQRT = OF_POSITIVES.named("math.sqrt", "Gives the square root.")
        .interfaces(&[&Kernel::Loose(Leeway::Rounded, &Kernel::FromFloat(|x, _| nearest(x, libm::sqrt, libm::sqrt)))]);
    RSQRT = FLOAT_UNARY.named("math.rsqrt", "Gives one over the square root.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| {
            native(x, |x| 1.0 / libm::sqrt(x), |x| 1.0 / libm::sqrtf(x))
        }))]);
    CBRT = FLOAT_UNARY.named("math.cbrt", "Gives the cube root.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| nearest(x, libm::cbrt, libm::cbrt)))]);
    EXP = FOLDED_ON_HOST.named("math.exp", "Raises e to a power.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| nearest(x, refined::exp, libm::exp)))]);
    EXP2 = FOLDED_ON_HOST.named("math.exp2", "Raises 2 to a power.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| nearest(x, libm::exp2, libm::exp2)))]);
    EXPM1 = FOLDED_ON_HOST.named("math.expm1", "Gives exp(x) - 1, accurately near zero.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, libm::expm1, libm::expm1f)))]);
    LOG = OF_POSITIVES.named("math.log", "Gives the natural logarithm.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| nearest(x, refined::log, libm::log)))]);
    LOG2 = OF_POSITIVES.named("math.log2", "Gives the logarithm to base 2.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| nearest(x, refined::log2, libm::log2)))]);
    LOG10 = OF_POSITIVES.named("math.log10", "Gives the logarithm to base 10.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, double::log10, single::log10)))]);
    LOG1P = FLOAT_UNARY.named("math.log1p", "Gives log(1 + x), accurately near zero.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, libm::log1p, libm::log1pf)))])
        .fold("Computes f32 and f64 constants from -1 up.", |rw, op| {
            fold_if(rw, op, |x| !x.add(Float::one(x.format())).is_negative())
        });
    POWF = FLOAT_BINARY.named("math.powf", "Raises a float to a float power.")
        .interfaces(&[&approximate(&Kernel::General(|operands, _| {
            binary(operands, refined::pow, |x, y| libm::pow(x.into(), y.into()) as f32)
        }))])
        .fold(COMPUTES, |rw, op| fold_if(rw, op, |_| true));
    FPOWI = FLOAT_BINARY.named("math.fpowi", "Raises a float to a signed integer power.")
        .operands(&[one("lhs", &FLOAT_LIKE), one("rhs", &INT_OR_INDEX_LIKE)])
        .without(Traits::SAME_TYPE)
        .traits(Traits::SAME_SHAPE)
        .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)")
        .interfaces(&[&approximate(&Kernel::General(whole_power))]);
    SIN = FOLDED_ON_HOST.named("math.sin", "Gives the sine.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| sin(x)))]);
    COS = FOLDED_ON_HOST.named("math.cos", "Gives the cosine.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| cos(x)))]);
    SINCOS = ELEMENTWISE.named("math.sincos", "Gives the sine and the cosine.")
        .operands(FLOAT_UNARY.operands)
        .results(&[one("sin", &FLOAT_LIKE), one("cos", &FLOAT_LIKE)])
        .attrs(&[FASTMATH_ATTR])
        .ties(&[Tie::Same(&["operand", "sin", "cos"])])
        .result_names(&["sin", "cos"])
        .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)")
        .interfaces(&[&approximate(&Kernel::General(|operands, _| {
            let [x] = float_operands(operands)?;
            Ok(smallvec![sin(x)?, cos(x)?])
        }))]);
    TAN = FOLDED_ON_HOST.named("math.tan", "Gives the tangent.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| nearest(x, refined::tan, libm::tan)))]);
    ASIN = FOLDED_ON_HOST.named("math.asin", "Gives the angle that has this sine.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| arc(x, refined::asin, |x| libm::asin(x.into()) as f32)))]);
    ACOS = FOLDED_ON_HOST.named("math.acos", "Gives the angle that has this cosine.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| arc(x, refined::acos, libm::acosf)))]);
    ATAN = FOLDED_ON_HOST.named("math.atan", "Gives the angle that has this tangent.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, refined::atan, libm::atanf)))]);
    ATAN2 = FLOAT_BINARY.named("math.atan2", "Gives the angle of a point, from its y and x.")
        .interfaces(&[&approximate(&Kernel::General(|operands, _| binary(operands, refined::atan2, libm::atan2f)))])
        .fold(COMPUTES, fold_atan2);
    SINH = FOLDED_ON_HOST.named("math.sinh", "Gives the hyperbolic sine.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, libm::sinh, libm::sinhf)))]);
    COSH = FOLDED_ON_HOST.named("math.cosh", "Gives the hyperbolic cosine.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, double::cosh, single::cosh)))]);
    TANH = FOLDED_ON_HOST.named("math.tanh", "Gives the hyperbolic tangent.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, double::tanh, single::tanh)))]);
    ASINH = FOLDED_ON_HOST.named("math.asinh", "Inverts the hyperbolic sine.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, libm::asinh, libm::asinhf)))]);
    ACOSH = FOLDED_ON_HOST.named("math.acosh", "Inverts the hyperbolic cosine.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| acosh(x)))]);
    ATANH = FOLDED_ON_HOST.named("math.atanh", "Inverts the hyperbolic tangent.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, libm::atanh, libm::atanhf)))]);
    ERF = FOLDED_ON_HOST.named("math.erf", "Gives the error function.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, libm::erf, libm::erff)))]);
    ERFC = FOLDED_ON_HOST.named("math.erfc", "Gives 1 - erf(x), accurately for large x.")
        .interfaces(&[&approximate(&Kernel::FromFloat(|x, _| native(x, libm::erfc, libm::erfcf)))]);
}

fn sin(x: Float) -> Computed<Scalar> {
    nearest(x, refined::sin, libm::sin)
}

fn cos(x: Float) -> Computed<Scalar> {
    nearest(x, refined::cos, libm::cos)
}

/// `libm` gives numbers for some negative arguments.
fn acosh(x: Float) -> Computed<Scalar> {
    if x.is_negative() { from_host(f64::NAN, &[x], true) } else { native(x, libm::acosh, libm::acoshf) }
}

fn binary(operands: &[Scalar], double: fn(f64, f64) -> f64, single: fn(f32, f32) -> f32) -> Computed<Numbers> {
    let [a, b] = float_operands(operands)?;
    let x = to_host(a)?;
    let y = to_host(b)?;
    let result = if a.format() == FloatFormat::F64 { double(x, y) } else { single(x as f32, y as f32).into() };
    let is_invalid = a.is_signaling() || b.is_signaling();
    Ok(smallvec![from_host(if is_invalid { f64::NAN } else { result }, &[a, b], true)?])
}

fn whole_power(operands: &[Scalar], _: &Site) -> Computed<Numbers> {
    let [Scalar::Float(base), Scalar::Int(power)] = operands else { return Err(Fault::Unsupported) };
    let magnitude = refined::pow(to_host(base.abs())?, power.try_i64().ok_or(Fault::Unsupported)? as f64);
    let result = if base.is_negative() && power.bit(0) { -magnitude } else { magnitude };
    Ok(smallvec![from_host(result, &[*base], true)?])
}

fn is_folded_format(x: Float) -> bool {
    matches!(x.format(), FloatFormat::F32 | FloatFormat::F64)
}

fn fold_if(ir: &Ir, op: Op, accepts: fn(Float) -> bool) -> Option<Folded> {
    fold_constants_by(ir, op, &mut |operands, value| {
        operands.first()?.as_float().filter(|&x| is_folded_format(x) && accepts(x)).and(value)
    })
}

fn fold_atan2(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let is_guarded = rw.guards(&ATAN2_OF_ZEROS);
    let mut has_zeros = false;
    let folded = fold_constants_by(rw, op, &mut |operands, value| {
        let [y, x] = float_operands(operands).ok()?;
        if y.is_zero() && x.is_zero() && !is_guarded {
            has_zeros = true;
            return Some(Scalar::Float(Float::nan(y.format(), false)));
        }
        value.filter(|_| is_folded_format(y))
    })?;
    if has_zeros {
        rw.avoids(&ATAN2_OF_ZEROS);
    }
    Some(folded)
}
