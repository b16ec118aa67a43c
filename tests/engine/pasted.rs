//! Text as people save and paste it gives the result of the clean text, at the user's own lines.

use serde_json::Value;

use crate::support::{crease, example, listing};

/// The rule and line of each break.
fn breaks(input: impl AsRef<[u8]>) -> Vec<(String, u64)> {
    let ran = crease(&["explain", "--canonicalize", "--json"], input);
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let brief = |one: &Value| (one["rule"].as_str().unwrap().into(), one["line"].as_u64().unwrap());
    report["breaks"].as_array().unwrap().iter().map(brief).collect()
}

fn assert_reads_as_clean(input: impl AsRef<[u8]>, lines_before: u64) {
    let clean = breaks(example("10-zero-tile"));
    assert_eq!(clean.len(), 3);
    assert_eq!(breaks(input), Vec::from_iter(clean.into_iter().map(|(rule, line)| (rule, line + lines_before))));
}

#[test]
fn encodings_and_line_ends_make_no_difference_even_to_opt() {
    let clean = example("10-zero-tile");
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let inputs: [Vec<u8>; 4] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        clean.replace(' ', "\u{a0}").into(),
    ];
    for input in inputs {
        assert_eq!(crease(&["opt"], &input).stdout, crease(&["opt"], &clean).stdout);
        assert_reads_as_clean(input, 0);
    }
}

#[test]
fn fences_and_quotes_are_looked_past() {
    let clean = example("10-zero-tile");
    let quoted = |text: &str, mark: &str| text.lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
    assert_reads_as_clean(format!("```mlir\n{clean}```"), 1);
    assert_reads_as_clean(format!("Größe → 0?\n```sh\nmlir-opt a.mlir\n```\n```mlir\n{clean}```\nThanks!"), 5);
    assert_reads_as_clean(format!("{clean}```\n"), 0);
    assert_reads_as_clean(quoted(&clean, "> "), 0);
    assert_reads_as_clean(format!("A <a@example.org> wrote:\n{}\nAny idea?", quoted(&clean, "> > ")), 1);
    assert_reads_as_clean(quoted(&format!("See:\n```\n{clean}```\n"), "> ").replace('\n', "\r\n"), 2);
}

#[test]
fn a_bracket_at_the_start_of_a_line_is_no_quote() {
    let source = "#map = affine_map<\n  (d0) -> (d0)\n>\nfunc.func private @f() attributes {map = #map}";
    assert!(listing(source, "").contains("@f"));
}

#[test]
fn a_second_block_is_not_dropped_in_silence() {
    let ran = crease(&["check"], "```mlir\nmodule {}\n```\n```mlir\nmodule {}\n```");
    assert!(ran.stderr.starts_with("<stdin>:4:1: warning: only the first fenced block was read"), "{}", ran.stderr);
}

#[test]
fn a_fragment_is_wrapped_in_a_function() {
    let fragment = "%sum = arith.addi %a, %b : i32\n%unused = arith.sitofp %sum : i32 to f32";
    assert!(listing(fragment, "canonicalize").contains("func.func @fragment(%a: i32, %b: i32) -> f32 {"));
    assert!(listing(&format!("{fragment}\nreturn %sum : i32"), "").contains("%b: i32) -> i32 {"));
    let ran = crease(&["check"], fragment);
    assert_eq!(ran.status, Some(0));
    assert!(
        ran.stderr
            .starts_with("<stdin>:1:8: note: this is a fragment, so it was wrapped in a function that takes %a, %b")
    );
    assert_eq!(crease(&["opt"], fragment).status, Some(1));
}

#[test]
fn an_undefined_value_in_a_function_stays_an_error() {
    let ran = crease(&["check"], "func.func @f() -> i32 {\n  return %a : i32\n}");
    assert!(ran.stderr.starts_with("<stdin>:2:10: error: %a is not defined"), "{}", ran.stderr);
}

#[test]
fn a_message_names_the_cause() {
    let cases: [(&[u8], &str); 9] = [
        (b"\x1b[32mmodule\x1b[0m {}", "colour code"),
        ("module attributes {a.b = “c”} {}".as_bytes(), "curly quote"),
        (b"func.func @f() {\n  ...\n}", "left out"),
        (b"ML\xefR\x0dMLIR22.1.8\0\x01", "bytecode"),
        (b"func @f() { return }", "today it is 'func.func'"),
        (b"%p = tensor.pack %a inner_dims_pos = [0]", "today it is 'linalg.pack'"),
        (b"%c = \"tosa.const\"() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>", "the attribute is 'values'"),
        (b"%r = tosa.reshape %a {new_shape = array<i64: 2>} : (tensor<2xi8>) -> tensor<2xi8>", "tosa.const_shape"),
        (
            b"%r = \"tosa.reshape\"(%a) <{new_shape = array<i64: 2>}> : (tensor<2xi8>) -> tensor<2xi8>",
            "tosa.const_shape",
        ),
    ];
    for (input, cause) in cases {
        for verb in ["check", "explain"] {
            let ran = crease(&[verb], input);
            assert!(ran.status == Some(1) && ran.stderr.lines().next().unwrap().contains(cause), "{}", ran.stderr);
        }
    }
}
