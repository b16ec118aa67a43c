//! `crease prove`: proving or refuting rules with no input IR.

use crease_core::api::{self, BreakKind, Counterexample, RuleOutcome, RuleProof, RulesReport, Verdict, shell};

use super::args::Invocation;
use super::console::Console;
use super::inputs;
use super::outcome::Outcome;
use super::render::{BOLD, DIM, GREEN, RED, Renderer, YELLOW, counted, json};

/// What the command that shows a break calls the IR before the rewrite.
const EXAMPLE_FILE: &str = "before.mlir";
/// Of the cases in which a rule is wrong, one is shown in full, and so many get a line.
const MOST_OTHER_CASES: usize = 9;

pub fn prove(invocation: &Invocation, rules: &str, console: &Console) -> Outcome {
    let report = api::prove_with_progress(rules, console.status_line.listener());
    let mut page = Renderer::new("", "", console.stdout_colour);
    if invocation.has("json") {
        page.out = json(&report);
    } else if report.verdict != Verdict::InvalidInput {
        let file = if invocation.files[0] == inputs::STDIN { "rules.pdll" } else { &invocation.files[0] };
        report.rules.iter().for_each(|rule| tell_rule(&mut page, rule, file));
        page.put(BOLD, &tally(&report)).plain("\n");
    }
    Outcome::new(report.verdict.into(), page.out, report.diagnostics)
}

fn tell_rule(page: &mut Renderer, rule: &RuleProof, file: &str) {
    let style = match rule.outcome {
        RuleOutcome::Proved => GREEN,
        RuleOutcome::Wrong => RED,
        _ => YELLOW,
    };
    let (outcome, rest) = rule.message.split_at(rule.outcome.name().len());
    page.put(BOLD, &rule.name).plain(": ").put(style.bold(), outcome).plain(rest).plain("\n");
    if rule.outcome == RuleOutcome::Proved && !rule.not_covered.is_empty() {
        page.put(DIM, &format!("  Not covered: {}.", rule.not_covered.join("; "))).plain("\n");
    }
    if let Some(shown) = rule.counterexample() {
        tell_counterexample(page, shown, file);
        let wrong = rule.cases.iter().filter_map(|case| Some((&case.types, &case.counterexample.as_ref()?.message)));
        let others: Vec<_> = wrong.filter(|(_, message)| **message != shown.message).collect();
        for (types, message) in others.iter().take(MOST_OTHER_CASES) {
            page.plain(&format!("  For {types}, {message}\n"));
        }
        if others.len() > MOST_OTHER_CASES {
            page.plain("  --json lists the rest.\n");
        }
    }
    page.plain("\n");
}

fn tell_counterexample(page: &mut Renderer, example: &Counterexample, file: &str) {
    for (title, ir) in [("Before", &example.before), ("After", &example.after)] {
        if !ir.is_empty() {
            page.plain(&format!("  {title}:\n"));
            ir.lines().for_each(|line| _ = page.plain(&format!("    {line}\n")));
        }
    }
    let label = match example.kind {
        BreakKind::Meaning => "wrong result: ",
        BreakKind::Invalid => "invalid IR: ",
        _ => "crash: ",
    };
    page.plain("  ").put(RED.bold(), label).plain(&example.message).plain("\n");
    if !example.disabled_rules.is_empty() {
        page.plain(&format!("  In a pass, this IR meets {} first.\n", example.disabled_rules.join(", ")));
    }
    let mut command = format!("crease explain --rules {} {EXAMPLE_FILE}", shell::quoted(file));
    for (flag, values) in [("--arg", &example.input), ("--disable-rule", &example.disabled_rules)] {
        command.extend(values.iter().map(|value| format!(" {flag} {}", shell::quoted(value))));
    }
    page.plain(&format!("  To step through it, save the first function as {EXAMPLE_FILE} and run:\n    {command}\n"));
}

/// Such as `3 rules: 2 proved, 1 wrong.`
fn tally(report: &RulesReport) -> String {
    let mut counts = Vec::new();
    for outcome in [RuleOutcome::Proved, RuleOutcome::Wrong, RuleOutcome::NotDecided] {
        let count = report.rules.iter().filter(|rule| rule.outcome == outcome).count();
        if count > 0 {
            counts.push(format!("{count} {}", outcome.name()));
        }
    }
    if counts.is_empty() {
        return "Inconclusive. There is no rule.".into();
    }
    format!("{}: {}.", counted(report.rules.len() as u32, "rule"), counts.join(", "))
}
