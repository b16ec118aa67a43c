//! Calls of functions, intrinsics and inline assembly. [`super::call_syntax`] reads and writes them.

use crease_base::cf::verify_weights;
use crease_base::func::signature::{ARG_ATTRS, RES_ATTRS};
use crease_base::prelude::*;
use crease_engine::ir::Location;

use super::control::LANDINGPAD;
use super::function::{self, FUNC, MEMORY_EFFECTS};
use super::globals::{self, IFUNC};
use super::slots::*;
use super::types::{self};
use super::{call_syntax as syntax, debug_info, enums, run, typed, verifier_gaps};

pub static BUNDLE_OPERANDS: Slot = variadic("op_bundle_operands", &VALUE).split_by(BUNDLE_SIZES.name);
pub static BUNDLE_SIZES: AttrDef = attr("op_bundle_sizes", &I32_LIST_ATTR);
pub static BUNDLE_TAGS: AttrDef = attr("op_bundle_tags", &ARRAY_ATTR).optional();
pub static CALLEE: AttrDef = attr("callee", &FLAT_SYMBOL_ATTR).optional();
pub static VARIADIC_TYPE: AttrDef = attr("var_callee_type", &FUNCTION_TYPE_ATTR).optional();
pub static TAIL_CALL: AttrDef = attr("TailCallKind", &TAIL_CALL_ATTR).default_case(0);

static TAIL_CALL_ATTR: AttrRule = AttrRule::of_enum(&enums::TAIL_CALL);

static CALL_LIKE: OpDef = OpDef::FAMILY.results(&[optional("result", &VALUE)]).custom(syntax::parse, syntax::print);

ops! {
    CALL = CALL_LIKE.named("llvm.call", "Calls a function by its name, or through a pointer.")
        .operands(&[variadic("callee_operands", &VALUE), BUNDLE_OPERANDS])
        .attrs(with_aliasing![
            CALLEE, VARIADIC_TYPE, FASTMATH, CCONV, TAIL_CALL, MEMORY_EFFECTS,
            BUNDLE_SIZES, BUNDLE_TAGS, ARG_ATTRS, RES_ATTRS, flag("convergent"), flag("no_unwind"), flag("will_return"),
            flag("no_inline"), flag("always_inline"), flag("inline_hint"),
        ])
        .interfaces(&[&Call { callee: "callee", arguments: "callee_operands" }])
        .verify(verify_bundles)
        .verify_symbols(|ir, op| verify_variadic_type(ir, op).and_then(|()| verify_callee(ir, op)))
        .extra_checks(&[verifier_gaps::FOREIGN_TYPE.check(), verifier_gaps::IMPOSSIBLE_CALL.check(), verifier_gaps::MUST_TAIL.check()])
        .semantics(&Semantics::new(run::flow::call).encoding(run::flow::encode_call));

    INVOKE = CALL_LIKE.named("llvm.invoke", "Calls a function, then jumps to one block, or to another if it throws.")
        .operands(&[
            variadic("callee_operands", &VALUE),
            variadic("normalDestOperands", &VALUE),
            variadic("unwindDestOperands", &VALUE),
            BUNDLE_OPERANDS,
        ])
        .attrs(&[CALLEE, VARIADIC_TYPE, CCONV, BRANCH_WEIGHTS, BUNDLE_SIZES, BUNDLE_TAGS, ARG_ATTRS, RES_ATTRS])
        .successors(&[("normalDest", Arity::One), ("unwindDest", Arity::One)])
        .forwards(|index| Forwarded::slot(if index == 0 { "normalDestOperands" } else { "unwindDestOperands" }))
        .traits(Traits::TERMINATOR)
        .interfaces(&[&Call { callee: "callee", arguments: "callee_operands" }])
        .verify(verify_invoke)
        .extra_checks(&[verifier_gaps::FOREIGN_TYPE.check(), verifier_gaps::IMPOSSIBLE_CALL.check(), verifier_gaps::INVOKE_SIGNATURE.check()])
        .semantics(&Semantics::not_run(NotRun::Unwinds));

    CALL_INTRINSIC = CALL_LIKE.named("llvm.call_intrinsic", "Calls any of LLVM's intrinsics by its name.")
        .operands(&[variadic("args", &VALUE), BUNDLE_OPERANDS])
        .results(&[optional("results", &VALUE)])
        .attrs(&[attr("intrin", &STRING_ATTR), FASTMATH, BUNDLE_SIZES, BUNDLE_TAGS, ARG_ATTRS, RES_ATTRS])
        .verify(|ir, op| {
            let name = ir.attr(op, "intrin").and_then(Attr::as_bytes).unwrap_or_default();
            require!(name.starts_with(b"llvm."), "intrinsic-name", "an intrinsic's name starts with 'llvm.'");
            verify_bundles(ir, op)
        })
        .semantics(&Semantics::new(run::intrinsic::call));

    INLINE_ASM = OpDef::new("llvm.inline_asm", "Runs a piece of assembly.")
        .operands(&[variadic("operands", &VALUE)])
        .results(&[optional("res", &VALUE)])
        .attrs(&[
            attr("asm_string", &TEXT_ATTR),
            attr("constraints", &TEXT_ATTR),
            flag("has_side_effects"),
            flag("is_align_stack"),
            attr("tail_call_kind", &TAIL_CALL_ATTR).default_case(0),
            attr("asm_dialect", &AttrRule::of_enum(&enums::ASM_DIALECT)).optional(),
            attr("operand_attrs", &ARRAY_ATTR).optional(),
        ])
        .effects(|ir, op| if ir.flag(op, "has_side_effects") { vec![ANY_MEMORY] } else { Vec::new() })
        .format(
            "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? \
             (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? \
             (`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints \
             operands `:` functional-type(operands, results)",
        )
        .verify(|ir, op| {
            require!(case_name(ir, op, "tail_call_kind") != "musttail", "tail-call", "assembly cannot be 'musttail'");
            Ok(())
        })
        .semantics(&Semantics::not_run(NotRun::BackendDefined));
}

/// The pointer that an indirect call goes through, and the arguments.
pub fn pointer_and_arguments(ir: &Ir, op: Op) -> (Option<Value>, Values) {
    let mut arguments = ir.group_at(op, 0);
    let is_indirect = !ir.is(op, &CALL_INTRINSIC) && !ir.flag(op, CALLEE.name);
    ((is_indirect && !arguments.is_empty()).then(|| arguments.remove(0)), arguments)
}

pub fn verify_bundles(ir: &Ir, op: Op) -> Fallible {
    let tags = ir.attr(op, BUNDLE_TAGS.name).and_then(Attr::as_array).unwrap_or_default();
    require!(tags.iter().all(|tag| tag.as_bytes().is_some()), "operand-bundle", "an operand bundle's tag is a string");
    let bundles = ir.ints(op, BUNDLE_SIZES.name).len();
    let named = counted(tags.len(), "tag");
    require!(tags.len() == bundles, "operand-bundle", "this has {}, but {named}", counted(bundles, "operand bundle"));
    Ok(())
}

/// Holds the call's arguments and result to a function type.
fn verify_signature(ir: &Ir, op: Op, ty: Type) -> Fallible<Signature> {
    let signature = types::as_function(ty).ok_or_else(|| problem!("callee-type", "{ty} is not an !llvm.func type"))?;
    let given = ir.types(&pointer_and_arguments(ir, op).1);
    let results = ir.result_types(op);
    let fits = if signature.is_variadic { given.starts_with(signature.inputs) } else { *given == *signature.inputs };
    require!(fits, "callee-type", "the callee has type {ty}, but is given {}", listed(&given));
    require!(
        *results == *signature.results,
        "callee-type",
        "the callee has type {ty}, but the call gives {}",
        listed(&results)
    );
    Ok(signature)
}

/// The type of a variadic callee. With typed pointers, the call need not state it.
pub fn variadic_type(ir: &Ir, op: Op) -> Option<Type> {
    let implied = || {
        let ty = match pointer_and_arguments(ir, op).0 {
            Some(pointer) => types::pointee(ir.ty(pointer))?,
            None => Some(type_attr(ir, ir.resolve_symbol(op, ir.attr(op, CALLEE.name)?)?, "function_type"))
                .filter(|&ty| typed::holds_typed_pointer(ty))?,
        };
        types::as_function(ty)?.is_variadic.then_some(ty)
    };
    ir.attr(op, VARIADIC_TYPE.name).and_then(Attr::as_type).or_else(implied)
}

fn verify_variadic_type(ir: &Ir, op: Op) -> Fallible {
    let Some(ty) = ir.attr(op, VARIADIC_TYPE.name).and_then(Attr::as_type) else { return Ok(()) };
    require!(
        verify_signature(ir, op, ty)?.is_variadic,
        "callee-type",
        "'vararg' needs a type with '...', but has {ty}"
    );
    Ok(())
}

pub fn verify_callee(ir: &Ir, op: Op) -> Fallible {
    if !ir.flag(op, CALLEE.name) {
        let is_pointer = types::is_pointer(ir.operand_type(op, 0));
        require!(is_pointer, "callee-type", "a call without a 'callee' needs a pointer as its first operand");
        return types::pointee(ir.operand_type(op, 0)).map_or(Ok(()), |ty| verify_signature(ir, op, ty).map(drop));
    }
    let callee = globals::referenced(ir, op, CALLEE.name, &[&FUNC, &IFUNC])?;
    let ty = type_attr(ir, callee, if ir.is(callee, &FUNC) { "function_type" } else { "i_func_type" });
    let signature =
        verify_signature(ir, op, ty).map_err(|problem| problem.note(ir.span(callee), "the callee is defined here"))?;
    let is_spelled = !signature.is_variadic || variadic_type(ir, op).is_some();
    require!(is_spelled, "callee-type", "a call of a variadic function needs 'vararg({ty})'");
    let is_described = |function: Op| ir.location(function).is_some_and(has_subprogram);
    let needs_location = ir.parent_of_kind(op, &FUNC).is_some_and(is_described) && is_described(callee);
    require!(
        !(needs_location && function::has_body(ir, callee) && ir.location(op) == Some(Attr::unknown_location())),
        "call-location",
        "a call between two functions with debug information needs a location"
    );
    Ok(())
}

pub fn has_subprogram(location: Attr) -> bool {
    let mut found = matches!(
        location.kind(),
        AttrKind::Location(Location::Fused { metadata: Some(scope), .. }) if debug_info::SUBPROGRAM.is(*scope)
    );
    location.kind().for_each_child(&mut |_| {}, &mut |child| {
        found |= matches!(child.kind(), AttrKind::Location(_)) && has_subprogram(child);
    });
    found
}

fn verify_invoke(ir: &Ir, op: Op) -> Fallible {
    verify_weights(ir, op)?;
    verify_variadic_type(ir, op)?;
    let lands = ir.first_op(ir.successor(op, 1)).is_some_and(|first| ir.is(first, &LANDINGPAD));
    require!(lands, "unwind-destination", "the block to unwind to must start with 'llvm.landingpad'");
    verify_bundles(ir, op)
}
