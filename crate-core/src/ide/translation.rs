//! The LLVM IR of a state.

use crate::data::{Diagnostic, Severity};
use crate::define::Guards;
use crate::input::source::Source;
use crate::registry;
use crate::timeline::session::Program;
use crate::verify::Verifier;

/// In either behaviour, what LLVM's verifier would refuse is refused first, at the op that is at fault.
pub fn translation(program: &Program, source: &Source) -> Result<String, Diagnostic> {
    let ir = &*program.rw.rw;
    match Verifier::new(Guards::All, true).problems(ir, ir.root).first() {
        Some(found) => Err(source.diagnostic(Severity::Error, &found.problem)),
        None => registry::translate(ir).map_err(|problem| source.diagnostic(Severity::Error, &problem)),
    }
}
