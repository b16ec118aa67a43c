//! The flags of `opt`, and those of mlir-opt that it lacks.

use std::ffi::OsStr;

use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, value_parser};
use crease_core::api::{self, OptOptions};

use super::{Invocation, flag, verb, with_passes};

#[derive(Clone, Copy, PartialEq)]
enum Verified {
    Nothing,
    All,
    OnlyExpected,
}

fn as_bool(text: &str) -> Option<bool> {
    BoolishValueParser::new().parse_ref(&Command::new("opt"), None, OsStr::new(text)).ok()
}

fn read_verified(text: &str) -> Result<Verified, &'static str> {
    match (text, as_bool(text)) {
        ("" | "all", _) | (_, Some(true)) => Ok(Verified::All),
        ("only-expected", _) => Ok(Verified::OnlyExpected),
        (_, Some(false)) => Ok(Verified::Nothing),
        _ => Err("write 'all' or 'only-expected'"),
    }
}

fn with_value(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn with_optional_value(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    with_value(name, value, help).num_args(0..=1).require_equals(true).default_missing_value("")
}

fn flags() -> Vec<Arg> {
    let passes = |name, help| with_value(name, "PASSES", help).value_delimiter(',').action(ArgAction::Append);
    let limit = |name, help| with_value(name, "COUNT", help).value_parser(value_parser!(u64));
    let reading = vec![
        with_optional_value(
            "split-input-file",
            "MARKER",
            "Treat the parts between markers as separate inputs [default marker: // -----]",
        ),
        flag("no-implicit-module", "Take the input's one top-level op as it is, without a module around it"),
        flag("run-reproducer", "Run the pipeline of the input's mlir_reproducer resource"),
    ];
    let verifying = vec![
        flag("verify-each", "Verify after each pass [default: true]"),
        with_optional_value(
            "verify-diagnostics",
            "all|only-expected",
            "Hold errors to the expected-error comments, by line",
        )
        .value_parser(read_verified),
        flag("verify-roundtrip", "Require that the input is the same after being printed and read back"),
        flag("mlir-print-op-on-diagnostic", "Has no effect: an error shows the op's line of the input"),
    ];
    let printing = vec![
        with_value(
            "output-split-marker",
            "MARKER",
            "The line between the results of a split input [default: // -----]",
        ),
        flag("mlir-print-op-generic", "Print generic syntax"),
        flag("mlir-print-debuginfo", "Print locations"),
        flag("mlir-print-local-scope", "Print no aliases"),
        flag("mlir-print-unique-ssa-ids", "Number the values across all regions"),
        flag("mlir-use-nameloc-as-prefix", "Name values after their name locations"),
        limit("mlir-elide-elementsattrs-if-larger", "Leave out literals with more elements than this"),
        limit("mlir-elide-resource-strings-if-larger", "Leave out resources with more characters than this"),
        with_value(
            "mlir-print-elementsattrs-with-hex-if-larger",
            "COUNT",
            "Print literals with more elements than this in hex, or none with -1 [default: 100]",
        )
        .allow_negative_numbers(true)
        .value_parser(value_parser!(i64)),
    ];
    let dumps = vec![
        passes("mlir-print-ir-before", "Print the IR before these passes"),
        passes("mlir-print-ir-after", "Print the IR after these passes"),
        flag("mlir-print-ir-before-all", "Print the IR before each pass"),
        flag("mlir-print-ir-after-all", "Print the IR after each pass"),
        flag("mlir-print-ir-after-change", "Leave out the dump after a pass that changed nothing"),
        flag("mlir-print-ir-after-failure", "Print the IR after a pass only if it failed"),
        flag("mlir-print-ir-module-scope", "Print the top-level op in each dump; needs --mlir-disable-threading"),
        flag("dump-pass-pipeline", "Print the pipeline, with the options of each pass"),
    ];
    let under = |heading: &'static str, flags: Vec<Arg>| flags.into_iter().map(move |flag| flag.help_heading(heading));
    under("Reading", reading)
        .chain(under("Verifying", verifying))
        .chain(under("Printing", printing))
        .chain(under("Dumps, on standard error", dumps))
        .collect()
}

pub fn command() -> Command {
    let output = Arg::new("output").short('o').value_name("FILE").help("Write the result here");
    with_passes(verb("opt", "Stands in for mlir-opt").arg(output)).args(flags())
}

/// Why a flag that the verb does not take is refused, if it is one of mlir-opt's that names no pass.
pub fn why_refused(flag: &str) -> Option<String> {
    let name = flag.trim_start_matches('-').split('=').next()?;
    if flags().iter().any(|own| own.get_long() == Some(name)) {
        return Some(format!("'--{name}' is a flag of mlir-opt that only 'crease opt' takes"));
    }
    if !api::may_be_pass(name) {
        let name = name.escape_debug();
        return Some(format!(
            "Crease lacks mlir-opt's flag '--{name}'; 'crease opt --help' lists the flags that it has"
        ));
    }
    None
}

impl Invocation {
    pub fn opt_options(&self) -> OptOptions {
        let mut options = OptOptions::default();
        options.file_name = self.file_name().into();
        options.allow_unregistered_dialect = self.has("allow-unregistered-dialect");
        if let Some(marker) = self.text("split-input-file") {
            // mlir-opt would take `true` or `false` for a marker, and cut a constant in two.
            match as_bool(marker) {
                _ if marker.is_empty() => options.split_input_file = true,
                Some(splits) => options.split_input_file = splits,
                None => options.input_split_marker = Some(marker.into()),
            }
        }
        options.no_implicit_module = self.has("no-implicit-module");
        options.run_reproducer = self.has("run-reproducer");

        let verified = self.matches.get_one("verify-diagnostics").copied().unwrap_or(Verified::Nothing);
        options.verify_each = self.matches.get_one("verify-each") != Some(&false);
        options.verify_diagnostics = verified != Verified::Nothing;
        options.verify_only_expected = verified == Verified::OnlyExpected;
        options.verify_roundtrip = self.has("verify-roundtrip");

        if let Some(marker) = self.text("output-split-marker") {
            options.output_split_marker = marker.into();
        }
        options.print_op_generic = self.has("mlir-print-op-generic");
        options.print_debuginfo = self.has("mlir-print-debuginfo");
        options.print_local_scope = self.has("mlir-print-local-scope");
        options.print_unique_ssa_ids = self.has("mlir-print-unique-ssa-ids");
        options.use_nameloc_as_prefix = self.has("mlir-use-nameloc-as-prefix");
        options.elide_elementsattrs_if_larger = self.matches.get_one("mlir-elide-elementsattrs-if-larger").copied();
        options.elide_resource_strings_if_larger =
            self.matches.get_one("mlir-elide-resource-strings-if-larger").copied();
        options.print_elementsattrs_with_hex_if_larger =
            self.matches.get_one("mlir-print-elementsattrs-with-hex-if-larger").copied();

        options.print_ir_before = self.texts("mlir-print-ir-before");
        options.print_ir_after = self.texts("mlir-print-ir-after");
        options.print_ir_before_all = self.has("mlir-print-ir-before-all");
        options.print_ir_after_all = self.has("mlir-print-ir-after-all");
        options.print_ir_after_change = self.has("mlir-print-ir-after-change");
        options.print_ir_after_failure = self.has("mlir-print-ir-after-failure");
        options.print_ir_module_scope = self.has("mlir-print-ir-module-scope");
        options.dump_pass_pipeline = self.has("dump-pass-pipeline");
        options
    }
}
