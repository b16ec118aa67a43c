//! Dump logs. The files in tests/logs are the output of mlir-opt 22 and 23.

use crease_core::api::page::{Change, DiffRow, EVERY_STEP, Request, Response, Server};
use crease_core::api::{self, BreakKind, Cause, MeaningOutcome, Report, Verdict};

use crate::support::{
    DOUBLE, SHIFT, SQUARE, ask, breaks, crease, example, explained, function, gaps, log, repository, served, settings,
};

fn path(name: &str) -> String {
    repository().join("tests/logs").join(name).to_str().unwrap().into()
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

fn warnings(report: &Report) -> Vec<&str> {
    report.diagnostics.iter().map(|one| &*one.code).collect()
}

fn unchanged(log: &str) -> Vec<u32> {
    served(log, settings("")).1.log.unwrap().unchanged
}

fn rows(server: &mut Server, step: u32) -> Vec<DiffRow> {
    ask!(server, Diff { from: step - 1, to: step, unified: true, expanded: vec![], offset: 0, limit: 500 }).rows
}

fn changes(server: &mut Server, step: u32) -> Vec<String> {
    let signed = |row| match row {
        DiffRow::Changed { before: Some(line), .. } => Some(format!("-{}", line.text.trim())),
        DiffRow::Changed { after: Some(line), .. } => Some(format!("+{}", line.text.trim())),
        _ => None,
    };
    rows(server, step).into_iter().filter_map(signed).collect()
}

#[test]
fn each_dump_is_a_step_in_every_form_of_log() {
    for (name, steps, first_break) in [
        ("after-all", 6, None),
        ("after-all-generic", 6, None),
        ("after-all-debuginfo", 6, None),
        ("before-all", 6, None),
        ("before-and-after-all", 12, None),
        ("module-scope", 6, None),
        ("llvm23-module-scope", 8, None),
        ("after-all-failing", 6, Some(4)),
        ("after-all-verify-off", 3, Some(2)),
        ("after-failure", 1, Some(1)),
        ("after-failure-func", 1, Some(1)),
        ("llvm23-after-failure", 1, Some(1)),
        ("error-only", 1, Some(1)),
    ] {
        let report = explained(&sample(&format!("{name}.log")));
        let found: Vec<_> = report.breaks.iter().map(|one| one.step).collect();
        assert_eq!((report.steps, found), (steps, Vec::from_iter(first_break)), "{name}: {report:?}");
        let has_latent_fault = ["after-all-failing", "after-all-verify-off"].contains(&name);
        assert_eq!(warnings(&report), Vec::from_iter(has_latent_fault.then_some("negative-size")), "{name}");
    }
}

#[test]
fn a_module_is_compared_with_what_the_dumps_of_its_functions_showed() {
    for name in ["after-all", "after-all-generic", "after-all-debuginfo"] {
        assert_eq!(unchanged(&sample(&format!("{name}.log"))), [5, 6], "{name}");
    }
    let module = |f: &str| format!("module {{\n{}\n{}\n}}", function("f", f), function("g", SQUARE));
    let (first, later) = (module(DOUBLE), module(SHIFT));
    let (f, g) = (function("f", SHIFT), function("g", SQUARE));
    assert_eq!(unchanged(&log(&[("After A", &first), ("After B", &g), ("After B", &f), ("After C", &later)])), [2, 4]);
}

#[test]
fn ops_without_a_symbol_are_told_apart() {
    let start = |global: &str, value| format!("acme.start {{\n  acme.store @{global} {value}\n}}");
    let module = format!("module {{\n{}\n{}\n}}", start("a", 1), start("b", 2));
    let text = log(&[("After A", &module), ("After B", &start("b", 3)), ("After B", &start("a", 1))]);
    let (mut server, run) = served(&text, settings(""));
    assert_eq!(run.log.unwrap().unchanged, [3]);
    assert_eq!(changes(&mut server, 2), ["-acme.store @b 2", "+acme.store @b 3"]);
}

#[test]
fn aliases_count_by_what_they_stand_for() {
    let dump = |name: &str, value| {
        format!("{name} = #acme.tile<{value}>\nfunc.func private @f(tensor<4xf32, #acme.slice<{{of = {name}}}>>)")
    };
    let text = log(&[("After A", &dump("#a", 1)), ("After B", &dump("#b", 1)), ("After C", &dump("#b", 2))]);
    assert_eq!(unchanged(&text), [2]);
}

#[test]
fn renumbered_values_are_no_change() {
    let chain = |first: usize| {
        let link = |at: usize| format!("  %{} = \"acme.step\"(%{at}) : (i32) -> i32\n", at + 1);
        let dead = if first > 0 { "  %0 = arith.muli %arg0, %arg0 : i32\n" } else { "" };
        let links: String = (first..first + 20).map(link).collect();
        function("f", &format!("{dead}  %{first} = acme.begin %arg0\n{links}  return %{} : i32", first + 20))
    };
    let (mut server, _) = served(&log(&[("After A", &chain(1)), ("After B", &chain(0))]), settings(""));
    assert_eq!(changes(&mut server, 2), ["-%old_0 = arith.muli %arg0, %arg0 : i32"]);
}

#[test]
fn identical_ops_keep_their_order() {
    let (mut server, _) = served(&sample("after-all.log"), settings(""));
    let added: Vec<_> = changes(&mut server, 4).into_iter().filter(|line| line.starts_with('+')).collect();
    assert_eq!(added, ["+%0 = arith.addf %arg0, %arg1 : f32", "+%2 = arith.mulf %0, %1 : f32"]);
}

#[test]
fn dumps_that_changed_nothing_share_a_row() {
    let (mut server, _) = served(&sample("after-all.log"), settings("canonicalize"));
    let mut rules = |filter: &str| -> Vec<_> {
        ask!(server, Steps { filter: filter.into(), offset: 0, limit: 9 }).steps.into_iter().map(|it| it.rule).collect()
    };
    assert_eq!(rules(""), ["cse", "canonicalize", "cse", "canonicalize", "2 dumps with no change"]);
    assert_eq!((rules(EVERY_STEP).len(), rules("@b").len(), rules("dce").len()), (6, 2, 1));
    assert_eq!(ask!(server, Step { step: 6, filter: String::new() }).position, 4);
}

#[test]
fn a_history_names_the_passes_that_touched_an_op() {
    let flagged = DOUBLE.replace("%arg0 :", "%arg0 overflow<nsw> :");
    let [plain, flagged, shift, other] =
        [("f", DOUBLE), ("f", &flagged), ("f", SHIFT), ("g", SQUARE)].map(|(name, body)| function(name, body));
    let module = format!("module {{\n{flagged}\n{other}\n}}");
    let text = log(&[
        ("After Start (start)", &plain),
        ("After Flag (flag)", &flagged),
        ("After Flag (flag)", &other),
        ("After Idle (idle)", &module),
        ("After Reduce (reduce)", &shift),
    ]);
    let (mut server, _) = served(&text, settings(""));
    for op in [text.find("arith.addi"), text.find("arith.shli")] {
        let history = ask!(server, History { op: op.unwrap() as u32 });
        let events: Vec<_> = history.events.iter().map(|it| (it.step, &*it.rule, it.change, &*it.op)).collect();
        let expected = [
            (2, "flag", Change::Modified, "arith.addi"),
            (5, "reduce", Change::Erased, "arith.addi"),
            (5, "reduce", Change::Added, "arith.shli"),
        ];
        assert_eq!((events, history.place.line), (expected.into(), 3));
    }
}

#[test]
fn a_failed_pass_is_a_break_in_the_compilers_words() {
    let report = explained(&sample("after-all-failing.log"));
    let [one] = &report.breaks[..] else { panic!("{report:?}") };
    assert_eq!((&*one.rule, &*one.op, one.place.line), ("canonicalize", "memref.reinterpret_cast", 33));
    assert!(one.message.contains("bad.mlir:13:8: error: expected sizes to be non-negative"), "{}", one.message);
    let valid = function("f", DOUBLE);
    let late = log(&[("After Lower Failed (lower)", &valid)]) + "in.mlir:1:1: error: failed to legalize\n";
    assert!(explained(&late).breaks[0].message.ends_with("failed to legalize"));
    assert_eq!(breaks(&explained(&log(&[("After Lower Failed", &valid)]))), [(1, "pass-failed", None)]);
}

#[test]
fn a_crash_is_blamed_on_the_pass_that_had_started() {
    let (ir, crash) = (function("f", DOUBLE), "opt: x.cpp:3: Assertion `ok' failed.\nStack dump:\n0. opt\n");
    let report = explained(&(log(&[("Before A (a)", &ir), ("Before B (b)", &ir)]) + crash));
    assert_eq!(Vec::from_iter(report.breaks.iter().map(|it| (it.kind, &*it.rule))), [(BreakKind::Crash, "b")]);
}

#[test]
fn ill_formed_types_and_literals_are_breaks() {
    let with = |op: &str| format!("func.func @f() {{\n  {op}\n  return\n}}");
    for (op, code) in [
        ("%0 = acme.make : memref<1x-1xf32>", "ill-formed"),
        ("%0 = \"acme.make\"() : () -> vector<0xf32>", "ill-formed"),
        ("%0 = acme.make : memref<2x2xf32, strided<[1]>>", "ill-formed"),
        ("%0 = arith.constant dense<1> : tensor<?xi32>", "ill-formed"),
        ("%0 = arith.constant dense<[1, 2]> : tensor<?xi32>", "literal-shape"),
        ("%0 = tensor.empty() : tensor<2xtensor<2xf32>>", "element-type"),
    ] {
        let (fine, bad) = (with("acme.idle"), with(op));
        let text = log(&[("After A", &fine), ("After B", &bad), ("After C", &bad), ("After D", &fine)]);
        assert_eq!(breaks(&explained(&text)), [(2, code, Some(4))], "{op}");
        let is_new = |row: &DiffRow| matches!(row, DiffRow::Problem { is_new: true, .. });
        let (mut server, _) = served(&text, settings(""));
        assert_eq!([2, 3].map(|step| rows(&mut server, step).iter().any(is_new)), [true, false], "{op}");
    }
}

#[test]
fn syntax_of_another_release_is_unchecked() {
    for op in [
        "%1 = arith.frobi %arg0 : i32",
        "%1 = \"arith.frobi\"(%arg0) : (i32) -> i32",
        "%1 = arith.addi %arg0, %arg0 saturating : i32",
        "%1 = arith.addi %arg0, %arg0 : i32 <exact>",
        "%1 = arith.addi %arg0, %arg0 {mode = #arith.novelty<up>} : i32",
        "%1 = \"arith.addi\"(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32",
    ] {
        let later = function("f", &format!("  {op}\n{SHIFT}"));
        let (_, run) = served(&log(&[("After A", &function("f", DOUBLE)), ("After B", &later)]), settings(""));
        assert_eq!((run.report.breaks, run.log.unwrap().unread), (vec![], vec![]), "{op}");
    }
}

#[test]
fn a_newer_release_may_verify_by_other_rules() {
    let ir =
        "func.func @f(%arg0: tensor<2xf32>) {\n  %0 = tensor.cast %arg0 : tensor<2xf32> to tensor<3xf32>\n  return\n}";
    assert_eq!(explained(&log(&[("After CSE (cse)", ir)])).verdict, Verdict::Broken);
    let report = explained(&log(&[("After CSEPass: cse", ir)]));
    assert_eq!(
        (report.verdict, report.unchecked_ops, &*report.diagnostics[0].code),
        (Verdict::Inconclusive, 1, "other-syntax")
    );
}

#[test]
fn an_earlier_release_may_verify_by_other_rules() {
    let with = |op: &str| {
        format!("func.func @f(%arg0: tensor<2x2xf32>, %arg1: tensor<2xf32>, %arg2: index) {{\n{op}\n  return\n}}")
    };
    let sum = |rhs: &str| with(&format!("  %0 = tosa.add %arg0, {rhs}) -> tensor<2x2xf32>"));
    let (sound, broadcast) = ("%arg0 : (tensor<2x2xf32>, tensor<2x2xf32>", "%arg1 : (tensor<2x2xf32>, tensor<2xf32>");
    let before_19 = with("  scf.parallel (%i) = (%arg2) to (%arg2) step (%arg2) {\n    scf.yield\n  }");
    for (later, code) in [(sum(broadcast), "other-rules"), (before_19, "other-syntax")] {
        let report = explained(&log(&[("After A", &with("")), ("After B", &later), ("After C", &later)]));
        assert_eq!((breaks(&report), warnings(&report)[0]), (vec![], code), "{later}");
    }
    let older_map = with(
        "  %0 = linalg.map outs(%arg1 : tensor<2xf32>) () {\n    %c = arith.constant 0.0 : f32\n    linalg.yield %c : f32\n  }",
    );
    let report = explained(&log(&[("After A", &with("")), ("After B", &older_map), ("After C", &older_map)]));
    assert_eq!((breaks(&report), warnings(&report)), (vec![], vec![]));
    // The first dump rules out MLIR 19, which alone accepts the second.
    let constant = "  %1 = \"tosa.const\"() <{values = dense<1> : tensor<i8>}> : () -> tensor<i8>\n  return";
    let first = sum(sound).replace("  return", constant);
    assert_eq!(breaks(&explained(&log(&[("After A", &first), ("After B", &sum(broadcast))]))), [(2, "rank", None)]);
}

#[test]
fn a_latent_fault_is_warned_of_once_and_its_break_is_exposed() {
    let before = crease(&["opt", "--cse", "--cse", "--mlir-print-ir-after-all"], example("10-zero-tile"));
    assert_eq!(explained(&before.stderr).diagnostics.len(), 1, "{}", before.stderr);
    let with = |op: &str| format!("func.func @f(%arg0: memref<4xf32>) {{\n{op}\n  return\n}}");
    let latent = with(
        "  %0 = memref.cast %arg0 : memref<4xf32> to memref<?xf32>\n  %1 = memref.cast %0 : memref<?xf32> to memref<5xf32>",
    );
    let broken = with("  %0 = memref.cast %arg0 : memref<4xf32> to memref<5xf32>");
    let report = explained(&log(&[("After A", &latent), ("After B", &latent), ("After C", &broken)]));
    assert_eq!((report.diagnostics.len(), report.breaks[0].cause), (1, Cause::Exposed), "{report:?}");
}

#[test]
fn falling_back_on_generic_syntax_is_a_break_in_any_dialect() {
    let generic = "\"acme.func\"() <{sym_name = \"f\"}> ({\n  \"acme.end\"() : () -> ()\n}) : () -> ()";
    let custom = "acme.func @f {\n  acme.end\n}";
    let text = log(&[("After A", custom), ("After B", generic), ("After C", generic), ("After D", custom)]);
    assert_eq!(breaks(&explained(&text)), [(2, "rejected", Some(4))]);
    assert_eq!(breaks(&explained(&log(&[("After A", generic), ("After B", generic)]))), []);
}

#[test]
fn a_function_alone_may_call_others_and_is_replayed_with_them_declared() {
    let call = "  %0 = call @g(%arg0) : (i32) -> i32\n";
    let before = function("f", &format!("{call}  %1 = arith.andi %0, %0 : i32\n  return %1 : i32"));
    let after = function("f", &format!("{call}  return %0 : i32"));
    let text = log(&[("After A", &before), ("After CanonicalizerPass: canonicalize{novel=1 top-down=true}", &after)]);
    let (mut server, run) = served(&text, settings(""));
    assert_eq!((run.report.verdict, run.log.unwrap().replayable), (Verdict::Inconclusive, vec![2]));
    let replay = ask!(server, Inside { step: 2 });
    assert_eq!((replay.arrives, &*replay.pipeline), (true, "func.func(canonicalize{top-down=true})"));
    assert!(matches!(server.answer(Request::Inside { step: 1 }, drop), Response::Refused(_)));
}

#[test]
fn a_replay_says_whether_it_arrived() {
    for name in ["module-scope", "llvm23-module-scope", "before-all", "after-all-verify-off", "after-all-failing"] {
        let (mut server, run) = served(&sample(&format!("{name}.log")), settings(""));
        let replayable = run.log.unwrap().replayable.into_iter();
        let arrivals: Vec<_> = replayable.map(|step| server.answer(Request::Inside { step }, drop)).collect();
        assert!(matches!(arrivals[0], Response::Inside(_)), "{name}: {arrivals:?}");
        assert!(!arrivals.iter().any(|it| matches!(it, Response::Inside(replay) if !replay.arrives)), "{name}");
    }
    let text = log(&[("After A", &function("f", DOUBLE)), ("After CSE (cse)", &function("f", SHIFT))]);
    assert!(!ask!(served(&text, settings("")).0, Inside { step: 2 }).arrives);
}

#[test]
fn a_pass_that_changes_a_result_is_named() {
    let [double, shift, square] = [DOUBLE, SHIFT, SQUARE].map(|body| function("f", body));
    let report = explained(&log(&[("Before A (a)", &double), ("Before B (b)", &shift), ("Before C (c)", &square)]));
    assert_eq!((breaks(&report), &*report.breaks[0].rule), (vec![(3, "meaning", None)], "b"));
    let (mut server, _) = served(&log(&[("Before A (a)", &double), ("Before B (b)", &shift)]), settings(""));
    let rows = ask!(server, Steps { filter: String::new(), offset: 0, limit: 9 }).steps;
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &*row.rule)), ["before a", "a"]);
    let report = explained(&log(&[("After A", &double), ("After B", &shift)]));
    assert_eq!(report.meaning.unwrap()[0].outcome, MeaningOutcome::Agrees);
}

#[test]
fn a_changed_result_heals_where_it_is_the_old_one_again() {
    let [double, shift, square, same] = [DOUBLE, SHIFT, SQUARE, "  return %arg0 : i32"].map(|body| function("f", body));
    let report =
        explained(&log(&[("After A", &double), ("After B", &square), ("After C", &same), ("After D", &shift)]));
    assert_eq!(
        (breaks(&report), report.verdict),
        (vec![(2, "meaning", Some(4)), (3, "meaning", Some(4))], Verdict::Inconclusive)
    );
    let report =
        explained(&log(&[("After A", &double), ("After B", &square), ("After C", &double), ("After D", &same)]));
    assert_eq!(breaks(&report), [(2, "meaning", Some(3)), (4, "meaning", None)]);
}

#[test]
fn a_lowering_may_take_it_that_indices_do_not_overflow() {
    let with = |ty: &str, body: &str| format!("func.func @f(%x: {ty}) -> {ty} {{\n{body}\n  return %r : {ty}\n}}");
    let scaled = |by: &str| with("f32", &format!("  %c = arith.constant {by} : f32\n  %r = arith.mulf %x, %c : f32"));
    let sum = |flags: &str| with("index", &format!("  %r = arith.addi %x, %x {flags} : index"));
    for (before, after, lowering_breaks) in [(scaled("1.0"), scaled("1.0001"), 1), (sum(""), sum("overflow<nsw>"), 0)] {
        let count = |pass| explained(&log(&[("After A", &before), (pass, &after)])).breaks.len();
        assert_eq!([count("After Lower (lower)"), count("After CSE (cse)")], [lowering_breaks, 1], "{after}");
    }
}

#[test]
fn a_lowering_may_not_truncate_an_index_that_is_only_compared() {
    let with =
        |body: &str| format!("func.func @f(%n: index) -> vector<2xi1> {{\n{body}\n  return %m : vector<2xi1>\n}}");
    let before = with("  %m = vector.create_mask %n : vector<2xi1>");
    for (ty, lowering_breaks) in [("i32", 1), ("i64", 0)] {
        let after = with(&format!(
            "  %lanes = arith.constant dense<[0, 1]> : vector<2x{ty}>
  %bound = arith.index_cast %n : index to {ty}
  %bounds = vector.broadcast %bound : {ty} to vector<2x{ty}>
  %m = arith.cmpi sgt, %bounds, %lanes : vector<2x{ty}>"
        ));
        let report = explained(&log(&[("After A", &before), ("After Lower (lower)", &after)]));
        assert_eq!(report.breaks.len(), lowering_breaks, "{after}");
    }
}

#[test]
fn a_difference_far_into_a_tensor_is_shown() {
    let with = |last: i32| {
        let literal = format!("dense<[{}{last}]> : tensor<21xi32>", "1, ".repeat(20));
        format!(
            "func.func @f() -> tensor<21xi32> {{\n  %0 = arith.constant {literal}\n  return %0 : tensor<21xi32>\n}}"
        )
    };
    let message = &explained(&log(&[("After A", &with(2)), ("After B", &with(3))])).breaks[0].message;
    assert!(message.ends_with("element 20 of result 0 was 2 : i32, but is now 3 : i32"), "{message}");
}

#[test]
fn colours_timestamps_and_other_output_make_no_difference() {
    let plain = sample("after-all-failing.log");
    let decorations: [fn(usize, &str) -> String; 5] = [
        |at, line| format!("2031-01-02T03:04:{:02}.{at}Z {line}\n", at % 60),
        |at, line| format!("#12 [{:>5}] ünit | {line}\r\n", at * at),
        |_, line| format!("\x1b[1m{}\x1b[0m\n", line.replace('.', "\x1b[0;31m.\x1b[K")),
        |_, line| format!("> {line}\n"),
        |_, line| format!("{}\n", if line.is_empty() { "linking {3 of 9" } else { line }),
    ];
    for decorate in decorations {
        let text: String = plain.lines().enumerate().map(|(at, line)| decorate(at, line)).collect();
        let report = explained(&text);
        assert_eq!((report.steps, breaks(&report)), (6, vec![(4, "pass-failed", None)]), "{text}");
        assert_eq!((report.breaks[0].place.line, warnings(&report)), (33, vec!["negative-size"]), "{text}");
    }
}

#[test]
fn a_log_may_be_cut_off_anywhere() {
    let whole = sample("after-all.log");
    for end in (60..whole.len()).step_by(37) {
        let (mut server, run) = served(&whole[..end], settings(""));
        assert_eq!(breaks(&run.report), [], "{}", &whole[..end]);
        rows(&mut server, run.report.steps);
    }
    let (_, run) = served(&whole[..whole.find("%c-1_i32").unwrap()], settings(""));
    assert_eq!((run.log.unwrap().unread, gaps(&run.report)[1]), (vec![2], (2, "the dump is cut off")));
}

#[test]
fn the_greedy_drivers_log_has_a_step_for_each_rewrite() {
    let record = |op: &str, inside: &str, what: &str, body: &str| {
        let lines = format!("//===---===//\nProcessing operation : '{op}'(0x55d0) {{\n{inside}");
        let lines: String = lines.lines().map(|line| format!("[greedy-rewriter:1] {line}\n")).collect();
        format!("{lines}// *** IR Dump After {what} ***\n{}\n\n}} -> success : done\n", function("f", body))
    };
    let patterns = "  * Pattern Other : 'arith.addi -> ()' {\n  } -> failure : no\n  \
                    * Pattern mlir::(anonymous namespace)::Square : 'arith.addi -> ()' {\n  ** Erase : 'arith.addi'(0x1)";
    let text = record("arith.ori", "", "Successful Folding", DOUBLE)
        + &record("arith.addi", patterns, "Pattern Application", SQUARE);
    let (mut server, _) = served(&text, settings(""));
    assert_eq!(ask!(server, Step { step: 1, filter: String::new() }).summary.rule, "fold(arith.ori)");
    assert_eq!(explained(&text).breaks[0].rule, "Square");
    let prefixed: String = text.lines().map(|line| format!("[pattern-application A.cpp:47 2] {line}\n")).collect();
    assert_eq!(explained(&prefixed).breaks[0].rule, "Square");
    let without_dumps = text.split("// ***").next().unwrap();
    assert!(explained(without_dumps).diagnostics[0].message.contains("holds no IR dump"));
}

/// The driver dumps the op around the one that it rewrote, and numbers the values anew each time.
#[test]
fn a_loop_that_the_driver_dumps_alone_is_no_break() {
    let repeat = |result: u32, term: u32| {
        format!(
            "%{result} = scf.for %i = %arg0 to %arg0 step %arg0 iter_args(%s = %{term}) -> (i32) : i32 {{\n  \
             %t = arith.addi %s, %{term} : i32\n  scf.yield %t : i32\n}}"
        )
    };
    let (square, double) = ("%0 = arith.muli %arg0, %arg0 : i32", "%1 = arith.addi %arg0, %arg0 : i32");
    let whole = function("f", &format!("{square}\n{double}\n{}\nreturn %2 : i32", repeat(2, 1)));
    let dumps =
        [&whole, &repeat(2, 0), &whole].map(|ir| format!("// *** IR Dump After Successful Folding ***\n{ir}\n\n"));
    let report = explained(&dumps.concat());
    assert_eq!((report.steps, breaks(&report)), (3, vec![]));
}

#[test]
fn two_pasted_versions_are_compared() {
    let [double, square, other] = [("f", DOUBLE), ("f", SQUARE), ("g", SHIFT)].map(|(name, body)| function(name, body));
    for text in [
        format!("{double}\n\n{square}\n"),
        format!("module {{\n{double}\n}}\nmodule {{\n{square}\n}}"),
        format!("Before:\n```mlir\n{double}\n{other}\n```\nAnd after:\n```mlir\n{square}\n```\n"),
        format!("// before\n{double}\n// -----\n// after\n{square}\n"),
    ] {
        let report = api::explain(&text, &settings("canonicalize")).unwrap();
        assert_eq!((report.steps, breaks(&report)), (2, vec![(2, "meaning", None)]), "{text}");
    }
}

#[test]
fn ordinary_inputs_are_not_taken_for_logs() {
    let ir = function("f", DOUBLE);
    for text in [
        format!("// CHECK: // -----// IR Dump After CSE (cse) //----- //\n{ir}"),
        format!("// CHECK: note: see current operation: acme.op\n{ir}"),
        format!("{ir}\n// -----\n{ir}"),
        format!("// before\n{ir}\n// after\n{}", function("g", DOUBLE)),
        log(&[("After CSE (cse)", &ir)]),
    ] {
        assert_eq!(served(&text, settings("canonicalize")).1.log, None, "{text}");
    }
}

#[test]
fn the_command_line_takes_a_folder_a_reproducer_and_a_step_to_go_inside() {
    let folder = crease(&["explain", &path("tree-dir")], "");
    assert!(folder.stdout.starts_with("Inconclusive. Passes 3 to 6 keep the results."), "{}", folder.stdout);
    assert_eq!(crease(&["explain", &path("crash-reproducer.mlir")], "").status, Some(3));
    let inside = crease(&["explain", "--inside=4", &path("after-all-failing.log")], "");
    assert!(inside.stdout.contains(": ReinterpretCastOpConstantFolder on"), "{}", inside.stdout);
    assert!(inside.stdout.contains("arrives at the logged result"), "{}", inside.stdout);
}

#[test]
fn a_header_may_follow_other_output_on_its_line() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| function("f", body));
    let (first, second) = (log(&[("After A", &double)]), log(&[("After B", &square)]));
    for glue in ["", "\n\nmodule {\n  %0 = \"arith.ad", "\n\nf", "\n\n// --"] {
        let report = explained(&format!("{}{glue}{second}", first.trim_end()));
        assert_eq!((report.steps, breaks(&report)), (2, vec![(2, "meaning", None)]), "{glue}");
    }
}

#[test]
fn non_breaking_spaces_make_no_difference() {
    let clean = sample("after-all-failing.log");
    assert_eq!(explained(&clean.replace(' ', "\u{a0}")), explained(&clean));
}

#[test]
fn the_inputs_of_a_split_file_are_not_compared_with_each_other() {
    let [double, square] = [DOUBLE, SQUARE].map(|body| format!("module {{\n{}\n}}", function("f", body)));
    let dumps = log(&[("After A", &double), ("After B", &double), ("After A", &square), ("After B", &square)]);
    let report = explained(&format!("{dumps}{double}\n\n// -----\n{square}\n"));
    assert_eq!((breaks(&report), Vec::from_iter(report.unchecked.iter().map(|gap| gap.step))), (vec![], vec![1, 3]));
}

#[test]
fn a_pattern_is_named_by_the_line_that_tried_it() {
    let record = |name: &str, body: &str| {
        let tries = format!("Trying to match \"Idle\"\n\"Idle\" result 0\nTrying to match \"mlir::{name}\"\n");
        format!(
            "{tries}\"mlir::{name}\" result 1\n// *** IR Dump After Pattern Application ***\n{}\n\n",
            function("f", body)
        )
    };
    assert_eq!(explained(&(record("Good", DOUBLE) + &record("Square", SQUARE))).breaks[0].rule, "Square");
}

#[test]
fn the_middle_of_a_conversion_is_unchecked_and_no_break() {
    let half = function("f", "  %0 = arith.extsi %arg0 : i32 to i64\n  return %0 : i64");
    let pattern = format!("// *** IR Dump After Pattern Application ***\n{half}\n\n");
    let conversion = format!("Legalizing operation : 'arith.addi'(0x1) {{\n{pattern}}} -> SUCCESS\n{pattern}");
    let around = |result| {
        log(&[("Before A (a)", &function("f", DOUBLE))])
            + &conversion
            + &log(&[("After A (a)", &function("f", result))])
    };
    let report = explained(&around(SHIFT));
    assert_eq!((breaks(&report), Vec::from_iter(report.unchecked.iter().map(|gap| gap.step))), (vec![], vec![2, 3]));
    let report = explained(&around(SQUARE));
    assert_eq!((breaks(&report), &*report.breaks[0].rule), (vec![(4, "meaning", None)], "a"));
}

#[test]
fn a_name_that_the_second_version_leaves_undefined_is_a_break() {
    for (body, code) in [
        ("  %0 = arith.shli %arg0, %c1 : i32\n  return %0 : i32", "undefined-value"),
        ("  return %0 : i32", "undefined-value"),
        ("  cf.br ^gone", "undefined-block"),
    ] {
        let report = explained(&format!("{}\n{}", function("f", DOUBLE), function("f", body)));
        assert_eq!(breaks(&report), [(2, code, None)], "{body}");
    }
}

/// The first dump's types are freed before the second is read, whose types may then get their addresses.
#[test]
fn what_verified_in_one_dump_does_not_vouch_for_the_next() {
    let with = |ty: &str| format!("func.func @f(%a: {ty}) {{\n  %0 = arith.andi %a, %a : {ty}\n  return\n}}");
    for count in 1..40 {
        let sound: String = (0..count).map(|index| log(&[("After A", &with(&format!("i{}", index + 8)))])).collect();
        let report = explained(&(sound + &log(&[("After B", &with("f32"))])));
        assert_eq!(Vec::from_iter(report.breaks.iter().map(|one| one.step)), [count + 1]);
    }
}

#[test]
fn a_module_that_was_dumped_alone_is_read_inside_an_unknown_op() {
    let outer = |body: &str| {
        format!(
            "other.variant @v {{
  other.export count(%arg0: index) {{
    other.return %arg0 : index
  }}
  builtin.module {{
    func.func @f(%arg0: i32) -> i32 {{
{body}      return %arg0 : i32
    }}
  }}
}}
"
        )
    };
    let inner = "module {\n  func.func @f(%arg0: i32) -> i32 {\n    return %arg0 : i32\n  }\n}\n";
    let header = |pass| format!("// -----// IR Dump After Pass ({pass}) //----- //\n");
    let dead = "      %0 = arith.addi %arg0, %arg0 : i32\n";
    let log = [&header("first"), &outer(dead), &header("inner"), inner, &header("outer"), &outer("")].concat();
    assert!(unchanged(&log).contains(&3), "{:?}", unchanged(&log));
}
