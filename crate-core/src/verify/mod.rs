//! The verifier. Every check belongs to one op, so that after a step only the ops around it are checked again.

mod affected;
mod declared;
mod dominance;
mod forms;
mod structure;
#[cfg(test)]
mod tests;
mod traits;
mod watch;

pub use dominance::Dominance;
pub use watch::Watch;

use crate::defects::NONLOCAL_VERIFIERS;
use crate::define::{Check, Defect, ExtraCheck, Guards, Traits};
use crate::ir::{Ir, Op};
use crate::problem::{Fallible, Problem};
use crate::registry;
use forms::SoundForms;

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
    sound_forms: SoundForms,
    /// How many ops that use symbols were visited.
    symbol_users: usize,
}

#[cold]
fn finding(ir: &Ir, op: Op, problem: Box<Problem>) -> Finding {
    Finding { op, problem: *problem.or_at(ir.span(op)), is_nonlocal: false }
}

#[inline(always)]
fn note(found: &mut Vec<Finding>, ir: &Ir, op: Op, outcome: Fallible) {
    #[cold]
    fn push(found: &mut Vec<Finding>, ir: &Ir, op: Op, problem: Box<Problem>) {
        found.push(finding(ir, op, problem));
    }
    if let Err(problem) = outcome {
        push(found, ir, op, problem);
    }
}

fn run(check: Option<Check>, ir: &Ir, op: Op) -> Fallible {
    match check {
        Some(check) if !ir.is_unchecked(op) => check(ir, op),
        _ => Ok(()),
    }
}

/// Whether the op has the operands, results, attributes and regions that its definition declares.
pub fn has_declared_form(ir: &Ir, op: Op) -> bool {
    ir.is_unchecked(op) || declared_form(ir, op, false).is_ok()
}

fn declared_form(ir: &Ir, op: Op, is_known_sound: bool) -> Fallible {
    if !is_known_sound {
        declared::check(ir, op)?;
    }
    if ir.region_count(op) > 0 {
        declared::regions(ir, op)?;
        traits::check_regions(ir, op)?;
    }
    if is_known_sound { Ok(()) } else { traits::check_types(ir, op) }
}

impl Verifier {
    pub fn new(guards: Guards, is_lenient: bool) -> Verifier {
        Verifier { guards, is_lenient, ..Verifier::default() }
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
        note(&mut found, ir, op, structure::branch_is_last(ir, op));
        if self.on_entry(ir, op, &mut found) {
            note(&mut found, ir, op, self.on_exit(ir, op));
        }
        note(&mut found, ir, op, structure::ends_block_properly(ir, op));
        note(&mut found, ir, op, structure::symbol_is_unique(ir, op));
        note(&mut found, ir, op, self.symbol_uses(ir, op));
        note(&mut found, ir, op, self.dominance.check_operands(ir, op));
        found
    }

    /// What the checks that this behaviour does not enforce say about valid IR, each with its defect.
    pub fn warnings(&self, ir: &Ir, root: Op) -> Vec<(Finding, &'static Defect)> {
        let checks = |op| ir.def(op).extra_checks.iter().map(move |&extra| (op, self.weigh(extra)));
        let relaxed = ir.pre_order(root).into_iter().flat_map(checks).filter(|(_, (_, _, is_enforced))| !is_enforced);
        relaxed
            .filter_map(|(op, (check, defect, _))| Some((finding(ir, op, run(Some(check), ir, op).err()?), defect)))
            .collect()
    }

    fn weigh(&self, extra: ExtraCheck) -> (Check, &'static Defect, bool) {
        match extra {
            ExtraCheck::NonLocal(check) => (check, &NONLOCAL_VERIFIERS, !self.guards.cover(&NONLOCAL_VERIFIERS)),
            ExtraCheck::Gap(defect, check) => (check, defect, self.guards.cover(defect)),
            ExtraCheck::Warning(defect, check) | ExtraCheck::Fatal(defect, check) => (check, defect, false),
        }
    }

    fn isolated(&mut self, ir: &Ir, root: Op, found: &mut Vec<Finding>) {
        let mut members = Vec::with_capacity(64);
        self.visit(ir, root, &mut members, found);
        for &op in &members {
            note(found, ir, op, self.dominance.check_operands(ir, op));
        }
    }

    /// In MLIR's order: isolated ops come after their siblings, and dominance after all else within them.
    fn visit(&mut self, ir: &Ir, op: Op, members: &mut Vec<Op>, found: &mut Vec<Finding>) {
        members.push(op);
        let symbol_users = self.symbol_users;
        self.symbol_users += usize::from(ir.def(op).verify_symbols.is_some());
        let is_sound = self.on_entry(ir, op, found);
        if ir.region_count(op) > 0 {
            self.visit_regions(ir, op, members, found);
        }
        if is_sound {
            note(found, ir, op, self.on_exit(ir, op));
        }
        if ir.has(op, Traits::SYMBOL_TABLE) {
            ir.children(op).for_each(|op| note(found, ir, op, structure::symbol_is_unique(ir, op)));
            for user in if self.symbol_users > symbol_users { ir.pre_order(op) } else { Vec::new() } {
                if ir.def(user).verify_symbols.is_some() && ir.nearest_symbol_table(user) == Some(op) {
                    note(found, ir, user, self.symbol_uses(ir, user));
                }
            }
        }
    }

    fn visit_regions(&mut self, ir: &Ir, op: Op, members: &mut Vec<Op>, found: &mut Vec<Finding>) {
        let mut isolated = Vec::new();
        for block in ir.child_blocks(op) {
            // MLIR reports a misplaced branch ahead of all else in its block.
            let start = found.len();
            let mut misplaced = Vec::new();
            let mut next = ir.first_op(block);
            while let Some(child) = next {
                note(&mut misplaced, ir, child, structure::branch_is_last(ir, child));
                if ir.region_count(child) > 0 && ir.has(child, Traits::ISOLATED) {
                    isolated.push(child);
                } else {
                    self.visit(ir, child, members, found);
                }
                next = ir.next_op(child);
            }
            if !misplaced.is_empty() {
                misplaced.append(&mut found.split_off(start));
                found.append(&mut misplaced);
            }
            if let Some(last) = ir.last_op(block) {
                note(found, ir, last, structure::ends_block_properly(ir, last));
            }
        }
        for &child in &isolated {
            self.isolated(ir, child, found);
        }
    }

    /// Says whether it found nothing.
    fn on_entry(&mut self, ir: &Ir, op: Op, found: &mut Vec<Finding>) -> bool {
        if let Err(problem) = self.local_checks(ir, op) {
            found.push(finding(ir, op, problem));
            return false;
        }
        for &extra in ir.def(op).extra_checks {
            let (check, defect, is_enforced) = self.weigh(extra);
            if let Err(problem) = run(is_enforced.then_some(check), ir, op) {
                found.push(Finding { is_nonlocal: defect == &NONLOCAL_VERIFIERS, ..finding(ir, op, problem) });
                return false;
            }
        }
        true
    }

    fn local_checks(&mut self, ir: &Ir, op: Op) -> Fallible {
        let is_known_sound = self.sound_forms.contains(ir, op);
        if !is_known_sound || ir.region_count(op) > 0 {
            structure::can_be_parsed_back(ir, op)?;
        }
        let mut depends_on_form_alone = !is_known_sound;
        for &(name, value) in if is_known_sound { &[] } else { ir.attrs(op).entries() } {
            let prefix = name.bytes().position(|byte| byte == b'.').map(|dot| &name[..dot]);
            if let Some(dialect) = prefix.and_then(registry::dialect) {
                depends_on_form_alone = false;
                (dialect.verify_attr)(ir, op, &name, value)?;
            }
        }
        if !ir.is_unchecked(op) {
            declared_form(ir, op, is_known_sound)?;
            if depends_on_form_alone {
                self.sound_forms.insert(ir, op);
            }
            structure::forwarded_operands_match(ir, op)?;
            if !(self.is_lenient && ir.parent(op).is_some_and(|parent| ir.has(parent, Traits::UNCHECKED))) {
                structure::stands_in_its_place(ir, op)?;
            } else if !ir.def(op).parents.is_empty() {
                return Ok(());
            }
            self.run_hook(ir.def(op).verify, ir, op)?;
        }
        if ir.region_count(op) > 0 { structure::regions_are_sound(ir, op) } else { Ok(()) }
    }

    fn on_exit(&self, ir: &Ir, op: Op) -> Fallible {
        let def = ir.def(op);
        structure::has_implicit_terminators(ir, op, self.is_lenient)?;
        // A faulty or missing terminator is reported on its own, and an unknown one could mean anything.
        let is_known_good = |last: Op| match ir.has(last, Traits::UNCHECKED) {
            true => !self.is_lenient,
            false => !ir.is_unchecked(last) && self.has_declared_form(ir, last),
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

    fn has_declared_form(&self, ir: &Ir, op: Op) -> bool {
        ir.is_unchecked(op) || declared_form(ir, op, self.sound_forms.contains(ir, op)).is_ok()
    }

    fn symbol_uses(&self, ir: &Ir, op: Op) -> Fallible {
        let can_tell = |_: &Check| ir.nearest_symbol_table(op).is_some() && self.has_declared_form(ir, op);
        run(ir.def(op).verify_symbols.filter(can_tell), ir, op)
    }
}
