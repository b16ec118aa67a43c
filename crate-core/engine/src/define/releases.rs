//! How other releases of MLIR write a dialect, as differences from MLIR 22.
//!
//! The IR always holds MLIR 22's ops. A lenient parser converts what another release wrote, and the printer converts it
//! back, so nothing else in Crease has to know of releases.

use super::op::ParseOp;
use super::{AttrDef, OpDef, Pass, Relaxation, Releases, Slot, Syntax, Tie};
use crate::ir::{Draft, Ir, Op};
use crate::syntax::{Conversion, Directive, OpPrinter};

/// One dialect's differences. It stands in the dialect's `releases.rs`.
pub struct ReleaseSyntax {
    /// How the releases after MLIR 22 print the inherent attributes that a declarative format of 22 leaves to
    /// `attr-dict`. Unless this is `Dictionary`, the parser takes every style on every op of the dialect.
    pub clauses: ClauseStyle,
    /// The attributes that have a clause of their own under that rule, on whichever op of the dialect.
    pub keywords: &'static [Keyword],
    /// What that rule does not cover. Where several forms fit an op, the first counts.
    pub forms: &'static [Form],
    /// The ops of MLIR 22 that older releases do not have.
    pub added_ops: &'static [AddedOps],
    /// The full names of ops that came after MLIR 22. A final `*` stands for any ending. They are read unchecked.
    pub newer_ops: &'static [&'static str],
    /// The mnemonics of types and attributes, and the enum cases, that came after MLIR 22. Their ops are read unchecked.
    pub newer_words: &'static [&'static str],
    /// Those attributes of the forms that MLIR 22 lacks, and that do not change what an op computes. Any other such
    /// attribute keeps its op from being rewritten or run.
    pub hints: &'static [&'static str],
    /// What their verifiers accept and that of MLIR 22 does not. The list stands in the dialect's `relaxations.rs`.
    pub relaxations: &'static [Relaxation],
    /// A pass for which `crease opt` reads the forms too, and prints MLIR 22's.
    pub upgrade: Option<&'static Pass>,
}

impl ReleaseSyntax {
    /// For `ReleaseSyntax { forms: …, ..ReleaseSyntax::SAME }`.
    pub const SAME: ReleaseSyntax = ReleaseSyntax {
        clauses: ClauseStyle::Dictionary,
        keywords: &[],
        forms: &[],
        added_ops: &[],
        newer_ops: &[],
        newer_words: &[],
        hints: &[],
        relaxations: &[],
        upgrade: None,
    };
}

/// How inherent attributes stand just before `attr-dict`. They come in the order of their declarations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClauseStyle {
    /// `{axis = 1 : i32}`, within `attr-dict`, as in MLIR 22.
    Dictionary,
    /// `axis(1) mode<BILINEAR>`
    Calls,
    /// `offsets = [0], sizes = [4]`
    Assignments,
    /// `<alignment = 4, nontemporal>`
    PropertyList,
    /// `<{memory_space = 1 : i64}>`
    PropertyDictionary,
}

/// A clause that does not go by its attribute's name, as `fastmath<…>` stands for `fastmathFlags`.
pub struct Keyword {
    pub attr: &'static str,
    pub keyword: &'static str,
    pub style: ClauseStyle,
}

pub struct AddedOps {
    pub lacked_by: Releases,
    /// Their full names. A final `*` stands for any ending.
    pub names: &'static [&'static str],
}

/// Changes the parts of one op. `None` says that the other side cannot express this op.
pub type Convert = fn(&mut Conversion) -> Option<()>;

/// Ops as some releases have them: `Form::of(&[&LOAD], Releases::TRUNK).format(…)`.
///
/// Operands and attributes carry over by name, in both directions. An attribute that has its default value is dropped
/// where the other side lacks it.
#[derive(Clone, Copy)]
pub struct Form {
    /// MLIR 22's ops, which each differ in this way.
    pub ops: &'static [&'static OpDef],
    pub releases: Releases,
    pub usage: FormUsage,
    pub name: Option<&'static str>,
    pub syntax: Option<Syntax>,
    pub directives: Option<&'static [&'static Directive]>,
    pub clauses: Option<ClauseStyle>,
    pub operands: Option<&'static [Slot]>,
    pub ties: Option<&'static [Tie]>,
    pub adds: &'static [AttrDef],
    pub lacks: &'static [&'static str],
    pub undeclared: &'static [&'static str],
    pub renames: &'static [Renamed],
    pub differs_in_custom_syntax: bool,
    pub evidence: fn(&Written) -> Evidence,
    pub read: Convert,
    pub write: Convert,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormUsage {
    /// Those releases write every such op so.
    Always,
    /// They have MLIR 22's op too, as they have `vector.broadcast` beside `vector.splat`. Only an op that was read in
    /// this form is printed in it.
    Alias,
    /// They have MLIR 22's op too, but only the latest of them may say as much with it. Every op that the form can
    /// express is printed in it.
    Preferred,
    /// They lack the op, which a rule of MLIR 22 may yet make. It is printed as other ops that compute its results.
    Absent,
    /// MLIR 22 has nothing like it, so `ops` are definitions of their own, which verify and run it.
    Retired,
}

/// An op as the text has it.
pub struct Written<'a> {
    pub ir: &'a Ir,
    /// Nothing in it is verified, and its definition may be MLIR 22's or a form's.
    pub draft: &'a Draft,
    pub names_results: bool,
    pub spells_regions: bool,
}

/// What an op's types, regions or values say of a form, where its syntax and attributes say too little.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// It is in the form, even if MLIR 22's parser reads it.
    For,
    Neutral,
    Against,
    /// MLIR 22 reads it as something else. It is in the form if the rest of the text is of the form's releases.
    Ambiguous,
}

impl Evidence {
    pub fn for_if(is_in_form: bool) -> Evidence {
        if is_in_form { Evidence::For } else { Evidence::Against }
    }
}

/// An attribute that has another name in a form.
pub struct Renamed {
    pub in_22: &'static str,
    pub in_form: &'static str,
}

impl Form {
    pub const fn of(ops: &'static [&'static OpDef], releases: Releases) -> Form {
        Form {
            ops,
            releases,
            usage: FormUsage::Always,
            name: None,
            syntax: None,
            directives: None,
            clauses: None,
            operands: None,
            ties: None,
            adds: &[],
            lacks: &[],
            undeclared: &[],
            renames: &[],
            differs_in_custom_syntax: true,
            evidence: |_| Evidence::Neutral,
            read: |_| Some(()),
            write: |_| Some(()),
        }
    }

    pub const fn usage(self, usage: FormUsage) -> Form {
        Form { usage, ..self }
    }

    /// `expand` inserts the ops that stand for it, and replaces each of its results.
    pub const fn absent(self, expand: Convert) -> Form {
        Form { usage: FormUsage::Absent, evidence: |_| Evidence::Against, write: expand, ..self }
    }

    pub const fn named(self, name: &'static str) -> Form {
        Form { name: Some(name), ..self }
    }

    /// Its variables are the form's own operands and attributes.
    pub const fn format(self, format: &'static str) -> Form {
        Form { syntax: Some(Syntax::Format(format)), ..self }
    }

    /// Both see the op as the form has it.
    pub const fn custom(self, parse: ParseOp, print: fn(&mut OpPrinter, Op)) -> Form {
        Form { syntax: Some(Syntax::Custom(parse, print)), ..self }
    }

    pub const fn generic_only(self) -> Form {
        Form { syntax: Some(Syntax::GenericOnly), ..self }
    }

    /// The op's custom syntax is the same as in MLIR 22, so the form is only for its generic syntax.
    pub const fn in_generic_syntax(self) -> Form {
        Form { differs_in_custom_syntax: false, ..self.generic_only() }
    }

    pub const fn evidence(self, evidence: fn(&Written) -> Evidence) -> Form {
        Form { evidence, ..self }
    }

    pub const fn directives(self, directives: &'static [&'static Directive]) -> Form {
        Form { directives: Some(directives), ..self }
    }

    /// In place of the dialect's style. It also holds for syntax that is not declarative.
    pub const fn clauses(self, style: ClauseStyle) -> Form {
        Form { clauses: Some(style), ..self }
    }

    pub const fn operands(self, operands: &'static [Slot]) -> Form {
        Form { operands: Some(operands), ..self }
    }

    pub const fn ties(self, ties: &'static [Tie]) -> Form {
        Form { ties: Some(ties), ..self }
    }

    /// These are declared after the attributes of MLIR 22, and replace any of the same name.
    pub const fn adds(self, adds: &'static [AttrDef]) -> Form {
        Form { adds, ..self }
    }

    /// The attributes of MLIR 22 that the form does not have.
    pub const fn lacks(self, lacks: &'static [&'static str]) -> Form {
        Form { lacks, ..self }
    }

    /// The inherent attributes of MLIR 22 that are discardable in the form.
    pub const fn undeclared(self, undeclared: &'static [&'static str]) -> Form {
        Form { undeclared, ..self }
    }

    pub const fn renames(self, renames: &'static [Renamed]) -> Form {
        Form { renames, ..self }
    }

    /// `read` makes MLIR 22's parts of the form's, and an op that it refuses is kept as written, unchecked. `write` is
    /// the way back, and an op that it refuses is printed in the next form, or else as in MLIR 22.
    pub const fn converts(self, read: Convert, write: Convert) -> Form {
        Form { read, write, ..self }
    }
}
