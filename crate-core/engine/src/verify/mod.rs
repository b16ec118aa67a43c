//! The verifier. Every check belongs to one op, so that after a step only the ops around it are checked again.
//!
//! This file walks the IR in MLIR's order, `op` checks one op, and `incremental` keeps the findings up to date from
//! step to step.

mod affected;
mod declared;
mod dominance;
mod exemptions;
mod incremental;
mod op;
mod round_trip;
mod signatures;
mod structure;
mod traits;

pub use dominance::Dominance;
pub use incremental::IncrementalVerifier;
pub use op::{has_declared_form, passes_own_checks};

use crate::define::{Defect, Guards, Traits};
use crate::ir::{Ir, Op};
use crate::problem::{Fallible, Problem};
use op::GuardedCheck;
use signatures::SignatureCache;

/// The code of a problem that an unknown op might explain away. A lenient verifier does not report it.
pub const UNLESS_UNCHECKED: &str = "unless-unchecked";

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub op: Op,
    /// Its span is set.
    pub problem: Problem,
    /// Whether it was found by looking through a constant operand.
    pub is_nonlocal: bool,
}

/// What a known op may assume of the unknown ops around it and in it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum UnknownOps {
    /// They are held to be no parent or terminator that the known op asks for.
    #[default]
    AsInMlir,
    /// They may be whatever the known op needs, so it is not faulted for what they might allow.
    Trusted,
}

#[derive(Default)]
pub struct Verifier {
    guards: Guards,
    unknown_ops: UnknownOps,
    /// MLIR's verifier does not ask whether types and attributes can be parsed back.
    allows_ill_formed: bool,
    dominance: Dominance,
    verified: SignatureCache,
    /// How many ops that use symbols were visited.
    symbol_users: usize,
}

#[cold]
fn finding(ir: &Ir, op: Op, problem: Box<Problem>) -> Finding {
    Finding { op, problem: *problem.or_at(ir.span(op)), is_nonlocal: false }
}

#[inline(always)]
fn record(found: &mut Vec<Finding>, ir: &Ir, op: Op, outcome: Fallible) {
    #[cold]
    fn push(found: &mut Vec<Finding>, ir: &Ir, op: Op, problem: Box<Problem>) {
        found.push(finding(ir, op, problem));
    }
    if let Err(problem) = outcome {
        push(found, ir, op, problem);
    }
}

impl Verifier {
    pub fn new(guards: Guards, unknown_ops: UnknownOps) -> Verifier {
        Verifier { guards, unknown_ops, ..Verifier::default() }
    }

    pub fn allowing_ill_formed(self) -> Verifier {
        Verifier { allows_ill_formed: true, ..self }
    }

    /// Must be called once branches or blocks have changed.
    pub fn forget_control_flow(&mut self) {
        self.dominance = Dominance::default();
    }

    /// Every problem of an op and of all in it, starting with the one that mlir-opt reports.
    pub fn problems(&mut self, ir: &Ir, root: Op) -> Vec<Finding> {
        self.forget_control_flow();
        let mut found = Vec::new();
        self.visit_isolated(ir, root, &mut found);
        found
    }

    /// The problems that [`Verifier::problems`] would blame on this op.
    pub fn problems_of(&mut self, ir: &Ir, op: Op) -> Vec<Finding> {
        let mut found = Vec::new();
        record(&mut found, ir, op, structure::branch_is_last(ir, op));
        if self.on_entry(ir, op, &mut found) {
            record(&mut found, ir, op, self.on_exit(ir, op));
        }
        record(&mut found, ir, op, structure::ends_block_properly(ir, op));
        record(&mut found, ir, op, structure::symbol_is_unique(ir, op));
        record(&mut found, ir, op, self.symbol_uses(ir, op));
        record(&mut found, ir, op, self.dominance.check_operands(ir, op));
        found
    }

    /// Runs on valid IR the extra checks that the guards do not enforce, and gives each finding with its defect.
    pub fn warnings(&self, ir: &Ir, root: Op) -> Vec<(Finding, &'static Defect)> {
        let mut warnings = Vec::new();
        for op in ir.pre_order(root) {
            for &extra in ir.def(op).extra_checks {
                let GuardedCheck { check, defect, is_enforced } = self.guarded(extra);
                if !is_enforced && let Err(problem) = op::run(Some(check), ir, op) {
                    warnings.push((finding(ir, op, problem), defect));
                }
            }
        }
        warnings
    }

    /// Verifies an op that is isolated from above. MLIR checks dominance only after all else within such an op.
    fn visit_isolated(&mut self, ir: &Ir, root: Op, found: &mut Vec<Finding>) {
        let mut visited = Vec::with_capacity(64);
        self.visit(ir, root, &mut visited, found);
        for &op in &visited {
            record(found, ir, op, self.dominance.check_operands(ir, op));
        }
    }

    /// Makes all checks but that of dominance, and lists the ops that still need that one.
    fn visit(&mut self, ir: &Ir, op: Op, visited: &mut Vec<Op>, found: &mut Vec<Finding>) {
        visited.push(op);
        let symbol_users = self.symbol_users;
        self.symbol_users += usize::from(ir.def(op).verify_symbols.is_some());
        let is_valid = self.on_entry(ir, op, found);
        if ir.region_count(op) > 0 {
            self.visit_regions(ir, op, visited, found);
        }
        if is_valid {
            record(found, ir, op, self.on_exit(ir, op));
        }
        if ir.has(op, Traits::SYMBOL_TABLE) {
            for child in ir.children(op) {
                record(found, ir, child, structure::symbol_is_unique(ir, child));
            }
            // As in MLIR, uses of symbols are checked with their table, once all ops in it are verified.
            if self.symbol_users > symbol_users {
                for user in ir.pre_order(op) {
                    if ir.def(user).verify_symbols.is_some() && ir.nearest_symbol_table(user) == Some(op) {
                        record(found, ir, user, self.symbol_uses(ir, user));
                    }
                }
            }
        }
    }

    fn visit_regions(&mut self, ir: &Ir, op: Op, visited: &mut Vec<Op>, found: &mut Vec<Finding>) {
        let mut isolated = Vec::new();
        for block in ir.child_blocks(op) {
            // MLIR reports a misplaced branch ahead of all else in its block.
            let start = found.len();
            let mut misplaced = Vec::new();
            let mut next = ir.first_op(block);
            while let Some(child) = next {
                record(&mut misplaced, ir, child, structure::branch_is_last(ir, child));
                if ir.region_count(child) > 0 && ir.has(child, Traits::ISOLATED) {
                    isolated.push(child);
                } else {
                    self.visit(ir, child, visited, found);
                }
                next = ir.next_op(child);
            }
            if !misplaced.is_empty() {
                misplaced.append(&mut found.split_off(start));
                found.append(&mut misplaced);
            }
            if let Some(last) = ir.last_op(block) {
                record(found, ir, last, structure::ends_block_properly(ir, last));
            }
        }
        // MLIR sets isolated ops aside to verify them in parallel, so their problems come after their siblings'.
        for &child in &isolated {
            self.visit_isolated(ir, child, found);
        }
    }
}
