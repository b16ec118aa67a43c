//! Types and attributes that dialects define. Their parameters are a list of attributes.

use super::Releases;
use crate::ir::{Attr, Type, identity_by_address};
use crate::problem::Fallible;
use crate::syntax::{AttrParser, AttrPrinter};

/// `!dialect.mnemonic…`
pub struct TypeClass {
    pub dialect: &'static str,
    pub mnemonic: &'static str,
    /// Reads what follows the mnemonic.
    pub parse: fn(&mut AttrParser) -> Fallible<Type>,
    /// Writes what follows the mnemonic.
    pub print: fn(&mut AttrPrinter, Type),
    pub is_vector_element: bool,
    /// How some releases write a vector of this type, in place of `vector<…>`.
    pub own_vector: Option<OwnVector>,
    /// The releases in which the mnemonic alone is a builtin type, which stands for this one.
    pub builtin_in: Releases,
    pub is_memref_element: bool,
    /// The builtin type of the number that stores a value, as an integer stores a quantized one.
    pub storage_type: fn(Type) -> Option<Type>,
    /// The builtin type whose values stand for this one's in a run, as a tensor of extents stands for a shape.
    pub runs_as: Option<fn() -> Type>,
    /// Whether a value may be an error instead, which is [`Datum::Invalid`](crate::eval::Datum::Invalid) in a run.
    pub may_be_invalid: bool,
    /// What a value is made of in the memory of a run.
    pub composite: fn(Type) -> Option<crate::eval::Composite>,
}

#[derive(Clone, Copy)]
pub struct OwnVector {
    pub releases: Releases,
    /// Writes the whole vector type.
    pub print: fn(&mut AttrPrinter, Type),
}

identity_by_address!(TypeClass, |this| this);

impl TypeClass {
    pub const fn new(
        dialect: &'static str,
        mnemonic: &'static str,
        parse: fn(&mut AttrParser) -> Fallible<Type>,
        print: fn(&mut AttrPrinter, Type),
    ) -> TypeClass {
        TypeClass {
            dialect,
            mnemonic,
            parse,
            print,
            is_vector_element: false,
            own_vector: None,
            builtin_in: Releases::empty(),
            is_memref_element: false,
            storage_type: |_| None,
            runs_as: None,
            composite: |_| None,
            may_be_invalid: false,
        }
    }
}

/// `#dialect.mnemonic…`
pub struct AttrClass {
    pub dialect: &'static str,
    pub mnemonic: &'static str,
    /// Reads what follows the mnemonic.
    pub parse: fn(&mut AttrParser) -> Fallible<Attr>,
    /// Writes what follows the mnemonic.
    pub print: fn(&mut AttrPrinter, Attr),
    /// For a typed attribute, finds the type among the parameters. It is printed after a colon.
    pub type_of: fn(&[Attr]) -> Option<Type>,
    /// Whether it is printed once at the top of the file, under an alias named after the mnemonic.
    pub has_alias: bool,
    /// Whether a constant with this attribute is poison in a run.
    pub is_poison: bool,
}

identity_by_address!(AttrClass, |this| this);

impl AttrClass {
    pub const fn new(
        dialect: &'static str,
        mnemonic: &'static str,
        parse: fn(&mut AttrParser) -> Fallible<Attr>,
        print: fn(&mut AttrPrinter, Attr),
    ) -> AttrClass {
        AttrClass { dialect, mnemonic, parse, print, type_of: |_| None, has_alias: false, is_poison: false }
    }
}
