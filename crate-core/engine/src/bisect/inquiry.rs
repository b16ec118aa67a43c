//! Looking inside the pass that brought one break, as far as the compiler allows.

use super::actions::{Attempt, Attempts, Expected};
use super::changed_ops;
use super::cycle::cycle;
use super::note::Note;
use super::plain::{self, Reduced};
use super::scene::{self, Probe, Scene, counter_flag, legible};
use super::search::{Found, Turn, search};
use super::splice::{Finding, Splice, spliced};
use super::stepping::{Step, step_to_break};
use crate::compiler::{Case, Dumps, Observer, Pipeline, PipelinePass, isolate, origin};
use crate::data::{Break, BreakKind};
use crate::log::annotation::{Company, Culprit, Rewrite};
use crate::passes::CANONICALIZE;
use crate::timeline::Answer;

/// The IR may be invalid before the rewrite at fault. This many rewrites are followed back.
const MOST_FINDINGS: usize = 4;

/// No op is plain if a smallest input leaves more than this many kinds in doubt.
const MOST_OPS: usize = 3;

#[derive(Default)]
pub struct Inside {
    /// In the order in which the pass made them.
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    /// The log of the pass on a smaller input, with the same break.
    pub reduced_log: Option<String>,
}

struct Inquiry<'a, 'c> {
    observer: &'a mut Observer<'c>,
    scene: Scene,
    /// `None` if the pass cannot be run alone, so that the scene is in the user's whole command.
    alone: Option<Alone<'a>>,
    /// The findings are from the last to the first, until the end.
    result: Inside,
}

struct Alone<'a> {
    pipeline: &'a Pipeline,
    pass: PipelinePass,
}

/// `dumps` are those of `case`, and `last` is the last of them before the break.
pub fn inquire(
    observer: &mut Observer,
    pipeline: Option<&Pipeline>,
    case: &Case,
    dumps: &Dumps,
    last: usize,
    wanted: &Break,
) -> Answer<Inside> {
    let settings = observer.settings_for(wanted);
    let isolated = pipeline.map(|pipeline| isolate(observer, pipeline, dumps, wanted)).transpose()?.flatten();
    let needs_origin = isolated.as_ref().map_or(last > 0 && !settings.no_meaning, |isolated| isolated.needs_origin);
    let origin = if needs_origin { origin(dumps) } else { String::new() };
    let scene = match &isolated {
        Some(isolated) => Scene::new(isolated.case.clone(), &isolated.dumps, isolated.last, &origin, settings),
        None => Scene::new(case.clone(), dumps, last, &origin, settings),
    };
    let Some(scene) = scene else { return Ok(Inside::default()) };
    let alone = pipeline.zip(isolated).map(|(pipeline, isolated)| Alone { pipeline, pass: isolated.pass });
    let mut inquiry = Inquiry { observer, scene, alone, result: Inside::default() };
    inquiry.run(wanted, dumps, last)?;
    inquiry.result.findings.reverse();
    Ok(inquiry.result)
}

impl Inquiry<'_, '_> {
    fn pass(&self) -> String {
        self.scene.header.pass.clone()
    }

    fn run(&mut self, wanted: &Break, dumps: &Dumps, last: usize) -> Answer<()> {
        self.observer.phase = format!("listing the patterns that {} tries", self.pass());
        let expected = match wanted.kind {
            BreakKind::Loop => Expected::Hang,
            BreakKind::Crash => Expected::Crash,
            _ => Expected::Exit,
        };
        // One run tells whether there is a counter, and spares a log that may be of no use without it.
        let has_counter = self.has_counter()?;
        if !has_counter && expected == Expected::Exit {
            self.result.notes.push(Note::NoCounter);
            return Ok(());
        }
        let Some(attempts) = Attempts::after(self.observer, &self.scene.case, self.scene.last, expected)? else {
            self.result.notes.push(Note::NoActionLog);
            return Ok(());
        };
        self.observer.phase = format!("searching {} attempts of {}", attempts.all.len(), self.pass());
        let unfinished = attempts.unfinished();
        if expected == Expected::Crash
            && attempts.is_complete
            && let Some(index) = unfinished
        {
            let before = if has_counter { Some(self.with_count(&attempts, index)?) } else { None };
            return self.blame_unfinished(&attempts, index, before);
        }
        if !has_counter {
            self.result.notes.push(Note::NoCounter);
            return Ok(());
        }
        if expected == Expected::Hang && self.blame_cycle(&attempts)? {
            return Ok(());
        }
        let all = self.with_count(&attempts, attempts.all.len())?;
        if !all.has(wanted) {
            self.result.notes.push(if attempts.is_complete { Note::NotRepeated } else { Note::TooManyAttempts });
            return Ok(());
        }
        if expected == Expected::Hang
            && let Some(index) = unfinished
        {
            let before = self.with_count(&attempts, index)?;
            if before.sequel.ir.is_some() {
                return self.blame_unfinished(&attempts, index, Some(before));
            }
        }
        match search(self.observer, &mut self.scene, &attempts, wanted, attempts.all.len(), all.clone())? {
            Found::Turn(turn) => self.blame_turn(&attempts, wanted, turn),
            _ if scene::is_refusal(dumps, last) => self.show_refusal(wanted),
            Found::NoPattern(after) => self.blame_no_pattern(wanted, None, after),
            Found::Unsettled => self.blame_converter(wanted, all),
        }
    }

    /// A tool may take the flag and never hand it to its context, but then it counts nothing, not even passes.
    fn has_counter(&mut self) -> Answer<bool> {
        let flags = ["--mlir-debug-counter=pass-execution-skip=0,pass-execution-count=0", "--mlir-print-debug-counter"];
        let messages = self.observer.run(&self.scene.case, &flags, None)?.messages;
        Ok(scene::count_of("pass-execution", &messages).is_some_and(|count| count > 0))
    }

    fn with_count(&mut self, attempts: &Attempts, count: usize) -> Answer<Probe> {
        self.scene.with_count(self.observer, attempts, count)
    }

    /// The IR of a run. Only the last rewrite has the compiler's error; for the others, generic syntax tells of it.
    fn shown(&mut self, Probe { case, sequel, .. }: Probe) -> Answer<Option<String>> {
        if self.result.findings.is_empty() {
            legible(self.observer, &case, self.scene.last, sequel)
        } else {
            Ok(sequel.ir)
        }
    }

    fn add(&mut self, attempt: &Attempt, company: Company, before: Option<String>, after: Option<String>) {
        let rewrite =
            Rewrite { culprit: Culprit::Pattern(attempt.name(&self.pass())), op: attempt.op.clone(), company };
        self.result.findings.push(Finding { rewrite, before, after });
    }

    fn blame_unfinished(&mut self, attempts: &Attempts, index: usize, before: Option<Probe>) -> Answer<()> {
        let attempt = &attempts.all[index];
        self.add(attempt, Company::Alone, before.as_ref().and_then(|before| before.sequel.ir.clone()), None);
        self.result.notes.push(Note::Unfinished { op: attempt.text.clone() });
        before.map_or(Ok(()), |before| self.follow_back(attempts, index, before))
    }

    fn blame_cycle(&mut self, attempts: &Attempts) -> Answer<bool> {
        let turns = cycle(self.observer, &mut self.scene, attempts)?;
        if turns.is_empty() {
            return Ok(false);
        }
        let patterns = turns.iter().map(|turn| attempts.all[turn.index].name(&self.pass())).collect();
        self.result.notes.push(Note::Cycle { patterns });
        for Turn { index, before, after } in turns.into_iter().rev() {
            self.add(&attempts.all[index], Company::Folds, before.sequel.ir, after.sequel.ir);
        }
        Ok(true)
    }

    fn blame_turn(&mut self, attempts: &Attempts, wanted: &Break, Turn { index, before, after }: Turn) -> Answer<()> {
        let step = match &self.alone {
            Some(Alone { pipeline, pass }) if pass.name == CANONICALIZE.name && before.is_sound() => {
                step_to_break(self.observer, &mut self.scene, pipeline, pass, wanted, before.clone())?
            }
            _ => None,
        };
        match step {
            Some(Step { before, after, attempt: Some(attempt) }) => {
                let after = self.shown(after)?;
                self.add(&attempt, Company::Alone, before.sequel.ir, after);
                Ok(())
            }
            Some(Step { before, after, attempt: None }) => self.blame_no_pattern(wanted, Some(before), after),
            None => {
                let after = self.shown(after)?;
                self.add(&attempts.all[index], Company::Folds, before.sequel.ir.clone(), after);
                self.follow_back(attempts, index, before)
            }
        }
    }

    /// A rewrite that goes wrong on invalid IR is not the first at fault. `state` is the run with `count` attempts.
    fn follow_back(&mut self, attempts: &Attempts, count: usize, state: Probe) -> Answer<()> {
        let Some(earlier) = state.health.invalidity().cloned() else { return Ok(()) };
        if self.result.findings.len() == MOST_FINDINGS || attempts.all[count].is_in_conversion {
            return Ok(());
        }
        match search(self.observer, &mut self.scene, attempts, &earlier, count, state)? {
            Found::Turn(turn) => self.blame_turn(attempts, &earlier, turn),
            Found::NoPattern(after) => self.blame_no_pattern(&earlier, None, after),
            Found::Unsettled => Ok(()),
        }
    }

    fn reduce(&mut self, case: &Case, wanted: &Break) -> Answer<Option<Reduced>> {
        self.observer.phase = format!("shrinking the input of {}", self.pass());
        plain::reduce(self.observer, case, wanted)
    }

    /// Keeps the log of a reduced input, unless the pass's own is about as easy to read.
    fn keep(&mut self, Reduced { case, dumps, last }: &Reduced, rewrite: Option<&Rewrite>) -> Answer<()> {
        if dumps.ir(*last).lines().count() * 2 > self.scene.lines {
            return Ok(());
        }
        let after = legible(self.observer, case, *last, dumps.sequel_to(*last))?;
        let finding = rewrite.map(|rewrite| Finding { rewrite: rewrite.clone(), before: None, after });
        let splice = finding.and_then(|finding| Splice::new(dumps, *last, &[finding]));
        self.result.reduced_log = Some(spliced(&dumps.text, splice.as_slice()));
        Ok(())
    }

    /// `before` is `None` for the IR as the pass found it.
    fn blame_no_pattern(&mut self, wanted: &Break, before: Option<Probe>, after: Probe) -> Answer<()> {
        let input = before.as_ref().map_or(&self.scene.case.input, |before| &before.module).clone();
        let mut command = self.scene.case.command.clone();
        // In a whole command, the passes before this one need their patterns.
        if self.alone.is_some() {
            command = command.with(&[&counter_flag(0)]);
        }
        let case = Case { command, input };
        let reduced = self.reduce(&case, wanted)?;
        let Some(reduced) = reduced else {
            self.result.notes.push(Note::NoPatternNorOp);
            return Ok(());
        };
        let ops_at_fault = if self.alone.is_some() { changed_ops::of_lone_pass } else { changed_ops::in_whole_command };
        let mut other_ops = ops_at_fault(self.observer, &reduced)?;
        if !(1..=MOST_OPS).contains(&other_ops.len()) {
            self.result.notes.push(Note::NoPatternManyOps { ops: other_ops });
            return self.keep(&reduced, None);
        }
        let op = other_ops.remove(0);
        let rewrite = Rewrite { culprit: Culprit::NoPattern { other_ops }, op, company: Company::Pass };
        self.keep(&reduced, Some(&rewrite))?;
        let before = before.and_then(|before| before.sequel.ir);
        let after = self.shown(after)?;
        self.result.findings.push(Finding { rewrite, before, after });
        Ok(())
    }

    fn show_refusal(&mut self, wanted: &Break) -> Answer<()> {
        self.result.notes.push(Note::Refusal);
        if let Some(reduced) = self.reduce(&self.scene.case.clone(), wanted)? {
            self.keep(&reduced, None)?;
        }
        Ok(())
    }

    /// A conversion that is cut short fails, so only a smaller input can tell its patterns apart.
    fn blame_converter(&mut self, wanted: &Break, after: Probe) -> Answer<()> {
        let Some(reduced) = self.reduce(&self.scene.case.clone(), wanted)? else {
            self.result.notes.push(Note::Unsettled { candidates: Vec::new() });
            return Ok(());
        };
        let expected = if after.sequel.ir.is_some() { Expected::Exit } else { Expected::Crash };
        let attempts = Attempts::after(self.observer, &reduced.case, reduced.last, expected)?;
        // In the greedy driver, the last attempt on an op need not have succeeded.
        let is_conversion = |attempts: &&Attempts| attempts.all.iter().all(|attempt| attempt.is_in_conversion);
        let converters = attempts.as_ref().filter(is_conversion).map(plain::converters).unwrap_or_default();
        if let [only] = converters[..] {
            let after = self.shown(after)?;
            self.add(only, Company::Pass, None, after);
            self.result.notes.push(Note::OnlyConverter);
        } else {
            let candidates = converters.iter().map(|attempt| attempt.name(&self.pass())).collect();
            self.result.notes.push(Note::Unsettled { candidates });
        }
        let rewrite = self.result.findings.last().map(|finding| finding.rewrite.clone());
        self.keep(&reduced, rewrite.as_ref())
    }
}
