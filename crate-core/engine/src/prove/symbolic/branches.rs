//! Running the blocks of a region. Ways that meet are joined, so the work grows with the blocks and not with the paths.

use rustc_hash::FxHashMap;

use super::schedule::{Part, Schedule};
use super::{Encoded, Encoder, Symbolic, Symbolics, Unmodelled};
use crate::define::{Function, Traits};
use crate::eval::only_yields;
use crate::ir::{Block, Ir, Op, Region, Value};
use crate::limits;
use crate::prove::{Term, Terms};

/// Values that reach some place.
struct Arrival {
    /// What must all hold since the region's entry, in the order of the branches.
    decisions: Vec<Term>,
    /// What [`Walk::versioned`] hold. `None` is one that this way has not defined.
    versions: Vec<Option<Symbolic>>,
    passed: Symbolics,
}

impl Arrival {
    /// The two exclude each other. Only the decisions in which they part choose between them, so that a diamond gives the
    /// same terms as the `if` that it came from.
    fn join(mut self, other: Arrival, t: &Terms) -> Arrival {
        let common = self.decisions.iter().zip(&other.decisions).take_while(|(own, other)| own == other).count();
        let is_own = t.all(&self.decisions.split_off(common));
        let is_other = t.all(&other.decisions[common..]);
        if is_own != t.not(is_other) && is_other != t.not(is_own) {
            self.decisions.push(t.or(is_own, is_other));
        }
        for (own, other) in self.versions.iter_mut().zip(other.versions) {
            // A value that only one way defines does not dominate the place, so nothing there uses it.
            *own = own.take().zip(other).map(|(own, other)| Symbolic::select(t, is_own, &own, &other));
        }
        self.passed = super::control::select_each(t, is_own, &self.passed, &other.passed);
        self
    }

    /// The latest parted last, as do the exits of a loop.
    fn join_all(t: &Terms, arrivals: Vec<Arrival>) -> Option<Arrival> {
        arrivals.into_iter().rev().reduce(|later, earlier| earlier.join(later, t))
    }
}

/// One run of a region.
struct Walk {
    /// The values that a block in a cycle defines and another block uses. Each way has its own version of them.
    versioned: Vec<Value>,
    waiting: FxHashMap<Block, Vec<Arrival>>,
    exits: Vec<Arrival>,
}

fn used_elsewhere(ir: &Ir, region: Region, blocks: &[Block]) -> Vec<Value> {
    let mut values = Vec::new();
    for &block in blocks {
        let is_elsewhere = |user| ir.ancestor_in(user, region).and_then(|user| ir.block(user)) != Some(block);
        let defined = ir.args(block).into_iter().chain(ir.ops(block).flat_map(|op| ir.results(op)));
        values.extend(defined.filter(|&value| ir.users(value).any(is_elsewhere)));
    }
    values
}

/// Whether all that a block's last op does is to hand its operands to the op around it.
fn yields(ir: &Ir, last: Op) -> bool {
    if ir.is_unchecked(last) {
        let function = ir.parent(last).and_then(|parent| Function::of(ir, parent));
        let is_return = function.is_some_and(|it| ir.has(it.op, Traits::UNCHECKED) && it.is_return(ir, last));
        return is_return && only_yields(ir, last);
    }
    let semantics = ir.def(last).semantics;
    only_yields(ir, last) && ir.region_count(last) == 0 && semantics.evaluator.is_none() && semantics.not_run.is_none()
}

impl Encoder<'_> {
    /// `None` if every path faults.
    pub(super) fn run_blocks(&mut self, region: Region, arguments: &[Symbolic]) -> Encoded<Option<Symbolics>> {
        let Some(entry) = self.ir.entry(region) else { return Ok(Some(Symbolics::new())) };
        if self.depth >= limits::PROOF_DEPTH {
            return Err(Unmodelled::new("its calls and regions nest too deep"));
        }
        let schedule = Schedule::of(self.ir, entry)?;
        let versioned = used_elsewhere(self.ir, region, &schedule.repeated);
        let start = Arrival { decisions: Vec::new(), versions: vec![None; versioned.len()], passed: arguments.into() };
        let mut walk = Walk { versioned, waiting: FxHashMap::default(), exits: Vec::new() };
        walk.waiting.insert(entry, vec![start]);
        self.depth += 1;
        let outcome = self.run_parts(&mut walk, &schedule.parts);
        self.depth -= 1;
        outcome.map(|()| Arrival::join_all(self.t, walk.exits).map(|exit| exit.passed))
    }

    fn run_parts(&mut self, walk: &mut Walk, parts: &[Part]) -> Encoded<()> {
        parts.iter().try_for_each(|part| match part {
            Part::Block(block) => self.visit(walk, *block),
            Part::Cycle { head, rest } => self.run_cycle(walk, *head, rest),
        })
    }

    fn run_cycle(&mut self, walk: &mut Walk, head: Block, rest: &[Part]) -> Encoded<()> {
        let t = self.t;
        let mut previous = None;
        for iteration in 0.. {
            // Control may enter the first iteration at any block.
            if iteration > 0 {
                let Some(back) = walk.waiting.remove(&head).and_then(|all| Arrival::join_all(t, all)) else { break };
                let condition = t.all(&back.decisions);
                let is_new = previous.replace(condition) != Some(condition);
                if is_new && self.is_loop_over(iteration, condition) {
                    break;
                }
                // The head also runs for the test that ends the loop.
                if iteration > limits::PROOF_ITERATIONS {
                    return Err(Unmodelled::new("a cycle of its branches has no small bound"));
                }
                walk.waiting.insert(head, vec![back]);
            }
            self.visit(walk, head)?;
            self.run_parts(walk, rest)?;
        }
        Ok(())
    }

    /// Runs a block for all the ways that have arrived there.
    fn visit(&mut self, walk: &mut Walk, block: Block) -> Encoded<()> {
        let Encoder { ir, t, .. } = *self;
        let Some(arrival) = walk.waiting.remove(&block).and_then(|all| Arrival::join_all(t, all)) else {
            return Ok(());
        };
        let Arrival { decisions, versions, passed } = arrival;
        self.values.extend(walk.versioned.iter().zip(versions).filter_map(|(&value, held)| Some((value, held?))));
        self.bind(&ir.args(block), &passed)?;
        self.spend(1 + decisions.len() / 8)?;
        let Some(conditions) = self.under(t.all(&decisions), &mut |this| this.run_block(block))? else { return Ok(()) };
        let last = ir.terminator(block);
        if yields(ir, last) {
            walk.exits.push(Arrival { decisions, versions: Vec::new(), passed: self.all(&ir.operands(last))? });
            return Ok(());
        }
        for (successor, taken) in conditions.into_iter().enumerate().filter(|&(_, taken)| !t.is_false(taken)) {
            self.spend((walk.versioned.len() + decisions.len()) / 8)?;
            let mut decisions = decisions.clone();
            if taken != t.truth(true) {
                decisions.push(taken);
            }
            let versions = walk.versioned.iter().map(|value| self.values.get(value).cloned()).collect();
            let passed = self.all(&ir.forwarded_values(last, successor))?;
            let waiting = walk.waiting.entry(ir.successor(last, successor)).or_default();
            waiting.push(Arrival { decisions, versions, passed });
        }
        Ok(())
    }

    /// Gives the condition for each successor.
    fn run_block(&mut self, block: Block) -> Encoded<Vec<Term>> {
        let ir = self.ir;
        let last = ir.terminator(block);
        ir.ops(block).filter(|&op| op != last).try_for_each(|op| self.run_op(op))?;
        if yields(ir, last) {
            return Ok(Vec::new());
        }
        // What is left of terminators branches, or faults on every input. Any other op leads nowhere.
        let encoding = ir.semantics(last).encoding.filter(|_| ir.has(last, Traits::TERMINATOR));
        encoding.ok_or_else(|| Unmodelled::at(ir, last))?(self, last)?;
        let conditions = std::mem::take(&mut self.branches);
        if conditions.len() == ir.successor_count(last) { Ok(conditions) } else { Err(Unmodelled::at(ir, last)) }
    }
}
