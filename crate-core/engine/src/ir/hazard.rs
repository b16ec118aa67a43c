//! Types and attributes that MLIR itself mishandles, whichever op holds them.

use super::{AttrKind, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hazard {
    /// An affine sum that MLIR's parser takes for a remainder.
    MisreadSum,
    /// `i0`, on whose constants MLIR can die.
    NoBits,
    /// A literal of `complex<i1>`, which MLIR prints with other elements than it was given.
    ComplexBits,
}

impl Hazard {
    /// Does not look at nested types and attributes.
    pub(super) fn of_type(ty: &TypeKind) -> Option<Hazard> {
        matches!(ty, TypeKind::Int(0, _)).then_some(Hazard::NoBits)
    }

    /// Does not look at nested types and attributes.
    pub(super) fn of_attr(attr: &AttrKind) -> Option<Hazard> {
        match attr {
            AttrKind::Map(map) if map.has_misread_sum() => Some(Hazard::MisreadSum),
            AttrKind::Set(set) if set.to_map().has_misread_sum() => Some(Hazard::MisreadSum),
            AttrKind::Dense(ty, _) if ty.element().complex_part()?.is_i(1) => Some(Hazard::ComplexBits),
            _ => None,
        }
    }
}
