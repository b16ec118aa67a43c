//! The functions of libc that write to standard output.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Declaration, Evaluated, Machine, Notation, fault, float_digits, unsupported};

use super::memory::{c_bytes, numbers};
use super::{Entry, entry};
use crate::run::single;

pub static ENTRIES: &[Entry] = &[
    entry("puts", "ptr: i32", puts),
    entry("puts", "ptr", puts),
    entry("putchar", "i32: i32", putchar),
    entry("putchar", "i32", putchar),
    entry("printf", "ptr ...: i32", printf),
    entry("printf", "ptr ...", printf),
    entry("fflush", "ptr: i32", |_, _, _| single(Int::zero(32))),
];

/// A field of `printf` may be at most this wide, or this precise.
const LONGEST_FIELD: usize = 4096;

/// The string at a pointer, up to its zero byte.
pub fn c_string(m: &mut Machine, pointer: Option<&Datum>) -> Evaluated<String> {
    let [start] = numbers(pointer.map_or(&[], std::slice::from_ref))?;
    Ok(String::from_utf8_lossy(&c_bytes(m, start)?).into())
}

/// A declaration may leave the result out.
fn status(declaration: &Declaration, number: usize) -> Evaluated {
    Ok(declaration.signature.results.iter().map(|_| Int::from_u64(32, number as u64).into()).collect())
}

fn puts(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let line = c_string(m, arguments.first())? + "\n";
    m.print_text(&line)?;
    status(declaration, line.len())
}

fn putchar(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [code] = numbers(arguments)?;
    m.print_text(&char::from(code as u8).to_string())?;
    status(declaration, usize::from(code as u8))
}

/// What stands between `%` and the letter of a conversion.
struct Field<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    /// How many bits of an integer are printed.
    bits: u32,
    letter: char,
}

/// Splits off the characters at the start of `rest` that are among `allowed`.
fn take<'a>(rest: &mut &'a str, allowed: &str) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|next| !allowed.contains(next)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

impl<'a> Field<'a> {
    /// Reads it from the start of `rest`.
    fn parse(rest: &mut &'a str) -> Evaluated<Field<'a>> {
        let number = |rest: &mut &str| match take(rest, "0123456789") {
            "" => Ok(0),
            digits => (digits.parse().ok().filter(|&number| number <= LONGEST_FIELD))
                .ok_or_else(|| unsupported(format!("a field of the format is longer than {LONGEST_FIELD}"))),
        };
        let flags = take(rest, "-+ 0");
        let width = number(rest)?;
        let precision = if take(rest, ".").is_empty() { None } else { Some(number(rest)?) };
        let bits = match take(rest, "hljzt") {
            "hh" => 8,
            "h" => 16,
            "" => 32,
            _ => 64,
        };
        let letter = rest.chars().next().ok_or_else(|| fault("the format ends within a conversion"))?;
        *rest = &rest[letter.len_utf8()..];
        Ok(Field { flags, width, precision, bits, letter })
    }

    fn print(&self, m: &mut Machine, argument: &Datum) -> Evaluated<()> {
        match (self.letter, argument) {
            ('s', _) => {
                let text = c_string(m, Some(argument))?;
                let shown: String = text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
                m.print_text(&self.padded("", &shown, false))
            }
            (_, Datum::Poison) => m.print_number(argument, Type::i64()),
            ('d' | 'i' | 'u' | 'x' | 'X' | 'o' | 'c', Datum::Number(Scalar::Int(number))) => {
                // A narrower argument is passed in a register with zeros above it.
                let number = number.zext(self.bits).resize(65, matches!(self.letter, 'd' | 'i'));
                m.print_as(&number.clone().into(), &self.integer(&number))
            }
            ('f' | 'F' | 'e' | 'E' | 'g' | 'G', Datum::Number(Scalar::Float(number)))
                if number.format() == FloatFormat::F64 =>
            {
                m.print_as(argument, &self.float(number.to_f64()))
            }
            (letter, _) if "diuxXocfFeEgG".contains(letter) => {
                Err(fault(format!("an argument has the wrong type for %{letter}")))
            }
            (letter, _) => Err(unsupported(format!("it does not know the conversion with '{letter}' of printf"))),
        }
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        if is_negative { "-" } else { ["+", " "].into_iter().find(|flag| self.flags.contains(flag)).unwrap_or("") }
    }

    fn integer(&self, number: &Int) -> String {
        let magnitude = number.abs().to_u64();
        let digits = match self.letter {
            'c' => return self.padded("", &char::from(magnitude as u8).to_string(), false),
            _ if magnitude == 0 && self.precision == Some(0) => String::new(),
            'x' => format!("{magnitude:x}"),
            'X' => format!("{magnitude:X}"),
            'o' => format!("{magnitude:o}"),
            _ => magnitude.to_string(),
        };
        let sign = if matches!(self.letter, 'd' | 'i') { self.sign(number.is_negative()) } else { "" };
        self.padded(sign, &format!("{digits:0>0$}", self.precision.unwrap_or(0)), self.precision.is_none())
    }

    fn float(&self, number: f64) -> String {
        let notation = match self.letter {
            'f' | 'F' => Notation::Fixed,
            'e' | 'E' => Notation::Exponent,
            _ => Notation::Shortest,
        };
        let mut digits = float_digits(number.abs(), notation, self.precision.unwrap_or(6));
        if self.letter.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
        }
        self.padded(self.sign(number.is_sign_negative()), &digits, number.is_finite())
    }

    fn padded(&self, sign: &str, text: &str, allows_zeros: bool) -> String {
        let missing = self.width.saturating_sub(sign.len() + text.len());
        if self.flags.contains('-') {
            format!("{sign}{text}{}", " ".repeat(missing))
        } else if allows_zeros && self.flags.contains('0') {
            format!("{sign}{}{text}", "0".repeat(missing))
        } else {
            format!("{}{sign}{text}", " ".repeat(missing))
        }
    }
}

fn printf(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let printed_before = m.printout.text.len();
    let format = c_string(m, arguments.first())?;
    let mut arguments = arguments.iter().skip(1);
    let mut rest = format.as_str();
    while let Some((plain, after)) = rest.split_once('%') {
        m.print_text(plain)?;
        rest = after;
        match Field::parse(&mut rest)? {
            Field { letter: '%', .. } => m.print_text("%")?,
            field => field.print(m, arguments.next().ok_or_else(|| fault("the format needs more arguments"))?)?,
        }
    }
    m.print_text(rest)?;
    status(declaration, m.printout.text.len() - printed_before)
}
