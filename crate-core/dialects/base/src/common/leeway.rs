//! What an elementwise op may give besides its kernel's own result. A perturbed run makes use of it.

use crease_engine::eval::{Datum, Evaluated, Order, Perturbation, Precision};
use smallvec::{SmallVec, smallvec};

use super::evaluate::apply;
use super::kernel::{Kernel, Numbers, Site};
use crate::arith::{AFN, ARCP, CONTRACT, NSZ, REASSOC};
use crate::prelude::*;

/// From this size on, in units of 1 / epsilon, the neighbours of a float are a good part of a turn apart.
const COARSE_ARGUMENT: f64 = 1.0 / 64.0;
/// A function is erratic where the last digit of its argument moves it this many times as far as its own error.
const ERRATIC: f64 = 256.0;

/// The kind of leeway that an op earns. Every op on floats may also give any NaN, and under `nsz` either zero.
#[derive(Clone, Copy, PartialEq)]
pub enum Leeway {
    /// These four may be regrouped or fused, under a pass that is not known to be exact or under fast-math flags.
    Sum,
    Difference,
    Product,
    MultiplyAdd,
    /// Likewise, by a formula with several roundings.
    ComplexProduct,
    /// A multiply-add that may always round its product.
    LooseMultiplyAdd,
    /// Correctly rounded, unless fast-math flags allow an approximation.
    Rounded,
    /// Targets compute it to different accuracy.
    Approximate,
    /// Under `contract` the rounding may be left out.
    Narrowing,
    /// It picks by comparing, and so may pick either of two zeros.
    EitherZero,
    /// An integer that may be rounded either way.
    LastUnit,
}

/// An op interface: whether the op's result is a sum that a rewrite may start from what is added to it, rather than from
/// zero. Each of its terms is then rounded at the size of the whole.
pub struct TakesInAddend(pub fn(&Ir, Value) -> bool);

/// The kernel to run an addition with, if an operand may take it in.
pub fn taken_in(ir: &Ir, op: Op, kernel: &Kernel) -> Option<Kernel> {
    let Kernel::Loose(Leeway::Sum, exact) = kernel else { return None };
    let takes_in = |&operand: &Value| {
        let maker = ir.defining_op(operand).and_then(|maker| ir.def(maker).interface());
        maker.is_some_and(|TakesInAddend(holds)| holds(ir, operand))
    };
    ir.operands(op).iter().any(takes_in).then_some(approximate(exact))
}

pub const fn approximate(kernel: &'static Kernel) -> Kernel {
    Kernel::Loose(Leeway::Approximate, kernel)
}

fn floats(datum: &Datum) -> impl Iterator<Item = Float> {
    datum.numbers().iter().filter_map(Scalar::as_float)
}

fn with_floats(datum: &Datum, change: &mut dyn FnMut(Float) -> Float) -> Datum {
    let changed: Numbers = floats(datum).map(|number| Scalar::Float(change(number))).collect();
    if changed.is_empty() { datum.clone() } else { Datum::of_numbers(&changed) }
}

/// Of a complex number, that of its larger part.
fn size_of(datum: &Datum) -> f64 {
    floats(datum).map(|number| number.to_f64().abs()).fold(0.0, f64::max)
}

fn moved(number: Float, error: f64) -> Float {
    if error == 0.0 { number } else { number.add(Float::from_f64(number.format(), error)) }
}

/// A zero becomes either zero. Other numbers stay.
pub fn either_zero(perturbation: &mut Perturbation, datum: &Datum) -> Datum {
    with_floats(datum, &mut |number| match number.is_zero() {
        true => Float::zero(number.format(), perturbation.choose() < 0.0),
        false => number,
    })
}

/// The two NaNs that it chooses from differ in their signs and in all bits of their payloads.
fn any_nan(perturbation: &mut Perturbation, number: Float) -> Float {
    if !number.is_nan() {
        return number;
    }
    let format = number.format();
    let all_ones = Float::from_int_bits(format, &Int::all_ones(format.width()));
    if perturbation.choose() < 0.0 && all_ones.is_nan() { all_ones } else { Float::nan(format, false) }
}

/// As [`apply`], but chooses otherwise wherever the op leaves a choice.
pub fn apply_perturbed(
    perturbation: &mut Perturbation,
    kernel: &Kernel,
    site: &Site,
    operands: &[&Datum],
    types: &[Type],
) -> Evaluated {
    let leeway = if let Kernel::Loose(leeway, _) = kernel { Some(*leeway) } else { None };
    let has_floats = operands.iter().any(|operand| floats(operand).next().is_some());
    if !has_floats && leeway != Some(Leeway::LastUnit) || matches!(kernel, Kernel::Select) {
        return apply(kernel, site, operands, types);
    }
    // Any op may pass a signaling NaN on or make it quiet, and some ops of two floats tell those apart.
    if operands.len() == 2 && operands.iter().any(|operand| operand.as_float().is_some_and(Float::is_signaling)) {
        perturbation.open::<()>();
        return Ok(smallvec![Datum::Poison; types.len()]);
    }
    let ignores_sign_of_zero = site.fastmath & NSZ != 0;
    let operand = |&datum: &&Datum| if ignores_sign_of_zero { either_zero(perturbation, datum) } else { datum.clone() };
    let operands: SmallVec<[Datum; 3]> = operands.iter().map(operand).collect();
    let compute = |operands: &[Datum]| apply(kernel, site, &SmallVec::<[_; 3]>::from_iter(operands), types);
    let mut results = compute(&operands)?;
    for (index, result) in results.iter_mut().enumerate().filter(|(_, result)| **result != Datum::Poison) {
        if let Some(leeway) = leeway {
            let compute = &|operands: &[Datum]| compute(operands).ok()?.into_iter().nth(index);
            let mut element = Element { perturbation, flags: site.fastmath, operands: &operands, result, compute };
            *result = element.choose(leeway).unwrap_or(Datum::Poison);
        }
        if ignores_sign_of_zero {
            *result = either_zero(perturbation, result);
        }
        *result = with_floats(result, &mut |number| any_nan(perturbation, number));
    }
    Ok(results)
}

/// One result of an op, for one element of each operand.
struct Element<'a> {
    perturbation: &'a mut Perturbation,
    flags: u64,
    operands: &'a [Datum],
    /// The kernel's own.
    result: &'a Datum,
    /// Gives it for other operands.
    compute: &'a dyn Fn(&[Datum]) -> Option<Datum>,
}

impl Element<'_> {
    /// `None` if it is wholly open.
    fn choose(&mut self, leeway: Leeway) -> Option<Datum> {
        use Leeway::*;
        let may_regroup = self.perturbation.order == Order::Free || self.flags & (REASSOC | CONTRACT) != 0;
        match leeway {
            Sum | Difference | Product | MultiplyAdd if may_regroup => self.regrouped(leeway),
            LooseMultiplyAdd => self.regrouped(MultiplyAdd),
            ComplexProduct if may_regroup || self.flags & (ARCP | AFN) != 0 => self.approximated(),
            Rounded if self.flags & (REASSOC | ARCP | AFN) != 0 => self.by_reciprocal(),
            Rounded => {
                self.perturbation.note_quotient();
                Some(self.result.clone())
            }
            Approximate => self.approximated(),
            Narrowing if self.flags & CONTRACT != 0 && self.has_rounded() => self.perturbation.open(),
            EitherZero if self.is_between_zeros() => Some(either_zero(self.perturbation, self.result)),
            LastUnit => {
                let number = self.result.as_int()?;
                Some(number.add(&Int::new(number.width(), self.perturbation.choose().round() as i64)).into())
            }
            _ => Some(self.result.clone()),
        }
    }

    fn has_rounded(&self) -> bool {
        let wide = self.operands.iter().flat_map(floats);
        wide.zip(floats(self.result)).any(|(wide, narrow)| narrow.in_format(wide.format()) != wide)
    }

    /// An op with one operand compares it with bounds of its own.
    fn is_between_zeros(&self) -> bool {
        let are_zeros = self.operands.iter().flat_map(floats).all(Float::is_zero);
        are_zeros && !matches!(self.operands, [a, b] if a == b)
    }

    /// Complex numbers are added part by part.
    fn regrouped(&mut self, leeway: Leeway) -> Option<Datum> {
        let mut parts = Numbers::new();
        for (part, exact) in floats(self.result).enumerate() {
            let precision = Precision::of(exact.format());
            let mut numbers = SmallVec::<[f64; 3]>::new();
            for number in self.operands.iter().filter_map(|operand| floats(operand).nth(part)) {
                let host = number.to_f64();
                if host.is_finite() != number.is_finite() || (host == 0.0) != number.is_zero() {
                    return self.perturbation.open();
                }
                numbers.push(host);
            }
            // Under `reassoc`, x + (y - x) may become y, although x is infinite or a NaN, or y is -0.
            let may_cancel = self.flags & REASSOC != 0 && matches!(leeway, Leeway::Sum | Leeway::Difference);
            if may_cancel && numbers.iter().all(|number| !number.is_finite()) {
                return self.perturbation.open();
            }
            let p = &mut *self.perturbation;
            let size = numbers.iter().fold(0.0, |size: f64, number| size.max(number.abs()));
            // It also undoes the rounding of y - x, which is not perturbed if that op has no flag.
            let may_undo_rounding = may_cancel && p.order == Order::Kept && size > 0.0 && size.is_finite();
            let undone = if may_undo_rounding { p.choose() * precision.unit_at(size) } else { 0.0 };
            let error = undone
                + match (leeway, &numbers[..]) {
                    (Leeway::Sum, &[a, b]) => p.error_of_addition(a, b, precision)?,
                    (Leeway::Difference, &[a, b]) => p.error_of_addition(a, -b, precision)?,
                    (Leeway::Product, &[a, b]) => p.error_of_multiplication(a, b, precision)?,
                    (Leeway::MultiplyAdd, &[a, b, c]) => {
                        p.error_of_multiplication(a, b, precision)? + p.error_of_addition(a * b, c, precision)?
                    }
                    _ => 0.0,
                };
            // Partial sums start from +0, which hides that all terms were -0.
            let may_be_other_zero = exact.is_negative_zero() || may_cancel && exact.is_zero();
            let has_open_sign = leeway != Leeway::Product && may_be_other_zero && error == 0.0;
            let number = if has_open_sign { Float::zero(exact.format(), p.choose() < 0.0) } else { exact };
            parts.push(Scalar::Float(moved(number, error)));
        }
        Some(Datum::of_numbers(&parts))
    }

    /// The reciprocal of the last operand may overflow, or lose its digits.
    fn by_reciprocal(&mut self) -> Option<Datum> {
        let divisor = self.operands.last()?.as_float()?;
        if divisor.is_denormal() || Float::one(divisor.format()).div(divisor).is_denormal() {
            return self.perturbation.open();
        }
        self.approximated()
    }

    /// An approximation is a little off the right result for operands that are a little off themselves.
    fn approximated(&mut self) -> Option<Datum> {
        let Some(first) = floats(self.result).next() else { return Some(self.result.clone()) };
        let precision = Precision::of(first.format());
        let is_finite = floats(self.result).all(Float::is_finite);
        if self.operands.iter().any(|operand| is_extreme_complex(operand, precision, is_finite)) {
            return self.perturbation.open();
        }
        let size = size_of(self.result);
        let own_error = precision.error_of_approximation(size);
        let mut error = own_error;
        for (index, operand) in self.operands.iter().enumerate() {
            let change = self.change_by_last_digit(index, precision);
            let is_erratic = size_of(operand) * precision.epsilon > COARSE_ARGUMENT && change > ERRATIC * own_error;
            if change.is_infinite() || is_erratic {
                return self.perturbation.open();
            }
            error += change;
        }
        if size < 1.0 && self.comes_from_numbers_near_one(size) {
            error += precision.epsilon;
        }
        Some(with_floats(self.result, &mut |exact| {
            let choice = self.perturbation.choose();
            if is_finite { moved(exact, choice * error) } else { exact }
        }))
    }

    /// Lowerings go that way where f(x) is about x, as for tanh and expm1, and through a complex logarithm for atan2.
    fn comes_from_numbers_near_one(&self, size: f64) -> bool {
        match self.operands {
            [operand] => (size / 2.0..=size * 2.0).contains(&size_of(operand)),
            operands => matches!(operands, [Datum::Complex(_), Datum::Complex(_)]),
        }
    }

    /// How far the result moves if an operand is a unit in the last place nearer to zero.
    fn change_by_last_digit(&self, index: usize, precision: Precision) -> f64 {
        let mut operands: SmallVec<[Datum; 3]> = self.operands.into();
        operands[index] = with_floats(&operands[index], &mut |number| match number.is_finite() {
            true => moved(number, -number.to_f64() * precision.epsilon),
            false => number,
        });
        let other = (self.compute)(&operands).unwrap_or(Datum::Poison);
        // A NaN, as outside the domain, is passed over.
        let changes = floats(self.result).zip(floats(&other)).map(|(old, new)| old.sub(new).to_f64().abs());
        changes.fold(0.0, f64::max)
    }
}

/// The formulas for a complex function differ in where they overflow, and in what they make of an infinity.
fn is_extreme_complex(operand: &Datum, precision: Precision, gives_finite: bool) -> bool {
    let is_ordinary = |part: Float| {
        let square = part.to_f64() * part.to_f64();
        part.is_zero() || (precision.smallest_normal..=precision.largest).contains(&square)
    };
    matches!(operand, Datum::Complex(_)) && !(gives_finite && floats(operand).all(is_ordinary))
}
