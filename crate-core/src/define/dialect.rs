//! A dialect, and a pass.

use super::{AttrClass, Defect, EnumDef, Guards, OpDef, Pattern, TypeClass};
use crate::eval::{Deduction, Evaluator, Precondition};
use crate::ir::{Attr, Draft, Ir, Op, Type};
use crate::problem::Fallible;
use crate::rewrite::Rewriter;
use crate::syntax::Parser;

pub type ParseOp = fn(&mut Parser, &mut Draft) -> Fallible;

pub struct Dialect {
    pub name: &'static str,
    /// The `OPS` of each file.
    pub ops: &'static [&'static [&'static OpDef]],
    /// Whether ops that it does not define are accepted in generic syntax.
    pub allows_unknown_ops: bool,
    /// Whether everyday IR of an earlier release may parse and yet not verify.
    pub has_changed_its_rules: bool,
    pub types: &'static [&'static TypeClass],
    pub attrs: &'static [&'static AttrClass],
    /// Those that are dialect attributes.
    pub enums: &'static [&'static EnumDef],
    /// The constant op for an attribute that one of the dialect's ops folded to.
    pub materialize: fn(Attr, Type) -> Option<Draft>,
    /// Checks a discardable attribute named `dialect.…` on any op.
    pub verify_attr: fn(&Ir, Op, &str, Attr) -> Fallible,
    /// Checks an attribute named `dialect.…` on a function's argument, or with `true` on its result, of that type.
    pub verify_parameter_attr: fn(Type, bool, &str, Attr) -> Fallible,
    /// What an op does, unless it is a constant or has a kernel.
    pub evaluator: fn(&OpDef) -> Option<Evaluator>,
    pub precondition: fn(&OpDef) -> Option<Precondition>,
    /// What the search for latent faults may conclude about an op's values, unless the op has a kernel.
    pub deduction: fn(&OpDef) -> Option<Deduction>,
    /// What a hover adds about one of its types, as seen from an op, or without a type about the op.
    pub describe: fn(&Ir, Op, Option<Type>) -> Option<String>,
    pub older_syntax: Option<&'static OlderSyntax>,
    pub lends: &'static [LentPatterns],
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
            verify_parameter_attr: |_, _, _, _| Ok(()),
            evaluator: |_| None,
            precondition: |_| None,
            deduction: |_| None,
            describe: |_, _, _| None,
            older_syntax: None,
            lends: &[],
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
    /// The pass that sets the target.
    pub attach: &'static Pass,
    /// The targets that are one change away from a target, or else from the default one.
    pub variants: fn(Option<Attr>) -> Vec<TargetVariant>,
    /// The passes that lower the dialect's ops, as a pipeline.
    pub lowering: &'static str,
}

/// How earlier releases spelt a dialect. A lenient parser reads that too.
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

/// Patterns that a dialect brings for ops that it need not own.
pub struct LentPatterns {
    pub to: fn(&OpDef) -> bool,
    /// Among patterns of equal benefit, lower ranks are tried first. An op's own have rank 0.
    pub rank: i8,
    pub patterns: &'static [Pattern],
}

pub type OptionTest = fn(&str) -> Result<(), String>;

pub struct Pass {
    pub name: &'static str,
    /// What mlir-opt calls it above an IR dump.
    pub title: &'static str,
    pub summary: &'static str,
    /// The op that it runs on; `None` for any.
    pub anchor: Option<&'static str>,
    /// Each option's name, with a test of its value.
    pub options: &'static [(&'static str, OptionTest)],
    /// An error refuses the input.
    pub run: fn(&mut Rewriter, Op, &PassOptions) -> Fallible,
}

/// The options as the user wrote them, already tested.
#[derive(Clone, Default)]
pub struct PassOptions(pub Vec<(String, String)>);

impl PassOptions {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|option| option.0 == name).map(|option| option.1.as_str())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        Self::parse_flag(self.text(name)?)
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        Self::parse_number(self.text(name)?)
    }

    pub fn list(&self, name: &str) -> Vec<&str> {
        self.0.iter().filter(|option| option.0 == name).flat_map(|option| Self::split(&option.1)).collect()
    }

    /// The items of a list option. Commas inside a pattern's `<…>` do not separate.
    pub fn split(list: &str) -> Vec<&str> {
        let mut depth = 0;
        let items = list.split(|c| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            c == ',' && depth == 0
        });
        items.map(|item| item.trim().trim_matches(['"', '\''])).filter(|item| !item.is_empty()).collect()
    }

    fn parse_flag(value: &str) -> Option<bool> {
        match value {
            "" | "1" | "true" | "True" | "TRUE" => Some(true),
            "0" | "false" | "False" | "FALSE" => Some(false),
            _ => None,
        }
    }

    /// As LLVM reads it: `0x`, `0b`, `0o` or just `0` in front chooses the radix.
    fn parse_number(value: &str) -> Option<i64> {
        let (sign, magnitude) = value.strip_prefix('-').map_or((1, value), |magnitude| (-1, magnitude));
        let (radix, prefix) = match magnitude.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, 2),
            [b'0', b'b' | b'B', ..] => (2, 2),
            [b'0', b'o', ..] => (8, 2),
            [b'0', ..] => (8, 0),
            _ => (10, 0),
        };
        let digits = Some(&magnitude[prefix..]).filter(|digits| !digits.starts_with(['+', '-']))?;
        (sign * i128::from_str_radix(digits, radix).ok()?).try_into().ok()
    }

    pub fn is_flag(value: &str) -> Result<(), String> {
        Self::parse_flag(value).map(drop).ok_or_else(|| format!("'{value}' is neither true nor false"))
    }

    pub fn is_number(value: &str) -> Result<(), String> {
        Self::parse_number(value).map(drop).ok_or_else(|| format!("'{value}' is not a whole number"))
    }

    pub fn is_one_of(value: &str, choices: &[&str]) -> Result<(), String> {
        if choices.contains(&value) { Ok(()) } else { Err(format!("'{value}' is none of {}", choices.join(", "))) }
    }
}
