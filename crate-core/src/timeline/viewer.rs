//! Questions about a finished run. Only what is asked for is printed or compared.

use rustc_hash::FxHashSet;

use super::conformance::Target;
use super::session::{Program, ProgressListener, Session};
use super::{Comparison, State, StateComparison, command, standing};
use crate::data::views::{
    Attempt, DiffWindow, Graph, Health, History, OpKey, Reduction, Run, Standing, StepDetail, StepSummary, StepWindow,
    Symbol, TypeHint,
};
use crate::data::{Break, BreakKind, Diagnostic, Settings, Severity, Verdict};
use crate::define::Standard;
use crate::ide::{hints, symbol};
use crate::input::source::Source;
use crate::ir::Op;
use crate::rewrite::{Rule, greedy, rule};
use crate::syntax::{self, Names, PrintOptions, Vocabulary};
use crate::verify::Finding;
use crate::{reduce, registry, timeline};

/// How many inferred types the editor shows, and how many unchecked ops it marks.
const MOST_MARKS: usize = 2000;

/// The fuel that the meaning check may burn while another question waits: some 10 ms in a browser.
const MEANING_SLICE: u64 = 20_000;

type Answer<T> = Result<T, String>;

pub struct Viewer {
    session: Session<'static>,
    settings: Settings,
    /// The latest filter, with the steps that match it.
    matches: Option<(String, Vec<u32>)>,
    comparison: Option<((u32, u32), StateComparison)>,
    vocabulary: Vocabulary,
}

impl Viewer {
    pub fn new(session: Session<'static>, settings: Settings) -> Viewer {
        Viewer { session, settings, matches: None, comparison: None, vocabulary: Vocabulary::default() }
    }

    /// The text and the settings of this run, for another of its parts.
    pub fn with_part(&self, part: u32) -> (Source<'static>, Settings) {
        (self.session.source.clone(), Settings { part: Some(part), ..self.settings.clone() })
    }

    /// The program in one of its states.
    pub fn at(&mut self, state: u32) -> Answer<(&mut Program, &Source<'static>)> {
        let Session { program, source, report, .. } = &mut self.session;
        let program = program.as_mut().ok_or("the input could not be read")?;
        if state > report.steps {
            return Err(format!("the run has no step {state}"));
        }
        program.rw.seek_state(state as usize);
        Ok((program, source))
    }

    fn faults(&mut self, state: u32) -> Answer<Vec<(Op, Diagnostic)>> {
        let (is_refused, health) =
            (self.session.report.verdict == Verdict::InvalidInput, self.session.health_of(state));
        let (program, source) = self.at(state)?;
        if is_refused || health != Health::Broken {
            return Ok(if is_refused { program.faults(source) } else { Vec::new() });
        }
        // The run has verified every state, and an op that takes over a problem takes over its place too.
        let rw = &mut program.rw;
        let troubles = rw.steps[..state as usize].iter().filter_map(|step| step.diagnostics.as_ref());
        let places: FxHashSet<_> = troubles.flat_map(|it| &it.new_errors).map(|found| rw.span(found.op)).collect();
        let mut faults = Vec::new();
        for op in rw.pre_order(rw.root) {
            if places.contains(&rw.span(op)) {
                let findings = rw.rw.problems_of(op).into_iter();
                faults.extend(findings.map(|found| (found.op, source.diagnostic(Severity::Error, &found.problem))));
            }
        }
        Ok(faults)
    }

    pub fn reduce(&self, step: Option<u32>, listener: ProgressListener) -> Answer<Reduction> {
        reduce::reduce(&self.session, &self.settings, step, listener)
    }

    pub fn advance_meaning(&mut self) -> bool {
        self.session.advance_meaning(MEANING_SLICE)
    }

    pub fn check_meaning(&mut self) -> Run {
        self.session.check_meaning();
        self.run()
    }

    pub fn run(&mut self) -> Run {
        let (mut unchecked, mut hints, mut has_llvm_ops) = (Vec::new(), Vec::new(), false);
        if let Ok((Program { rw, .. }, source)) = self.at(0) {
            let ops = rw.pre_order(rw.root).into_iter().filter(|&op| rw.is_unchecked(op));
            unchecked = ops.take(MOST_MARKS).map(|op| source.place(rw.span(op))).collect();
            has_llvm_ops = rw.pre_order(rw.root).into_iter().any(|op| registry::is_translated(rw, op));
            hints = hints::hints(rw, source, false, MOST_MARKS);
        }
        let conformance = self.standard().ok().map(|(standard, target)| {
            standing::conformance(standard, target, &self.session.plan.pipeline, &self.session.conformance)
        });
        let Session { report, passes, health, .. } = &self.session;
        let (command, command_omits) = command::command(&self.session, &self.settings);
        Run {
            report: report.clone(),
            passes: passes.clone(),
            health: health.clone(),
            conformance,
            command,
            command_omits,
            hints,
            unchecked,
            has_llvm_ops,
            log: None,
        }
    }

    /// The standard that the input comes under, and the target that the run ends with.
    fn standard(&mut self) -> Answer<(&'static Standard, Option<Target>)> {
        let standard = standing::standard_of(&self.at(0)?.0.rw).ok_or("the input has nothing to conform to")?;
        Ok((standard, Target::of(&self.at(self.session.report.steps)?.0.rw)))
    }

    pub fn standing(&mut self, state: u32) -> Answer<Standing> {
        let (standard, last_target) = self.standard()?;
        let (Program { rw, .. }, source) = self.at(state)?;
        let target = Target::of(rw).or(last_target);
        Ok(standing::standing(&mut rw.rw, source, standard, target))
    }

    /// What does not conform in a state, if a step is to blame for it.
    fn lapses(&mut self, state: u32) -> Answer<Vec<(Op, Diagnostic)>> {
        let is_open = |one: &Break| one.step <= state && one.healed_at.is_none_or(|step| state < step);
        let has_any = self.session.report.breaks.iter().any(|one| one.kind == BreakKind::Nonconforming && is_open(one));
        let (Program { rw, .. }, source) = self.at(state)?;
        let violations = Target::of(rw).filter(|_| has_any).map(|target| target.violations(rw, rw.rw.all_guards()));
        let located = |found: Finding| (found.op, source.diagnostic(Severity::Error, &found.problem));
        Ok(violations.into_iter().flatten().map(located).collect())
    }

    fn matching(&mut self, filter: &str) -> &[u32] {
        let rw = self.session.program.as_ref().map(|program| &program.rw);
        self.matches.take_if(|matches| matches.0 != filter);
        let find = || {
            let wanted = filter.trim().to_ascii_lowercase();
            let steps =
                rw.into_iter().flat_map(|rw| (1..).zip(&rw.steps).map(move |(number, step)| (number, rw, step)));
            let matching = steps.filter(|(_, rw, step)| {
                wanted.is_empty()
                    || rw.name(step.op).contains(&wanted)
                    || crate::timeline::run::rule_name(rw, step).to_ascii_lowercase().contains(&wanted)
            });
            (filter.to_string(), matching.map(|step| step.0).collect())
        };
        &self.matches.get_or_insert_with(find).1
    }

    fn summary(&self, number: u32) -> Option<StepSummary> {
        let Session { program, source, report, passes, .. } = &self.session;
        let rw = &program.as_ref()?.rw;
        let step = rw.steps.get(number.checked_sub(1)? as usize)?;
        Some(StepSummary {
            step: number,
            pass: passes.partition_point(|pass| pass.first_step + pass.steps <= number) as u32,
            rule: crate::timeline::run::rule_name(rw, step),
            op: rw.name(step.op).into(),
            line: source.line(rw.span(step.op)),
            health: self.session.health_of(number),
            is_break: report.breaks.binary_search_by_key(&number, |one| one.step).is_ok(),
        })
    }

    pub fn steps(&mut self, filter: &str, offset: u32, limit: u32) -> StepWindow {
        let matching = self.matching(filter);
        let total = matching.len() as u32;
        let shown: Vec<_> = matching.iter().copied().skip(offset as usize).take(limit as usize).collect();
        StepWindow { total, offset, steps: shown.into_iter().filter_map(|number| self.summary(number)).collect() }
    }

    pub fn step(&mut self, number: u32, filter: &str) -> Answer<StepDetail> {
        let summary = self.summary(number).ok_or_else(|| format!("the run has no step {number}"))?;
        let position = self.matching(filter).partition_point(|&other| other < number) as u32;
        let breaks = self.session.report.breaks.iter().filter(|one| one.step == number);
        let named =
            breaks.filter_map(|one| registry::defects().find(|defect| one.defect.as_deref() == Some(defect.id)));
        let mut named: Vec<_> = named.collect();
        named.dedup_by_key(|defect| defect.id);
        let (Program { rw, .. }, source) = self.at(number)?;
        let step = &rw.steps[number as usize - 1];
        let fired = step.defects().iter().filter(|defect| named.iter().all(|other| other.id != defect.id));
        Ok(StepDetail {
            position,
            explanation: step.rule.summary(rw.def(step.op)),
            can_disable: matches!(step.rule, Rule::User(..)) || rule::check_exists(&summary.rule).is_ok(),
            defects: fired.chain(&named).map(|defect| (defect.id.into(), defect.explanation.into())).collect(),
            op: timeline::key(step.op),
            place: source.place(rw.span(step.op)),
            summary,
        })
    }

    fn state(&mut self, number: u32) -> Answer<State> {
        let faults = [self.faults(number)?, self.lapses(number)?].concat();
        let vocabulary = self.vocabulary.clone();
        let (program, source) = self.at(number)?;
        let names = Names::with(&vocabulary, &program.rw, program.rw.root, program.naming(source), false);
        Ok(State::new(&program.rw, number, names, faults))
    }

    pub fn diff(&mut self, from: u32, to: u32, view: &dyn Fn(&Comparison) -> DiffWindow) -> Answer<DiffWindow> {
        let comparison = match self.comparison.take() {
            Some((states, comparison)) if states == (from, to) => comparison,
            _ => {
                let (before, after) = ((from != to).then(|| self.state(from)).transpose()?, self.state(to)?);
                StateComparison::new(&mut self.at(to)?.0.rw, before, after)
            }
        };
        let window = comparison.window(&mut self.at(to)?.0.rw, view);
        self.comparison = Some(((from, to), comparison));
        Ok(window)
    }

    pub fn text(&mut self, state: u32) -> Answer<String> {
        // mlir-opt prints IR that does not verify in generic syntax.
        let generic = !self.faults(state)?.is_empty();
        let (Program { rw, resources, .. }, _) = self.at(state)?;
        let options = PrintOptions { generic, resources: Some(resources), ..PrintOptions::default() };
        crate::opt::whole(syntax::print(rw, rw.root, options)).map_err(|problem| problem.message)
    }

    pub fn history(&mut self, key: OpKey) -> Answer<History> {
        let (Program { rw, .. }, source) = self.at(0)?;
        let op = rw.op_at(key as usize).ok_or(NO_SUCH_OP)?;
        let (first, events) = timeline::history(rw, op);
        Ok(History { op: rw.name(op).into(), place: source.place(rw.span(first)), events, is_partial: false })
    }

    pub fn graph(&mut self, step: u32) -> Answer<Graph> {
        self.summary(step).ok_or_else(|| format!("the run has no step {step}"))?;
        let faulty = self.faults(step)?.into_iter().map(|fault| fault.0).collect();
        let (program, source) = self.at(step)?;
        let naming = program.naming(source);
        Ok(timeline::graph(&mut program.rw, step as usize, naming, &faulty))
    }

    pub fn attempts(&mut self, state: u32, key: OpKey) -> Answer<Vec<Attempt>> {
        let (Program { rw, .. }, _) = self.at(state)?;
        let op = rw.op_at(key as usize).filter(|&op| rw.is_live(op)).ok_or(NO_SUCH_OP)?;
        if op == rw.root {
            return Ok(Vec::new());
        }
        let (def, own) = (rw.def(op), rw.rw.user_rules.clone());
        let attempts =
            greedy::rules_at(&rw.rw, op, registry::patterns(def), own.rules()).into_iter().map(|rule| Attempt {
                rule: rule.name(def.name),
                explanation: rule.summary(def),
                why_not: match rule {
                    Rule::User(index, _) => own.why_not(&mut rw.rw, index, op),
                    _ => rw.rw.would_apply(rule, op, &mut |rw| greedy::apply(rw, rule, op)).err().map(String::from),
                },
            });
        Ok(attempts.collect())
    }

    pub fn inferences(&mut self) -> Answer<Vec<TypeHint>> {
        let (Program { rw, .. }, source) = self.at(0)?;
        Ok(hints::hints(rw, source, true, usize::MAX))
    }

    pub fn symbol(&mut self, offset: u32) -> Option<Symbol> {
        let (program, source) = self.at(0).ok()?;
        symbol::at(program, source, source.byte_offset(offset))
    }
}

const NO_SUCH_OP: &str = "that op is not there at this step";
