//! `func.func` and `func.return`.

use super::signature::{self, ARG_ATTRS, RES_ATTRS};
use crate::prelude::*;

pub static FUNCTION_TYPE_ATTR: AttrRule =
    AttrRule::new("a function type", |attr| attr.as_type().is_some_and(Type::is_function));

static FUNCTION_LIKE: FunctionLike =
    FunctionLike { return_op: Some(&RETURN), is_runnable: true, ..FunctionLike::WITH_BUILTIN_TYPE };

ops! {
    FUNC = OpDef::new("func.func", "Defines a function, or declares one that is defined elsewhere.")
        .attrs(&[
            attr("sym_name", &SYMBOL_NAME_ATTR),
            attr("function_type", &FUNCTION_TYPE_ATTR),
            attr("sym_visibility", &STRING_ATTR).optional(),
            ARG_ATTRS,
            RES_ATTRS,
            attr("no_inline", &UNIT_ATTR).optional(),
        ])
        .regions(&[RegionDef::any("body")])
        .traits(Traits::ISOLATED.union(Traits::SYMBOL).union(Traits::AFFINE_SCOPE).union(Traits::ALLOCATION_SCOPE))
        .interfaces(&[&Callable, &FUNCTION_LIKE])
        .default_dialect("func")
        .custom(parse, print)
        .verify(verify)
        .semantics(&Semantics::not_run(NotRun::Declaration));

    RETURN = OpDef::new("func.return", "Ends the function and hands its operands to the caller.")
        .operands(&[variadic("operands", &ANY)])
        .pure()
        .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
        .parents(&["func.func"])
        .format("attr-dict ($operands^ `:` type($operands))?")
        .verify(verify_return);
}

pub fn function_type(ir: &Ir, function: Op) -> Type {
    Function::of(ir, function).map_or_else(Type::unknown, |function| function.ty(ir))
}

const SPELLED: &[&str] = &["sym_name", "sym_visibility", "function_type", ARG_ATTRS.name, RES_ATTRS.name];

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_attr("sym_visibility", p.eat_one_of(&["public", "private", "nested"]).map(Attr::string));
    draft.set_attr("sym_name", Attr::string(p.symbol_name()?));
    let signature = signature::parse(p, draft, false)?;
    draft.set_attr("function_type", Attr::of_type(Type::function(&signature.inputs, &signature.results)));
    let dictionary = p.span();
    let known = draft.attrs.len();
    p.attr_dict_with_keyword(draft)?;
    if let Some((name, _)) = draft.attrs[known..].iter().find(|entry| SPELLED[..3].contains(&entry.0.as_str())) {
        return Err(
            problem!("syntax", "'{name}' follows from the function's header and cannot be given again").at(dictionary)
        );
    }
    if p.at("{") {
        let start = p.span();
        let body = p.region(&signature.arguments)?;
        if p.ir.entry(body).is_none() {
            return Err(
                problem!("empty-body", "a function's body cannot be empty; a declaration has no braces").at(start)
            );
        }
        draft.regions.push(body);
    }
    Ok(())
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let ty = function_type(p.ir, op);
    if let Some(visibility) = ir.attr(op, "sym_visibility").and_then(Attr::as_str) {
        p.text(" ").text(visibility);
    }
    p.text(" ").symbol_name(ir.symbol_name(op).unwrap_or_default());
    signature::print(p, op, ty.inputs(), false, ty.results());
    p.attr_dict_with_keyword(op, SPELLED);
    if ir.entry(ir.region(op, 0)).is_some() {
        p.text(" ").region(ir.region(op, 0), RegionStyle::BODY);
    }
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let has_body = ir.entry(ir.region(op, 0)).is_some();
    require!(
        has_body || !ir.is_public_symbol(op),
        "visibility",
        "a function without a body cannot be public; add 'private'"
    );
    let ty = function_type(ir, op);
    signature::verify(ir, op, ty.inputs(), ty.results())
}

pub fn verify_return(ir: &Ir, op: Op) -> Fallible {
    let Some(function) = ir.parent(op) else { return Ok(()) };
    let given = ir.operand_types(op);
    let declared = function_type(ir, function).results();
    if *given == *declared {
        return Ok(());
    }
    let mut problem = problem!(
        "return-type",
        "this returns {}, but the function is declared to return {}",
        listed(&given),
        listed(declared)
    );
    if let Some(index) = given.iter().zip(declared).position(|(given, declared)| given != declared) {
        problem = problem.note(ir.value_span(ir.operand(op, index)), format!("the {} is defined here", given[index]));
    }
    Err(problem)
}
