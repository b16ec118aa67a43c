//! What types a slot takes. These are the ones that several dialects share.

use crate::ir::Type;

pub struct Constraint {
    /// Completes "must be …".
    pub description: &'static str,
    pub accepts: fn(Type) -> bool,
    /// Set when only one type fits, so that custom syntax can leave it out.
    pub only: Option<fn() -> Type>,
    /// The part of `accepts` that a format's `type($slot)` checks while parsing, ahead of any other error.
    pub class: fn(Type) -> bool,
}

impl Constraint {
    pub const fn new(description: &'static str, accepts: fn(Type) -> bool) -> Constraint {
        Constraint { description, accepts, only: None, class: |_| true }
    }

    /// Takes all types of one class, such as ranked tensors.
    pub const fn of_class(description: &'static str, class: fn(Type) -> bool) -> Constraint {
        Constraint::new(description, class).within(class)
    }

    pub const fn within(self, class: fn(Type) -> bool) -> Constraint {
        Constraint { class, ..self }
    }

    pub const fn only(self, build: fn() -> Type) -> Constraint {
        Constraint { only: Some(build), ..self }
    }
}

/// The scalar of a scalar, vector or tensor; a memref is not taken apart.
pub fn value_element(ty: Type) -> Type {
    if ty.is_memref() { ty } else { ty.element() }
}

/// `i1` in the same container.
pub fn bool_like(ty: Type) -> Type {
    ty.with_element(Type::i1())
}

pub static ANY: Constraint = Constraint::new("any type", |_| true);
pub static INDEX: Constraint = Constraint::new("index", Type::is_index).only(Type::index);
pub static I1: Constraint = Constraint::new("i1", |ty| ty.is_i(1)).only(Type::i1);
pub static I32: Constraint = Constraint::new("i32", |ty| ty.is_i(32)).only(Type::i32);
pub static INT: Constraint = Constraint::new("an integer", Type::is_int);
pub static SIGNLESS_INT: Constraint = Constraint::new("a signless integer", Type::is_signless_int);
pub static SIGNLESS_INT_OR_INDEX: Constraint =
    Constraint::new("a signless integer or index", Type::is_signless_int_or_index);
pub static FLOAT: Constraint = Constraint::new("a float", Type::is_float);
pub static SHAPED: Constraint = Constraint::new("a tensor, memref or vector", Type::is_shaped);
pub static TENSOR: Constraint = Constraint::of_class("a tensor", Type::is_tensor);
pub static RANKED_TENSOR: Constraint = Constraint::of_class("a ranked tensor", Type::is_ranked_tensor);
pub static MEMREF: Constraint = Constraint::of_class("a memref", Type::is_memref);
pub static RANKED_MEMREF: Constraint = Constraint::of_class("a ranked memref", Type::is_ranked_memref);
pub static BOOL_LIKE: Constraint = Constraint::new("i1, or a vector or tensor of it", |ty| value_element(ty).is_i(1));
pub static INT_OR_INDEX_LIKE: Constraint =
    Constraint::new("a signless integer or index, or a vector or tensor of them", |ty| {
        value_element(ty).is_signless_int_or_index()
    });
pub static FLOAT_LIKE: Constraint =
    Constraint::new("a float, or a vector or tensor of floats", |ty| value_element(ty).is_float());
