//! The constraints whose names are made of a scalar type and of what holds it, such as `SI8`, `F32Tensor`,
//! `I64ArrayAttr` and `DenseBoolArrayAttr`.

use super::Subject;
use crate::define::is_array_of;
use crate::ir::number::FloatFormat;
use crate::ir::{Attr, AttrKind, Signedness, Type, TypeKind};
use crate::passes::user_rules::program::Kind;

#[derive(Clone, Copy)]
pub struct Family {
    scalar: Scalar,
    holder: Holder,
}

#[derive(Clone, Copy)]
enum Scalar {
    /// Without a signedness, it has any.
    Int(u32, Option<Signedness>),
    Index,
    Float(FloatFormat),
}

#[derive(Clone, Copy)]
enum Holder {
    Itself,
    Tensor,
    RankedMemRef,
    Number,
    /// `[1, 2]`
    Array,
    /// `array<i64: 1, 2>`
    DenseArray,
    /// `dense<[1, 2]>`
    Elements,
}

/// What stands before the scalar's name, and what after it.
const AFFIXES: &[(&str, &str, Holder)] = &[
    ("", "", Holder::Itself),
    ("", "Tensor", Holder::Tensor),
    ("", "MemRef", Holder::RankedMemRef),
    ("", "Attr", Holder::Number),
    ("", "ArrayAttr", Holder::Array),
    ("", "SmallVectorArrayAttr", Holder::Array),
    ("Dense", "ArrayAttr", Holder::DenseArray),
    ("", "ElementsAttr", Holder::Elements),
];

const INT_PREFIXES: &[(&str, Option<Signedness>)] = &[
    ("I", Some(Signedness::Signless)),
    ("SI", Some(Signedness::Signed)),
    ("UI", Some(Signedness::Unsigned)),
    ("AnyI", None),
];

impl Family {
    pub fn named(name: &str) -> Option<Family> {
        if let Some(defined) = name.strip_prefix("Builtin_") {
            let short = defined.replace("FloatTF", "TF").replace("Float", "F");
            return Some(Family { scalar: Scalar::named(&short)?, holder: Holder::Itself });
        }
        AFFIXES.iter().find_map(|&(prefix, suffix, holder)| {
            let scalar = match name.strip_prefix(prefix)?.strip_suffix(suffix)? {
                "Bool" if suffix.ends_with("Attr") => "I1",
                other => other,
            };
            Some(Family { scalar: Scalar::named(scalar)?, holder })
        })
    }

    pub fn kind(self) -> Kind {
        if matches!(self.holder, Holder::Itself | Holder::Tensor | Holder::RankedMemRef) {
            Kind::Type
        } else {
            Kind::Attr
        }
    }

    pub(super) fn accepts(self, subject: Subject) -> bool {
        let fits = |ty| self.scalar.accepts(ty);
        let is_number = |attr: Attr| attr.as_scalar().is_some() && attr.ty().is_some_and(fits);
        match (self.holder, subject) {
            (Holder::Itself, Subject::Type(ty)) => fits(ty),
            (Holder::Tensor, Subject::Type(ty)) => ty.is_tensor() && fits(ty.element()),
            (Holder::RankedMemRef, Subject::Type(ty)) => ty.is_ranked_memref() && fits(ty.element()),
            (Holder::Number, Subject::Attr(attr)) => is_number(attr),
            (Holder::Array, Subject::Attr(attr)) => is_array_of(attr, is_number),
            (Holder::DenseArray, Subject::Attr(attr)) => {
                matches!(*attr.kind(), AttrKind::DenseArray(ty, _) if fits(ty))
            }
            (Holder::Elements, Subject::Attr(attr)) => {
                matches!(attr.kind(), AttrKind::Dense(ty, _) if fits(ty.element()))
            }
            _ => false,
        }
    }
}

impl Scalar {
    fn named(name: &str) -> Option<Scalar> {
        if name == "Index" {
            return Some(Scalar::Index);
        }
        let float = FloatFormat::all().find(|format| format.name().to_ascii_uppercase() == name);
        let int =
            |&(prefix, signedness)| Some(Scalar::Int(name.strip_prefix::<&str>(prefix)?.parse().ok()?, signedness));
        float.map(Scalar::Float).or_else(|| INT_PREFIXES.iter().find_map(int))
    }

    fn accepts(self, ty: Type) -> bool {
        match (self, ty.kind()) {
            (Scalar::Int(width, wanted), &TypeKind::Int(own_width, own)) => {
                width == own_width && wanted.is_none_or(|wanted| wanted == own)
            }
            (Scalar::Index, TypeKind::Index) => true,
            (Scalar::Float(format), &TypeKind::Float(own)) => format == own,
            _ => false,
        }
    }
}
