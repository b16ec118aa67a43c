//! The arithmetic of the elementwise ops. Each kernel takes one number of each operand, shifts and zero points too.

use std::cmp::Ordering;

use crease_base::common::kernel::{Computed, Fault, Kernel, Numbers, Site, truth};
use crease_base::common::leeway::{Leeway, approximate};
use crease_base::prelude::*;
use crease_engine::ir::Scalar::{Float as F, Int as I};
use crease_engine::ir::number::Rounding;
use smallvec::smallvec;

use super::attrs::IGNORE;
use super::zero_points::is_zero;

pub static ADD: Kernel =
    Kernel::Loose(Leeway::Sum, &Kernel::General(|numbers, _| arithmetic(numbers, Int::add, Float::add)));
pub static SUB: Kernel =
    Kernel::Loose(Leeway::Difference, &Kernel::General(|numbers, _| arithmetic(numbers, Int::sub, Float::sub)));
pub static MUL: Kernel = Kernel::Loose(Leeway::Product, &Kernel::General(mul));
pub static NEGATE: Kernel = Kernel::General(negate);
pub static ABS: Kernel = Kernel::General(|numbers, site| match numbers {
    [I(x)] => single(I(if is_signed(site.operand) { x.abs() } else { x.clone() })),
    [F(x)] => single(F(x.abs())),
    _ => Err(Fault::Unsupported),
});

pub static MAXIMUM: Kernel =
    Kernel::Loose(Leeway::EitherZero, &Kernel::General(|numbers, site| extremum(numbers, site, Ordering::Greater)));
pub static MINIMUM: Kernel =
    Kernel::Loose(Leeway::EitherZero, &Kernel::General(|numbers, site| extremum(numbers, site, Ordering::Less)));
pub static CLAMP: Kernel = Kernel::Loose(
    Leeway::EitherZero,
    &Kernel::General(|numbers, site| {
        let bound = |name| site.attrs.get(name).and_then(Attr::as_scalar).ok_or(Fault::Unsupported);
        let raised = extremum(&[numbers, &[bound("min_val")?]].concat(), site, Ordering::Greater)?;
        extremum(&[&raised[..], &[bound("max_val")?]].concat(), site, Ordering::Less)
    }),
);

pub static EQUAL: Kernel = Kernel::General(|numbers, site| compare(numbers, site, Ordering::is_eq));
pub static GREATER: Kernel = Kernel::General(|numbers, site| compare(numbers, site, Ordering::is_gt));
pub static GREATER_EQUAL: Kernel = Kernel::General(|numbers, site| compare(numbers, site, Ordering::is_ge));

pub static CLZ: Kernel = Kernel::Int(|x| Int::from_u64(x.width(), x.leading_zeros().into()));
pub static LEFT_SHIFT: Kernel = Kernel::PartialInts(|x, by, _| Ok(x.shl(shift_amount(by)?)));
pub static LOGICAL_RIGHT_SHIFT: Kernel = Kernel::PartialInts(|x, by, _| Ok(x.lshr(shift_amount(by)?)));
pub static ARITHMETIC_RIGHT_SHIFT: Kernel = Kernel::PartialInts(|x, by, site| {
    let by = shift_amount(by)?;
    let rounds_up = site.attrs.get("round").and_then(Attr::as_bool) == Some(true) && by > 0 && x.bit(by - 1);
    Ok(x.ashr(by).add(&Int::from_u64(x.width(), rounds_up.into())))
});

pub static CEIL: Kernel = Kernel::Float(|x| x.round_to_integral(Rounding::TowardPositive).0);
pub static FLOOR: Kernel = Kernel::Float(|x| x.round_to_integral(Rounding::TowardNegative).0);
pub static RECIPROCAL: Kernel = approximate(&Kernel::Float(|x| Float::one(x.format()).div(x)));

// The specification allows these an error of several units in the last place, so a double is exact enough.
pub static COS: Kernel = approximate(&Kernel::Float(|x| in_double(x, libm::cos)));
pub static ERF: Kernel = approximate(&Kernel::Float(|x| in_double(x, libm::erf)));
pub static EXP: Kernel = approximate(&Kernel::Float(|x| in_double(x, libm::exp)));
pub static LOG: Kernel = approximate(&Kernel::Float(|x| in_double(x, libm::log)));
pub static RSQRT: Kernel = approximate(&Kernel::Float(|x| in_double(x, |x| 1.0 / libm::sqrt(x))));
pub static SIGMOID: Kernel = approximate(&Kernel::Float(|x| in_double(x, |x| 1.0 / (1.0 + libm::exp(-x)))));
pub static SIN: Kernel = approximate(&Kernel::Float(|x| in_double(x, libm::sin)));
pub static TANH: Kernel = approximate(&Kernel::Float(|x| in_double(x, libm::tanh)));
pub static POW: Kernel =
    approximate(&Kernel::Floats(|x, y| Float::from_f64(x.format(), libm::pow(x.to_f64(), y.to_f64()))));

pub static CAST: Kernel = Kernel::General(cast);

fn single(number: Scalar) -> Computed<Numbers> {
    Ok(smallvec![number])
}

fn in_double(x: Float, compute: fn(f64) -> f64) -> Float {
    Float::from_f64(x.format(), compute(x.to_f64()))
}

/// Whether the top bit of an integer of this type is a sign. An `i1` is a truth value.
pub fn is_signed(ty: Type) -> bool {
    !ty.is_unsigned_int() && !ty.is_i(1)
}

fn shift_amount(by: &Int) -> Computed<u32> {
    by.shift_amount().ok_or(Fault::Poison)
}

fn arithmetic(numbers: &[Scalar], ints: fn(&Int, &Int) -> Int, floats: fn(Float, Float) -> Float) -> Computed<Numbers> {
    match numbers {
        [I(a), I(b)] if a.width() == b.width() => single(I(ints(a, b))),
        [F(a), F(b)] if a.format() == b.format() => single(F(floats(*a, *b))),
        _ => Err(Fault::Unsupported),
    }
}

/// `None` if one is a NaN. `ty` says whether integers are signed.
pub fn order(a: &Scalar, b: &Scalar, ty: Type) -> Computed<Option<Ordering>> {
    match (a, b) {
        (I(a), I(b)) if a.width() == b.width() => Ok(Some(a.compare(b, is_signed(ty)))),
        (F(a), F(b)) if a.format() == b.format() => Ok(a.compare(*b)),
        _ => Err(Fault::Unsupported),
    }
}

fn compare(numbers: &[Scalar], site: &Site, holds: fn(Ordering) -> bool) -> Computed<Numbers> {
    let [a, b] = numbers else { return Err(Fault::Unsupported) };
    single(truth(order(a, b, site.operand)?.is_some_and(holds)))
}

fn extremum(numbers: &[Scalar], site: &Site, wanted: Ordering) -> Computed<Numbers> {
    let [a, b] = numbers else { return Err(Fault::Unsupported) };
    let ignores_nan = site.attrs.get("nan_mode").and_then(Attr::as_case) == Some(IGNORE);
    let takes_second = match order(b, a, site.operand)? {
        Some(order) => order == wanted,
        None => a.as_float().is_some_and(Float::is_nan) == ignores_nan,
    };
    single(if takes_second { b } else { a }.clone())
}

fn mul(numbers: &[Scalar], site: &Site) -> Computed<Numbers> {
    let [I(a), I(b), I(shift)] = numbers else {
        return arithmetic(numbers.get(..2).unwrap_or_default(), Int::mul, Float::mul);
    };
    let width = site.width()?;
    if shift.is_zero() || width != 32 {
        let is_signed = !site.operand.is_unsigned_int();
        return single(I(a.resize(width, is_signed).mul(&b.resize(width, is_signed))));
    }
    let shift =
        Some(shift.to_u64()).filter(|&shift| shift < 64).ok_or(Fault::Undefined("the shift is not in 0..63"))?;
    let product = (i128::from(a.to_i64()) * i128::from(b.to_i64()) + (1 << (shift - 1))) >> shift;
    let product = i32::try_from(product).map_err(|_| Fault::Poison)?;
    single(I(Int::new(32, product.into())))
}

fn negate(numbers: &[Scalar], _: &Site) -> Computed<Numbers> {
    match numbers {
        [F(x), ..] => single(F(x.neg())),
        [I(x), ..] if x.width() >= 32 => single(I(x.neg())),
        [I(x), I(input_zp), I(output_zp)] => {
            let [least, greatest] =
                [Int::signed_min(x.width()), Int::signed_max(x.width())].map(|bound| bound.to_i64());
            let negated = input_zp.to_i64().wrapping_sub(x.to_i64()).wrapping_add(output_zp.to_i64());
            single(I(Int::new(x.width(), negated.max(least).min(greatest))))
        }
        _ => Err(Fault::Unsupported),
    }
}

fn cast(numbers: &[Scalar], site: &Site) -> Computed<Numbers> {
    let width = site.width()?;
    let rounding = Rounding::NearestEven;
    single(match (numbers, site.result.float_format()) {
        ([number], None) if width == 1 => truth(!is_zero(number)),
        ([I(x)], None) => I(x.resize(width, is_signed(site.operand))),
        ([I(x)], Some(format)) => F(Float::from_int(format, x, is_signed(site.operand), rounding).0),
        ([F(x)], None) => I(x.to_int(width, is_signed(site.result), rounding).0),
        ([F(x)], Some(format @ FloatFormat::F8E8M0FNU)) if x.is_negative() && !x.is_zero() => {
            F(Float::nan(format, false))
        }
        ([F(x)], Some(format)) => F(x.in_format(format)),
        _ => return Err(Fault::Unsupported),
    })
}
