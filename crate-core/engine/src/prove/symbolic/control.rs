//! Running regions and functions symbolically.

use rustc_hash::FxHashSet;

use super::{Behaviour, Encoded, Encoder, Symbolic, Symbolics, Unmodelled};
use crate::define::{Function, Traits};
use crate::eval::only_yields;
use crate::ir::{Block, Ir, Op, Region, Value};
use crate::limits;
use crate::prove::{Term, Terms};

/// Values that reach some place under a condition.
struct Arrival {
    condition: Term,
    values: Vec<Option<Symbolic>>,
}

impl Arrival {
    /// The conditions of two arrivals exclude each other.
    fn join(t: &Terms, waiting: &mut Option<Arrival>, mut new: Arrival) {
        if let Some(old) = waiting.take() {
            for (value, old) in new.values.iter_mut().zip(old.values) {
                // A value that only one way defines does not dominate the place, so nothing there uses it.
                *value = value.take().zip(old).map(|(value, old)| Symbolic::select(t, new.condition, &value, &old));
            }
            new.condition = t.or(old.condition, new.condition);
        }
        *waiting = Some(new);
    }
}

/// The values that one of the blocks defines and another uses. In a cycle, each way has its own version of them.
fn crossing_values(ir: &Ir, region: Region, blocks: &[Block]) -> Vec<Value> {
    let mut values = Vec::new();
    for &block in blocks {
        let is_elsewhere = |user| ir.ancestor_in(user, region).and_then(|user| ir.block(user)) != Some(block);
        let defined = ir.args(block).into_iter().chain(ir.ops(block).flat_map(|op| ir.results(op)));
        values.extend(defined.filter(|&value| ir.users(value).any(is_elsewhere)));
    }
    values
}

impl Encoder<'_> {
    /// Runs the function that a query is about.
    pub fn run_function(mut self, function: Op, arguments: &[Symbolic]) -> Encoded<Behaviour> {
        let results = self.call(function, arguments)?;
        Ok(Behaviour { results, state: self.state })
    }

    /// Runs a function with values of its own. It gives up on one that has no body.
    pub fn call(&mut self, function: Op, arguments: &[Symbolic]) -> Encoded {
        let ir = self.ir;
        let runnable = Function::runnable(ir, function).filter(|function| function.body(ir).is_some());
        let signature = runnable.and_then(|it| it.signature(ir)).ok_or_else(|| Unmodelled::at(ir, function))?;
        let callers = std::mem::take(&mut self.values);
        let results = self.run_blocks(ir.region(function, 0), arguments);
        self.values = callers;
        Ok(results?.unwrap_or_else(|| signature.results.iter().map(|&ty| Symbolic::poison(self.t, ty)).collect()))
    }

    /// Runs a region, and gives the operands of the op that ends it. It gives up on a region that no path leaves.
    pub fn run(&mut self, region: Region, arguments: &[Symbolic]) -> Encoded {
        self.run_blocks(region, arguments)?.ok_or_else(|| Unmodelled::new("a region never ends"))
    }

    /// Does some work on only those inputs that meet a condition. `None` if there are plainly none.
    pub fn under<T>(&mut self, condition: Term, work: &mut dyn FnMut(&mut Self) -> Encoded<T>) -> Encoded<Option<T>> {
        let path = self.t.and(self.path, condition);
        if self.t.is_false(path) {
            return Ok(None);
        }
        let outer = std::mem::replace(&mut self.path, path);
        let outcome = work(self);
        self.path = outer;
        outcome.map(Some)
    }

    /// For a branch: control goes to each successor under its condition. Exactly one of them must hold.
    pub fn branch(&mut self, conditions: Vec<Term>) -> Encoded {
        self.branches = conditions;
        Ok(Symbolics::new())
    }

    /// `None` if every path faults or aborts.
    fn run_blocks(&mut self, region: Region, arguments: &[Symbolic]) -> Encoded<Option<Symbolics>> {
        let Some(entry) = self.ir.entry(region) else { return Ok(Some(Symbolics::new())) };
        if self.depth >= limits::PROOF_DEPTH {
            return Err(Unmodelled::new("its calls and regions nest too deep"));
        }
        self.depth += 1;
        let exit = self.walk(region, entry, arguments);
        self.depth -= 1;
        Ok(exit?.map(|exit| exit.values.into_iter().flatten().collect()))
    }

    /// Runs each block once all ways into it have arrived, and again each time that a cycle comes back to it.
    fn walk(&mut self, region: Region, entry: Block, arguments: &[Symbolic]) -> Encoded<Option<Arrival>> {
        let Encoder { ir, t, .. } = *self;
        let mut blocks = ir.blocks_in_post_order(entry, &mut FxHashSet::default());
        blocks.reverse();
        let crossing = if blocks.len() > 1 { crossing_values(ir, region, &blocks) } else { Vec::new() };
        // An arrival at a block holds the crossing values, and then the block's arguments.
        let mut waiting: Vec<_> = blocks.iter().map(|_| None).collect();
        let values = crossing.iter().map(|_| None).chain(arguments.iter().cloned().map(Some));
        waiting[0] = Some(Arrival { condition: t.truth(true), values: values.collect() });
        let mut visits = vec![0; blocks.len()];
        let mut exit = None;
        while let Some(index) = waiting.iter().position(Option::is_some) {
            let Some(Arrival { condition, mut values }) = waiting[index].take() else { break };
            visits[index] += 1;
            if visits[index] > limits::PROOF_ITERATIONS + 1 {
                return Err(Unmodelled::new("a cycle of its branches has no small constant bound"));
            }
            self.spend(crossing.len() / 8)?;
            let arguments: Symbolics = values.drain(crossing.len()..).flatten().collect();
            self.values.extend(crossing.iter().zip(values).filter_map(|(&value, held)| Some((value, held?))));
            let block = blocks[index];
            self.bind(&ir.args(block), &arguments)?;
            if self.under(condition, &mut |this| this.run_block(block))?.is_none() {
                continue;
            }
            let last = ir.terminator(block);
            if only_yields(ir, last) && ir.semantics(last).evaluator.is_none() {
                let values = self.all(&ir.operands(last))?.into_iter().map(Some).collect();
                Arrival::join(t, &mut exit, Arrival { condition, values });
            }
            for (successor, taken) in std::mem::take(&mut self.branches).into_iter().enumerate() {
                let condition = t.and(condition, taken);
                let target = blocks.iter().position(|&block| block == ir.successor(last, successor));
                if let Some(target) = target
                    && !t.is_false(condition)
                {
                    let passed = self.all(&ir.forwarded_values(last, successor))?.into_iter().map(Some);
                    let values = crossing.iter().map(|value| self.values.get(value).cloned()).chain(passed);
                    Arrival::join(t, &mut waiting[target], Arrival { condition, values: values.collect() });
                }
            }
        }
        Ok(exit)
    }

    fn run_block(&mut self, block: Block) -> Encoded<()> {
        let ir = self.ir;
        let last = ir.terminator(block);
        ir.ops(block).filter(|&op| op != last).try_for_each(|op| self.run_op(op))?;
        self.branches.clear();
        if only_yields(ir, last) && ir.semantics(last).evaluator.is_none() {
            return Ok(());
        }
        // What is left of terminators branches, or faults or aborts on every input. Any other op leads nowhere.
        match ir.semantics(last).encoding {
            Some(encode) if ir.has(last, Traits::TERMINATOR) => encode(self, last).map(drop),
            _ => Err(Unmodelled::at(ir, last)),
        }
    }
}
