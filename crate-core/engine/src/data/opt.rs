//! What `opt` takes and gives.

use serde::{Deserialize, Serialize};

use super::Diagnostic;

/// What divides the parts of an input, and of the output, unless another marker is given.
pub const SPLIT: &str = "// -----";

/// Each stands for the mlir-opt flag of that name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OptOptions {
    pub allow_unregistered_dialect: bool,
    pub split_input_file: bool,
    /// As `--split-input-file=MARKER`. The input is split even without `split_input_file`.
    pub input_split_marker: Option<String>,
    pub output_split_marker: String,
    pub no_implicit_module: bool,
    /// Passes that the settings give as flags follow the reproducer's. A pipeline there takes the place of its own.
    pub run_reproducer: bool,
    pub verify_each: bool,
    /// Compares lines and severities, not wording.
    pub verify_diagnostics: bool,
    /// As `--verify-diagnostics=only-expected`. Diagnostics are verified even without `verify_diagnostics`.
    pub verify_only_expected: bool,
    /// Goes through text, and not through bytecode.
    pub verify_roundtrip: bool,
    pub print_op_generic: bool,
    pub print_debuginfo: bool,
    pub print_local_scope: bool,
    pub print_unique_ssa_ids: bool,
    pub use_nameloc_as_prefix: bool,
    pub elide_elementsattrs_if_larger: Option<u64>,
    pub elide_resource_strings_if_larger: Option<u64>,
    /// With -1, no literal is printed in hex.
    pub print_elementsattrs_with_hex_if_larger: Option<i64>,
    pub print_ir_before_all: bool,
    pub print_ir_after_all: bool,
    /// Names of passes.
    pub print_ir_before: Vec<String>,
    /// Names of passes.
    pub print_ir_after: Vec<String>,
    pub print_ir_after_change: bool,
    pub print_ir_after_failure: bool,
    pub print_ir_module_scope: bool,
    pub dump_pass_pipeline: bool,
    /// For the locations that `print_debuginfo` shows.
    pub file_name: String,
}

impl Default for OptOptions {
    fn default() -> OptOptions {
        OptOptions {
            allow_unregistered_dialect: false,
            split_input_file: false,
            input_split_marker: None,
            output_split_marker: SPLIT.into(),
            no_implicit_module: false,
            run_reproducer: false,
            verify_each: true,
            verify_diagnostics: false,
            verify_only_expected: false,
            verify_roundtrip: false,
            print_op_generic: false,
            print_debuginfo: false,
            print_local_scope: false,
            print_unique_ssa_ids: false,
            use_nameloc_as_prefix: false,
            elide_elementsattrs_if_larger: None,
            elide_resource_strings_if_larger: None,
            print_elementsattrs_with_hex_if_larger: None,
            print_ir_before_all: false,
            print_ir_after_all: false,
            print_ir_before: Vec::new(),
            print_ir_after: Vec::new(),
            print_ir_after_change: false,
            print_ir_after_failure: false,
            print_ir_module_scope: false,
            dump_pass_pipeline: false,
            file_name: "<stdin>".into(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptOutput {
    /// What mlir-opt writes to its output.
    pub output: String,
    /// The pipeline, and the IR before and after passes, if asked for. mlir-opt writes them to standard error.
    pub dumps: String,
    /// The run failed if any is an error.
    pub diagnostics: Vec<Diagnostic>,
}
