//! What mlir-opt does to its input before any pass, by parsing and verifying it.
//!
//! Crease's parser and verifier are right where mlir-opt's are not. So that a run is still true to mlir-opt, its first
//! pass opens with the steps that make up the difference.

use super::{Action, DivergenceCause, Rewriter, Rule};
use crate::defects::SUM_AS_REMAINDER;
use crate::define::{ExtraCheck, Guards, Match};
use crate::ir::{Attr, AttrKind, Hazard, Ir, Op};

pub static READ: Action =
    Action { name: "read", summary: "Does to an op what mlir-opt's parser or verifier does wrong, before any pass." };

/// Does nothing after the first time in a run.
pub fn read_input(rw: &mut Rewriter) {
    if rw.trace.has_read_input || matches!(rw.guards, Guards::All) {
        return;
    }
    rw.trace.has_read_input = true;
    for op in rw.pre_order(rw.root) {
        if rw.attrs(op).summary().hazard == Some(Hazard::MisreadSum) {
            _ = rw.step(Rule::Action(&READ), op, &mut |rw| misread_sums(rw, op));
        }
        match hazard(rw, op) {
            Some(Hazard::MisreadSum) if rw.guards(&SUM_AS_REMAINDER) => {}
            Some(hazard) => rw.trace.note_divergence(op, DivergenceCause::Hazard(hazard)),
            None => {}
        }
        run_fatal_checks(rw, op);
    }
}

fn hazard(ir: &Ir, op: Op) -> Option<Hazard> {
    let operands = (0..ir.operand_count(op)).map(|index| ir.operand(op, index));
    let results = (0..ir.result_count(op)).map(|index| ir.result_at(op, index));
    ir.attrs(op).summary().hazard.or_else(|| operands.chain(results).find_map(|value| ir.ty(value).summary().hazard))
}

fn run_fatal_checks(rw: &mut Rewriter, op: Op) {
    for extra in rw.def(op).extra_checks {
        if let ExtraCheck::Fatal(defect, check) = *extra
            && !rw.is_unchecked(op)
            && let Err(problem) = check(rw, op)
        {
            _ = rw.step(Rule::Action(&READ), op, &mut |rw| Err(rw.crash(defect, &problem.message)));
        }
    }
}

fn misread_sums(rw: &mut Rewriter, op: Op) -> Match {
    let attrs = misread(rw.attrs(op));
    if attrs == rw.attrs(op) || rw.avoids(&SUM_AS_REMAINDER) {
        return Err("its maps are read as they are written");
    }
    rw.ir.set_attrs(op, attrs);
    Ok(())
}

/// Leaves types alone: those of values would have to change along with them.
fn misread(attr: Attr) -> Attr {
    match attr.kind() {
        _ if attr.summary().hazard.is_none() => attr,
        AttrKind::Map(map) => Attr::map(map.misread(&mut |_| false)),
        AttrKind::Set(set) => Attr::set(set.with_map(set.to_map().misread(&mut |_| false))),
        AttrKind::Array(items) => Attr::array(items.iter().map(|&item| misread(item))),
        AttrKind::Dict(entries) => {
            entries.iter().fold(attr, |dict, &(name, value)| dict.with_entry(name, Some(misread(value))))
        }
        _ => attr,
    }
}
