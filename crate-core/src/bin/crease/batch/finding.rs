//! What came of one file among many.

use crease_core::api::{CheckReport, Diagnostic, Report, Severity};
use serde::Serialize;

use super::super::agenda::Agenda;
use super::super::args::Verb;
use super::super::listing::Entry;
use super::super::outcome::{Failure, Status};
use super::super::refusal::Refusal;
use super::super::render::counted;
use super::super::story::Explanation;

#[derive(Serialize)]
pub struct Finding {
    pub file: String,
    #[serde(flatten)]
    pub body: Body,
    /// For what Crease cannot run itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<String>,
    #[serde(skip)]
    pub status: Status,
    /// `explain` had no pass to run on it.
    #[serde(skip)]
    pub is_only_verified: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Body {
    Checked(CheckReport),
    Explained(Box<Explanation>),
    Failed { verdict: &'static str, error: String },
}

impl Finding {
    fn new(file: &str, status: Status, body: Body) -> Finding {
        Finding { file: file.into(), body, commands: Vec::new(), status, is_only_verified: false }
    }

    pub fn failed(file: &str, Failure { status, message }: Failure) -> Finding {
        Finding::new(file, status, Body::Failed { verdict: status.verdict(), error: message })
    }

    pub fn refused(file: &str, Refusal { why, commands }: Refusal) -> Finding {
        Finding { commands, ..Finding::failed(file, Failure::usage(why)) }
    }

    pub fn checked(file: &str, report: CheckReport) -> Finding {
        Finding::new(file, report.verdict.into(), Body::Checked(report))
    }

    pub fn explained(entry: &Entry, explanation: Explanation, agenda: &Agenda, status: Status) -> Finding {
        let refusal = Refusal::of_runs(&agenda.left_out, Verb::Explain, &entry.name);
        Finding {
            commands: refusal.map(|refusal| refusal.commands).unwrap_or_default(),
            is_only_verified: !agenda.has_passes() && explanation.report.steps == 0,
            ..Finding::new(entry.shown_name(), status, Body::Explained(Box::new(explanation)))
        }
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        if let Body::Explained(explanation) = &self.body { Some(explanation) } else { None }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        match &self.body {
            Body::Checked(report) => &report.diagnostics,
            Body::Explained(explanation) => &explanation.report.diagnostics,
            Body::Failed { .. } => &[],
        }
    }

    /// The first reason why it is not ok.
    pub fn headline(&self) -> String {
        match (&self.body, self.status) {
            (Body::Failed { error, .. }, _) => error.clone(),
            (Body::Explained(explanation), Status::Broken) => first_break(&explanation.report),
            (Body::Explained(explanation), Status::Inconclusive) => {
                explanation.report.unchecked.first().map(|gap| gap.summary.clone()).unwrap_or_default()
            }
            _ => first_error(self.diagnostics()),
        }
    }
}

fn first_break(report: &Report) -> String {
    let lasting = report.breaks.iter().find(|one| one.healed_at.is_none());
    let Some(one) = lasting.or(report.breaks.first()) else { return String::new() };
    format!("step {}, {}, line {}: {}", one.step, one.rule, one.place.line, one.message)
}

fn first_error(diagnostics: &[Diagnostic]) -> String {
    let errors: Vec<_> = diagnostics.iter().filter(|one| one.severity == Severity::Error).collect();
    match errors[..] {
        [] => String::new(),
        [only] => format!("line {}: {}", only.place.line, only.message),
        [first, ..] => {
            format!("{}, first at line {}: {}", counted(errors.len() as u32, "error"), first.place.line, first.message)
        }
    }
}
