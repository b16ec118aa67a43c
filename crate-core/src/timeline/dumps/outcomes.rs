//! Comparing the results of the functions in two states of a log.

use super::LogViewer;
use super::pairing::{self, Pair};
use crate::define::{PassTraits, Traits};
use crate::eval::Tolerance;
use crate::ir::{Ir, Op, Type};
use crate::log::{Reading, Release, When};
use crate::meaning::{Outcome, States, functions};
use crate::problem::Span;
use crate::timeline::Gap;
use crate::{log, meaning, order, registry};

/// How one function fared across a step.
pub struct Fate {
    pub name: String,
    pub span: Span,
    pub outcome: Outcome,
}

#[derive(Default)]
pub struct Fates {
    pub functions: Vec<Fate>,
    /// What could not be checked apart from them.
    pub gap: Option<Gap>,
}

/// Whether a pass may rightly change the function's results on extreme inputs: by rounding otherwise, or by taking it
/// for granted that indices and loop counters do not overflow.
fn has_leeway(ir: &Ir, function: Op) -> bool {
    let is_loose = |ty: &Type| ty.is_index() || ty.element().complex_part().unwrap_or(ty.element()).is_float();
    let mut ops = ir.pre_order(function).into_iter().skip(1);
    ops.any(|op| ir.region_count(op) > 0 || ir.operand_types(op).iter().chain(&ir.result_types(op)).any(is_loose))
}

/// Why the interpreter must not be given the function.
fn obstacle(ir: &Ir, function: Op, release: &Release) -> Option<Gap> {
    if !functions::is_runnable(ir, function) {
        return Some(Gap::UnknownOp(ir.name(function).into()));
    }
    ir.pre_order(function).into_iter().find_map(|op| {
        if ir.has(op, Traits::UNCHECKED) || release.doubted_ops.contains(ir.def(op).name) {
            return Some(Gap::UnknownOp(ir.name(op).into()));
        }
        log::unresolved(ir, op).next().map(|symbol| Gap::MissingSymbol(symbol.to_string()))
    })
}

impl LogViewer<'_> {
    /// Holds a dump to the state before the dump `first`. For a single step, that is only done for the functions that
    /// changed, or that may call one that did.
    pub(super) fn fates(&self, first: usize, index: usize, share: u64, fuel: &mut u64) -> Fates {
        let (text, step, dump) = (&*self.source.text, &self.steps[index], &self.log.dumps[index]);
        let earlier = self.steps[first].earlier.as_ref().map(|earlier| earlier.text(text));
        let before = Reading::of_text(&earlier.unwrap_or_default());
        let after = Reading::new(text, dump.extent.whole);
        let refused = |gap| Fates { functions: Vec::new(), gap: Some(gap) };
        let (Some(old), Some(new)) = (before.ir(), after.ir()) else { return refused(Gap::UnreadableBefore) };
        if before.wrapper().or(after.wrapper()).is_some() {
            return refused(Gap::Fragment);
        }
        let is_exact = dump.header.when == When::Rewrite
            || first == index && registry::pass_has(&step.rule(&self.log), PassTraits::EXACT);
        let may_know_callers = !is_exact && dump.extent.key.is_module() && dump.header.when != When::Version;
        let is_sound =
            step.faults.is_empty() && !step.follows_faults && [old, new].iter().all(|ir| log::malformed(ir).is_empty());

        let pairing = pairing::pair(old, new);
        let mut pairs = pairing.pairs;
        let may_call = |pair: &Pair| functions::used_symbols(old, pair.was).next().is_some();
        pairs.retain(|pair| pair.has_changed || first < index || !is_exact && may_call(pair));
        // A private function that is gone has no caller left, or the state would be invalid.
        pairs.retain(|pair| pair.is.is_some() || old.is_public_symbol(pair.was));
        // The runs of public functions show which private ones they reach.
        order::sort_by_key(&mut pairs, |pair| !old.is_public_symbol(pair.was));
        let share = meaning::share_of(share, pairs.len());

        let mut are_callers_compared = true;
        let mut states = States::new(old, new, index + 1);
        let mut fates =
            Fates { functions: Vec::new(), gap: pairing.has_loose_changes.then_some(Gap::OutsideFunctions) };
        for Pair { was, is, has_changed } in pairs {
            let is_free_to_change =
                may_know_callers && !is.is_some_and(|is| new.is_public_symbol(is) && old.is_public_symbol(was));
            if is.is_some() && is_free_to_change && are_callers_compared && states.has_reached(was) {
                continue;
            }
            let Some(is) = is else {
                let (name, outcome) = (functions::name(old, was), Outcome::Unchecked(Gap::Gone));
                fates.functions.push(Fate { name, span: dump.header_span, outcome });
                continue;
            };
            let has_other_type = registry::function_type(old, was) != registry::function_type(new, is);
            let refusal = if is_sound {
                let obstacle = obstacle(old, was, &self.release).or_else(|| obstacle(new, is, &self.release));
                obstacle.or(has_other_type.then_some(Gap::TypeChanged))
            } else {
                Some(Gap::InvalidIr)
            };
            let leeway = if !is_exact && has_leeway(old, was) { Tolerance::LOWERING } else { Tolerance::empty() };
            let outcome = match refusal.map_or_else(|| states.compare(was, is, leeway, share, fuel), Outcome::Unchecked)
            {
                Outcome::Differs(_) if is_free_to_change => Outcome::Unchecked(Gap::Uncalled),
                outcome => outcome,
            };
            if !is_free_to_change && matches!(outcome, Outcome::Unchecked(_)) {
                are_callers_compared &= functions::used_symbols(old, was).next().is_none();
            }
            if has_changed || first < index || matches!(outcome, Outcome::Differs(_)) {
                fates.functions.push(Fate { name: functions::name(new, is), span: new.span(is), outcome });
            }
        }
        fates
    }
}
