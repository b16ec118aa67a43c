//! `crease opt`: a stand-in for mlir-opt.

use crease_core::api::{self, Severity};

use super::args::Invocation;
use super::ask::inspect;
use super::outcome::{Failure, Outcome, Status};
use super::refusal::Refusal;

pub fn opt(invocation: &Invocation, source: &str) -> Result<Outcome, Failure> {
    let options = invocation.opt_options();
    // Crease has no need of the second flag, but a RUN line that passes here should pass there.
    if options.print_ir_module_scope && !invocation.has("mlir-disable-threading") {
        return Err(Failure::invalid(
            "as in mlir-opt, --mlir-print-ir-module-scope needs --mlir-disable-threading".into(),
        ));
    }
    let result = api::opt(source, &invocation.settings, &options).map_err(|error| {
        let mut runs = if options.run_reproducer { inspect(source).runs } else { Vec::new() };
        runs.retain(|run| run.line.is_none() && !run.missing_passes.is_empty());
        Refusal::of_runs(&runs, invocation.verb, &invocation.files[0]).map_or(error.into(), Failure::from)
    })?;
    let failed = result.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let status = if failed { Status::Invalid } else { Status::Fine };
    Ok(Outcome { status, output: result.output, remarks: result.dumps, diagnostics: result.diagnostics })
}
