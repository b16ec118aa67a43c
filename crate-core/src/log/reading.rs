//! Parsing and verifying one dump, which may come from another release of MLIR and may be one function of many.

use std::hash::{DefaultHasher, Hasher};

use rustc_hash::FxHashSet;

use super::{Dump, When};
use crate::define::Traits;
use crate::ir::{Ir, Op};
use crate::problem::{Fallible, Problem, Span, problem};
use crate::registry;
use crate::syntax::{self, Module, PrintOptions};
use crate::verify::{Finding, Verifier, has_declared_form};

/// Parse errors that mean a fault in any release.
const ILL_FORMED: [&str; 5] = ["element-type", "literal-shape", "memref-layout", "tensor-encoding", "vector-size"];
/// Parse errors in the names of values and blocks.
const OF_NAMES: [&str; 5] =
    ["undefined-value", "redefined-value", "undefined-block", "redefined-block", "result-number"];
/// What MLIR prints in place of something that is not there.
const HOLES: [&str; 5] =
    ["<<UNKNOWN SSA VALUE>>", "<<NULL VALUE>>", "<<NULL TYPE>>", "<<NULL ATTRIBUTE>>", "^INVALIDBLOCK"];
/// Errors about an op's list of operands and attributes, which differs between releases.
const OF_THE_DEFINITION: [&str; 4] = ["part-count", "missing-attribute", "attribute", "segments"];
/// Errors that come of an op being shown without what is around it.
const OF_THE_SURROUNDINGS: [&str; 3] = ["wrong-parent", "misplaced-terminator", "missing-terminator"];

pub struct Reading {
    pub module: Fallible<Module>,
    /// Why ops of known dialects were kept as text: the first error for each name.
    unread: Vec<(String, Problem)>,
}

/// What the dumps so far have shown of the compiler's release. Most headers do not tell it.
#[derive(Default)]
pub struct Release {
    /// It has printed an op that MLIR 22 does not accept.
    is_other: bool,
    /// The kinds of op that were in a dump with nothing wrong.
    sound_ops: FxHashSet<&'static str>,
    /// The kinds of op that did not fit their definitions, and so may mean something else.
    pub doubted_ops: FxHashSet<&'static str>,
}

impl Release {
    /// An op that has never been seen to verify may just follow the rules of its own release.
    fn may_allow(&self, ir: &Ir, op: Op) -> bool {
        let name = ir.def(op).name;
        let dialect = name.split('.').next().and_then(registry::dialect);
        dialect.is_some_and(|dialect| dialect.has_changed_its_rules) && !self.sound_ops.contains(name)
    }
}

/// What is wrong with a dump.
#[derive(Default)]
pub struct Verification {
    pub faults: Vec<Fault>,
    /// Why parts of it went unchecked.
    pub doubts: Vec<Doubt>,
    /// How many ops were parsed, but do not fit their definitions.
    pub ops_in_doubt: usize,
}

/// An op that is not what MLIR 22 has.
pub struct Doubt {
    pub op: String,
    pub warning: Problem,
}

/// An op, as far as it can be known again in another dump.
pub struct Site {
    pub offset: u32,
    pub op: String,
    /// The symbol that it stands in.
    symbol: Vec<u8>,
}

pub struct Fault {
    pub site: Site,
    /// Only a dump of the whole module can show it.
    pub needs_module: bool,
    pub problem: Problem,
}

impl Site {
    pub fn of(ir: &Ir, op: Op) -> Site {
        let symbol = ir.ancestors(op).find_map(|op| ir.symbol_name(op)).unwrap_or_default();
        Site { offset: ir.span(op).start, op: ir.name(op).into(), symbol: symbol.into() }
    }

    pub fn is_like(&self, other: &Site) -> bool {
        (&self.op, &self.symbol) == (&other.op, &other.symbol)
    }
}

impl Fault {
    pub fn in_text(op: &str, problem: Problem) -> Fault {
        let site = Site { offset: problem.span.unwrap_or_default().start, op: op.into(), symbol: Vec::new() };
        Fault { site, needs_module: false, problem }
    }
}

/// The ops that only generic syntax can show.
pub fn malformed(ir: &Ir) -> FxHashSet<Op> {
    malformed_in(ir, ir.root)
}

fn malformed_in(ir: &Ir, op: Op) -> FxHashSet<Op> {
    ir.pre_order(op).into_iter().filter(|&op| !has_declared_form(ir, op)).collect()
}

/// The same for IR that differs only in its names, aliases, locations and choice of syntax.
pub fn fingerprint(ir: &Ir) -> u64 {
    fingerprint_of(ir, ir.root)
}

pub fn fingerprint_of(ir: &Ir, op: Op) -> u64 {
    let options =
        PrintOptions { generic_ops: Some(&malformed_in(ir, op)), local_scope: true, ..PrintOptions::default() };
    let mut hasher = DefaultHasher::new();
    hasher.write(syntax::print(ir, op, options).as_bytes());
    hasher.finish()
}

impl Reading {
    pub fn new(text: &str, span: Span) -> Reading {
        let (module, unread) = syntax::parse_dump(text, span);
        Reading { module, unread }
    }

    pub fn of_text(text: &str) -> Reading {
        Reading::new(text, Span::new(0, text.len()))
    }

    pub fn ir(&self) -> Option<&Ir> {
        self.module.as_ref().ok().map(|module| &module.ir)
    }

    /// The function that the parser put a fragment in.
    pub fn wrapper(&self) -> Option<Op> {
        self.module.as_ref().ok()?.wrapper
    }

    /// `is_vouched_for` says that the compiler's own verifier seems to have passed the dump.
    pub fn verify(
        &self,
        text: &str,
        dump: &Dump,
        is_vouched_for: bool,
        verifier: &mut Verifier,
        release: &mut Release,
    ) -> Verification {
        let mut verification = Verification::default();
        let (start, own) = (dump.extent.op.start as usize, &text[dump.extent.op.range()]);
        let may_have_holes = dump.extent.is_generic && dump.header.when != When::Note;
        let hole = HOLES.iter().filter(|_| may_have_holes).find_map(|hole| Some((start + own.find(hole)?, hole)));
        if let Some((at, hole)) = hole {
            let line = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
            let op = super::outline::opening(&text[line..at]).map_or(&*dump.extent.key.name, |opening| opening.0);
            let problem = problem!("dangling", "'{op}' refers to something that is not there: {hole}");
            verification.faults.push(Fault::in_text(op, *problem.at(Span::new(at, at + hole.len()))));
        }
        // The types of an unknown op's values are only guessed.
        let is_as_named =
            |ir: &Ir, op| !ir.has(op, Traits::VERBATIM) || self.unread.iter().any(|it| it.0 == ir.name(op));
        let knows_types =
            || self.ir().is_some_and(|ir| ir.pre_order(ir.root).into_iter().all(|op| is_as_named(ir, op)));
        let whole = self.module.as_ref().err().map(|problem| (dump.extent.key.name.clone(), (**problem).clone()));
        for (op, problem) in self.unread.iter().chain(&whole) {
            // No printer leaves a value undefined, but a person who edits a version may.
            let is_misnamed = OF_NAMES.contains(&problem.code) && dump.header.is_written();
            if ILL_FORMED.contains(&problem.code) || is_misnamed || problem.code == "value-type" && knows_types() {
                verification.faults.push(Fault::in_text(op, problem.clone()));
            } else if self.module.is_ok() {
                verification.doubts.push(doubt(op, problem));
            }
        }
        let Some(ir) = self.ir() else { return verification };
        let mut findings = verifier.problems(ir, ir.root);
        findings.retain(|found| Some(found.op) != self.wrapper() && !is_excused(ir, found, dump));
        let is_new_op = |found: &Finding| found.problem.code != "ill-formed" && release.may_allow(ir, found.op);
        // Only IR that verifies is printed in custom syntax, so in another release an error means other rules.
        let is_other = release.is_other || dump.header.is_newer || !verification.doubts.is_empty();
        let has_other_rules = !dump.extent.is_generic && is_other || findings.iter().any(is_new_op);
        if findings.is_empty() {
            release.sound_ops.extend(ir.pre_order(ir.root).into_iter().map(|op| ir.def(op).name));
        }
        for Finding { op, problem, .. } in findings {
            let code = problem.code;
            if is_vouched_for && (OF_THE_DEFINITION.contains(&code) || has_other_rules && code != "ill-formed") {
                verification.doubts.push(doubt(ir.name(op), &problem));
                verification.ops_in_doubt += 1;
                release.doubted_ops.insert(ir.def(op).name);
            } else {
                let needs_module = unresolved(ir, op).next().is_some();
                verification.faults.push(Fault { site: Site::of(ir, op), needs_module, problem });
            }
        }
        release.is_other |= is_vouched_for && !verification.doubts.is_empty();
        verification
    }
}

fn doubt(op: &str, problem: &Problem) -> Doubt {
    let message = format!("'{op}' is unchecked, as it is not what MLIR 22 has: {}", problem.message);
    Doubt { op: op.into(), warning: Problem { code: "other-syntax", message, ..problem.clone() } }
}

/// The symbols that an op refers to and that Crease cannot find.
pub fn unresolved(ir: &Ir, op: Op) -> impl Iterator<Item = crate::ir::Attr> {
    ir.references(op).into_iter().filter(move |&reference| ir.resolve_symbol(op, reference).is_none())
}

/// Whether the error comes only of what the dump does not show.
fn is_excused(ir: &Ir, Finding { op, problem, .. }: &Finding, dump: &Dump) -> bool {
    let (op, is_part) = (*op, !dump.extent.key.is_module());
    let may_be_defined = |name: crate::ir::Attr| {
        let mut siblings = ir.children(ir.nearest_symbol_table(op).unwrap_or(ir.root));
        is_part
            || name.as_symbol().is_some_and(|path| path.len() > 1)
            || siblings.any(|it| ir.has(it, Traits::UNCHECKED) && ir.references(it).contains(&name))
    };
    let is_outermost = ir.ancestors(op).count() <= 3 && ir.name(op) == dump.extent.key.name;
    problem.code != "ill-formed"
        && (unresolved(ir, op).any(may_be_defined)
            || is_part && is_outermost && OF_THE_SURROUNDINGS.contains(&problem.code))
}
