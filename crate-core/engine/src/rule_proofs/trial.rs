//! Trying a rule on real IR, in the interpreter: to confirm what the solver finds, and to test what it cannot decide.

use super::effort::Effort;
use super::finding::Finding;
use super::instance::{Applied, Instance, Rewritten, Variant};
use super::query::Query;
use crate::data::{BreakKind, Counterexample};
use crate::ir::number::{Float, Int};
use crate::ir::{Attr, Ir, Scalar, Type};
use crate::limits;
use crate::meaning::{Compared, Disagreement, Pair};
use crate::passes::user_rules::DRIVER;
use crate::prove::{Arguments, Layout, Terms, World};
use crate::rewrite::greedy::Greedy;
use crate::rewrite::{Journal, Rewriter, Rule};
use crate::timeline::run::Recorder;

/// The constants of tests. Among integers they are rounded, and the last ones become extremes.
const SAMPLES: [f64; 12] = [3.0, 2.0, 0.0, -0.0, 1.0, -1.0, 0.1, 7.0, -5.5, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
/// How many sets of them are looked at, as the rule's constraints may refuse most.
const MOST_SETS: usize = SAMPLES.len() * SAMPLES.len();
/// A rule may never stop applying, so a pass is followed only so far.
const MOST_REWRITES: u64 = 16;
const MOST_DISABLED_RULES: usize = 16;

impl Instance {
    fn beside<'a>(&'a self, later: &'a Ir) -> Pair<'a> {
        Pair { earlier: &self.ir, later, function: self.function }
    }
}

/// `None` unless the rule breaks the instance on this input.
pub fn confirm(variant: &Variant, instance: &Instance, arguments: &Arguments) -> Option<Finding> {
    let Rewritten::Valid(Applied { after, .. }) = variant.rewrite(instance) else { return None };
    let Compared::Differs(found) = instance.beside(&after).on(arguments) else { return None };
    Some(miscompiled(variant, instance, &after, found))
}

fn miscompiled(variant: &Variant, instance: &Instance, after: &Ir, found: Disagreement) -> Finding {
    let still_differs = |state: &Ir| matches!(instance.beside(state).on(&found.arguments), Compared::Differs(_));
    Finding::Wrong(Box::new(Counterexample {
        kind: BreakKind::Meaning,
        message: found.message,
        before: instance.print(&instance.ir, &[]),
        after: instance.print(after, &[]),
        input: found.spelled,
        disabled_rules: rules_in_the_way(variant, instance, &still_differs),
    }))
}

/// Fails with what is found, unless the rule applies and makes valid IR.
pub fn apply(variant: &Variant, instance: &Instance) -> Result<Applied, Finding> {
    let (kind, message, after) = match variant.rewrite(instance) {
        Rewritten::Valid(applied) => return Ok(applied),
        Rewritten::Missed(why) => {
            return Err(Finding::Undecided(format!("it does not apply to the IR that was built for it: {why}")));
        }
        Rewritten::Crashed(how) => (BreakKind::Crash, format!("MLIR has undefined behaviour: {how}"), String::new()),
        Rewritten::Invalid(after, errors) => {
            (BreakKind::Invalid, errors[0].problem.message.clone(), instance.print(&after, &errors))
        }
    };
    let before = instance.print(&instance.ir, &[]);
    let disabled_rules = rules_in_the_way(variant, instance, &|_| false);
    Err(Finding::Wrong(Box::new(Counterexample { kind, message, before, after, input: Vec::new(), disabled_rules })))
}

/// The folds and other rules that a pass must do without, for the rule to leave the instance broken.
fn rules_in_the_way(variant: &Variant, instance: &Instance, is_miscompiled: &dyn Fn(&Ir) -> bool) -> Vec<String> {
    let subject = variant.subject;
    let is_own = |rule: Rule| matches!(rule, Rule::User(index, _) if index as usize == subject.index);
    let is_broken = |rw: &mut Rewriter| rw.is_halted() || !rw.problems(rw.root).is_empty() || is_miscompiled(rw);
    let mut disabled = Vec::new();
    while disabled.len() < MOST_DISABLED_RULES {
        let recorder = Recorder::new(Journal::Kept, None);
        let mut rw = instance.rewriter(subject.set, disabled.clone(), recorder.clone());
        let root = rw.root;
        Greedy { max_rewrites: Some(MOST_REWRITES), ..DRIVER }.run_with(&mut rw, root, &subject.set.rules);
        let steps = recorder.steps();
        if steps.iter().any(|step| is_own(step.rule)) && is_broken(&mut rw) {
            break;
        }
        // Moving and merging constants hides nothing.
        let other = steps.iter().find(|step| !is_own(step.rule) && rw.def(step.op).constant.is_none());
        let Some(other) = other else { break };
        disabled.push(other.rule.name(rw.name(other.op)));
    }
    disabled
}

fn sample(ty: Type, value: f64) -> Option<Attr> {
    let scalar = match ty.element().float_format() {
        Some(format) => Scalar::Float(Float::from_f64(format, value)),
        None if value == f64::INFINITY => Scalar::Int(Int::signed_max(ty.element().width()?)),
        None if value == f64::NEG_INFINITY => Scalar::Int(Int::signed_min(ty.element().width()?)),
        None => Scalar::Int(Int::new(ty.element().width()?, value as i64)),
    };
    Some(Attr::uniform(ty, scalar))
}

struct ConstantSet {
    values: Vec<Attr>,
    /// How many of them were chosen. The rule's constraints fix the others.
    chosen: usize,
}

/// `None` if the rule does not apply to the set of this number.
fn constant_set(query: &Query, number: usize) -> Option<ConstantSet> {
    let mut given = vec![None; query.variant.skeleton.constants.len()];
    let mut chosen = 0;
    loop {
        let world = World::new(Terms::default());
        let conditions = query.conditions(&world, &given).ok().filter(|it| !world.terms.is_false(it.holds))?;
        let known: Vec<_> = conditions.open.iter().map(|open| open.known(&world.terms)).collect();
        let Some(open) = known.iter().position(Option::is_none) else {
            return Some(ConstantSet { values: known.into_iter().flatten().collect(), chosen });
        };
        let position = number + chosen * (1 + number / SAMPLES.len());
        given[open] = Some(sample(conditions.open[open].ty, SAMPLES[position % SAMPLES.len()])?);
        chosen += 1;
    }
}

fn has_few_inputs(instance: &Instance) -> bool {
    let widths = instance.argument_types().into_iter().flat_map(|ty| Layout::of(ty).widths());
    widths.sum::<u32>() <= limits::BITS_TRIED_IN_FULL
}

/// For a variant that the prover could not decide, and `why`.
pub fn test(query: &Query, why: String, effort: &mut Effort) -> Finding {
    let variant = query.variant;
    let mut has_agreed = false;
    for number in 0..MOST_SETS {
        if !effort.has_tests() {
            break;
        }
        let Some(ConstantSet { values, chosen }) = constant_set(query, number) else {
            effort.count_query();
            continue;
        };
        effort.count_test();
        let Some(instance) = variant.build(&values) else { continue };
        let after = match apply(variant, &instance) {
            Ok(applied) => applied.after,
            Err(wrong @ Finding::Wrong(_)) => return wrong,
            Err(_) => continue,
        };
        let pair = instance.beside(&after);
        match pair.on_some_inputs() {
            Compared::Differs(found) => return miscompiled(variant, &instance, &after, found),
            Compared::Agrees => has_agreed = true,
            Compared::Unknown => {}
        }
        if chosen == 0 && has_few_inputs(&instance) {
            match pair.on_all_inputs(&mut effort.fuel) {
                Compared::Differs(found) => return miscompiled(variant, &instance, &after, found),
                Compared::Agrees => return Finding::Holds,
                Compared::Unknown => {}
            }
        }
        if chosen == 0 || chosen == 1 && number + 1 >= SAMPLES.len() {
            break;
        }
    }
    Finding::Undecided(if has_agreed { format!("{why} (tests found no difference)") } else { why })
}
