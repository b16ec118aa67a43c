//! Verifying one dump, and telling its faults from what only comes of another release or of its missing surroundings.

use super::outline::opening;
use super::{Dump, Reading, Release, When, unresolved};
use crate::define::{Releases, Traits};
use crate::ir::{Attr, Ir, Op};
use crate::problem::{Problem, Span, problem};
use crate::syntax::Module;
use crate::verify::{Finding, Verifier};

/// Parse errors that mean a fault in any release.
const ILL_FORMED: [&str; 6] =
    ["element-type", "literal-shape", "memref-layout", "not-affine", "tensor-encoding", "vector-size"];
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

/// What the compiler's own verifier made of a dump.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vouching {
    Passed,
    Rejected,
    /// A person may have written it.
    Unknown,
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
    /// Whether only a dump of the whole module can show it.
    pub needs_module: bool,
    pub problem: Problem,
}

impl Site {
    pub fn of(ir: &Ir, op: Op) -> Site {
        let symbol = ir.ancestors(op).find_map(|op| ir.symbol_name(op)).unwrap_or_default();
        Site { offset: ir.span(op).start, op: ir.name(op).into(), symbol: symbol.into() }
    }

    pub fn is_like(&self, other: &Site) -> bool {
        self.op == other.op && self.symbol == other.symbol
    }
}

impl Fault {
    pub fn in_text(op: &str, problem: Problem) -> Fault {
        let site = Site { offset: problem.span.unwrap_or_default().start, op: op.into(), symbol: Vec::new() };
        Fault { site, needs_module: false, problem }
    }
}

impl Reading {
    /// The problems of the IR by the rules of its release, which this adds to what is known of the log's.
    pub fn findings(&mut self, vouching: Vouching, verifier: &mut Verifier, release: &mut Release) -> Vec<Finding> {
        let Ok(Module { ir, .. }) = &mut self.module else { return Vec::new() };
        let presumed = match vouching {
            // Trunk shows in the headers, if not in the syntax.
            Vouching::Passed => Releases::UNTIL_21.iter().filter(|&older| !ir.origin.rules_out(older)).collect(),
            Vouching::Rejected => Releases::empty(),
            Vouching::Unknown => Releases::NEWER,
        };
        let findings = verifier.problems_in_its_release(ir, presumed);
        // An invalid op of one release may look like a valid one of another.
        if vouching != Vouching::Rejected {
            release.learn_from(ir);
        }
        findings
    }

    pub fn verify(
        &mut self,
        text: &str,
        dump: &Dump,
        vouching: Vouching,
        verifier: &mut Verifier,
        release: &mut Release,
    ) -> Verification {
        let mut verification = Verification::default();
        verification.faults.extend(dangling_reference(text, dump));
        self.judge_parse_errors(dump, &mut verification);
        let mut findings = self.findings(vouching, verifier, release);
        let Some(ir) = self.ir() else { return verification };
        findings.retain(|found| Some(found.op) != self.wrapper() && !is_excused(ir, found, dump));
        let is_new_op = |found: &Finding| found.problem.code != "ill-formed" && release.may_allow(ir, found.op);
        // Only IR that verifies is printed in custom syntax, so in another release an error means a rule that no
        // relaxation lists.
        let is_other = release.is_unknown || !release.origin().is_reference() || !verification.doubts.is_empty();
        let has_other_rules = !dump.extent.is_generic && is_other || findings.iter().any(is_new_op);
        if findings.is_empty() {
            release.sound_ops.extend(ir.pre_order(ir.root).into_iter().map(|op| ir.def(op).name));
        }
        for Finding { op, problem, .. } in findings {
            let code = problem.code;
            let may_differ_by_release = OF_THE_DEFINITION.contains(&code) || has_other_rules && code != "ill-formed";
            if vouching == Vouching::Passed && may_differ_by_release {
                verification.doubts.push(doubt(ir.name(op), &problem));
                verification.ops_in_doubt += 1;
                release.doubted_ops.insert(ir.def(op).name);
            } else {
                let needs_module = unresolved(ir, op).next().is_some();
                verification.faults.push(Fault { site: Site::of(ir, op), needs_module, problem });
            }
        }
        release.is_unknown |= vouching == Vouching::Passed && !verification.doubts.is_empty();
        verification
    }

    /// A parse error is a fault only if no release could have printed the text. Otherwise it is a doubt.
    fn judge_parse_errors(&self, dump: &Dump, verification: &mut Verification) {
        let of_whole = self.module.as_ref().err().map(|problem| (dump.extent.key.name.clone(), (**problem).clone()));
        for (op, problem) in self.unread.iter().chain(&of_whole) {
            // No printer leaves a value undefined, but a person who edits a version may.
            let is_misnamed = OF_NAMES.contains(&problem.code) && dump.header.is_written();
            let is_mistyped = problem.code == "value-type" && self.knows_types();
            if ILL_FORMED.contains(&problem.code) || is_misnamed || is_mistyped {
                verification.faults.push(Fault::in_text(op, problem.clone()));
            } else if self.module.is_ok() {
                verification.doubts.push(doubt(op, problem));
            }
        }
    }

    /// The types of an unknown op's values are only guessed.
    fn knows_types(&self) -> bool {
        let Some(ir) = self.ir() else { return false };
        let is_known = |op| !ir.has(op, Traits::VERBATIM) || self.unread.iter().any(|(name, _)| name == ir.name(op));
        ir.pre_order(ir.root).into_iter().all(is_known)
    }
}

/// The fault of a dump that has one of the [`HOLES`].
fn dangling_reference(text: &str, dump: &Dump) -> Option<Fault> {
    // MLIR prints invalid IR in generic syntax. A note shows one op alone, so its holes prove nothing.
    if !dump.extent.is_generic || dump.header.when == When::Note {
        return None;
    }
    let printed = &text[dump.extent.op.range()];
    let (offset, hole) = HOLES.iter().find_map(|hole| Some((printed.find(hole)?, hole)))?;
    let at = dump.extent.op.start as usize + offset;
    let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let op = opening(&text[line_start..at]).map_or(&*dump.extent.key.name, |(name, ..)| name);
    let problem = problem!("dangling", "'{op}' refers to something that is not there: {hole}");
    Some(Fault::in_text(op, *problem.at(Span::new(at, at + hole.len()))))
}

fn doubt(op: &str, problem: &Problem) -> Doubt {
    let message = format!("'{op}' is unchecked, as it is not what MLIR 22 has: {}", problem.message);
    Doubt { op: op.into(), warning: Problem { code: "other-syntax", message, ..problem.clone() } }
}

/// Whether the error comes only of what the dump does not show.
fn is_excused(ir: &Ir, finding: &Finding, dump: &Dump) -> bool {
    let op = finding.op;
    let code = finding.problem.code;
    if code == "ill-formed" {
        return false;
    }
    let is_part = !dump.extent.key.is_module();
    let may_be_defined = |name: Attr| {
        let mut siblings = ir.children(ir.nearest_symbol_table(op).unwrap_or(ir.root));
        is_part
            || name.as_symbol().is_some_and(|path| path.len() > 1)
            || siblings.any(|it| ir.has(it, Traits::UNCHECKED) && ir.references(it).contains(&name))
    };
    if unresolved(ir, op).any(may_be_defined) {
        return true;
    }
    // The parser may have put a function and a module around the dump's own op.
    let is_outermost = ir.ancestors(op).count() <= 3 && ir.name(op) == dump.extent.key.name;
    is_part && is_outermost && OF_THE_SURROUNDINGS.contains(&code)
}
