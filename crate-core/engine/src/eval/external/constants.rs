//! Constants whose elements the text does not hold, and globals that are defined elsewhere.

use super::digest::Digest;
use crate::eval::compiled::Kind;
use crate::eval::inputs::Source;
use crate::eval::{Datum, Evaluated, Machine, Packed, Tensor, View, held_as, is_pointer, unsupported};
use crate::ir::number::{Float, FloatFormat, Int};
use crate::ir::{Attr, AttrKind, Ir, Op, Scalar, Type};

/// The name of the resource that MLIR prints for every constant that it elides.
pub const ELIDED: &str = "__elided__";

/// The name and the type of a resource whose blob is not at hand.
pub fn hidden_constant(ir: &Ir, attr: Attr) -> Option<(&'static str, Type)> {
    let AttrKind::DenseResource(ty, name) = *attr.kind() else { return None };
    ir.resource_literal(attr).is_none().then(|| (name.as_str(), ty))
}

/// Numbers on which a trained network neither overflows nor faults.
struct Weights {
    seed: Digest,
    element: Type,
    /// It has one number for each channel, like a bias, a variance or a shift.
    is_per_channel: bool,
    scale: f64,
}

impl Weights {
    fn number(&self, position: usize) -> Scalar {
        let bits = self.seed.number(position as u64).0;
        let Some(format) = self.element.float_format() else {
            let width = self.element.width().unwrap_or(64);
            let number = match width {
                1 => bits,
                2..=8 if self.is_per_channel => 2 + bits % 11,
                2..=8 => bits,
                // A wider integer may be an index.
                _ => bits % 4,
            };
            return Scalar::Int(Int::from_u64(64, number).resize(width, false));
        };
        let fraction = (bits >> 40) as f64 / (1 << 24) as f64;
        let number = if self.is_per_channel { 0.25 + fraction / 2.0 } else { (2.0 * fraction - 1.0) * self.scale };
        Scalar::Float(match format {
            FloatFormat::F32 => Float::from_bits(format, (number as f32).to_bits().into()),
            _ => Float::from_f64(format, number),
        })
    }
}

impl Machine<'_> {
    /// The elements of a constant that has this [name and type](hidden_constant). Passes rename, reorder and reshape what
    /// holds a constant, so nothing else seeds them.
    pub(in crate::eval) fn made_up_constant(&mut self, name: &str, ty: Type) -> Evaluated<Datum> {
        let lack = format!("the elements of dense_resource<{name}> are not at hand");
        self.script(&lack)?;
        self.note_contents(format!("dense_resource<{name}> : {ty}"));
        let sizes = self.scaled_shape(ty);
        let part = ty.element().complex_part();
        let element = part.unwrap_or(held_as(ty));
        if element.width().is_none() {
            return Err(unsupported(lack));
        }
        let kind = if part.is_some() || ty.is_vector() { Kind::Other } else { Kind::of(element) };
        let count = if kind == Kind::Other { self.reserve(&sizes)? } else { self.reserve_packed(&sizes)? };
        let weights = Weights {
            seed: Digest::EMPTY.text(name).number(count as u64),
            element,
            is_per_channel: sizes.iter().filter(|&&size| size > 1).count() <= 1,
            // A sum of products then keeps its size, if it runs over about the square root of the elements.
            scale: 1.5 / (count.max(1) as f64).sqrt().sqrt(),
        };
        if kind == Kind::Other {
            let at = |position: usize| match part {
                Some(_) => Datum::of_numbers(&[weights.number(2 * position), weights.number(2 * position + 1)]),
                None => Datum::Number(weights.number(position)),
            };
            return Ok(Datum::tensor(sizes, (0..count).map(at).collect()));
        }
        self.burn(count as u64 / 4)?;
        let words: Vec<_> = (0..count).map(|position| kind.word(&Datum::Number(weights.number(position)))).collect();
        Ok(Tensor::of_packed(sizes, Packed { kind, words: words.into() }).into())
    }

    /// Fills the buffer of a global that is defined elsewhere. Like an argument, it differs from input to input.
    pub fn make_up_global(&mut self, global: Op, view: &View) -> Evaluated<()> {
        self.script("the global is defined elsewhere")?;
        let name = String::from_utf8_lossy(self.ir.symbol_name(global).unwrap_or_default());
        let seed = Digest::EMPTY.text(&name).number(self.input_seed());
        self.note_contents(format!("@{name}"));
        let contents = if is_pointer(view.element) {
            self.generate(&view.sizes, &mut |m, index| m.made_up_pointer(seed.number(view.address(index)? as u64)))?
        } else {
            // Lowering turns an index into an `i64`, which must not change what is made up.
            let element = if view.element.is_index() { Type::i64() } else { view.element };
            self.made_up(Type::tensor(&[], element), Some(&view.sizes), seed, Source::Callee)?
        };
        if let Datum::Tensor(contents) = contents { self.store_all(view, &contents) } else { Ok(()) }
    }
}
