//! `bisect` on a model of a compiler, for what a recording cannot hold: runs without end, and runs that differ.

use crease_core::api::bisect::{self, Bisection, Outcome};
use crease_core::api::compiler::{Compiler, Ending, Job, Reply};
use crease_core::api::{self, BreakKind, Settings, Verdict};

use crate::support::repository;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// `Swap` and `SwapBack` undo each other.
    Cycle,
    /// `Swap` never returns.
    Stuck,
    /// It dies unless threads are off.
    Race,
    /// It exits with 1 after its pass, and says nothing.
    Silent,
    /// It prints more than can be read.
    Flood,
    /// `Swap` changes a result, and the compiler takes the debug counter's flag without heeding it.
    DeafToCounter,
    /// `Swap` changes a result. Without its patterns, the pass changes it in another way.
    NeedsPatterns,
}

/// It has one pass, which tries `Idle`, `Swap` and `SwapBack` on one op in turn.
struct Model {
    command: Vec<String>,
    fault: Fault,
}

const PATTERNS: [&str; 3] = ["Idle", "Swap", "SwapBack"];

fn dump(when: &str, body: &str) -> String {
    let function =
        format!("  func.func @f(%a: i32, %b: i32) -> i32 {{\n    %0 = {body} : i32\n    return %0 : i32\n  }}");
    format!(
        "// -----// IR Dump {when} Tidy (tidy) ('builtin.module' operation) //----- //\nmodule {{\n{function}\n}}\n\n"
    )
}

fn action_log(attempts: usize, is_last_stuck: bool) -> String {
    let mut log = "[thread t] begins (no breakpoint) Action `pass-execution` running `Tidy`\n".to_string();
    for index in 0..attempts {
        let pattern = PATTERNS[index % PATTERNS.len()];
        let op = r#"%0 = "arith.addi"(%a, %b) : (i32, i32) -> i32"#;
        log += &format!("[thread t] begins (no breakpoint) Action `apply-pattern pattern: my::{pattern} ({op})`\n");
        if !is_last_stuck || index + 1 < attempts {
            log += "[thread t] completed `apply-pattern`\n";
        }
    }
    log
}

impl Compiler for Model {
    fn command(&self) -> &[String] {
        &self.command
    }

    fn input(&self) -> Option<&str> {
        None
    }

    fn input_index(&self) -> Option<usize> {
        None
    }

    fn run(&mut self, job: &Job) -> Result<Reply, String> {
        let has = |flag: &str| job.command.iter().any(|word| word.contains(flag));
        let count = job.command.iter().find_map(|word| word.split_once("apply-pattern-count=")?.1.parse().ok());
        let count: usize = count.unwrap_or(usize::MAX);
        let reply = |ending, messages: String, action_log: String| Ok(Reply { ending, messages, action_log });
        if has("pass-execution-count=0") {
            let passes = usize::from(self.fault != Fault::DeafToCounter);
            return reply(Ending::Exited(0), format!("pass-execution : {{{passes},0,0}}\n"), String::new());
        }
        let before = dump("Before", "arith.addi %a, %b");
        let after = |body| before.clone() + &dump("After", body);
        let (ending, messages, log) = match self.fault {
            Fault::Cycle if count == usize::MAX => (Ending::TimedOut(2.0), before.clone(), action_log(300, false)),
            Fault::Cycle if count % 3 == 2 => (Ending::Exited(0), after("arith.addi %b, %a"), String::new()),
            Fault::Stuck if count >= 2 => (Ending::TimedOut(2.0), before.clone(), action_log(2, true)),
            Fault::Race if !has("disable-threading") => {
                (Ending::Killed("SIGSEGV".into()), String::new(), String::new())
            }
            Fault::Silent => (Ending::Exited(1), after("arith.addi %a, %b"), String::new()),
            Fault::Flood => (Ending::CutShort, after("arith.addi %a, %b"), String::new()),
            Fault::DeafToCounter => (Ending::Exited(0), after("arith.subi %a, %b"), action_log(3, false)),
            Fault::NeedsPatterns if count < 2 => (Ending::Exited(0), after("arith.muli %a, %b"), String::new()),
            Fault::NeedsPatterns => (Ending::Exited(0), after("arith.subi %a, %b"), action_log(3, false)),
            _ => (Ending::Exited(0), after("arith.addi %a, %b"), String::new()),
        };
        reply(ending, messages, log)
    }
}

fn bisected(fault: Fault) -> Bisection {
    let mut compiler = Model { command: vec!["my-opt".into(), "--tidy".into()], fault };
    let Ok(Outcome::Checked(bisection)) = api::drive(bisect::bisect, &mut compiler, &Settings::default(), drop) else {
        panic!("the compiler's pass was not checked");
    };
    // The saved log must tell the same as the search.
    assert_eq!(api::explain(&bisection.log, &Settings::default()).unwrap(), bisection.report);
    *bisection
}

fn blame(bisection: &Bisection) -> Vec<(BreakKind, Option<&str>, &str)> {
    bisection.report.breaks.iter().map(|one| (one.kind, one.pass.as_deref(), &*one.rule)).collect()
}

#[test]
fn a_sound_compiler_is_ok() {
    assert_eq!(bisected(Fault::None).report.verdict, Verdict::Ok);
}

#[test]
fn patterns_that_undo_each_other_are_named_without_those_that_fail() {
    let found = bisected(Fault::Cycle);
    assert_eq!(blame(&found), [(BreakKind::Loop, Some("tidy"), "SwapBack")]);
    assert_eq!(found.notes, ["tidy applies these patterns again and again, in this order: Swap, SwapBack."]);
}

#[test]
fn a_pattern_that_never_returns_is_named() {
    let found = bisected(Fault::Stuck);
    assert_eq!(blame(&found), [(BreakKind::Loop, Some("tidy"), "Swap")]);
    assert_eq!(found.report.breaks[0].op, "arith.addi");
    assert_eq!(found.report.breaks[0].message, "the compiler had not finished after 2 s");
}

#[test]
fn a_crash_that_dumps_hide_is_a_break() {
    let found = bisected(Fault::Race);
    assert_eq!(blame(&found), [(BreakKind::Crash, None, "the compiler, in no pass that the log shows")]);
    assert!(found.notes[0].contains("one thread"), "{:?}", found.notes);
}

#[test]
fn an_exit_status_without_a_message_is_a_break() {
    assert_eq!(bisected(Fault::Silent).report.breaks[0].message, "the compiler exited with status 1");
}

#[test]
fn a_log_that_was_cut_between_two_dumps_is_not_ok() {
    let report = bisected(Fault::Flood).report;
    assert_eq!(report.verdict, Verdict::Inconclusive);
    assert!(report.unchecked.iter().any(|gap| gap.summary == "the compiler printed more than Crease can read"));
}

#[test]
fn a_counter_that_has_no_effect_does_not_clear_the_patterns() {
    let found = bisected(Fault::DeafToCounter);
    assert_eq!(blame(&found), [(BreakKind::Meaning, Some("tidy"), "tidy")]);
    assert!(found.notes[0].contains("has no --mlir-debug-counter"), "{:?}", found.notes);
}

#[test]
fn a_pass_that_goes_wrong_for_lack_of_its_patterns_does_not_clear_them() {
    let found = bisected(Fault::NeedsPatterns);
    assert_eq!(blame(&found), [(BreakKind::Meaning, Some("tidy"), "tidy")]);
    assert!(found.notes[0].contains("cannot be judged when that pass is cut short"), "{:?}", found.notes);
}

#[test]
fn a_saved_log_of_version_1_opens() {
    let log = std::fs::read_to_string(repository().join("tests/fixtures/bisect-v1.log")).unwrap();
    let report = api::explain(&log, &Settings::default()).unwrap();
    let found: Vec<_> = report.breaks.iter().map(|one| (one.step, one.kind, &*one.rule, &*one.op)).collect();
    let expected = [
        (3, BreakKind::Meaning, "SwapOperands<SubIOp, true>", "arith.subi"),
        (5, BreakKind::Meaning, "fold(arith.muli), fold(arith.addi) or the pass's own code", "arith.muli"),
        (7, BreakKind::Crash, "Reassociate", "arith.addi"),
        (9, BreakKind::Loop, "Reassociate", "arith.addi"),
        (12, BreakKind::Invalid, "the compiler, in no pass that the log shows", ""),
    ];
    assert_eq!(found, expected);
    assert_eq!(report.unchecked[0].summary, "errors are expected in 1 part of the input, which did not run");
}
