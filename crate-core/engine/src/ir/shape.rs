//! Tensors, memrefs and vectors.

use super::{Attr, Type, TypeKind};

/// A size, stride or offset that is not known statically.
pub const DYNAMIC: i64 = i64::MIN;

impl Type {
    pub fn tensor(shape: &[i64], element: Type) -> Type {
        Type::new(TypeKind::Tensor { shape: Some(shape.into()), element, encoding: None })
    }

    pub fn encoded_tensor(shape: &[i64], element: Type, encoding: Option<Attr>) -> Type {
        Type::new(TypeKind::Tensor { shape: Some(shape.into()), element, encoding })
    }

    pub fn unranked_tensor(element: Type) -> Type {
        Type::new(TypeKind::Tensor { shape: None, element, encoding: None })
    }

    pub fn vector(shape: &[i64], element: Type) -> Type {
        Type::new(TypeKind::Vector { shape: shape.into(), scalable: vec![false; shape.len()].into(), element })
    }

    /// A `shape` of `None` is unranked.
    pub fn memref(shape: Option<&[i64]>, element: Type, layout: Option<Attr>, space: Option<Attr>) -> Type {
        let rank = shape.map_or(0, <[i64]>::len);
        let is_default = |map: &super::affine::AffineMap| map.is_identity() && map.dims as usize == rank;
        let layout = layout.filter(|layout| !layout.as_map().is_some_and(is_default));
        let space = space.filter(|space| !space.as_int().is_some_and(|number| number.is_zero()));
        Type::new(TypeKind::MemRef { shape: shape.map(Into::into), element, layout, space })
    }

    pub fn is_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::Tensor { .. })
    }

    pub fn is_memref(self) -> bool {
        matches!(self.kind(), TypeKind::MemRef { .. })
    }

    pub fn is_vector(self) -> bool {
        matches!(self.kind(), TypeKind::Vector { .. })
    }

    pub fn is_shaped(self) -> bool {
        self.is_tensor() || self.is_memref() || self.is_vector()
    }

    pub fn is_ranked_tensor(self) -> bool {
        self.is_tensor() && self.is_ranked()
    }

    pub fn is_ranked_memref(self) -> bool {
        self.is_memref() && self.is_ranked()
    }

    pub fn is_ranked(self) -> bool {
        self.ranked_shape().is_some()
    }

    pub fn ranked_shape(self) -> Option<&'static [i64]> {
        match self.kind() {
            TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => shape.as_deref(),
            TypeKind::Vector { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// Empty for a type without a rank.
    pub fn shape(self) -> &'static [i64] {
        self.ranked_shape().unwrap_or_default()
    }

    /// 0 for a type without a rank.
    pub fn rank(self) -> usize {
        self.shape().len()
    }

    /// [`DYNAMIC`] for a dimension that the type does not have.
    pub fn dim(self, index: usize) -> i64 {
        self.shape().get(index).copied().unwrap_or(DYNAMIC)
    }

    pub fn dynamic_dim_count(self) -> usize {
        self.shape().iter().filter(|&&size| size == DYNAMIC).count()
    }

    pub fn has_static_shape(self) -> bool {
        self.ranked_shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// `None` unless the shape is static and the count fits.
    pub fn element_count(self) -> Option<i64> {
        element_count(self.ranked_shape()?)
    }

    /// The element type of a shaped type; any other type is its own.
    pub fn element(self) -> Type {
        match self.kind() {
            TypeKind::Tensor { element, .. } | TypeKind::MemRef { element, .. } | TypeKind::Vector { element, .. } => {
                *element
            }
            _ => self,
        }
    }

    pub fn scalable_dims(self) -> &'static [bool] {
        if let TypeKind::Vector { scalable, .. } = self.kind() { scalable } else { &[] }
    }

    pub fn is_scalable(self) -> bool {
        self.scalable_dims().contains(&true)
    }

    pub fn encoding(self) -> Option<Attr> {
        if let TypeKind::Tensor { encoding, .. } = self.kind() { *encoding } else { None }
    }

    /// `None` for the identity layout.
    pub fn layout(self) -> Option<Attr> {
        if let TypeKind::MemRef { layout, .. } = self.kind() { *layout } else { None }
    }

    /// Also true of `strided<[1]>`, which is kept as it is written.
    pub fn has_identity_layout(self) -> bool {
        self.layout().is_none_or(|layout| layout.as_strided() == Some((&[1], 0)))
    }

    pub fn memory_space(self) -> Option<Attr> {
        if let TypeKind::MemRef { space, .. } = self.kind() { *space } else { None }
    }

    /// The same container around another element type; for a scalar, that type itself.
    pub fn with_element(self, new: Type) -> Type {
        let mut kind = self.kind().clone();
        match &mut kind {
            TypeKind::Tensor { element, .. } | TypeKind::MemRef { element, .. } | TypeKind::Vector { element, .. } => {
                *element = new;
            }
            _ => return new,
        }
        Type::new(kind)
    }

    /// Keeps the element type, encoding, layout and memory space.
    pub fn with_shape(self, shape: &[i64]) -> Type {
        match self.kind() {
            TypeKind::Tensor { element, encoding, .. } => Type::encoded_tensor(shape, *element, *encoding),
            TypeKind::MemRef { element, layout, space, .. } => Type::memref(Some(shape), *element, *layout, *space),
            TypeKind::Vector { element, scalable, .. } if scalable.len() == shape.len() => {
                Type::new(TypeKind::Vector { shape: shape.into(), scalable: scalable.clone(), element: *element })
            }
            TypeKind::Vector { element, .. } => Type::vector(shape, *element),
            _ => self,
        }
    }

    /// Both are scalars, or both are shaped and could have the same shape at run time.
    pub fn has_compatible_shape(self, other: Type) -> bool {
        match (self.ranked_shape(), other.ranked_shape()) {
            (Some(own), Some(other)) => are_compatible(own, other),
            _ => self.is_shaped() == other.is_shaped(),
        }
    }
}

pub fn element_count(shape: &[i64]) -> Option<i64> {
    if shape.iter().any(|&size| size < 0) {
        return None;
    }
    if shape.contains(&0) { Some(0) } else { shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size)) }
}

pub fn sizes_are_compatible(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

pub fn are_compatible(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| sizes_are_compatible(a, b))
}

/// For compatible shapes: each size that either of them knows.
pub fn most_static(a: &[i64], b: &[i64]) -> Vec<i64> {
    a.iter().zip(b).map(|(&a, &b)| if a == DYNAMIC { b } else { a }).collect()
}

/// Whether all are scalars, or one shape fits all of them at run time.
pub fn all_compatible(types: &[Type]) -> bool {
    let Some(first) = types.first() else { return true };
    let is_scalable = |ty: &Type| ty.scalable_dims().contains(&true);
    if types.iter().any(|ty| ty.is_shaped() != first.is_shaped() || is_scalable(ty) != is_scalable(first)) {
        return false;
    }
    let mut shapes = types.iter().filter_map(|ty| ty.ranked_shape());
    let Some(mut known) = shapes.next().map(smallvec::SmallVec::<[i64; 6]>::from_slice) else { return true };
    shapes.all(|shape| {
        let fits = are_compatible(&known, shape);
        known.iter_mut().zip(shape).filter(|(known, _)| **known == DYNAMIC).for_each(|(known, &size)| *known = size);
        fits
    })
}

/// `[2, ?, 4]`, for messages.
pub fn describe(sizes: &[i64]) -> String {
    let sizes = sizes.iter().map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() });
    format!("[{}]", sizes.collect::<Vec<String>>().join(", "))
}
