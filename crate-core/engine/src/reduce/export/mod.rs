//! A reduced input as a lit test, and as a bug report. Both fail for as long as the defect is there.

mod line;
pub mod upstream;

pub use self::line::Line;
use self::line::RULES_NAME;
use crate::compiler::INPUT_NAME;
use crate::data::{Break, BreakKind};
use crate::timeline::run::UNDEFINED_BEHAVIOUR;

/// lit takes these for its own wherever they stand in a file.
const LIT_KEYWORDS: [&str; 6] = ["RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "ALLOW_RETRIES:"];

/// How a run shows the defect.
pub enum Symptom {
    /// It fails. What it prints once that is fixed must suit the reader, if there is one.
    Failure { reader: Option<Line> },
    /// It succeeds, and the reader refuses what it prints.
    Unreadable { reader: Line },
    /// It has not ended after so many seconds.
    Hang { seconds: u32 },
    /// It prints something other than this.
    Lacks { right: String },
    /// It prints this.
    Prints { wrong: String },
    /// The run is one of `crease explain`, which reports a break. Another comes first if there is one that may fail.
    Explained { unreliable: Option<Line> },
}

pub struct Export<'a> {
    pub found: &'a Break,
    pub source: &'a str,
    pub run: Line,
    pub symptom: Symptom,
    /// Sentences on what the reader must know or do.
    pub notes: Vec<String>,
    /// The user's own, if the run needs them.
    pub rules: Option<&'a str>,
    /// The report's last paragraph.
    pub provenance: &'static str,
}

fn happening(found: &Break) -> &'static str {
    match found.kind {
        BreakKind::Invalid if crate::timeline::is_failure(found) => "fails",
        BreakKind::Invalid => "turns valid IR invalid",
        BreakKind::Crash if found.code == UNDEFINED_BEHAVIOUR => "has undefined behaviour",
        BreakKind::Crash => "crashes",
        BreakKind::Meaning => "changes a result",
        BreakKind::Nonconforming => "makes conforming TOSA nonconforming",
        BreakKind::Loop => "does not finish",
    }
}

/// FileCheck's directives for exactly these lines.
fn directives(prefix: &str, text: &str) -> String {
    let directive = |(index, line): (usize, &str)| match line.trim() {
        "" => format!("// {prefix}-EMPTY:\n"),
        line => format!("// {prefix}{}{{LITERAL}}: {line}\n", if index == 0 { "" } else { "-NEXT" }),
    };
    text.trim().lines().enumerate().map(directive).collect()
}

/// The fence is longer than any row of backticks in the text.
fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end())
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A maintainer's first question is whether it is fixed.
fn known_defect(found: &Break) -> Option<String> {
    let id = found.defect.as_ref()?;
    let trunk = found.trunk.as_ref()?;
    Some(format!("This is the defect {id} in Crease's catalogue, which has an example of its own. {trunk}"))
}

impl Export<'_> {
    fn remarks(&self) -> impl Iterator<Item = String> {
        self.notes.iter().cloned().chain(known_defect(self.found))
    }

    /// The command that fails.
    fn test(&self) -> Line {
        let run = self.run.clone();
        match &self.symptom {
            Symptom::Failure { reader: None } => run,
            Symptom::Failure { reader: Some(reader) } | Symptom::Unreadable { reader } => run.joined("|", reader),
            Symptom::Hang { seconds } => run.within(*seconds),
            Symptom::Lacks { .. } => run.then("| FileCheck").input(),
            Symptom::Prints { .. } => run.then("| not FileCheck --check-prefix=WRONG --match-full-lines").input(),
            // Where Crease cannot check a step, its status is not 0 even without a break.
            Symptom::Explained { .. } => run.clone().joined("|| not", &run).then("--json | FileCheck").input(),
        }
    }

    /// The source, under what FileCheck is to look for.
    fn checked_source(&self) -> String {
        let checks = match &self.symptom {
            Symptom::Lacks { right } => {
                format!("// This is the output with the defect guarded.\n{}", directives("CHECK", right))
            }
            Symptom::Prints { wrong } => format!(
                "// This is the wrong output, and any other passes. After the fix, check for the right one instead.\n{}",
                directives("WRONG", wrong)
            ),
            Symptom::Explained { .. } => "// CHECK: \"verdict\":\"inconclusive\"\n// CHECK: \"breaks\":[]\n".into(),
            _ => String::new(),
        };
        format!("{checks}{}\n", self.source.trim_end())
    }

    pub fn lit_test(&self) -> String {
        let found = self.found;
        let mut comments = vec![format!("{} {}: {}", found.rule, happening(found), found.message)];
        comments.extend(self.remarks());
        if self.rules.is_some() {
            comments.push(format!("Save your rules beside this test, as {RULES_NAME}."));
        }
        let comments: String = comments.iter().map(|comment| format!("// {}\n", one_line(comment))).collect();
        let body = comments + &self.checked_source();
        let end = if LIT_KEYWORDS.iter().any(|keyword| body.contains(keyword)) { "// END.\n" } else { "" };
        let first = match &self.symptom {
            Symptom::Explained { unreliable: Some(run) } => format!("// RUN: {}\n", run.for_lit()),
            _ => String::new(),
        };
        format!("{first}// RUN: {}\n{end}\n{body}", self.test().for_lit())
    }

    pub fn markdown(&self) -> String {
        let Break { rule, op, message, .. } = self.found;
        let (source, script) = match &self.symptom {
            Symptom::Explained { unreliable: Some(first) } => {
                (self.source.into(), format!("{}\n{}", first.for_shell(), self.run.for_shell()))
            }
            // A shell gives a pipe the status of its last command, which would hide the failure.
            Symptom::Failure { .. } | Symptom::Explained { .. } => (self.source.into(), self.run.for_shell()),
            Symptom::Unreadable { .. } | Symptom::Hang { .. } => (self.source.into(), self.test().for_shell()),
            Symptom::Lacks { .. } | Symptom::Prints { .. } => {
                (self.checked_source(), format!("{}\n{}", self.run.for_shell(), self.test().for_shell()))
            }
        };
        let rules = self.rules.map(|rules| format!("\nAnd this as `{RULES_NAME}`:\n\n{}", fenced("pdll", rules)));
        let notes: String = self.remarks().map(|note| format!("{}\n\n", one_line(&note))).collect();
        format!(
            "# `{}` {}\n\nSave this as `{INPUT_NAME}`:\n\n{}{}\n{}\n{}\n{notes}{}\n",
            one_line(rule),
            happening(self.found),
            fenced("mlir", &source),
            rules.unwrap_or_default(),
            fenced("sh", &script),
            fenced("text", &one_line(&format!("'{op}': {message}"))),
            self.provenance,
        )
    }
}
