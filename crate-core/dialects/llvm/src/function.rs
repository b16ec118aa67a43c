//! `llvm.func` and `llvm.return`.

use crease_base::func::signature::{self, ARG_ATTRS, RES_ATTRS};
use crease_base::prelude::*;
use rustc_hash::FxHashSet;

use super::constants::BLOCKTAG;
use super::control::{LANDINGPAD, RESUME};
use super::linking::{self, COMDAT_REFERENCE, LINKAGE, UNNAMED_ADDR, VISIBILITY};
use super::slots::*;
use super::types::{self};
use super::{attrs, enums, verifier_gaps};

pub static MEMORY_EFFECTS: AttrDef =
    attr("memory_effects", &AttrRule::of_class("an #llvm.memory_effects", &attrs::MEMORY_EFFECTS.class)).optional();

static VSCALE_RANGE: AttrDef =
    attr("vscale_range", &AttrRule::of_class("an #llvm.vscale_range", &attrs::VSCALE_RANGE.class)).optional();

static FEATURES_ATTR: AttrRule = AttrRule::of_class("an #llvm.target_features", &attrs::TARGET_FEATURES.class);
static TYPE_HINT_ATTR: AttrRule = AttrRule::of_class("an #llvm.vec_type_hint", &attrs::VEC_TYPE_HINT.class);

static FUNCTION_LIKE: FunctionLike = FunctionLike {
    read_type: types::as_function,
    build_type: |old, inputs, results| {
        types::function(inputs, results.first().copied().unwrap_or_else(types::void), old.is_variadic)
    },
    return_op: Some(&RETURN),
    is_runnable: true,
};

const fn switch(name: &'static str) -> AttrDef {
    attr(name, &BOOL_ATTR).optional()
}

ops! {
    FUNC = OpDef::new("llvm.func", "Defines a function, or declares one that is defined elsewhere.")
        .attrs(&[
            attr("sym_name", &SYMBOL_NAME_ATTR), text("sym_visibility"), attr("function_type", &FUNCTION_TYPE_ATTR),
            ARG_ATTRS, RES_ATTRS, CCONV, MEMORY_EFFECTS, VSCALE_RANGE,
            LINKAGE.default_case(0), VISIBILITY, UNNAMED_ADDR, COMDAT_REFERENCE, ALIGNMENT, flag("dso_local"),
            text("section"),
            attr("personality", &FLAT_SYMBOL_ATTR).optional(), text("garbageCollector"),
            attr("passthrough", &ARRAY_ATTR).optional(), attr("function_entry_count", &I64_ATTR).optional(),
            attr("frame_pointer", &AttrRule::of_enum(&enums::FRAME_POINTER)).optional(),
            attr("uwtable_kind", &AttrRule::of_enum(&enums::UNWIND_TABLE)).optional(),
            flag("convergent"), flag("no_unwind"), flag("will_return"),
            flag("no_inline"), flag("always_inline"), flag("inline_hint"), flag("optimize_none"),
            text("instrument_function_entry"), text("instrument_function_exit"),
            text("target_cpu"), text("tune_cpu"), text("reciprocal_estimates"), text("prefer_vector_width"),
            attr("target_features", &FEATURES_ATTR).optional(),
            switch("no_infs_fp_math"), switch("no_nans_fp_math"), switch("no_signed_zeros_fp_math"),
            text("denormal_fp_math"), text("denormal_fp_math_f32"), text("fp_contract"),
            flag("arm_streaming"), flag("arm_locally_streaming"), flag("arm_streaming_compatible"), flag("arm_new_za"),
            flag("arm_in_za"), flag("arm_out_za"), flag("arm_inout_za"), flag("arm_preserves_za"),
            attr("vec_type_hint", &TYPE_HINT_ATTR).optional(),
            attr("work_group_size_hint", &I32_LIST_ATTR).optional(),
            attr("reqd_work_group_size", &I32_LIST_ATTR).optional(),
            attr("intel_reqd_sub_group_size", &I32_ATTR).optional(),
        ])
        .regions(&[RegionDef::any("body")])
        .traits(Traits::ISOLATED.union(Traits::SYMBOL).union(Traits::AFFINE_SCOPE).union(Traits::ALLOCATION_SCOPE))
        .custom(parse, print)
        .interfaces(&[&Callable, &FUNCTION_LIKE, &crate::convention::CONVENTIONS])
        .verify(verify)
        .verify_regions(verify_arguments)
        .extra_checks(&[verifier_gaps::FOREIGN_TYPE.check(), verifier_gaps::SYMBOL_LINKAGE.check(), verifier_gaps::FUNCTION_SIGNATURE.check(),
            verifier_gaps::PARAMETER_ATTRIBUTES.check(), verifier_gaps::BAD_ALIGNMENT.check()])
        .semantics(&Semantics::not_run(NotRun::Declaration));

    RETURN = OpDef::new("llvm.return", "Ends a function or an initializer, and hands over its value.")
        .operands(&[optional("arg", &VALUE)])
        .pure()
        .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
        .format("attr-dict ($arg^ `:` type($arg))?")
        .verify(verify_return);
}

/// An empty one for an op that is no function, or whose type is wrong.
pub fn signature(ir: &Ir, function: Op) -> Signature {
    Function::of(ir, function).and_then(|function| function.signature(ir)).unwrap_or_default()
}

pub fn has_body(ir: &Ir, op: Op) -> bool {
    ir.entry(ir.region(op, 0)).is_some()
}

/// The enums before the name, in order.
static KEYWORDS: [AttrDef; 4] = [LINKAGE, VISIBILITY, UNNAMED_ADDR, CCONV];

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    parse_keywords(p, draft, &KEYWORDS);
    let start = p.span();
    draft.set_attr("sym_name", Attr::string(p.symbol_name()?));
    let given = signature::parse(p, draft, true)?;
    if given.results.len() > 1 {
        return Err(problem!("result-count", "an LLVM function gives at most one result").at(start));
    }
    if let Some(part) = given.inputs.iter().chain(&given.results).find_map(|&ty| types::foreign_part(ty)) {
        return Err(
            problem!("foreign-type", "LLVM IR has no {part}, so an LLVM function cannot take or give it").at(start)
        );
    }
    let result = given.results.first().copied().unwrap_or_else(types::void);
    draft.set_attr("function_type", Attr::of_type(types::function(&given.inputs, result, given.is_variadic)));
    if p.eat(VSCALE_RANGE.name) {
        let bounds = p.delimited("()", |p| p.integer().map(Attr::i32))?;
        require!(bounds.len() == 2, "syntax", "'vscale_range' takes a least and a greatest value");
        draft.set_attr(VSCALE_RANGE.name, attrs::VSCALE_RANGE.of(&bounds));
    }
    linking::parse_comdat(p, draft)?;
    p.attr_dict_with_keyword(draft)?;
    if p.at("{") {
        draft.regions.push(p.region(&given.arguments)?);
    }
    Ok(())
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let ty = signature(p.ir, op);
    print_keywords(p, op, &KEYWORDS);
    p.text(" ").symbol_name(ir.symbol_name(op).unwrap_or_default());
    signature::print(p, op, ty.inputs, ty.is_variadic, ty.results);
    if let Some(bounds) = ir.attr(op, VSCALE_RANGE.name).and_then(|range| range.params(&attrs::VSCALE_RANGE.class)) {
        p.text(" vscale_range").text(&listed(&bounds.iter().filter_map(|bound| bound.as_i64()).collect::<Vec<_>>()));
    }
    linking::print_comdat(p, op);
    let header =
        ["sym_name", "function_type", ARG_ATTRS.name, RES_ATTRS.name, VSCALE_RANGE.name, COMDAT_REFERENCE.name];
    p.attr_dict_with_keyword(op, &[&header[..], &KEYWORDS.map(|keyword| keyword.name)].concat());
    if has_body(ir, op) {
        p.text(" ").region(ir.region(op, 0), RegionStyle::BODY);
    }
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let ty = signature(ir, op);
    signature::verify(ir, op, ty.inputs, ty.results)?;
    linking::verify_comdat(ir, op)?;
    let linkage = case_name(ir, op, LINKAGE.name);
    require!(linkage != "common", "linkage", "a function cannot have 'common' linkage");
    if !has_body(ir, op) {
        return linking::verify_linkage(ir, op, "a function without a body", &["external", "extern_weak"]);
    }
    verify_inlining(ir, op)?;
    verify_body_agrees(ir, op)
}

pub fn verify_inlining(ir: &Ir, op: Op) -> Fallible {
    let no_inline = ir.flag(op, "no_inline");
    require!(!(no_inline && ir.flag(op, "always_inline")), "inlining", "'no_inline' contradicts 'always_inline'");
    require!(no_inline || !ir.flag(op, "optimize_none"), "inlining", "'optimize_none' needs 'no_inline' too");
    Ok(())
}

/// A function has one type of exception, and each block tag once.
fn verify_body_agrees(ir: &Ir, function: Op) -> Fallible {
    let mut exception = None;
    let mut tags = FxHashSet::default();
    for op in ir.pre_order(function) {
        if ir.is(op, &LANDINGPAD) || ir.is(op, &RESUME) {
            let ty = if ir.is(op, &RESUME) { ir.operand_type(op, 0) } else { ir.result_type(op) };
            let (first, expected) = *exception.get_or_insert((op, ty));
            if ty != expected {
                let problem = problem!("exception-type", "a function's exceptions must all have one type");
                return Err(problem
                    .note(ir.span(first), format!("{expected} here"))
                    .note(ir.span(op), format!("{ty} here")));
            }
        } else if ir.is(op, &BLOCKTAG)
            && let Some(tag) = ir.attr(op, "tag")
            && !tags.insert(tag)
        {
            return Err(problem!("block-tag", "another block of this function has the tag {tag}").at(ir.span(op)));
        }
    }
    Ok(())
}

fn verify_arguments(ir: &Ir, op: Op) -> Fallible {
    match signature(ir, op).inputs.iter().find_map(|&ty| types::foreign_part(ty)).filter(|_| has_body(ir, op)) {
        Some(part) => Err(problem!("foreign-type", "LLVM IR has no {part}, so an LLVM function cannot take it")),
        None => Ok(()),
    }
}

fn verify_return(ir: &Ir, op: Op) -> Fallible {
    let Some(function) = ir.parent_of_kind(op, &FUNC) else { return Ok(()) };
    let given = ir.operand_types(op);
    let declared = signature(ir, function).results;
    if *given == *declared {
        return Ok(());
    }
    let given = listed(&given);
    let declared = listed(declared);
    let problem = problem!("return-type", "this returns {given}, but the function is declared to return {declared}");
    Err(problem.note(ir.span(function), "the function is declared here"))
}
