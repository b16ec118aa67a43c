//! Dense arrays: `array<i32: 1, 2>`.

use super::AttrParser;
use super::numbers::LiteralKind;
use crate::ir::{Attr, AttrKind, Scalar, Type};
use crate::limits;
use crate::problem::{Fallible, problem, require};

impl AttrParser<'_> {
    pub(super) fn dense_array_attr(&mut self) -> Fallible<Attr> {
        self.open_angle()?;
        let (element, span) = self.spanned_type()?;
        if element.is_index() || !element.width().is_some_and(|width| width == 1 || width % 8 == 0) {
            let expected = "i1, or an integer or float type of whole bytes";
            return Err(problem!("element-type", "expected {expected} in an array, found '{element}'").at(span));
        }
        let mut words = Vec::new();
        if !self.at(">") {
            self.expect(":")?;
            self.separated(|p| p.array_element(element, &mut words))?;
        }
        self.expect(">")?;
        Ok(Attr::new(AttrKind::DenseArray(element, words.into())))
    }

    /// `[1, 2]` as an `array<…>` of that element type.
    pub fn dense_list(&mut self, element: Type) -> Fallible<Attr> {
        let mut words = Vec::new();
        self.delimited("[]", |p| p.array_element(element, &mut words))?;
        Ok(Attr::new(AttrKind::DenseArray(element, words.into())))
    }

    fn array_element(&mut self, element: Type, words: &mut Vec<i64>) -> Fallible {
        let number = self.literal()?;
        let width = element.width().unwrap_or(64);
        let scalar = match number.kind {
            LiteralKind::Integer if width == 1 => {
                return Err(self.wrong_literal(number, "literal-type", "'true' or 'false'"));
            }
            // Here alone, MLIR wraps a negative value of an unsigned type: `array<ui8: -1>` holds 255.
            LiteralKind::Integer if element.is_int() => Scalar::Int(self.integer_value(number, element, width)?),
            _ => self.scalar(number, element)?,
        };
        let (bits, is_signed) = match scalar {
            Scalar::Int(value) => (value, width > 1),
            Scalar::Float(value) => (value.int_bits(), false),
        };
        let bits = bits.resize(width.max(1).next_multiple_of(64), is_signed);
        if bits.width() == 64 {
            words.push(bits.to_i64());
            return Ok(());
        }
        let mut bytes = Vec::new();
        bits.write_le_bytes(&mut bytes);
        words.extend(bytes.as_chunks().0.iter().map(|&word| i64::from_le_bytes(word)));
        let limit = limits::FOLDED_BYTES;
        require!(words.len() as u64 <= limit / 8, "limit", "this array would take more than {} MiB", limit >> 20);
        Ok(())
    }
}
