//! `tosa.apply_scale` as arith ops: `(value * multiplier + half) >> shift`, where `half` is `1 << (shift - 1)`.
//!
//! Double rounding adds or takes away 2^30 more, by the value's sign, if the shift is at least 32.

use crease_base::arith::{self, ADDI, EXTSI, EXTUI, MULI, Predicate, SHLI, SHRSI, SHRUI, SUBI, TRUNCI};
use crease_base::prelude::*;
use crease_engine::rewrite::conversion::{ConversionPattern, ConversionState};

use crate::attrs::ROUNDING_MODES;
use crate::convert::APPLY_SCALE;
use crate::defects::LOWER_SCALE_WIDTH;

pub static IN_64_BITS: ConversionPattern = ConversionPattern {
    name: "ApplyScaleGenericOpConverter",
    summary: "Replaces apply_scale by a 64-bit product, which is rounded and shifted.",
    op: &APPLY_SCALE,
    apply: in_64_bits,
};

pub static IN_32_BITS: ConversionPattern = ConversionPattern {
    name: "ApplyScale32BitOpConverter",
    summary: "Replaces apply_scale by a product in two 32-bit halves, which are rounded and shifted.",
    op: &APPLY_SCALE,
    apply: in_32_bits,
};

struct Builder<'a> {
    rw: &'a mut Rewriter,
    /// Every value has the shape of this.
    result: Type,
    rounds_twice: bool,
}

impl Builder<'_> {
    /// With the op's value, multiplier and shift.
    fn new(rw: &mut Rewriter, op: Op) -> Match<(Builder<'_>, [Value; 3])> {
        let rounds_twice = match ROUNDING_MODES.name_of(rw.case(op, "rounding_mode")) {
            Some("SINGLE_ROUND") => false,
            Some("DOUBLE_ROUND") => true,
            _ => return Err("only single and double rounding can be lowered"),
        };
        let operands = [0, 1, 2].map(|index| rw.operand(op, index));
        let result = rw.result_type(op);
        if result.has_static_shape() || !result.is_shaped() {
            rw.may_break(&LOWER_SCALE_WIDTH);
        }
        Ok((Builder { rw, result, rounds_twice }, operands))
    }

    fn ints(&self, width: u32) -> Type {
        self.result.with_element(Type::int(width))
    }

    fn width(&self, value: Value) -> u32 {
        self.rw.ty(value).element().width().unwrap_or(0)
    }

    fn constant(&mut self, ty: Type, number: i32) -> Match<Value> {
        Ok(self.rw.value(arith::constant(Attr::uniform_number(ty, number).ok_or("it does not work on numbers")?)))
    }

    fn apply(&mut self, def: &'static OpDef, lhs: Value, rhs: Value) -> Value {
        self.rw.value(def.draft().operands([lhs, rhs]))
    }

    fn resize(&mut self, def: &'static OpDef, value: Value, width: u32) -> Value {
        self.rw.value(def.draft().operand(value).result(self.ints(width)))
    }

    fn compare(&mut self, predicate: Predicate, lhs: Value, rhs: Value) -> Value {
        self.rw.value(arith::cmpi(predicate, lhs, rhs))
    }

    fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.rw.value(arith::SELECT.draft().operands([condition, if_true, if_false]))
    }
}

fn in_64_bits(rw: &mut Rewriter, cx: &mut ConversionState, op: Op) -> Match {
    let (mut b, [value, multiplier, shift]) = Builder::new(rw, op)?;
    let zero = b.constant(b.rw.ty(value), 0)?;
    let one = b.constant(b.ints(64), 1)?;
    let thirty_one = b.constant(b.ints(32), 31)?;
    let shift = b.resize(&EXTUI, shift, 32);
    let wide_value = if b.width(value) == 64 { value } else { b.resize(&EXTSI, value, 64) };
    let wide_multiplier = b.resize(&EXTSI, multiplier, 64);
    let product = b.apply(&MULI, wide_value, wide_multiplier);
    let wide_shift = b.resize(&EXTUI, shift, 64);
    let unit = b.apply(&SHLI, one, wide_shift);
    let half = b.apply(&SHRUI, unit, one);
    let mut rounded = b.apply(&ADDI, product, half);
    if b.rounds_twice {
        let up = b.constant(b.ints(64), 1 << 30)?;
        let down = b.constant(b.ints(64), -(1 << 30))?;
        let is_positive = b.compare(Predicate::Sge, value, zero);
        let nudge = b.select(is_positive, up, down);
        let nudged = b.apply(&ADDI, nudge, rounded);
        let is_far = b.compare(Predicate::Sgt, shift, thirty_one);
        rounded = b.select(is_far, nudged, rounded);
    }
    let shifted = b.apply(&SHRSI, rounded, wide_shift);
    let result = b.resize(&TRUNCI, shifted, 32);
    cx.replace(rw, op, &[result])
}

fn in_32_bits(rw: &mut Rewriter, cx: &mut ConversionState, op: Op) -> Match {
    let (mut b, [value, multiplier, shift]) = Builder::new(rw, op)?;
    if b.width(value) > 32 {
        return Err("its value has more than 32 bits");
    }
    let shift = b.resize(&EXTUI, shift, 32);
    let [zero, one, two, thirty, thirty_two] = [0, 1, 2, 30, 32].map(|number| b.constant(b.ints(32), number));
    let zero = zero?;
    let one = one?;
    let two = two?;
    let thirty = thirty?;
    let thirty_two = thirty_two?;
    let product = b.rw.create(arith::MULSI_EXTENDED.draft().operands([value, multiplier]));
    let mut low = b.rw.result_at(product, 0);
    let mut high = b.rw.result_at(product, 1);

    let drops_low = b.compare(Predicate::Sge, shift, thirty_two);
    let rounds_in_high = b.compare(Predicate::Sgt, shift, thirty_two);
    let leftwards = b.apply(&SUBI, thirty_two, shift);
    let rightwards = b.apply(&SUBI, shift, thirty_two);
    let leftwards = b.select(drops_low, zero, leftwards);
    let rightwards = b.select(drops_low, rightwards, zero);

    if b.rounds_twice {
        let minus_one = b.constant(b.ints(32), -1)?;
        let is_positive = b.compare(Predicate::Sge, value, zero);
        let sign = b.select(is_positive, one, minus_one);
        let sign = b.select(drops_low, sign, zero);
        let top_bits = b.apply(&SHRUI, low, thirty);
        let nudged_bits = b.apply(&ADDI, top_bits, sign);
        let carry = b.apply(&SHRSI, nudged_bits, two);
        let nudge = b.apply(&SHLI, sign, thirty);
        (low, high) = (b.apply(&ADDI, low, nudge), b.apply(&ADDI, high, carry));
    }

    let half_of = |b: &mut Builder, shift| {
        let bit = b.apply(&SUBI, shift, one);
        b.apply(&SHLI, one, bit)
    };
    let half = half_of(&mut b, shift);
    let half = b.select(rounds_in_high, zero, half);
    let rounded_low = b.apply(&ADDI, low, half);
    let overflows = b.compare(Predicate::Ugt, low, rounded_low);
    let carry = b.resize(&EXTUI, overflows, 32);
    let high = b.apply(&ADDI, high, carry);
    let half = half_of(&mut b, rightwards);
    let half = b.select(rounds_in_high, half, zero);
    let high = b.apply(&ADDI, high, half);

    let high = b.apply(&SHLI, high, leftwards);
    let high = b.apply(&SHRSI, high, rightwards);
    let low = b.apply(&SHRUI, rounded_low, shift);
    let low = b.select(drops_low, zero, low);
    let result = b.apply(&ADDI, low, high);
    cx.replace(rw, op, &[result])
}
