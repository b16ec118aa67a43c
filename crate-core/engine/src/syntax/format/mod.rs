//! The interpreter of declarative assembly formats: one format string serves both parsing and printing.
//!
//! It knows literals, whitespace, `$variables`, optional groups with `^` anchors and else branches, `attr-dict`,
//! `attr-dict-with-keyword`, `operands`, `results`, `regions`, `successors`, `type`, `functional-type`, `qualified`,
//! `oilist`, `custom<…>` and `ref`.

mod attrs;
mod compile;
mod outputs;
mod parse;
mod print;
mod resolve;

pub use outputs::Outputs;
pub use print::Arguments;

use super::{OpParser, OpPrinter};
use crate::define::{OpDef, Syntax};
use crate::problem::Fallible;
use crate::registry;

/// What `custom<Name>(…)` calls. Both functions reach its parameters by their position.
pub struct Directive {
    pub name: &'static str,
    /// At the start of an optional group, it counts as absent if it takes no token.
    pub parse: fn(&mut OpParser, &mut Outputs) -> Fallible,
    pub print: fn(&mut OpPrinter, &Arguments),
}

/// A part of an op that a format can name. Each number is an index into the matching list of the op's `OpDef`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Operand(usize),
    OperandType(usize),
    ResultType(usize),
    Attr(usize),
    Region(usize),
    Successor(usize),
    AllOperands,
    AllOperandTypes,
    AllResultTypes,
    AllRegions,
    AllSuccessors,
    /// Only as a directive's parameter.
    AttrDict,
}

enum Item {
    Literal(&'static str),
    /// Printed, and skipped in parsing.
    Whitespace(&'static str),
    Part(Part),
    /// An attribute with its `#dialect.mnemonic`.
    Qualified(usize),
    /// A unit attribute that its optional group or clause stands for.
    Implied(usize),
    AttrDict(DictSyntax),
    FunctionalType(Part, Part),
    Custom(&'static Directive, Vec<Part>),
    /// The first branch is printed if any of the anchors is present.
    Optional {
        anchors: Vec<Part>,
        then: Vec<Element>,
        otherwise: Vec<Element>,
    },
    /// An `oilist`: clauses in any order, each starting with a keyword.
    Clauses(Vec<Clause>),
}

#[derive(Clone, Copy)]
enum DictSyntax {
    /// `{…}`
    Bare,
    /// `attributes {…}`
    WithKeyword,
}

struct Clause {
    /// The clause is printed if any of these is present.
    parts: Vec<Part>,
    elements: Vec<Element>,
}

struct Element {
    /// As in MLIR, this depends on the format alone, not on which optional groups are printed.
    space_before: bool,
    item: Item,
}

#[derive(Default)]
pub struct Format {
    elements: Vec<Element>,
    /// Every part that the format spells.
    spelled: Vec<Part>,
    /// The only type that it spells, if all operands and results have that type. Parsing then needs no inference.
    sole_type: Option<Part>,
}

impl Format {
    /// Compiled on first use. A test compiles every format, so a faulty one never ships.
    pub fn of(def: &'static OpDef) -> &'static Format {
        static EMPTY: Format = Format { elements: Vec::new(), spelled: Vec::new(), sole_type: None };
        let Some(info) = registry::info(def) else { return &EMPTY };
        let Syntax::Format(text) = def.syntax else { return &EMPTY };
        info.format.get_or_init(|| {
            compile::compile(def, text).unwrap_or_else(|reason| panic!("the format of {}: {reason}", def.name))
        })
    }
}
