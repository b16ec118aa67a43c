//! The ops that give a complex number from complex numbers.

use super::constant::constant_parts;
use super::defects::{CANCELLED_SUM, LOG_OF_EXP, NEUTRAL_ONE, NEUTRAL_ZERO};
use super::kernels::{Complex, binary_function, by_parts, function, whole_power};
use super::{COMPLEX, UNARY};
use crate::arith::{AFN, NINF, NNAN, NSZ, OPTIONAL_FASTMATH_ATTR, REASSOC, input_of, lhs_if_rhs_is, sides};
use crate::common::kernel::Kernel;
use crate::common::leeway::{Leeway, approximate};
use crate::prelude::*;

const TWICE: &str = "Cancels the op applied twice.";

static FUNCTION: OpDef = UNARY.results(&[one("result", &COMPLEX)]).traits(Traits::SAME_TYPE);
static BINARY: OpDef = FUNCTION
    .operands(&[one("lhs", &COMPLEX), one("rhs", &COMPLEX)])
    .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");

ops! {
    ADD = BINARY.named("complex.add", "Adds complex numbers.")
        .interfaces(&[&Kernel::Loose(Leeway::Sum, &Kernel::General(|parts, _| {
            by_parts(parts, |[a, b, c, d]| [a.add(c), b.add(d)])
        }))])
        .fold("Simplifies (a - b) + b and z + 0.", |rw, op| {
            let (lhs, rhs) = sides(rw, op);
            let undone = lhs_if_rhs_is(rw, lhs, &SUB, rhs).or(lhs_if_rhs_is(rw, rhs, &SUB, lhs));
            fold_sum(rw, op, undone, Float::is_negative_zero)
        });
    SUB = BINARY.named("complex.sub", "Subtracts complex numbers.")
        .interfaces(&[&Kernel::Loose(Leeway::Difference, &Kernel::General(|parts, _| {
            by_parts(parts, |[a, b, c, d]| [a.sub(c), b.sub(d)])
        }))])
        .fold("Simplifies (a + b) - b and z - 0.", |rw, op| {
            let undone = lhs_if_rhs_is(rw, rw.operand(op, 0), &ADD, rw.operand(op, 1));
            fold_sum(rw, op, undone, Float::is_positive_zero)
        });
    // Products and quotients are held exactly to their formulas, which decide the signs of zeros.
    MUL = BINARY.named("complex.mul", "Multiplies complex numbers.")
        .interfaces(&[&Kernel::Loose(Leeway::ComplexProduct, &Kernel::General(|parts, _| {
            by_parts(parts, |[a, b, c, d]| [a.mul(c).sub(b.mul(d)), b.mul(c).add(a.mul(d))])
        }))])
        .fold("Simplifies z * 1.", fold_one);
    DIV = BINARY.named("complex.div", "Divides complex numbers.")
        .interfaces(&[&Kernel::Loose(Leeway::ComplexProduct, &Kernel::General(|parts, _| {
            binary_function(parts, Complex::over)
        }))])
        .fold("Simplifies z / 1.", fold_one);
    POW = BINARY.named("complex.pow", "Raises a complex number to a complex power.")
        .interfaces(&[&approximate(&Kernel::General(|parts, _| binary_function(parts, Complex::pow)))]);
    POWI = FUNCTION.named("complex.powi", "Raises a complex number to a signed integer power.")
        .without(Traits::SAME_TYPE)
        .operands(&[one("lhs", &COMPLEX), one("rhs", &SIGNLESS_INT)])
        .attrs(&[OPTIONAL_FASTMATH_ATTR])
        .ties(&[Tie::Same(&["lhs", "result"])])
        .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)")
        .interfaces(&[&approximate(&Kernel::General(whole_power))]);
    ATAN2 = BINARY.named("complex.atan2", "Extends atan2(y, x) to complex numbers.")
        .interfaces(&[&approximate(&Kernel::General(|parts, _| binary_function(parts, Complex::atan2)))]);
    NEG = FUNCTION.named("complex.neg", "Flips the sign of both parts.")
        .interfaces(&[&Kernel::General(|parts, _| by_parts(parts, |[a, b]| [a.neg(), b.neg()]))])
        .fold(TWICE, |rw, op| undo(rw, op, &NEG));
    CONJ = FUNCTION.named("complex.conj", "Flips the sign of the imaginary part.")
        .interfaces(&[&Kernel::General(|parts, _| by_parts(parts, |[a, b]| [a, b.neg()]))])
        .fold(TWICE, |rw, op| undo(rw, op, &CONJ));
    EXP = FUNCTION.named("complex.exp", "Raises e to a complex power.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::exp)))])
        .fold("Turns exp(log(z)) into z.", |rw, op| {
            undo(rw, op, &LOG).filter(|_| goes_ahead(rw, op, AFN, &LOG_OF_EXP))
        });
    LOG = FUNCTION.named("complex.log", "Gives the principal natural logarithm.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::log)))])
        .fold("Turns log(exp(z)) into z.", |rw, op| undo(rw, op, &EXP).filter(|_| !rw.avoids(&LOG_OF_EXP)));
    EXPM1 = FUNCTION.named("complex.expm1", "Gives exp(z) - 1, accurately near zero.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::expm1)))]);
    LOG1P = FUNCTION.named("complex.log1p", "Gives log(1 + z), accurately near zero.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::log1p)))]);
    SQRT = FUNCTION.named("complex.sqrt", "Gives the principal square root.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::sqrt)))]);
    RSQRT = FUNCTION.named("complex.rsqrt", "Gives one over the principal square root.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::rsqrt)))]);
    SIGN = FUNCTION.named("complex.sign", "Scales a complex number to length one.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::sign)))]);
    SIN = FUNCTION.named("complex.sin", "Gives the complex sine.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::sin)))]);
    COS = FUNCTION.named("complex.cos", "Gives the complex cosine.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::cos)))]);
    TAN = FUNCTION.named("complex.tan", "Gives the complex tangent.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::tan)))]);
    TANH = FUNCTION.named("complex.tanh", "Gives the complex hyperbolic tangent.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| function(z, Complex::tanh)))]);
}

/// Whether to make a fold that only these fast-math flags would justify.
fn goes_ahead(rw: &mut Rewriter, op: Op, flags: u64, defect: &'static Defect) -> bool {
    rw.case(op, "fastmath") & flags == flags || !rw.avoids(defect)
}

fn undo(ir: &Ir, op: Op, inverse: &OpDef) -> Option<Folded> {
    input_of(ir, ir.operand(op, 0), inverse).map(Folded::from)
}

/// `undone` is what remains if the op cancels an earlier one.
fn fold_sum(rw: &mut Rewriter, op: Op, undone: Option<Value>, is_neutral: fn(Float) -> bool) -> Option<Folded> {
    if let Some(undone) = undone.filter(|_| goes_ahead(rw, op, REASSOC, &CANCELLED_SUM)) {
        return Some(undone.into());
    }
    let (lhs, rhs) = sides(rw, op);
    let (real, imaginary) = constant_parts(rw, rhs).filter(|parts| parts.0.is_zero() && parts.1.is_zero())?;
    (is_neutral(real) && is_neutral(imaginary) || goes_ahead(rw, op, NSZ, &NEUTRAL_ZERO)).then(|| lhs.into())
}

fn fold_one(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let (lhs, rhs) = sides(rw, op);
    let (real, imaginary) = constant_parts(rw, rhs)?;
    (real.is_one() && imaginary.is_zero() && goes_ahead(rw, op, NNAN | NINF | NSZ, &NEUTRAL_ONE)).then(|| lhs.into())
}
