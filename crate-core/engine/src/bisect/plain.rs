//! Shrinking the input of one pass until it is plain which op the break is about.

use rustc_hash::FxHashMap;

use super::actions::{Attempt, Attempts};
use crate::compiler::{Case, Dumps, Observer};
use crate::data::{Break, BreakKind};
use crate::define::{Traits, UNREGISTERED};
use crate::ir::{Attr, Draft, Ir, Name, Op, Value};
use crate::log::Reading;
use crate::syntax::{self, Module, PrintOptions};
use crate::timeline::Answer;
use crate::{reduce, registry};

const MOST_TRIES: u32 = 600;
/// Each try that still hangs takes the whole timeout.
const MOST_TRIES_OF_A_HANG: u32 = 40;

/// The attributes in which an op has its own number, and a use that of the op which it holds on to.
const NUMBER: &str = "crease.number";
const USED: &str = "crease.used";

/// A smallest input on which the pass alone gives the break.
pub struct Reduced {
    /// Its input is in generic syntax.
    pub case: Case,
    pub dumps: Dumps,
    /// The last dump before the break.
    pub last: usize,
}

/// `None` if the break does not show once the input is printed in generic syntax and read again.
pub fn reduce(observer: &mut Observer, case: &Case, wanted: &Break) -> Answer<Option<Reduced>> {
    let Some(input) = observer.generic_input(case)? else { return Ok(None) };
    let mut smallest = None;
    let mut is_kept = |text: &str| {
        let case = Case { command: case.command.clone(), input: Some(text.into()) };
        let Some(observation) = observer.reproduce(&case, wanted)? else { return Ok(false) };
        let last = observation.find(wanted).and_then(|found| observation.dumps.last_before(found));
        let Some(last) = last else { return Ok(false) };
        smallest = Some(Reduced { case, dumps: observation.dumps, last });
        Ok(true)
    };
    if Reading::of_text(&input).ir().is_some() && is_kept(&input)? {
        let most_tries = if wanted.kind == BreakKind::Loop { MOST_TRIES_OF_A_HANG } else { MOST_TRIES };
        reduce::shrink(&input, most_tries, &mut is_kept)?;
    }
    Ok(smallest)
}

/// The ops that a fold may be about, each after its operands and its regions. A constant is only ever folded to itself.
fn foldable_ops(ir: &Ir) -> Vec<Op> {
    let is_in_module = |op: Op| ir.parent(op).is_none_or(|parent| ir.has(parent, Traits::SYMBOL_TABLE));
    let is_definition = |op: Op| is_in_module(op) && ir.result_count(op) + ir.operand_count(op) == 0;
    let mut ops = ir.post_order(ir.root);
    ops.retain(|&op| !is_definition(op) && !is_terminator(ir, op) && ir.def(op).constant.is_none());
    ops
}

fn is_terminator(ir: &Ir, op: Op) -> bool {
    ir.next_op(op).is_none() && ir.might_have(op, Traits::TERMINATOR)
}

/// The names of the ops at which a pass without patterns may go wrong, the likeliest first.
///
/// Everything in a smallest input is needed. So these are the ops that the pass changes there, from the last one back.
/// If it dies, any op may be at fault.
pub fn ops_at_fault(observer: &mut Observer, reduced: &Reduced) -> Answer<Vec<String>> {
    let reading = Reading::of_text(reduced.case.input.as_deref().unwrap_or_default());
    let Ok(Module { mut ir, resources, .. }) = reading.module else { return Ok(Vec::new()) };
    let foldable = foldable_ops(&ir);
    let mut all = ir.post_order(ir.root);
    all.pop();
    let mut changed = Vec::new();
    if reduced.dumps.sequel_to(reduced.last).ir.is_some() {
        pin(&mut ir, &all);
        let options = PrintOptions { generic: true, resources: Some(&resources), ..PrintOptions::default() };
        let case = Case { command: reduced.case.command.clone(), input: Some(syntax::print(&ir, ir.root, options)) };
        let flags = ["--allow-unregistered-dialect", "--verify-each=false", "--mlir-print-op-generic"];
        let dumps = observer.dumps(&case, &flags)?;
        let result = dumps.log.dumps.len().checked_sub(1).and_then(|last| dumps.module_at(last));
        if let Some(after) = result.as_deref().map(Reading::of_text).as_ref().and_then(Reading::ir) {
            changed = changed_ops(&ir, &all, after);
        }
    }
    let changed_foldable = foldable.iter().copied().filter(|op| changed.contains(op)).collect();
    let ops = [changed_foldable, changed, foldable, all].into_iter().find(|ops| !ops.is_empty()).unwrap_or_default();
    let mut names = Vec::<String>::new();
    for name in ops.into_iter().rev().map(|op| ir.name(op).to_string()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    Ok(names)
}

/// Numbers the ops, and gives their results a use that no pass can take away. An op that then goes was not just dead.
fn pin(ir: &mut Ir, ops: &[Op]) {
    for (number, &op) in (0..).zip(ops) {
        let number = Attr::i64(number);
        ir.set_attrs(op, ir.attrs(op).with_entry(Name::new(NUMBER), Some(number)));
        if ir.result_count(op) > 0 && !is_terminator(ir, op) {
            let draft = Draft { name: Name::new("crease.use"), ..UNREGISTERED.draft() };
            let user = ir.create(draft.operands(ir.results(op)).attrs(&[(Name::new(USED), number)]), ir.span(op));
            ir.place_op(user, ir.after(op));
        }
    }
}

fn number_of(ir: &Ir, op: Op) -> Option<i64> {
    ir.attrs(op).get(NUMBER)?.as_i64()
}

/// Those of `ops` that are replaced, moved or changed in place. Using what replaced another op is no change.
fn changed_ops(before: &Ir, ops: &[Op], after: &Ir) -> Vec<Op> {
    let numbered = after.pre_order(after.root).into_iter().filter_map(|op| Some((number_of(after, op)?, op)));
    let mut survivors: FxHashMap<i64, Op> = numbered.collect();
    // An op with effects stays when its results are replaced.
    for user in after.pre_order(after.root) {
        let Some(used) = after.attrs(user).get(USED).and_then(Attr::as_i64) else { continue };
        let source = |&operand: &Value| after.defining_op(operand).and_then(|op| number_of(after, op));
        if after.operands(user).iter().any(|operand| source(operand) != Some(used)) {
            survivors.remove(&used);
        }
    }
    let is_same = |old: Op, new: Op| {
        let keeps_operand = |(old_operand, new_operand)| {
            let source = |ir: &Ir, operand| ir.defining_op(operand).map(|op| number_of(ir, op));
            let old_source = source(before, old_operand);
            let is_replaced = old_source.flatten().is_some_and(|number| !survivors.contains_key(&number));
            is_replaced || old_source == source(after, new_operand)
        };
        let parent = |ir: &Ir, op: Op| ir.parent(op).and_then(|parent| number_of(ir, parent));
        before.name(old) == after.name(new)
            && before.attrs(old) == after.attrs(new)
            && before.result_types(old) == after.result_types(new)
            && parent(before, old) == parent(after, new)
            && before.operand_count(old) == after.operand_count(new)
            && before.operands(old).into_iter().zip(after.operands(new)).all(keeps_operand)
    };
    let is_kept =
        |old: Op| number_of(before, old).and_then(|it| survivors.get(&it)).is_some_and(|&new| is_same(old, new));
    ops.iter().copied().filter(|&op| !is_kept(op)).collect()
}

/// The patterns with which a conversion converted the ops of a smallest input, each once.
///
/// Patterns are tried on an op until one succeeds. Functions, terminators and constants are in any input, so their
/// patterns count only if there is no other.
pub fn converters(attempts: &Attempts) -> Vec<&Attempt> {
    let mut last_on_each_op = Vec::<&Attempt>::new();
    for attempt in attempts.all.iter().rev() {
        if last_on_each_op.iter().all(|later| later.text != attempt.text) {
            last_on_each_op.push(attempt);
        }
    }
    let is_scaffolding = |attempt: &Attempt| {
        let def = registry::op(&attempt.op);
        def.is_some_and(|def| def.constant.is_some() || def.traits.intersects(Traits::SYMBOL | Traits::TERMINATOR))
    };
    if !last_on_each_op.iter().all(|attempt| is_scaffolding(attempt)) {
        last_on_each_op.retain(|attempt| !is_scaffolding(attempt));
    }
    let mut distinct = Vec::<&Attempt>::new();
    for attempt in last_on_each_op.into_iter().rev() {
        if distinct.iter().all(|known| known.pattern != attempt.pattern || known.op != attempt.op) {
            distinct.push(attempt);
        }
    }
    distinct
}
