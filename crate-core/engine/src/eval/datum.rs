//! What a value holds at run time.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Stop, Tensor, fault};
use crate::ir::number::{Float, Int};
use crate::ir::{Attr, Scalar, Type, TypeKind, shape};

/// The builtin type of the numbers that stand for a type's elements in a run.
pub fn held_as(ty: Type) -> Type {
    let element = ty.element();
    match element.kind() {
        TypeKind::Dialect(class, _) => (class.storage_type)(element).unwrap_or(element),
        _ => element,
    }
}

/// The builtin type whose values stand for those of a type in a run. Most types stand for themselves.
pub(super) fn runs_as(ty: Type) -> Type {
    match ty.kind() {
        TypeKind::Dialect(class, _) => class.runs_as.map_or(ty, |builtin| builtin()),
        _ => ty,
    }
}

/// Whether [`Datum::Invalid`] is one of the type's values.
pub fn may_be_invalid(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Dialect(class, _) if class.may_be_invalid)
}

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Poison,
    /// The error value of a type that has one. Unlike poison it is well defined, and equal to itself.
    Invalid,
    Number(Scalar),
    Complex(Rc<[Scalar; 2]>),
    /// A tensor, a vector or a shape.
    Tensor(Rc<Tensor>),
    /// The members of a struct or an array. Each may be poison on its own.
    Aggregate(Rc<[Datum]>),
    /// A memref.
    View(Rc<View>),
    /// A reference to a function.
    Symbol(Attr),
    /// A value of a type that Crease does not know. It is only ever equal to another or not.
    Opaque(u32),
}

pub type Data = SmallVec<[Datum; 2]>;

impl Datum {
    pub fn index(number: i64) -> Datum {
        Int::new(64, number).into()
    }

    pub fn tensor(shape: Vec<i64>, elements: Vec<Datum>) -> Datum {
        Datum::Tensor(Rc::new(Tensor::new(shape, elements)))
    }

    pub fn as_int(&self) -> Option<&Int> {
        if let Datum::Number(number) = self { number.as_int() } else { None }
    }

    pub fn as_float(&self) -> Option<Float> {
        if let Datum::Number(number) = self { number.as_float() } else { None }
    }

    /// The elements, if all are integers.
    pub fn as_indices(&self) -> Option<Vec<i64>> {
        self.elements().iter().map(|element| element.as_int().map(Int::to_i64)).collect()
    }

    /// One for a number, two for a complex one, and none for anything else.
    pub fn numbers(&self) -> &[Scalar] {
        match self {
            Datum::Number(number) => std::slice::from_ref(number),
            Datum::Complex(parts) => &parts[..],
            _ => &[],
        }
    }

    /// The other way from [`Datum::numbers`].
    pub fn of_numbers(numbers: &[Scalar]) -> Datum {
        match numbers {
            [number] => Datum::Number(number.clone()),
            [real, imaginary] => Datum::Complex(Rc::new([real.clone(), imaginary.clone()])),
            _ => Datum::Poison,
        }
    }

    /// The sizes of a tensor or a memref.
    pub fn shape(&self) -> Option<&[i64]> {
        match self {
            Datum::Tensor(tensor) => Some(&tensor.shape),
            Datum::View(view) => Some(&view.sizes),
            _ => None,
        }
    }

    /// The elements of a tensor, or else the datum itself.
    pub fn elements(&self) -> &[Datum] {
        if let Datum::Tensor(tensor) = self { tensor.elements() } else { std::slice::from_ref(self) }
    }
}

impl From<Int> for Datum {
    fn from(number: Int) -> Datum {
        Datum::Number(Scalar::Int(number))
    }
}

impl From<Float> for Datum {
    fn from(number: Float) -> Datum {
        Datum::Number(Scalar::Float(number))
    }
}

impl From<Tensor> for Datum {
    fn from(tensor: Tensor) -> Datum {
        Datum::Tensor(Rc::new(tensor))
    }
}

impl From<View> for Datum {
    fn from(view: View) -> Datum {
        Datum::View(Rc::new(view))
    }
}

pub(super) fn outside(index: &[i64], sizes: &[i64]) -> Box<Stop> {
    fault(format!("the index {index:?} is outside the shape {}", shape::describe(sizes)))
}

/// A memref. Element `i` stands `offset + i · strides` elements past the base.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The pointer that MLIR calls aligned.
    pub base: u64,
    pub element: Type,
    /// In bytes, with padding.
    pub element_size: i64,
    pub offset: i64,
    pub sizes: Vec<i64>,
    pub strides: Vec<i64>,
}

pub fn row_major_strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = shape.to_vec();
    let mut stride = 1i64;
    for entry in strides.iter_mut().rev() {
        stride = stride.saturating_mul(std::mem::replace(entry, stride));
    }
    strides
}

/// The index of the element at a position in row-major order.
pub fn index_at(shape: &[i64], position: usize) -> Vec<i64> {
    let along = |(&size, stride): (&i64, i64)| position as i64 / stride.max(1) % size.max(1);
    shape.iter().zip(row_major_strides(shape)).map(along).collect()
}

/// Visits every index of a shape in row-major order, up to the first error.
pub fn each_index<E>(shape: &[i64], visit: &mut dyn FnMut(&[i64]) -> Result<(), E>) -> Result<(), E> {
    if shape.iter().any(|&size| size <= 0) {
        return Ok(());
    }
    let mut index = vec![0; shape.len()];
    loop {
        visit(&index)?;
        let Some(axis) = (0..shape.len()).rfind(|&axis| index[axis] + 1 < shape[axis]) else { return Ok(()) };
        index[axis] += 1;
        index[axis + 1..].fill(0);
    }
}
