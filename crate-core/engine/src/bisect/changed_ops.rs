//! Which ops a pass goes wrong at, where no pattern is at fault and so no log names one.
//!
//! Everything in a smallest input is needed. So they are the ops that the pass changes there. If it dies, any op may be.

use rustc_hash::FxHashMap;

use super::plain::Reduced;
use crate::compiler::{Case, Observer};
use crate::define::{Traits, UNREGISTERED};
use crate::ir::{Attr, Draft, Ir, Name, Op, Value};
use crate::log::Reading;
use crate::syntax::{self, Module, PrintOptions};
use crate::timeline::Answer;

const GENERIC: &str = "--mlir-print-op-generic";

/// The attributes in which an op has its own number, and a use that of the op which it holds on to.
const NUMBER: &str = "crease.number";
const USED: &str = "crease.used";

/// Whether a fold may be about it. A constant is only ever folded to itself.
fn is_foldable(ir: &Ir, op: Op) -> bool {
    let is_in_module = ir.parent(op).is_none_or(|parent| ir.has(parent, Traits::SYMBOL_TABLE));
    let is_definition = is_in_module && ir.result_count(op) + ir.operand_count(op) == 0;
    !is_definition && !is_terminator(ir, op) && ir.def(op).constant.is_none()
}

fn is_terminator(ir: &Ir, op: Op) -> bool {
    ir.next_op(op).is_none() && ir.might_have(op, Traits::TERMINATOR)
}

/// For a command that runs the pass alone, so that its input can be marked up.
pub fn of_lone_pass(observer: &mut Observer, reduced: &Reduced) -> Answer<Vec<String>> {
    let reading = Reading::alone(reduced.case.input.as_deref().unwrap_or_default());
    let Ok(Module { mut ir, resources, .. }) = reading.module else { return Ok(Vec::new()) };
    let ops = all_ops(&ir);
    if reduced.dumps.sequel_to(reduced.last).ir.is_none() {
        return Ok(names(&ir, &ops, Vec::new()));
    }
    pin(&mut ir, &ops);
    let options = PrintOptions { generic: true, resources: Some(&resources), ..PrintOptions::default() };
    let case = Case { command: reduced.case.command.clone(), input: Some(syntax::print(&ir, ir.root, options)) };
    let dumps = observer.dumps(&case, &["--allow-unregistered-dialect", "--verify-each=false", GENERIC])?;
    let result = dumps.log.dumps.len().checked_sub(1).and_then(|last| dumps.module_at(last));
    let after = result.as_deref().map(Reading::alone);
    let changed = after.as_ref().and_then(Reading::ir).map(|after| changed_ops(&ir, &ops, after));
    Ok(names(&ir, &ops, changed.unwrap_or_default()))
}

/// For a pass in the middle of a command. An op also counts as changed here if the pass only left it dead.
pub fn in_whole_command(observer: &mut Observer, Reduced { case, last, .. }: &Reduced) -> Answer<Vec<String>> {
    let dumps = observer.dumps(case, &[GENERIC])?;
    if *last >= dumps.log.dumps.len() {
        return Ok(Vec::new());
    }
    let before = Reading::alone(dumps.ir(*last));
    let Some(before) = before.ir() else { return Ok(Vec::new()) };
    let ops = all_ops(before);
    let mut changed = Vec::new();
    if let Some(after) = dumps.sequel_to(*last).ir.as_deref().map(Reading::alone).as_ref().and_then(Reading::ir) {
        let looks = |ir: &Ir, op: Op| (ir.name(op), ir.attrs(op), ir.operand_types(op), ir.result_types(op));
        let mut left: Vec<_> = all_ops(after).into_iter().map(|op| looks(after, op)).collect();
        for &op in &ops {
            match left.iter().position(|other| *other == looks(before, op)) {
                Some(position) => _ = left.swap_remove(position),
                None => changed.push(op),
            }
        }
    }
    Ok(names(before, &ops, changed))
}

/// Each after its operands and its regions, and without the module.
fn all_ops(ir: &Ir) -> Vec<Op> {
    let mut ops = ir.post_order(ir.root);
    ops.pop();
    ops
}

/// Those of the likeliest ops, from the last back, since the earlier ones feed it.
fn names(ir: &Ir, all: &[Op], changed: Vec<Op>) -> Vec<String> {
    let foldable: Vec<_> = all.iter().copied().filter(|&op| is_foldable(ir, op)).collect();
    let changed_foldable = foldable.iter().copied().filter(|op| changed.contains(op)).collect();
    let ops =
        [changed_foldable, changed, foldable, all.to_vec()].into_iter().find(|ops| !ops.is_empty()).unwrap_or_default();
    let mut names = Vec::<String>::new();
    for name in ops.into_iter().rev().map(|op| ir.name(op).to_string()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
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
