//! Asking for an op's operands and attributes by name.
//!
//! In a debug build, a name that the op's definition does not declare panics, so that a misspelt one cannot pass for an
//! absent operand or attribute. Code that asks for a discardable attribute, or asks ops of which only some declare the
//! name, goes through [`Ir::probe`].

use std::ops::Range;

use super::{Attr, Ir, Name, Op, Value, Values};
use crate::define::{OpDef, Traits};

/// An op that Crease does not know declares nothing, so it may be asked for any name.
impl OpDef {
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn check_attr_key(&self, name: &str) {
        debug_assert!(
            self.traits.contains(Traits::UNCHECKED) || self.is_inherent(name),
            "'{}' declares no attribute '{name}'",
            self.name
        );
    }

    #[cfg_attr(debug_assertions, track_caller)]
    fn check_operand_key(&self, name: &str) {
        debug_assert!(
            self.traits.contains(Traits::UNCHECKED) || self.operands.iter().any(|slot| slot.name == name),
            "'{}' declares no operand '{name}'",
            self.name
        );
    }
}

/// Names that the op declares.
impl Ir {
    /// Where the operands of a slot stand.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn group_range(&self, op: Op, name: &str) -> Range<usize> {
        self.def(op).check_operand_key(name);
        self.probe(op).group_range(name)
    }

    /// The operands of a slot.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn group(&self, op: Op, name: &str) -> Values {
        self.operands_in(op, self.group_range(op, name))
    }

    /// The operand of a slot that holds at most one.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn optional(&self, op: Op, name: &str) -> Option<Value> {
        self.def(op).check_operand_key(name);
        self.probe(op).optional(name)
    }

    /// The operand of a slot that holds exactly one.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn named(&self, op: Op, name: &str) -> Value {
        self.optional(op, name).unwrap_or(Value::MISSING)
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub fn attr(&self, op: Op, name: &str) -> Option<Attr> {
        self.def(op).check_attr_key(name);
        self.probe(op).attr(name)
    }

    /// An attribute, or else the default that its definition gives.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn attr_or_default(&self, op: Op, name: &str) -> Option<Attr> {
        self.def(op).check_attr_key(name);
        self.probe(op).attr_or_default(name)
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub fn int_attr(&self, op: Op, name: &str) -> Option<i64> {
        self.def(op).check_attr_key(name);
        self.probe(op).int_attr(name)
    }

    /// Whether a unit attribute is there, or a boolean one is true.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn flag(&self, op: Op, name: &str) -> bool {
        self.def(op).check_attr_key(name);
        self.probe(op).flag(name)
    }

    /// The number of an enum attribute's case; 0 without one.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn case(&self, op: Op, name: &str) -> u64 {
        self.def(op).check_attr_key(name);
        self.probe(op).case(name)
    }

    /// The values of an `array<…>` attribute; empty without one.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn ints(&self, op: Op, name: &str) -> &'static [i64] {
        self.def(op).check_attr_key(name);
        self.probe(op).ints(name)
    }

    /// For names that the op need not declare.
    pub fn probe(&self, op: Op) -> Probe<'_> {
        Probe { ir: self, op }
    }
}

/// Answers as the methods of [`Ir`] with the same names do, but takes any name.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    ir: &'a Ir,
    op: Op,
}

impl Probe<'_> {
    pub fn group_range(self, name: &str) -> Range<usize> {
        let slot = self.ir.def(self.op).operands.iter().position(|slot| Name::from(slot.name).is(name));
        slot.map_or(0..0, |slot| self.ir.group_range_at(self.op, slot))
    }

    pub fn group(self, name: &str) -> Values {
        self.ir.operands_in(self.op, self.group_range(name))
    }

    pub fn optional(self, name: &str) -> Option<Value> {
        self.group_range(name).next().map(|index| self.ir.operand(self.op, index))
    }

    pub fn attr(self, name: &str) -> Option<Attr> {
        self.ir.attrs(self.op).get(name)
    }

    pub fn attr_or_default(self, name: &str) -> Option<Attr> {
        self.attr(name).or_else(|| self.ir.def(self.op).attr_named(name)?.default_value())
    }

    pub fn int_attr(self, name: &str) -> Option<i64> {
        self.attr_or_default(name)?.as_i64()
    }

    pub fn flag(self, name: &str) -> bool {
        self.attr_or_default(name).is_some_and(|attr| attr.as_bool().unwrap_or(true))
    }

    pub fn case(self, name: &str) -> u64 {
        self.attr_or_default(name).and_then(Attr::as_case).unwrap_or(0)
    }

    pub fn ints(self, name: &str) -> &'static [i64] {
        self.attr(name).and_then(Attr::as_ints).unwrap_or_default()
    }
}
