//! What becomes of an op that only another release's verifier accepts, in an input and in a log. tests/relaxations has
//! which release accepts what.

use crease_core::api::page::DiffRow;
use crease_core::api::{self, Report, Severity, Verdict};

use crate::support::{ask, breaks, crease, explained, gaps, log, served, settings};

const SIGN_OF_19: &str = "%sign = bufferization.to_memref %t : memref<4xi32>";
const SIGN_OF_TRUNK: &str = "%sign = memref.alloc() alignment = 8 : memref<i32>";
const PAST_THE_END: &str = "%part = tensor.extract_slice %t[3] [2] [1] : tensor<4xi32> to tensor<2xi32>";
const STEP_OF_BYTES: &str = "%lanes = vector.step : vector<4xi8>";
const SUM_OF_INDICES: &str = "%e = tensor.empty() : tensor<2xindex>
  %sum = linalg.add ins(%e, %e : tensor<2xindex>, tensor<2xindex>) outs(%e : tensor<2xindex>) -> tensor<2xindex>";
const OLD_HEADER: &str = "After CSE (cse)";
const NEW_HEADER: &str = "After CSEPass: cse";

fn with(ops: &[&str]) -> String {
    let body: String = ops.iter().map(|op| format!("  {op}\n")).collect();
    format!("func.func @f(%t: tensor<4xi32>) -> tensor<4xi32> {{\n{body}  return %t : tensor<4xi32>\n}}")
}

fn stepped(text: &str) -> Report {
    api::explain(text, &settings("canonicalize")).unwrap()
}

fn findings(report: &Report) -> Vec<(Severity, &str)> {
    report.diagnostics.iter().filter(|one| one.code != "release").map(|one| (one.severity, &*one.code)).collect()
}

fn release(report: &Report) -> Option<&str> {
    report.release.as_ref().map(|release| &*release.name)
}

#[test]
fn what_only_older_releases_accept_is_an_error_unless_the_text_is_theirs() {
    for op in [PAST_THE_END, SUM_OF_INDICES] {
        for text in [with(&[op]), with(&[SIGN_OF_TRUNK, op])] {
            let ran = crease(&["check"], &text);
            assert_eq!(ran.status, Some(1), "{text}");
            assert!(ran.stderr.contains("note: MLIR 19 or 20 would accept this"), "{}", ran.stderr);
        }
        assert_eq!(crease(&["check"], with(&[op, SIGN_OF_19])).status, Some(0));
    }
}

#[test]
fn an_exempt_op_is_not_rewritten_and_keeps_its_latent_fault() {
    let report = stepped(&with(&[SIGN_OF_19, PAST_THE_END]));
    assert_eq!((report.verdict, report.unchecked_ops), (Verdict::Inconclusive, 1));
    assert_eq!(gaps(&report)[0], (0, "this 'tensor.extract_slice' is valid in MLIR 19, but not in MLIR 22"));
    assert_eq!(findings(&report), [(Severity::Warning, "slice-bounds"), (Severity::Note, "other-rules")]);
    // Only the unused sign is erased.
    assert_eq!(report.steps, 1);
}

#[test]
fn what_trunk_accepts_is_a_warning_and_a_sign_of_it_but_opt_refuses_it() {
    let text = with(&[STEP_OF_BYTES]);
    let report = stepped(&text);
    assert_eq!((report.verdict, release(&report)), (Verdict::Inconclusive, Some("LLVM trunk")));
    assert_eq!(findings(&report), [(Severity::Warning, "other-rules")]);
    assert_eq!(crease(&["opt"], &text).status, Some(1));
    assert_eq!(stepped(&with(&[SIGN_OF_19, STEP_OF_BYTES])).verdict, Verdict::InvalidInput);
}

#[test]
fn an_error_on_an_op_with_a_newer_type_is_not_trusted() {
    let text = |ty: &str| format!("llvm.func @f(%a: {ty}) {{\n  %0 = llvm.fneg %a : {ty}\n  llvm.return\n}}");
    assert_eq!(stepped(&text("!llvm.byte<8>")).verdict, Verdict::Inconclusive);
    assert_eq!(stepped(&text("i8")).verdict, Verdict::InvalidInput);
}

#[test]
fn a_step_that_only_an_older_release_would_accept_is_still_a_break() {
    let text = "func.func @f(%t: tensor<4xi32>, %n: index) -> (tensor<5xi32>, memref<4xi32>) {
  %sign = bufferization.to_memref %t : memref<4xi32>
  %0 = tensor.extract_slice %t[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<5xi32>
  return %1, %sign : tensor<5xi32>, memref<4xi32>
}";
    assert_eq!(breaks(&stepped(text)), [(1, "slice-bounds", None)]);
}

#[test]
fn a_dump_that_the_compiler_accepted_tells_its_release_and_one_that_it_refused_does_not() {
    let [before, after] = [with(&[]), with(&[PAST_THE_END])];
    let accepted = explained(&log(&[("Before CSE (cse)", &before), (OLD_HEADER, &after)]));
    assert_eq!(release(&accepted), Some("MLIR 19 or 20"));
    assert!(accepted.breaks.iter().all(|one| one.kind == api::BreakKind::Meaning));

    let refused = explained(&log(&[("Before CSE (cse)", &before), ("After CSE Failed (cse)", &after)]));
    assert_eq!((breaks(&refused)[0], release(&refused)), ((2, "pass-failed", None), None));

    // The headers are not those of the only release that accepts it.
    let planted = explained(&log(&[
        (OLD_HEADER, &with(&["%lanes = vector.step : vector<4xindex>"])),
        (OLD_HEADER, &with(&[STEP_OF_BYTES])),
    ]));
    assert_eq!(breaks(&planted), [(2, "slot-type", None)]);
}

#[test]
fn an_exempt_op_in_a_log_is_run() {
    let counting = |op: &str| {
        format!("func.func @f() -> vector<4xi8> {{\n  %0 = {op} : vector<4xi8>\n  return %0 : vector<4xi8>\n}}")
    };
    let verdict = |folded: &str| {
        let dumps = [counting("vector.step"), counting(&format!("arith.constant dense<{folded}>"))];
        explained(&log(&[("Before CSEPass: cse", &dumps[0]), (NEW_HEADER, &dumps[1])])).verdict
    };
    assert_eq!([verdict("[0, 1, 2, 3]"), verdict("[0, 1, 2, 4]")], [Verdict::Ok, Verdict::Broken]);
}

#[test]
fn a_newer_op_in_a_log_is_unchecked_for_that_reason() {
    let newer = with(&["%half = arith.constant 1.0 : f16", "%other = arith.convertf %half : f16 to bf16"]);
    let report = explained(&log(&[("Before CSEPass: cse", &with(&[])), (NEW_HEADER, &newer)]));
    assert_eq!(
        (report.verdict, gaps(&report)[0]),
        (Verdict::Inconclusive, (2, "'arith.convertf' is newer than MLIR 22"))
    );
}

#[test]
fn a_stricter_release_breaks_where_it_falls_back_on_generic_syntax() {
    // Trunk asks a masked load for a stride of 1.
    let custom = "func.func @f(%m: memref<8xi32, strided<[2]>>, %i: index, %on: vector<4xi1>, %v: vector<4xi32>) {
  %0 = vector.maskedload %m[%i], %on, %v : memref<8xi32, strided<[2]>>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}";
    let generic = crease(&["opt", "--mlir-print-op-generic"], custom).stdout;
    let before = crease(&["opt", "--cse"], custom).stdout;
    let report = explained(&log(&[("Before CSEPass: cse", &before), (NEW_HEADER, &generic)]));
    assert_eq!(breaks(&report), [(2, "rejected", None)]);
}

#[test]
fn both_sides_of_a_diff_have_the_spelling_of_the_log() {
    let custom = format!("module {{\n{}\n}}", with(&[SIGN_OF_TRUNK]));
    let reference = with(&["%sign = memref.alloc() {alignment = 16} : memref<i32>"]);
    let generic = crease(&["opt", "--mlir-print-op-generic"], &reference).stdout;
    for (before, after) in [(&custom, &generic), (&generic, &custom)] {
        let (mut server, _) = served(&log(&[("Before CSE (cse)", before), (OLD_HEADER, after)]), settings(""));
        let diff = ask!(server, Diff { from: 1, to: 2, unified: true, expanded: vec![], offset: 0, limit: 50 });
        let mut changed = 0;
        for row in diff.rows {
            if let DiffRow::Changed { before, after } = row {
                let line = before.or(after).unwrap().text;
                assert!(line.contains("memref.alloc() alignment = "), "{line}");
                changed += 1;
            }
        }
        assert_eq!(changed, 2);
    }
}

#[test]
fn a_generic_dump_does_not_show_that_a_verifier_passed_it() {
    let dump = |when, alignment| {
        format!(
            r#"// -----// IR Dump {when} Align (align) //----- //
"builtin.module"() ({{
  "func.func"() <{{function_type = () -> (), sym_name = "f"}}> ({{
    %0 = "memref.alloc"() <{{alignment = {alignment} : i64, operandSegmentSizes = array<i32: 0, 0>}}> : () -> memref<4xf32>
    "func.return"() : () -> ()
  }}) : () -> ()
}}) : () -> ()
"#
        )
    };
    let ran = crease(&["explain"], dump("Before", 8) + &dump("After", 12));
    assert!(ran.status == Some(4) && ran.stdout.contains("the log does not show its release"), "{}", ran.stdout);
}
