//! Seeded numbers, in styles that each bring out some kind of fault.

use super::survey::Survey;
use crate::ir::number::{Float, FloatFormat, Int};

/// How many edge values a type has.
const EDGES: usize = PLAIN_EDGES + PRECISIONS.len();
const PLAIN_EDGES: usize = 16;
/// The first matter most: the zeros, the ones, NaN and the infinities, or the ends of an integer's range.
const CHIEF_EDGES: usize = 7;
/// The bits of precision of some float types. A number just past a tie of one shows whether it is rounded twice.
const PRECISIONS: [u32; 4] = [4, 8, 11, 24];

/// Positions among the edge values, for the even and the odd arguments. Of floats, the first are two zeros, two NaNs, the
/// zeros of both signs, and two infinities. Of integers they are two zeros, the largest twice, 0 and 1, and 2 and -2.
#[rustfmt::skip]
pub(super) const PAIRS: [[usize; 2]; 33] = [
    [0, 0], [4, 4], [0, 1], [5, 6], [1, 0], [3, 3], [4, 2], [2, 4], [3, 2], [1, 1], [2, 2], [5, 5], [6, 6], [5, 0], [7, 7],
    [8, 8], [9, 9], [10, 10], [12, 12], [16, 16], [17, 17], [18, 18], [19, 19], [11, 11], [13, 13], [14, 14], [15, 15],
    [3, 4], [4, 3], [4, 1], [3, 1], [2, 0], [7, 8],
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Distinct numbers of both signs and none zero: fractions up to this size, and the full range of a narrow integer.
    Spread(f64),
    /// Small and above zero, which suits logarithms, divisors and shifts.
    Positive,
    /// Small whole numbers, often equal, which floats compute with exactly.
    Whole,
    /// Halves and quarters, on which the ways to round differ.
    Ties,
    /// The program's own constants, and the numbers next to them.
    NearConstants,
    /// Of any size, from tiny to huge.
    Magnitudes,
    /// One edge value throughout.
    Edge(usize),
    /// Zeros, infinities, NaN, and the ends of ranges.
    Edges,
    /// Each number is of some other style.
    Mixed,
    /// Spread, with an edge value here and there, so that a NaN leaves some of the results alone.
    Sprinkled,
}

/// SplitMix64.
#[derive(Clone)]
pub(crate) struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.next() % end.max(1) as u64) as usize
    }

    /// Both ends are included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.next() % (high - low + 1).max(1) as u64) as i64
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    fn sign(&mut self) -> i64 {
        if self.next() & 1 == 0 { 1 } else { -1 }
    }

    /// Above 0 and below 1.
    fn fraction(&mut self) -> f64 {
        ((self.next() >> 11) | 1) as f64 / (1u64 << 53) as f64
    }
}

/// An argument with more numbers may give the terms of a long sum.
const LONG_SUM: usize = 64;

/// The numbers of one argument.
pub(super) struct Numbers<'a> {
    survey: &'a Survey,
    style: Style,
    pub random: Random,
    /// How many numbers the argument has.
    count: usize,
    /// The state of a generator that gives each number of up to 16 bits once before it repeats one.
    cycle: u64,
}

impl<'a> Numbers<'a> {
    pub fn new(survey: &'a Survey, style: Style, seed: u64, count: usize) -> Numbers<'a> {
        let mut random = Random(seed);
        Numbers { survey, style, cycle: random.next(), random, count }
    }

    /// The style of the next number, which is none of those that mix others.
    fn plain_style(&mut self) -> Style {
        use Style::*;
        let mixed = [Spread(16.0), Whole, Ties, NearConstants, Magnitudes, Edges, Edges];
        let style = if self.style == Mixed { self.random.pick(&mixed).unwrap_or(Whole) } else { self.style };
        match style {
            Edges if self.random.sign() > 0 => Edge(self.random.below(CHIEF_EDGES)),
            Edges => Edge(self.random.below(EDGES)),
            Sprinkled if self.random.below(self.count / 4 + 2) == 0 => Edge(self.random.below(CHIEF_EDGES)),
            Sprinkled => Spread(4.0),
            style => style,
        }
    }

    pub fn int(&mut self, width: u32) -> Int {
        let number = match self.plain_style() {
            Style::Edge(which) => return int_edge(width, which),
            Style::Spread(_) if width == 1 => self.random.next() as i64,
            Style::Spread(_) if width <= 8 => self.distinct(width),
            Style::Spread(scale) => self.distinct((8.0 + scale / 8.0).min(width.min(16).into()) as u32),
            Style::Positive if width > 1 => self.random.between(1, 7),
            Style::NearConstants if !self.survey.ints.is_empty() && self.random.below(8) > 0 => {
                let constant = self.random.pick(&self.survey.ints).unwrap_or(0);
                let near = constant.wrapping_add(self.random.pick(&[0, 0, 1, -1]).unwrap_or(0));
                if self.random.below(8) == 0 { near.wrapping_neg() } else { near }
            }
            Style::Magnitudes => {
                let bits = u128::from(self.random.next()) << 64 | u128::from(self.random.next());
                let dropped = self.random.below(width as usize) as u32;
                // Half of them fill the width, as a uniform choice would.
                return Int::from_u128(width, bits).ashr(if self.random.sign() > 0 { 0 } else { dropped });
            }
            Style::Whole => self.random.between(-3, 5),
            _ => self.random.between(-20, 20),
        };
        Int::new(width, number)
    }

    /// A signed number of so many bits. None is 0 or 1, unless there are too few others.
    fn distinct(&mut self, bits: u32) -> i64 {
        let bits = bits.max(1);
        let mask = (1 << bits) - 1;
        loop {
            // The low bits of this generator have their full period, and the steps after it permute them.
            self.cycle = self.cycle.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            let low = self.cycle & mask;
            let number = (low ^ low >> bits.div_ceil(2)).wrapping_mul(0x9e6d) & mask;
            if number > 1 || self.count as u64 + 2 > mask {
                // A long tensor must not repeat itself, or reading it at the wrong row would not show.
                if low == 0 && self.count as u64 > mask {
                    self.cycle = self.random.next();
                }
                return (number << (64 - bits)) as i64 >> (64 - bits);
            }
        }
    }

    pub fn float(&mut self, format: FloatFormat) -> Float {
        let style = self.plain_style();
        let random = &mut self.random;
        let number = match style {
            Style::Edge(which) => return float_edge(format, which),
            Style::Spread(scale) => random.sign() as f64 * scale * (0.02 + 0.98 * random.fraction()),
            Style::Positive => 0.05 + 2.0 * random.fraction(),
            Style::NearConstants if !self.survey.floats.is_empty() => {
                let constant = Float::from_f64(format, random.pick(&self.survey.floats).unwrap_or(0.0));
                return match random.below(6) {
                    0 if constant.is_normal() => Float::from_bits(format, constant.bits() + 1),
                    1 if constant.is_normal() && format.width() <= 64 => {
                        Float::from_bits(format, constant.bits().saturating_sub(1))
                    }
                    2 => constant.neg(),
                    _ => constant,
                };
            }
            Style::Magnitudes => {
                let widest = if random.sign() > 0 { 24 } else { 120 };
                let exponent = random.between(-widest, widest);
                random.sign() as f64 * (1.0 + random.fraction()) * f64::from_bits(((1023 + exponent) as u64) << 52)
            }
            // A long sum of larger ones would round in a narrow type, and so hide a term that is missing.
            Style::Whole if self.count > LONG_SUM => random.between(-1, 1) as f64,
            Style::Whole => random.between(-3, 5) as f64,
            _ if random.sign() > 0 => random.between(-6, 5) as f64 + 0.5,
            _ => random.between(-24, 24) as f64 / 4.0,
        };
        // Large tensors are made of these, and the machine rounds to them much faster.
        match format {
            FloatFormat::F32 => Float::from_bits(format, (number as f32).to_bits().into()),
            FloatFormat::F64 => Float::from_bits(format, number.to_bits().into()),
            _ => Float::from_f64(format, number),
        }
    }
}

fn int_edge(width: u32, which: usize) -> Int {
    match which {
        3 => Int::signed_min(width),
        4 => Int::signed_max(width),
        PLAIN_EDGES.. => {
            let top = Int::signed_max(width).lshr(1).add(&Int::one(width));
            top.or(&top.lshr(PRECISIONS[which - PLAIN_EDGES])).or(&Int::one(width))
        }
        // The table has a placeholder where an arm before it works the number out.
        _ => Int::new(
            width,
            [0, 1, -1, 0, 0, 2, -2, 127, 128, -129, 255, 300, 1 << 15, 70_000, 1 << 31, (1 << 32) + 5][which],
        ),
    }
}

fn float_edge(format: FloatFormat, which: usize) -> Float {
    const INFINITY: f64 = f64::INFINITY;
    let number = |value: f64| Float::from_f64(format, value);
    match which {
        7 | 8 => Float::largest(format, which == 8),
        9 => Float::smallest(format, false),
        PLAIN_EDGES.. => {
            let tie = number(1.0 + 1.0 / f64::from(1 << PRECISIONS[which - PLAIN_EDGES]));
            Float::from_bits(format, tie.bits() | 1)
        }
        _ => number(
            [0.0, -0.0, 1.0, -1.0, f64::NAN, INFINITY, -INFINITY, 0.0, 0.0, 0.0, 0.5, 0.1, -2.5, 300.0, 7e4, 1e20]
                [which],
        ),
    }
}
