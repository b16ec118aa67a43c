//! The meaning check: what it catches, what it lets pass, and what it owns up to.

use crease_core::api::{self, BreakKind, Cause, MeaningOutcome, Report, Verdict};

use crate::support::{
    DOUBLE, SHIFT, SQUARE, ask, breaks, crease, fixed, function, log, repository, served, settings, without_proofs,
};

fn explain(source: &str, pipeline: &str) -> Report {
    api::explain(source, &settings(pipeline)).unwrap()
}

fn outcomes(source: &str, pipeline: &str) -> Vec<(String, MeaningOutcome)> {
    explain(source, pipeline).meaning.unwrap().into_iter().map(|check| (check.function, check.outcome)).collect()
}

fn wrong_loop() -> String {
    std::fs::read_to_string(repository().join("tests/defects/for-i8-trip-count-overflow.mlir")).unwrap()
}

#[test]
fn a_wrong_result_is_blamed_on_its_step_with_the_input_and_both_results() {
    let report = explain(&wrong_loop(), "canonicalize");
    let [found] = &report.breaks[..] else { panic!("{report:?}") };
    assert_eq!((report.verdict, found.kind, found.cause), (Verdict::Broken, BreakKind::Meaning, Cause::Introduced));
    assert!(found.op == "scf.for" && found.defect.is_some() && found.healed_at.is_none());
    assert_eq!(found.message, "this changes what @f(-62 : i32) does: result 0 was -248 : i32, but is now -62 : i32");
    assert_eq!(api::explain(&wrong_loop(), &fixed("canonicalize")).unwrap().verdict, Verdict::Ok);
}

#[test]
fn a_server_that_adopts_a_report_answers_as_the_one_that_made_it() {
    let source: String = (0..12).map(|index| wrong_loop().replace("@f(", &format!("@f{index}("))).collect();
    let (mut checker, _) = served(&source, settings("canonicalize"));
    let checked = ask!(checker, Proofs);
    assert_eq!(checked.report.breaks.len(), 12);
    assert_eq!(checked.report, explain(&source, "canonicalize"));

    let (mut server, _) = served(&source, settings("canonicalize"));
    assert_eq!(ask!(server, Adopt { report: checked.report.clone() }), checked);
    let step = checked.report.breaks[0].step;
    assert_eq!(ask!(server, Step { step, filter: String::new() }), ask!(checker, Step { step, filter: String::new() }));
}

/// The body of a function that loops for a while, and ends with another body.
fn after_a_loop(body: &str) -> String {
    let counting = "  %lb = arith.constant 0 : index
  %ub = arith.constant 200 : index
  %step = arith.constant 1 : index
  scf.for %i = %lb to %ub step %step {
    %unused = arith.addi %i, %i : index
  }";
    function("f", &format!("{counting}\n{body}"))
}

#[test]
fn a_wrong_result_in_a_log_can_heal_and_come_again() {
    let [double, square, shift] = [DOUBLE, SQUARE, SHIFT].map(after_a_loop);
    let text = log(&[
        ("Before A (a)", &double),
        ("After A (a)", &shift),
        ("After B (b)", &square),
        ("After C (c)", &double),
        ("After D (d)", &square),
    ]);
    assert_eq!(breaks(&explain(&text, "")), [(3, "meaning", Some(4)), (5, "meaning", None)]);
}

#[test]
fn a_check_reports_how_much_fuel_it_has_burnt() {
    let text = log(&[("Before A (a)", &after_a_loop(DOUBLE)), ("After A (a)", &after_a_loop(SHIFT))]);
    let mut settings = without_proofs("");
    settings.fuel = Some(5_000_000);
    let (sender, receiver) = std::sync::mpsc::channel();
    let report = api::explain_with_progress(&text, &settings, move |progress| sender.send(progress.fuel).unwrap());
    assert_eq!(report.unwrap().verdict, Verdict::Ok);
    let uses: Vec<_> = receiver.try_iter().flatten().collect();
    assert!(!uses.is_empty() && uses.iter().all(|fuel| fuel.budget == 5_000_000 && fuel.burnt <= fuel.budget));
}

#[test]
fn the_command_line_shows_a_suspect_step_with_its_diff() {
    let calling = |operand| {
        function("f", &SHIFT.replace("  return", &format!("  \"acme.frob\"({operand}) : (i32) -> ()\n  return")))
    };
    let ran = crease(&["explain"], log(&[("Before A (a)", &calling("%arg0")), ("After A (a)", &calling("%0"))]));
    assert_eq!(ran.status, Some(4));
    assert!(ran.stdout.starts_with("Suspect step 2: a\n"), "{}", ran.stdout);
    assert!(
        ran.stdout.contains("+     \"acme.frob\"(%0)") && ran.stdout.contains("\n  suspect: step 2"),
        "{}",
        ran.stdout
    );
}

#[test]
fn it_can_be_left_out() {
    let ran = crease(&["explain", "--canonicalize", "--no-meaning", "--json"], wrong_loop());
    assert!(ran.status == Some(0) && ran.stdout.contains("\"meaning\":null"), "{}", ran.stdout);
}

#[test]
fn replacing_poison_or_a_fault_is_allowed() {
    let source = "func.func @f(%a: i8, %b: i8) -> (i8, i8) {
  %product = arith.muli %a, %b overflow<nsw> : i8
  %same = arith.divsi %product, %b : i8
  %unused = arith.divui %a, %b : i8
  return %same, %product : i8, i8
}";
    assert_eq!(outcomes(source, "canonicalize"), [("f".into(), MeaningOutcome::Agrees)]);
}

#[test]
fn only_changed_functions_are_listed_and_one_that_cannot_run_is_not_called_fine() {
    let source = "func.func @same() { return }
func.func @foreign(%a: i32) {
  %zero = arith.subi %a, %a : i32
  %size = llvm.intr.coro.size : i32
  vector.print %zero : i32
  vector.print %size : i32
  return
}";
    assert_eq!(outcomes(source, "canonicalize"), [("foreign".into(), MeaningOutcome::NotChecked)]);
    let told = crease(&["explain", "--canonicalize"], source).stdout;
    assert!(
        told.contains("step 1: fold(arith.subi), in @foreign\n    Crease cannot run 'llvm.intr.coro.size'"),
        "{told}"
    );
}

#[test]
fn a_private_function_that_sccp_specializes_is_run_through_its_callers() {
    let source = "func.func private @twice(%a: i32) -> i32 {
  %r = arith.addi %a, %a : i32
  return %r : i32
}
func.func @f() -> i32 {
  %three = arith.constant 3 : i32
  %r = call @twice(%three) : (i32) -> i32
  return %r : i32
}";
    assert_eq!(outcomes(source, "sccp"), [("f".into(), MeaningOutcome::Agrees)]);
}

#[test]
fn an_affine_max_of_a_result_that_overflows_is_poison() {
    let source = "func.func @f() -> index {
  %c = arith.constant 4611686018427387904 : index
  %r = affine.max affine_map<(i) -> (i * -7, 8)>(%c)
  return %r : index
}";
    assert_eq!(crease(&["run"], source).stdout, "#ub.poison\n");
    assert_eq!(explain(source, "canonicalize").breaks, []);
}

#[test]
fn what_mlir_leaves_open_raises_no_alarm() {
    let overflow_on_the_way = "func.func @f() -> index {
  %c = arith.constant 6000000000000000000 : index
  %r = affine.apply affine_map<(i) -> ((i * 2 + 1) floordiv 3)>(%c)
  return %r : index
}";
    let overflow_of_reordered_terms = "func.func @f(%a: index, %b: index) -> index {
  %r = affine.apply affine_map<(a, b) -> ((a - b) * 4)>(%a, %b)
  return %r : index
}";
    let huge_grid = "func.func @f(%x: index, %n: index) -> index {
  %d:3 = affine.delinearize_index %x into (%n, 3) : index, index, index
  %r = affine.linearize_index [%d#1, %d#2] by (%n, 3) : index
  return %r : index
}";
    let contracted_rounding = "func.func @f() -> f32 {
  %a = arith.constant 0.1 : f32
  %x = arith.truncf %a fastmath<contract> : f32 to f16
  %r = arith.extf %x fastmath<contract> : f16 to f32
  return %r : f32
}";
    let signaling_nan = "func.func @f(%b: f32) -> f32 {
  %a = arith.constant 0x7F800001 : f32
  %x = arith.maxnumf %a, %a : f32
  %r = arith.minnumf %x, %b : f32
  return %r : f32
}";
    let stride_of_nothing = "func.func @f(%a: memref<0xi8, strided<[?]>>) -> index {
  %wide = memref.cast %a : memref<0xi8, strided<[?]>> to memref<0xi8, strided<[4]>>
  %any = memref.cast %wide : memref<0xi8, strided<[4]>> to memref<?xi8, strided<[?]>>
  %r:4 = memref.extract_strided_metadata %any : memref<?xi8, strided<[?]>> -> memref<i8>, index, index, index
  return %r#3 : index
}";
    assert_eq!(crease(&["run"], overflow_on_the_way).stdout, "#ub.poison\n");
    assert_eq!(outcomes(overflow_of_reordered_terms, "canonicalize"), [("f".into(), MeaningOutcome::Agrees)]);
    for source in [overflow_on_the_way, huge_grid, contracted_rounding, signaling_nan, stride_of_nothing] {
        let report = explain(source, "canonicalize");
        assert!(report.steps > 0 && report.breaks.is_empty(), "{source}\n{report:?}");
    }
}

#[test]
fn comparing_an_integer_that_overflows_a_format_without_infinities_is_guarded() {
    let compared = |ty: &str, predicate: &str, bound: &str| {
        format!(
            "func.func @f(%a: i32) -> i1 {{
  %x = arith.sitofp %a : i32 to {ty}
  %c = arith.constant {bound} : {ty}
  %r = arith.cmpf {predicate}, %x, %c : {ty}
  return %r : i1
}}"
        )
    };
    let becomes_nan = compared("f8E4M3FN", "olt", "1.0");
    let saturates = compared("f6E2M3FN", "ogt", "7.5");
    for source in [becomes_nan, saturates] {
        assert_eq!(explain(&source, "canonicalize").breaks[0].defect.as_deref(), Some("cmpf-conversion-overflow"));
        assert_eq!(api::explain(&source, &fixed("canonicalize")).unwrap().verdict, Verdict::Ok);
    }
    let harmless = api::explain(&compared("f8E4M3FN", "oeq", "1.0"), &fixed("canonicalize")).unwrap();
    assert!(harmless.steps > 0 && harmless.verdict == Verdict::Ok, "{harmless:?}");
}

/// The verdict on a function that gives `op` a zero whose sign a fold changes.
fn verdict_on_open_zero(op: &str, ty: &str) -> Verdict {
    let source = format!(
        "func.func @f() -> {ty} {{
  %minus = arith.constant -1.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %zero = arith.mulf %minus, %minus_zero fastmath<nnan,nsz> : f32
  %lanes = vector.broadcast %zero : f32 to vector<1xf32>
  %tensor = tensor.splat %zero : tensor<1xf32>
  %in_real = complex.create %zero, %minus : complex<f32>
  %in_imaginary = complex.create %minus, %zero : complex<f32>
  %shown = {op}
  return %shown : {ty}
}}"
    );
    api::explain(&source, &without_proofs("canonicalize")).unwrap().verdict
}

#[test]
fn what_shows_the_open_sign_of_a_zero_is_no_break() {
    let uses = [
        ("arith.bitcast %zero : f32 to i32", "i32"),
        ("arith.divf %minus, %zero : f32", "f32"),
        ("vector.bitcast %lanes : vector<1xf32> to vector<1xi32>", "vector<1xi32>"),
        ("complex.angle %in_imaginary : complex<f32>", "f32"),
        ("tosa.reciprocal %tensor : (tensor<1xf32>) -> tensor<1xf32>", "tensor<1xf32>"),
    ];
    for (op, ty) in uses {
        assert_eq!(verdict_on_open_zero(op, ty), Verdict::Inconclusive, "{op}");
    }
}

#[test]
fn what_hardly_shows_the_open_sign_of_a_zero_is_still_checked() {
    let uses = [
        ("complex.bitcast %in_real : complex<f32> to i64", "i64"),
        ("complex.angle %in_real : complex<f32>", "f32"),
        ("tosa.exp %tensor : (tensor<1xf32>) -> tensor<1xf32>", "tensor<1xf32>"),
    ];
    for (op, ty) in uses {
        assert_eq!(verdict_on_open_zero(op, ty), Verdict::Ok, "{op}");
    }
}

#[test]
fn an_open_sign_hides_no_other_difference() {
    let giving = |results: &str| {
        format!(
            "func.func @f(%a: tensor<64xf32>) -> (tensor<64xf32>, tensor<64xf32>) {{
  %relu = tosa.clamp %a {{min_val = 0.0 : f32, max_val = 6.0 : f32}} : (tensor<64xf32>) -> tensor<64xf32>
  %inverse = tosa.reciprocal %relu : (tensor<64xf32>) -> tensor<64xf32>
  %size = tosa.abs %a : (tensor<64xf32>) -> tensor<64xf32>
  %size_again = tosa.abs %size : (tensor<64xf32>) -> tensor<64xf32>
  %capped = tosa.clamp %inverse {{min_val = 0.0 : f32, max_val = 0x7F7FFFFF : f32}} : (tensor<64xf32>) -> tensor<64xf32>
  return {results} : tensor<64xf32>, tensor<64xf32>
}}"
        )
    };
    let verdict = |results: &str| {
        let dump =
            |when, results| format!("// -----// IR Dump {when} Rewrite (my-pass) //----- //\n{}\n\n", giving(results));
        explain(&(dump("Before", "%inverse, %size") + &dump("After", results)), "").verdict
    };
    // Only a negative number shows the first two changes, and the clamp makes a zero of each.
    assert_eq!(verdict("%inverse, %a"), Verdict::Broken);
    assert_eq!(verdict("%capped, %size"), Verdict::Broken);
    assert_eq!(verdict("%inverse, %size_again"), Verdict::Ok);
}

#[test]
fn what_shows_the_bits_of_a_computed_nan_is_no_break() {
    let source = "func.func @f(%a: f32) -> i32 {
  %minus = arith.negf %a : f32
  %one = arith.divf %minus, %minus : f32
  %bits = arith.bitcast %one : f32 to i32
  return %bits : i32
}";
    assert_eq!(explain(source, "canonicalize").verdict, Verdict::Ok);
}

#[test]
fn what_is_computed_from_poison_of_dynamic_shape_may_become_a_tensor_of_any_shape() {
    let source = "func.func @f(%c: i1, %a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %poison = ub.poison : tensor<?xi8>
  %sum = arith.addi %poison, %a : tensor<?xi8>
  %chosen = arith.select %c, %sum, %b : tensor<?xi8>
  return %chosen : tensor<?xi8>
}";
    let report = explain(source, "canonicalize");
    assert!(report.steps > 0 && report.verdict == Verdict::Ok, "{report:?}");
}

#[test]
fn poison_of_dynamic_shape_may_become_a_tensor_that_does_not_fit() {
    let source = "func.func @f(%c: i1, %t: tensor<?xi8>, %other: tensor<3xi8>) -> tensor<3xi8> {
  %poison = ub.poison : tensor<?xi8>
  %either = arith.select %c, %t, %poison : tensor<?xi8>
  %cast = tensor.cast %either : tensor<?xi8> to tensor<3xi8>
  %picked = arith.select %c, %cast, %other : tensor<3xi8>
  return %picked : tensor<3xi8>
}";
    assert_eq!(explain(source, "canonicalize").verdict, Verdict::Inconclusive);
}

#[test]
fn a_size_that_no_input_can_have_leaves_the_step_unchecked() {
    let source = "func.func @f(%a: tensor<?x?xf32>) -> !shape.shape {
  %cast = tensor.cast %a : tensor<?x?xf32> to tensor<6x9223372036854775807xf32>
  %r = shape.shape_of %cast : tensor<6x9223372036854775807xf32> -> !shape.shape
  return %r : !shape.shape
}";
    let report = explain(source, "canonicalize");
    assert!(!report.unchecked.is_empty() && report.breaks.iter().all(|one| one.code != "meaning"), "{report:?}");
}
