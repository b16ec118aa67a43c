//! `crease opt`: a stand-in for mlir-opt.

use crease_core::api::{self, Severity};

use super::args::Invocation;
use super::outcome::{Failure, Outcome, Status};

pub fn opt(invocation: &Invocation, source: &str) -> Result<Outcome, Failure> {
    let options = invocation.opt_options();
    if options.print_ir_module_scope && !invocation.has("mlir-disable-threading") {
        return Err(Failure::invalid(
            "as in mlir-opt, --mlir-print-ir-module-scope needs --mlir-disable-threading".into(),
        ));
    }
    let result = api::opt(source, &invocation.settings, &options)?;
    let failed = result.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let status = if failed { Status::Invalid } else { Status::Fine };
    Ok(Outcome { status, output: result.output, remarks: result.dumps, diagnostics: result.diagnostics })
}
