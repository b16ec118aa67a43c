//! Shrinking the input and the passes of the user's own compiler, for as long as it gives the same break.

mod export;
mod passes;

use super::program::Program;
use super::shrinking::{Shrunk, count_ops, shrink};
use crate::compiler::{Case, Command, Compiler, Ending, Observation, Observer, Pipeline, Wanted, Witness, parts};
use crate::data::{Break, Report, Settings};
use crate::input::plan::Plan;
use crate::input::reading::Input;
use crate::input::source::Source;
use crate::timeline::{Answer, ProgressListener};

/// Each is a run of the compiler.
const MOST_TRIES: u32 = 3000;

/// They change only how the result is written, and an export reads that.
const OUTPUT_FLAGS: [&str; 4] =
    ["emit-bytecode", "emit-bytecode-version", "elide-resource-data-from-bytecode", DEBUG_INFO];
const DEBUG_INFO: &str = "mlir-print-debuginfo";

pub enum Outcome {
    Reduced(Box<Reduction>),
    /// The compiler failed before its first pass, and said this.
    Refused(String),
    NoBreak(Box<Report>),
    /// There is a break, which is lost as soon as anything changes. This says how.
    Irreducible(&'static str),
}

pub struct Reduction {
    pub found: Break,
    pub source: String,
    /// For a shell, with `input.mlir` as its input.
    pub command: String,
    pub ops: Shrinkage,
    /// `None` for a compiler whose passes cannot be chosen.
    pub passes: Option<Shrinkage>,
    /// Whether nothing more could be taken away, rather than a limit was reached.
    pub is_finished: bool,
    /// Sentences on what the user must know.
    pub notes: Vec<String>,
    pub lit_test: String,
    /// In Markdown.
    pub report: String,
}

#[derive(Clone, Copy)]
pub struct Shrinkage {
    pub before: u32,
    pub after: u32,
}

struct Reducer<'a> {
    observer: Observer<'a>,
    wanted: Wanted,
    /// The smallest so far.
    best: Witness,
    /// The passes of `best`, if they can be chosen.
    pipeline: Option<Pipeline>,
    tries_left: u32,
}

/// An error means that the compiler could not be run as it was asked to.
pub fn reduce(compiler: &mut dyn Compiler, settings: &Settings, listener: ProgressListener) -> Answer<Outcome> {
    let mut observer = Observer::new(compiler, settings, listener);
    let mut outcome = Outcome::NoBreak(Box::new(Report::blank()));
    for case in parts(&observer).cases {
        let observation = observer.observe(&case)?;
        let found = observation.first_break().or(observation.report.breaks.first()).cloned();
        let Observation { dumps, report } = observation;
        let has_died =
            !matches!(dumps.ending, Ending::Exited(_)) || dumps.log.complaints.iter().any(|it| it.is_fatal());
        match found {
            Some(found) if dumps.has_pass() || has_died => {
                let best = Witness { case, dumps, found, needs_arguments: !settings.input.is_empty() };
                let wanted = Wanted::new(&observer, &best);
                return Reducer { observer, wanted, best, pipeline: None, tries_left: MOST_TRIES }.reduce();
            }
            _ if !dumps.has_pass() && dumps.ending != Ending::Exited(0) => outcome = Outcome::Refused(dumps.text),
            _ if matches!(outcome, Outcome::NoBreak(_)) => outcome = Outcome::NoBreak(Box::new(report)),
            _ => {}
        }
    }
    Ok(outcome)
}

/// Whether an op is sure to fault when it runs. A compiler may do anything with such a program.
fn is_sure_to_fault(text: &str) -> bool {
    let source = Source::new(text);
    Plan::new(&Settings::default(), &source).is_ok_and(|plan| !Input::read(&source, &plan).sure_faults.is_empty())
}

impl Reducer<'_> {
    fn reduce(mut self) -> Answer<Outcome> {
        let ops_before = self.best.dumps.module_at(0).and_then(|text| count_ops(&text));
        // A smaller input may make the compiler hang.
        self.observer.compiler.stop_slow_runs();
        let command = self.best.case.command.unhidden();
        self.best.case.command = command.clone();
        if command.flag_names().any(|name| OUTPUT_FLAGS.contains(&name)) {
            self.try_command(command.without(&|name| OUTPUT_FLAGS.contains(&name)))?;
        }
        if self.best.dumps.has_pass() {
            self.pipeline = Pipeline::of(&mut self.observer, &self.best.case)?;
        }
        let passes_before = self.pass_count();
        self.shrink_passes()?;

        let Some(mut text) = self.text_to_shrink()? else {
            return Ok(Outcome::Irreducible(match self.best.found.healed_at {
                Some(_) => "a later pass heals the break, and the compiler cannot be made to stop before that pass",
                None => "the break does not show again, or Crease cannot parse an input that shows it",
            }));
        };
        let mut first_count = None;
        let shrunk = loop {
            let shrunk = self.shrink_input(&text)?;
            first_count.get_or_insert(shrunk.ops_before);
            // A smaller input may need fewer passes, and those a still smaller input.
            let passes = self.pass_count();
            self.shrink_passes()?;
            match if self.pass_count() < passes { self.text_to_shrink()? } else { None } {
                Some(next) => text = next,
                None => break shrunk,
            }
        };
        self.shrink_options()?;
        self.use_custom_syntax()?;

        let ops = Shrinkage { before: ops_before.or(first_count).unwrap_or(shrunk.ops), after: shrunk.ops };
        let passes = passes_before.zip(self.pass_count()).map(|(before, after)| Shrinkage { before, after });
        let export = export::export(&mut self.observer, &self.best, self.pipeline.as_ref())?;
        Ok(Outcome::Reduced(Box::new(Reduction {
            found: self.best.found.clone(),
            source: format!("{}\n", export.source.trim_end()),
            command: export::command_line(&self.observer, &self.best.case.command).for_shell(),
            ops,
            passes,
            is_finished: shrunk.is_finished,
            lit_test: export.lit_test(),
            report: export.markdown(),
            notes: export.notes,
        })))
    }

    /// Takes the case if it gives the break, and says whether it does.
    fn try_case(&mut self, case: Case) -> Answer<bool> {
        let Some(witness) = self.wanted.shown_by(&mut self.observer, case)? else { return Ok(false) };
        self.best = witness;
        Ok(true)
    }

    fn try_command(&mut self, command: Command) -> Answer<bool> {
        self.try_case(Case { command, input: self.best.case.input.clone() })
    }

    fn try_input(&mut self, text: &str) -> Answer<bool> {
        self.try_case(Case { command: self.best.case.command.clone(), input: Some(text.into()) })
    }

    /// A form of the input that gives the break, and that Crease can take apart. Generic syntax is best for that.
    fn text_to_shrink(&mut self) -> Answer<Option<String>> {
        let case = self.best.case.clone();
        let located = Case { command: case.command.with(&[&format!("--{DEBUG_INFO}")]), input: case.input.clone() };
        for printing in [Some(&case), Some(&located), None] {
            let text = match printing {
                Some(printing) => self.observer.generic_input(printing)?,
                None => case.input.clone().or_else(|| self.observer.compiler.input().map(Into::into)),
            };
            if let Some(text) = text
                && Program::read(&text).is_some()
                && self.try_input(&text)?
            {
                return Ok(Some(text));
            }
        }
        if self.wanted.forget_crash_site() { self.text_to_shrink() } else { Ok(None) }
    }

    fn shrink_input(&mut self, text: &str) -> Answer<Shrunk> {
        let mut may_fault = is_sure_to_fault(text);
        self.observer.phase = "shrinking the input".into();
        let shrunk = shrink(text, self.tries_left, &mut |candidate| {
            let faults = is_sure_to_fault(candidate);
            let is_kept = (may_fault || !faults) && self.try_input(candidate)?;
            if is_kept {
                may_fault = faults;
                self.observer.phase = format!("shrinking the input, now of {} lines", candidate.lines().count());
            }
            Ok(is_kept)
        })?;
        self.tries_left -= shrunk.tries;
        Ok(shrunk)
    }

    /// The first dump has the input as the compiler prints it.
    fn use_custom_syntax(&mut self) -> Answer<()> {
        if !self.best.dumps.has_pass() {
            return Ok(());
        }
        let case = &self.best.case;
        let has_locations = case.input.as_ref().is_some_and(|text| text.contains(" loc("));
        let debug_info = format!("--{DEBUG_INFO}={has_locations}");
        let command = case.command.without(&|name| [DEBUG_INFO, "mlir-print-op-generic"].contains(&name));
        let dumps = self.observer.dumps(&Case { command, input: case.input.clone() }, &[&debug_info])?;
        if dumps.has_pass()
            && let Some(text) = dumps.module_at(0)
        {
            self.try_input(&text)?;
        }
        Ok(())
    }
}
