//! The stretch of a run in which a break arises, and what becomes of it when the compiler is held back.

use rustc_hash::FxHashMap;

use super::actions::Attempts;
use crate::compiler::{Case, Dumps, Observer, Sequel, header_line, is_alike};
use crate::data::{Break, BreakKind, Settings};
use crate::log::{Header, Reading, When};
use crate::timeline::{Answer, is_failure};

pub struct Scene {
    pub case: Case,
    /// The index of the last dump before the break.
    pub last: usize,
    /// Of the pass that is running then.
    pub header: Header,
    /// How many lines that dump has.
    pub lines: usize,
    /// A short log that ends with that dump.
    context: String,
    /// How many dumps that has.
    context_dumps: u32,
    settings: Settings,
    /// Most attempts fail, so many runs give the same IR.
    judged: FxHashMap<String, Health>,
}

#[derive(Clone)]
pub enum Health {
    Sound,
    Broken(Vec<Break>),
    /// The pass failed though its IR verifies, as a conversion does that is cut short.
    Refused(Vec<Break>),
    /// The run went otherwise before the scene, or the results could not be compared.
    Unknown,
}

/// One run, as far as the scene goes.
#[derive(Clone)]
pub struct Probe {
    /// With the flags of the run in its command.
    pub case: Case,
    pub sequel: Sequel,
    pub health: Health,
    /// The whole module after it.
    pub module: Option<String>,
    /// How many attempts the whole run came to, allowed or not. `None` if it died, or has no debug counter.
    pub attempts_met: Option<usize>,
}

impl Probe {
    pub fn has(&self, wanted: &Break) -> bool {
        match &self.health {
            Health::Broken(breaks) | Health::Refused(breaks) => breaks.iter().any(|one| is_alike(one, wanted)),
            Health::Sound | Health::Unknown => false,
        }
    }

    pub fn is_sound(&self) -> bool {
        matches!(self.health, Health::Sound)
    }
}

/// The flag that lets only the first attempts of a run go ahead.
pub fn counter_flag(count: usize) -> String {
    format!("--mlir-debug-counter=apply-pattern-skip=0,apply-pattern-count={count}")
}

/// How many actions of a kind `--mlir-print-debug-counter` saw, from a line such as `apply-pattern : {57,0,5}`. The
/// counter is printed at the start of a run too, with 0.
pub fn count_of(tag: &str, messages: &str) -> Option<usize> {
    let line = messages.lines().rfind(|line| line.starts_with(tag))?;
    line.split(['{', ',']).nth(1)?.parse().ok()
}

/// MLIR prints IR that does not verify in generic syntax.
pub fn is_refusal(dumps: &Dumps, last: usize) -> bool {
    let next = dumps.log.dumps.get(last + 1);
    next.is_some_and(|next| next.header.has_failed && !next.extent.is_cut_off && !next.extent.is_generic)
}

/// The IR after the dump at index `last` of a case, in the syntax that makes the clearest diff.
///
/// Crease cannot match the generic syntax of a failed pass with the custom syntax before it, for ops that it does not know.
/// So the compiler is asked to keep to custom syntax, unless its printer dies of that.
pub fn legible(observer: &mut Observer, case: &Case, last: usize, sequel: Sequel) -> Answer<Option<String>> {
    let has_unknown_ops = |text: &str| {
        let reading = Reading::alone(text);
        reading.ir().is_some_and(|ir| ir.pre_order(ir.root).into_iter().any(|op| ir.is_unchecked(op)))
    };
    if !sequel.has_failed || !sequel.ir.as_deref().is_some_and(has_unknown_ops) {
        return Ok(sequel.ir);
    }
    let dumps = observer.dumps(case, &["--mlir-print-assume-verified"])?;
    let custom = if last < dumps.log.dumps.len() { dumps.sequel_to(last).ir } else { None };
    Ok(custom.or(sequel.ir))
}

impl Scene {
    /// `origin` is empty, or a dump whose signatures the inputs are made for. `None` if no pass is running.
    pub fn new(case: Case, dumps: &Dumps, last: usize, origin: &str, settings: Settings) -> Option<Scene> {
        let header = dumps.header(dumps.running_after(last).pop()?).clone();
        let mut states = Vec::from_iter(dumps.module_at(last));
        if states.is_empty() || !dumps.log.dumps[last].extent.key.is_module() {
            states.push(dumps.ir(last).into());
        }
        let line = header_line(When::Before, &header, false);
        let context = states.iter().fold(origin.to_string(), |context, state| context + &line + state);
        let context_dumps = states.len() as u32 + u32::from(!origin.is_empty());
        let lines = dumps.ir(last).lines().count();
        Some(Scene { case, last, header, lines, context, context_dumps, settings, judged: FxHashMap::default() })
    }

    /// With only the first `count` of the scene's attempts.
    pub fn with_count(&mut self, observer: &mut Observer, attempts: &Attempts, count: usize) -> Answer<Probe> {
        let case = self.case.clone();
        self.probe(observer, &case, &[&counter_flag(attempts.earlier + count), "--mlir-print-debug-counter"])
    }

    /// `case` must print the same dumps as the scene's own, but for the IR in them.
    pub fn probe(&mut self, observer: &mut Observer, case: &Case, flags: &[&str]) -> Answer<Probe> {
        let case = Case { command: case.command.with(flags), input: case.input.clone() };
        let dumps = observer.dumps(&case, &[])?;
        if dumps.log.dumps.get(self.last).is_none_or(|dump| dump.extent.is_cut_off) {
            let sequel = Sequel { messages: dumps.text, ir: None, has_failed: false };
            return Ok(Probe { case, sequel, health: Health::Unknown, module: None, attempts_met: None });
        }
        let sequel = dumps.sequel_to(self.last);
        let health = match self.health(observer, &sequel)? {
            Health::Broken(breaks) if is_refusal(&dumps, self.last) => Health::Refused(breaks),
            health => health,
        };
        let module = if sequel.ir.is_some() { dumps.module_at(self.last + 1) } else { None };
        let attempts_met = if sequel.ir.is_some() { count_of("apply-pattern", &dumps.text) } else { None };
        Ok(Probe { case, sequel, health, module, attempts_met })
    }

    fn health(&mut self, observer: &Observer, Sequel { messages, ir, has_failed }: &Sequel) -> Answer<Health> {
        let mut tail = messages.clone();
        if let Some(ir) = ir {
            tail += &header_line(When::After, &self.header, *has_failed);
            tail += ir;
        }
        if let Some(known) = self.judged.get(&tail) {
            return Ok(known.clone());
        }
        let mut report = observer.judge(&format!("{}{tail}", self.context), &self.settings)?;
        report.breaks.retain(|one| one.step > self.context_dumps || is_failure(one));
        let is_about_results =
            |function: &Option<String>| function.as_ref().is_none_or(|name| *name == self.settings.entry);
        let has_gap =
            report.unchecked.iter().any(|gap| gap.step > self.context_dumps && is_about_results(&gap.function));
        let health = if !report.breaks.is_empty() {
            Health::Broken(report.breaks)
        } else if ir.is_none() || has_gap && !self.settings.no_meaning {
            Health::Unknown
        } else {
            Health::Sound
        };
        self.judged.insert(tail, health.clone());
        Ok(health)
    }
}

impl Health {
    /// The first way in which the IR is invalid.
    pub fn invalidity(&self) -> Option<&Break> {
        let Health::Broken(breaks) = self else { return None };
        breaks.iter().find(|one| one.kind == BreakKind::Invalid)
    }
}
