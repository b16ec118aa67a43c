//! The user's own rules.

use std::fs::read_to_string;

use crease_core::api::page::{DiffRow, Server};
use crease_core::api::{self, Behavior, BreakKind, OptOptions, Settings, Verdict};

use crate::support::{ask, crease, example, repository, served, settings};

pub fn with_rules(pipeline: &str, rules: &str) -> Settings {
    let mut settings = settings(pipeline);
    settings.rules = rules.into();
    settings
}

pub fn output(source: &str, settings: &Settings) -> String {
    let mut options = OptOptions::default();
    options.allow_unregistered_dialect = true;
    let result = api::opt(source, settings, &options).unwrap();
    assert_eq!(result.diagnostics, []);
    result.output
}

fn steps(source: &str, settings: Settings) -> Vec<String> {
    let window = ask!(served(source, settings).0, Steps { filter: String::new(), offset: 0, limit: u32::MAX });
    window.steps.into_iter().map(|step| step.rule).collect()
}

/// The IR and the settings of a gallery entry.
fn gallery(name: &str) -> (String, Settings) {
    let file = example(name);
    let (source, rules) = file.split_once("//--- rules\n").unwrap();
    (source.into(), with_rules("canonicalize", rules))
}

const SUMS: &str = "func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %one : i32
  return %b : i32
}";

#[test]
fn a_negated_constraint_that_stops_at_a_limit_does_not_hold() {
    let source = "func.func @f() -> i100000 {
      %one = arith.constant 1 : i100000
      %two = arith.constant 2 : i100000
      %r = \"some.pair\"(%one, %two) : (i100000, i100000) -> i100000
      return %r : i100000
    }";
    let rules = "Pattern { let root = op<some.pair>(a: Value, b: Value); not IsLess(a, b); replace root with a; }";
    let mut options = OptOptions::default();
    options.allow_unregistered_dialect = true;
    let result = api::opt(source, &with_rules("apply-rules", rules), &options).unwrap();
    assert!(result.output.contains("some.pair"), "{}", result.output);
    assert!(result.diagnostics.iter().any(|warning| warning.message.contains("bits for an integer")));
}

#[test]
fn rules_run_alone_or_take_their_turn_in_canonicalize() {
    let rule = |benefit| {
        format!(
            "Pattern Mine with benefit({benefit}) => replace op<arith.addi>(op<arith.addi>(x: Value, _: Value), _: Value) with x;"
        )
    };
    let first = |pipeline, benefit| steps(SUMS, with_rules(pipeline, &rule(benefit))).remove(0);
    assert_eq!(first("canonicalize", 1), "AddIAddConstant");
    assert_eq!(first("canonicalize", 9), "Mine");
    assert_eq!(first("canonicalize,apply-rules", 9), "AddIAddConstant");
    assert_eq!([first("", 0), first("cse", 0), first("func.func(apply-rules)", 0)], ["Mine"; 3]);
    assert_eq!(first("canonicalize{disable-patterns=Mine}", 9), "AddIAddConstant");
    assert_eq!(first("canonicalize{enable-patterns=AddIAddConstant}", 9), "AddIAddConstant");
    assert_eq!(first("canonicalize{enable-patterns=Mine}", 0), "Mine");
    let run = served(SUMS, with_rules("cse", &rule(0))).1;
    assert_eq!(run.command, "mlir-opt --pass-pipeline='builtin.module(cse)' input.mlir");
    assert_eq!(run.command_omits, ["the pass apply-rules", "your rules"]);
}

#[test]
fn each_gallery_rule_breaks_in_both_behaviours_and_its_repair_does_not() {
    for (name, kind, culprit, repair) in [
        ("60-rule-breaks-types", BreakKind::Invalid, "DropRoundTrip", "DropExactRoundTrip"),
        ("61-rule-changes-results", BreakKind::Meaning, "DivideByShift", "DivideUnsignedByShift"),
        ("62-rules-loop", BreakKind::Loop, "Distribute", "DistributeConstant"),
    ] {
        let (source, mut settings) = gallery(name);
        for behavior in [Behavior::Fixed, Behavior::Mlir22] {
            settings.behavior = behavior;
            let report = api::explain(&source, &settings).unwrap();
            let [found] = &report.breaks[..] else { panic!("{report:?}") };
            assert_eq!((found.kind, &found.defect, report.verdict), (kind, &None, Verdict::Broken));
            let names_cycle = found.message.contains("in the cycle") && found.message.contains("Factor");
            assert!(
                if kind == BreakKind::Loop {
                    names_cycle && found.message.contains(culprit)
                } else {
                    found.rule == culprit
                },
                "{found:?}"
            );
        }
        settings.disabled_rules = vec![culprit.into()];
        assert_eq!(api::explain(&source, &settings).unwrap().breaks, []);
        assert!(steps(&source, settings).contains(&repair.into()), "{name}");
    }
}

#[test]
fn the_fixed_behaviour_compares_a_type_range_that_stands_twice() {
    let source = "%x = \"t.make\"() : () -> i32\n%y = \"t.cast\"(%x) : (i32) -> f32";
    let mut settings = with_rules("", "Pattern => replace op<t.cast>(xs: ValueRange<ts: TypeRange>) -> (ts) with xs;");
    assert!(!output(source, &settings).contains("t.cast"));
    settings.behavior = Behavior::Fixed;
    assert!(output(source, &settings).contains("t.cast"));
}

#[test]
fn a_break_of_a_rule_reduces_to_a_report_that_has_the_rules() {
    let (source, settings) = gallery("60-rule-breaks-types");
    let reduction = ask!(served(&source, settings).0, Reduce { step: None });
    assert_eq!(reduction.source.matches("toy.narrow").count(), 1, "{}", reduction.source);
    assert!(reduction.report.contains("Pattern DropRoundTrip") && reduction.report.contains("--rules rules.pdll"));
    assert!(reduction.lit_test.starts_with("// RUN: crease explain --strict --rules %S/rules.pdll"));
}

#[test]
fn a_rule_says_which_part_of_it_does_not_match() {
    let source = "func.func @f(%x: i32) -> i32 {
  %c = arith.constant 3 : i32
  %r = \"toy.scale\"(%x, %c) : (i32, i32) -> i32
  return %r : i32
}";
    for (pattern, why) in [
        ("op<toy.scale>(x: Value)", "at 'op<toy.scale>(x: Value)' on line 2, the op has another number of operands"),
        (
            "op<toy.scale>(x: Value, x)",
            "two different things would have to be the same (found a result of 'arith.constant')",
        ),
        (
            "op<toy.scale>(x: Value, op<toy.one>)",
            "at 'op<toy.one>' on line 2, the op has another name (found 'arith.constant')",
        ),
        ("op<toy.scale>(op<toy.one>.0, x: Value)", "no op makes the operand (found a block argument)"),
        ("op<toy.scale>(x: Value<type<\"f32\">>, _: Value)", "something else stands there (found i32)"),
        ("op<toy.scale>(x: Value, _: [Value, IsOne])", "it is not that number"),
        ("op<toy.scale>(x: Value, _: Value) {fast}", "the op lacks one of these attributes"),
    ] {
        let (mut server, _) =
            served(source, with_rules("", &format!("// Scales.\nPattern P => replace {pattern} with x;")));
        let rows = ask!(server, Diff { from: 0, to: 0, unified: true, expanded: vec![], offset: 0, limit: 9 }).rows;
        let op = rows.into_iter().find_map(|row| match row {
            DiffRow::Same { after, .. } if after.text.contains("toy.scale") => after.op,
            _ => None,
        });
        let [attempt] = &ask!(server, Attempts { state: 0, op: op.unwrap() })[..] else { panic!("{pattern}") };
        assert_eq!((&*attempt.rule, &*attempt.explanation), ("P", "Scales. (Your rule, line 2.)"));
        assert!(attempt.why_not.as_ref().is_some_and(|it| it.contains(why)), "{attempt:?}");
    }
}

#[test]
fn built_ins_test_and_compute() {
    let given = |ty: &str, a: &str, b: &str, call: &str| {
        let source = format!(
            "%a = arith.constant {a} : {ty}\n%b = arith.constant {b} : {ty}\n\"t.in\"(%a, %b, %b) : ({ty}, {ty}, {ty}) -> ()"
        );
        let (test, value) = if call.contains("Is") || call.contains("Has") || call.contains("Same") {
            (call, "attr<\"1\">")
        } else {
            ("a", call)
        };
        let rules = format!(
            "Pattern {{ let r = op<t.in>(a: Value, b: Value, b); {test}; replace r with op<t.out> {{v = {value}}}; }}"
        );
        let text = output(&source, &with_rules("", &rules));
        text.split_once("{v = ").map(|parts| parts.1.split_once('}').unwrap().0.to_string())
    };
    for (ty, a, b, call, result) in [
        ("i8", "100", "100", "Add(a, b)", Some("-56 : i8")),
        ("f32", "1.5", "2.0", "Mul(Sub(a, b), Neg(b))", Some("1.000000e+00 : f32")),
        ("tensor<2xi32>", "dense<-7>", "dense<2>", "Div(a, b)", Some("dense<-3> : tensor<2xi32>")),
        ("tensor<2xi32>", "dense<[1, 2]>", "dense<2>", "Add(a, b)", None),
        ("i32", "7", "0", "Div(a, b)", None),
        ("index", "64", "3", "Log2(ConstantOf(a))", Some("6 : index")),
        ("index", "64", "3", "Log2(b)", None),
        (
            "vector<2xf16>",
            "dense<3.0>",
            "dense<4.0>",
            "Add(Zero(ElementType(a)), One(type<\"f16\">))",
            Some("1.000000e+00 : f16"),
        ),
    ] {
        assert_eq!(given(ty, a, b, call).as_deref(), result, "{call}");
    }
    for (call, holds) in [
        ("HasOneUse(a)", true),
        ("HasOneUse(b)", false),
        ("not IsUnused(b)", true),
        ("IsConstant(a)", true),
        ("IsZero(a)", false),
        ("IsOne(b)", true),
        ("IsLess(a, b)", true),
        ("IsEqual(a, b)", false),
        ("IsEqual(Neg(a), b)", true),
        ("SameType(a, type<\"tensor<2xi8>\">)", true),
        ("HasStaticShape(a)", true),
        ("HasStaticShape(type<\"tensor<?xi8>\">)", false),
    ] {
        assert_eq!(given("tensor<2xi8>", "dense<-1>", "dense<1>", call).is_some(), holds, "{call}");
    }
}

#[test]
fn what_would_corrupt_or_never_end_stops_the_run() {
    for (rule, kind, message) in [
        ("erase op<arith.addi>", BreakKind::Crash, "erases an op whose result is still used"),
        ("replace op<arith.addi> with op<t.x>.1", BreakKind::Crash, "a result that the op does not have"),
        (
            "replace op<arith.addi>(x: Value, y: Value) with op<arith.addi>(y, x)",
            BreakKind::Loop,
            "fold(arith.addi) → pattern-1",
        ),
    ] {
        let breaks = api::explain(SUMS, &with_rules("", &format!("Pattern => {rule};"))).unwrap().breaks;
        assert!(
            matches!(&breaks[..], [one] if one.kind == kind && one.message.contains(message)),
            "{rule}: {breaks:?}"
        );
    }
}

#[test]
fn rules_that_grow_the_ir_without_end_are_stopped() {
    let wide = vec!["x"; 400].join(", ");
    for (rule, limit) in [
        ("op<t.a>(x: Value) -> (t: Type) with op<t.a>(op<t.b>(x) -> (t)) -> (t)".into(), "20200 steps"),
        (
            "op<t.a>(x: Value) -> (t: Type) with op<t.b>(op<t.a>(x) -> (t), op<t.a>(x) -> (t)) -> (t)".into(),
            "20200 steps",
        ),
        (
            format!("op<t.a>(x: Value) -> (t: Type) with op<t.a>(op<t.b>({wide}) -> (t)) -> (t)"),
            "ops, values and operands",
        ),
    ] {
        let source = "%x = \"t.make\"() : () -> i32\n%y = \"t.a\"(%x) : (i32) -> i32";
        let mut options = OptOptions::default();
        options.allow_unregistered_dialect = true;
        let ran = api::opt(source, &with_rules("", &format!("Pattern Grow => replace {rule};")), &options).unwrap();
        let [one] = &ran.diagnostics[..] else { panic!("{rule}: {:?}", ran.diagnostics) };
        assert!(one.message.ends_with(&format!("{limit} for this pass, while applying Grow")), "{one:?}");
    }
}

#[test]
fn a_rule_may_make_any_op_in_any_form() {
    let source = "func.func @f(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = arith.constant 0 : index
  %r = \"t.in\"(%x, %c) : (tensor<2xi32>, index) -> tensor<2xi32>
  return %r : tensor<2xi32>
}";
    let mut panicked = Vec::new();
    for op in ask!(Server::default(), Catalog).ops {
        for operands in ["", "x, c"] {
            let rules = format!("Pattern => replace op<t.in>(x: Value, c: Value) with op<{}>({operands});", op.name);
            let outcome = std::panic::catch_unwind(|| {
                let (mut server, run) = served(source, with_rules("canonicalize,cse,sccp", &rules));
                assert!(run.report.steps > 0);
                ask!(server, Diff { from: 0, to: 1, unified: true, expanded: vec![], offset: 0, limit: 9 });
                ask!(server, Text { state: run.report.steps });
                ask!(server, Meaning);
            });
            panicked.extend(outcome.is_err().then_some(rules));
        }
    }
    assert!(panicked.is_empty(), "{}", panicked.join("\n"));
}

#[test]
fn an_error_is_at_its_place() {
    let deep = format!("Pattern => erase {}", "op<a.b>(".repeat(5000));
    let doubling = (0..40).fold("Constraint C0() {}".to_string(), |text, n| {
        format!("{text} Constraint C{}() {{ C{n}(); C{n}(); }}", n + 1)
    });
    for (rules, at, message) in [
        ("Pattern { let x: Value }", "}", "expected ';'"),
        ("Pattern { op<a.b>; }", "}", "expected 'replace', 'erase' or 'rewrite'"),
        ("Pattern => replace op<arith.mull>(x: Value) with x;", "op<arith.mull>(x: Value)", "did you mean 'arith.mul"),
        ("Pattern => replace op<a.b>(x) with x;", "x", "as in 'x: Value'"),
        ("Pattern => replace op<a.b>(x: Value, x: Value) with x;", "x", "already defined"),
        ("Pattern => replace op<a.b>(x: Valeu) with x;", "Valeu", "expected Value"),
        ("Pattern => replace op<a.b> {v = a: Attr} with a;", "a", "expected Value or ValueRange, found Attr"),
        ("Pattern { let y: Value; replace op<a.b> with y; }", "y: Value", "nothing ties this Value"),
        ("Pattern => erase op<a.b> -> (type<\"tensor<2>\">);", "\"tensor<2>\"", "in this literal"),
        ("Pattern => replace op<a.b>(x: Value) with op<>(x);", "op<>(x)", "needs a name"),
        ("Pattern => erase op<a.b>(op<arith.addi>.sum);", "op<arith.addi>.sum", "no result or element 'sum'"),
        ("Pattern A => erase op<a.b>; Pattern A => erase op<a.b>;", "Pattern", "two patterns are named 'A'"),
        ("Pattern with benefit(40000) => erase op<a.b>;", "40000", "between 0 and 32767"),
        ("Constraint C(o: Op) [{ return success(); }]; Pattern => erase _: C;", "C", "'C' is native C++"),
        ("Constraint HasOneUser(o: Op); Pattern => erase _: HasOneUser;", "HasOneUser", "did you mean 'HasOneUse'?"),
        ("Constraint C(o: Op) { erase o; }", "erase", "only matches"),
        ("Rewrite R() {} Pattern { R(); erase op<a.b>; }", "R()", "a Rewrite in a rewrite"),
        ("#include \"mine.pdll\"", "\"mine.pdll\"", "reads no other file"),
        ("pdl.pattern : benefit(1) { %0 = operation \"a.b\"\n rewrite %0 with \"mine\" }", "with", "native C++"),
        ("pdl.pattern : benefit(1) { %0 = type\n rewrite %0 {} }", "%0", "expected Op, found Type"),
        ("\"pdl.pattern\"() ({}) : () -> ()", "\"pdl.pattern\"", "'mlir-opt FILE' prints"),
        (&deep, "op", "nested more than 64 deep"),
        (&doubling, "C0()", "too large"),
    ] {
        let error = ask!(Server::default(), UserRules { text: rules.into() }).unwrap_err();
        let place = &rules[error.place.from as usize..error.place.to as usize];
        assert!(error.message.contains(message) && (place == at || error.code == "limit"), "{place}: {error:?}");
    }
}

#[test]
fn no_cut_or_gap_in_rules_panics() {
    for name in ["named.pdll", "foreign.pdll", "named.pdl"] {
        let text = read_to_string(repository().join("tests/user_rules").join(name)).unwrap();
        let source = read_to_string(repository().join("tests/user_rules").join(name).with_extension("mlir")).unwrap();
        let mut accepted = 0;
        for at in (0..text.len().min(4000)).step_by(7) {
            for changed in [text[..at].to_string(), format!("{}{}", &text[..at], &text[(at + 3).min(text.len())..])] {
                accepted += usize::from(api::opt(&source, &with_rules("", &changed), &OptOptions::default()).is_ok());
            }
        }
        assert!(accepted > 0, "{name}");
    }
}

#[test]
fn the_command_line_reads_rules_from_a_file() {
    let input = repository().join("tests/user_rules/algebra.mlir");
    let with = |verb, rules: &str| crease(&[verb, "--rules", "-", input.to_str().unwrap()], rules);
    let wrong = "Pattern Wrong => replace op<arith.extsi>(x: Value) with x;";
    assert!(!with("opt", "Pattern => replace op<arith.negf>(x: Value) with x;").stdout.contains("negf"));
    let explained = with("explain", wrong);
    assert!(explained.status == Some(3) && explained.stdout.contains("Wrong on 'arith.extsi'"), "{}", explained.stdout);
    assert_eq!(with("reduce", wrong).stdout.matches("arith.").count(), 1);
    let refused = with("opt", "\nPatern");
    assert!(refused.status == Some(1) && refused.stderr.starts_with("<stdin>:2:1: error: "), "{}", refused.stderr);
}
