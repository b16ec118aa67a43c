//! The command line's contract: flags, exit statuses, JSON and diagnostics.

use std::fs;

use serde_json::{Value, json};

use crate::support::{CREASE, crease, example, run};

const ADD_ZERO: &str = "func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}
";

fn report(args: &[&str], input: &str) -> (Option<i32>, Value) {
    let ran = crease(&[args, &["--json", "-"]].concat(), input);
    (ran.status, serde_json::from_str(&ran.stdout).unwrap())
}

fn breaks(report: &Value) -> Vec<Value> {
    let brief = |one: &Value| json!([one["kind"], one["rule"], one["op"], one["line"], one["healed_at"]]);
    report["breaks"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn the_zero_tile_example_breaks_three_times_and_never_under_fixed() {
    let (status, found) = report(&["explain", "--canonicalize"], &example("10-zero-tile"));
    assert_eq!((status, &found["version"], &found["verdict"]), (Some(3), &json!(1), &json!("broken")));
    let expected =
        [("invalid", "fold(arith.subi)"), ("invalid", "FoldTensorCastPackOp"), ("crash", "canonicalize(linalg.pack)")];
    assert_eq!(breaks(&found), expected.map(|(kind, rule)| json!([kind, rule, "linalg.pack", 5, null])));
    let (status, found) =
        report(&["explain", "--canonicalize", "--behavior=fixed", "--strict"], &example("10-zero-tile"));
    assert_eq!((status, breaks(&found)), (Some(0), vec![]));
}

#[test]
fn a_constant_zero_tile_is_valid_input_to_local_verifiers() {
    let source = example("11-constant-zero-tile");
    assert_eq!(report(&["explain", "--canonicalize"], &source).0, Some(1));
    let (status, found) = report(&["explain", "--canonicalize", "--fix=nonlocal-verifiers"], &source);
    assert_eq!((status, &found["breaks"][0]["rule"]), (Some(3), &json!("FoldTensorCastPackOp")));
}

#[test]
fn explain_says_when_it_was_given_no_pass() {
    let told = |args: &[&str]| crease(args, ADD_ZERO).stdout;
    assert_eq!(told(&["explain"]), "No break in 0 steps.\nNo pass was given. Name one, such as --canonicalize.\n");
    assert_eq!(told(&["explain", "--cse"]), "No break in 0 steps.\n");
}

#[test]
fn explain_shows_a_person_the_rule_the_diff_and_the_error() {
    let told = crease(&["explain", "-canonicalize"], example("10-zero-tile")).stdout;
    for expected in [
        ": fold(arith.subi) on 'arith.subi'",
        "\n-     %t = arith.subi",
        "\n+     %t = arith.constant 0",
        "\n<stdin>:5:8: error: ",
    ] {
        assert!(told.contains(expected), "no {expected:?} in\n{told}");
    }
    assert!(!told.contains('\x1b'));
}

#[test]
fn opt_fails_where_the_reference_dies_and_warns_of_the_defect() {
    let ran = crease(&["opt", "--canonicalize"], example("10-zero-tile"));
    assert_eq!((ran.status, &*ran.stdout), (Some(1), ""));
    assert!(ran.stderr.contains(": warning: ") && ran.stderr.contains("error: mlir-opt would die"), "{}", ran.stderr);
}

#[test]
fn check_reports_every_error_with_its_line_and_notes() {
    let source = "func.func @f(%a: i32) -> f32 {\n  %b = arith.addf %a, %a : i32\n  return %b : i32\n}";
    let (status, found) = report(&["check"], source);
    assert_eq!((status, &found["verdict"], &found["ops"]), (Some(1), &json!("invalid-input"), &json!(4)));
    assert_eq!(found["diagnostics"].as_array().unwrap().iter().map(|one| &one["line"]).collect::<Vec<_>>(), [2, 3]);
    let expected = "<stdin>:3:3: error: this returns (i32), but the function is declared to return (f32)
  return %b : i32
  ^~~~~~
<stdin>:2:3: note: the i32 is defined here";
    assert!(crease(&["check"], source).stderr.contains(expected));
}

#[test]
fn wrong_usage_exits_with_2_and_names_what_is_wrong() {
    let cases = [
        ("--inline", "--inline"),
        ("--pass-pipeline=builtin.module(inline)", "no pass 'inline'"),
        ("--canonicalize=top-dwn=0", "did you mean 'top-down'"),
        ("--canonicalize=disable-patterns=NoSuchPattern", "no rule 'NoSuchPattern'"),
        ("--fix=nothing", "no defect 'nothing'"),
    ];
    for (flag, message) in cases {
        let ran = crease(&["opt", flag], ADD_ZERO);
        assert!(ran.status == Some(2) && ran.stderr.contains(message), "{flag}: {}", ran.stderr);
    }
}

#[test]
fn two_dashes_lead_to_a_file_or_to_a_command() {
    for verb in ["explain", "reduce"] {
        let ran = crease(&[verb, "--canonicalize", "--", "-"], crate::support::example("10-zero-tile"));
        assert!(ran.stdout.contains("linalg.pack"), "{}", ran.stderr);
    }
    for (args, words) in [
        (&["bisect", "my-opt", "--cse"][..], "the compiler and its flags go after --"),
        (&["bisect", "--timeout", "0", "--", "my-opt"], "a number of seconds above 0"),
        (&["reduce", "--cse", "--", "my-opt", "in.mlir"], "the passes belong in the command"),
        (&["reduce", "in.mlir", "--", "my-opt", "--cse"], "the input belongs in the command"),
    ] {
        let ran = crease(args, "");
        assert!(ran.status == Some(2) && ran.stderr.contains(words), "{args:?}: {}", ran.stderr);
    }
}

#[test]
fn a_fold_can_be_disabled() {
    assert!(!crease(&["opt", "--canonicalize"], ADD_ZERO).stdout.contains("addi"));
    assert!(crease(&["opt", "--canonicalize=disable-patterns=fold(arith.addi)"], ADD_ZERO).stdout.contains("addi"));
}

#[test]
fn dumps_go_to_standard_error() {
    let args = [
        "opt",
        "-pass-pipeline=builtin.module(func.func(canonicalize))",
        "-mlir-print-ir-after-all",
        "-mlir-disable-threading",
    ];
    let expected = "// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @f(%arg0: i32) -> i32 {
  return %arg0 : i32
}

";
    assert_eq!(crease(&args, ADD_ZERO).stderr, expected);
    assert!(
        crease(&["opt", "--cse", "--mlir-print-ir-before-all"], ADD_ZERO)
            .stderr
            .starts_with("// -----// IR Dump Before CSE")
    );
}

#[test]
fn expected_errors_are_held_to_their_lines() {
    let source = |comment: &str| format!("{ADD_ZERO}// -----\n{comment}\nfunc.func @g() -> i32 {{ return }}\n");
    let status = |comment| crease(&["opt", "--split-input-file", "--verify-diagnostics"], source(comment)).status;
    assert_eq!(status("// expected-error @+1 {{any wording}}"), Some(0));
    assert_eq!(status("// expected-error @below {{any wording}}"), Some(0));
    assert_eq!(status("// expected-error {{any wording}}"), Some(1));
    assert_eq!(status("// expected-warning @+1 {{any wording}}"), Some(1));
    assert_eq!(status(""), Some(1));
}

#[test]
fn the_module_of_a_later_part_is_located_at_its_marker() {
    let source = format!("{ADD_ZERO}// -----\n{ADD_ZERO}");
    let printed = crease(&["opt", "--split-input-file", "--mlir-print-debuginfo"], source).stdout;
    let modules: Vec<_> = printed.lines().filter(|line| line.starts_with("#loc = ")).collect();
    assert_eq!(modules, [r#"#loc = loc("<stdin>":0:0)"#, r#"#loc = loc("<stdin>":6:9)"#]);
}

#[test]
fn a_failed_run_leaves_the_output_file_as_it_was() {
    let path = format!("{}/output.mlir", env!("CARGO_TARGET_TMPDIR"));
    assert_eq!(crease(&["opt", "-o", &path], ADD_ZERO).status, Some(0));
    let written = fs::read_to_string(&path).unwrap();
    assert_eq!(written, crease(&["opt"], ADD_ZERO).stdout);
    assert_eq!(crease(&["opt", "-o", &path], "nonsense").status, Some(1));
    assert_eq!(fs::read_to_string(&path).unwrap(), written);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_halfway_leaves_the_output_file_as_it_was() {
    let path = format!("{}/kept.mlir", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, "kept").unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" opt -o "$1""#;
    let ran = run("sh", &["-c", script, CREASE, &path], "module {}\n".repeat(1000));
    assert!(ran.status == Some(1) && ran.stderr.contains("cannot write the output"), "{}", ran.stderr);
    assert_eq!(fs::read_to_string(&path).unwrap(), "kept");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_none() {
    let shell = |script: &str, input: &str| run("bash", &["-o", "pipefail", "-c", script, CREASE], input);
    for words in ["opt -o /dev/full", "opt >/dev/full", "check >/dev/full", "explain --json >/dev/full"] {
        let ran = shell(&format!(r#""$0" {words}"#), ADD_ZERO);
        assert!(ran.status == Some(1) && ran.stderr.contains("cannot write the output"), "{words}: {}", ran.stderr);
    }
    assert_eq!(shell(r#""$0" check 2>/dev/full"#, "nonsense").status, Some(1));
    let ran = shell(r#""$0" opt | head -c 1"#, &"module {}\n".repeat(20_000));
    assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (Some(0), "m", ""));
}

#[test]
fn a_missing_file_is_named() {
    let ran = crease(&["check", "no-such-file.mlir"], "");
    assert!(ran.status == Some(1) && ran.stderr.contains("cannot read no-such-file.mlir"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    assert!(!crease(&["check"], "module attributes {a.b = \"\x1b[2J\" oops}").stderr.contains('\x1b'));
}

#[test]
fn a_number_in_a_pass_option_may_have_any_radix_that_llvm_reads() {
    let source = "func.func @f(%a: i8) -> i8 {\n  %r = arith.subi %a, %a : i8\n  return %r : i8\n}";
    let opt = |limit: &str| crease(&["opt", &format!("--canonicalize=max-iterations={limit}")], source);
    for (limit, folds) in [("0x1F", true), ("0b1", true), ("0o7", true), ("-0x1", true), ("0X0", false), ("00", false)]
    {
        assert_eq!(opt(limit).stdout.contains("arith.constant"), folds, "{limit}");
    }
    for limit in ["08", "+3", "0x", "0x-1", "0x8000000000000000"] {
        assert!(opt(limit).stderr.contains("is not a whole number"), "{limit}");
    }
}
