//! Declared operands, results and regions, and how their types hang together.

use super::Constraint;
use crate::ir::{Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct EffectKind: u8 {
        const READ = 1;
        const WRITE = 1 << 1;
        const ALLOCATE = 1 << 2;
        const FREE = 1 << 3;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub kind: EffectKind,
    /// `None` is any memory.
    pub on: Option<Value>,
}

/// A declared operand or result.
#[derive(Clone, Copy)]
pub struct Slot {
    pub name: &'static str,
    pub arity: Arity,
    pub constraint: &'static Constraint,
    pub effects: EffectKind,
    /// For a list of lists: the `array<i32>` attribute that holds their lengths.
    pub lengths: Option<&'static str>,
}

pub const fn one(name: &'static str, constraint: &'static Constraint) -> Slot {
    Slot { name, arity: Arity::One, constraint, effects: EffectKind::empty(), lengths: None }
}

pub const fn optional(name: &'static str, constraint: &'static Constraint) -> Slot {
    Slot { arity: Arity::Optional, ..one(name, constraint) }
}

pub const fn variadic(name: &'static str, constraint: &'static Constraint) -> Slot {
    Slot { arity: Arity::Variadic, ..one(name, constraint) }
}

impl Slot {
    /// An effect of the op on this value. The op also needs [`super::OpDef::known_effects`].
    pub const fn with(self, effect: EffectKind) -> Slot {
        Slot { effects: self.effects.union(effect), ..self }
    }

    pub const fn split_by(self, lengths: &'static str) -> Slot {
        Slot { lengths: Some(lengths), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct RegionDef {
    pub name: &'static str,
    pub arity: Arity,
    pub min_blocks: usize,
    pub max_blocks: usize,
}

impl RegionDef {
    pub const fn any(name: &'static str) -> RegionDef {
        RegionDef { name, arity: Arity::One, min_blocks: 0, max_blocks: usize::MAX }
    }

    pub const fn one_block(name: &'static str) -> RegionDef {
        RegionDef { min_blocks: 1, max_blocks: 1, ..RegionDef::any(name) }
    }

    pub const fn at_most_one_block(name: &'static str) -> RegionDef {
        RegionDef { max_blocks: 1, ..RegionDef::any(name) }
    }

    pub const fn variadic(self) -> RegionDef {
        RegionDef { arity: Arity::Variadic, ..self }
    }
}

/// A relation between the types of named operands, results or typed attributes. The verifier checks it, and the
/// parser and the builder use it to fill in types that are not given.
#[derive(Clone, Copy)]
pub enum Tie {
    Same(&'static [&'static str]),
    /// Each value of `target` has the type that `derive` makes of `source`'s.
    Derived {
        target: &'static str,
        source: &'static str,
        derive: fn(Type) -> Type,
    },
}

impl Tie {
    pub const fn derived(target: &'static str, source: &'static str, derive: fn(Type) -> Type) -> Tie {
        Tie::Derived { target, source, derive }
    }

    /// The type that this tie gives `name`, from those that are known.
    pub fn implied(&self, name: &str, known: &dyn Fn(&str) -> Option<Type>) -> Option<Type> {
        match *self {
            Tie::Same(names) if names.contains(&name) => names.iter().find_map(|&other| known(other)),
            Tie::Derived { target, source, derive } if target == name => known(source).map(derive),
            _ => None,
        }
    }
}
