//! Calls, and functions as values.

use super::evaluate;
use super::function::{FUNC, function_type};
use super::signature::{ARG_ATTRS, RES_ATTRS};
use crate::prelude::*;

static FUNCTION: Constraint = Constraint::new("a function type", Type::is_function);

/// The callee's type gives those of the arguments and results.
static CALLEE_TYPE: Directive = Directive {
    name: "CalleeType",
    parse: |p, out| {
        let ty = p.function_type()?;
        out.set_types(0, &[ty]);
        out.set_types(1, ty.inputs());
        out.set_types(2, ty.results());
        Ok(())
    },
    print: |p, args| {
        p.types(&args.types(0));
    },
};

ops! {
    CALL = OpDef::new("func.call", "Calls a function by its name.")
        .operands(&[variadic("operands", &ANY)])
        .results(&[variadic("results", &ANY)])
        .attrs(&[attr("callee", &FLAT_SYMBOL_ATTR), ARG_ATTRS, RES_ATTRS, attr("no_inline", &UNIT_ATTR).optional()])
        .interfaces(&[&Call { callee: "callee", arguments: "operands" }, &SymbolDeclaration(declare_callee)])
        .format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)")
        .verify_symbols(|ir, op| {
            verify_target(ir, op, "callee", Type::function(&ir.operand_types(op), &ir.result_types(op)))
        })
        .semantics(&Semantics::new(evaluate::call).encoding(super::encode::call));

    CALL_INDIRECT = OpDef::new("func.call_indirect", "Calls a function that is given as a value.")
        .operands(&[one("callee", &FUNCTION), variadic("callee_operands", &ANY)])
        .results(&[variadic("results", &ANY)])
        .attrs(&[ARG_ATTRS, RES_ATTRS])
        .interfaces(&[&Call { callee: "callee", arguments: "callee_operands" }])
        .directives(&[&CALLEE_TYPE])
        .format("$callee `(` $callee_operands `)` attr-dict `:` custom<CalleeType>(type($callee), type($callee_operands), type($results))")
        .verify(verify_indirect)
        .patterns(&[Pattern::method("Calls a constant function directly.", call_directly)])
        .semantics(&Semantics::new(evaluate::call));

    CONSTANT = OpDef::new("func.constant", "Gives a function as a value.")
        .results(&[one("result", &ANY)])
        .attrs(&[attr("value", &FLAT_SYMBOL_ATTR)])
        .pure()
        .format("attr-dict $value `:` type(results)")
        .result_names(&["f"])
        .constant(|ir, op| ir.attr(op, "value"))
        .verify_symbols(|ir, op| verify_target(ir, op, "value", ir.result_type(op)))
        .interfaces(&[&SymbolDeclaration(|ir, op, symbol| declaration(symbol, ir.result_type(op)))]);
}

fn declaration(symbol: Attr, ty: Type) -> String {
    format!("func.func private {symbol}{ty}")
}

fn declare_callee(ir: &Ir, call: Op, symbol: Attr) -> String {
    declaration(symbol, Type::function(&ir.operand_types(call), &ir.result_types(call)))
}

fn verify_target(ir: &Ir, op: Op, attr: &str, used_as: Type) -> Fallible {
    let Some(symbol) = ir.attr(op, attr) else { return Ok(()) };
    let target = ir.resolve_symbol(op, symbol).filter(|&target| ir.is(target, &FUNC));
    let target = target.ok_or_else(|| problem!("undefined-symbol", "{symbol} names no 'func.func' in this module"))?;
    let declared = function_type(ir, target);
    if declared == used_as {
        return Ok(());
    }
    let problem = problem!("callee-type", "{symbol} has type {declared}, but is used here as {used_as}");
    Err(problem.note(ir.span(target), format!("{symbol} is defined here")))
}

fn verify_indirect(ir: &Ir, op: Op) -> Fallible {
    let callee = ir.operand_type(op, 0);
    let used_as = Type::function(&ir.operand_types(op)[1..], &ir.result_types(op));
    require!(callee == used_as, "callee-type", "the callee has type {callee}, but is used here as {used_as}");
    Ok(())
}

fn call_directly(rw: &mut Rewriter, op: Op) -> Match {
    let callee = rw.operand_constant(op, 0).filter(|callee| callee.as_symbol().is_some());
    let callee = callee.ok_or("the callee is not a constant function")?;
    rw.replace_with(
        op,
        CALL.draft().attr("callee", callee).group(&rw.group(op, "callee_operands")).results(&rw.result_types(op)),
    );
    Ok(())
}
