//! `--verify-roundtrip`, which tests the input before any pass runs.
//!
//! mlir-opt also goes through bytecode, which Crease neither reads nor writes.

use super::printing::{Validity, print};
use super::top_level::drop_implicit_module;
use crate::ir::Ir;
use crate::problem::{Fallible, Problem, Span, problem};
use crate::syntax::{self, Module, ParseOptions, PrintOptions};
use crate::verify::Verifier;

/// Prints the IR in generic syntax, reads that back, and requires that it prints the same again.
pub fn verify(ir: &Ir, parsing: ParseOptions, printing: PrintOptions, verifier: &mut Verifier) -> Fallible {
    let printing = PrintOptions { generic: true, debug_info: true, ..printing };
    let first = print(ir, ir.root, printing, Validity::Valid)?;
    let failure = |why: String| problem!("round-trip", "the round trip fails: {why}").at(ir.span(ir.root));
    let unreadable =
        |problem: Box<Problem>| failure(format!("the printed IR cannot be read back: {}", problem.message));
    let copy = read_back(&first, parsing, verifier).map_err(unreadable)?;
    let printing = PrintOptions { resources: Some(&copy.resources), ..printing };
    let second = print(&copy.ir, copy.ir.root, printing, Validity::Valid)?;
    match first.lines().zip(second.lines()).find(|(before, after)| before != after) {
        Some((before, after)) => Err(failure(format!("'{}' comes back as '{}'", before.trim(), after.trim()))),
        None if first != second => Err(failure("the printed IR comes back with another length".into())),
        None => Ok(()),
    }
}

fn read_back(text: &str, parsing: ParseOptions, verifier: &mut Verifier) -> Fallible<Module> {
    let mut module = syntax::parse(text, Span::new(0, text.len()), parsing)?;
    if let Some(finding) = verifier.problems(&module.ir, module.ir.root).into_iter().next() {
        return Err(finding.problem.into());
    }
    drop_implicit_module(&mut module.ir)?;
    Ok(module)
}
