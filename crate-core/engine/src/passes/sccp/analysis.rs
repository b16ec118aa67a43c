//! Which values are constant, assuming that no block runs until something is seen to lead there.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::define::{Call, Callable, Defect, Folded, RegionFlow, TakenSuccessor, Traits, ensure};
use crate::ir::{Attr, Block, Ir, Mixed, Op, Value};
use crate::rewrite::worklist::Worklist;
use crate::rewrite::{Rewriter, Rule};

/// What is known of a value that was seen to be computed. A value without one is still uninitialized.
#[derive(Clone, Copy)]
pub enum Lattice {
    /// It is always this constant. The op gave it, and that op's dialect can make it again.
    Constant(Attr, Op),
    /// It is not known to be one constant.
    Overdefined,
}

#[derive(Default)]
pub struct Analysis {
    pub lattices: FxHashMap<Value, Lattice>,
    /// The defects that each op's fold met.
    pub defects: FxHashMap<Op, Vec<&'static Defect>>,
    executable: FxHashSet<Block>,
    /// The callables that may be called from places that cannot be seen.
    has_unknown_callers: FxHashSet<Op>,
    /// For each callable, the calls that were seen to run.
    calls: FxHashMap<Op, Vec<Op>>,
    worklist: Worklist,
}

fn is_callable(ir: &Ir, op: Op) -> bool {
    ir.def(op).interface::<Callable>().is_some()
}

impl Analysis {
    pub fn of(rw: &mut Rewriter, root: Op) -> Analysis {
        let mut analysis = Analysis::default();
        analysis.find_unknown_callers(rw, root, root, rw.parent(root).is_none());
        analysis.enter_all_regions(rw, root);
        while !rw.is_halted()
            && let Some(op) = analysis.worklist.pop()
        {
            if rw.block(op).is_some_and(|block| analysis.executable.contains(&block)) {
                analysis.visit(rw, root, op);
            }
        }
        analysis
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

    fn constant(&self, value: Value) -> Option<Attr> {
        if let Some(&Lattice::Constant(attr, _)) = self.lattices.get(&value) { Some(attr) } else { None }
    }

    fn join(&mut self, ir: &Ir, value: Value, new: Lattice) {
        let joined = match (self.lattices.get(&value), new) {
            (None, _) => new,
            (Some(Lattice::Overdefined), _) => return,
            (Some(&Lattice::Constant(old, _)), Lattice::Constant(new, _)) if old == new => return,
            _ => Lattice::Overdefined,
        };
        self.lattices.insert(value, joined);
        for user in ir.users(value) {
            self.worklist.push(user);
        }
    }

    fn mark_overdefined(&mut self, ir: &Ir, values: &[Value]) {
        for &value in values {
            self.join(ir, value, Lattice::Overdefined);
        }
    }

    fn propagate(&mut self, ir: &Ir, from: &[Value], to: &[Value]) {
        for (from, &to) in from.iter().zip(to) {
            if let Some(&lattice) = self.lattices.get(from) {
                self.join(ir, to, lattice);
            }
        }
    }

    /// Control reaches a block, and passes values to its last arguments. Any before those are overdefined.
    fn enter(&mut self, ir: &Ir, block: Block, passed: &[Value]) {
        let args = ir.args(block);
        let (produced, inputs) = args.split_at(args.len().saturating_sub(passed.len()));
        self.mark_overdefined(ir, produced);
        self.propagate(ir, passed, inputs);
        if self.executable.insert(block) {
            // The worklist is a stack, so the ops go on it from the last.
            for op in std::iter::successors(ir.last_op(block), |&op| ir.prev_op(op)) {
                self.worklist.push(op);
            }
        }
    }

    fn enter_all_regions(&mut self, ir: &Ir, op: Op) {
        for entry in ir.regions(op).into_iter().filter_map(|region| ir.entry(region)) {
            self.enter(ir, entry, &[]);
        }
    }

    fn visit(&mut self, rw: &mut Rewriter, root: Op, op: Op) {
        if let Some(call) = rw.def(op).interface::<Call>() {
            self.visit_call(rw, root, op, call);
        }
        let parent = rw.parent(op).unwrap_or(Op::MISSING);
        if rw.next_op(op).is_none() && rw.successor_count(op) == 0 && is_callable(rw, parent) {
            for call in self.calls.get(&parent).cloned().unwrap_or_default() {
                if rw.has(op, Traits::RETURN_LIKE) {
                    self.propagate(rw, &rw.operands(op), &rw.results(call));
                } else {
                    self.mark_overdefined(rw, &rw.results(call));
                }
            }
        }
        let has_flow = rw.def(op).interface::<RegionFlow>().is_some();
        if !has_flow && rw.region_count(op) > 0 {
            self.mark_overdefined(rw, &rw.results(op));
            if !is_callable(rw, op) || self.has_unknown_callers.contains(&op) {
                self.enter_all_regions(rw, op);
            }
        }
        // The op comes up again when its last operand has been seen.
        if !rw.operands(op).iter().all(|operand| self.lattices.contains_key(operand)) {
            return;
        }
        if has_flow {
            self.follow_edges(rw, op, op);
        } else if rw.region_count(op) == 0 && rw.result_count(op) > 0 && rw.def(op).interface::<Call>().is_none() {
            self.evaluate(rw, op);
        }
        if rw.next_op(op).is_none() {
            self.leave_block(rw, parent, op);
        }
    }

    fn visit_call(&mut self, ir: &Ir, root: Op, op: Op, call: &Call) {
        let callee = ir.probe(op).attr(call.callee).and_then(|symbol| ir.resolve_symbol(op, symbol));
        let is_in_sight =
            |&callee: &Op| is_callable(ir, callee) && ir.contains(root, callee) && ir.children(callee).next().is_some();
        let Some(callee) = callee.filter(is_in_sight) else { return self.mark_overdefined(ir, &ir.results(op)) };
        self.enter(ir, ir.body(callee), &ir.group(op, call.arguments));
        let calls = self.calls.entry(callee).or_default();
        if !calls.contains(&op) {
            calls.push(op);
            // The callee's returns must now pass their values to this call too.
            for block in ir.child_blocks(callee) {
                self.worklist.push(ir.terminator(block));
            }
        }
    }

    fn follow_edges(&mut self, ir: &Ir, op: Op, from: Op) {
        for edge in RegionFlow::edges_from(ir, op, from, &|value| self.constant(value)) {
            match edge.to.and_then(|region| ir.entry(region)) {
                Some(entry) => self.enter(ir, entry, &edge.passed(ir)),
                None => self.propagate(ir, &edge.passed(ir), &edge.inputs),
            }
        }
    }

    fn leave_block(&mut self, ir: &Ir, parent: Op, last: Op) {
        let taken = ir
            .def(last)
            .interface::<TakenSuccessor>()
            .and_then(|TakenSuccessor(taken)| taken(ir, last, &|value| self.constant(value)));
        // MLIR does not tell two edges to one block apart: `cf.cond_br %true, ^a(%one), ^a(%two)` gives no constant.
        for (successor, block) in ir.successors(last).into_iter().enumerate() {
            if taken.is_none_or(|taken| ir.successor(last, taken) == block) {
                self.enter(ir, block, &ir.forwarded_values(last, successor));
            }
        }
        self.follow_edges(ir, parent, last);
    }

    fn evaluate(&mut self, rw: &mut Rewriter, op: Op) {
        let results = rw.results(op);
        let own_value = rw.def(op).constant.and_then(|constant| constant(rw, op));
        let Some(Folded::To(folded)) = own_value.map(Folded::from).or_else(|| self.try_fold(rw, op)) else {
            return self.mark_overdefined(rw, &results);
        };
        for (result, folded) in results.into_iter().zip(folded) {
            match folded {
                Mixed::Attr(attr) => self.join(rw, result, Lattice::Constant(attr, op)),
                Mixed::Value(value) => self.propagate(rw, &[value], &[result]),
            }
        }
    }

    /// What the op would fold to if its operands were the constants that they are known to be.
    fn try_fold(&mut self, rw: &mut Rewriter, op: Op) -> Option<Folded> {
        let mut folded = None;
        let known = rw.operands(op).into_iter().filter_map(|value| Some((value, self.constant(value)?))).collect();
        rw.assume_constants(known);
        _ = rw.step(Rule::Fold, op, &mut |rw| {
            let operands = rw.operands(op);
            let attrs = rw.attrs(op);
            let ops = rw.op_capacity();
            folded = rw.try_fold(op);
            // MLIR restores only the op itself, so the work of a fold that replaces results on its own stays.
            ensure!(matches!(folded, Some(Folded::InPlace)) && rw.op_capacity() > ops, "this was only a trial");
            rw.set_operands(op, &operands);
            rw.set_attrs(op, attrs);
            Ok(())
        });
        rw.assume_constants(Vec::new());
        let fired = rw.take_fired_defects();
        if !fired.is_empty() {
            self.defects.insert(op, fired);
        }
        folded
    }
}
