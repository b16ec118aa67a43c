//! What `opt` takes and gives.

use serde::{Deserialize, Serialize};

use super::Diagnostic;

/// Each stands for the mlir-opt flag of that name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OptOptions {
    pub allow_unregistered_dialect: bool,
    pub split_input_file: bool,
    pub verify_each: bool,
    /// Compares lines and severities, not wording.
    pub verify_diagnostics: bool,
    pub print_op_generic: bool,
    pub print_debuginfo: bool,
    pub print_local_scope: bool,
    pub elide_elementsattrs_if_larger: Option<u64>,
    pub print_ir_before_all: bool,
    pub print_ir_after_all: bool,
    /// For the locations that `print_debuginfo` shows.
    pub file_name: String,
}

impl Default for OptOptions {
    fn default() -> OptOptions {
        OptOptions {
            allow_unregistered_dialect: false,
            split_input_file: false,
            verify_each: true,
            verify_diagnostics: false,
            print_op_generic: false,
            print_debuginfo: false,
            print_local_scope: false,
            elide_elementsattrs_if_larger: None,
            print_ir_before_all: false,
            print_ir_after_all: false,
            file_name: "<stdin>".into(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptOutput {
    /// What mlir-opt writes to its output.
    pub output: String,
    /// The IR before and after each pass, if asked for.
    pub dumps: String,
    /// The run failed if any is an error.
    pub diagnostics: Vec<Diagnostic>,
}
