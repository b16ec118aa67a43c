//! The general constraints on attributes that belong to no family.

use crate::define::Accepted::{self, Attrs, AttrsWhere};
use crate::define::is_array_of;
use crate::ir::{Attr, AttrKind, Location};

/// The attributes whose kind matches a pattern.
macro_rules! of_kind {
    ($kind:pat) => {
        AttrsWhere(|attr| matches!(attr.kind(), $kind))
    };
}

pub static CONSTRAINTS: &[(&str, Accepted)] = &[
    ("AnyAttr", AttrsWhere(|_| true)),
    ("UnitAttr Builtin_UnitAttr", AttrsWhere(Attr::is_unit)),
    ("APIntAttr Builtin_IntegerAttr", of_kind!(AttrKind::Int(..))),
    ("Builtin_FloatAttr", of_kind!(AttrKind::Float(_))),
    ("StrAttr SymbolNameAttr Builtin_StringAttr", AttrsWhere(is_string)),
    ("TypeAttr Builtin_TypeAttr", AttrsWhere(is_type)),
    ("DictionaryAttr Builtin_DictionaryAttr", AttrsWhere(Attr::is_dict)),
    ("SymbolRefAttr Builtin_SymbolRefAttr", AttrsWhere(is_symbol)),
    ("FlatSymbolRefAttr", AttrsWhere(is_flat_symbol)),
    ("AffineMapAttr Builtin_AffineMapAttr", AttrsWhere(is_map)),
    ("IntegerSetAttr Builtin_IntegerSetAttr", of_kind!(AttrKind::Set(_))),
    ("StridedLayoutAttr", of_kind!(AttrKind::Strided { .. })),
    ("MemRefLayoutAttrInterface", of_kind!(AttrKind::Strided { .. } | AttrKind::Map(_))),
    ("TypedAttrInterface", AttrsWhere(|attr| attr.ty().is_some())),
    // Elements.
    ("ElementsAttr ElementsAttrInterface", AttrsWhere(Attr::is_elements)),
    (
        "AnyIntElementsAttr",
        AttrsWhere(|attr| matches!(attr.kind(), AttrKind::Dense(ty, _) if ty.element().is_int_or_index())),
    ),
    ("Builtin_DenseIntOrFPElementsAttr", of_kind!(AttrKind::Dense(..))),
    ("StringElementsAttr Builtin_DenseStringElementsAttr", of_kind!(AttrKind::DenseStrings(..))),
    ("Builtin_DenseResourceElementsAttr", of_kind!(AttrKind::DenseResource(..))),
    ("Builtin_SparseElementsAttr", of_kind!(AttrKind::Sparse { .. })),
    ("Builtin_DenseArray", of_kind!(AttrKind::DenseArray(..))),
    ("BlobAttrInterface", of_kind!(AttrKind::DenseArray(..) | AttrKind::DenseResource(..))),
    // Arrays.
    ("ArrayAttr Builtin_ArrayAttr", of_kind!(AttrKind::Array(_))),
    ("StrArrayAttr", AttrsWhere(|attr| is_array_of(attr, is_string))),
    ("TypeArrayAttr", AttrsWhere(|attr| is_array_of(attr, is_type))),
    ("DictArrayAttr", AttrsWhere(|attr| is_array_of(attr, Attr::is_dict))),
    ("SymbolRefArrayAttr", AttrsWhere(|attr| is_array_of(attr, is_symbol))),
    ("FlatSymbolRefArrayAttr", AttrsWhere(|attr| is_array_of(attr, is_flat_symbol))),
    ("AffineMapArrayAttr", AttrsWhere(|attr| is_array_of(attr, is_map))),
    ("LocationArrayAttr", AttrsWhere(|attr| is_array_of(attr, is_location))),
    ("IndexListArrayAttr", AttrsWhere(|attr| is_array_of(attr, |list| is_array_of(list, is_i64)))),
    // Locations.
    ("LocationAttr", AttrsWhere(is_location)),
    ("UnknownLoc", of_kind!(AttrKind::Location(Location::Unknown))),
    ("FileLineColRange", of_kind!(AttrKind::Location(Location::File { .. }))),
    ("NameLoc", of_kind!(AttrKind::Location(Location::Named { .. }))),
    ("CallSiteLoc", of_kind!(AttrKind::Location(Location::CallSite { .. }))),
    ("FusedLoc", of_kind!(AttrKind::Location(Location::Fused { .. }))),
    // Only attributes of dialects that Crease lacks have these.
    (
        "DataLayoutEntryInterface DataLayoutSpecInterface TargetDeviceSpecInterface TargetSystemSpecInterface \
         SymbolUserAttrInterface",
        Attrs(""),
    ),
];

fn is_string(attr: Attr) -> bool {
    attr.as_bytes().is_some()
}

fn is_type(attr: Attr) -> bool {
    attr.as_type().is_some()
}

fn is_symbol(attr: Attr) -> bool {
    attr.as_symbol().is_some()
}

fn is_flat_symbol(attr: Attr) -> bool {
    attr.as_symbol().is_some_and(|path| path.len() == 1)
}

fn is_map(attr: Attr) -> bool {
    attr.as_map().is_some()
}

fn is_location(attr: Attr) -> bool {
    matches!(attr.kind(), AttrKind::Location(_))
}

fn is_i64(attr: Attr) -> bool {
    matches!(attr.kind(), AttrKind::Int(ty, _) if ty.is_i(64))
}
