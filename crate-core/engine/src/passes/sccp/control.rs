//! Which blocks can run, and along which edges values are passed: MLIR's `DeadCodeAnalysis`.

use std::ops::Range;

use super::analysis::{Solver, Task};
use crate::define::{Call, Callable, Edge, ImplicitRegionFlow, RegionFlow, TakenSuccessor, Traits};
use crate::ir::{Block, Ir, Op, Value, Values};

fn is_callable(ir: &Ir, op: Op) -> bool {
    ir.def(op).interface::<Callable>().is_some()
}

/// An edge that passes nothing, so that all the values at its end are overdefined.
fn opaque_edge(from: Op) -> Edge {
    Edge { from, to: None, operands: 0..0, inputs: Values::new() }
}

/// An edge that passes these operands to the last of `values`.
fn edge_to_last(from: Op, operands: Range<usize>, values: &[Value]) -> Edge {
    let inputs = values[values.len().saturating_sub(operands.len())..].into();
    Edge { from, to: None, operands, inputs }
}

impl Solver {
    /// The first walk, in which no value has a lattice yet.
    pub fn walk_control(&mut self, ir: &Ir, root: Op) {
        self.find_unknown_callers(ir, root, root, ir.parent(root).is_none());
        self.enter_all_regions(ir, root);
        for op in ir.pre_order(root) {
            self.walked.extend(ir.block(op));
            if self.is_live(ir, op) {
                self.visit_control(ir, op);
            }
        }
    }

    /// With `sees_all_uses`, nothing outside the root can refer to `nested` symbols in `op`.
    fn find_unknown_callers(&mut self, ir: &Ir, root: Op, op: Op, sees_all_uses: bool) {
        let sees_all_uses = sees_all_uses || ir.hides_symbols(op);
        for child in ir.children(op) {
            self.find_unknown_callers(ir, root, child, sees_all_uses);
        }
        if !ir.has(op, Traits::SYMBOL_TABLE) {
            return;
        }
        let is_visible = |&symbol: &Op| ir.is_public_symbol(symbol) || !sees_all_uses && !ir.is_private_symbol(symbol);
        self.has_unknown_callers.extend(ir.children(op).filter(is_visible));
        // An unknown op with a region could hide any use of a symbol.
        let Some(users) = ir.children(op).map(|child| ir.ops_in_scope(child)).collect::<Option<Vec<_>>>() else {
            return self.has_unknown_callers.extend(ir.pre_order(root));
        };
        // A function that is named by anything but a call may be called indirectly.
        for user in users.into_iter().flatten().filter(|&user| ir.def(user).interface::<Call>().is_none()) {
            self.has_unknown_callers
                .extend(ir.references(user).into_iter().filter_map(|reference| ir.symbol_path(op, reference).pop()));
        }
    }

    pub fn visit_control(&mut self, ir: &Ir, op: Op) {
        if let Some(call) = ir.def(op).interface::<Call>() {
            self.visit_call(ir, op, call);
        }
        if ir.region_count(op) > 0 {
            self.visit_regions(ir, op);
        }
        if ir.successor_count(op) > 0 {
            self.visit_branch(ir, op);
        } else if let Some(parent) = ir.parent(op)
            && ir.next_op(op).is_none()
        {
            self.visit_region_end(ir, parent, op);
        }
    }

    /// If not, the op comes up again when the first operand that lacks a lattice gets one.
    fn knows_operands(&mut self, ir: &Ir, op: Op) -> bool {
        ir.operands(op).into_iter().all(|operand| {
            self.listeners.entry(operand).or_default().control_of_users = true;
            self.lattices.contains_key(&operand)
        })
    }

    fn visit_call(&mut self, ir: &Ir, op: Op, call: &Call) {
        let callee = ir.probe(op).attr(call.callee).and_then(|symbol| ir.resolve_symbol(op, symbol));
        let is_in_sight = |&callee: &Op| {
            let is_in_root = self.root.is_some_and(|root| ir.contains(root, callee));
            is_callable(ir, callee) && is_in_root && ir.children(callee).next().is_some()
        };
        let Some(callee) = callee.filter(is_in_sight) else { return self.add_edge(Task::Results(op), opaque_edge(op)) };
        let calls = self.calls.entry(callee).or_default();
        if calls.contains(&op) {
            return;
        }
        calls.push(op);
        let entry = ir.body(callee);
        if self.walked.contains(&entry) {
            // The callee may now run, and its returns must pass their values to this call too.
            self.queue.push_back(Task::Control(callee));
            self.queue.extend(ir.child_blocks(callee).map(|block| Task::Control(ir.terminator(block))));
        }
        self.add_edge(Task::Arguments(entry), edge_to_last(op, ir.group_range(op, call.arguments), &ir.args(entry)));
    }

    fn visit_regions(&mut self, ir: &Ir, op: Op) {
        if ir.def(op).interface::<RegionFlow>().is_some() {
            self.follow_edges(ir, op, op);
        } else if let Some(flow) = ir.def(op).interface::<ImplicitRegionFlow>() {
            self.follow_implicit_edges(ir, op, flow);
        } else if !is_callable(ir, op) || self.has_unknown_callers.contains(&op) {
            self.enter_all_regions(ir, op);
        } else if self.calls.contains_key(&op) {
            self.mark_live(ir, ir.body(op));
        }
    }

    fn visit_region_end(&mut self, ir: &Ir, parent: Op, last: Op) {
        if ir.def(parent).interface::<RegionFlow>().is_some() {
            return self.follow_edges(ir, parent, last);
        }
        for call in self.calls.get(&parent).cloned().unwrap_or_default() {
            let returns = ir.has(last, Traits::RETURN_LIKE);
            self.add_edge(
                Task::Results(call),
                if returns { Edge::out_of(ir, last, 0, call) } else { opaque_edge(last) },
            );
        }
    }

    fn visit_branch(&mut self, ir: &Ir, op: Op) {
        if ir.def(op).forwards.is_some() && !self.knows_operands(ir, op) {
            return;
        }
        let choice = ir.def(op).interface::<TakenSuccessor>();
        let taken = choice.and_then(|TakenSuccessor(taken)| taken(ir, op, &|value| self.constant(value)));
        // MLIR does not tell two edges to one block apart: `cf.cond_br %true, ^a(%one), ^a(%two)` gives no constant.
        for (successor, block) in ir.successors(op).into_iter().enumerate() {
            if taken.is_none_or(|taken| ir.successor(op, taken) == block) {
                let operands = ir.forwarded(op, successor).map_or(0..0, |(_, range)| range);
                self.enter(ir, block, edge_to_last(op, operands, &ir.args(block)));
            }
        }
    }

    fn follow_edges(&mut self, ir: &Ir, op: Op, from: Op) {
        if !self.knows_operands(ir, from) {
            return;
        }
        for edge in RegionFlow::edges_from(ir, op, from, &|value| self.constant(value)) {
            match edge.to.and_then(|region| ir.entry(region)) {
                Some(entry) => self.enter(ir, entry, edge),
                None => self.add_edge(Task::Results(op), edge),
            }
        }
    }

    fn follow_implicit_edges(&mut self, ir: &Ir, op: Op, flow: &ImplicitRegionFlow) {
        if !self.knows_operands(ir, op) {
            return;
        }
        match flow {
            ImplicitRegionFlow::InAndOut => {
                self.enter_all_regions(ir, op);
                self.add_edge(Task::Results(op), opaque_edge(op));
            }
            ImplicitRegionFlow::InOnly(_) => {
                let operands = ir.operand_count(op).saturating_sub(ir.result_count(op))..ir.operand_count(op);
                self.enter(ir, ir.body(op), edge_to_last(op, operands, &ir.args(ir.body(op))));
            }
        }
    }

    fn enter_all_regions(&mut self, ir: &Ir, op: Op) {
        for entry in ir.regions(op).into_iter().filter_map(|region| ir.entry(region)) {
            self.enter(ir, entry, opaque_edge(op));
        }
    }

    fn enter(&mut self, ir: &Ir, block: Block, edge: Edge) {
        if self.live.contains(&block) {
            self.add_edge(Task::Arguments(block), edge);
        } else {
            self.incoming.entry(Task::Arguments(block)).or_default().push(edge);
            self.mark_live(ir, block);
        }
    }

    fn add_edge(&mut self, end: Task, edge: Edge) {
        let edges = self.incoming.entry(end).or_default();
        if !edges.iter().any(|known| known.from == edge.from && known.operands == edge.operands) {
            edges.push(edge);
            if self.has_begun {
                self.queue.push_back(end);
            }
        }
    }

    pub fn recall_blocks(&mut self, ir: &Ir) {
        for block in std::mem::take(&mut self.forgotten) {
            self.live.remove(&block);
            self.mark_live(ir, block);
        }
    }

    /// A first walk that has yet to come to the block needs no tasks for it.
    fn mark_live(&mut self, ir: &Ir, block: Block) {
        if !self.live.insert(block) || self.forgotten.contains(&block) {
            return;
        }
        if self.has_begun {
            self.queue.push_back(Task::Arguments(block));
        }
        if self.walked.contains(&block) {
            self.queue.extend(ir.ops(block).map(Task::Control));
        }
        if self.has_begun {
            self.queue.extend(ir.ops(block).map(Task::Results));
        }
    }
}
