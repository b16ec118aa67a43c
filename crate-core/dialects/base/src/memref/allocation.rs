//! Allocating and freeing.

use super::access::STORE;
use super::casts::{ABSORBS_CASTS, fold_operand_casts, replace_and_cast_back};
use super::layout::{layout_map, require_no_layout, require_same_element, require_same_space};
use super::{StackAllocation, evaluate, preconditions};
use crate::common::preconditions::{ResultSizes, sized};
use crate::prelude::*;

pub fn is_power_of_two(attr: Attr) -> bool {
    attr.as_i64().is_some_and(|number| number > 0 && number.count_ones() == 1)
}

static ALIGNMENT_ATTR: AttrRule = I64_ATTR.narrowed("an i64 that is a positive power of two", is_power_of_two);
pub const ALIGNMENT: AttrDef = attr("alignment", &ALIGNMENT_ATTR).optional();

static FLAT_MEMREF: Constraint =
    Constraint::new("a memref of rank 1", |ty| ty.is_memref() && ty.rank() == 1).within(Type::is_ranked_memref);

static ALLOCATION: OpDef = OpDef::FAMILY
    .operands(&[variadic("dynamicSizes", &INDEX), variadic("symbolOperands", &INDEX)])
    .results(&[one("memref", &RANKED_MEMREF).with(EffectKind::ALLOCATE)])
    .attrs(&[ALIGNMENT])
    .known_effects()
    .format("`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)")
    .semantics(&sized(evaluate::alloc))
    .interfaces(&[&ResultSizes(preconditions::allocated_sizes)]);

const INLINES_SIZES: &str = "Moves constant sizes into the allocated type, and casts back to the old one.";
const ERASES_UNREAD: &str = "Erases a buffer that is only stored to and freed, together with those ops.";

ops! {
    ALLOC = ALLOCATION
        .named("memref.alloc", "Allocates a buffer on the heap.")
        .result_names(&["alloc"])
        .verify(verify_allocation)
        .patterns(&[
            Pattern::new("SimplifyAllocConst<AllocOp>", INLINES_SIZES, inline_constant_sizes),
            Pattern::new("SimplifyDeadAlloc<AllocOp>", ERASES_UNREAD, erase_unread),
        ]);

    ALLOCA = ALLOCATION
        .named("memref.alloca", "Allocates a buffer on the stack, until the nearest allocation scope ends.")
        .result_names(&["alloca"])
        .verify(|ir, op| {
            let is_scoped = ir.ancestors(op).any(|outer| ir.might_have(outer, Traits::ALLOCATION_SCOPE));
            require!(is_scoped, "allocation-scope", "a stack allocation needs a function or another scope around it");
            verify_allocation(ir, op)
        })
        .patterns(&[
            Pattern::new("SimplifyAllocConst<AllocaOp>", INLINES_SIZES, inline_constant_sizes),
            Pattern::new("SimplifyDeadAlloc<AllocaOp>", ERASES_UNREAD, erase_unread),
        ])
        .interfaces(&[&ResultSizes(preconditions::allocated_sizes), &StackAllocation]);

    REALLOC = OpDef::new("memref.realloc", "Resizes a buffer of rank 1, keeping the elements that fit.")
        .operands(&[one("source", &FLAT_MEMREF).with(EffectKind::FREE), optional("dynamicResultSize", &INDEX)])
        .results(&[one("result", &FLAT_MEMREF).with(EffectKind::ALLOCATE)])
        .attrs(&[ALIGNMENT])
        .known_effects()
        .format("$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)")
        .verify(verify_realloc)
        .patterns(&[Pattern::new("SimplifyDeadAlloc<ReallocOp>", ERASES_UNREAD, erase_unread)])
        .semantics(&sized(evaluate::realloc))
        .interfaces(&[&ResultSizes(preconditions::reallocated_sizes)]);

    DEALLOC = OpDef::new("memref.dealloc", "Frees a buffer.")
        .operands(&[one("memref", &MEMREF).with(EffectKind::FREE)])
        .known_effects()
        .format("$memref attr-dict `:` type($memref)")
        .fold(ABSORBS_CASTS, fold_operand_casts)
        .semantics(&Semantics::new(evaluate::dealloc));
}

/// Checks that a slot has an operand for each `?` of the result.
pub fn verify_dynamic_sizes(ir: &Ir, op: Op, slot: &str) -> Fallible {
    let ty = ir.result_type(op);
    let given = ir.group(op, slot).len();
    require!(
        given == ty.dynamic_dim_count(),
        "dynamic-sizes",
        "{ty} has {}, but is given {}",
        counted(ty.dynamic_dim_count(), "dynamic dimension"),
        counted(given, "size")
    );
    Ok(())
}

fn verify_allocation(ir: &Ir, op: Op) -> Fallible {
    verify_dynamic_sizes(ir, op, "dynamicSizes")?;
    let ty = ir.result_type(op);
    let given = ir.group(op, "symbolOperands").len();
    let symbols = layout_map(ty).map_or(0, |map| map.symbols as usize);
    let has = counted(symbols, "symbol");
    require!(given == symbols, "layout-symbols", "the layout of {ty} has {has}, but is given {given} in '[…]'");
    Ok(())
}

fn verify_realloc(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    require_no_layout(source)?;
    require_no_layout(result)?;
    require_same_space(source, result)?;
    require_same_element(source, result)?;
    verify_dynamic_sizes(ir, op, "dynamicResultSize")
}

/// Fills in each `?` of a type whose operand is `known`, and gives the operands that are still needed.
pub fn with_known_sizes(ty: Type, operands: &[Value], known: &dyn Fn(Value) -> Option<i64>) -> (Type, Values) {
    let mut shape = ty.shape().to_vec();
    let mut rest = Values::new();
    for (size, &operand) in shape.iter_mut().filter(|size| **size == DYNAMIC).zip(operands) {
        match known(operand) {
            Some(number) => *size = number,
            None => rest.push(operand),
        }
    }
    (ty.with_shape(&shape), rest)
}

fn inline_constant_sizes(rw: &mut Rewriter, op: Op) -> Match {
    let known = |size| rw.constant_int(size).filter(|&size| size >= 0);
    let (ty, sizes) = with_known_sizes(rw.result_type(op), &rw.group(op, "dynamicSizes"), &known);
    ensure!(ty != rw.result_type(op), "no size is a constant of zero or more");
    let draft = rw.def(op).draft().group(&sizes).group(&rw.group(op, "symbolOperands")).result(ty);
    replace_and_cast_back(rw, op, draft.attr(ALIGNMENT.name, rw.attr(op, ALIGNMENT.name)));
    Ok(())
}

fn erase_unread(rw: &mut Rewriter, op: Op) -> Match {
    let buffer = rw.result(op);
    let only_writes = |user| rw.is(user, &DEALLOC) || (rw.is(user, &STORE) && rw.operand(user, 0) != buffer);
    ensure!(rw.users(buffer).all(only_writes), "the buffer has a use other than being stored to or freed");
    for user in rw.users(buffer).collect::<Vec<_>>() {
        rw.erase(user);
    }
    rw.erase(op);
    Ok(())
}
