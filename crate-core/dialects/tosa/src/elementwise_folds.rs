//! Folds of elementwise ops. Of constants, they take only splats.

use crease_base::common::kernel::{Kernel, Numbers, Site};
use crease_base::prelude::*;

use super::defects::{
    BYPASS_CONFLICT, CONSTANT_TYPE, FLOAT_ZERO, LOST_BROADCAST, LOW_64_BITS, NARROW_PRODUCT, NEGATE_SATURATES,
    SIGNED_ORDER, UNRANKED_FOLD,
};
use super::elementwise::{ABS, LOGICAL_NOT, NEGATE};
use super::types::{is_builtin_number, is_int_of};
use super::zero_points::{first_element, is_zero};

/// The number of an operand that is a dense splat constant.
pub fn splat(ir: &Ir, op: Op, operand: usize) -> Option<Scalar> {
    ir.operand_constant(op, operand).filter(|constant| constant.as_dense().is_some())?.as_uniform()
}

/// The op's kernel on those of its first operands, which must all be splats.
pub fn compute(ir: &Ir, op: Op, count: usize, site: &Site) -> Option<Scalar> {
    let numbers: Numbers = (0..count).map(|operand| splat(ir, op, operand)).collect::<Option<_>>()?;
    ir.def(op).interface::<Kernel>()?.value(&numbers, site)
}

pub fn filled(ir: &Ir, op: Op, number: Scalar) -> Option<Folded> {
    let ty = ir.result_type(op);
    is_builtin_number(ty.element()).then(|| Attr::dense_scalars(ty, [number]).into())
}

pub fn splats(rw: &mut Rewriter, op: Op, count: usize) -> Option<Folded> {
    filled(rw, op, compute(rw, op, count, &Site::of(rw, op))?)
}

/// Whether both inputs and the result are ranked, and of integers or floats.
fn is_plain(ir: &Ir, op: Op) -> bool {
    let types = [ir.operand_type(op, 0), ir.operand_type(op, 1), ir.result_type(op)];
    types.iter().all(|ty| ty.is_ranked() && is_builtin_number(ty.element()))
}

/// The constant beside the input `kept`, if that input has the result's type.
fn splat_beside(ir: &Ir, op: Op, kept: usize) -> Option<Scalar> {
    splat(ir, op, 1 - kept).filter(|_| ir.operand_type(op, kept) == ir.result_type(op))
}

/// Folds to one input because the other is neutral.
fn keep(rw: &mut Rewriter, op: Op, kept: usize) -> Option<Folded> {
    let own = rw.operand_type(op, kept).shape();
    let other = rw.operand_type(op, 1 - kept).shape();
    let may_be_repeated = own.iter().zip(other).any(|(&own, &other)| own == DYNAMIC && other != 1);
    (!(may_be_repeated && rw.avoids(&LOST_BROADCAST))).then(|| rw.operand(op, kept).into())
}

/// Of the two float zeros, only one leaves -0.0 as it is.
fn keep_beside_zero(rw: &mut Rewriter, op: Op, kept: usize, is_neutral: fn(Float) -> bool) -> Option<Folded> {
    let zero = splat_beside(rw, op, kept).filter(is_zero)?;
    let is_known_to_stay = splat(rw, op, kept).is_some_and(|own| !own.as_float().is_some_and(Float::is_negative_zero));
    if zero.as_float().is_some_and(|zero| !is_neutral(zero)) && !is_known_to_stay && rw.avoids(&FLOAT_ZERO) {
        return None;
    }
    keep(rw, op, kept)
}

pub fn abs(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    rw.made_by(rw.operand(op, 0), &ABS).map(|inner| rw.result(inner).into())
}

pub fn add(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if !is_plain(rw, op) {
        return None;
    }
    (0..2).find_map(|kept| keep_beside_zero(rw, op, kept, Float::is_negative)).or_else(|| splats(rw, op, 2))
}

pub fn sub(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if !is_plain(rw, op) {
        return None;
    }
    keep_beside_zero(rw, op, 0, Float::is_positive_zero).or_else(|| splats(rw, op, 2))
}

pub fn mul(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if !is_plain(rw, op) {
        return None;
    }
    let is_shifted = is_int_of(rw.result_type(op).element(), 32);
    let shift = if is_shifted { first_element(rw, op, 2)?.as_int()?.to_i64() } else { 0 };
    [1, 0].into_iter().find_map(|kept| mul_by_neutral(rw, op, kept, shift)).or_else(|| mul_splats(rw, op, shift.max(0)))
}

fn mul_by_neutral(rw: &mut Rewriter, op: Op, kept: usize, shift: i64) -> Option<Folded> {
    let factor = splat_beside(rw, op, kept)?;
    if is_zero(&factor) && rw.result_type(op).has_static_shape() {
        let product = factor.as_float().zip(splat(rw, op, kept).and_then(|other| other.as_float()));
        let is_exact = factor.as_int().is_some() || product.is_some_and(|(zero, other)| zero.mul(other) == zero);
        return if !is_exact && rw.avoids(&FLOAT_ZERO) { None } else { filled(rw, op, factor) };
    }
    let is_one = match factor {
        Scalar::Int(factor) => {
            let looks_like_one = (0..63).contains(&shift) && factor.to_i64() == 1 << shift;
            looks_like_one && (factor.try_i64().is_some() || !rw.avoids(&LOW_64_BITS))
        }
        Scalar::Float(factor) => factor.is_one(),
    };
    if is_one { keep(rw, op, kept) } else { None }
}

fn mul_splats(rw: &mut Rewriter, op: Op, shift: i64) -> Option<Folded> {
    let numbers = [splat(rw, op, 0)?, splat(rw, op, 1)?, Scalar::Int(Int::new(8, shift))];
    let site = Site::of(rw, op);
    let mut product = rw.def(op).interface::<Kernel>()?.value(&numbers, &site)?;
    if let ([Scalar::Int(a), Scalar::Int(b), _], 0) = (&numbers, shift) {
        let narrow = Scalar::Int(a.mul(b).zext(site.result.width()?));
        if narrow != product && !rw.avoids(&NARROW_PRODUCT) {
            product = narrow;
        }
    }
    filled(rw, op, product)
}

pub fn intdiv(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if !is_plain(rw, op) || rw.operand_type(op, 0) != rw.operand_type(op, 1) {
        return None;
    }
    if splat(rw, op, 0).is_some_and(|dividend| is_zero(&dividend)) {
        return input_constant(rw, op);
    }
    if splat(rw, op, 1)?.as_int()?.is_one() { Some(rw.operand(op, 0).into()) } else { splats(rw, op, 2) }
}

/// Folds to the constant of the first operand, whatever the result's type.
pub fn input_constant(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if rw.operand_type(op, 0) != rw.result_type(op) {
        rw.may_break(&CONSTANT_TYPE);
    }
    rw.operand_constant(op, 0).map(Folded::from)
}

pub fn compare(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let site = Site { operand: rw.operand_constant(op, 0)?.ty()?.element(), ..Site::of(rw, op) };
    let right = compute(rw, op, 2, &site)?;
    if !rw.result_type(op).is_ranked() {
        rw.crash(&UNRANKED_FOLD, "it builds a constant for an unranked result");
        return None;
    }
    let signed = compute(rw, op, 2, &Site { operand: Type::i64(), ..site })?;
    let answer = if signed != right && rw.avoids(&SIGNED_ORDER) { right } else { signed };
    filled(rw, op, answer)
}

pub fn equal(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let is_reflexive = rw.operand(op, 0) == rw.operand(op, 1) && rw.operand_type(op, 0).element().is_int();
    if is_reflexive && rw.result_type(op).has_static_shape() {
        return filled(rw, op, Scalar::Int(Int::from_bool(true)));
    }
    compare(rw, op)
}

pub fn negate(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let inner = rw.made_by(rw.operand(op, 0), &NEGATE)?;
    let is_centred = |op| [1, 2].into_iter().all(|zp| first_element(rw, op, zp).is_some_and(|zp| is_zero(&zp)));
    if !is_centred(op) || !is_centred(inner) {
        return None;
    }
    let element = rw.operand_type(op, 1).element();
    let saturates = element.is_int() && element.width() < Some(32);
    (!(saturates && rw.avoids(&NEGATE_SATURATES))).then(|| rw.operand(inner, 0).into())
}

pub fn select(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let shape = rw.operand_type(op, 0).shape();
    if !rw.operand_types(op).iter().all(|ty| ty.has_static_shape() && ty.shape() == shape) {
        return None;
    }
    let takes_first = rw.operand(op, 1) == rw.operand(op, 2) || !is_zero(&splat(rw, op, 0)?);
    Some(rw.operand(op, if takes_first { 1 } else { 2 }).into())
}

pub fn swap_choices(rw: &mut Rewriter, op: Op) -> Match {
    let negation = rw.made_by(rw.operand(op, 0), &LOGICAL_NOT).ok_or("the condition is not a 'tosa.logical_not'")?;
    rw.may_break(&BYPASS_CONFLICT);
    rw.set_operands(op, &[rw.operand(negation, 0), rw.operand(op, 2), rw.operand(op, 1)]);
    Ok(())
}
