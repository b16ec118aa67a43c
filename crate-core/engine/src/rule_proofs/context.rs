//! The IR around a match: which of its values have other users, and which of its ops outlast the rewrite.

use super::skeleton::{Cell, Skeleton};
use crate::limits;
use crate::passes::user_rules::builtins::Sense;
use crate::passes::user_rules::program::{Form, Var};
use crate::timeline::Answer;

/// No constraint tells more uses apart than this.
const MOST_USES: usize = 2;

/// By cell, how many uses a value has besides those by matched ops. The function's `return` stands for them.
pub type OtherUses = Vec<usize>;

fn is_removed(skeleton: &Skeleton, op: Var) -> bool {
    let mut forms = skeleton.program.nodes.iter().map(|node| &node.form);
    forms.any(|form| matches!(*form, Form::Replace(old, _) | Form::Erase(old) if old == op))
}

/// The results of the matched ops, other than the root, that the rule replaces or erases.
fn removed_below_root(skeleton: &Skeleton) -> Vec<Cell> {
    let removed = skeleton.ops.iter().filter(|op| op.var != skeleton.program.root && is_removed(skeleton, op.var));
    removed.flat_map(|op| op.results.clone()).collect()
}

/// For each matched op, whether the IR may depend on it after the rewrite.
pub fn kept_ops(skeleton: &Skeleton) -> Vec<bool> {
    let program = skeleton.program;
    if !program.joins.is_empty() || !removed_below_root(skeleton).is_empty() || !is_removed(skeleton, program.root) {
        return vec![true; skeleton.ops.len()];
    }
    let mut used = Vec::<Cell>::new();
    for node in &program.nodes[program.rewrite_start..] {
        let vars = match &node.form {
            Form::Op(form) => &form.operands,
            Form::Replace(_, vars) | Form::Range(vars) => vars,
            _ => continue,
        };
        used.extend(vars.iter().flat_map(|&var| skeleton.cells_of(var)));
    }
    let mut kept = vec![false; skeleton.ops.len()];
    for (index, op) in skeleton.ops.iter().enumerate().rev() {
        kept[index] = op.results.iter().any(|result| used.contains(result));
        if kept[index] {
            used.extend(&op.operands);
        }
    }
    kept
}

/// A call of `HasOneUse` or `IsUnused`.
struct UseCount<'a> {
    values: &'a [Cell],
    wanted: usize,
    is_negated: bool,
}

impl UseCount<'_> {
    fn holds(&self, skeleton: &Skeleton, others: &OtherUses) -> bool {
        let operands = skeleton.ops.iter().flat_map(|op| &op.operands);
        let inside = operands.filter(|operand| self.values.contains(operand)).count();
        let outside: usize = self.values.iter().map(|&value| others[value]).sum();
        (inside + outside == self.wanted) != self.is_negated
    }
}

/// Each way to use the matched values that the pattern allows. A value that may change is used, unless it must not be.
pub fn other_uses(skeleton: &Skeleton) -> Answer<Vec<OtherUses>> {
    let program = skeleton.program;
    let mut usual = vec![0; skeleton.demands.len()];
    for op in &skeleton.ops {
        let is_last = op.var == program.root || program.joins.iter().any(|join| join.user == op.var);
        if is_last || is_removed(skeleton, op.var) || op.operands.iter().any(|&operand| usual[operand] > 0) {
            op.results.iter().for_each(|&result| usual[result] = 1);
        }
    }

    let mut ways = vec![usual];
    let mut counted = Vec::new();
    for node in &program.nodes[..program.rewrite_start] {
        let Form::Call { builtin, args, is_negated } = &node.form else { continue };
        let Sense::Uses(wanted) = builtin.sense else { continue };
        let count = UseCount { values: skeleton.cells_of(args[0]), wanted, is_negated: *is_negated };
        for &value in count.values {
            if counted.contains(&value) {
                continue;
            }
            counted.push(value);
            for way in std::mem::take(&mut ways) {
                ways.extend((0..=MOST_USES).map(|uses| [&way[..value], &[uses], &way[value + 1..]].concat()));
            }
            if ways.len() > limits::RULE_VARIANTS {
                return Err("its values may be used in too many ways".into());
            }
        }
        ways.retain(|way| count.holds(skeleton, way));
    }
    if ways.is_empty() { Err("no IR meets its constraints on the number of uses".into()) } else { Ok(ways) }
}

/// New ops go right before the root, so they may not dominate the other users of an earlier op.
pub fn caveat(skeleton: &Skeleton, ways: &[OtherUses]) -> Option<String> {
    let is_used_elsewhere = |&value: &Cell| ways.iter().any(|way| way[value] > 0);
    if removed_below_root(skeleton).iter().any(is_used_elsewhere) {
        return Some("it replaces an op besides the root, whose other users may stand anywhere".into());
    }
    None
}
