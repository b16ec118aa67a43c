//! What tests/cases/opt cannot record of `opt`'s flags: refusals, warnings, and where Crease parts from mlir-opt.

use std::collections::BTreeSet;
use std::fs;

use crease_core::api::{self, OptOptions, Settings};

use crate::support::{crease, example, repository};

const TWO_PARTS: &str = "func.func private @a()\n// -----\nfunc.func private @b()\n";
const INVALID: &str = "func.func @f() -> i32 { return }";

/// `canonicalize` makes it invalid.
const ZERO_TILE: &str = "func.func @f(%a: tensor<12xf32>, %e: tensor<3x?xf32>, %n: index) -> tensor<3x?xf32> {
  %t = arith.subi %n, %n : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %e : tensor<12xf32> -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}";

fn reproducer(ir: &str, entries: &str) -> String {
    format!("{ir}\n{{-# external_resources: {{mlir_reproducer: {{{entries}}}}} #-}}\n")
}

fn assert_refused(flags: &[&str], source: &str, status: i32, message: &str) {
    let ran = crease(&[&["opt"], flags].concat(), source);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(status), ""), "{flags:?}");
    assert!(ran.stderr.contains(message), "{}", ran.stderr);
}

#[test]
fn the_output_has_the_usual_marker_whatever_the_input_has() {
    let ran = crease(&["opt", "--split-input-file=// cut"], TWO_PARTS.replace("-----", "cut"));
    assert_eq!(
        ran.stdout,
        "module {\n  func.func private @a()\n}\n\n// -----\nmodule {\n  func.func private @b()\n}\n\n"
    );
}

#[test]
fn flags_that_take_a_value_still_take_true_and_false() {
    let modules = |flag| crease(&["opt", flag], TWO_PARTS).stdout.matches("module").count();
    assert_eq!(["--split-input-file=true", "--split-input-file=false", "--split-input-file="].map(modules), [2, 1, 2]);
    let status = |flag| crease(&["opt", flag], format!("{INVALID} // expected-error {{{{any}}}}")).status;
    assert_eq!(["--verify-diagnostics=true", "--verify-diagnostics=false"].map(status), [Some(0), Some(1)]);
}

#[test]
fn a_marker_that_does_not_split_gets_a_warning() {
    let near = crease(&["opt", "--split-input-file"], TWO_PARTS.replace("-----", "----"));
    assert_eq!(near.status, Some(0));
    assert!(near.stderr.starts_with("<stdin>:2:1: warning: this is nearly the split marker"), "{}", near.stderr);
    assert_refused(&["--split-input-file"], "// -----\nmodule {}", 1, "does not split at the very start");
}

#[test]
fn a_marker_may_hold_any_characters() {
    let ran = crease(&["opt", "--split-input-file=// ✂"], "// ✁\nmodule @a {}\n// ✂\nmodule @b {}\n");
    assert_eq!(ran.stdout.matches("// -----").count(), 1, "{}", ran.stderr);
    assert_eq!(crease(&["opt", "--split-input-file=✂"], "✁").status, Some(0));
}

#[test]
fn wrong_values_are_refused() {
    assert_refused(&["--split-input-file=##"], TWO_PARTS, 2, "too short");
    assert_refused(&["--verify-diagnostics=some"], TWO_PARTS, 2, "'only-expected'");
    assert_refused(&["--cse", "--mlir-print-ir-after=cse,canonicalise"], TWO_PARTS, 2, "did you mean 'canonicalize'?");
    assert_refused(&["--cse", "--mlir-print-ir-module-scope"], TWO_PARTS, 1, "needs --mlir-disable-threading");
}

#[test]
fn a_flag_that_crease_lacks_is_not_taken_for_a_pass() {
    for flag in ["--mlir-timing", "--emit-bytecode", "-mlir-print-ir-tree-dir=dumps", "--log-actions-to=-"] {
        assert_refused(&["--cse", flag], TWO_PARTS, 2, "Crease lacks mlir-opt's flag");
    }
}

#[test]
fn ignoring_unexpected_errors_hides_no_crash_and_no_unknown_dialect() {
    let flag = "--verify-diagnostics=only-expected";
    assert_refused(&[flag, "--canonicalize"], &example("10-zero-tile"), 1, "mlir-opt would die");
    assert_refused(&[flag], "gpu.module @kernels {}", 0, "warning: ");
}

#[test]
fn a_reproducer_is_held_to_the_rules_of_mlir_opt() {
    let with_pipeline = |pipeline: &str| reproducer(ZERO_TILE, &format!("pipeline: \"{pipeline}\""));
    let run = "--run-reproducer";
    assert_refused(&[run], &with_pipeline("cse"), 1, "must name the op that it runs on");
    assert_refused(&[run], &with_pipeline("builtin.module(tosa-infer-shapes)"), 1, "'func.func(tosa-infer-shapes)'");
    assert_refused(&[run, "--verify-diagnostics=only-expected"], &with_pipeline("any(inline)"), 2, "'inline'");
}

#[test]
fn a_reproducer_that_does_not_verify_prints_invalid_ir() {
    let source = reproducer(ZERO_TILE, r#"pipeline: "builtin.module(canonicalize)", verify_each: false"#);
    let ran = crease(&["opt", "--run-reproducer"], source);
    assert_eq!(ran.status, Some(1));
    assert!(ran.stdout.contains("\"linalg.pack\""), "{}", ran.stdout);
}

#[test]
fn a_failed_round_trip_shows_what_changed() {
    let source =
        "func.func private @f() attributes {map = affine_map<(d0)[s0, s1] -> ((-(s0 + s0 * s1) + s1) + (d0 + s0))>}";
    assert_refused(&["--verify-roundtrip"], source, 1, "+ -(s0 + s0 * s1) + s1)>' comes back as '");
}

#[test]
fn in_the_library_a_marker_or_a_mode_needs_no_switch() {
    let mut options = OptOptions::default();
    options.input_split_marker = Some("// cut".into());
    options.verify_only_expected = true;
    let result = api::opt(&format!("{INVALID}\n// cut\nmodule {{}}"), &Settings::default(), &options).unwrap();
    assert_eq!((result.output.as_str(), result.diagnostics.len()), ("// -----\nmodule {\n}\n\n", 0));
}

fn flags_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.filter_map(|word| word.strip_prefix("--")).filter(|name| name.starts_with(char::is_alphabetic)).collect()
}

#[test]
fn the_docs_list_exactly_the_flags_of_opt() {
    let docs = fs::read_to_string(repository().join("docs/cli.md")).unwrap();
    let section = docs.split("\n## ").find(|section| section.starts_with("Flags of `opt`")).unwrap();
    let help = crease(&["opt", "--help"], "").stdout;
    let passes: Vec<_> = api::passes().into_iter().map(|(name, _)| name).collect();
    let mut taken = flags_in(&help);
    taken.retain(|name| *name != "help" && !passes.contains(name));
    assert_eq!(flags_in(section).difference(&taken).next(), None, "the docs list a flag that opt lacks");
    assert_eq!(taken.difference(&flags_in(&docs)).next(), None, "the docs leave out a flag");
}
