//! The verifier. Every check belongs to one op, so that after a step only the ops around it are checked again.

mod declared;
mod dominance;
mod structure;
mod traits;
mod watch;

pub use dominance::Dominance;
pub use watch::Watch;

use crate::defects::NONLOCAL_VERIFIERS;
use crate::define::{Check, Defect, ExtraCheck, Guards, Traits};
use crate::ir::{Ir, Op};
use crate::problem::{Fallible, Problem};
use crate::registry;

/// The code of a problem that an unknown op might explain away. A lenient verifier does not report it.
pub const UNLESS_UNCHECKED: &str = "unless-unchecked";

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub op: Op,
    /// Its span is set.
    pub problem: Problem,
    /// Found by looking through a constant operand.
    pub is_nonlocal: bool,
}

#[derive(Default)]
pub struct Verifier {
    guards: Guards,
    /// Does not fault a known op for what an unknown op around it might allow.
    is_lenient: bool,
    dominance: Dominance,
}

fn finding(ir: &Ir, op: Op, outcome: Fallible) -> Option<Finding> {
    Some(Finding { op, problem: *outcome.err()?.or_at(ir.span(op)), is_nonlocal: false })
}

fn run(check: Option<Check>, ir: &Ir, op: Op) -> Fallible {
    check.filter(|_| !ir.is_unchecked(op)).map_or(Ok(()), |check| check(ir, op))
}

/// Whether the op has the operands, results, attributes and regions that its definition declares.
pub fn has_declared_form(ir: &Ir, op: Op) -> bool {
    ir.is_unchecked(op) || declared::check(ir, op).and_then(|()| traits::check(ir, op)).is_ok()
}

impl Verifier {
    pub fn new(guards: Guards, is_lenient: bool) -> Verifier {
        Verifier { guards, is_lenient, dominance: Dominance::default() }
    }

    /// Must be called once branches or blocks have changed.
    pub fn forget_control_flow(&mut self) {
        self.dominance = Dominance::default();
    }

    /// Every problem of an op and of all in it, starting with the one that mlir-opt reports.
    pub fn problems(&mut self, ir: &Ir, root: Op) -> Vec<Finding> {
        self.forget_control_flow();
        let mut found = Vec::new();
        self.isolated(ir, root, &mut found);
        found
    }

    /// The problems that [`Verifier::problems`] would blame on this op.
    pub fn problems_of(&mut self, ir: &Ir, op: Op) -> Vec<Finding> {
        let mut found = Vec::new();
        found.extend(finding(ir, op, structure::branch_is_last(ir, op)));
        let entry = self.on_entry(ir, op);
        let later = [
            if entry.is_none() { self.on_exit(ir, op) } else { Ok(()) },
            structure::ends_block_properly(ir, op),
            structure::symbol_is_unique(ir, op),
            self.symbol_uses(ir, op),
            self.dominance.check_operands(ir, op),
        ];
        found.extend(entry.into_iter().chain(later.into_iter().filter_map(|outcome| finding(ir, op, outcome))));
        found
    }

    /// What the checks that this behaviour does not enforce say about valid IR, each with its defect.
    pub fn warnings(&self, ir: &Ir, root: Op) -> Vec<(Finding, &'static Defect)> {
        let checks = |op| ir.def(op).extra_checks.iter().map(move |&extra| (op, self.weigh(extra)));
        let relaxed = ir.pre_order(root).into_iter().flat_map(checks).filter(|(_, (_, _, is_enforced))| !is_enforced);
        relaxed
            .filter_map(|(op, (check, defect, _))| Some((finding(ir, op, run(Some(check), ir, op))?, defect)))
            .collect()
    }

    fn weigh(&self, extra: ExtraCheck) -> (Check, &'static Defect, bool) {
        match extra {
            ExtraCheck::NonLocal(check) => (check, &NONLOCAL_VERIFIERS, !self.guards.cover(&NONLOCAL_VERIFIERS)),
            ExtraCheck::Gap(defect, check) => (check, defect, self.guards.cover(defect)),
            ExtraCheck::Warning(defect, check) => (check, defect, false),
        }
    }

    fn isolated(&mut self, ir: &Ir, root: Op, found: &mut Vec<Finding>) {
        let mut members = Vec::new();
        self.visit(ir, root, &mut members, found);
        found.extend(members.into_iter().filter_map(|op| finding(ir, op, self.dominance.check_operands(ir, op))));
    }

    /// In MLIR's order: isolated ops come after their siblings, and dominance after all else within them.
    fn visit(&mut self, ir: &Ir, op: Op, members: &mut Vec<Op>, found: &mut Vec<Finding>) {
        members.push(op);
        let entry = self.on_entry(ir, op);
        let is_sound = entry.is_none();
        found.extend(entry);
        let is_isolated = |op: &Op| ir.region_count(*op) > 0 && ir.has(*op, Traits::ISOLATED);
        for block in ir.child_blocks(op) {
            found.extend(ir.ops(block).filter_map(|op| finding(ir, op, structure::branch_is_last(ir, op))));
            ir.ops(block).filter(|op| !is_isolated(op)).for_each(|child| self.visit(ir, child, members, found));
            found
                .extend(ir.last_op(block).and_then(|last| finding(ir, last, structure::ends_block_properly(ir, last))));
        }
        ir.children(op).filter(is_isolated).for_each(|child| self.isolated(ir, child, found));
        if is_sound {
            found.extend(finding(ir, op, self.on_exit(ir, op)));
        }
        if ir.has(op, Traits::SYMBOL_TABLE) {
            found.extend(ir.children(op).filter_map(|op| finding(ir, op, structure::symbol_is_unique(ir, op))));
            let users = ir.pre_order(op).into_iter().filter(|&user| ir.def(user).verify_symbols.is_some());
            let own = users.filter(|&user| ir.nearest_symbol_table(user) == Some(op));
            found.extend(own.filter_map(|user| finding(ir, user, self.symbol_uses(ir, user))));
        }
    }

    fn on_entry(&self, ir: &Ir, op: Op) -> Option<Finding> {
        if let Some(found) = finding(ir, op, self.local_checks(ir, op)) {
            return Some(found);
        }
        ir.def(op).extra_checks.iter().find_map(|&extra| {
            let (check, defect, is_enforced) = self.weigh(extra);
            let found = finding(ir, op, run(is_enforced.then_some(check), ir, op))?;
            Some(Finding { is_nonlocal: defect == &NONLOCAL_VERIFIERS, ..found })
        })
    }

    fn local_checks(&self, ir: &Ir, op: Op) -> Fallible {
        structure::can_be_parsed_back(ir, op)?;
        for &(name, value) in ir.attrs(op).entries() {
            if let Some(dialect) = name.split_once('.').and_then(|parts| registry::dialect(parts.0)) {
                (dialect.verify_attr)(ir, op, &name, value)?;
            }
        }
        if !ir.is_unchecked(op) {
            declared::check(ir, op)?;
            traits::check(ir, op)?;
            structure::forwarded_operands_match(ir, op)?;
            if !(self.is_lenient && ir.parent(op).is_some_and(|parent| ir.has(parent, Traits::UNCHECKED))) {
                structure::stands_in_its_place(ir, op)?;
            } else if !ir.def(op).parents.is_empty() {
                return Ok(());
            }
            self.run_hook(ir.def(op).verify, ir, op)?;
        }
        structure::regions_are_sound(ir, op)
    }

    fn on_exit(&self, ir: &Ir, op: Op) -> Fallible {
        let def = ir.def(op);
        structure::has_implicit_terminators(ir, op, self.is_lenient)?;
        // A faulty or missing terminator is reported on its own, and an unknown one could mean anything.
        let is_known_good = |last: Op| match ir.has(last, Traits::UNCHECKED) {
            true => !self.is_lenient,
            false => !ir.is_unchecked(last) && has_declared_form(ir, last),
        };
        if def.verify_regions.is_some() && ir.child_blocks(op).filter_map(|block| ir.last_op(block)).all(is_known_good)
        {
            self.run_hook(def.verify_regions, ir, op)?;
        }
        declared::results_are_as_inferred(ir, op)
    }

    fn run_hook(&self, check: Option<Check>, ir: &Ir, op: Op) -> Fallible {
        match run(check, ir, op) {
            Err(problem) if self.is_lenient && problem.code == UNLESS_UNCHECKED => Ok(()),
            outcome => outcome,
        }
    }

    fn symbol_uses(&self, ir: &Ir, op: Op) -> Fallible {
        let can_tell = |_: &Check| ir.nearest_symbol_table(op).is_some() && has_declared_form(ir, op);
        run(ir.def(op).verify_symbols.filter(can_tell), ir, op)
    }
}
