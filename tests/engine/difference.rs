//! What a `meaning` break carries: its input, both outcomes and the first value that differs; and replaying it.

use crease_core::api::{self, Difference, Divergence, DivergenceKind, OUTCOME_LIMIT, RunOutcome};

use crate::support::{crease, explained, function, log, scratch, settings};

fn two_dumps(before: &str, after: &str) -> String {
    let [before, after] = [before, after].map(|ir| format!("module {{\n{ir}\n}}"));
    log(&[("After A (a)", &before), ("After B (b)", &after)])
}

fn edited(before: &str, old: &str, new: &str) -> String {
    assert!(before.contains(old), "{old}");
    two_dumps(before, &before.replacen(old, new, 1))
}

fn difference(log: &str) -> Difference {
    let report = explained(log);
    report.differences().next().unwrap_or_else(|| panic!("{report:?}")).clone()
}

/// With the text of the line that it names: that of the later state if there is one.
fn divergence(log: &str) -> (Divergence, &str) {
    let found = difference(log).divergence.expect("the ops can be matched");
    let line = found.after.as_ref().or(found.before.as_ref()).unwrap().place.line;
    (found, log.lines().nth(line as usize - 1).unwrap().trim())
}

fn values(found: &Divergence) -> [&str; 2] {
    [&found.before, &found.after].map(|site| site.as_ref().unwrap().value.as_deref().unwrap())
}

/// What `crease run` prints for it.
fn printed(outcome: &RunOutcome) -> String {
    let line = |output: &api::RunOutput| match output.name.starts_with("result") {
        true => format!("{}\n", output.value),
        false => format!("// {} holds {}\n", output.name, output.value),
    };
    outcome.printed.clone() + &outcome.outputs.iter().map(line).collect::<String>()
}

/// Runs the two commands that the report prints, and holds them to the outcomes in the JSON report.
fn assert_replays(flags: &[&str], source: &str) -> Difference {
    let explain = |more: &[&str]| crease(&[&["explain"], flags, more].concat(), source).stdout;
    let report: api::Report = serde_json::from_str(&explain(&["--json"])).unwrap();
    let found = report.differences().next().unwrap_or_else(|| panic!("{report:?}")).clone();
    assert_ne!(found.before.step, found.after.step);
    let told = explain(&[]);
    let commands: Vec<_> = told.lines().filter_map(|line| line.strip_prefix("  crease ")).take(2).collect();
    assert_eq!(commands.len(), 2, "{told}");
    for (command, outcome) in commands.into_iter().zip([&found.before, &found.after]) {
        let words = shlex::split(command).unwrap();
        let ran = crease(&words.iter().map(String::as_str).collect::<Vec<_>>(), source);
        let events = outcome.events.iter().map(|event| format!("// made up: the effects of {event}\n"));
        assert_eq!(ran.stdout, events.collect::<String>() + &printed(outcome), "{command}: {}", ran.stderr);
        assert_eq!(ran.status, Some(if outcome.stop.is_some() { 3 } else { 0 }), "{}", ran.stderr);
    }
    found
}

const SUMS: &str = "func.func @f(%m: memref<6xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %ten = arith.constant 10 : i32
  %t = memref.alloca() : memref<6xi32>
  scf.for %i = %c0 to %c6 step %c1 {
    %n = arith.index_cast %i : index to i32
    %sum = arith.addi %ten, %n : i32
    %square = arith.muli %sum, %sum : i32
    memref.store %square, %t[%i] : memref<6xi32>
  }
  scf.for %j = %c0 to %c6 step %c1 {
    %v = memref.load %t[%j] : memref<6xi32>
    memref.store %v, %m[%j] : memref<6xi32>
  }
  return
}";

#[test]
fn an_edited_op_is_named_with_its_iteration_and_both_values() {
    let log = edited(SUMS, "arith.addi", "arith.subi");
    let (found, line) = divergence(&log);
    assert_eq!((found.kind, line), (DivergenceKind::Value, "%sum = arith.subi %ten, %n : i32"));
    assert_eq!(values(&found), ["11 : i32", "9 : i32"]);
    assert_eq!(found.before.unwrap().place.line, 11);
    let message = "%sum of 'arith.subi' is 9 : i32 in iteration 2 (%i = 1), where %sum of 'arith.addi' was 11 : i32";
    assert_eq!((found.iteration, &*found.message), (2, message));

    let mismatch = difference(&log).mismatch.unwrap();
    assert_eq!((&*mismatch.name, &mismatch.index[..]), ("argument 0", &[1][..]));
    assert_eq!([mismatch.before.unwrap(), mismatch.after.unwrap()], ["121 : i32", "81 : i32"]);
}

#[test]
fn each_kind_of_edit_is_followed_back_to_its_line() {
    let edits = [
        ("constant 10 :", "constant 11 :", DivergenceKind::Value, "%ten = arith.constant 11"),
        ("constant 6 :", "constant 5 :", DivergenceKind::Value, "%c6 = arith.constant 5"),
        ("%j = %c0", "%j = %c1", DivergenceKind::Operand, "scf.for %j = %c1"),
        ("store %square", "store %sum", DivergenceKind::Operand, "memref.store %sum"),
        ("%v, %m[%j]", "%v, %m[%c0]", DivergenceKind::Address, "memref.store %v, %m[%c0]"),
        ("load %t[%j]", "load %t[%c1]", DivergenceKind::Value, "%v = memref.load %t[%c1]"),
        ("load %t[%j]", "load %t[%c6]", DivergenceKind::Fault, "%v = memref.load %t[%c6]"),
        ("memref.store %square, %t[%i] : memref<6xi32>", "", DivergenceKind::Control, "memref.store %square"),
        ("memref.store %v, %m[%j] : memref<6xi32>", "", DivergenceKind::Control, "memref.store %v"),
        ("return", "memref.store %ten, %m[%c1] : memref<6xi32>\nreturn", DivergenceKind::Control, "memref.store %ten"),
    ];
    for (old, new, kind, start) in edits {
        let log = edited(SUMS, old, new);
        let (found, line) = divergence(&log);
        assert!(found.kind == kind && line.starts_with(start), "{new}: {line}: {found:?}");
    }
}

#[test]
fn an_assertion_that_is_gone_is_named() {
    let before = "func.func @f(%ok: i1) -> i1 {\n  cf.assert %ok, \"no\"\n  return %ok : i1\n}";
    let log = edited(before, "cf.assert %ok, \"no\"", "");
    assert_eq!(divergence(&log).1, "cf.assert %ok, \"no\"");
    let found = assert_replays(&[], &log);
    assert!(found.before.stop.is_some() && found.after.stop.is_none() && found.mismatch.is_none());
}

#[test]
fn a_value_that_a_sound_rewrite_changes_is_passed_over() {
    let function = |first: i32, second: i32, last: &str| {
        format!(
            "func.func @f(%x: i32) -> i32 {{
  %a = arith.constant {first} : i32
  %b = arith.constant {second} : i32
  %p = arith.addi %x, %a : i32
  %q = arith.addi %p, %b : i32
  %r = arith.{last} %q, %x : i32
  return %r : i32
}}"
        )
    };
    let log = two_dumps(&function(1, 6, "muli"), &function(3, 4, "xori"));
    assert_eq!(divergence(&log).1, "%r = arith.xori %q, %x : i32");
}

#[test]
fn a_difference_in_one_late_iteration_is_found_between_the_samples() {
    let before = "func.func @f() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 9000 : index
  %k = arith.constant 7001 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> index {
    %late = arith.cmpi sgt, %i, %k : index
    %d = arith.select %late, %c1, %c0 : index
    %t = arith.addi %s, %d : index
    scf.yield %t : index
  }
  return %r : index
}";
    let log = edited(before, "sgt", "sge");
    let (found, line) = divergence(&log);
    assert!(line.starts_with("%late = "), "{line}");
    assert_eq!((found.iteration, &found.counters[0][..], values(&found)), (7002, "%i = 7001", ["false", "true"]));
}

#[test]
fn a_value_that_is_only_rounded_otherwise_is_passed_over() {
    let function = |product: &str, last: &str| {
        format!(
            "func.func @f() -> f32 {{
  %a = arith.constant 0.1 : f32
  %b = arith.constant 0.7 : f32
  %c = arith.constant {product} : f32
  %p = arith.mulf %a, %c : f32
  %r = arith.{last} %p, %b : f32
  return %r : f32
}}"
        )
    };
    let log = two_dumps(&function("3.0", "addf"), &function("3.000001", "subf"));
    assert_eq!(divergence(&log).1, "%r = arith.subf %p, %b : f32");
}

#[test]
fn ops_are_matched_across_a_lowering_and_the_input_fits_both_signatures() {
    let before = "func.func @f(%m: memref<4xi32, strided<[?], offset: ?>>, %x: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %v = memref.load %m[%c2] : memref<4xi32, strided<[?], offset: ?>>
  %s = arith.addi %v, %x : i32
  %r = arith.muli %s, %s : i32
  return %r : i32
}";
    let after =
        "llvm.func @f(%base: !llvm.ptr, %data: !llvm.ptr, %offset: i64, %size: i64, %stride: i64, %x: i32) -> i32 {
  %0 = llvm.mlir.constant(2 : index) : i64
  %1 = llvm.mul %0, %stride : i64
  %2 = llvm.add %1, %offset : i64
  %3 = llvm.getelementptr %data[%2] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %4 = llvm.load %3 : !llvm.ptr -> i32
  %5 = llvm.add %4, %x : i32
  %6 = llvm.mul %5, %5 : i32
  llvm.return %6 : i32
}";
    let log = two_dumps(before, &after.replace("llvm.add %4", "llvm.sub %4"));
    let (found, line) = divergence(&log);
    assert_eq!((line, &*found.before.unwrap().op), ("%5 = llvm.sub %4, %x : i32", "arith.addi"));

    // Only a memref with an offset shows this fault.
    let log = two_dumps(before, &after.replace("%data[%2]", "%data[%1]"));
    assert_eq!(divergence(&log).1, "%4 = llvm.load %3 : !llvm.ptr -> i32");
    let layout = assert_replays(&[], &log).input.arguments[0].layout.clone().unwrap();
    assert!(layout.starts_with("strided<[") && layout.contains("offset: "), "{layout}");
}

#[test]
fn the_iterations_of_a_loop_that_was_turned_round_are_not_compared_by_number() {
    let nest = |loops: &str, last: &str| {
        format!(
            "func.func @f(%m: memref<2x3xi32>, %x: i32) -> i32 {{
  {loops}
    %v = affine.load %m[%i, %j] : memref<2x3xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %m[%i, %j] : memref<2x3xi32>
  }} }}
  %r = arith.{last} %x, %x : i32
  return %r : i32
}}"
        )
    };
    let before = nest("affine.for %i = 0 to 2 { affine.for %j = 0 to 3 {", "addi");
    let after = nest("affine.for %j = 0 to 3 { affine.for %i = 0 to 2 {", "subi");
    let log = two_dumps(&before, &after);
    let square = log.replace("2x3x", "3x3x").replace("0 to 2", "0 to 3");
    for log in [log, square] {
        assert_eq!(divergence(&log).1, "%r = arith.subi %x, %x : i32");
    }
}

#[test]
fn a_large_input_is_whole_and_a_large_outcome_still_gives_the_element_that_differs() {
    let before = "func.func @f(%t: tensor<50x100xi32>) -> tensor<50x100xi32> {
  %i = arith.constant 49 : index
  %j = arith.constant 7 : index
  %x = arith.constant 1 : i32
  %y = arith.constant 2 : i32
  %r = tensor.insert %x into %t[%i, %j] : tensor<50x100xi32>
  return %r : tensor<50x100xi32>
}";
    let log = edited(before, "insert %x", "insert %y");
    let Difference { input, after, mismatch, divergence, .. } = difference(&log);
    assert_eq!(input.arguments[0].value.matches(',').count(), 4999);
    assert!(after.outputs[0].cut && after.outputs[0].value.matches(',').count() == OUTCOME_LIMIT);
    let mismatch = mismatch.unwrap();
    assert_eq!((&mismatch.index[..], mismatch.after.as_deref()), (&[49, 7][..], Some("2 : i32")));
    let found = divergence.unwrap();
    assert_eq!((&found.index[..], values(&found)), (&[49, 7][..], ["1 : i32", "2 : i32"]));
    assert!(crease(&["explain"], &log).stdout.len() < 2000);
}

#[test]
fn a_replay_has_the_vscale_of_the_break() {
    let before = "func.func @f() -> index {\n  %v = vector.vscale\n  return %v : index\n}";
    let found = assert_replays(&[], &edited(before, "vector.vscale", "arith.constant 1 : index"));
    assert!(found.input.vscale > 1);
    assert_eq!(found.before.outputs[0].value, format!("{} : index", found.input.vscale));
}

#[test]
fn a_replay_sizes_an_out_parameter_by_the_earlier_result() {
    let before = "func.func @f(%t: tensor<?xi32>) -> tensor<?xi32> {
  %r = arith.addi %t, %t : tensor<?xi32>
  return %r : tensor<?xi32>
}";
    let after = "func.func @f(%m: memref<?xi32>, %out: memref<?xi32>) {
  memref.copy %m, %out : memref<?xi32> to memref<?xi32>
  return
}";
    assert!(assert_replays(&[], &two_dumps(before, after)).input.results[0].like.is_some());
}

#[test]
fn the_dump_of_a_function_is_replayed_in_its_module() {
    let callee = "func.func private @g(%x: i32) -> i32 {
  %m = memref.get_global @k : memref<i32>
  %k = memref.load %m[] : memref<i32>
  %r = arith.addi %x, %k : i32
  return %r : i32
}";
    let caller = "func.func @f(%x: i32) -> i32 {\n  %r = call @g(%x) : (i32) -> i32\n  return %r : i32\n}";
    let global = "memref.global \"private\" constant @k : memref<i32> = dense<5>";
    let module = format!("module {{\n{global}\n{callee}\n{caller}\n}}");
    let wrong = callee.replace("addi", "subi");
    let log = log(&[("After A (a)", &module), ("After B (b)", &wrong), ("After B (b)", caller)]);
    assert_eq!(assert_replays(&[], &log).after.step, 2);
    assert_eq!(divergence(&log).1, "%r = arith.subi %x, %k : i32");
    let at = |step, entry| crease(&["run", step, entry, "--arg=1"], &log).stdout;
    assert_eq!([at("--step=1", "--entry=f"), at("--step=2", "--entry=f")], ["6 : i32\n", "-4 : i32\n"]);
    assert_eq!(at("--step=3", "--entry=g"), "-4 : i32\n");
}

#[test]
fn a_suspect_carries_its_difference_and_replays_with_the_same_made_up_values() {
    let before = "func.func @f(%x: i32) -> i32 {
  %u = \"acme.frob\"(%x) : (i32) -> i32
  %r = arith.addi %u, %u : i32
  return %r : i32
}";
    let log = edited(before, "addi", "subi");
    let report = explained(&log);
    assert!(report.breaks.is_empty() && report.suspects().all(|gap| gap.difference.is_some()));
    let found = assert_replays(&[], &log);
    assert!(found.before.events[0].starts_with("'acme.frob'("), "{found:?}");
    assert_eq!(divergence(&log).1, "%r = arith.subi %u, %u : i32");
}

/// MLIR 22 deletes this loop, which runs twice.
const LOST_LOOP: &str = "func.func @twice(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %a, %zero : i32
  %lb = arith.constant -100 : i8
  %ub = arith.constant 100 : i8
  %s = arith.constant 110 : i8
  %r = scf.for %i = %lb to %ub step %s iter_args(%x = %same) -> (i32) : i8 {
    %y = arith.addi %x, %x : i32
    scf.yield %y : i32
  }
  return %r : i32
}
";

#[test]
fn a_break_of_creases_own_passes_is_shown_and_replayed_in_any_part() {
    let found = assert_replays(&["--canonicalize", "--strict"], LOST_LOOP);
    let site = found.divergence.unwrap().after.unwrap();
    assert_eq!((&*site.op, site.value.unwrap()), ("func.return", found.after.outputs[0].value.clone()));

    let sound = function("sound", "%zero = arith.subi %arg0, %arg0 : i32\nreturn %zero : i32");
    let parts = format!("{sound}\n// -----\n{LOST_LOOP}");
    let later = assert_replays(&["--canonicalize"], &parts);
    let report = api::explain(&parts, &settings("canonicalize")).unwrap();
    assert!(later.after.step == report.breaks[0].step && later.after.step > found.after.step);
}

#[test]
fn a_kept_report_is_replayed_without_the_check_and_on_another_file() {
    let log = edited(SUMS, "arith.addi", "arith.subi");
    let report = crease(&["explain", "--json"], &log).stdout;
    let broken = report.replace("\"type\":\"memref<6xi32>\"", "\"type\":\"memref<6x\"");
    let files = [("it's a.log", &*log), ("report.json", &report), ("broken.json", &broken), ("empty.json", "{}")];
    let folder = scratch("kept_report", &files);
    let file = |name| format!("{folder}/{name}");
    let found = assert_replays(&[&file("it's a.log")], "");
    let run = |report, flags: &[&str], source| crease(&[&["run", "--input", &file(report)], flags].concat(), source);
    assert_eq!(run("report.json", &[], &*log).stdout, printed(&found.after));
    assert_eq!(run("report.json", &["--step=0"], SUMS).stdout, printed(&found.before));

    let refusals = [
        (run("broken.json", &[], &log), "in argument 0: "),
        (run("empty.json", &[], &log), "is not a report of 'crease explain --json'"),
        (run("report.json", &["--replay=2:g"], &log), "no results of @g were found to differ at step 2"),
        (run("report.json", &["--step=9"], &log), "the log has no dump 9"),
        (crease(&["run", "--replay=1"], &log), "no results were found to differ at step 1"),
        (crease(&["run", "--replay=last"], &log), "--replay takes a step"),
    ];
    for (ran, expected) in refusals {
        assert!(ran.status == Some(2) && ran.stderr.contains(expected), "{expected}: {}", ran.stderr);
    }
}
