//! NumPy's element types, and which of MLIR's each stands for.
//!
//! Where NumPy has the type itself, the array must have just that. Where it has not, as for `i4` and `bf16`, the array
//! may have any type of the same kind, as long as no number changes.

use crate::ir::number::{Float, FloatFormat, Int};
use crate::ir::{Scalar, Type};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
    Complex,
    /// Bits without a meaning, as which `ml_dtypes` saves bfloat16 and the 8-bit floats.
    Void,
}

#[derive(Clone, Copy)]
pub struct Dtype {
    kind: Kind,
    /// In bytes.
    pub size: usize,
    is_big_endian: bool,
}

impl Dtype {
    /// From a string such as `<f4`.
    pub fn read(descr: &str) -> Result<Dtype, String> {
        let code = descr.trim_start_matches(['<', '>', '|', '=']);
        let (letter, size) = code.split_at_checked(1).unwrap_or_default();
        let size = size.parse().unwrap_or(0);
        let kind = match (letter, size) {
            ("b", 1) => Kind::Bool,
            ("i", 1 | 2 | 4 | 8) => Kind::Signed,
            ("u", 1 | 2 | 4 | 8) => Kind::Unsigned,
            ("f", 2 | 4 | 8) => Kind::Float,
            ("c", 8 | 16) => Kind::Complex,
            ("V", 1 | 2) | ("f", 1) => Kind::Void,
            ("O", _) => return Err("its dtype is object, which holds pickled Python objects and not numbers".into()),
            _ => {
                return Err(format!("its dtype '{descr}' is not bool, an integer, float16 to 64, or complex64 or 128"));
            }
        };
        Ok(Dtype { kind, size, is_big_endian: descr.starts_with('>') })
    }

    /// The one that is the same as an element type, if NumPy has it.
    fn of(element: Type) -> Option<Dtype> {
        let part = element.complex_part();
        let number = part.unwrap_or(element);
        let width = number.width()? as usize;
        let (kind, size) = match (number.float_format(), width) {
            (Some(FloatFormat::F32 | FloatFormat::F64), _) if part.is_some() => (Kind::Complex, width / 4),
            _ if part.is_some() => return None,
            (Some(FloatFormat::F16 | FloatFormat::F32 | FloatFormat::F64), _) => (Kind::Float, width / 8),
            (None, 1) => (Kind::Bool, 1),
            (None, 8 | 16 | 32 | 64) if number.is_unsigned_int() => (Kind::Unsigned, width / 8),
            (None, 8 | 16 | 32 | 64) => (Kind::Signed, width / 8),
            _ => return None,
        };
        Some(Dtype { kind, size, is_big_endian: false })
    }

    pub fn name(self) -> String {
        let family = match self.kind {
            Kind::Bool => return "bool".into(),
            Kind::Signed => "int",
            Kind::Unsigned => "uint",
            Kind::Float => "float",
            Kind::Complex => "complex",
            Kind::Void => "void",
        };
        format!("{family}{}", 8 * self.size)
    }

    /// A complex element has two numbers.
    fn number_size(self) -> usize {
        if self.kind == Kind::Complex { self.size / 2 } else { self.size }
    }

    /// From the bytes of an array to those of a dense literal. The error is a clause about the array.
    pub fn convert(self, mut bytes: Vec<u8>, element: Type) -> Result<Vec<u8>, String> {
        if self.is_big_endian {
            bytes.chunks_mut(self.number_size()).for_each(<[u8]>::reverse);
        }
        let Some(wanted) = Dtype::of(element) else { return self.convert_exactly(&bytes, element) };
        let is_signless = element.is_signless_int_or_index() && wanted.kind == Kind::Signed;
        let has_kind = self.kind == wanted.kind || is_signless && self.kind == Kind::Unsigned;
        if !has_kind || self.size != wanted.size {
            return Err(format!("the array's dtype is {}; convert it with .astype('{}')", self.name(), wanted.name()));
        }
        if self.kind == Kind::Bool {
            bytes.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        }
        Ok(bytes)
    }

    fn convert_exactly(self, bytes: &[u8], element: Type) -> Result<Vec<u8>, String> {
        let number = element.complex_part().unwrap_or(element);
        let width = number.width().unwrap_or(0);
        let is_complex = number != element;
        let has_kind = match self.kind {
            Kind::Bool => false,
            Kind::Signed | Kind::Unsigned => !is_complex && !number.is_float(),
            Kind::Float => !is_complex && number.is_float(),
            Kind::Complex => is_complex && number.is_float(),
            Kind::Void => !is_complex && width.div_ceil(8) as usize == self.size,
        };
        if !has_kind || width > crate::limits::RUN_INT_WIDTH {
            return Err(format!("the array's dtype is {}", self.name()));
        }
        let mut converted = Vec::new();
        for (index, bytes) in bytes.chunks(self.number_size()).enumerate() {
            let Some(scalar) = self.exactly(bytes, number) else {
                let index = index * self.number_size() / self.size;
                return Err(format!("element {index} of the array is not exactly a value of {element}"));
            };
            scalar.write_le_bytes(&mut converted);
        }
        Ok(converted)
    }

    fn exactly(self, bytes: &[u8], ty: Type) -> Option<Scalar> {
        if self.kind == Kind::Void {
            return Some(Scalar::from_le_bytes(ty, bytes));
        }
        let Some(format) = ty.float_format() else { return self.exact_integer(bytes, ty).map(Scalar::Int) };
        let own = match bytes.len() {
            2 => FloatFormat::F16,
            4 => FloatFormat::F32,
            _ => FloatFormat::F64,
        };
        let given = Scalar::from_le_bytes(Type::float(own), bytes).as_float()?.to_f64();
        let held = Float::from_f64(format, given);
        (held.to_f64() == given || held.is_nan() && given.is_nan()).then_some(Scalar::Float(held))
    }

    fn exact_integer(self, bytes: &[u8], ty: Type) -> Option<Int> {
        let width = ty.width()?;
        // One more bit than either has holds every value of both as a signed number.
        let wide = width.max(64) + 1;
        let given = Int::from_le_bytes(8 * self.size as u32, bytes).resize(wide, self.kind == Kind::Signed);
        let held = given.trunc(width);
        let fits_signed = !ty.is_unsigned_int() && held.sext(wide) == given;
        let fits_unsigned = (ty.is_unsigned_int() || ty.is_signless_int()) && held.zext(wide) == given;
        (fits_signed || fits_unsigned).then_some(held)
    }
}
