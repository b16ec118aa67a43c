//! What the playground asks about a run.

use crease_core::api::page::{Change, DiffRow, Health, Request, Response, Server};
use crease_core::api::{self, Settings, Verdict};

use crate::support::{ask, example, served, settings};

const SUMS: &str = "func.func @f(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %sum = arith.muli %a, %two : i32
  return %sum : i32
}
";

const TRANSPOSE: &str = "func.func @f(%a: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %t = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<?x?xf32>
  %r = tosa.abs %t : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
";

/// The removed and the added text of each changed row.
fn changes(server: &mut Server, from: u32, to: u32) -> Vec<[Option<String>; 2]> {
    let rows = ask!(server, Diff { from, to, unified: false, expanded: vec![], offset: 0, limit: 100 }).rows;
    let texts = |row| match row {
        DiffRow::Changed { before, after } => Some([before, after].map(|line| Some(line?.text.trim().to_string()))),
        _ => None,
    };
    rows.into_iter().filter_map(texts).collect()
}

#[test]
fn a_diff_keeps_the_users_names_and_pairs_an_op_with_its_heir() {
    let (mut server, _) = served(SUMS, settings("canonicalize"));
    let pair =
        ["%two = arith.addi %one, %one : i32", "%two = arith.constant 2 : i32"].map(|line| Some(line.to_string()));
    assert_eq!(changes(&mut server, 0, 1), [pair]);
    assert_eq!(changes(&mut server, 1, 2), [[Some("%one = arith.constant 1 : i32".to_string()), None]]);
}

#[test]
fn unchanged_stretches_collapse_until_they_are_expanded() {
    let filler: String = (0..20).map(|index| format!("func.func private @g{index}()\n")).collect();
    let (mut server, _) = served(&format!("{filler}{SUMS}"), settings("canonicalize"));
    let mut window = |expanded| ask!(server, Diff { from: 0, to: 1, unified: true, expanded, offset: 0, limit: 100 });
    let collapsed = window(vec![]);
    let DiffRow::Gap { key, lines } = collapsed.rows[0] else { panic!("{collapsed:?}") };
    assert_eq!(window(vec![key]).total, collapsed.total - 1 + lines);
}

/// Of large IR, only what may differ is printed for a diff, and the rest when it comes into view.
#[test]
fn a_diff_in_large_ir_has_the_rows_that_it_has_in_small() {
    let nested = "func.func @g(%x: i32, %t: tensor<4xf32>) -> (i32, i32, index) {
  %true = arith.constant true
  %a = scf.if %true -> i32 {
    %v = arith.muli %x, %x : i32
    %w = arith.xori %v, %x : i32
    scf.yield %w : i32
  } else {
    %u = arith.subi %x, %x : i32
    scf.yield %u : i32
  }
  %v = arith.addi %a, %a : i32
  %dead = arith.addi %v, %a : i32
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %zero = arith.constant 0 : index
  %n = tensor.dim %any, %zero : tensor<?xf32>
  return %a, %v, %n : i32, i32, index
}
";
    let padding: String = (0..2100).map(|index| format!("func.func private @pad{index}()\n")).collect();
    for (source, passes) in [
        (nested.into(), "canonicalize"),
        (example("30-tour"), "canonicalize,cse"),
        (example("10-zero-tile"), "canonicalize"),
        (TRANSPOSE.into(), "tosa-infer-shapes"),
    ] {
        let context = &padding[..padding.find("func.func private @pad9()").unwrap()];
        let [mut small, mut large] = [context, &padding].map(|it| served(&format!("{source}{it}"), settings(passes)));
        let steps = small.1.report.steps;
        for (from, to) in (0..steps).map(|step| (step, step + 1)).chain([(0, steps), (steps, steps)]) {
            let [small, large] = [&mut small.0, &mut large.0].map(|server| {
                let rows = ask!(server, Diff { from, to, unified: false, expanded: vec![], offset: 0, limit: 40 }).rows;
                let shown = |row| match row {
                    DiffRow::Same { after, .. } if after.text.contains("@pad") => None,
                    DiffRow::Same { before, after } => Some(format!("{before} {} {}", after.number, after.text)),
                    DiffRow::Changed { before, after } => {
                        Some(format!("{:?}", [before, after].map(|line| line.map(|it| (it.number, it.text, it.marks)))))
                    }
                    DiffRow::Problem { diagnostic, .. } => Some(diagnostic.message),
                    DiffRow::Gap { .. } => Some(String::new()),
                };
                rows.into_iter().map_while(shown).collect::<Vec<_>>()
            });
            assert_eq!(large, small, "from {from} to {to} of\n{source}");
        }
    }
}

#[test]
fn the_filter_finds_an_op_whose_name_has_capitals() {
    let mut settings = settings("canonicalize");
    settings.rules = "Pattern Drop => erase op<tf.NoOp>;".into();
    let (mut server, _) = served("func.func @f() {\n  \"tf.NoOp\"() : () -> ()\n  return\n}", settings);
    for filter in ["tf.NoOp", "noop"] {
        assert_eq!(ask!(server, Steps { filter: filter.into(), offset: 0, limit: 9 }).total, 1, "{filter}");
    }
}

#[test]
fn history_goes_back_to_the_source_line() {
    let (mut server, run) = served(&example("10-zero-tile"), settings("canonicalize"));
    let last = ask!(server, Step { step: run.report.steps, filter: String::new() });
    let history = ask!(server, History { op: last.op });
    assert_eq!((&*history.op, history.place.line, history.events[0].step), ("linalg.pack", 5, 0));
    assert!(history.events.iter().any(|event| event.change == Change::Added && event.rule == "FoldTensorCastPackOp"));
    assert_eq!(run.health.iter().map(|span| span.health).collect::<Vec<_>>(), [Health::Valid, Health::Broken]);
}

#[test]
fn the_graph_marks_what_came_and_went() {
    let graph = ask!(served(SUMS, settings("canonicalize")).0, Graph { step: 1 });
    let change = |detail: &str, label: &str| {
        graph.nodes.iter().find(|node| node.detail == detail && node.label == label).map(|node| node.change)
    };
    assert_eq!(change("%two : i32", "arith.addi"), Some(Change::Erased));
    assert_eq!(change("%two : i32", "arith.constant"), Some(Change::Added));
    assert_eq!(change("%sum : i32", "arith.muli"), Some(Change::Modified));
    assert_eq!(graph.edges.iter().filter(|edge| edge.change == Change::Added).count(), 1);
}

#[test]
fn trying_rules_says_why_not_and_leaves_the_run_as_it_was() {
    let (mut server, run) = served(SUMS, settings("canonicalize"));
    let (end, op) =
        (ask!(server, Text { state: run.report.steps }), ask!(server, Step { step: 1, filter: String::new() }).op);
    let attempts = ask!(server, Attempts { state: 0, op });
    let why_not = |rule: &str| attempts.iter().find(|attempt| attempt.rule == rule).unwrap().why_not.clone();
    assert_eq!(
        (why_not("erase-dead(arith.addi)"), why_not("fold(arith.addi)")),
        (Some("a result is used".into()), None)
    );
    assert_eq!(ask!(server, Text { state: run.report.steps }), end);
}

#[test]
fn a_symbol_is_found_at_a_utf16_offset() {
    let source = format!("// 😀\n{SUMS}");
    let offset = source[..source.rfind("%one").unwrap()].encode_utf16().count() as u32;
    let symbol = ask!(served(&source, settings("")).0, Symbol { offset }).unwrap();
    assert_eq!((&*symbol.title, symbol.place.from, symbol.uses.len()), ("%one : i32", offset, 2));
    assert_eq!(symbol.definition.unwrap().line, 3);
}

#[test]
fn writing_inferred_types_in_keeps_the_text_valid() {
    let mut source = TRANSPOSE.to_string();
    for _ in 0..2 {
        let hint = served(&source, settings("")).1.hints.remove(0);
        assert_eq!((&*hint.declared, &*hint.inferred), ("tensor<?x?xf32>", "tensor<3x2xf32>"));
        hint.replaces
            .iter()
            .rev()
            .for_each(|at| source.replace_range(at.from as usize..at.to as usize, &hint.inferred));
        assert_eq!(api::check(&source, &Settings::default()).unwrap().verdict, Verdict::Ok, "{source}");
    }
    assert_eq!(source, TRANSPOSE.replace("?x?", "3x2"));
}

#[test]
fn run_lines_and_reproducers_give_the_passes() {
    let inspect = |source: &str| ask!(Server::default(), Inspect { source: source.into() });
    let found = inspect(
        "// RUN: my-opt %s -split-input-file \\\n// RUN: -inline -canonicalize=\"top-down=0\" | FileCheck %s -check-prefix=A\n// -----\nmodule @m {}",
    );
    assert_eq!(
        (found.pipeline.as_deref(), found.missing_passes),
        (Some("canonicalize{top-down=0}"), vec!["inline".into()])
    );
    assert_eq!(found.parts.iter().map(|part| &*part.title).collect::<Vec<_>>(), ["Part 1", "@m"]);
    let reproducer =
        "{-# external_resources: { mlir_reproducer: { pipeline: \"builtin.module(func.func(cse))\" } } #-}";
    assert_eq!(inspect(reproducer).pipeline.as_deref(), Some("func.func(cse)"));
}

#[test]
fn the_command_names_what_it_leaves_out() {
    let (_, run) = served(SUMS, settings("fold,cse"));
    assert_eq!(run.command, "mlir-opt --pass-pipeline='builtin.module(cse)' input.mlir");
    assert_eq!(run.command_omits, ["the pass fold"]);
}

#[test]
fn questions_about_nothing_are_refused() {
    let (mut server, _) = served(SUMS, settings("canonicalize"));
    for request in [Request::Text { state: 99 }, Request::Graph { step: 0 }, Request::History { op: 9999 }] {
        assert!(matches!(server.answer(request, drop), Response::Refused(_)));
    }
}
