//! The LLVM IR of a state.

use crate::data::{Diagnostic, Severity};
use crate::define::Guards;
use crate::registry;
use crate::timeline::StateView;
use crate::verify::{UnknownOps, Verifier};

/// In either behaviour, what LLVM's verifier would refuse is refused first, at the op that is at fault.
pub fn translation(&StateView { ir, source, .. }: &StateView) -> Result<String, Diagnostic> {
    match Verifier::new(Guards::All, UnknownOps::Trusted).problems(ir, ir.root).first() {
        Some(found) => Err(source.diagnostic(Severity::Error, &found.problem)),
        None => registry::translate(ir).map_err(|problem| source.diagnostic(Severity::Error, &problem)),
    }
}
