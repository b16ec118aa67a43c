//! Arithmetic on [`Int`].
//!
//! Rules also run on invalid IR, so operands may differ in width. The result then has the left operand's width.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::Int;

/// Wrapping operations.
impl Int {
    pub fn add(&self, other: &Int) -> Int {
        self.wrapping(other, u64::wrapping_add, |a, b| a + b)
    }

    pub fn sub(&self, other: &Int) -> Int {
        self.wrapping(other, u64::wrapping_sub, |a, b| a - b)
    }

    pub fn mul(&self, other: &Int) -> Int {
        self.wrapping(other, u64::wrapping_mul, |a, b| a * b)
    }

    pub fn and(&self, other: &Int) -> Int {
        self.wrapping(other, |a, b| a & b, |a, b| (a.magnitude() & b.magnitude()).into())
    }

    pub fn or(&self, other: &Int) -> Int {
        self.wrapping(other, |a, b| a | b, |a, b| (a.magnitude() | b.magnitude()).into())
    }

    pub fn xor(&self, other: &Int) -> Int {
        self.wrapping(other, |a, b| a ^ b, |a, b| (a.magnitude() ^ b.magnitude()).into())
    }

    pub fn not(&self) -> Int {
        Int::all_ones(self.width()).sub(self)
    }

    pub fn neg(&self) -> Int {
        Int::zero(self.width()).sub(self)
    }

    /// The signed minimum stays as it is.
    pub fn abs(&self) -> Int {
        if self.is_negative() { self.neg() } else { self.clone() }
    }

    /// Gives zero once `amount` reaches the width.
    pub fn shl(&self, amount: u32) -> Int {
        match self.width() {
            width if amount >= width => Int::zero(width),
            width @ ..=64 => Int::from_u64(width, self.to_u64() << amount),
            width => Int::from_unsigned(width, &*self.unsigned() << amount),
        }
    }

    /// Gives zero once `amount` reaches the width.
    pub fn lshr(&self, amount: u32) -> Int {
        match self.width() {
            width @ ..=64 => Int::from_u64(width, self.to_u64().checked_shr(amount).unwrap_or(0)),
            width => Int::from_unsigned(width, &*self.unsigned() >> amount),
        }
    }

    /// Gives copies of the sign bit once `amount` reaches the width.
    pub fn ashr(&self, amount: u32) -> Int {
        if self.is_negative() { self.not().lshr(amount).not() } else { self.lshr(amount) }
    }

    /// The upper half of the double-width product.
    pub fn mul_high(&self, other: &Int, signed: bool) -> Int {
        let width = self.width();
        self.resize(2 * width, signed).mul(&other.resize(2 * width, signed)).lshr(width).trunc(width)
    }

    #[inline]
    fn wrapping(&self, other: &Int, word: fn(u64, u64) -> u64, wide: fn(BigInt, BigInt) -> BigInt) -> Int {
        match self.width() {
            width @ ..=64 => Int::from_u64(width, word(self.to_u64(), other.to_u64())),
            width => Int::from_signed(width, wide(self.value(false), other.value(false))),
        }
    }
}

/// Division, which gives `None` for a zero divisor.
impl Int {
    pub fn udiv(&self, other: &Int) -> Option<Int> {
        if other.is_zero() {
            return None;
        }
        let (quotient, _) = self.exact(other, false, i128::checked_div, |a, b| a / b);
        Some(quotient)
    }

    pub fn urem(&self, other: &Int) -> Option<Int> {
        if other.is_zero() {
            return None;
        }
        let (remainder, _) = self.exact(other, false, i128::checked_rem, |a, b| a % b);
        Some(remainder)
    }

    /// Rounds toward zero. The signed minimum over minus one wraps.
    pub fn sdiv(&self, other: &Int) -> Option<Int> {
        let (quotient, _) = self.sdiv_overflow(other)?;
        Some(quotient)
    }

    /// Takes the sign of the dividend.
    pub fn srem(&self, other: &Int) -> Option<Int> {
        if other.is_zero() {
            return None;
        }
        let (remainder, _) = self.exact(other, true, i128::checked_rem, |a, b| a % b);
        Some(remainder)
    }

    pub fn sdiv_overflow(&self, other: &Int) -> Option<(Int, bool)> {
        if other.is_zero() {
            return None;
        }
        Some(self.exact(other, true, i128::checked_div, |a, b| a / b))
    }

    pub fn sdiv_floor_overflow(&self, other: &Int) -> Option<(Int, bool)> {
        let (quotient, overflow) = self.sdiv_overflow(other)?;
        let step = self.is_negative() != other.is_negative() && !self.srem(other)?.is_zero();
        Some((quotient.sub(&Int::from_bool(step)), overflow))
    }

    pub fn sdiv_ceil_overflow(&self, other: &Int) -> Option<(Int, bool)> {
        let (quotient, overflow) = self.sdiv_overflow(other)?;
        let step = self.is_negative() == other.is_negative() && !self.srem(other)?.is_zero();
        Some((quotient.add(&Int::from_bool(step)), overflow))
    }

    pub fn udiv_ceil(&self, other: &Int) -> Option<Int> {
        Some(self.udiv(other)?.add(&Int::from_bool(!self.urem(other)?.is_zero())))
    }
}

/// Operations that give the wrapped result and whether it overflowed.
impl Int {
    pub fn sadd_overflow(&self, other: &Int) -> (Int, bool) {
        self.exact(other, true, i128::checked_add, |a, b| a + b)
    }

    pub fn uadd_overflow(&self, other: &Int) -> (Int, bool) {
        self.exact(other, false, i128::checked_add, |a, b| a + b)
    }

    pub fn ssub_overflow(&self, other: &Int) -> (Int, bool) {
        self.exact(other, true, i128::checked_sub, |a, b| a - b)
    }

    pub fn usub_overflow(&self, other: &Int) -> (Int, bool) {
        self.exact(other, false, i128::checked_sub, |a, b| a - b)
    }

    pub fn smul_overflow(&self, other: &Int) -> (Int, bool) {
        self.exact(other, true, i128::checked_mul, |a, b| a * b)
    }

    pub fn umul_overflow(&self, other: &Int) -> (Int, bool) {
        self.exact(other, false, i128::checked_mul, |a, b| a * b)
    }

    /// Computes the true result, in machine integers if they hold it, then wraps it.
    fn exact(
        &self,
        other: &Int,
        signed: bool,
        narrow: fn(i128, i128) -> Option<i128>,
        wide: fn(BigInt, BigInt) -> BigInt,
    ) -> (Int, bool) {
        let width = self.width();
        if width.max(other.width()) <= 64
            && let Some(exact) = narrow(self.word_value(signed), other.word_value(signed))
        {
            let wrapped = Int::from_u64(width, exact as u64);
            let overflow = wrapped.word_value(signed) != exact;
            return (wrapped, overflow);
        }
        let exact = wide(self.value(signed), other.value(signed));
        let wrapped = Int::from_signed(width, exact.clone());
        let overflow = wrapped.value(signed) != exact;
        (wrapped, overflow)
    }

    fn word_value(&self, signed: bool) -> i128 {
        if signed { self.to_i64().into() } else { self.to_u64().into() }
    }
}

/// Comparisons.
impl Int {
    pub fn compare(&self, other: &Int, signed: bool) -> Ordering {
        if self.width().max(other.width()) <= 64 {
            return self.word_value(signed).cmp(&other.word_value(signed));
        }
        self.value(signed).cmp(&other.value(signed))
    }

    pub fn smin(&self, other: &Int) -> Int {
        self.pick(other, true, Ordering::Less)
    }

    pub fn smax(&self, other: &Int) -> Int {
        self.pick(other, true, Ordering::Greater)
    }

    pub fn umin(&self, other: &Int) -> Int {
        self.pick(other, false, Ordering::Less)
    }

    pub fn umax(&self, other: &Int) -> Int {
        self.pick(other, false, Ordering::Greater)
    }

    fn pick(&self, other: &Int, signed: bool, wanted: Ordering) -> Int {
        if self.compare(other, signed) == wanted { self.clone() } else { other.resize(self.width(), signed) }
    }
}
