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

const CRASH: &str = "PLEASE submit a bug report to the makers.\nStack dump:\n0.\tProgram arguments: my-opt in.mlir\n \
                     #0 0x55d5 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int)\nSegmentation fault (core dumped)\n";
const ERROR: &str = "in.mlir:4:8: error: 'acme.op' op is unhappy\n  %p = acme.op {\n       ^\n\
                     in.mlir:4:8: note: see current operation: \n%0 = \"acme.op\"() ({\n  \"acme.end\"() : () -> ()\n}) : () -> i1\n";

#[test]
fn ir_may_share_a_line_with_its_fence() {
    let clean = example("10-zero-tile");
    for opening in ["```", "```mlir ", "Look: ```"] {
        assert_reads_as_clean(format!("{opening}{}```", clean.trim_end()), 0);
    }
}

#[test]
fn a_whole_issue_is_read_for_its_ir() {
    let clean = example("10-zero-tile");
    let code = "```cpp\nrewriter.replaceOp(op, x);\n```\n";
    assert_reads_as_clean(
        format!("Run\n```\nmy-opt in.mlir\n```\non\n```\n{clean}```\n{code}It says:\n```\n{CRASH}```\n"),
        6,
    );
    assert_reads_as_clean(format!("```\n{ERROR}```\nfor\n```llvm\n$ cat in.mlir\n{clean}```"), 12);
    assert_reads_as_clean(format!("```\n{ERROR}```\nfor\n{clean}\nThanks."), 10);
}

#[test]
fn what_a_terminal_shows_around_ir_is_looked_past() {
    let clean = example("10-zero-tile");
    let prompts = ["$ cat in.mlir\n", "(venv) me@box:~/src$ cat in.mlir\n", "PS C:\\src> type in.mlir\n", "% cat a\n"];
    for output in prompts.into_iter().chain([ERROR, CRASH]) {
        assert_reads_as_clean(format!("{output}{clean}"), output.lines().count() as u64);
        assert_reads_as_clean(format!("{clean}{output}"), 0);
    }
}

#[test]
fn line_numbers_are_looked_past() {
    let styles: [fn(usize, &str) -> String; 4] = [
        |number, line| format!("{number:>6}\t{line}\n"),
        |number, line| format!("{number}:{line}\n"),
        |number, line| format!("{:>4} │ {line}\n", number + 97),
        |number, line| format!("{number} {line}\n"),
    ];
    for style in styles {
        assert_reads_as_clean(
            (1..).zip(example("10-zero-tile").lines()).map(|it| style(it.0, it.1)).collect::<String>(),
            0,
        );
    }
    let literal = "func.func @f() -> tensor<2xi8> {\n%c = arith.constant dense<[\n1 ,\n2 ]> : tensor<2xi8>\nreturn %c : tensor<2xi8>\n}";
    assert!(listing(literal, "").contains("dense<[1, 2]>"));
}

#[test]
fn each_block_and_each_split_is_an_input_of_its_own() {
    let (sound, broken) = ("#m = affine_map<(i) -> (i)>\nfunc.func private @other()\n", example("10-zero-tile"));
    assert_reads_as_clean(format!("```mlir\n{sound}```\nand\n```\n{broken}```"), 6);
    assert_reads_as_clean(format!("// RUN: x\n// -----\n{sound}// -----\n{sound}// -----\n{broken}"), 8);
    assert_eq!(crease(&["check"], format!("{sound}// -----\n{sound}")).status, Some(0));
    assert_eq!(crease(&["check"], format!("{sound}// -----\n{sound}{sound}")).status, Some(1));
    let twice = format!("{broken}// -----\n{broken}");
    let told = crease(&["explain", "--canonicalize"], &twice).stdout;
    assert!(told.contains("Step 9 in part 2: ") && told.contains("6 breaks in 12 steps"), "{told}");
    assert_eq!(crease(&["reduce", "--canonicalize"], format!("{sound}// -----\n{broken}")).status, Some(0));
}

#[test]
fn a_misspelt_dialect_gets_a_suggestion() {
    let with = |op: &str| format!("func.func @f(%a: i32) {{\n  %0 = {op} %a, %a : i32\n  return\n}}");
    assert!(crease(&["check"], with("arth.addi")).stderr.contains("did you mean 'arith.addi'?"));
    assert_eq!(crease(&["explain", "--canonicalize"], with("arth.addi")).status, Some(4));
    assert_eq!(crease(&["check"], with("acme.addi")).stderr, "");
}

#[test]
fn no_raw_bytes_are_shown() {
    for input in [&b"\x1f\x8b\x08\0\xff\x03"[..], b"ML\xefR\x0dMLIR22.1.8\0\x01"] {
        let ran = crease(&["explain"], input);
        assert!(ran.status == Some(1) && ran.stderr.lines().count() == 1 && ran.stderr.is_ascii(), "{}", ran.stderr);
    }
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
    let cases: [(&[u8], &str); 12] = [
        (b"\x1f\x8b\x08\0\0", "gzip"),
        (b"'module {\\n}\\n'", "escaped"),
        (b"\"func.func @f() {\\n  return\\n}\"", "escaped"),
        (b"// -----// IR Dump After CSE (cse) //----- //\\nmodule {\\n}\\n", "escaped"),
        (b"a.mlir:2:3: error: no good\n  acme.op @a = <[]>\n  ^\n", "a compiler's message, not IR"),
        (b"Try\n```\nmy-opt a.mlir\n```\n", "holds no IR"),
        (b"\x1b[32mmodule\x1b[0m {}", "colour code"),
        ("module attributes {a.b = “c”} {}".as_bytes(), "curly quote"),
        (b"func.func @f() {\n  ...\n}", "left out"),
        (b"ML\xefR\x0dMLIR22.1.8\0\x01", "bytecode"),
        (b"func @f() { return }", "today it is 'func.func'"),
        (b"%p = linalg.init_tensor [4] : tensor<4xf32>", "today it is 'tensor.empty'"),
    ];
    for (input, cause) in cases {
        for verb in ["check", "explain"] {
            let ran = crease(&[verb], input);
            assert!(ran.status == Some(1) && ran.stderr.lines().next().unwrap().contains(cause), "{}", ran.stderr);
        }
    }
}
