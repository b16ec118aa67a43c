//! How other releases write the memref dialect.

use super::access::{LOAD, NONTEMPORAL, STORE};
use super::allocation::ALIGNMENT;
use super::atomics::ATOMIC_RMW;
use super::views::ASSUME_ALIGNMENT;
use crate::arith::older_kinds;
use crate::prelude::*;

/// It promises that the memory never changes, so a program that keeps the promise computes the same without it.
const INVARIANT: AttrDef = attr("invariant", &BOOL_ATTR).default(|| Attr::bool(false)).assumed();

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::Assignments,
    forms: &[
        Form::of(&[&LOAD], Releases::TRUNK).clauses(ClauseStyle::Calls).adds(&[ALIGNMENT, NONTEMPORAL, INVARIANT]),
        Form::of(&[&STORE], Releases::TRUNK).clauses(ClauseStyle::Calls).adds(&[ALIGNMENT, NONTEMPORAL]),
        Form::of(&[&LOAD, &STORE], Releases::UNTIL_21).in_generic_syntax().undeclared(&[ALIGNMENT.name]),
        Form::of(&[&ATOMIC_RMW], Releases::UNTIL_21)
            .in_generic_syntax()
            .evidence(|op| older_kinds::evidence(op.draft.get_any_attr("kind").as_slice(), &op.draft.results))
            .converts(|c| c.convert_attr("kind", older_kinds::read), |c| c.convert_attr("kind", older_kinds::write)),
        Form::of(&[&ASSUME_ALIGNMENT], Releases::UNTIL_20)
            .evidence(|op| Evidence::for_if(!op.names_results))
            .converts(add_result, drop_result),
    ],
    hints: &[INVARIANT.name],
    relaxations: super::relaxations::ALL,
    added_ops: &[AddedOps { lacked_by: Releases::UNTIL_21, names: &["memref.distinct_objects"] }],
    ..ReleaseSyntax::SAME
};

fn add_result(c: &mut Conversion) -> Option<()> {
    c.draft.results = Types::from_slice(&[c.ir.ty(c.operand("memref")?)]);
    Some(())
}

fn drop_result(c: &mut Conversion) -> Option<()> {
    (!c.is_result_used()).then(|| c.draft.results.clear())
}
