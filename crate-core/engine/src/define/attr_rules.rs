//! Declared attributes: what they may hold, and how custom syntax spells them.

use super::{AttrClass, EnumDef};
use crate::ir::number::FloatFormat;
use crate::ir::{Attr, AttrKind, Type};
use crate::problem::{Fallible, require};

/// How `$name` in a format spells an attribute.
#[derive(Clone, Copy)]
pub enum Spelling {
    /// As anywhere else.
    Full,
    /// Without `: type`, which is always this one.
    Untyped(fn() -> Type),
    /// An `array<…>` of this element type, as `[1, 2]`.
    List(fn() -> Type),
    /// A string, in quotes.
    Quoted,
    /// A string, as `@name`.
    SymbolName,
    /// Only its presence counts.
    Unit,
    Enum(&'static EnumDef),
    /// Without `#dialect.mnemonic`.
    Class(&'static AttrClass),
}

#[derive(Clone, Copy)]
pub struct AttrRule {
    /// Completes "must be …".
    pub description: &'static str,
    accepts: fn(Attr) -> bool,
    pub spelling: Spelling,
}

impl AttrRule {
    pub const fn new(description: &'static str, accepts: fn(Attr) -> bool) -> AttrRule {
        AttrRule { description, accepts, spelling: Spelling::Full }
    }

    pub const fn spelled(self, spelling: Spelling) -> AttrRule {
        AttrRule { spelling, ..self }
    }

    pub const fn of_enum(def: &'static EnumDef) -> AttrRule {
        AttrRule::new(def.description, |_| true).spelled(Spelling::Enum(def))
    }

    pub const fn of_class(description: &'static str, class: &'static AttrClass) -> AttrRule {
        AttrRule::new(description, |_| true).spelled(Spelling::Class(class))
    }

    /// The same spelling with a narrower condition, which is checked on top of what the spelling implies.
    pub const fn narrowed(self, description: &'static str, accepts: fn(Attr) -> bool) -> AttrRule {
        AttrRule { description, accepts, ..self }
    }

    pub fn accepts(&self, attr: Attr) -> bool {
        self.fits_spelling(attr) && (self.accepts)(attr)
    }

    /// Whether the attribute is of the kind that MLIR stores here, which its parser checks of a property.
    pub fn is_of_kind(&self, attr: Attr) -> bool {
        let kinds = [&SYMBOL_ATTR, &FLAT_SYMBOL_ATTR, &TYPE_ATTR, &TYPED_ATTR, &ELEMENTS_ATTR, &ARRAY_ATTR, &MAP_ATTR];
        match self.spelling {
            Spelling::Untyped(ty) if ty().is_float() => attr.as_float().is_some(),
            Spelling::Untyped(ty) if !ty().is_i(1) => attr.as_int().is_some(),
            _ if kinds.iter().any(|&kind| std::ptr::eq(kind, self)) => self.accepts(attr),
            _ => self.fits_spelling(attr),
        }
    }

    fn fits_spelling(&self, attr: Attr) -> bool {
        match self.spelling {
            Spelling::Full => true,
            Spelling::Untyped(ty) => attr.ty() == Some(ty()),
            Spelling::List(ty) => matches!(attr.kind(), AttrKind::DenseArray(element, _) if *element == ty()),
            Spelling::Quoted | Spelling::SymbolName => attr.as_bytes().is_some(),
            Spelling::Unit => attr.is_unit(),
            Spelling::Enum(def) => def.accepts(attr),
            Spelling::Class(class) => attr.params(class).is_some(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Presence {
    Required,
    Optional,
    /// Stored when it is not given, so that generic syntax shows it.
    Default(DefaultValue),
    /// Assumed when it is not given, but not stored.
    Assumed(DefaultValue),
}

#[derive(Clone, Copy)]
pub enum DefaultValue {
    Case(&'static EnumDef, u64),
    Built(fn() -> Attr),
}

/// A declared attribute. Custom syntax leaves out one that has its default value.
#[derive(Clone, Copy)]
pub struct AttrDef {
    pub name: &'static str,
    pub rule: &'static AttrRule,
    pub presence: Presence,
    /// Set for one that MLIR keeps as plain data: brings what `<{…}>` gives into the stored form.
    pub native: Option<fn(Attr) -> Attr>,
}

/// No dictionary sets a native attribute. An entry of the same name is discardable, and is stored with this suffix.
pub const DISCARDABLE_SUFFIX: char = '\0';

pub const fn attr(name: &'static str, rule: &'static AttrRule) -> AttrDef {
    AttrDef { name, rule, presence: Presence::Required, native: None }
}

impl AttrDef {
    pub const fn optional(self) -> AttrDef {
        AttrDef { presence: Presence::Optional, ..self }
    }

    pub const fn default(self, build: fn() -> Attr) -> AttrDef {
        AttrDef { presence: Presence::Default(DefaultValue::Built(build)), ..self }
    }

    pub const fn default_case(self, case: u64) -> AttrDef {
        let Spelling::Enum(def) = self.rule.spelling else { panic!("only an enum has cases") };
        AttrDef { presence: Presence::Default(DefaultValue::Case(def, case)), ..self }
    }

    pub const fn native(self, convert: fn(Attr) -> Attr) -> AttrDef {
        AttrDef { native: Some(convert), ..self }
    }

    /// Makes the default one that is not stored.
    pub const fn assumed(self) -> AttrDef {
        let Presence::Default(value) = self.presence else { panic!("give a default first") };
        AttrDef { presence: Presence::Assumed(value), ..self }
    }

    /// Holds a value of this attribute, on the op of that name, to its rule.
    pub fn check(&self, op: &str, value: Attr) -> Fallible {
        let name = self.name;
        let expected = self.rule.description;
        require!(self.rule.accepts(value), "attribute", "'{name}' of '{op}' must be {expected}, but is {value}");
        Ok(())
    }

    pub fn default_value(&self) -> Option<Attr> {
        match self.presence {
            Presence::Required | Presence::Optional => None,
            Presence::Default(value) | Presence::Assumed(value) => Some(match value {
                DefaultValue::Case(def, case) => def.attr(case),
                DefaultValue::Built(build) => build(),
            }),
        }
    }

    pub fn stored_default(&self) -> Option<Attr> {
        if matches!(self.presence, Presence::Default(_)) { self.default_value() } else { None }
    }
}

/// Whether the attribute is a `[…]` whose items all pass a test.
pub fn is_array_of(attr: Attr, accepts: impl Fn(Attr) -> bool) -> bool {
    attr.as_array().is_some_and(|items| items.iter().all(|&item| accepts(item)))
}

const fn integer(description: &'static str, ty: fn() -> Type) -> AttrRule {
    AttrRule::new(description, |attr| attr.as_int().is_some()).spelled(Spelling::Untyped(ty))
}

const fn list(description: &'static str, element: fn() -> Type) -> AttrRule {
    AttrRule::new(description, |_| true).spelled(Spelling::List(element))
}

pub static ANY_ATTR: AttrRule = AttrRule::new("any attribute", |_| true);
pub static UNIT_ATTR: AttrRule = AttrRule::new("a unit attribute", |_| true).spelled(Spelling::Unit);
pub static BOOL_ATTR: AttrRule = integer("true or false", Type::i1);
pub static I32_ATTR: AttrRule = integer("an i32", Type::i32);
pub static I64_ATTR: AttrRule = integer("an i64", Type::i64);
pub static INDEX_ATTR: AttrRule = integer("an index", Type::index);
pub static F32_ATTR: AttrRule = AttrRule::new("an f32", |attr| attr.as_float().is_some())
    .spelled(Spelling::Untyped(|| Type::float(FloatFormat::F32)));
pub static STRING_ATTR: AttrRule = AttrRule::new("a string", |_| true).spelled(Spelling::Quoted);
pub static SYMBOL_NAME_ATTR: AttrRule = AttrRule::new("a string", |_| true).spelled(Spelling::SymbolName);
pub static SYMBOL_ATTR: AttrRule = AttrRule::new("a symbol reference", |attr| attr.as_symbol().is_some());
pub static FLAT_SYMBOL_ATTR: AttrRule =
    AttrRule::new("a symbol reference without '::'", |attr| attr.as_symbol().is_some_and(|path| path.len() == 1));
pub static TYPE_ATTR: AttrRule = AttrRule::new("a type", |attr| attr.as_type().is_some());
pub static TYPED_ATTR: AttrRule = AttrRule::new("an attribute that has a type", |attr| attr.ty().is_some());
pub static ELEMENTS_ATTR: AttrRule = AttrRule::new("a dense, sparse or resource literal", Attr::is_elements);
pub static ARRAY_ATTR: AttrRule = AttrRule::new("an array", |attr| attr.as_array().is_some());
pub static DICT_ARRAY_ATTR: AttrRule =
    AttrRule::new("an array of dictionaries", |attr| is_array_of(attr, Attr::is_dict));
pub static MAP_ATTR: AttrRule = AttrRule::new("an affine map", |attr| attr.as_map().is_some());
pub static I32_LIST_ATTR: AttrRule = list("an array<i32>", Type::i32);
pub static I64_LIST_ATTR: AttrRule = list("an array<i64>", Type::i64);
