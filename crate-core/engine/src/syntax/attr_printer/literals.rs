//! Literals with elements: `dense`, `sparse` and `array`.

use super::{AttrPrinter, SHORT};
use crate::ir::{Attr, AttrKind, Dense, Scalar, Type};

/// MLIR prints a literal with more elements than this as a hex string.
const HEX_ABOVE: u64 = 100;
/// How many elements are left of a literal that is cut short.
const SHOWN: usize = 3;
const ELIDED: &str = "dense_resource<__elided__>";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hex {
    IfLong,
    /// For the indices of `sparse<…>`, which MLIR cannot parse from hex.
    Never,
}

/// How many words of an `array<…>` one element takes.
fn words_per_element(element: Type) -> usize {
    element.width().unwrap_or(0).div_ceil(64).max(1) as usize
}

/// How many elements a literal stores, which is 1 for a splat.
fn stored_count(literal: Attr) -> usize {
    match literal.kind() {
        AttrKind::Dense(..) => literal.as_dense().map_or(0, |dense| dense.stored()),
        AttrKind::DenseStrings(_, strings) => strings.len(),
        AttrKind::DenseArray(element, words) => words.len() / words_per_element(*element),
        _ => 0,
    }
}

impl AttrPrinter {
    pub(super) fn dense(&mut self, literal: Attr) -> &mut Self {
        if self.elides(literal) {
            self.text(ELIDED)
        } else {
            self.text("dense<").elements(literal, Hex::IfLong).text(">")
        }
    }

    pub(super) fn sparse(&mut self, indices: Attr, values: Attr) -> &mut Self {
        if self.elides(indices) || self.elides(values) {
            return self.text(ELIDED);
        }
        self.text("sparse<");
        if indices.ty().and_then(Type::element_count) != Some(0) {
            self.elements(indices, Hex::Never).text(", ").elements(values, Hex::IfLong);
        }
        self.text(">")
    }

    pub(super) fn dense_array(&mut self, array: Attr, element: Type) -> &mut Self {
        self.text("array<").ty(element).text(if stored_count(array) > 0 { ": " } else { "" });
        self.flat_elements(array).text(">")
    }

    /// An `array<…>` as `[1, 2]`.
    pub fn dense_list(&mut self, attr: Attr) -> &mut Self {
        self.text("[").flat_elements(attr).text("]")
    }

    /// MLIR never elides a splat, whatever its shape.
    fn elides(&self, literal: Attr) -> bool {
        let count = stored_count(literal) as u64;
        count > 1 && self.options.elide_elements_above.is_some_and(|limit| count > limit)
    }

    fn flat_elements(&mut self, array: Attr) -> &mut Self {
        let print = |p: &mut Self| _ = p.separated(0..stored_count(array), |p, index| p.element(array, index));
        if !self.in_full_unless_long(array, &print) {
            self.first_elements(array);
        }
        self
    }

    fn elements(&mut self, literal: Attr, hex: Hex) -> &mut Self {
        let hex_above = self.options.hex_above.unwrap_or(HEX_ABOVE);
        let print = |p: &mut Self| match (stored_count(literal), literal.as_dense()) {
            (0, _) => {}
            (1, Some(dense)) if dense.ty().element().width() == Some(0) => match dense.ty().element_count() {
                // With no bytes to compare, MLIR sees no splat: it prints `dense<0> : tensor<3xi0>` as `[0, 0, 0]`.
                Some(count @ 2..=100) => p.nested_elements(literal, count as usize),
                _ => p.element(literal, 0),
            },
            (1, _) => p.element(literal, 0),
            (count, Some(dense)) if hex == Hex::IfLong && count as u64 > hex_above => p.raw_data(&dense),
            (count, _) => p.nested_elements(literal, count),
        };
        if !self.in_full_unless_long(literal, &print) {
            self.text("[").first_elements(literal).text("]");
        }
        self
    }

    /// Prints the literal, unless it is to be abbreviated. Says whether it did.
    fn in_full_unless_long(&mut self, literal: Attr, print: &dyn Fn(&mut Self)) -> bool {
        let start = self.out.len();
        let count = stored_count(literal);
        let may_cut = self.options.abbreviates && count > SHOWN;
        // Each element takes at least two characters, so this one is too long whatever it holds.
        if may_cut && count > SHORT / 2 {
            return false;
        }
        if !self.aliases.discards_text() {
            print(self);
        }
        let is_long = may_cut && self.out.len() - start > SHORT;
        if is_long {
            self.out.truncate(start);
        }
        !is_long
    }

    fn first_elements(&mut self, literal: Attr) -> &mut Self {
        self.separated(0..SHOWN, |p, index| p.element(literal, index));
        self.show(format_args!(", … {} elements #{:04x}", stored_count(literal), literal.summary().digest))
    }

    fn nested_elements(&mut self, literal: Attr, count: usize) {
        let shape = literal.ty().map_or(&[][..], Type::shape);
        // How many lists start at an index, which is also how many end just before it.
        let lists_at = |index: usize| {
            let lengths = shape.iter().rev().scan(1u64, |length, &size| {
                *length = length.saturating_mul(size as u64);
                Some(*length)
            });
            lengths.take_while(|&length| (index as u64).is_multiple_of(length)).count()
        };
        self.separated(0..count, |p, index| {
            p.out.extend(std::iter::repeat_n('[', lists_at(index)));
            p.element(literal, index);
            p.out.extend(std::iter::repeat_n(']', lists_at(index + 1)));
        });
    }

    /// A hex string of the bytes as MLIR stores them, which packs `i1` eight to a byte.
    fn raw_data(&mut self, dense: &Dense) {
        // The releases after MLIR 22 give each `i1` a byte.
        if dense.ty().element().width() == Some(1) && !self.options.release.is_newer() {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
            self.hex_string(&dense.bytes().chunks(8).map(pack).collect::<Vec<u8>>());
        } else {
            self.hex_string(dense.bytes());
        }
    }

    fn element(&mut self, literal: Attr, index: usize) {
        match literal.kind() {
            AttrKind::Dense(..) => {
                let Some(dense) = literal.as_dense() else { return };
                let ty = dense.ty().element();
                let bytes = dense.element_bytes(index as u64).unwrap_or_default();
                let Some(part) = ty.complex_part() else {
                    self.number(ty, bytes);
                    return;
                };
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                self.text("(").number(part, real).text(",").number(part, imaginary).text(")");
            }
            AttrKind::DenseStrings(_, strings) => _ = self.long_string(&strings[index], literal.summary().digest),
            AttrKind::DenseArray(ty, words) => {
                let size = words_per_element(*ty);
                let bytes = words[index * size..][..size].iter().flat_map(|word| word.to_le_bytes());
                self.number(*ty, &bytes.collect::<smallvec::SmallVec<[u8; 16]>>());
            }
            _ => {}
        }
    }

    fn number(&mut self, ty: Type, bytes: &[u8]) -> &mut Self {
        match Scalar::from_le_bytes(ty, bytes) {
            Scalar::Int(value) if value.width() == 1 => _ = self.show(!value.is_zero()),
            Scalar::Int(value) => value.write_decimal(!ty.is_unsigned_int(), &mut self.out),
            Scalar::Float(value) => _ = value.write_literal(&mut self.out),
        }
        self
    }
}
