//! Following a function through a log: which states are compared, on which dump a break is pinned, and the budget.

use std::cell::RefCell;
use std::rc::Rc;

use crease_core::api::page::Request;
use crease_core::api::{self, MeaningOutcome, Report, Verdict};

use crate::support::{DOUBLE, SHIFT, SQUARE, breaks, explained, function, gaps, log, served, settings, without_proofs};

/// The first state is the input, so that state `n` is step `n + 1`.
fn log_of(states: &[&str]) -> String {
    let headers: Vec<_> = (0..states.len()).map(|n| format!("{} P{n} (p{n})", ["Before", "After"][n.min(1)])).collect();
    log(&Vec::from_iter(headers.iter().map(String::as_str).zip(states.iter().copied())))
}

fn through(states: &[&str]) -> Report {
    explained(&log_of(states))
}

fn with_fuel(fuel: u64, states: &[&str]) -> Report {
    let mut settings = without_proofs("");
    settings.fuel = Some(fuel);
    api::explain(&log_of(states), &settings).unwrap()
}

fn module(members: &[&str]) -> String {
    format!("module {{\n{}\n}}", members.join("\n"))
}

fn private(name: &str, body: &str) -> String {
    function(name, body).replacen('@', "private @", 1)
}

fn gap_steps(report: &Report) -> Vec<u32> {
    gaps(report).into_iter().map(|gap| gap.0).collect()
}

#[track_caller]
fn assert_ok(report: &Report) {
    assert_eq!(report.verdict, Verdict::Ok, "{report:?}");
}

#[track_caller]
fn assert_breaks_at(report: &Report, step: u32) {
    assert_eq!((breaks(report), gaps(report)), (vec![(step, "meaning", None)], vec![]), "{report:?}");
}

/// It cannot be run, as a run has no coroutines.
fn opaque(body: &str) -> String {
    function("f", &format!("  %size = llvm.intr.coro.size : i32\n{body}"))
}

#[test]
fn inputs_keep_the_shapes_of_the_first_signature() {
    let on_tensors = "func.func @f(%t: tensor<70xi32>) -> i32 {
  %i = arith.constant 69 : index
  %0 = tensor.extract %t[%i] : tensor<70xi32>
  return %0 : i32
}";
    let on_pointers = |index: i32| {
        format!(
            "llvm.func @f(%p: !llvm.ptr) -> i32 {{
  %q = llvm.getelementptr %p[{index}] : (!llvm.ptr) -> !llvm.ptr, i32
  %0 = llvm.load %q : !llvm.ptr -> i32
  llvm.return %0 : i32
}}"
        )
    };
    let in_bytes = on_pointers(276).replace("ptr, i32", "ptr, i8");
    assert_ok(&through(&[on_tensors, &on_pointers(69), &in_bytes].map(|it| module(&[it])).each_ref().map(|it| &**it)));
    let states = [on_tensors, &on_pointers(69), &on_pointers(70)].map(|it| module(&[it]));
    let report = through(&states.each_ref().map(|it| &**it));
    assert_breaks_at(&report, 3);
    assert!(report.breaks[0].message.contains("tensor<70xi32>"), "{report:?}");
}

#[test]
fn agreement_covers_the_states_between_that_cannot_be_run() {
    let [double, shift] = [DOUBLE, SHIFT].map(|body| function("f", body));
    assert_ok(&through(&[&double, &opaque(DOUBLE), &opaque(SHIFT), &shift]));
    assert_eq!(gap_steps(&through(&[&double, &shift, &opaque(SHIFT), &opaque(DOUBLE)])), [3, 4]);
    assert_eq!(gap_steps(&through(&[&opaque(DOUBLE), &double, &shift])), [2]);
}

#[test]
fn a_difference_across_states_that_were_not_run_names_all_their_steps() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| function("f", body));
    let unreadable = double.replace("i32 {", "i32 {\n  ) :");
    for between in [opaque(SQUARE), unreadable] {
        let report = through(&[&double, &between, &square]);
        assert_eq!((breaks(&report), gap_steps(&report)[0]), (vec![(3, "meaning", None)], 2), "{report:?}");
        assert!(report.breaks[0].message.contains("any of steps 2 to 3 may be at fault"), "{report:?}");
        assert_eq!(report.breaks[0].difference.as_ref().unwrap().before.step, 1);
    }
}

#[test]
fn a_change_of_type_that_no_adapter_fits_costs_only_its_own_step() {
    let wide = |body| function("f", body).replace("i32", "i64");
    let report = through(&[&function("f", DOUBLE), &wide(DOUBLE), &wide(SHIFT), &wide(SQUARE)]);
    assert_eq!((breaks(&report), gap_steps(&report)), (vec![(4, "meaning", None)], vec![2]), "{report:?}");
}

#[test]
fn a_break_that_makes_every_run_fault_brings_no_further_breaks_or_gaps() {
    let faulting = |body: &str| {
        function("f", &format!("  %z = arith.constant 0 : i32\n  %q = arith.divui %arg0, %z : i32\n{body}"))
    };
    let [double, shift] = [DOUBLE, SHIFT].map(|body| function("f", body));
    assert_breaks_at(&through(&[&double, &faulting(DOUBLE), &faulting(SHIFT), &faulting(SQUARE)]), 2);
    let report = through(&[&double, &faulting(DOUBLE), &faulting(SHIFT), &shift, &double]);
    assert_eq!((breaks(&report), report.verdict), (vec![(2, "meaning", Some(4))], Verdict::Ok));
}

#[test]
fn a_shifted_product_may_be_lowered_to_apply_scale_whatever_its_factors() {
    let with = |op: &str| {
        let types = "(tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>";
        format!(
            "func.func @f(%a: tensor<1xi32>, %b: tensor<1xi32>) -> tensor<1xi32> {{
  %s = arith.constant dense<31> : tensor<1xi8>\n  %0 = {op} : {types}\n  return %0 : tensor<1xi32>\n}}"
        )
    };
    let scaled = with("tosa.apply_scale %a, %b, %s {rounding_mode = SINGLE_ROUND}");
    assert_ok(&through(&[&with("tosa.mul %a, %b, %s"), &scaled]));
}

#[test]
fn a_stride_that_enters_no_address_hides_no_difference() {
    let loading = |index: i32| {
        format!(
            "func.func @f(%m: memref<1x2xi32, strided<[?, 1]>>) -> i32 {{
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
    : memref<1x2xi32, strided<[?, 1]>> -> memref<i32>, index, index, index, index, index
  %view = memref.reinterpret_cast %base to offset: [0], sizes: [1, 2], strides: [%strides#0, 1]
    : memref<i32> to memref<1x2xi32, strided<[?, 1]>>
  %i = arith.constant {index} : index
  %0 = memref.load %view[%offset, %i] : memref<1x2xi32, strided<[?, 1]>>
  return %0 : i32
}}"
        )
    };
    assert_breaks_at(&through(&[&loading(0), &loading(1)]), 2);
}

const CALLS_G: &str = "  %0 = call @g(%arg0) : (i32) -> i32\n  return %0 : i32";

#[test]
fn a_functions_dump_sees_the_globals_and_callees_of_its_module() {
    let global = "memref.global \"private\" constant @w : memref<i32> = dense<5>";
    let body = "  %g = memref.get_global @w : memref<i32>\n  %w = memref.load %g[] : memref<i32>
  %c = call @g(%arg0) : (i32) -> i32\n  %0 = arith.addi %c, %w : i32\n  return %0 : i32";
    let whole = module(&[global, &private("g", DOUBLE), &function("other", SQUARE), &function("f", body)]);
    assert_ok(&through(&[&whole, &function("f", &body.replace("%c, %w", "%w, %c"))]));
    let report = through(&[&whole, &private("g", SHIFT), &function("f", &body.replace("addi", "subi"))]);
    assert_breaks_at(&report, 3);
    let difference = report.breaks[0].difference.as_ref().unwrap();
    assert!(difference.before.stop.is_none() && difference.after.stop.is_none(), "{difference:?}");
}

#[test]
fn a_functions_dump_sees_the_aliases_and_resources_of_its_module() {
    let callee = function(
        "g",
        "  %w = arith.constant dense_resource<w> : tensor<2xi32>\n  %c = arith.constant 0 : index
  %i = affine.apply #map(%c)\n  %0 = tensor.extract %w[%i] : tensor<2xi32>\n  return %0 : i32",
    );
    let caller =
        |op| function("f", &format!("  %g = call @g(%arg0) : (i32) -> i32\n  %0 = {op} : i32\n  return %0 : i32"));
    let whole = format!(
        "#map = affine_map<(d0) -> (d0 + 1)>\n{}\n{{-#\n  dialect_resources: {{ builtin: {{ w: \"0x040000000100000002000000\" }} }}\n#-}}",
        module(&[&callee, &caller("arith.muli %g, %arg0")])
    );
    assert_ok(&through(&[&whole, &caller("arith.addi %arg0, %arg0")]));
    assert_breaks_at(&through(&[&whole, &caller("arith.addi %g, %arg0")]), 2);
}

#[test]
fn a_break_in_a_private_function_is_pinned_among_interleaved_dumps() {
    let whole = |g| module(&[&private("g", g), &function("f", CALLS_G)]);
    let f = function("f", &format!("  %idle = arith.constant 3 : i32\n{CALLS_G}"));
    let text = log_of(&[&whole(DOUBLE), &private("g", SHIFT), &f, &private("g", SQUARE), &whole(SQUARE)]);
    let report = explained(&text);
    assert_breaks_at(&report, 4);
    let line = text.lines().nth(report.breaks[0].place.line as usize - 1).unwrap();
    assert!(line.starts_with("func.func private @g") && report.breaks[0].message.contains("@f("), "{report:?}");
}

#[test]
fn only_a_pass_on_the_module_may_suit_a_private_function_to_its_callers() {
    let caller = function("f", "  %c = arith.constant 2 : i32\n  %0 = call @g(%c) : (i32) -> i32\n  return %0 : i32");
    let [before, after] = [DOUBLE, SQUARE].map(|g| module(&[&private("g", g), &caller]));
    let report = through(&[&before, &after]);
    assert_ok(&report);
    let listed: Vec<_> = report.meaning.iter().flatten().map(|check| (&*check.function, check.outcome)).collect();
    assert_eq!(listed, [("g", MeaningOutcome::Agrees)]);
    assert_breaks_at(&through(&[&before, &private("g", SQUARE)]), 2);
    let scoped = log(&[("Before A (a)", &before), ("After A (a) ('func.func' operation: @g)", &after)]);
    assert_breaks_at(&explained(&scoped), 2);
}

#[test]
fn a_private_function_may_be_inlined_or_get_another_signature() {
    let first = module(&[&private("g", DOUBLE), &function("f", CALLS_G)]);
    let widened = |op: &str| {
        let g = format!(
            "func.func private @g(%a: i32, %b: i32) -> i32 {{\n  %0 = {op} %a, %b : i32\n  return %0 : i32\n}}"
        );
        module(&[&g, &function("f", &CALLS_G.replace("(%arg0) : (i32)", "(%arg0, %arg0) : (i32, i32)"))])
    };
    let inlined = |body| module(&[&function("f", body)]);
    assert_ok(&through(&[&first, &widened("arith.addi"), &inlined(SHIFT)]));
    assert_breaks_at(&through(&[&first, &widened("arith.muli"), &inlined(SQUARE)]), 2);
    assert_breaks_at(&through(&[&first, &widened("arith.addi"), &inlined(SQUARE)]), 3);
}

#[test]
fn a_callee_that_no_longer_fits_its_call_raises_no_alarm() {
    let whole = module(&[&private("g", DOUBLE), &function("f", CALLS_G)]);
    let wide = "  %x = arith.extsi %arg0 : i32 to i64\n  %y = call @g(%x) : (i64) -> i64
  %0 = arith.trunci %y : i64 to i32\n  return %0 : i32";
    assert_eq!(breaks(&through(&[&whole, &function("f", wide)])), []);
}

/// Gives `%arg0` unless `%c` holds, which `condition` defines.
fn branching(condition: &str, op: &str) -> String {
    let body = format!(
        "{condition}\n  %0 = scf.if %c -> i32 {{\n    %1 = {op} %arg0, %arg0 : i32\n    scf.yield %1 : i32
  }} else {{\n    scf.yield %arg0 : i32\n  }}\n  return %0 : i32"
    );
    function("f", &body)
}

#[test]
fn a_change_that_no_run_reaches_is_unchecked_unless_it_is_dead() {
    let across = |condition| {
        let log = log_of(&[&branching(condition, "arith.addi"), &branching(condition, "arith.muli")]);
        api::explain(&log, &without_proofs("")).unwrap()
    };
    let rare =
        "  %k = arith.constant 1664525 : i32\n  %h = arith.muli %arg0, %k : i32\n  %m = arith.muli %h, %arg0 : i32
  %n = arith.constant 761402621 : i32\n  %c = arith.cmpi eq, %m, %n : i32";
    assert_eq!(gaps(&across(rare)), [(2, "no input that was tried reaches the ops that changed")]);
    assert_ok(&across("  %c = arith.cmpi ne, %arg0, %arg0 : i32"));
    assert_ok(&across("  %c = arith.constant false"));
}

#[test]
fn a_constant_that_only_one_state_has_is_among_the_inputs() {
    let plain = function("f", "  return %arg0 : i32");
    let special = branching("  %k = arith.constant 48611 : i32\n  %c = arith.cmpi eq, %arg0, %k : i32", "arith.addi");
    let report = through(&[&plain, &special, &plain]);
    assert_eq!(breaks(&report), [(2, "meaning", Some(3))]);
    assert!(report.breaks[0].message.contains("@f(48611 : i32)"), "{report:?}");
}

/// Takes some 200,000 units of fuel, which is more than an input gets at first. `mark` only tells states apart.
fn dear(mark: usize, result: u32) -> String {
    format!(
        "func.func @f() -> i32 {{
  %mark = arith.constant {mark} : i64
  %r = arith.constant {result} : i32
  %t = tensor.splat %r : tensor<200000xi32>
  %i = arith.constant 7 : index
  %0 = tensor.extract %t[%i] : tensor<200000xi32>
  return %0 : i32
}}"
    )
}

fn dear_states(fuel: u64, result_in: impl Fn(usize) -> u32) -> Report {
    let states: Vec<_> = (0..40).map(|index| dear(index, result_in(index))).collect();
    with_fuel(fuel, &Vec::from_iter(states.iter().map(String::as_str)))
}

#[test]
fn a_budget_that_does_not_cover_every_state_goes_to_the_ends_and_the_search() {
    assert_ok(&dear_states(3_000_000, |_| 1));
    for first_wrong in [1, 17, 39] {
        assert_breaks_at(&dear_states(3_000_000, |index| u32::from(index >= first_wrong)), first_wrong as u32 + 1);
    }
}

#[test]
fn a_budget_that_covers_every_state_finds_a_fault_that_is_hidden_again() {
    let report = dear_states(20_000_000, |index| u32::from(index == 5));
    assert_eq!(breaks(&report), [(6, "meaning", Some(7))]);
}

#[test]
fn a_dear_break_that_leaves_only_poison_is_not_followed_to_the_end_of_the_budget() {
    let poisoned = |index| dear(index, 1).replace("arith.constant 1 : i32", "ub.poison : i32");
    let states: Vec<_> = [dear(0, 1)].into_iter().chain((1..9).map(poisoned)).chain([dear(9, 1)]).collect();
    let states = Vec::from_iter(states.iter().map(String::as_str));
    assert_breaks_at(&with_fuel(8_000_000, &states[..9]), 2);
    assert_eq!(breaks(&through(&states)), [(2, "meaning", Some(10))]);
}

#[test]
fn a_step_that_the_budget_does_not_reach_says_how_to_raise_it() {
    let report = with_fuel(10_000, &[&dear(0, 1), &dear(1, 1), &dear(2, 2)]);
    assert_eq!((report.verdict, gap_steps(&report)), (Verdict::Inconclusive, vec![2, 3]));
    assert_eq!(report.unchecked[1].reason, "a budget of 10k fuel is too little. Raise it, as with --fuel 100k.");
    assert_eq!(report.meaning.unwrap()[0].outcome, MeaningOutcome::NotChecked);
}

#[test]
fn a_dear_function_gets_the_fuel_that_cheap_ones_leave() {
    let state = |result, body| {
        let cheap: String = (0..30).map(|index| function(&format!("g{index}"), body) + "\n").collect();
        module(&[&dear(0, result), &cheap])
    };
    assert_breaks_at(&with_fuel(4_000_000, &[&state(1, DOUBLE), &state(2, SHIFT)]), 2);
}

#[test]
fn a_dear_function_is_checked_across_creases_own_passes() {
    let checked = |fuel| {
        let mut settings = without_proofs("cse");
        settings.fuel = fuel;
        api::explain(&dear(0, 1), &settings).unwrap().verdict
    };
    assert_eq!([checked(None), checked(Some(10_000))], [Verdict::Ok, Verdict::Inconclusive]);
}

#[test]
fn an_endless_loop_is_given_up_and_is_no_agreement() {
    let [double, shift] = [DOUBLE, SHIFT].map(|body| function("f", body));
    let endless = function("f", "  cf.br ^again\n^again:\n  cf.br ^again");
    let report = through(&[&double, &endless, &shift, &double]);
    assert_eq!((breaks(&report), gap_steps(&report)), (vec![], vec![2, 3]), "{report:?}");
    assert!(report.unchecked[0].summary.contains("may never end"), "{report:?}");
}

#[test]
fn progress_names_the_state_and_the_fuel() {
    let states: Vec<_> = (0..12).map(|index| dear(index, 1)).collect();
    let (mut server, _) = served(&log_of(&Vec::from_iter(states.iter().map(String::as_str))), settings(""));
    let heard = Rc::new(RefCell::new(Vec::new()));
    let sink = heard.clone();
    server.answer(Request::Meaning, move |progress| {
        sink.borrow_mut().push((progress.steps, progress.fuel.unwrap().burnt))
    });
    let heard = heard.take();
    assert!(heard.len() > 2 && heard.is_sorted() && heard[heard.len() - 1] > (6, 1_000_000), "{heard:?}");
}
