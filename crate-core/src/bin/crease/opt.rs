//! `crease opt`: a stand-in for mlir-opt.

use crease_core::api::{self, Severity, UsageError};

use super::args::Invocation;
use super::outcome::{Outcome, Status};

pub fn opt(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let result = api::opt(source, &invocation.settings, &invocation.opt_options())?;
    let failed = result.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let status = if failed { Status::Invalid } else { Status::Fine };
    Ok(Outcome { status, output: result.output, remarks: result.dumps, diagnostics: result.diagnostics })
}
