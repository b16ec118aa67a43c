//! The search for latent faults: ops that are sure to fault if they are reached. It walks the program once, in the
//! order in which values are defined, and holds each op's precondition to what it knows by then. Dialects plug in a
//! [`Deduction`](super::Deduction) for what the evaluator cannot tell.

mod chain;
mod flow;
mod knowledge;
mod ops;

use rustc_hash::FxHashSet;

use crate::ir::{Block, Ir, Op, Value};
use crate::problem::Problem;
use crate::{limits, order};
use knowledge::Knowledge;

pub struct LatentFault {
    pub op: Op,
    /// Its notes are the chain of values that leads there.
    pub problem: Box<Problem>,
    /// How many calls and chosen iterations it takes to see it.
    conditions: usize,
}

/// Which iterations of the counted loops a walk looks at.
#[derive(Clone, Copy, PartialEq)]
enum Iterations {
    All,
    First,
    Last,
}

/// How the op in hand stands to the iteration that is looked at.
#[derive(Clone, Copy, PartialEq)]
enum Footing {
    /// No iteration is singled out.
    General,
    /// It surely runs in that iteration.
    InIteration,
    /// It may run only in others, so a fault is not certain.
    Doubtful,
}

struct Search<'a> {
    ir: &'a Ir,
    name_of: &'a dyn Fn(Value) -> String,
    known: Knowledge<'a>,
    iterations: Iterations,
    footing: Footing,
    has_counters: bool,
    /// The calls that are being followed.
    calls: Vec<Op>,
    /// The carried values whose shape was seen to change from one iteration to the next.
    changing: FxHashSet<Value>,
    /// How many more ops may be visited before calls are no longer followed, nor loops visited again.
    allowance: usize,
    depth: u32,
    faults: Vec<LatentFault>,
    /// The blocks that control may reach.
    visited: FxHashSet<Block>,
}

impl<'a> Search<'a> {
    fn new(ir: &'a Ir, name_of: &'a dyn Fn(Value) -> String, iterations: Iterations) -> Search<'a> {
        Search {
            ir,
            name_of,
            known: Knowledge::new(ir),
            iterations,
            footing: Footing::General,
            has_counters: false,
            calls: Vec::new(),
            changing: FxHashSet::default(),
            allowance: limits::analysis_visits(ir.op_capacity()),
            depth: 0,
            faults: Vec::new(),
            visited: FxHashSet::default(),
        }
    }
}

/// For valid IR. No input can make control reach any other block. `None` if the IR is too large to tell.
pub fn live_blocks(ir: &Ir) -> Option<FxHashSet<Block>> {
    let mut search = Search::new(ir, &|_| String::new(), Iterations::All);
    search.visit(ir.root);
    if search.allowance > 0 { Some(search.visited) } else { None }
}

/// For valid IR. At most one for each op, in the order of the source.
pub fn latent_faults(ir: &Ir, name_of: &dyn Fn(Value) -> String) -> Vec<LatentFault> {
    let mut faults = Vec::new();
    for iterations in [Iterations::All, Iterations::First, Iterations::Last] {
        let mut search = Search { faults, ..Search::new(ir, name_of, iterations) };
        search.visit(ir.root);
        faults = search.faults;
        if !search.has_counters {
            break;
        }
    }
    order::sort_by_key(&mut faults, |fault| (ir.span(fault.op), fault.op, fault.conditions));
    faults.dedup_by_key(|fault| fault.op);
    faults
}
