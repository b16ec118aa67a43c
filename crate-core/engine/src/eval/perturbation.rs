//! Choosing otherwise, wherever an op leaves a choice. A plain run is exact. How far a value moves in perturbed runs is
//! how far a rewrite may move it.
//!
//! The methods take and give `f64`, whatever the format, and the caller rounds. `None` means that the result is wholly
//! open, and is poison in this run.

use super::{Datum, Evaluated, Machine};
use crate::ir::number::{Float, FloatFormat};

/// A term this close to the largest float may overflow in another order.
const HEADROOM: f64 = 16.0;
/// The errors of a sum mostly cancel, but those of equal terms add up, to about one unit for this many.
const TERMS_PER_UNIT: f64 = 16.0;
/// How many units in the last place an approximation is taken to be off, in `f32` and wider formats. A narrower one is
/// computed in `f32` and rounded, and has too few digits to spare more than one.
const UNITS_OF_AN_APPROXIMATION: f64 = 8.0;

/// What a perturbation needs to know of a float format.
#[derive(Clone, Copy)]
pub struct Precision {
    /// The unit in the last place of 1.
    pub epsilon: f64,
    pub largest: f64,
    pub smallest_normal: f64,
    /// Sums of small multiples of its reciprocal are exact.
    grid: f64,
}

impl Precision {
    pub const F32: Precision = Precision::new(24, f32::MAX as f64, f32::MIN_POSITIVE as f64);
    pub const F64: Precision = Precision::new(53, f64::MAX, f64::MIN_POSITIVE);

    const fn new(bits: u32, largest: f64, smallest_normal: f64) -> Precision {
        let epsilon = 2.0 / (1u128 << bits) as f64;
        Precision { epsilon, largest, smallest_normal, grid: (1u64 << (bits / 4)) as f64 }
    }

    pub fn of(format: FloatFormat) -> Precision {
        let largest = Float::largest(format, false).to_f64().min(f64::MAX);
        let smallest_normal = Float::smallest_normal(format, false).to_f64().max(f64::MIN_POSITIVE);
        Precision::new(format.precision(), largest, smallest_normal)
    }

    /// Whether it is like a small whole number, in that sums of such are exact in any order.
    #[inline]
    fn is_coarse(self, number: f64) -> bool {
        let steps = number * self.grid;
        steps.abs() * self.epsilon < 0.5 && steps as i64 as f64 == steps
    }

    #[inline]
    fn may_overflow(self, size: f64) -> bool {
        size > self.largest / HEADROOM && size.is_finite()
    }

    pub fn has_whole_numbers_to(self, size: f64) -> bool {
        size * self.epsilon <= 2.0
    }

    /// How far off an approximated function may be at a result of this size. It may flush a subnormal one to zero.
    pub fn error_of_approximation(self, size: f64) -> f64 {
        let units = if self.epsilon <= Precision::F32.epsilon { UNITS_OF_AN_APPROXIMATION } else { 1.0 };
        if size < self.smallest_normal { self.smallest_normal } else { units * self.epsilon * size }
    }

    /// The distance between the floats around a number of this size, or a little more.
    #[inline]
    pub fn unit_at(self, size: f64) -> f64 {
        self.epsilon * size.max(self.smallest_normal)
    }
}

/// The terms of a sum whose order an op leaves open.
#[derive(Clone, Copy)]
pub struct Terms {
    pub count: usize,
    /// The sum of their absolute values, or a bound on it.
    pub magnitude: f64,
    /// All are whole numbers.
    pub are_whole: bool,
}

impl Terms {
    pub const NONE: Terms = Terms { count: 0, magnitude: 0.0, are_whole: true };

    /// Terms that are not finite decide the sum in any order, so they add nothing to the magnitude.
    #[inline]
    pub fn push(&mut self, term: f64) {
        self.count += 1;
        if term.is_finite() {
            self.magnitude += term.abs();
            self.are_whole &= term as i64 as f64 == term;
        }
    }
}

/// Whether plain float additions and multiplications may be regrouped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Kept,
    Free,
}

#[derive(Clone)]
pub struct Perturbation {
    pub order: Order,
    /// How many results may have been chosen otherwise so far.
    pub choices: u64,
    /// One of them was wholly open, and not for the rounding or overflow of a float.
    pub has_arbitrary_value: bool,
    /// How many additions and multiplications were open to regrouping.
    pub links: u64,
    /// 1 or -1. Runs come in pairs that err in opposite directions, so that one of them crosses a near threshold.
    sign: f64,
    /// Of the random numbers. It stays 0 in the first pair, whose errors all have one sign.
    state: u64,
    /// The largest term that cancelled exactly. In another order it would have swallowed smaller ones.
    cancelled: f64,
    /// The largest factor that a factor below 1 made up for, and the least one that an infinity hid. In another order
    /// they meet other factors first.
    hidden_large: f64,
    hidden_small: f64,
}

impl Perturbation {
    /// The same for the same `run`, which counts from 0.
    pub fn new(run: u32, order: Order) -> Perturbation {
        Perturbation {
            order,
            choices: 0,
            has_arbitrary_value: false,
            links: 0,
            sign: if run.is_multiple_of(2) { 1.0 } else { -1.0 },
            state: u64::from(run / 2).wrapping_mul(0x9e37_79b9_7f4a_7c15),
            cancelled: 0.0,
            hidden_large: 1.0,
            hidden_small: 1.0,
        }
    }

    /// Makes a choice: a number from -1 to 1.
    #[inline]
    pub fn choose(&mut self) -> f64 {
        self.choices += 1;
        // Xorshift.
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        self.sign * [1.0, -1.0, 0.75, -0.75, 1.0, -1.0, 0.25, -0.25][(self.state >> 61) as usize]
    }

    pub fn either_zero(&mut self) -> f64 {
        0f64.copysign(self.choose())
    }

    /// One of a few small numbers, or one that is larger than any real size.
    pub fn any_index(&mut self) -> i64 {
        self.has_arbitrary_value = true;
        let choice = self.choose();
        if choice == 1.0 { (1 << 32) + 1 } else { (4.0 * (choice + 1.0)) as i64 }
    }

    /// For a result that may be anything.
    #[cold]
    pub fn open<T>(&mut self) -> Option<T> {
        self.choices += 1;
        None
    }

    /// The result of a plain addition. For a subtraction, negate `b`.
    #[inline]
    pub fn add(&mut self, a: f64, b: f64, precision: Precision) -> Option<f64> {
        let sum = a + b;
        if self.order == Order::Kept {
            return Some(sum);
        }
        let error = self.error_of_addition(a, b, precision)?;
        Some(if error == 0.0 && sum != 0.0 { sum } else { self.move_sum(sum, error) })
    }

    /// Partial sums start from +0, which hides that all terms were -0.
    #[inline]
    fn move_sum(&mut self, sum: f64, error: f64) -> f64 {
        if error == 0.0 && sum.is_sign_negative() { self.either_zero() } else { sum + error }
    }

    /// What to add to `a + b`, as one link of a sum in any order.
    #[inline]
    pub fn error_of_addition(&mut self, a: f64, b: f64, precision: Precision) -> Option<f64> {
        self.links += 1;
        if precision.may_overflow(a.abs()) || precision.may_overflow(b.abs()) {
            return self.open();
        }
        let sum = (a + b).abs();
        let mut size = a.abs().max(b.abs());
        let [a_is_coarse, b_is_coarse] = [precision.is_coarse(a), precision.is_coarse(b)];
        if a_is_coarse && b_is_coarse {
            if sum < size {
                self.cancelled = self.cancelled.max(size);
            }
            return Some(0.0);
        }
        if a == 0.0 || b == 0.0 {
            size = 0.0;
        } else {
            size = size.max(sum);
        }
        if a_is_coarse || b_is_coarse {
            size = size.max(self.cancelled);
        }
        Some(if size == 0.0 || !sum.is_finite() { 0.0 } else { self.choose() * precision.epsilon * size })
    }

    /// The result of a plain multiplication.
    #[inline]
    pub fn multiply(&mut self, a: f64, b: f64, precision: Precision) -> Option<f64> {
        if self.order == Order::Kept {
            return Some(a * b);
        }
        let error = self.error_of_multiplication(a, b, precision)?;
        Some(if error == 0.0 { a * b } else { a * b + error })
    }

    /// What to add to `a * b`, as one link of a product in any order, or as a product that is fused into a sum.
    #[inline]
    pub fn error_of_multiplication(&mut self, a: f64, b: f64, precision: Precision) -> Option<f64> {
        self.links += 1;
        let small = a.abs().min(b.abs());
        let large = a.abs().max(b.abs());
        let product = (a * b).abs();
        if !a.is_finite() || !b.is_finite() {
            // In another order, the infinity may meet a product that underflowed to zero.
            let may_vanish = small > 0.0 && small * self.hidden_small < precision.smallest_normal;
            if small > 0.0 {
                self.hidden_small = self.hidden_small.min(small);
            }
            return if may_vanish { self.open() } else { Some(0.0) };
        }
        if product.max(large * self.hidden_large) > precision.largest {
            return self.open();
        }
        // Had a factor met another small one first, their product might have lost its digits to underflow.
        let error = precision.epsilon * product.max(precision.smallest_normal * self.hidden_large.max(large));
        if small < 1.0 {
            self.hidden_large = self.hidden_large.max(large);
        }
        let is_exact = small == 0.0 || [a, b, product].iter().all(|&number| precision.is_coarse(number));
        Some(if is_exact { 0.0 } else { self.choose() * error })
    }

    /// A quotient earns nothing itself, but the products around it may be regrouped across it.
    pub fn note_quotient(&mut self) {
        self.links += 1;
    }

    /// The result of a sum whose order and start the op itself leaves open, whatever [`Perturbation::order`] is.
    /// `precision` is that of the accumulator.
    #[inline]
    pub fn sum(&mut self, total: f64, terms: Terms, precision: Precision) -> Option<f64> {
        if terms.magnitude > precision.largest {
            return self.open();
        }
        if !total.is_finite() {
            return Some(total);
        }
        if terms.magnitude == 0.0 {
            return Some(self.either_zero());
        }
        if terms.are_whole && precision.has_whole_numbers_to(terms.magnitude) {
            return Some(total);
        }
        let count = terms.count as f64;
        let units = count.sqrt().max(count / TERMS_PER_UNIT);
        Some(total + self.choose() * units * precision.unit_at(terms.magnitude))
    }
}

impl Machine<'_> {
    /// For a result that may be anything. Tells whether to give poison for it, as a perturbed run does.
    pub fn leaves_open(&mut self) -> bool {
        let Some(perturbation) = &mut self.perturbation else { return false };
        perturbation.has_arbitrary_value = true;
        perturbation.open::<()>().is_none()
    }

    /// For the steps of a reduction whose order the op leaves open.
    pub fn in_any_order(&mut self, reduce: &mut dyn FnMut(&mut Self) -> Evaluated<Datum>) -> Evaluated<Datum> {
        let outer = self.perturbation.as_mut().map(|it| std::mem::replace(&mut it.order, Order::Free));
        let total = reduce(self);
        if let (Some(perturbation), Some(outer)) = (&mut self.perturbation, outer) {
            perturbation.order = outer;
        }
        total
    }

    /// Gives the element that rounds an exact sum, whose order the op leaves open.
    pub fn rounded_sum(&mut self, total: f64, terms: Terms, format: FloatFormat) -> Datum {
        let total = match &mut self.perturbation {
            Some(perturbation) => perturbation.sum(total, terms, Precision::of(format)),
            None => Some(total),
        };
        total.map_or(Datum::Poison, |total| Float::from_f64(format, total).into())
    }
}
