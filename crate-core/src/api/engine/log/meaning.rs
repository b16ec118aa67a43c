//! The meaning check on a log: each function that a dump changed is run before and after it.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::survey::new_break;
use super::{Effect, LogViewer};
use crate::api::engine::session::ProgressListener;
use crate::api::page::Progress;
use crate::api::{Break, BreakKind, Cause, MeaningCheck, MeaningOutcome, Severity};
use crate::define::Traits;
use crate::eval::Tolerance;
use crate::ir::{Ir, Op, Type};
use crate::problem::{Span, counted, problem};
use crate::trace::log::{self, Excerpt, Reading, Release, When};
use crate::trace::meaning::{self, Outcome};
use crate::{limits, registry};

/// How much of the log is parsed again for the check.
const MOST_BYTES: usize = 16 << 20;

/// Passes that keep each function's results exactly. Others may round otherwise, and may know all of a function's callers.
const EXACT: [&str; 2] = ["canonicalize", "cse"];

/// How one function fared over all dumps that changed it.
#[derive(Default)]
struct Tally {
    span: Span,
    agreed: usize,
    unchecked: Vec<String>,
    difference: Option<String>,
    /// The dump since which its results have differed.
    broken_at: Option<usize>,
    /// Among the report's.
    open_breaks: Vec<usize>,
}

/// The functions with bodies, each under the symbols at and around it.
fn functions(ir: &Ir) -> impl Iterator<Item = (Vec<&'static [u8]>, Op)> {
    let all = ir.pre_order(ir.root).into_iter().filter(|&op| ir.is(op, registry::FUNCTION));
    let defined = all.filter(|&op| ir.first_op(ir.body(op)).is_some());
    defined.map(|op| (ir.ancestors(op).filter_map(|op| ir.symbol_name(op)).collect(), op))
}

/// Whether a pass may rightly change the function's results on extreme inputs: by rounding otherwise, or by taking it
/// for granted that indices and loop counters do not overflow.
fn has_leeway(ir: &Ir, function: Op) -> bool {
    let is_loose = |ty: &Type| ty.is_index() || ty.element().complex_part().unwrap_or(ty.element()).is_float();
    let mut ops = ir.pre_order(function).into_iter().skip(1);
    ops.any(|op| ir.region_count(op) > 0 || ir.operand_types(op).iter().chain(&ir.result_types(op)).any(is_loose))
}

/// Why the interpreter must not be given the function.
fn obstacle(ir: &Ir, function: Op, release: &Release) -> Option<String> {
    ir.pre_order(function).into_iter().find_map(|op| match log::unresolved(ir, op).next() {
        _ if ir.has(op, Traits::UNCHECKED) || release.doubted_ops.contains(ir.def(op).name) => {
            Some(format!("Crease cannot run '{}'", ir.name(op)))
        }
        missing => missing.map(|symbol| format!("the dump does not hold {symbol}")),
    })
}

impl LogViewer<'_> {
    pub(super) fn check_meaning(&mut self, listener: &ProgressListener) {
        if self.report.meaning.is_some() {
            return;
        }
        let is_due = |&index: &usize| {
            let (step, dump) = (&self.steps[index], &self.log.dumps[index]);
            let has_function = || self.source.text[dump.extent.op.range()].contains(registry::FUNCTION.name);
            // The driver's log dumps loops alone, whose value names may have shifted against those of their function.
            let is_pieced =
                dump.header.when == When::Rewrite && step.earlier.as_ref().and_then(Excerpt::only_span).is_none();
            !is_pieced
                && step.effect == Effect::Changed
                && step.author.is_some()
                && !dump.header.has_failed
                && has_function()
        };
        let due: Vec<_> = (0..self.steps.len()).filter(is_due).collect();
        let (mut tallies, mut fuel, mut bytes) =
            (IndexMap::<_, Tally, FxBuildHasher>::default(), limits::CHECK_FUEL, 0);
        for (done, &index) in due.iter().enumerate() {
            let dump = &self.log.dumps[index];
            if bytes > MOST_BYTES || fuel == 0 {
                let rest =
                    problem!("limit", "results were not compared from dump {} on: the log is too long", index + 1);
                self.report.diagnostics.push(self.source.diagnostic(Severity::Warning, &rest.at(dump.header_span)));
                break;
            }
            bytes += dump.extent.whole.range().len();
            listener(Progress { phase: "comparing results".into(), steps: index as u32 });
            let (share, mut since) = (fuel / (due.len() - done) as u64, FxHashMap::default());
            for (name, span, outcome) in self.outcomes(index, index, share, &mut fuel) {
                let tally = tallies.entry(name.clone()).or_insert_with(|| Tally { span, ..Tally::default() });
                if let (Outcome::Differs(_), Some(first)) = (&outcome, tally.broken_at) {
                    let outcomes = since.entry(first).or_insert_with(|| self.outcomes(first, index, share, &mut fuel));
                    if outcomes.iter().any(|it| it.0 == name && matches!(it.2, Outcome::Agrees(_))) {
                        tally.broken_at = None;
                        for open in tally.open_breaks.drain(..) {
                            self.report.breaks[open].healed_at = Some(index as u32 + 1);
                        }
                        continue;
                    }
                }
                match outcome {
                    Outcome::Agrees(_) => tally.agreed += 1,
                    Outcome::Unchecked(why) => tally.unchecked.push(why),
                    Outcome::Differs(difference) => {
                        let message = difference.map_or_else(|| "its results differ".into(), |it| it.message);
                        let (rule, op) = (self.steps[index].rule(&self.log), registry::FUNCTION.name);
                        let found =
                            new_break(&self.source, index, rule, op, &problem!("meaning", "{message}").at(span));
                        tally.broken_at.get_or_insert(index);
                        tally.open_breaks.push(self.report.breaks.len());
                        self.report.breaks.push(Break { kind: BreakKind::Meaning, cause: Cause::Introduced, ..found });
                        tally.difference.get_or_insert(message);
                    }
                }
            }
        }
        let check = |(function, Tally { span, agreed, unchecked, difference, .. }): (String, Tally)| {
            let all = counted(agreed + unchecked.len(), "dump");
            let (outcome, message) = match (difference, unchecked.first()) {
                (Some(message), _) => (MeaningOutcome::Differs, message),
                (_, None) => (MeaningOutcome::Agrees, format!("no difference across {all} that changed it")),
                (_, Some(why)) if agreed == 0 => (MeaningOutcome::NotChecked, why.clone()),
                (_, Some(why)) => (
                    MeaningOutcome::NotChecked,
                    format!("in {} of {all} that changed it; in the first, {why}", unchecked.len()),
                ),
            };
            MeaningCheck { function, place: self.source.place(span), outcome, message }
        };
        self.report.meaning = Some(tallies.into_iter().map(check).collect());
        self.conclude();
    }

    /// Holds a dump to the state before the dump `first`. For a single step, that is only done for the functions that
    /// changed, or that may call one that did.
    fn outcomes(&self, first: usize, index: usize, share: u64, fuel: &mut u64) -> Vec<(String, Span, Outcome)> {
        let (text, step, dump) = (&*self.source.text, &self.steps[index], &self.log.dumps[index]);
        let before =
            Reading::of_text(&self.steps[first].earlier.as_ref().map(|earlier| earlier.text(text)).unwrap_or_default());
        let after = Reading::new(text, dump.extent.whole);
        let (Some(old), Some(new)) = (before.ir(), after.ir()) else { return Vec::new() };
        let is_exact = dump.header.when == When::Rewrite || first == index && EXACT.contains(&&*step.rule(&self.log));
        let earlier: FxHashMap<_, _> = functions(old).collect();
        let has_changed =
            |was: Op, op: Op| first < index || log::fingerprint_of(old, was) != log::fingerprint_of(new, op);
        let pairs = functions(new).filter(|it| Some(it.1) != after.wrapper());
        let pairs: Vec<_> =
            pairs.filter_map(|(path, op)| earlier.get(&path).map(|&was| (was, op, has_changed(was, op)))).collect();
        let calls = |op: Op| new.pre_order(op).into_iter().any(|op| !new.references(op).is_empty());
        let pairs: Vec<_> = pairs.into_iter().filter(|it| it.2 || !is_exact && calls(it.1)).collect();
        let share = meaning::share_of(share, pairs.len());
        let is_sound = || {
            let is_well_formed = [old, new].iter().all(|ir| log::malformed(ir).is_empty());
            step.faults.is_empty() && !step.follows_faults && is_well_formed
        };
        let is_sound = !pairs.is_empty() && is_sound();
        let outcome = |(was, op, has_changed): (Op, Op, bool)| {
            let refusal = match () {
                _ if !is_sound => Some("the IR is invalid".into()),
                _ if registry::function_type(old, was) != registry::function_type(new, op) => {
                    Some("its type changed".into())
                }
                _ if !is_exact
                    && dump.extent.key.is_module()
                    && dump.header.when != When::Version
                    && !new.is_public_symbol(op) =>
                {
                    Some("it is private, so it was run only through its callers".into())
                }
                _ => obstacle(old, was, &self.release).or_else(|| obstacle(new, op, &self.release)),
            };
            let leeway = if !is_exact && has_leeway(old, was) { Tolerance::LOWERING } else { Tolerance::empty() };
            let compare = || meaning::compare((old, was), (new, op), index + 1, leeway, share, fuel);
            let outcome = refusal.map_or_else(compare, Outcome::Unchecked);
            let name = String::from_utf8_lossy(new.symbol_name(op).unwrap_or_default()).into();
            (has_changed || matches!(outcome, Outcome::Differs(_))).then(|| (name, new.span(op), outcome))
        };
        pairs.into_iter().filter_map(outcome).collect()
    }
}
