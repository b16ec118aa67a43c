//! Hashes that are the same on every platform and in every state, so that they can seed what is made up.

use crate::eval::{Datum, each_distance, magnitude};
use crate::ir::{Attr, Scalar};
use crate::syntax::{AttrPrintOptions, AttrPrinter};

/// By sharing its parts an attribute can be far larger than its text. One of more nodes is not walked.
const MOST_NODES: u32 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Digest(pub u64);

impl Digest {
    pub const EMPTY: Digest = Digest(0);

    pub fn number(self, number: u64) -> Digest {
        let mixed = (self.0 ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0x94d0_49bb_1331_11eb);
        Digest(mixed ^ mixed >> 32)
    }

    pub fn bytes(self, bytes: &[u8]) -> Digest {
        let word = |chunk: &[u8]| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        bytes.chunks(8).map(word).fold(self.number(bytes.len() as u64), Digest::number)
    }

    pub fn text(self, text: &str) -> Digest {
        self.bytes(text.as_bytes())
    }

    fn scalar(self, number: &Scalar) -> Digest {
        match number {
            // Any NaN may stand for another.
            Scalar::Float(number) if number.is_nan() => self.text("nan"),
            Scalar::Float(number) => self.number(number.bits() as u64).number((number.bits() >> 64) as u64),
            Scalar::Int(number) if number.width() <= 64 => self.number(number.to_i64() as u64),
            Scalar::Int(number) => (0..number.width())
                .step_by(64)
                .map(|low| number.lshr(low).trunc(64).to_u64())
                .fold(self, Digest::number),
        }
    }

    /// The datum holds no memref.
    pub fn datum(self, datum: &Datum) -> Digest {
        match datum {
            Datum::Number(_) | Datum::Complex(_) => datum.numbers().iter().fold(self, Digest::scalar),
            Datum::Tensor(tensor) => {
                let shaped = tensor.shape.iter().fold(self, |digest, &size| digest.number(size as u64));
                match tensor.packed() {
                    // Unpacking the elements for good would take six times the memory.
                    Some(packed) => (0..tensor.count()).fold(shaped, |digest, at| digest.datum(&packed.datum(at))),
                    None => tensor.elements().iter().fold(shaped, Digest::datum),
                }
            }
            Datum::Aggregate(members) => members.iter().fold(self, Digest::datum),
            Datum::Opaque(identity) => self.number((*identity).into()),
            Datum::Symbol(symbol) => self.attr(*symbol),
            Datum::Invalid => self.text("invalid"),
            Datum::Poison | Datum::View(_) => self.text("poison"),
        }
    }

    pub fn attr(self, attr: Attr) -> Digest {
        if attr.summary().size > MOST_NODES {
            return self.number(attr.summary().size.into());
        }
        if let Some(bytes) = attr.as_bytes() {
            return self.bytes(bytes);
        }
        if let Some(dense) = attr.as_dense() {
            return self.attr(Attr::of_type(dense.ty())).bytes(dense.bytes());
        }
        if let Some(items) = attr.as_array() {
            return items.iter().copied().fold(self.number(items.len() as u64), Digest::attr);
        }
        if attr.is_dict() {
            return attr.entries().iter().fold(self, |digest, &(name, value)| digest.text(name.as_str()).attr(value));
        }
        let mut printer = AttrPrinter::new(AttrPrintOptions::default());
        printer.attr(attr);
        self.text(&printer.out)
    }
}

/// How far apart two values are that differ only in floats, as a share of the largest float in the first. Poison may be
/// anything. `None` if they differ in more.
pub(super) fn relative_distance(old: &Datum, new: &Datum) -> Option<f64> {
    let mut scale = f64::MIN_POSITIVE;
    let mut widest = 0f64;
    let is_alike = each_distance(old, new, &mut |number, distance| {
        if magnitude(number).is_finite() {
            scale = scale.max(magnitude(number));
        }
        widest = widest.max(distance);
        distance == 0.0 || matches!(number, Scalar::Float(_))
    });
    is_alike.then_some(widest / scale)
}
