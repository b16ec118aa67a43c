//! Questions about a dump log, answered as those about a run are. Each dump is a step.

mod compare;
mod complaints;
mod gaps;
mod history;
mod matching;
mod meaning;
mod outcomes;
mod pairing;
mod replay;
mod rows;
mod survey;

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::dumps::compare::Side;
use super::session::{Program, ProgressListener};
use super::{Comparison, Gap, verdict};
use crate::api::page::{Request, Response};
use crate::data::views::{HealthSpan, LogSteps, OpKey, Run};
use crate::data::{Diagnostic, INPUT_LIMIT, Report, Settings, UsageError, files};
use crate::ide::{execution, symbol};
use crate::input::pasted;
use crate::input::plan::Plan;
use crate::input::source::Source;
use crate::log;
use crate::log::{Dump, Excerpt, Log, Reading, Release, When};
use crate::problem::Span;
use crate::verify::Verifier;

type Answer<T> = Result<T, String>;

pub struct Recognised<'a>(Cow<'a, str>, Log);

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    /// The log has no earlier state of the op.
    First,
    Changed,
    Unchanged,
}

/// What the survey found out about one dump.
struct Step {
    earlier: Option<Excerpt>,
    effect: Effect,
    /// The dump whose header names the pass that led from `earlier` to this one.
    author: Option<usize>,
    /// `None` if it could not be parsed.
    fingerprint: Option<u64>,
    /// Each with the key of its op, and whether it is new.
    faults: Vec<(OpKey, Diagnostic, bool)>,
    /// Whether `earlier` had any.
    follows_faults: bool,
    has_unchecked_ops: bool,
    /// Both states were read, so their functions can be run.
    is_comparable: bool,
    /// What kept it from being verified, or from being held to an earlier state.
    gap: Option<Gap>,
}

pub struct LogViewer<'a> {
    source: Source<'a>,
    log: Log,
    release: Release,
    settings: Settings,
    plan: Plan,
    steps: Vec<Step>,
    report: Report,
    health: Vec<HealthSpan>,
    comparison: Option<((u32, u32), Comparison)>,
    /// The latest state that was run or pointed at.
    program: Option<(Span, Program)>,
}

/// Gives back a text that is no log.
pub fn recognise<'a>(text: Cow<'a, str>, settings: &Settings) -> Result<Recognised<'a>, Cow<'a, str>> {
    if text.len() > INPUT_LIMIT {
        return Err(text);
    }
    let spaced = log::with_plain_spaces(&text);
    let undecorated = log::undecorated(spaced.as_deref().unwrap_or(&text));
    let is_decorated = undecorated.is_some();
    let plain = undecorated.or(spaced);
    let read = plain.as_deref().unwrap_or(&text);
    let Some(log) = Log::scan(read) else { return Err(text) };
    // Given passes to run, Crease takes IR for their input if no more than a header or a message stands beside it.
    let has_work = !settings.pipeline.trim().is_empty() || !settings.rules.is_empty();
    if has_work && (!is_decorated && log.is_bare_dump(read) || log.is_only_messages && pasted::holds_ir(read)) {
        return Err(text);
    }
    Ok(Recognised(plain.map_or(text, Cow::Owned), log))
}

pub fn explain(log: Recognised, settings: &Settings) -> Result<Report, UsageError> {
    let listener: ProgressListener = Rc::new(drop);
    let mut viewer = LogViewer::open(log, settings, &listener)?;
    if !settings.no_meaning {
        viewer.check_meaning(&listener);
    }
    Ok(viewer.report)
}

impl<'a> LogViewer<'a> {
    pub fn open(log: Recognised<'a>, settings: &Settings, listener: &ProgressListener) -> Result<Self, UsageError> {
        let (source, log) = (Source::new(log.0), log.1);
        // The log says which passes ran.
        let settings = Settings { pipeline: String::new(), part: None, ..settings.clone() };
        let plan = Plan::new(&settings, &source)?;
        let (steps, report, release) = survey::survey(&source, &log, &plan, listener);
        let (health, comparison, program) = Default::default();
        let mut viewer = LogViewer { source, log, release, settings, plan, steps, report, health, comparison, program };
        viewer.conclude();
        Ok(viewer)
    }

    fn conclude(&mut self) {
        self.report.conclude();
        self.health = verdict::health(&self.report);
        // State 0 stands for the first dump where the log lacks its input.
        if self.log.input.is_none() && self.health.len() > 1 && self.health[0].last_state == 0 {
            self.health.remove(0);
            self.health[0].first_state = 0;
        }
    }

    pub fn run(&self) -> Run {
        let those = |belongs: &dyn Fn(usize) -> bool| {
            (0..self.steps.len()).filter(|&index| belongs(index)).map(|index| index as u32 + 1).collect()
        };
        let files = files::starts(&self.source.text);
        let dumps = &self.log.dumps;
        let log = LogSteps {
            unchanged: those(&|index| self.is_quiet(index)),
            unread: those(&|index| self.steps[index].fingerprint.is_none()),
            without_pass: those(&|index| self.steps[index].shows_no_work()),
            partly_verified: those(&|index| self.steps[index].has_unchecked_ops),
            replayable: those(&|index| self.replayed_pass(index).is_some()),
            has_input: self.log.input.is_some(),
            is_one_dump_per_pass: dumps.iter().all(|dump| dump.header.is_of_pass()),
            can_swap: dumps.len() == 2 && dumps.iter().all(|dump| dump.header.is_whole_file),
            files,
        };
        let (passes, command, command_omits, hints, unchecked, has_llvm_ops) = Default::default();
        let (report, health) = (self.report.clone(), self.health.clone());
        Run {
            report,
            passes,
            health,
            command,
            command_omits,
            hints,
            unchecked,
            has_llvm_ops,
            conformance: None,
            log: Some(log),
        }
    }

    /// `None` for a request that is not about the latest run.
    pub fn answer(&mut self, request: &Request, listener: &ProgressListener) -> Answer<Option<Response>> {
        Ok(Some(match *request {
            Request::Steps { ref filter, offset, limit } => Response::Steps(self.window(filter, offset, limit)),
            Request::Step { step, ref filter } => Response::Step(self.detail(self.index(step)?, filter)),
            Request::Diff { from, to, unified, ref expanded, offset, limit } => {
                Response::Diff(self.comparison(from, to)?.window(unified, expanded, offset, limit))
            }
            Request::Text { state } => Response::Text(self.source.text[self.span_of(state)?.range()].into()),
            Request::History { op } => Response::History(self.history(op)?),
            Request::Inside { step } => Response::Inside(self.replay(self.index(step)?)?),
            Request::AdvanceMeaning => Response::AdvanceMeaning(true),
            Request::Meaning => {
                self.check_meaning(listener);
                Response::Meaning(self.run())
            }
            Request::Symbol { offset } => {
                let offset = self.source.byte_offset(offset);
                let found = self.span_of(self.dump_at(offset).map_or(0, |index| index as u32 + 1));
                let found = found.and_then(|span| self.program(span)).ok();
                Response::Symbol(found.and_then(|(program, source)| symbol::at(program, source, offset)))
            }
            Request::Functions { state } => {
                let (program, source) = self.runnable(state)?;
                Response::Functions(execution::functions(program, source))
            }
            Request::Execute { state, ref function, ref arguments, with_values, fuel } => {
                let (program, source) = self.runnable(state)?;
                let mut execution = execution::execute(program, source, function, arguments, with_values, fuel)?;
                for value in &mut execution.values {
                    value.key = program.rw.op_at(value.key as usize).map_or(0, |op| program.rw.span(op).start);
                }
                Response::Execute(execution)
            }
            Request::Catalog | Request::Inspect { .. } | Request::UserRules { .. } | Request::Run { .. } => {
                return Ok(None);
            }
            _ => return Err("a dump log does not hold single rewrites; step inside a pass for this".into()),
        }))
    }

    fn index(&self, step: u32) -> Answer<usize> {
        let index = (step as usize).checked_sub(1).filter(|&index| index < self.steps.len());
        index.ok_or_else(|| format!("the log has no dump {step}"))
    }

    /// The dump that shows a state, or `None` for the input. Without one, the first dump stands for state 0 too.
    fn shown(&self, state: u32) -> Answer<Option<usize>> {
        if state == 0 && self.log.input.is_some() { Ok(None) } else { self.index(state.max(1)).map(Some) }
    }

    fn span_of(&self, state: u32) -> Answer<Span> {
        Ok(self.shown(state)?.map_or(self.log.input.unwrap_or_default(), |index| self.log.dumps[index].extent.whole))
    }

    fn dump_at(&self, offset: u32) -> Option<usize> {
        self.log.dumps.partition_point(|dump| dump.extent.whole.start <= offset).checked_sub(1)
    }

    fn program(&mut self, span: Span) -> Answer<(&Program, &Source<'a>)> {
        let program = match self.program.take() {
            Some((known, program)) if known == span => program,
            _ => {
                let module = Reading::new(&self.source.text, span).module;
                let module = module.map_err(|_| "this dump could not be read")?;
                Program::new(module, Verifier::new(self.plan.guards.clone(), true), &self.plan)
            }
        };
        Ok((&self.program.insert((span, program)).1, &self.source))
    }

    fn runnable(&mut self, state: u32) -> Answer<(&Program, &Source<'a>)> {
        let is_valid = match self.shown(state)? {
            Some(index) => self.steps[index].faults.is_empty() && !self.log.dumps[index].header.is_mid_conversion,
            None => survey::is_valid(&self.source, self.span_of(0)?, &self.plan),
        };
        if is_valid { self.program(self.span_of(state)?) } else { Err("this dump is invalid".into()) }
    }

    /// A dump and the one before it may be of different functions, so a step is compared with its op's last state.
    fn comparison(&mut self, from: u32, to: u32) -> Answer<&Comparison> {
        let comparison = match self.comparison.take() {
            Some((states, comparison)) if states == (from, to) => comparison,
            _ => {
                let step = self.shown(to)?.map(|index| &self.steps[index]);
                let earlier = match to.checked_sub(from) {
                    Some(0) => None,
                    Some(1) => step.and_then(|step| step.earlier.clone()),
                    _ => Some(Excerpt::of(self.span_of(from)?)),
                };
                self.compare(earlier.as_ref(), self.span_of(to)?, step.map_or(&[], |step| &step.faults))
            }
        };
        Ok(&self.comparison.insert(((from, to), comparison)).1)
    }

    fn compare(&self, earlier: Option<&Excerpt>, later: Span, faults: &[(OpKey, Diagnostic, bool)]) -> Comparison {
        let (text, own) = (&*self.source.text, Excerpt::of(later));
        let mut after = Side::new(text, &own);
        let all = faults.iter().map(|fault| (fault.0, fault.1.clone())).collect();
        let Some(mut before) = earlier.map(|earlier| Side::new(text, earlier)) else {
            let listing = Rc::new(after.listing(all));
            return Comparison::new(listing.clone(), listing, &FxHashMap::default());
        };
        let twins = compare::tie(&mut before, &mut after);
        let old =
            faults.iter().filter(|fault| !fault.2).map(|it| (twins.get(&it.0).copied().unwrap_or(0), it.1.clone()));
        Comparison::new(Rc::new(before.listing(old.collect())), Rc::new(after.listing(all)), &twins)
    }
}

fn own(dump: &Dump) -> Excerpt {
    Excerpt::of(dump.extent.whole)
}

impl Step {
    fn new(earlier: Option<Excerpt>, author: Option<usize>) -> Step {
        Step {
            effect: if earlier.is_none() { Effect::First } else { Effect::Unchanged },
            earlier,
            author,
            fingerprint: None,
            faults: Vec::new(),
            follows_faults: false,
            has_unchecked_ops: false,
            is_comparable: false,
            gap: None,
        }
    }

    /// A *before* dump shows the work of an earlier pass, and goes by that one where the log names it.
    fn title(&self, log: &Log, index: usize) -> String {
        let header = &log.dumps[self.author.unwrap_or(index)].header;
        if self.author.is_none() && header.when == When::Before {
            format!("before {}", header.pass)
        } else {
            header.pass.clone()
        }
    }

    fn shows_no_work(&self) -> bool {
        self.effect == Effect::First || self.effect == Effect::Unchanged && self.author.is_none()
    }

    /// The pass to blame for what the dump shows.
    fn rule(&self, log: &Log) -> String {
        self.author.map_or("something that the log does not name", |author| &log.dumps[author].header.pass).into()
    }
}
