//! `crease prove`: rules with no input IR, and rules that never applied to the user's.

use crease_core::api::{self, Counterexample, Report, RuleOutcome, RuleProof, Settings, Verdict};
use serde_json::json;

use crate::support::{crease, json_of, scratch, settings};

const PRELUDE: &str = include_str!("rules/prelude.pdll");
const RIGHT: &str =
    "Pattern SubSelf { let x: Value; replace op<arith.subi>(x, x) with op<arith.constant> {value = Zero(x)}; }";
const WRONG: &str = "Pattern DropDivisor => replace op<arith.divui>(x: Value, _: Value) with x;";
const UNDECIDED: &str = "Pattern Foreign => replace op<my.copy>(x: Value) with x;";

/// The wrong rules whose root is folded first, whatever its constants are.
const ALWAYS_FOLDED: [&str; 6] = [
    "FoldGetsThereFirst",
    "ErasesSharedOp",
    "SwapWithAnyPredicate",
    "TruncateAnyExtension",
    "SpreadsPoison",
    "ConstantMayBePoison",
];

/// Proves each rule of a file on its own, and holds its message to the comment above it.
fn prove_each(file: &str, outcome: RuleOutcome) -> Vec<(String, RuleProof)> {
    let mut proofs = Vec::new();
    for paragraph in file.split("\n\n") {
        let text = format!("{PRELUDE}{paragraph}");
        let report = api::prove(&text);
        let [proof] = &report.rules[..] else { panic!("{paragraph}\n{:?}", report.diagnostics) };
        let expected = paragraph.lines().next().unwrap().strip_prefix("// ").unwrap();
        assert!(proof.message.starts_with(expected) && proof.outcome == outcome, "{}: {}", proof.name, proof.message);
        proofs.push((text, proof.clone()));
    }
    proofs
}

fn with_rules(rules: &str, pipeline: &str) -> Settings {
    let mut settings = settings(pipeline);
    settings.rules = rules.into();
    settings
}

fn explain(rules: &str, example: &Counterexample) -> Report {
    let mut settings = with_rules(rules, "");
    settings.input = example.input.iter().map(|value| value.as_str().into()).collect();
    settings.disabled_rules = example.disabled_rules.clone();
    api::explain(&example.before, &settings).unwrap()
}

#[test]
fn right_rules_are_proved() {
    prove_each(include_str!("rules/right.pdll"), RuleOutcome::Proved);
}

#[test]
fn wrong_rules_are_refuted_on_ir_that_explain_finds_broken() {
    for (text, proof) in prove_each(include_str!("rules/wrong.pdll"), RuleOutcome::Wrong) {
        for example in proof.cases.iter().filter_map(|case| case.counterexample.as_ref()) {
            let report = explain(&text, example);
            let is_blamed = report.breaks.iter().any(|one| one.rule == proof.name && one.healed_at.is_none());
            assert!(is_blamed, "{}: {example:#?}\n{report:#?}", proof.name);
        }
        let needs_help = !proof.counterexample().unwrap().disabled_rules.is_empty();
        assert_eq!(needs_help, ALWAYS_FOLDED.contains(&&*proof.name), "{:#?}", proof.counterexample());
    }
}

#[test]
fn what_cannot_be_covered_is_not_decided() {
    prove_each(include_str!("rules/undecided.pdll"), RuleOutcome::NotDecided);
}

#[test]
fn the_one_input_is_found_at_each_width() {
    let paragraph = include_str!("rules/wrong.pdll").split("\n\n").next().unwrap();
    let report = api::prove(&format!("{PRELUDE}{paragraph}"));
    let inputs: Vec<_> =
        report.rules[0].cases.iter().map(|case| case.counterexample.as_ref().unwrap().input.concat()).collect();
    let wide = "5270498306774157606";
    let expected =
        ["false", "38 : i8", "18726 : i16", "613566758 : i32", &format!("{wide} : i64"), &format!("{wide} : index")];
    assert_eq!(inputs, expected);
}

#[test]
fn a_proof_says_what_it_does_not_cover() {
    let not_covered = |rule: &str| api::prove(rule).rules.remove(0).not_covered;
    assert_eq!(not_covered(RIGHT), ["other widths", "vectors and tensors"]);
    assert_eq!(not_covered(&RIGHT.replace("x: Value", "x: Value<type<\"i32\">>")), [""; 0]);
    let select = "Pattern { let x: Value; replace op<arith.select>(_: Value, x, x) with x; }";
    assert_eq!(not_covered(select), ["other widths", "other floats", "other types", "vectors and tensors"]);
}

#[test]
fn patterns_in_the_pdl_dialect_are_proved_too() {
    let pattern = |name: &str| {
        format!(
            "pdl.pattern @same : benefit(1) {{
              %x = operand
              %t = type
              %root = operation \"{name}\"(%x, %x : !pdl.value, !pdl.value) -> (%t : !pdl.type)
              rewrite %root {{ replace %root with (%x : !pdl.value) }}
            }}"
        )
    };
    assert_eq!(api::prove(&pattern("arith.ori")).verdict, Verdict::Ok);
    assert_eq!(api::prove(&pattern("arith.xori")).verdict, Verdict::Broken);
}

#[test]
fn the_exit_status_is_that_of_the_worst_rule() {
    for (rules, status) in [
        (RIGHT.into(), 0),
        (format!("{RIGHT}\n{UNDECIDED}"), 4),
        (format!("{UNDECIDED}\n{WRONG}\n{RIGHT}"), 3),
        ("// Nothing yet.".into(), 4),
        ("Pattern {".into(), 1),
    ] {
        assert_eq!(crease(&["prove", "-"], &rules).status, Some(status), "{rules}");
    }
    assert!(crease(&["prove"], "Pattern {").stderr.starts_with("<stdin>:1:"));
    assert_eq!(crease(&["prove", "missing.pdll"], "").status, Some(1));

    let (status, report) = json_of(&["prove"], &format!("{UNDECIDED}\n{WRONG}"));
    let brief = |index: usize| json!(["name", "line", "outcome"].map(|key| &report["rules"][index][key]));
    assert_eq!((status, &report["verdict"]), (3, &json!("broken")));
    assert_eq!([brief(0), brief(1)], [json!(["Foreign", 1, "not-decided"]), json!(["DropDivisor", 2, "wrong"])]);
}

#[test]
fn the_command_that_is_printed_shows_the_break() {
    let rules = "Pattern Absorb => replace op<arith.addi>(x: Value, zero: [Value, IsZero]) with zero;";
    let told = crease(&["prove", "-"], rules).stdout;
    assert!(told.starts_with("Absorb: wrong for i1, i8, i16, i32, i64 and index\n  Before:\n"), "{told}");
    let before = told.split_once("Before:\n").unwrap().1.split_once("  After:").unwrap().0;
    let command = told.lines().find(|line| line.contains("crease explain")).unwrap();
    let quoted: Vec<_> = command.split('\'').collect();
    assert_eq!([quoted[2], quoted[3]], [" --disable-rule ", "fold(arith.addi)"], "{command}");

    let file = format!("{}/rules.pdll", scratch("proved-rules", &[("rules.pdll", rules)]));
    let ran = crease(&["explain", "--rules", &file, "-", "--arg", quoted[1], "--disable-rule", quoted[3]], before);
    assert_eq!(ran.status, Some(3), "{}{}", ran.stdout, ran.stderr);
}

const UNRELATED: &str = "func.func @f(%x: i32) -> i32 {\n  return %x : i32\n}\n";

fn unapplied(source: &str, settings: &Settings) -> Vec<String> {
    let report = api::explain(source, settings).unwrap();
    let names: Vec<_> = report.unchecked.iter().filter_map(|gap| gap.unapplied_rule()).map(String::from).collect();
    assert_eq!(report.verdict == Verdict::Ok, names.is_empty());
    names
}

#[test]
fn a_rule_that_never_applied_is_no_all_clear_unless_it_is_proved() {
    let settings = with_rules(&format!("{RIGHT}\n{WRONG}"), "canonicalize");
    assert_eq!(unapplied(UNRELATED, &settings), ["DropDivisor"]);
    assert!(api::explain(UNRELATED, &settings).unwrap().unchecked[0].reason.contains("crease prove"));
    assert_eq!(unapplied(UNRELATED, &with_rules(RIGHT, "")), [""; 0]);

    // An empty input is listed as that, and not once for each rule.
    assert_eq!(api::explain("", &settings).unwrap().unchecked.len(), 1);

    let folder = scratch("unapplied-rules", &[("right.pdll", RIGHT), ("wrong.pdll", WRONG)]);
    let status = |file: &str| crease(&["explain", "--rules", &format!("{folder}/{file}"), "-"], UNRELATED).status;
    assert_eq!([status("right.pdll"), status("wrong.pdll")], [Some(0), Some(4)]);
}

#[test]
fn a_rule_that_is_switched_off_is_not_missed() {
    let mut disabled = with_rules(WRONG, "");
    disabled.disabled_rules = vec!["DropDivisor".into()];
    assert_eq!(unapplied(UNRELATED, &disabled), [""; 0]);
    for pipeline in ["canonicalize{disable-patterns=DropDivisor}", "canonicalize{enable-patterns=AddIAddConstant}"] {
        assert_eq!(unapplied(UNRELATED, &with_rules(WRONG, pipeline)), [""; 0]);
        assert_eq!(unapplied(UNRELATED, &with_rules(WRONG, &format!("{pipeline},canonicalize"))), ["DropDivisor"]);
    }
}

#[test]
fn a_rule_has_applied_to_a_text_if_it_has_to_any_part() {
    let rule = "Pattern Square { let x: Value; replace op<arith.muli>(x, x) with x; }";
    let squared = "func.func @f(%x: i1) -> i1 {\n  %y = arith.muli %x, %x : i1\n  return %y : i1\n}\n";
    let settings = with_rules(rule, "");
    assert_eq!(unapplied(&[UNRELATED, squared, UNRELATED].join("// -----\n"), &settings), [""; 0]);
    assert_eq!(unapplied(&[UNRELATED, UNRELATED].join("// -----\n"), &settings), ["Square"]);
}
