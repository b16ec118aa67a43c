//! Stack slots, loads and stores.

pub mod access;
pub mod address;
pub mod lanes;
pub mod symbols;

use crate::run::compile;
use crease_base::memref::StackAllocation;
use crease_base::prelude::*;

use super::atomics::{self, ORDERING, SYNCSCOPE};
use super::slots::*;
use super::typed::verify_pointee;
use super::{types, verifier_gaps};

static ACCESS: OpDef = OpDef::FAMILY
    .effects(|ir, op| {
        let is_ordered = ir.flag(op, "volatile_") || atomics::is_ordered(ir, op, "ordering");
        if is_ordered { vec![ANY_MEMORY] } else { Vec::new() }
    })
    .extra_checks(&[
        verifier_gaps::FOREIGN_TYPE.check(),
        verifier_gaps::UNSIZED_TYPE.check(),
        verifier_gaps::BAD_ALIGNMENT.check(),
    ]);

ops! {
    ALLOCA = OpDef::new("llvm.alloca", "Reserves stack memory for a number of values, until the function returns.")
        .operands(&[one("arraySize", &SIGNLESS_INT)])
        .results(&[one("res", &PTR).with(EffectKind::ALLOCATE)])
        .attrs(&[ALIGNMENT, attr("elem_type", &TYPE_ATTR), flag("inalloca")])
        .known_effects()
        .custom(parse_alloca, print_alloca)
        .verify(|ir, op| {
            let ty = type_attr(ir, op, "elem_type");
            let fits = types::as_target(ty).is_none_or(types::Target::fits_in_memory);
            require!(fits, "unsized-type", "{ty} cannot be kept in memory");
            verify_pointee(ir, op, ir.result_type(op), ty)
        })
        .extra_checks(&[verifier_gaps::FOREIGN_TYPE.check(), verifier_gaps::UNSIZED_TYPE.check(), verifier_gaps::BAD_ALIGNMENT.check()])
        .semantics(&Semantics::new(access::alloca))
        .interfaces(&[&StackAllocation]);

    LOAD = ACCESS.named("llvm.load", "Reads a value from memory.")
        .operands(&[one("addr", &PTR).with(EffectKind::READ)])
        .results(&[one("res", &LOADABLE)])
        .attrs(with_aliasing![
            ALIGNMENT, flag("volatile_"), flag("nontemporal"), flag("invariant"), flag("invariantGroup"),
            ORDERING.default_case(0), SYNCSCOPE, DEREFERENCEABLE_BYTES,
        ])
        .format(
            "(`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? \
             (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? \
             (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($addr) `->` type($res)",
        )
        .verify(|ir, op| {
            verify_dereferenceable(ir, op)?;
            atomics::verify_access(ir, op, ir.result_type(op), "release")
        })
        .semantics(&Semantics::new(access::load).compile(compile::load));

    STORE = ACCESS.named("llvm.store", "Writes a value to memory.")
        .operands(&[one("value", &LOADABLE), one("addr", &PTR).with(EffectKind::WRITE)])
        .attrs(with_aliasing![
            ALIGNMENT, flag("volatile_"), flag("nontemporal"), flag("invariantGroup"), ORDERING.default_case(0),
            SYNCSCOPE,
        ])
        .format(
            "(`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? \
             (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` type($addr)",
        )
        .verify(|ir, op| atomics::verify_access(ir, op, ir.operand_type(op, 0), "acquire"))
        .semantics(&Semantics::new(access::store).compile(compile::store));

    VA_ARG = OpDef::new("llvm.va_arg", "Takes the next of a function's variable arguments.")
        .operands(&[one("arg", &PTR)])
        .results(RESULT)
        .format("$arg attr-dict `:` functional-type($arg, $res)")
        .extra_checks(&[verifier_gaps::FOREIGN_TYPE.check()])
        .semantics(&Semantics::not_run(NotRun::VariableArguments));
}

pub fn verify_dereferenceable(ir: &Ir, op: Op) -> Fallible {
    let ty = ir.result_type(op);
    let fits = !ir.flag(op, DEREFERENCEABLE_BYTES.name) || types::is_pointer(ty);
    require!(fits, "dereferenceable", "only a pointer can be dereferenceable, and this gives {ty}");
    Ok(())
}

fn parse_alloca(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_attr("inalloca", p.eat("inalloca").then(Attr::unit));
    let size = p.operand()?;
    p.expect("x")?;
    draft.set_attr("elem_type", Attr::of_type(p.ty()?));
    p.attr_dict(draft)?;
    draft.set_attr(ALIGNMENT.name, draft.get_attr(ALIGNMENT.name).filter(|alignment| alignment.as_i64() != Some(0)));
    p.expect(":")?;
    let is_unary = |ty: Type| ty.inputs().len() == 1 && ty.results().len() == 1;
    let ty = p.type_that("a function type with one argument and one result", is_unary)?;
    draft.operands = p.resolve_each(&[size], ty.inputs())?;
    draft.results = ty.results().into();
    Ok(())
}

fn print_alloca(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(if ir.flag(op, "inalloca") { " inalloca " } else { " " }).value(ir.operand(op, 0));
    let elided = [ALIGNMENT.name, "elem_type", "inalloca"];
    let is_aligned = ir.int_attr(op, ALIGNMENT.name) != Some(0);
    p.text(" x ").ty(type_attr(ir, op, "elem_type")).attr_dict(op, &elided[usize::from(is_aligned)..]);
    p.text(" : ").functional_type(op);
}
