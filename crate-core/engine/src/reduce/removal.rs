//! Taking ops and regions out of a program, and giving the users of their values something else to use.

use rustc_hash::{FxHashMap, FxHashSet};

use super::roles::{free_functions, is_terminator, may_be_isolated, only_return};
use crate::define::Function;
use crate::ir::{Block, Ir, Op, Position, Value, Values};

/// What takes the place of a value that goes.
#[derive(Clone, Copy, PartialEq)]
pub enum StandIn {
    /// A new argument of the function, or a neighbour where there can be none.
    Argument,
    /// An operand of its op or another earlier value, of the same type.
    Neighbour,
}

pub struct Removal<'a> {
    ir: &'a mut Ir,
    stand_in: StandIn,
    free_functions: FxHashSet<Op>,
    /// For each op with regions that was asked about, whether it may be isolated from above.
    isolation: FxHashMap<Op, bool>,
    /// What the removed ops used.
    orphans: Vec<Value>,
    changed_functions: FxHashSet<Op>,
}

pub fn update_signature(ir: &mut Ir, op: Op) {
    if let Some(function) = Function::of(ir, op) {
        function.update_signature(ir);
    }
}

impl<'a> Removal<'a> {
    pub fn new(ir: &'a mut Ir, stand_in: StandIn) -> Removal<'a> {
        let free_functions = free_functions(ir);
        let isolation = FxHashMap::default();
        Removal {
            ir,
            stand_in,
            free_functions,
            isolation,
            orphans: Vec::new(),
            changed_functions: FxHashSet::default(),
        }
    }

    /// The op, and those around it up to the one whose parent hides all other values from it.
    fn scope(&mut self, op: Op) -> Vec<Op> {
        let ir = &*self.ir;
        let mut scope = vec![op];
        for outer in ir.ancestors(op).skip(1) {
            if *self.isolation.entry(outer).or_insert_with(|| may_be_isolated(ir, outer)) {
                break;
            }
            scope.push(outer);
        }
        scope
    }

    /// The function that can give the op new arguments.
    fn host(&mut self, op: Op) -> Option<Op> {
        let outermost = self.scope(op).pop()?;
        self.ir.parent(outermost).filter(|parent| self.free_functions.contains(parent))
    }

    fn neighbour(&mut self, op: Op, value: Value) -> Option<Value> {
        let scope = self.scope(op);
        let ir = &*self.ir;
        let earlier = scope.into_iter().flat_map(|level| {
            let ops = std::iter::successors(ir.prev_op(level), |&op| ir.prev_op(op));
            let arguments = ir.block(level).into_iter().flat_map(|block| ir.args(block));
            arguments.chain(ops.flat_map(|op| ir.results(op)))
        });
        let ty = ir.ty(value);
        ir.operands(op).into_iter().chain(earlier).find(|&other| ir.ty(other) == ty && !ty.is_unknown())
    }

    /// Gives the users of a value of `op` another, and says whether there was one.
    fn replace(&mut self, op: Op, value: Value) -> bool {
        if self.ir.is_unused(value) {
            return true;
        }
        if self.stand_in == StandIn::Argument
            && let Some(function) = self.host(op)
        {
            self.make_argument(function, value);
            return true;
        }
        let Some(neighbour) = self.neighbour(op, value) else { return false };
        self.ir.replace_uses(value, neighbour);
        true
    }

    /// The argument has the value's name. It is not returned, as that would show nothing.
    fn make_argument(&mut self, function: Op, value: Value) {
        let ir = &mut *self.ir;
        self.changed_functions.insert(function);
        if let Some(last) = only_return(ir, function) {
            while let Some(index) = ir.operands(last).iter().position(|&returned| returned == value) {
                ir.splice_operands(last, index..index + 1, &[]);
            }
        }
        if !ir.is_unused(value) {
            let argument = ir.add_args(ir.body(function), &[ir.ty(value)])[0];
            if let Some(name) = ir.name_span(value) {
                ir.set_value_span(argument, name);
            }
            ir.replace_uses(value, argument);
        }
    }

    /// The op stays if nothing can stand in for a result that is used. Users should go before what they use.
    pub fn remove(&mut self, op: Op) {
        if self.ir.is_live(op) && self.ir.results(op).into_iter().all(|result| self.replace(op, result)) {
            for inner in self.ir.post_order(op) {
                self.orphans.extend(self.ir.operands(inner));
                self.ir.remove_op(inner);
            }
        }
    }

    /// Moves the ops of all its blocks in front of an op, which then goes, or to the end of a function's entry block.
    pub fn flatten(&mut self, op: Op) {
        let ir = &*self.ir;
        let blocks: Vec<Block> = ir.child_blocks(op).collect();
        let last_ops = blocks.iter().filter_map(|&block| ir.last_op(block));
        let mut ends: Vec<Op> = last_ops.filter(|&last| is_terminator(ir, last)).collect();
        match Function::of(ir, op) {
            Some(function) => {
                let position = ir.end_of(blocks[0]);
                let Some(index) = ends.iter().rposition(|&last| function.is_return(ir, last)) else { return };
                let kept_return = ends.remove(index);
                let first_branch = ir.terminator(blocks[0]);
                for &block in &blocks[1..] {
                    self.empty_block(block, first_branch, position);
                }
                self.ir.place_op(kept_return, position);
            }
            None => {
                for &block in &blocks {
                    self.empty_block(block, op, self.ir.before(op));
                }
                let ir = &mut *self.ir;
                let yielded: Values = ends.first().map(|&last| ir.operands(last)).unwrap_or_default();
                if ir.types(&yielded) == ir.result_types(op) {
                    ir.results(op).into_iter().zip(yielded).for_each(|(result, value)| ir.replace_uses(result, value));
                }
                ends.push(op);
            }
        }
        ends.into_iter().for_each(|gone| self.remove(gone));
    }

    /// Moves the block's ops away, and replaces its arguments as if they were results of `owner`.
    fn empty_block(&mut self, block: Block, owner: Op, position: Position) {
        for argument in self.ir.args(block) {
            self.replace(owner, argument);
        }
        for inner in self.ir.ops(block).collect::<Vec<_>>() {
            self.ir.place_op(inner, position);
        }
        self.ir.remove_block(block);
    }

    /// Returns what was left unused, or the first pass would erase its ops as dead before any other rule saw them.
    pub fn finish(mut self) {
        let ir = self.ir;
        for value in self.orphans {
            if ir.is_unused(value)
                && !ir.ty(value).is_unknown()
                && let Some(definition) = ir.defining_op(value).filter(|&op| ir.is_live(op))
                && let Some(function) = ir.parent(definition).filter(|parent| self.free_functions.contains(parent))
                && let Some(last) = only_return(ir, function)
            {
                ir.splice_operands(last, ir.operand_count(last)..ir.operand_count(last), &[value]);
                self.changed_functions.insert(function);
            }
        }
        self.changed_functions.into_iter().for_each(|function| update_signature(ir, function));
    }
}
