//! The lattices of results and arguments: MLIR's `SparseConstantPropagation`.

use super::analysis::{Lattice, Solver, Stage, Task};
use crate::define::{Call, Folded, ImplicitRegionFlow, Match, RegionFlow, ShedsOperands, ensure};
use crate::ir::{Ir, Mixed, Op, Value};
use crate::rewrite::{Rewriter, Rule};

impl Solver {
    pub fn visit_results(&mut self, rw: &mut Rewriter, op: Op) {
        let results = rw.results(op);
        if results.is_empty() {
            return;
        }
        let def = rw.def(op);
        let implicit_flow = def.interface::<ImplicitRegionFlow>();
        if let Some(ImplicitRegionFlow::InOnly(_)) = implicit_flow {
            self.is_in_doubt = true;
            if self.stage == Stage::Complete {
                self.mark_overdefined(rw, &results);
            }
        } else if implicit_flow.is_some()
            || def.interface::<RegionFlow>().is_some()
            || def.interface::<Call>().is_some()
        {
            self.join_edges(rw, Task::Results(op), &results);
        } else if rw.region_count(op) > 0 {
            self.mark_overdefined(rw, &results);
        } else {
            self.evaluate(rw, op);
        }
    }

    /// Gives `values` what comes to them along the edges to `end`. One that an edge passes nothing to is overdefined.
    pub fn join_edges(&mut self, ir: &Ir, end: Task, values: &[Value]) {
        let Some(edges) = self.incoming.remove(&end) else { return };
        for edge in &edges {
            if edge.inputs.len() < values.len() {
                for &value in values.iter().filter(|value| !edge.inputs.contains(value)) {
                    self.join(ir, value, Lattice::Overdefined);
                }
            }
            for (from, &to) in edge.passed(ir).into_iter().zip(&edge.inputs) {
                self.listen(from, end);
                self.propagate(ir, from, to);
            }
        }
        self.incoming.insert(end, edges);
    }

    fn listen(&mut self, value: Value, task: Task) {
        // An overdefined value never changes.
        if !matches!(self.lattices.get(&value), Some(Lattice::Overdefined)) {
            let tasks = &mut self.listeners.entry(value).or_default().tasks;
            if !tasks.contains(&task) {
                tasks.push(task);
            }
        }
    }

    fn join(&mut self, ir: &Ir, value: Value, new: Lattice) {
        let joined = match (self.lattices.get(&value), new) {
            (None, _) => new,
            (Some(Lattice::Overdefined), _) => return,
            (Some(&Lattice::Constant(old, _)), Lattice::Constant(new, _)) if old == new => return,
            _ => Lattice::Overdefined,
        };
        self.lattices.insert(value, joined);
        let Some(listeners) = self.listeners.get(&value) else { return };
        self.queue.extend(&listeners.tasks);
        for slot in ir.uses(value) {
            let user = ir.user(slot);
            if listeners.control_of_users {
                self.queue.push_back(Task::Control(user));
            }
            if listeners.results_of_users && ir.use_index(slot) < self.operand_count(ir, user) {
                self.queue.push_back(Task::Results(user));
            }
        }
    }

    fn mark_overdefined(&mut self, ir: &Ir, values: &[Value]) {
        for &value in values {
            self.join(ir, value, Lattice::Overdefined);
        }
    }

    fn propagate(&mut self, ir: &Ir, from: Value, to: Value) {
        if let Some(&lattice) = self.lattices.get(&from) {
            self.join(ir, to, lattice);
        }
    }

    fn evaluate(&mut self, rw: &mut Rewriter, op: Op) {
        let operands = rw.operands(op);
        for &operand in &operands {
            self.listeners.entry(operand).or_default().results_of_users = true;
        }
        if !operands.iter().all(|operand| self.lattices.contains_key(operand)) {
            return;
        }
        let results = rw.results(op);
        let own_value = rw.def(op).constant.and_then(|constant| constant(rw, op));
        let Some(Folded::To(folded)) = own_value.map(Folded::from).or_else(|| self.try_fold(rw, op)) else {
            return self.mark_overdefined(rw, &results);
        };
        for (result, folded) in results.into_iter().zip(folded) {
            match folded {
                Mixed::Attr(attr) => self.join(rw, result, Lattice::Constant(attr, op)),
                Mixed::Value(value) => {
                    // MLIR listens only to the operands, so it misses any later change to another value.
                    self.is_in_doubt |= !operands.contains(&value);
                    if self.stage >= Stage::Refolding {
                        self.listen(value, Task::Results(op));
                    }
                    self.propagate(rw, value, result);
                }
            }
        }
    }

    /// How many operands the op has at this stage.
    fn operand_count(&self, ir: &Ir, op: Op) -> usize {
        match self.operands_left.get(&op) {
            Some(&left) if self.stage == Stage::AsInMlir => left,
            _ => ir.operand_count(op),
        }
    }

    /// Folds an op with the operands that it has left, and notes how many the fold leaves.
    fn fold_and_shed(&mut self, rw: &mut Rewriter, op: Op) -> Option<Folded> {
        let operands = rw.operands_in(op, 0..self.operand_count(rw, op));
        let mut folded = None;
        let mut left = operands.clone();
        _ = rw.step(Rule::Fold, op, &mut |rw| {
            rw.set_operands(op, &operands);
            folded = rw.try_fold(op);
            left = rw.operands(op);
            Err("this was only a trial")
        });
        // Reordering the operands is a fold in place, after which MLIR restores them all.
        if left.len() < operands.len() && operands.starts_with(&left) {
            self.operands_left.insert(op, left.len());
            self.is_in_doubt = true;
        }
        folded
    }

    /// What the op would fold to if its operands were the constants that they are known to be.
    fn try_fold(&mut self, rw: &mut Rewriter, op: Op) -> Option<Folded> {
        let mut folded = None;
        let known = rw.operands(op).into_iter().filter_map(|value| Some((value, self.constant(value)?))).collect();
        rw.assume_constants(known);
        let ops = rw.op_capacity();
        let was_first = rw.prev_op(op).is_none();
        if self.stage == Stage::AsInMlir && rw.def(op).interface::<ShedsOperands>().is_some() {
            folded = self.fold_and_shed(rw, op);
        } else if self.stage == Stage::AsInMlir {
            _ = rw.step(Rule::Fold, op, &mut |rw| fold_and_restore(rw, op, &mut folded));
        } else {
            _ = rw.would_apply(Rule::Fold, op, &mut |rw| fold_and_restore(rw, op, &mut folded));
        }
        rw.assume_constants(Vec::new());
        // MLIR never comes back to an op that a fold has made, so that gets no lattice.
        self.is_in_doubt |= rw.op_capacity() > ops;
        // MLIR knows a block's start by its first op. With a new one, it no longer finds that the block is live.
        if let Some(block) = rw.block(op)
            && was_first
            && rw.prev_op(op).is_some()
        {
            self.live.remove(&block);
            self.forgotten.push(block);
        }
        let fired = rw.take_fired_defects();
        if !fired.is_empty() {
            self.fold_defects.insert(op, fired);
        }
        folded
    }
}

/// MLIR takes back only a fold in place, and only what that did to the op itself. Succeeds if some change is left.
fn fold_and_restore(rw: &mut Rewriter, op: Op, folded: &mut Option<Folded>) -> Match {
    let operands = rw.operands(op);
    let attrs = rw.attrs(op);
    let ops = rw.op_capacity();
    let mark = rw.mark();
    *folded = rw.try_fold(op);
    if matches!(folded, Some(Folded::InPlace)) {
        ensure!(rw.op_capacity() > ops, "this was only a trial");
        rw.set_operands(op, &operands);
        rw.set_attrs(op, attrs);
    }
    ensure!(rw.mark() != mark, "this was only a trial");
    Ok(())
}
