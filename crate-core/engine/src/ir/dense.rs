//! Dense literals of numbers.

use super::constants::{Bytes, StoredBytes};
use super::number::{Float, Int};
use super::{Attr, AttrKind, Type};

/// One number: an element, or one part of a complex element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scalar {
    Int(Int),
    Float(Float),
}

impl Scalar {
    pub fn as_int(&self) -> Option<&Int> {
        if let Scalar::Int(value) = self { Some(value) } else { None }
    }

    pub fn as_float(&self) -> Option<Float> {
        if let Scalar::Float(value) = self { Some(*value) } else { None }
    }

    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        match self {
            Scalar::Int(value) if value.width() == 0 => out.push(0),
            Scalar::Int(value) => value.write_le_bytes(out),
            Scalar::Float(value) => {
                out.extend_from_slice(&value.bits().to_le_bytes()[..value.format().width().div_ceil(8) as usize]);
            }
        }
    }

    pub fn from_le_bytes(ty: Type, bytes: &[u8]) -> Scalar {
        let Some(format) = ty.float_format() else {
            return Scalar::Int(Int::from_le_bytes(ty.width().unwrap_or(0), bytes));
        };
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        Scalar::Float(Float::from_bits(format, bits))
    }

    pub fn to_attr(&self, ty: Type) -> Attr {
        match self {
            Scalar::Int(value) => Attr::big_int(ty, value.clone()),
            Scalar::Float(value) => Attr::float(*value),
        }
    }
}

/// Elements in row-major order, each number little-endian in whole bytes. A splat stores one element.
#[derive(Clone)]
pub struct Dense {
    ty: Type,
    bytes: Bytes<'static>,
}

impl Dense {
    pub(super) fn new(ty: Type, bytes: Bytes<'static>) -> Dense {
        Dense { ty, bytes }
    }

    /// How many bytes one element of a shaped type takes.
    pub fn element_size(ty: Type) -> usize {
        let size = |scalar: Type| scalar.width().unwrap_or(0).div_ceil(8).max(1) as usize;
        ty.element().complex_part().map_or_else(|| size(ty.element()), |part| 2 * size(part))
    }

    pub fn ty(&self) -> Type {
        self.ty
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many elements are stored: 1 for a splat of any shape.
    pub fn stored(&self) -> usize {
        self.bytes.len() / Dense::element_size(self.ty)
    }

    pub fn is_splat(&self) -> bool {
        self.stored() == 1
    }

    /// The bytes of the element at a row-major index.
    pub fn element_bytes(&self, index: u64) -> Option<&[u8]> {
        let size = Dense::element_size(self.ty);
        let start = if self.bytes.len() == size { 0 } else { usize::try_from(index).ok()?.checked_mul(size)? };
        self.bytes.get(start..start.checked_add(size)?)
    }

    /// The element at a row-major index; `None` if it is complex.
    pub fn scalar(&self, index: u64) -> Option<Scalar> {
        let element = self.ty.element();
        element.width().and(self.element_bytes(index)).map(|bytes| Scalar::from_le_bytes(element, bytes))
    }

    /// The element at a row-major index as an attribute; a complex one is an array of its parts.
    pub fn element(&self, index: u64) -> Option<Attr> {
        let Some(part) = self.ty.element().complex_part() else {
            return Some(self.scalar(index)?.to_attr(self.ty.element()));
        };
        let bytes = self.element_bytes(index)?;
        Some(Attr::array(bytes.chunks(bytes.len() / 2).map(|half| Scalar::from_le_bytes(part, half).to_attr(part))))
    }

    /// The stored numbers: one for a splat, and two for each complex element.
    pub fn stored_scalars(&self) -> impl Iterator<Item = Scalar> + '_ {
        let ty = self.ty.element().complex_part().unwrap_or(self.ty.element());
        self.bytes.chunks(Dense::element_size(ty)).map(move |bytes| Scalar::from_le_bytes(ty, bytes))
    }

    /// Every element of an integer literal, sign-extended; `None` for other literals and for very long ones.
    pub fn to_i64s(&self) -> Option<Vec<i64>> {
        let count = self.ty.element_count().filter(|&count| count as u64 <= crate::limits::FOLDED_BYTES / 64)?;
        (0..count as u64).map(|index| Some(self.scalar(index)?.as_int()?.to_i64())).collect()
    }
}

impl Attr {
    /// `bytes` holds every element, or one for a splat. Equal elements become a splat.
    pub fn dense(ty: Type, mut bytes: Vec<u8>) -> Attr {
        let size = Dense::element_size(ty);
        if bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size] {
            bytes.truncate(size);
        }
        Attr::new(AttrKind::Dense(ty, StoredBytes::new(bytes.into())))
    }

    /// From every element, or from one for a splat.
    pub fn dense_scalars(ty: Type, scalars: impl IntoIterator<Item = Scalar>) -> Attr {
        let mut bytes = Vec::new();
        scalars.into_iter().for_each(|scalar| scalar.write_le_bytes(&mut bytes));
        Attr::dense(ty, bytes)
    }

    pub fn dense_ints(ty: Type, values: &[i64]) -> Attr {
        let width = ty.element().width().unwrap_or(64);
        Attr::dense_scalars(ty, values.iter().map(|&value| Scalar::Int(Int::new(width, value))))
    }

    /// From the attributes that [`Dense::element`] gives. `None` if one is not a number of the element type.
    pub fn dense_elements(ty: Type, elements: &[Attr]) -> Option<Attr> {
        let mut bytes = Vec::new();
        for element in elements {
            for part in element.as_array().unwrap_or(std::slice::from_ref(element)) {
                part.as_scalar()?.write_le_bytes(&mut bytes);
            }
        }
        (bytes.len() == elements.len() * Dense::element_size(ty)).then(|| Attr::dense(ty, bytes))
    }

    /// A number of a scalar type, or a splat of it for a shaped type.
    pub fn uniform(ty: Type, value: Scalar) -> Attr {
        if ty.is_shaped() { Attr::dense_scalars(ty, [value]) } else { value.to_attr(ty) }
    }

    /// Like [`Attr::uniform`], for a small whole number in any integer or float type.
    pub fn uniform_number(ty: Type, value: i32) -> Option<Attr> {
        let scalar = match ty.element().float_format() {
            Some(format) => Scalar::Float(Float::from_f64(format, value.into())),
            None => Scalar::Int(Int::new(ty.element().width()?, value.into())),
        };
        Some(Attr::uniform(ty, scalar))
    }

    pub fn as_scalar(self) -> Option<Scalar> {
        self.as_int().cloned().map(Scalar::Int).or(self.as_float().map(Scalar::Float))
    }

    /// The number of a scalar attribute or of a splat.
    pub fn as_uniform(self) -> Option<Scalar> {
        match self.as_dense() {
            Some(dense) if dense.is_splat() => dense.scalar(0),
            Some(_) => None,
            None => self.as_scalar(),
        }
    }

    pub fn as_uniform_int(self) -> Option<Int> {
        if let Scalar::Int(value) = self.as_uniform()? { Some(value) } else { None }
    }

    pub fn as_uniform_float(self) -> Option<Float> {
        self.as_uniform()?.as_float()
    }
}

impl super::Ir {
    /// A `dense_resource` as a dense literal, if the file has its data and the elements are whole bytes.
    pub fn resource_literal(&self, attr: Attr) -> Option<Attr> {
        let AttrKind::DenseResource(ty, key) = *attr.kind() else { return None };
        // A blob starts with four bytes that give its alignment.
        let data = self.blobs.get(&key)?.get(4..)?;
        let width = ty.element().width()?;
        let length = ty.element_count()?.checked_mul((width / 8).into())?;
        (width % 8 == 0 && length == data.len() as i64).then(|| Attr::dense(ty, data.into()))
    }
}
