//! Interfaces that say where control goes: among an op's regions, to a successor, or into a callee.

use std::ops::Range;

use super::Traits;
use crate::ir::{Attr, Ir, Op, Region, Value, Values};
use crate::problem::{Fallible, listed, problem};

/// Gives the constant that a value is known to hold.
pub type Constants<'a> = &'a dyn Fn(Value) -> Option<Attr>;

/// One way for control to go on, and the values that go with it.
pub struct Edge {
    /// The op with the regions, or a terminator in one of them.
    pub from: Op,
    /// `None` leaves the op.
    pub to: Option<Region>,
    /// Which operands of `from` are passed on.
    pub operands: Range<usize>,
    /// The block arguments or results that receive them.
    pub inputs: Values,
}

impl Edge {
    /// Passes all operands but the first `skipped_operands` to all arguments but the first `skipped_args`.
    pub fn into_region(ir: &Ir, from: Op, skipped_operands: usize, region: Region, skipped_args: usize) -> Edge {
        let inputs = ir.entry(region).into_iter().flat_map(|block| ir.args(block)).skip(skipped_args).collect();
        Edge { from, to: Some(region), operands: skipped_operands..ir.operand_count(from), inputs }
    }

    /// Passes all operands but the first `skipped_operands` to the results of `op`.
    pub fn out_of(ir: &Ir, from: Op, skipped_operands: usize, op: Op) -> Edge {
        Edge { from, to: None, operands: skipped_operands..ir.operand_count(from), inputs: ir.results(op) }
    }

    pub fn passed(&self, ir: &Ir) -> Values {
        self.operands.clone().map(|index| ir.operand(self.from, index)).collect()
    }
}

/// How control and values pass through an op's regions. An op that has it should run [`RegionFlow::verify`].
pub struct RegionFlow {
    /// The edges from the op itself that the known constants leave open.
    pub enter: fn(&Ir, Op, Constants) -> Vec<Edge>,
    /// The edges from a terminator (second) of one of the op's regions that the known constants leave open.
    pub leave: fn(&Ir, Op, Op, Constants) -> Vec<Edge>,
}

impl RegionFlow {
    /// The edges from `op` itself or from one of its terminators. Branches and unknown terminators have none.
    pub fn edges_from(ir: &Ir, op: Op, from: Op, constants: Constants) -> Vec<Edge> {
        let may_leave = || !ir.has(from, Traits::UNCHECKED) && ir.def(from).parents.contains(&ir.name(op));
        match ir.def(op).interface::<RegionFlow>() {
            Some(flow) if from == op => (flow.enter)(ir, op, constants),
            Some(flow) if ir.has(from, Traits::RETURN_LIKE) || may_leave() => (flow.leave)(ir, op, from, constants),
            _ => Vec::new(),
        }
    }

    /// Every edge, whatever the operands are.
    pub fn edges(ir: &Ir, op: Op) -> Vec<Edge> {
        let sources = [op].into_iter().chain(ir.child_blocks(op).filter_map(|block| ir.last_op(block)));
        sources.flat_map(|from| RegionFlow::edges_from(ir, op, from, &|_| None)).collect()
    }

    /// Along each edge, the types that are passed must be those that are taken.
    pub fn verify(ir: &Ir, op: Op) -> Fallible {
        for edge in RegionFlow::edges(ir, op) {
            let passed = ir.types(&edge.passed(ir));
            let taken = ir.types(&edge.inputs);
            if passed == taken || taken.iter().any(|ty| ty.is_unknown()) {
                continue;
            }
            let from = ir.name(edge.from);
            let name = ir.name(op);
            let passed = listed(&passed);
            let taken = listed(&taken);
            let problem = match edge.to {
                Some(_) => problem!("region-flow", "'{from}' passes {passed} to a region that takes {taken}"),
                None => {
                    problem!("region-flow", "'{from}' passes {passed} to the results of '{name}', which are {taken}")
                }
            };
            return Err(if edge.from == op {
                problem
            } else {
                problem.note(ir.span(edge.from), "they are passed here")
            });
        }
        Ok(())
    }
}

/// An op that has MLIR's `RegionBranchOpInterface`, though its edges do not tell where its values come from. `sccp`
/// enters its regions only once it knows all the operands.
pub enum ImplicitRegionFlow {
    /// No values go along the edges.
    InAndOut,
    /// MLIR knows of no edge to the results. It passes the last operands, one for each result, to the last arguments,
    /// and the defect is that `sccp` then replaces those.
    InOnly(&'static super::Defect),
}

/// The number of the successor that a branch takes, if the known constants decide it.
pub struct TakenSuccessor(pub fn(&Ir, Op, Constants) -> Option<usize>);

/// A symbol whose first region runs when it is called, and hands back the operands of a `RETURN_LIKE` op.
pub struct Callable;

/// An op that calls a [`Callable`].
pub struct Call {
    /// The attribute that names the callee. An op that lacks it calls a value.
    pub callee: &'static str,
    /// The slot that holds the arguments.
    pub arguments: &'static str,
}

/// For an op that refers to a symbol: the text of an op that declares the symbol as this one needs it. It stands in
/// for the definition where a function is shown without its module.
pub struct SymbolDeclaration(pub fn(&Ir, Op, Attr) -> String);

/// An op that changes what the ops in its region compute, so that an equal op outside cannot stand for one of them.
pub struct Predicating {
    /// That MLIR's `cse` reuses the op outside all the same.
    pub defect: &'static super::Defect,
}

/// A symbol that the attributes of its own symbol table may name. MLIR looks such names up outside the table.
pub struct NamedByTable {
    /// That `symbol-dce` erases it all the same.
    pub defect: &'static super::Defect,
}

/// An op through which others can name its block, though no branch leads there.
pub struct BlockLabel {
    pub is_named: fn(&Ir, Op) -> bool,
    /// That MLIR erases such a block all the same.
    pub defect: &'static super::Defect,
}
