//! A dialect.

use std::any::Any;

use super::op::ParseOp;
use super::{AttrClass, Defect, EnumDef, Guards, OpDef, Pass, Pattern, ReleaseSyntax, TableGen, TypeClass};
use crate::eval::external::Promises;
use crate::eval::{Declaration, Routine};
use crate::ir::{Attr, Block, Draft, Ir, Op, Type, Value};
use crate::problem::Fallible;
use crate::prove::{Encoder, Symbolic};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    Argument,
    Result,
}

pub struct Dialect {
    pub name: &'static str,
    /// The `OPS` of each file.
    pub ops: &'static [&'static [&'static OpDef]],
    /// Whether ops that it does not define are accepted in generic syntax.
    pub allows_unknown_ops: bool,
    /// Whether everyday IR may parse and yet not verify, if it is from before MLIR 19 or from a later commit of trunk.
    pub has_changed_its_rules: bool,
    pub types: &'static [&'static TypeClass],
    pub attrs: &'static [&'static AttrClass],
    /// Those that are dialect attributes.
    pub enums: &'static [&'static EnumDef],
    /// The constant op for an attribute that one of the dialect's ops folded to.
    pub materialize: fn(Attr, Type) -> Option<Draft>,
    /// Checks a discardable attribute named `dialect.…` on any op.
    pub verify_attr: fn(&Ir, Op, &str, Attr) -> Fallible,
    /// Checks an attribute named `dialect.…` on a function's argument, or result, of that type.
    pub verify_parameter_attr: fn(&Ir, Op, Type, Parameter, &str, Attr) -> Fallible,
    /// What a hover adds about one of its types, as seen from an op, or without a type about the op.
    pub describe: fn(&Ir, Op, Option<Type>) -> Option<String>,
    /// How MLIR 19 to trunk differ from MLIR 22.
    pub releases: &'static ReleaseSyntax,
    pub older_syntax: Option<&'static OlderSyntax>,
    /// What the user's rules get from including its `.td` files.
    pub tablegen: &'static TableGen,
    /// Interfaces that it attaches to the ops of other dialects.
    pub external_models: &'static [ExternalModel],
    pub external_patterns: &'static [ExternalPatterns],
    /// The op that casts a value to another type until a conversion is complete. One dialect has it.
    pub unrealized_cast: Option<fn(Value, Type) -> Draft>,
    /// One dialect has it.
    pub fragment_host: Option<&'static FragmentHost>,
    /// Prints a module of its ops in a language outside MLIR, as `mlir-translate` does.
    pub translate: Option<fn(&Ir) -> Fallible<String>>,
    /// What implements a function that a module only declares, if the dialect has a library with one like it.
    pub library: fn(&Declaration) -> Option<Routine>,
    /// Narrows what a function without a body may do, by those of its attributes that the dialect defines.
    pub promises: fn(&Ir, Op, &mut Promises),
    /// Tells the prover what those attributes of an argument or a result that the dialect defines promise of its value.
    pub value_promises: fn(&mut Encoder, attrs: Attr, &Symbolic),
    pub passes: &'static [&'static Pass],
    pub defects: &'static [&'static Defect],
    pub standard: Option<&'static Standard>,
}

impl Dialect {
    /// For `Dialect { ops: …, ..Dialect::named("arith") }`.
    pub const fn named(name: &'static str) -> Dialect {
        Dialect {
            name,
            ops: &[],
            allows_unknown_ops: false,
            has_changed_its_rules: false,
            types: &[],
            attrs: &[],
            enums: &[],
            materialize: |_, _| None,
            verify_attr: |_, _, _, _| Ok(()),
            verify_parameter_attr: |_, _, _, _, _, _| Ok(()),
            describe: |_, _, _| None,
            releases: &ReleaseSyntax::SAME,
            older_syntax: None,
            tablegen: &TableGen::NOTHING,
            external_models: &[],
            external_patterns: &[],
            unrealized_cast: None,
            fragment_host: None,
            translate: None,
            library: |_| None,
            promises: |_, _, _| {},
            value_promises: |_, _, _| {},
            passes: &[],
            defects: &[],
            standard: None,
        }
    }
}

/// A specification that asks more of a dialect's ops than that they are valid.
pub struct Standard {
    /// The attribute with which a module says what it is to conform to.
    pub target_attr: &'static str,
    /// Holds the module, or one op in it, to such a target.
    pub check: fn(&Ir, Op, Attr, &Guards) -> Fallible,
    /// The pass with which mlir-opt makes the same check, with its options.
    pub validation: &'static str,
    /// The pass that sets the target.
    pub attach: &'static Pass,
    /// The targets that are one change away from a target, or else from the default one.
    pub variants: fn(Option<Attr>) -> Vec<TargetVariant>,
    /// The passes that lower the dialect's ops, as a pipeline.
    pub lowering: &'static str,
}

/// How releases before MLIR 19 spelt a dialect. It is read, but printed as in MLIR 22. A lenient parser reads that too.
pub struct OlderSyntax {
    pub releases: &'static str,
    /// Turns such IR into today's. `crease opt` reads it only for this pass.
    pub upgrade: &'static Pass,
    /// Each with its name at the time. Tried when today's syntax fails.
    pub ops: &'static [(&'static str, &'static OpDef, ParseOp)],
    /// Gives any op of the dialect the attributes that it has today, and says whether it was of the older form.
    pub complete: fn(&Ir, &mut Draft) -> bool,
}

pub struct TargetVariant {
    /// What the change is about, such as `Level`.
    pub part: &'static str,
    pub value: &'static str,
    /// Whether the target had the value before the change.
    pub is_present: bool,
    /// For [`Standard::attach`].
    pub options: String,
}

/// The function that is put around ops which were pasted without one.
pub struct FragmentHost {
    pub function: &'static OpDef,
    /// Makes the first block the body of a new function, at the end of the second.
    pub wrap: fn(&mut Ir, Block, Block) -> Op,
}

/// An interface that a dialect attaches to an op of another, which need not know of it. [`OpDef::interface`] finds it.
pub struct ExternalModel {
    pub op: &'static OpDef,
    pub interface: &'static (dyn Any + Sync),
}

/// Patterns that a dialect attaches to ops that it need not own.
pub struct ExternalPatterns {
    /// Picks the ops.
    pub to: fn(&OpDef) -> bool,
    /// Among patterns of equal benefit, lower ranks are tried first. An op's own have rank 0.
    pub rank: i8,
    pub patterns: &'static [Pattern],
}
