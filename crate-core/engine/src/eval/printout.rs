//! What a run prints, which is part of what it does.

use super::{Admits, Datum, Evaluated, Machine, Place};
use crate::ir::{Scalar, Type};

/// C's `%g`, which MLIR's runtime prints floats with, keeps this many digits.
const DIGITS: usize = 6;
/// It writes a smaller power of ten as an exponent.
const LEAST_PLAIN_POWER: i32 = -4;
/// Stands for the number of an incidental text. It is equal to itself, and to no number.
const INCIDENTAL: Datum = Datum::Invalid;

#[derive(Clone, Default)]
pub struct Printout {
    pub text: String,
    /// In the order of the text.
    numbers: Vec<Number>,
    /// Where the text that was printed last starts.
    last_start: usize,
}

/// A number is kept beside its digits, so that two runs can differ in it as they may in a result.
#[derive(Clone)]
struct Number {
    datum: Datum,
    start: usize,
    end: usize,
}

/// The first line in which two printouts differ.
pub struct Misprint {
    /// From 1.
    pub line: usize,
    /// `None` if the run did not print that many lines.
    pub old: Option<String>,
    pub new: Option<String>,
}

fn without_trailing_zeros(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

/// How `printf` writes a float.
#[derive(Clone, Copy)]
pub enum Notation {
    /// `%f`
    Fixed,
    /// `%e`
    Exponent,
    /// `%g`
    Shortest,
}

/// What `printf` writes for a number without a sign.
pub fn float_digits(magnitude: f64, notation: Notation, precision: usize) -> String {
    let is_shortest = matches!(notation, Notation::Shortest);
    let decimals = if is_shortest { precision.saturating_sub(1) } else { precision };
    let scientific = format!("{magnitude:.decimals$e}");
    let Some((significand, power)) = scientific.split_once('e') else {
        return if magnitude.is_nan() { "nan" } else { "inf" }.into();
    };
    let power: i32 = power.parse().unwrap_or_default();
    match notation {
        Notation::Fixed => format!("{magnitude:.decimals$}"),
        Notation::Exponent => format!("{significand}e{power:+03}"),
        Notation::Shortest if (LEAST_PLAIN_POWER..=decimals as i32).contains(&power) => {
            without_trailing_zeros(&format!("{magnitude:.*}", (decimals as i32 - power) as usize)).into()
        }
        Notation::Shortest => format!("{}e{power:+03}", without_trailing_zeros(significand)),
    }
}

fn write_float(number: f64, out: &mut String) {
    if number.is_sign_negative() {
        out.push('-');
    }
    out.push_str(&float_digits(number.abs(), Notation::Shortest, DIGITS));
}

impl Machine<'_> {
    pub fn print_text(&mut self, text: &str) -> Evaluated<()> {
        self.burn(text.len() as u64)?;
        self.require_room((self.printout.text.len() + text.len()) as u64)?;
        self.printout.last_start = self.printout.text.len();
        self.printout.text.push_str(text);
        Ok(())
    }

    /// As MLIR's runtime does, which takes `i1` and `index` as unsigned.
    pub fn print_number(&mut self, datum: &Datum, ty: Type) -> Evaluated<()> {
        let mut digits = String::new();
        let datum = match datum {
            Datum::Number(Scalar::Int(number)) => {
                let is_signed = !(ty.is_unsigned_int() || ty.is_index() || number.width() == 1);
                number.write_decimal(is_signed, &mut digits);
                // Lowering widens an integer before it prints it, so the width must not count.
                number.resize(number.width().max(64) + 1, is_signed).into()
            }
            Datum::Number(Scalar::Float(number)) => {
                write_float(number.to_f64(), &mut digits);
                datum.clone()
            }
            _ => {
                digits.push_str(super::spelling::POISON);
                Datum::Poison
            }
        };
        self.print_as(&datum, &digits)
    }

    /// Prints a number in a form of the caller's.
    pub fn print_as(&mut self, datum: &Datum, digits: &str) -> Evaluated<()> {
        let start = self.printout.text.len();
        self.print_text(digits)?;
        self.printout.numbers.push(Number { datum: datum.clone(), start, end: start + digits.len() });
        Ok(())
    }

    /// Prints what a compiler is free to choose. Any such text may stand for any other.
    pub fn print_incidental(&mut self, text: &str) -> Evaluated<()> {
        self.print_as(&INCIDENTAL, text)
    }
}

impl Printout {
    /// Without what was printed last, unless that is a number.
    pub fn without_last_text(&self) -> Printout {
        let mut shorter = self.clone();
        if self.numbers.last().is_none_or(|number| number.end <= self.last_start) {
            shorter.text.truncate(self.last_start);
        }
        shorter
    }

    pub fn has_poison(&self) -> bool {
        self.numbers.iter().any(|number| number.datum == Datum::Poison)
    }

    /// Whether a wrong rewrite could change it.
    pub fn is_telling(&self) -> bool {
        let is_open = |number: &Number| number.datum == Datum::Poison || number.datum == INCIDENTAL;
        let has_only_poison = self.has_poison() && self.numbers.iter().all(is_open);
        !self.text.is_empty() && !has_only_poison
    }

    /// `None` if `later` may stand for this one.
    pub fn compare(&self, later: &Printout, admits: Admits) -> Option<Misprint> {
        // The later text, with the earlier digits for each number that may differ as it does.
        let mut excused = String::new();
        let mut copied = 0;
        for (index, (old, new)) in self.numbers.iter().zip(&later.numbers).enumerate() {
            if admits(Place::Printed(index), &old.datum, &new.datum) {
                excused.push_str(&later.text[copied..new.start]);
                excused.push_str(&self.text[old.start..old.end]);
                copied = new.end;
            }
        }
        excused.push_str(&later.text[copied..]);
        if excused == self.text {
            return None;
        }
        let pairs = self.text.split_inclusive('\n').zip(excused.split_inclusive('\n'));
        let equal_lines = pairs.take_while(|(old, new)| old == new).count();
        let line_of = |printout: &Printout| printout.text.split_inclusive('\n').nth(equal_lines).map(String::from);
        Some(Misprint { line: equal_lines + 1, old: line_of(self), new: line_of(later) })
    }
}

#[cfg(test)]
mod tests {
    use super::write_float;

    #[test]
    fn floats_are_written_as_by_printf() {
        let cases = [
            (0.0, "0"),
            (-0.0, "-0"),
            (100.0, "100"),
            (1.015625, "1.01562"),
            (0.0001, "0.0001"),
            (0.00001, "1e-05"),
            (999_999.0, "999999"),
            (999_999.5, "1e+06"),
            (1_234_567.0, "1.23457e+06"),
            (1e300, "1e+300"),
            (f64::NEG_INFINITY, "-inf"),
            (f64::NAN, "nan"),
        ];
        for (number, expected) in cases {
            let mut text = String::new();
            write_float(number, &mut text);
            assert_eq!(text, expected);
        }
    }
}
