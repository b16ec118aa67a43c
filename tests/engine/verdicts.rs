//! What was not checked is listed with its reason, and is never an all-clear.

use crease_core::api::page::{Health, Server};
use crease_core::api::{self, MeaningOutcome, Report, Verdict};

use crate::support::{
    DOUBLE, SHIFT, SQUARE, across, ask, assert_suspect, breaks, crease, edited, example, explained, function, gaps,
    log, served, settings, without_proofs,
};

#[track_caller]
fn assert_unchecked(report: &Report, step: u32, words: &str) {
    let [(at, summary)] = gaps(report)[..] else { panic!("{report:?}") };
    assert!(report.verdict == Verdict::Inconclusive && at == step && summary.contains(words), "{report:?}");
}

fn canonicalized(source: &str) -> Report {
    api::explain(source, &settings("canonicalize")).unwrap()
}

/// It cannot be run, as a run has no coroutines.
const LLVM: &str = "llvm.func @f(%a: i32, %b: i32) -> i32 {
  %size = llvm.intr.coro.size : i32
  %0 = llvm.sub %a, %b : i32
  llvm.return %0 : i32
}";

#[test]
fn the_headline_says_what_is_known_and_what_to_do() {
    let [double, shift] = [DOUBLE, SHIFT].map(|body| format!("module {{\n{}\n{LLVM}\n}}", function("g", body)));
    let swapped = shift.replace("%a, %b : i32", "%b, %a : i32");
    let dumps = [
        ("After A (a)", &*double),
        ("After B (b)", &shift),
        ("After C (c)", &double),
        ("After D (d)", &swapped),
        ("After E (e)", &shift),
    ];
    let ran = crease(&["explain"], log(&dumps));
    let expected = "Inconclusive. Passes 2 to 3 keep the results. \
                    Not checked: pass 1 (the log lacks its input), \
                    passes 4 to 5 (Crease cannot run 'llvm.intr.coro.size': it does not know what the op does).\n  \
                    pass 1: a\n    the log lacks its input. Put the input before the log, or add --mlir-print-ir-before-all.\n  \
                    passes 4 to 5: d and e, in @f\n";
    assert!(ran.status == Some(4) && ran.stdout.starts_with(expected), "{}", ran.stdout);
    assert!(!ran.stdout.contains("No break"));
}

#[test]
fn a_dump_before_a_pass_is_not_said_to_keep_anything() {
    let swapped = LLVM.replace("%a, %b : i32", "%b, %a : i32");
    let dumps = [("Before A", LLVM), ("After A", &swapped), ("Before B", &swapped), ("After B", &swapped)];
    let told = crease(&["explain"], log(&dumps)).stdout;
    assert!(told.starts_with("Inconclusive. Step 4 keeps the results. Not checked: step 2 ("), "{told}");
}

#[test]
fn a_complete_log_of_sound_passes_is_ok() {
    let report = across(&function("f", DOUBLE), &function("f", SHIFT));
    assert_eq!((report.verdict, gaps(&report)), (Verdict::Ok, vec![]));
}

#[test]
fn all_functions_under_a_header_count_though_no_module_is_around_them() {
    let state = |body: &str| format!("func.func private @g()\n\n{}", function("f", body));
    let before = state("  return %arg0 : i32");
    let after = state("  %0 = arith.addi %arg0, %arg0 : i32\n  return %0 : i32");
    let report = explained(&log(&[("Before A (a)", &before), ("After A (a)", &after)]));
    assert_eq!(breaks(&report), [(2, "meaning", None)]);
}

#[test]
fn gaps_stay_listed_beside_a_break() {
    let report = explained(&log(&[("After A", &function("f", DOUBLE)), ("After B", &function("f", SQUARE))]));
    assert_eq!((report.verdict, gaps(&report)), (Verdict::Broken, vec![(1, "the log lacks its input")]));
}

#[test]
fn every_kind_of_function_is_accounted_for() {
    let foreign = |op: &str| {
        format!("{op}.func public @f(%a: i32, %b: i32) {{\n  %0 = arith.subi %a, %b : i32\n  {op}.return %0 : i32\n}}")
    };
    let nested = format!("acme.executable @e {{\n{}\n}}", foreign("acme"));
    for (ir, op) in [
        (LLVM.into(), "llvm.intr.coro.size"),
        (foreign("util"), "util.func"),
        (foreign("tt"), "tt.func"),
        (nested, "acme.func"),
    ] {
        let report = edited(&ir, "%a, %b : i32", "%b, %a : i32");
        assert_unchecked(&report, 2, op);
        assert_eq!((report.unchecked[0].function.as_deref(), &*report.unchecked[0].rule), (Some("f"), "mine"));
    }
    assert_unchecked(&edited("util.initializer {\n  acme.set 1\n}", "1", "2"), 2, "util.initializer");
    let dead = LLVM.replace("llvm.return %0", "llvm.return %a");
    assert_unchecked(&canonicalized(&dead), 1, "llvm.intr.coro.size");
    assert_eq!(crease(&["explain", "--canonicalize", "--no-meaning"], dead).status, Some(0));
}

#[test]
fn a_function_that_cannot_be_held_to_its_past_is_unchecked() {
    let double = function("f", DOUBLE);
    assert_unchecked(&edited(&double, "i32", "i64"), 2, "type changed");
    assert_unchecked(&edited(&double, "@f", "@g"), 2, "gone");
    assert_unchecked(&edited(&double.replace("@f", "private @f"), "addi", "muli"), 2, "private");
    assert_eq!(across(&double.replace("@f", "private @f"), "").verdict, Verdict::Ok);
    assert_unchecked(
        &edited("%0 = arith.constant 1 : i32\n%1 = arith.addi %0, %0 : i32", "addi", "muli"),
        2,
        "outside",
    );
}

#[test]
fn a_private_function_is_covered_only_if_all_its_callers_are_compared() {
    let caller = |name, rest: &str| {
        function(
            name,
            &format!("  %c = arith.constant 2 : i32\n  %0 = call @p(%c) : (i32) -> i32\n{rest}  return %0 : i32"),
        )
    };
    let ir = function("p", DOUBLE).replace("@p", "private @p") + "\n" + &caller("f", "");
    assert_eq!(edited(&ir, "addi", "muli").verdict, Verdict::Ok);
    assert_unchecked(
        &edited(&(ir + "\n" + &caller("g", "  %size = llvm.intr.coro.size : i32\n")), "addi", "muli"),
        2,
        "private",
    );
}

#[test]
fn a_changed_global_counts_against_its_users() {
    let ir = |rest: &str| {
        let body = format!(
            "  %g = memref.get_global @g : memref<i32>\n  %0 = memref.load %g[] : memref<i32>\n{rest}  return %0 : i32"
        );
        format!("memref.global @g : memref<i32> = dense<1>\n{}", function("f", &body))
    };
    assert_eq!(breaks(&edited(&ir(""), "dense<1>", "dense<2>")), [(2, "meaning", None)]);
    assert_suspect(&edited(&ir("  acme.log %0\n"), "dense<1>", "dense<2>"), 2, "operand 0 of 'acme.log'");
}

#[test]
fn a_dropped_store_to_a_global_or_a_dropped_assertion_is_a_break() {
    let store = "  %g = memref.get_global @g : memref<i32>\n  memref.store %arg0, %g[] : memref<i32>\n";
    let assertion = "  %c = arith.trunci %arg0 : i32 to i1\n  cf.assert %c, \"odd\"\n";
    for lines in [store, assertion] {
        let ir = format!("memref.global @g : memref<i32> = dense<1>\n{}", function("f", &format!("{lines}{DOUBLE}")));
        assert_eq!(breaks(&edited(&ir, lines, "")), [(2, "meaning", None)], "{lines}");
        assert_eq!(edited(&ir, DOUBLE, SHIFT).verdict, Verdict::Ok, "{lines}");
    }
}

#[test]
fn a_missing_or_unreadable_state_is_unchecked() {
    let (double, odd) = (function("f", DOUBLE), function("f", DOUBLE).replace("i32 {", "i32 {\n  ) :"));
    assert_unchecked(&explained(&log(&[("Before A", &double), ("Before B", &double)])), 2, "ends before the result");
    let report = explained(&log(&[("Before A", &double), ("After A", &odd), ("After B", &odd), ("After C", &double)]));
    let steps: Vec<_> =
        gaps(&report).into_iter().filter(|gap| gap.1.contains("cannot read")).map(|gap| gap.0).collect();
    assert_eq!((report.verdict, steps), (Verdict::Inconclusive, vec![2, 3, 4]));
    let module = format!("module {{\n{double}\n{LLVM}\n}}").replace("llvm.func @f", "llvm.func @g");
    assert_unchecked(&explained(&log(&[("Before A", &double), ("After B", &module)])), 2, "lacks its input");
    let elided = function("f", &format!("  %w = arith.constant dense_resource<__elided__> : tensor<9xi8>\n{DOUBLE}"));
    assert_unchecked(&across(&elided, &elided), 2, "elided");
}

/// As [`edited`], but without the proofs, which may close the gap.
fn only_tested(ir: &str, from: &str, to: &str) -> Report {
    let log = log(&[("Before Mine (mine)", ir), ("After Mine (mine)", &ir.replace(from, to))]);
    api::explain(&log, &without_proofs("")).unwrap()
}

#[test]
fn empty_and_poison_results_are_no_evidence() {
    let empty = "func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  %none = arith.constant 0 : index
  %t = tensor.extract_slice %a[0] [%none] [1] : tensor<?xf32> to tensor<?xf32>
  %0 = arith.addf %t, %t : tensor<?xf32>
  return %0 : tensor<?xf32>
}";
    let report = edited(empty, "addf", "subf");
    assert_unchecked(&report, 2, "empty");
    assert_eq!(report.meaning.unwrap()[0].outcome, MeaningOutcome::NotChecked);
    let poison = function("f", "  %p = ub.poison : i32\n  %0 = arith.addi %p, %arg0 : i32\n  return %0 : i32");
    let report = only_tested(&poison, "addi", "subi");
    assert_unchecked(&report, 2, "poison");
    assert!(!report.unchecked[0].reason.contains("fuel"), "{report:?}");
}

#[test]
fn a_branch_that_cannot_be_run_is_not_covered_by_one_that_can() {
    let source = "func.func @f(%c: i1, %a: i32) -> i32 {
  scf.if %c {
    %zero = arith.subi %a, %a : i32
    %size = llvm.intr.coro.size : i32
    vector.print %zero : i32
    vector.print %size : i32
  }
  return %a : i32
}";
    assert_unchecked(&canonicalized(source), 1, "llvm.intr.coro.size");
}

#[test]
fn only_a_function_that_is_sure_to_fault_has_nothing_to_keep() {
    let dividing =
        |divisor: &str| function("f", &format!("{divisor}\n  %0 = arith.divui %arg0, %d : i32\n  return %0 : i32"));
    assert_eq!(edited(&dividing("  %d = arith.subi %arg0, %arg0 : i32"), "divui", "divsi").verdict, Verdict::Ok);
    let rare = "  %s = arith.muli %arg0, %arg0 : i32\n  %k = arith.constant 1522756 : i32\n  \
                %e = arith.cmpi eq, %s, %k : i32\n  %d = arith.extui %e : i1 to i32";
    assert_unchecked(&only_tested(&dividing(rare), "divui", "divsi"), 2, "faults on every input that was tried");
}

#[test]
fn a_loop_that_is_made_parallel_must_not_depend_on_its_order() {
    let ir = |distance| {
        let body = format!(
            "%v = affine.load %m[%i - {distance}] : memref<8xi8>\n%w = arith.addi %v, %v : i8\naffine.store %w, %m[%i] : memref<8xi8>"
        );
        format!("func.func @f(%m: memref<8xi8>) {{\naffine.for %i = 1 to 8 {{\n{body}\n}}\nreturn\n}}")
    };
    let parallelized = |distance| edited(&ir(distance), "for %i = 1 to 8", "parallel (%i) = (1) to (8)");
    assert_eq!(parallelized(0).verdict, Verdict::Ok);
    let racing = parallelized(1);
    assert_eq!(breaks(&racing), [(2, "meaning", None)]);
    assert!(racing.breaks[0].message.contains("when its parallel loops run backwards"), "{racing:?}");
}

#[test]
fn one_dynamic_dimension_does_not_pass_for_another() {
    let ir = "func.func @f(%a: tensor<?x?xi8>, %b: tensor<?x?xi8>, %c: tensor<?x?xi8>) -> index {
  %axis = arith.constant 1 : index
  %s = arith.addi %a, %b : tensor<?x?xi8>
  %t = arith.addi %s, %c : tensor<?x?xi8>
  %n = tensor.dim %t, %axis : tensor<?x?xi8>
  return %n : index
}";
    assert_eq!(breaks(&edited(ir, "constant 1", "constant 0")), [(2, "meaning", None)]);
}

#[test]
fn an_empty_input_and_one_with_unknown_ops_are_inconclusive() {
    for source in ["", " \n", "// nothing\n", "module {}"] {
        assert_unchecked(&canonicalized(source), 0, "holds no IR");
    }
    let foreign = function("f", "  %0 = acme.negate %arg0 : i32\n  return %0 : i32");
    assert_unchecked(&canonicalized(&foreign), 0, "'acme.negate'");
    assert_eq!(["check", "infer", "explain"].map(|verb| crease(&[verb], &foreign).status), [0, 0, 4].map(Some));
    assert_eq!(crease(&["run", "--arg=2"], function("g", DOUBLE) + "\nacme.note").stdout, "4 : i32\n");
}

#[test]
fn a_run_that_is_given_up_at_a_limit_is_inconclusive() {
    let mut growing = settings("");
    growing.rules =
        "Pattern Grow => replace op<arith.addi>(a: Value, b: Value) with op<arith.addi>(op<arith.xori>(a, a), b);"
            .into();
    growing.no_meaning = true;
    let report = api::explain(&function("f", DOUBLE), &growing).unwrap();
    assert_unchecked(&report, report.steps, "Crease's limit");
}

#[test]
fn strict_counts_a_healed_break_whatever_was_not_checked() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| function("f", body));
    let text = log(&[("After A", &double), ("After B", &square), ("After C", &double)]);
    assert_eq!([crease(&["explain"], &text).status, crease(&["explain", "--strict"], &text).status], [4, 3].map(Some));
}

#[test]
fn the_timeline_does_not_call_an_unchecked_step_valid() {
    let swapped = LLVM.replace("%a, %b : i32", "%b, %a : i32");
    let (mut server, _) = served(&log(&[("After A", LLVM), ("After B", LLVM), ("After C", &swapped)]), settings(""));
    ask!(server, Meaning);
    let steps = ask!(server, Steps { filter: String::new(), offset: 0, limit: 9 }).steps;
    assert_eq!(
        Vec::from_iter(steps.iter().map(|step| step.health)),
        [Health::Unchecked, Health::Valid, Health::Unchecked]
    );
}

#[test]
fn the_page_answers_for_the_passes_of_a_text_that_it_cannot_run() {
    let body = function("f", DOUBLE);
    let in_page = |source: &str, pipeline| {
        ask!(Server::for_page(), Run { source: source.into(), settings: settings(pipeline) }).report
    };
    let test = format!("// RUN: mlir-opt %s --cse --acme-lower\n{body}");
    assert_unchecked(&in_page(&test, "cse"), 0, "lacks: acme-lower");
    assert_eq!(in_page(&test, "sccp").verdict, Verdict::Ok);

    let resources = r#"{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(acme-lower)" } } #-}"#;
    assert_unchecked(&in_page(&format!("{body}\n{resources}"), "cse"), 0, "lacks: acme-lower");
}

#[test]
fn the_gravest_verdict_of_the_parts_is_that_of_the_whole() {
    let parts =
        [function("f", DOUBLE), "\"acme.op\"() : () -> ()".into(), "arith.nothing".into(), example("10-zero-tile")];
    for first in &parts {
        for second in &parts {
            let source = format!("{first}\n// -----\n{second}");
            let mut first_part = settings("canonicalize");
            first_part.part = Some(0);
            let (mut server, _) = served(&source, first_part);
            let other = ask!(server, OtherPart { part: 1 });
            let shown = ask!(server, Meaning).report.verdict;
            assert_eq!([shown, other], [first, second].map(|part| canonicalized(part).verdict));
            let gravest = std::cmp::max_by_key(shown, other, |verdict| verdict.gravity());
            assert_eq!(gravest, canonicalized(&source).verdict, "{source}");
        }
    }
}
