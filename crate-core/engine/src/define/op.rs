//! The definition of an op.

use std::any::Any;

use super::{Arity, AttrDef, Defect, Effect, Fold, Folded, Pattern, RegionDef, Semantics, Slot, Tie, Traits};
use crate::ir::{Attr, Draft, Ir, Op, SEGMENT_SIZES, Type, Types, Value, identity_by_address};
use crate::problem::Fallible;
use crate::rewrite::Rewriter;
use crate::syntax::{Directive, OpParser, OpPrinter};

/// Declares `static` definitions, and lists them in `OPS` for the dialect.
#[macro_export]
macro_rules! ops {
    ($($(#[$doc:meta])* $name:ident = $def:expr;)*) => {
        $($(#[$doc])* pub static $name: $crate::define::OpDef = $def;)*
        pub static OPS: &[&$crate::define::OpDef] = &[$(&$name),*];
    };
}

pub use ops;

pub type NameValue = fn(&Ir, Op, Value) -> Option<String>;

pub type ParseOp = fn(&mut OpParser, &mut Draft) -> Fallible;

pub type Check = fn(&Ir, Op) -> Fallible;

#[derive(Clone, Copy)]
pub enum Syntax {
    GenericOnly,
    /// In the language of MLIR's declarative assembly formats.
    Format(&'static str),
    /// Both start after the op's name.
    Custom(ParseOp, fn(&mut OpPrinter, Op)),
}

/// A check on which the two behaviours differ. Where it is not an error, it is a warning about the input.
#[derive(Clone, Copy)]
pub enum ExtraCheck {
    /// MLIR's verifier makes it, by looking through constant operands. `nonlocal-verifiers` lifts it.
    NonLocal(Check),
    /// MLIR's verifier lacks it. The defect's guard enforces it.
    Gap(&'static Defect, Check),
    /// No verifier makes it. The defect's guard has a pass enforce it.
    Warning(&'static Defect, Check),
    /// Where it fails the op is valid, but MLIR's verifier dies, as its message tells. The defect's guard goes on.
    Fatal(&'static Defect, Check),
}

/// The operands that a branch passes to one successor.
#[derive(Clone, Copy)]
pub struct Forwarded {
    pub slot: &'static str,
    /// Which list, in a slot that is a list of lists.
    pub list: Option<usize>,
    /// How many leading block arguments the branch itself produces.
    pub produced: usize,
}

impl Forwarded {
    pub const fn slot(slot: &'static str) -> Forwarded {
        Forwarded { slot, list: None, produced: 0 }
    }
}

/// Built by chaining: `OpDef::new(name, summary).operands(…).results(…).format(…)`. A family of ops shares a `const`
/// made from [`OpDef::FAMILY`], and each member starts with [`OpDef::named`].
#[derive(Clone, Copy)]
pub struct OpDef {
    pub name: &'static str,
    pub summary: &'static str,
    pub operands: &'static [Slot],
    pub results: &'static [Slot],
    pub attrs: &'static [AttrDef],
    pub regions: &'static [RegionDef],
    pub successors: &'static [(&'static str, Arity)],
    pub traits: Traits,
    pub ties: &'static [Tie],
    pub parents: &'static [&'static str],
    pub terminator: Option<&'static OpDef>,
    pub syntax: Syntax,
    pub directives: &'static [&'static Directive],
    pub default_dialect: &'static str,
    pub result_names: &'static [&'static str],
    pub name_value: Option<NameValue>,
    pub verify: Option<Check>,
    pub verify_regions: Option<Check>,
    pub verify_symbols: Option<Check>,
    pub extra_checks: &'static [ExtraCheck],
    pub infer: Option<fn(&Ir, Op) -> Fallible<Types>>,
    pub fits_inferred: fn(Type, Type) -> bool,
    pub effects: Option<fn(&Ir, Op) -> Vec<Effect>>,
    pub forwards: Option<fn(usize) -> Forwarded>,
    pub constant: Option<fn(&Ir, Op) -> Option<Attr>>,
    pub fold: Option<Fold>,
    pub patterns: &'static [Pattern],
    pub semantics: &'static Semantics,
    pub interfaces: &'static [&'static (dyn Any + Sync)],
    /// The op that it [runs as](OpDef::runs_as).
    pub twin: Option<&'static OpDef>,
}

identity_by_address!(OpDef, |this| this);

/// Stands for every op in generic syntax that Crease has no definition of.
pub static UNREGISTERED: OpDef = OpDef::new("", "An op that Crease does not know.").traits(Traits::UNCHECKED);

/// Stands for every op in custom syntax that Crease has no definition of, and keeps as text.
pub static VERBATIM: OpDef = UNREGISTERED.traits(Traits::VERBATIM);

macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident: $type:ty $(=> $wrap:ident)?;)*) => {$(
        $(#[$doc])*
        pub const fn $field(self, $field: $type) -> OpDef {
            OpDef { $field: $($wrap)?($field), ..self }
        }
    )*};
}

impl OpDef {
    pub const FAMILY: OpDef = OpDef {
        name: "",
        summary: "",
        operands: &[],
        results: &[],
        attrs: &[],
        regions: &[],
        successors: &[],
        traits: Traits::empty(),
        ties: &[],
        parents: &[],
        terminator: None,
        syntax: Syntax::GenericOnly,
        directives: &[],
        default_dialect: "",
        result_names: &[],
        name_value: None,
        verify: None,
        verify_regions: None,
        verify_symbols: None,
        extra_checks: &[],
        infer: None,
        fits_inferred: |declared, inferred| declared == inferred,
        effects: None,
        forwards: None,
        constant: None,
        fold: None,
        patterns: &[],
        semantics: &Semantics::UNSTATED,
        interfaces: &[],
        twin: None,
    };

    pub const fn new(name: &'static str, summary: &'static str) -> OpDef {
        OpDef::FAMILY.named(name, summary)
    }

    pub const fn named(self, name: &'static str, summary: &'static str) -> OpDef {
        OpDef { name, summary, ..self }
    }

    setters! {
        results: &'static [Slot];
        /// Its inherent attributes, apart from `operandSegmentSizes`.
        attrs: &'static [AttrDef];
        regions: &'static [RegionDef];
        successors: &'static [(&'static str, Arity)];
        ties: &'static [Tie];
        /// The names of the ops that it may stand in.
        parents: &'static [&'static str];
        /// What `custom<Name>(…)` in its format refers to.
        directives: &'static [&'static Directive];
        /// The dialect whose ops go without their prefix in its regions.
        default_dialect: &'static str;
        /// Fixed names for its results. Each starts a group, and an empty one continues it.
        result_names: &'static [&'static str];
        /// A name for one of its results or of its regions' arguments.
        name_value: NameValue => Some;
        /// Runs once slots, attributes, ties and traits are in order, and before the ops in it are looked at.
        verify: Check => Some;
        /// Runs after the ops in it were looked at.
        verify_regions: Check => Some;
        /// Checks its references to symbols, after everything in the symbol table.
        verify_symbols: Check => Some;
        extra_checks: &'static [ExtraCheck];
        /// Its result types, where ties do not give them. It must not look at the results, which may not exist yet.
        /// The verifier holds the declared types to it.
        infer: fn(&Ir, Op) -> Fallible<Types> => Some;
        /// Whether a declared result type (first) agrees with the inferred one. By default they must be equal.
        fits_inferred: fn(Type, Type) -> bool;
        /// For a branch: what it passes to each successor.
        forwards: fn(usize) -> Forwarded => Some;
        /// What it does when it runs.
        semantics: &'static Semantics;
        /// In the order in which MLIR tries them.
        patterns: &'static [Pattern];
        /// Anything that a mechanism or another dialect wants to know of it; see [`OpDef::interface`].
        interfaces: &'static [&'static (dyn Any + Sync)];
    }

    /// For an op that computes what another does. It gets the other's semantics and interfaces, its kernel among them.
    pub const fn runs_as(self, other: &'static OpDef) -> OpDef {
        OpDef { twin: Some(other), ..self }.semantics(other.semantics).interfaces(other.interfaces)
    }

    /// With more than one slot of variable length, the op gets `operandSegmentSizes`.
    pub const fn operands(self, operands: &'static [Slot]) -> OpDef {
        let mut index = 0;
        let mut variable = 0;
        while index < operands.len() {
            variable += !matches!(operands[index].arity, Arity::One) as usize;
            index += 1;
        }
        let def = OpDef { operands, ..self };
        if variable > 1 { def.traits(Traits::SEGMENT_SIZES) } else { def }
    }

    /// Makes it a constant op, which gives this value when it runs.
    pub const fn constant(self, value: fn(&Ir, Op) -> Option<Attr>) -> OpDef {
        OpDef { constant: Some(value), semantics: &crate::eval::CONSTANT, ..self }
    }

    /// Adds to its traits.
    pub const fn traits(self, traits: Traits) -> OpDef {
        OpDef { traits: self.traits.union(traits), ..self }
    }

    pub const fn without(self, traits: Traits) -> OpDef {
        OpDef { traits: self.traits.difference(traits), ..self }
    }

    /// It has no effects but those that its slots state.
    pub const fn known_effects(self) -> OpDef {
        self.traits(Traits::KNOWN_EFFECTS)
    }

    pub const fn pure(self) -> OpDef {
        self.known_effects().traits(Traits::SPECULATABLE)
    }

    /// Effects that depend on the op, besides those that its slots state.
    pub const fn effects(self, effects: fn(&Ir, Op) -> Vec<Effect>) -> OpDef {
        OpDef { effects: Some(effects), ..self.known_effects() }
    }

    /// Each region has at most one block, which ends in this op. Custom syntax leaves it out when it is bare.
    pub const fn implicit_terminator(self, terminator: &'static OpDef) -> OpDef {
        OpDef { terminator: Some(terminator), ..self.traits(Traits::SINGLE_BLOCK) }
    }

    pub const fn format(self, format: &'static str) -> OpDef {
        OpDef { syntax: Syntax::Format(format), ..self }
    }

    pub const fn custom(
        self,
        parse: fn(&mut OpParser, &mut Draft) -> Fallible,
        print: fn(&mut OpPrinter, Op),
    ) -> OpDef {
        OpDef { syntax: Syntax::Custom(parse, print), ..self }
    }

    pub const fn fold(self, summary: &'static str, apply: fn(&mut Rewriter, Op) -> Option<Folded>) -> OpDef {
        OpDef { fold: Some(Fold { summary, apply }), ..self }
    }

    /// The interface of this type: one of its own `interfaces`, or else one that another dialect attaches to it.
    /// Only the second kind, or a miss, costs a lookup, which is by address.
    pub fn interface<T: Any>(&self) -> Option<&'static T> {
        let find = |interfaces: &[&'static (dyn Any + Sync)]| {
            interfaces.iter().find_map(|&interface| (interface as &dyn Any).downcast_ref())
        };
        find(self.interfaces).or_else(|| find(crate::registry::external_models(self)))
    }

    pub fn dialect_name(&self) -> &'static str {
        self.name.split_once('.').map_or("", |(dialect, _)| dialect)
    }

    pub fn has_segment_sizes(&self) -> bool {
        self.traits.contains(Traits::SEGMENT_SIZES)
    }

    pub fn attr_named(&self, name: &str) -> Option<&'static AttrDef> {
        self.attrs.iter().find(|attr| attr.name == name)
    }

    pub fn is_inherent(&self, name: &str) -> bool {
        self.attr_named(name).is_some() || (self.has_segment_sizes() && name == SEGMENT_SIZES)
    }

    /// The type that a slot must have, going by its constraint or by the types of others.
    pub fn implied_type(&self, slot: &Slot, known: &dyn Fn(&str) -> Option<Type>) -> Option<Type> {
        let alike = |slots: &[Slot]| slots.iter().find_map(|other| known(other.name));
        let is_operand = || self.operands.iter().any(|operand| operand.name == slot.name);
        if let Some(ty) = self.ties.iter().find_map(|tie| tie.implied(slot.name, known)) {
            Some(ty)
        } else if self.traits.contains(Traits::SAME_TYPE) {
            alike(self.operands).or_else(|| alike(self.results)).or(slot.constraint.only.map(|only| only()))
        } else if self.traits.contains(Traits::SAME_OPERAND_TYPES) && is_operand() {
            alike(self.operands).or(slot.constraint.only.map(|only| only()))
        } else {
            slot.constraint.only.map(|only| only())
        }
    }
}
