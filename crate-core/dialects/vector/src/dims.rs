//! The dimensions of a vector type, each with its size and whether it is scalable.

use crease_base::prelude::*;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dim {
    pub size: i64,
    pub is_scalable: bool,
}

pub type Dims = SmallVec<[Dim; 4]>;

impl Dim {
    /// A fixed dimension of size 1. `[1]` is not one: it has `vscale` elements.
    pub const UNIT: Dim = Dim::fixed(1);

    pub const fn fixed(size: i64) -> Dim {
        Dim { size, is_scalable: false }
    }
}

/// Empty for anything but a vector.
pub fn dims(ty: Type) -> Dims {
    ty.shape().iter().zip(ty.scalable_dims()).map(|(&size, &is_scalable)| Dim { size, is_scalable }).collect()
}

pub fn vector_of(dims: &[Dim], element: Type) -> Type {
    let shape = dims.iter().map(|dim| dim.size).collect();
    let scalable = dims.iter().map(|dim| dim.is_scalable).collect();
    Type::new(TypeKind::Vector { shape, scalable, element })
}

/// The element itself where no dimension is left.
pub fn vector_or_scalar(dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_of(dims, element) }
}
