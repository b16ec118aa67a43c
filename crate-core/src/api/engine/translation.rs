//! The LLVM IR of a state.

use super::session::Program;
use super::source::Source;
use crate::api::{Diagnostic, Severity};
use crate::define::Guards;
use crate::registry;
use crate::verify::Verifier;

/// In either behaviour, what LLVM's verifier would refuse is refused first, at the op that is at fault.
pub fn translation(program: &Program, source: &Source) -> Result<String, Diagnostic> {
    let ir = &*program.rw;
    match Verifier::new(Guards::All, true).problems(ir, ir.root).first() {
        Some(found) => Err(source.diagnostic(Severity::Error, &found.problem)),
        None => registry::translate(ir).map_err(|problem| source.diagnostic(Severity::Error, &problem)),
    }
}
