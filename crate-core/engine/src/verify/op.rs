//! The checks of one op, in MLIR's two phases: before the ops in its regions are verified, and after.

use super::{Finding, UNLESS_UNCHECKED, UnknownOps, Verifier, declared, finding, round_trip, structure, traits};
use crate::defects::NONLOCAL_VERIFIERS;
use crate::define::{Check, Defect, Exemption, ExtraCheck, Traits};
use crate::ir::{Ir, Op};
use crate::problem::Fallible;
use crate::registry;

/// An [`ExtraCheck`] under the verifier's guards.
pub(super) struct GuardedCheck {
    pub check: Check,
    pub defect: &'static Defect,
    /// A check that is not enforced gives only a warning.
    pub is_enforced: bool,
}

/// Runs one of an op's own verifiers. They may assume that all types are known, so an unchecked op passes.
pub(super) fn run(check: Option<Check>, ir: &Ir, op: Op) -> Fallible {
    match check {
        Some(check) if !ir.is_unknown(op) => check(ir, op),
        _ => Ok(()),
    }
}

/// Whether the op has the operands, results, attributes and regions that its definition declares.
pub fn has_declared_form(ir: &Ir, op: Op) -> bool {
    if ir.is_unknown(op) { ir.exemption(op) != Some(Exemption::Malformed) } else { declared_form(ir, op).is_ok() }
}

/// Whether an op that has failed a check of its attributes or slots passes those that come after: its traits, and its
/// own verifier.
pub fn passes_own_checks(ir: &Ir, op: Op) -> bool {
    traits::check_types(ir, op).is_ok() && run(ir.def(op).verify, ir, op).is_ok()
}

fn declared_form(ir: &Ir, op: Op) -> Fallible {
    declared::check(ir, op)?;
    declared_regions(ir, op)?;
    traits::check_types(ir, op)
}

/// The part of [`declared_form`] that an op's signature does not decide, and that cannot be cached.
#[inline(always)]
fn declared_regions(ir: &Ir, op: Op) -> Fallible {
    if ir.region_count(op) > 0 {
        declared::regions(ir, op)?;
        traits::check_regions(ir, op)?;
    }
    Ok(())
}

impl Verifier {
    pub(super) fn guarded(&self, extra: ExtraCheck) -> GuardedCheck {
        match extra {
            ExtraCheck::NonLocal(check) => {
                let defect = &NONLOCAL_VERIFIERS;
                GuardedCheck { check, defect, is_enforced: !self.guards.cover(defect) }
            }
            ExtraCheck::Gap(defect, check) => GuardedCheck { check, defect, is_enforced: self.guards.cover(defect) },
            ExtraCheck::Warning(defect, check) | ExtraCheck::Fatal(defect, check) => {
                GuardedCheck { check, defect, is_enforced: false }
            }
        }
    }

    /// MLIR's `verifyOnEntrance`. Says whether it found nothing.
    pub(super) fn on_entry(&mut self, ir: &Ir, op: Op, found: &mut Vec<Finding>) -> bool {
        if let Err(problem) = self.invariants(ir, op) {
            found.push(finding(ir, op, problem));
            return false;
        }
        for &extra in ir.def(op).extra_checks {
            let GuardedCheck { check, defect, is_enforced } = self.guarded(extra);
            if is_enforced && let Err(problem) = run(Some(check), ir, op) {
                found.push(Finding { is_nonlocal: defect == &NONLOCAL_VERIFIERS, ..finding(ir, op, problem) });
                return false;
            }
        }
        true
    }

    /// Stops at the first problem, because each check relies on those before it.
    fn invariants(&mut self, ir: &Ir, op: Op) -> Fallible {
        if self.verified.contains(ir, op) {
            if ir.region_count(op) > 0 && !self.allows_ill_formed {
                round_trip::can_be_parsed_back(ir, op)?;
            }
            if !ir.is_unknown(op) {
                declared_regions(ir, op)?;
            }
        } else {
            self.uncached_invariants(ir, op)?;
        }
        if !ir.is_unknown(op) {
            structure::forwarded_operands_match(ir, op)?;
            let trusts_parent = self.unknown_ops == UnknownOps::Trusted
                && ir.parent(op).is_some_and(|parent| ir.has(parent, Traits::UNCHECKED));
            if !trusts_parent {
                structure::placement(ir, op)?;
            } else if !ir.def(op).parents.is_empty() {
                // The op's own verifier counts on a parent of the kind that it names.
                return Ok(());
            }
            self.run_hook(ir.def(op).verify, ir, op)?;
        }
        if ir.region_count(op) > 0 { structure::blocks_are_well_formed(ir, op) } else { Ok(()) }
    }

    /// Checks an op whose signature is not in the cache, and adds the signature if it passes.
    fn uncached_invariants(&mut self, ir: &Ir, op: Op) -> Fallible {
        if !self.allows_ill_formed {
            round_trip::can_be_parsed_back(ir, op)?;
        }
        // A dialect verifies the attributes that have its prefix, and may look beyond the signature to do so.
        let mut is_cacheable = true;
        for &(name, value) in ir.attrs(op).entries() {
            let prefix = name.bytes().position(|byte| byte == b'.').map(|dot| &name[..dot]);
            if let Some(dialect) = prefix.and_then(registry::dialect) {
                is_cacheable = false;
                (dialect.verify_attr)(ir, op, &name, value)?;
            }
        }
        if !ir.is_unknown(op) {
            declared_form(ir, op)?;
            if is_cacheable {
                self.verified.insert(ir, op);
            }
        }
        Ok(())
    }

    /// MLIR's `verifyOnExit`: the checks that look into the op's regions, and then its inferred result types.
    pub(super) fn on_exit(&self, ir: &Ir, op: Op) -> Fallible {
        let def = ir.def(op);
        structure::has_implicit_terminators(ir, op, self.unknown_ops)?;
        // A faulty or missing terminator is reported on its own, and an unknown one could mean anything.
        let is_known_good = |last: Op| {
            if ir.has(last, Traits::UNCHECKED) {
                return self.unknown_ops == UnknownOps::AsInMlir;
            }
            !ir.is_unknown(last) && self.has_declared_form(ir, last)
        };
        if def.verify_regions.is_some() && ir.child_blocks(op).filter_map(|block| ir.last_op(block)).all(is_known_good)
        {
            self.run_hook(def.verify_regions, ir, op)?;
        }
        declared::results_are_as_inferred(ir, op)
    }

    fn run_hook(&self, check: Option<Check>, ir: &Ir, op: Op) -> Fallible {
        match run(check, ir, op) {
            Err(problem) if self.unknown_ops == UnknownOps::Trusted && problem.code == UNLESS_UNCHECKED => Ok(()),
            outcome => outcome,
        }
    }

    fn has_declared_form(&self, ir: &Ir, op: Op) -> bool {
        if ir.is_unknown(op) {
            return true;
        }
        if self.verified.contains(ir, op) { declared_regions(ir, op).is_ok() } else { declared_form(ir, op).is_ok() }
    }

    /// MLIR's `verifySymbolUses`. It needs a symbol table to look in, and an op whose attributes are of the right
    /// kinds.
    pub(super) fn symbol_uses(&self, ir: &Ir, op: Op) -> Fallible {
        let check = ir.def(op).verify_symbols;
        if check.is_none() || ir.nearest_symbol_table(op).is_none() || !self.has_declared_form(ir, op) {
            return Ok(());
        }
        run(check, ir, op)
    }
}
