//! Replaying a difference with `crease run`: the command that `explain` prints, and finding the difference again.

use crease_core::api::page::{Request, Response, Server};
use crease_core::api::shell::quoted;
use crease_core::api::{self, Argument, Difference, Report, UsageError};

use super::args::Invocation;
use super::status_line::StatusLine;

/// The flags of `explain` that `run` lacks.
const ONLY_FOR_EXPLAIN: [&str; 7] = ["--json", "--strict", "--no-meaning", "--steps", "--step", "--each", "--together"];

/// Those that run the earlier state and the later one. `words` followed `explain`.
pub fn commands(words: &[String], difference: &Difference, steps_before: u32, function: Option<&str>) -> [String; 2] {
    let mut rest = String::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        if word == "--step" {
            words.next();
        } else if !ONLY_FOR_EXPLAIN.contains(&word.split_once('=').map_or(word, |(flag, _)| flag)) {
            rest += &format!(" {}", quoted(word));
        }
    }
    let function = function.map(|name| format!(":{name}")).unwrap_or_default();
    let replay = quoted(&format!("--replay={}{function}", steps_before + difference.after.step));
    [difference.before.step, difference.after.step]
        .map(|step| format!("crease run {replay} --step={}{rest}", steps_before + step))
}

/// The difference that the user asks to replay.
pub enum Wanted {
    /// It is in a report that the user has kept.
    Given(Box<Difference>),
    /// The meaning check must find it again.
    Named(Choice),
}

/// The value of `--replay`.
pub struct Choice {
    step: u32,
    function: Option<String>,
}

impl Choice {
    fn read(text: &str) -> Result<Choice, UsageError> {
        let (step, function) = text.split_once(':').map_or((text, None), |(step, name)| (step, Some(name)));
        let step = step.parse().map_err(|_| format!("--replay takes a step, such as 5 or 5:main, but got '{text}'"))?;
        Ok(Choice { step, function: function.map(|name| name.trim_start_matches('@').into()) })
    }

    fn pick(&self, report: &Report, steps_before: u32) -> Result<Difference, UsageError> {
        let is_chosen = |difference: &&Difference| {
            difference.after.step.checked_add(steps_before) == Some(self.step)
                && self.function.as_ref().is_none_or(|name| *name == difference.input.function)
        };
        let of_function = self.function.as_ref().map(|name| format!(" of @{name}")).unwrap_or_default();
        let refusal = || format!("no results{of_function} were found to differ at step {}", self.step).into();
        report.differences().find(is_chosen).cloned().ok_or_else(refusal)
    }
}

/// What `explain --json` printed, if that is all that `--input` gives. No file of attributes starts so.
fn given_report(arguments: &[Argument]) -> Result<Option<Report>, UsageError> {
    let [Argument::File { name, bytes }] = arguments else { return Ok(None) };
    if !bytes.trim_ascii_start().starts_with(b"{") && !name.ends_with(".json") {
        return Ok(None);
    }
    let report = serde_json::from_str(&api::decode(bytes));
    report.map(Some).map_err(|why| format!("{name} is not a report of 'crease explain --json': {why}").into())
}

impl Wanted {
    pub fn of(invocation: &Invocation) -> Result<Option<Wanted>, UsageError> {
        let choice = invocation.text("replay").map(Choice::read).transpose()?;
        let Some(report) = given_report(&invocation.settings.input)? else { return Ok(choice.map(Wanted::Named)) };
        let difference = match choice {
            Some(choice) => choice.pick(&report, 0)?,
            None => report.differences().next().cloned().ok_or("the report has no results that differ")?,
        };
        Ok(Some(Wanted::Given(Box::new(difference))))
    }

    /// The one that changed the results.
    pub fn step(&self) -> u32 {
        match self {
            Wanted::Given(difference) => difference.after.step,
            Wanted::Named(choice) => choice.step,
        }
    }

    /// The server has run the part of the input that holds the step.
    pub fn difference(
        self,
        server: &mut Server,
        steps_before: u32,
        status: &StatusLine,
    ) -> Result<Difference, UsageError> {
        match self {
            Wanted::Given(difference) => Ok(*difference),
            Wanted::Named(choice) => match server.answer(Request::Proofs, status.listener()) {
                Response::Proofs(run) => choice.pick(&run.report, steps_before),
                Response::Refused(why) => Err(why.into()),
                _ => unreachable!("a request is answered in kind"),
            },
        }
    }
}
