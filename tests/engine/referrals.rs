//! A pass that Crease lacks is refused with the command to run instead.

use crease_core::api::shell::quoted;

use crate::support::{ADDS_ZERO, crease, scratch};

/// The command that the refusal gives, for a file called `a b.mlir`.
fn offered(name: &str, args: &[&str], text: &str) -> String {
    let folder = scratch(name, &[("a b.mlir", text)]);
    let ran = crease(&[args, &[&format!("{folder}/a b.mlir")]].concat(), "");
    assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{args:?} {text}");
    let command = ran.stderr.lines().find_map(|line| line.strip_prefix("  ")).unwrap_or_default();
    command.replace(&format!("'{folder}/a b.mlir'"), "FILE").replace(&folder, "FOLDER")
}

#[test]
fn flags_are_handed_on_in_their_order() {
    let command = |args: &[&str]| offered("referred-flags", args, ADDS_ZERO);
    assert_eq!(
        command(&[
            "explain",
            "-cse",
            "--json",
            "-inline",
            "--fold",
            "--affine-loop-tile=tile-size=8 separate",
            "--cse"
        ]),
        "crease bisect -- mlir-opt --cse --inline --affine-loop-tile='tile-size=8 separate' --cse FILE"
    );
    assert_eq!(command(&["reduce", "--sroa"]), "crease reduce -- mlir-opt --sroa FILE");
    assert_eq!(
        command(&["opt", "--allow-unregistered-dialect", "--pass-pipeline=builtin.module(func.func(cse,sroa))"]),
        "crease bisect -- mlir-opt --allow-unregistered-dialect --pass-pipeline='builtin.module(func.func(cse,sroa))' FILE"
    );
    assert_eq!(command(&["run", "-p", "cse,sroa{a=5%s}"]), "crease bisect -- mlir-opt --cse --sroa='a=5%s' FILE");
    assert_eq!(
        offered("referred-parts", &["explain", "--sroa"], &format!("{ADDS_ZERO}// -----\n{ADDS_ZERO}")),
        "crease bisect -- mlir-opt --split-input-file --sroa FILE"
    );
    assert!(crease(&["explain", "--sroa"], "").stderr.contains("  crease bisect -- mlir-opt --sroa -\n"));
}

#[test]
fn a_run_line_is_handed_on_with_its_own_tool() {
    for (line, expected) in [
        (
            "not iree-opt -split-input-file %s -iree-x=\"a b\" -verify-diagnostics -o %t | FileCheck %s",
            "crease bisect -- iree-opt --split-input-file --iree-x='a b' FILE",
        ),
        ("mlir-opt %s -inline | mlir-opt -cse | mlir-runner", "crease bisect -- mlir-opt --inline --cse FILE"),
        ("mlir-opt %s -inline | mlir-opt -p 'any(cse)'", "crease bisect -- mlir-opt --inline FILE"),
        ("mlir-opt %s -cse | my-opt -lower", "mlir-opt --cse FILE | crease bisect -- my-opt --lower -"),
        ("sed 's/a b/c/' %s | mlir-opt -cse", "sed 's/a b/c/' FILE | crease bisect -- mlir-opt --cse -"),
        ("iree-compile --target=cpu %s -o %t", "crease bisect -- iree-compile --target=cpu FILE"),
        ("mlir-opt %S/other.mlir -cse", "crease bisect -- mlir-opt --cse FOLDER/other.mlir"),
        ("mlir-opt %s -canonicalize=newer=1", "crease bisect -- mlir-opt --canonicalize=newer=1 FILE"),
        ("mlir-opt %s %{passes} -cse", ""),
    ] {
        assert_eq!(offered("referred-lines", &["explain"], &format!("// RUN: {line}\n{ADDS_ZERO}")), expected);
    }
}

#[test]
fn a_reproducer_is_handed_on_with_its_pipeline() {
    let resources = r#"{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(cse,inline)" } } #-}"#;
    let passes = "mlir-opt --pass-pipeline='builtin.module(cse,inline)' FILE";
    for (args, verb) in
        [(&["explain"][..], "bisect"), (&["opt", "--run-reproducer"], "bisect"), (&["reduce"], "reduce")]
    {
        let command = offered("referred-reproducer", args, &format!("{ADDS_ZERO}{resources}"));
        assert_eq!(command, format!("crease {verb} -- {passes}"));
    }
    assert_eq!(crease(&["explain"], format!("{ADDS_ZERO}// CHECK: {resources}")).status, Some(0));
}

#[test]
fn a_misspelt_flag_is_corrected_and_not_handed_on() {
    for (wrong, right) in [("--jsno", "--json"), ("-canonicalise", "--canonicalize"), ("--no-mean", "--no-meaning")] {
        let ran = crease(&["explain", "--inline", wrong], "");
        assert!(ran.stderr.contains(&format!("a similar argument exists: '{right}'")), "{}", ran.stderr);
        assert!(ran.status == Some(2) && !ran.stderr.contains("bisect"));
    }
}

#[test]
#[cfg(unix)]
fn a_shell_reads_a_quoted_word_back() {
    for word in ["", "plain", "it's", "--a=$(b) `c` \"d\"", "-x='", "a\x1b[2J\nb\u{9b}", "~/*?", "!!\\"] {
        let text = quoted(word);
        assert!(!text.contains(char::is_control));
        assert_eq!(
            crate::support::run("bash", &["-c", &format!("printf '<%s>' {text}")], "").stdout,
            format!("<{word}>")
        );
    }
}
