//! Which values are constant, assuming that no block runs until something is seen to lead there.
//!
//! MLIR runs two analyses on one queue: `DeadCodeAnalysis` (control.rs) and `SparseConstantPropagation` (values.rs).
//! A fold may look past its operands or change the IR, so the outcome depends on the order of their work. This is MLIR's.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::defects::{SCCP_STALE_FOLD, SCCP_UNVISITED_VALUE};
use crate::define::{Defect, Edge};
use crate::ir::{Attr, Block, Ir, Op, Value};
use crate::rewrite::Rewriter;

/// What is known of a value that was seen to be computed. A value without one is still uninitialized.
#[derive(Clone, Copy)]
pub enum Lattice {
    /// It is always this constant. The op gave it, and that op's dialect can make it again.
    Constant(Attr, Op),
    /// It is not known to be one constant.
    Overdefined,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Task {
    /// Finds where control goes from the op.
    Control(Op),
    Results(Op),
    Arguments(Block),
}

/// The solver first does as MLIR does. It then goes on without one defect, and without both, to see what they changed.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Stage {
    #[default]
    AsInMlir,
    /// An op is folded again when the value that it folded to changes.
    Refolding,
    /// Also, each value in a live block gets a lattice.
    Complete,
}

/// Who hears of a change to a value's lattice.
#[derive(Default)]
pub struct Listeners {
    pub tasks: SmallVec<[Task; 2]>,
    /// Whether each user of the value then gets a `Task::Control`.
    pub control_of_users: bool,
    /// Whether each gets a `Task::Results`.
    pub results_of_users: bool,
}

#[derive(Default)]
pub struct Solver {
    pub root: Option<Op>,
    pub stage: Stage,
    /// Ops from this index on were made by folds.
    pub first_new_op: usize,
    pub lattices: FxHashMap<Value, Lattice>,
    pub listeners: FxHashMap<Value, Listeners>,
    pub live: FxHashSet<Block>,
    /// The blocks that were live until a fold put a new op at their start.
    pub forgotten: Vec<Block>,
    /// The edges that were seen to lead to a block's arguments or to an op's results.
    pub incoming: FxHashMap<Task, Vec<Edge>>,
    /// The blocks that the first walk of the control analysis has come to.
    pub walked: FxHashSet<Block>,
    /// Whether the analysis of values has begun.
    pub has_begun: bool,
    /// The callables that may be called from places that cannot be seen.
    pub has_unknown_callers: FxHashSet<Op>,
    /// For each callable, the calls that were seen to run.
    pub calls: FxHashMap<Op, Vec<Op>>,
    /// The defects that each op's fold met.
    pub fold_defects: FxHashMap<Op, Vec<&'static Defect>>,
    /// For an op that `ShedsOperands`, how many MLIR has left of them. The IR keeps all until the analysis is over.
    pub operands_left: FxHashMap<Op, usize>,
    /// Whether a later stage could come to another result.
    pub is_in_doubt: bool,
    /// As in MLIR, a task may be in it several times.
    pub queue: VecDeque<Task>,
}

pub struct Analysis {
    pub lattices: FxHashMap<Value, Lattice>,
    pub fold_defects: FxHashMap<Op, Vec<&'static Defect>>,
    /// The values that only a defect makes constants of.
    pub unfounded: FxHashMap<Value, &'static Defect>,
    pub operands_left: FxHashMap<Op, usize>,
}

impl Analysis {
    pub fn of(rw: &mut Rewriter, root: Op) -> Analysis {
        let mut solver = Solver { root: Some(root), first_new_op: rw.op_capacity(), ..Solver::default() };
        solver.walk_control(rw, root);
        solver.has_begun = true;
        solver.solve(rw, root);
        let lattices = solver.lattices.clone();
        let fold_defects = std::mem::take(&mut solver.fold_defects);
        let mut unfounded = FxHashMap::default();
        if solver.is_in_doubt {
            for (stage, defect) in [(Stage::Refolding, &SCCP_STALE_FOLD), (Stage::Complete, &SCCP_UNVISITED_VALUE)] {
                solver.stage = stage;
                if stage == Stage::Complete {
                    solver.recall_blocks(rw);
                }
                solver.solve(rw, root);
                for (&value, lattice) in &lattices {
                    if matches!(lattice, Lattice::Constant(..)) && solver.constant(value).is_none() {
                        unfounded.entry(value).or_insert(defect);
                    }
                }
            }
        }
        Analysis { lattices, fold_defects, unfounded, operands_left: solver.operands_left }
    }
}

impl Solver {
    /// Looks at each value once, in the order of the text, and then works the queue off.
    fn solve(&mut self, rw: &mut Rewriter, root: Op) {
        for op in rw.pre_order(root) {
            if let Some(block) = rw.block(op)
                && rw.prev_op(op).is_none()
            {
                self.run(rw, Task::Arguments(block));
            }
            // The constants that folds have made stay without a lattice, as in MLIR, until the last stage.
            if op.index() < self.first_new_op || self.stage == Stage::Complete {
                self.run(rw, Task::Results(op));
            }
        }
        while let Some(task) = self.queue.pop_front() {
            self.run(rw, task);
        }
    }

    fn run(&mut self, rw: &mut Rewriter, task: Task) {
        match task {
            _ if rw.is_halted() => {}
            Task::Control(op) if self.is_live(rw, op) => self.visit_control(rw, op),
            Task::Results(op) if self.is_live(rw, op) => self.visit_results(rw, op),
            Task::Arguments(block) if self.live.contains(&block) => self.join_edges(rw, task, &rw.args(block)),
            _ => {}
        }
    }

    pub fn is_live(&self, ir: &Ir, op: Op) -> bool {
        ir.block(op).is_some_and(|block| self.live.contains(&block))
    }

    pub fn constant(&self, value: Value) -> Option<Attr> {
        if let Some(&Lattice::Constant(attr, _)) = self.lattices.get(&value) { Some(attr) } else { None }
    }
}
