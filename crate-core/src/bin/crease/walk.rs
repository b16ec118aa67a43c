//! Doing the tasks of an agenda one by one, and adding up their reports.

use std::collections::HashSet;

use crease_core::api::page::{LogSteps, Overview, Referral, Request, Response, Server};
use crease_core::api::{Report, UsageError, Verdict};
use serde::Serialize;

use super::agenda::{Agenda, Task};
use super::status_line::StatusLine;

pub struct Walk<'a> {
    source: &'a str,
    server: Server,
    status_line: StatusLine,
    /// Of the tasks so far.
    pub report: Report,
    pub runs: Vec<FollowedRun>,
    /// How many steps the tasks before the latest took.
    pub steps_before: u32,
    pub log: Option<LogSteps>,
    /// Of the first task that ran passes on a text of another release.
    pub referral: Option<Referral>,
    /// The offset and the message of each diagnostic so far.
    reported: HashSet<(u32, String)>,
}

/// What came of a RUN line or a reproducer.
#[derive(Serialize)]
pub struct FollowedRun {
    pub line: Option<u32>,
    pub tool: String,
    pub pipeline: String,
    pub steps: u32,
    /// How many parts were invalid, as the test expects.
    pub expected_failures: u32,
}

impl<'a> Walk<'a> {
    pub fn new(agenda: &Agenda, source: &'a str, status_line: &StatusLine) -> Walk<'a> {
        let runs = agenda.followed.iter().map(|run| FollowedRun {
            line: run.line,
            tool: run.tool.clone(),
            pipeline: run.pipeline.clone(),
            steps: 0,
            expected_failures: 0,
        });
        Walk {
            source,
            server: Server::default(),
            status_line: status_line.clone(),
            report: Report::blank(),
            runs: runs.collect(),
            steps_before: 0,
            log: None,
            referral: None,
            reported: HashSet::new(),
        }
    }

    /// About the latest task, whose steps count from 1 here.
    pub fn ask(&mut self, request: Request) -> Response {
        self.server.answer(request, self.status_line.listener())
    }

    pub fn take(&mut self, task: &Task) -> Result<Overview, UsageError> {
        let mut answer = self.ask(Request::Run { source: self.source.into(), settings: task.settings.clone() });
        if !task.settings.no_meaning && matches!(answer, Response::Run(_)) {
            answer = self.ask(task.known.clone().map_or(Request::Proofs, |report| Request::Adopt { report }));
        }
        let overview = match answer {
            Response::Run(overview) | Response::Proofs(overview) | Response::Adopt(overview) => overview,
            Response::Refused(why) => return Err(why.into()),
            _ => unreachable!("a request is answered in kind"),
        };
        self.steps_before = self.report.steps;
        self.log = overview.log.clone();
        self.referral = self.referral.take().or_else(|| overview.referral.clone());
        self.add(task, overview.report.clone());
        Ok(overview)
    }

    fn add(&mut self, task: &Task, mut report: Report) {
        if let Some(index) = task.run {
            self.runs[index].steps += report.steps;
            if task.may_be_invalid && report.verdict == Verdict::InvalidInput {
                self.runs[index].expected_failures += 1;
                report.diagnostics.clear();
            }
            // Each RUN line reads the same input, which is counted and reported on once.
            report.diagnostics.retain(|one| self.reported.insert((one.place.from, one.message.clone())) || index == 0);
            if index > 0 {
                report.ops = 0;
                report.unchecked_ops = 0;
                report.unchecked.retain(|gap| gap.step > 0 || !self.report.unchecked.contains(gap));
            }
        }
        self.report.append(report);
    }
}
