//! Atomic ops, and what makes a load or store a valid atomic one.

use crease_base::common::evaluate::do_nothing;
use crease_base::prelude::*;

use super::memory::access;
use super::slots::*;
use super::typed::verify_pointee;
use super::{enums, types, verifier_gaps};

static ORDERING_ATTR: AttrRule = AttrRule::of_enum(&enums::ORDERING);

pub static ORDERING: AttrDef = attr("ordering", &ORDERING_ATTR);
pub static SYNCSCOPE: AttrDef = text("syncscope");

static UPDATED: Constraint =
    Constraint::new("a number, a pointer or a vector of fixed length", |ty| !types::is_scalable(ty));
static EXCHANGED: Constraint =
    Constraint::new("a signless integer or a pointer", |ty| ty.is_signless_int() || types::is_pointer(ty));

ops! {
    ATOMICRMW = OpDef::new("llvm.atomicrmw", "Updates a value in memory in one step, and gives the old one.")
        .operands(&[one("ptr", &PTR), one("val", &UPDATED)])
        .results(&[one("res", &UPDATED)])
        .attrs(with_aliasing![
            attr("bin_op", &AttrRule::of_enum(&enums::ATOMIC_OPERATION)), ORDERING, SYNCSCOPE, ALIGNMENT,
            flag("volatile_"),
        ])
        .ties(&[Tie::Same(&["val", "res"])])
        .format(
            "(`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict \
             `:` type($ptr) `,` type($val)",
        )
        .verify(verify_update)
        .extra_checks(&[verifier_gaps::ATOMIC_SIZE.check(), verifier_gaps::BAD_ALIGNMENT.check()])
        .semantics(&Semantics::new(access::update));

    CMPXCHG = OpDef::new("llvm.cmpxchg", "Replaces a value in memory if it is the expected one, in one step.")
        .operands(&[one("ptr", &PTR), one("cmp", &EXCHANGED), one("val", &EXCHANGED)])
        .results(&[one("res", &AGGREGATE)])
        .attrs(with_aliasing![
            attr("success_ordering", &ORDERING_ATTR), attr("failure_ordering", &ORDERING_ATTR), SYNCSCOPE, ALIGNMENT,
            flag("weak"), flag("volatile_"),
        ])
        .ties(&[
            Tie::Same(&["val", "cmp"]),
            Tie::derived("res", "val", |ty| types::literal_struct(&[ty, Type::i1()], false)),
        ])
        .format(
            "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)? \
             $success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)",
        )
        .verify(|ir, op| {
            verify_scalar(ir.operand_type(op, 2))?;
            verify_pointee(ir, op, ir.operand_type(op, 0), ir.operand_type(op, 2))?;
            refuse_orderings(ir, op, "success_ordering", &UNORDERED)?;
            refuse_orderings(ir, op, "failure_ordering", &[UNORDERED, ["release", "acq_rel"]].concat())
        })
        .extra_checks(&[verifier_gaps::BAD_ALIGNMENT.check()])
        .semantics(&Semantics::new(access::exchange));

    FENCE = OpDef::new("llvm.fence", "Orders the memory accesses around it.")
        .attrs(&[ORDERING, SYNCSCOPE])
        .format("(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict")
        .verify(|ir, op| refuse_orderings(ir, op, "ordering", &[&UNORDERED[..], &["monotonic"]].concat()))
        .semantics(&Semantics::new(do_nothing));
}

const UNORDERED: [&str; 2] = ["not_atomic", "unordered"];

pub fn is_ordered(ir: &Ir, op: Op, name: &str) -> bool {
    !UNORDERED.contains(&case_name(ir, op, name))
}

fn refuse_orderings(ir: &Ir, op: Op, name: &str, refused: &[&str]) -> Fallible {
    let given = case_name(ir, op, name);
    if !refused.contains(&given) {
        return Ok(());
    }
    let allowed: Vec<_> =
        enums::ORDERING.cases.iter().map(|case| case.0).filter(|case| !refused.contains(case)).collect();
    Err(problem!(
        "atomic-ordering",
        "'{name}' of '{}' must be one of {}, but is {given}",
        ir.name(op),
        listed(&allowed)
    ))
}

pub fn verify_size(ty: Type) -> Fallible {
    let bits = types::primitive_bits(ty).unwrap_or(64);
    require!(
        bits >= 8 && bits.is_power_of_two(),
        "atomic-type",
        "an atomic value has 8, 16, 32, … bits, but {ty} has {bits}"
    );
    Ok(())
}

fn verify_scalar(ty: Type) -> Fallible {
    let is_scalar = ty.is_int() || types::is_float(ty) || types::is_pointer(ty);
    require!(is_scalar, "atomic-type", "an atomic value must be an integer, a float or a pointer, but is {ty}");
    verify_size(ty)
}

/// `opposite` is the ordering that suits only the other kind of access.
pub fn verify_access(ir: &Ir, op: Op, ty: Type, opposite: &str) -> Fallible {
    verify_pointee(ir, op, ir.ty(ir.named(op, "addr")), ty)?;
    if ir.case(op, "ordering") == 0 {
        require!(!ir.flag(op, SYNCSCOPE.name), "atomic-ordering", "only an atomic access can have a 'syncscope'");
        return Ok(());
    }
    verify_scalar(ty)?;
    refuse_orderings(ir, op, "ordering", &[opposite, "acq_rel"])?;
    require!(ir.flag(op, ALIGNMENT.name), "atomic-alignment", "an atomic access needs an 'alignment'");
    Ok(())
}

fn verify_update(ir: &Ir, op: Op) -> Fallible {
    let operation = case_name(ir, op, "bin_op");
    let ty = ir.operand_type(op, 1);
    let (fits, expected) = match operation {
        "xchg" => (verify_scalar(ty).is_ok(), "an integer, float or pointer of 8, 16, 32, … bits"),
        _ if operation.starts_with('f') => ((FLOATS.accepts)(ty), FLOATS.description),
        _ => (ty.is_int() && matches!(ty.width(), Some(8 | 16 | 32 | 64)), "i8, i16, i32 or i64"),
    };
    require!(fits, "atomic-type", "an atomic '{operation}' needs {expected}, but has {ty}");
    verify_pointee(ir, op, ir.operand_type(op, 0), ty)?;
    refuse_orderings(ir, op, "ordering", &UNORDERED)
}
