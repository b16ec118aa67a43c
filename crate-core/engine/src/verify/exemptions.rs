//! Verifying IR of another release, whose verifier may accept what that of MLIR 22 refuses.

use std::cell::Cell;

use super::{Finding, Verifier, has_declared_form};
use crate::define::{Exemption, Relaxation, Releases};
use crate::ir::{Attr, AttrKind, Ir, Op, Type, TypeKind};
use crate::registry;
use crate::syntax::releases::{Exempted, Grounds, Sign};

impl Verifier {
    /// Like [`Verifier::problems`] for the whole IR, but first exempts the ops that its release accepts. If the text
    /// has no sign of its release, it may be from any of `presumed`, and such an op is then the first sign.
    pub fn problems_in_its_release(&mut self, ir: &mut Ir, presumed: Releases) -> Vec<Finding> {
        let mut findings = self.problems(ir, ir.root);
        let earlier = ir.origin.exempted.len();
        for found in &findings {
            exempt_if_accepted(ir, found, presumed);
        }
        if ir.origin.exempted.len() > earlier {
            // An op's problem may have caused others, in its terminator or its parent.
            findings = self.problems(ir, ir.root);
        }
        for found in &mut findings {
            let accepting = releases_of(&relaxations(ir, found));
            if !accepting.is_empty() {
                found.problem.notes.push((ir.span(found.op), accepting.would_accept()));
            }
        }
        findings
    }
}

fn relaxations(ir: &Ir, found: &Finding) -> Vec<&'static Relaxation> {
    let def = ir.def(found.op);
    let covers = |one: &&Relaxation| one.is_about(def, found.problem.code) && (one.condition)(ir, found.op);
    registry::relaxations(def).iter().filter(covers).collect()
}

fn releases_of(relaxations: &[&Relaxation]) -> Releases {
    relaxations.iter().map(|relaxation| relaxation.releases).collect()
}

fn exempt_if_accepted(ir: &mut Ir, found: &Finding, presumed: Releases) {
    let op = found.op;
    if ir.is_unknown(op) {
        return;
    }
    let span = ir.span(op);
    let is_first_sign = ir.origin.is_reference();
    let possible = if is_first_sign { presumed } else { ir.origin.releases() };
    let mut relaxations = relaxations(ir, found);
    relaxations.retain(|relaxation| relaxation.releases.intersects(possible));
    let (exemption, grounds) = if let Some(first) = relaxations.first() {
        let releases = releases_of(&relaxations) & possible;
        if is_first_sign || releases != possible {
            ir.origin.signs.push(Sign { span, releases });
        }
        (first.exemption, if is_first_sign { Grounds::Presumed(releases) } else { Grounds::AcceptedBy(releases) })
    } else if ir.origin.releases().is_newer() && has_foreign_part(ir, op) {
        (if has_declared_form(ir, op) { Exemption::Unchecked } else { Exemption::Malformed }, Grounds::ForeignPart)
    } else {
        return;
    };
    let op_name = ir.def(op).name;
    ir.origin.exempted.push(Exempted { op_name, problem: found.problem.clone(), exemption, grounds });
    ir.exempt(op, exemption);
}

/// Whether the op has an attribute or a type that MLIR 22's dialects lack, and which its rules cannot allow for.
fn has_foreign_part(ir: &Ir, op: Op) -> bool {
    let is_found = Cell::new(ir.foreign_attr(op).is_some());
    find_in_attr(ir.attrs(op), &is_found);
    let arguments = ir.child_blocks(op).flat_map(|block| ir.args(block));
    for value in arguments.chain(ir.operands(op)).chain(ir.results(op)) {
        find_in_type(ir.ty(value), &is_found);
    }
    is_found.get()
}

/// Aliases can make a tree exponentially large, so one with more nodes than this is not searched.
const MOST_NODES: u32 = 1 << 16;

fn find_in_type(ty: Type, is_found: &Cell<bool>) {
    match ty.kind() {
        TypeKind::Opaque { dialect, .. } if registry::dialect(dialect).is_some() => is_found.set(true),
        _ if ty.summary().size > MOST_NODES => {}
        kind => kind.for_each_child(&mut |ty| find_in_type(ty, is_found), &mut |attr| find_in_attr(attr, is_found)),
    }
}

fn find_in_attr(attr: Attr, is_found: &Cell<bool>) {
    match attr.kind() {
        AttrKind::Opaque { dialect, .. } if registry::dialect(dialect).is_some() => is_found.set(true),
        _ if attr.summary().size > MOST_NODES => {}
        kind => kind.for_each_child(&mut |ty| find_in_type(ty, is_found), &mut |attr| find_in_attr(attr, is_found)),
    }
}
