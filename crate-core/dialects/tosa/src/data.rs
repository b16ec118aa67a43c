//! Constants, variables, and ops that TOSA gives no arithmetic.

use crease_base::common::encode::move_all;
use crease_base::common::evaluate::{do_nothing, pass_on};
use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};
use crease_engine::ir::SYMBOL_NAME;

use super::attrs::INDICES_ATTR;
use super::evaluate;
use super::inference::LIKE_INPUT;
use super::shapes::{CONST_SHAPE, shape_literal, size_of_entry};
use super::syntax::OPERATOR;
use super::types::{NUMBERS, is_shape, stored_element};

static TYPE_OR_VALUE: Directive = Directive { name: "TypeOrValue", parse: parse_variable, print: print_variable };

static VARIABLE_USER: OpDef = OpDef::FAMILY.attrs(&[attr("name", &SYMBOL_NAME_ATTR)]);

ops! {
    CONST = OpDef::new("tosa.const", "Gives a constant tensor.")
        .results(&[one("output", &NUMBERS)])
        .attrs(&[attr("values", &ELEMENTS_ATTR)])
        .pure()
        .constant(|ir, op| ir.attr(op, "values"))
        .verify(verify_constant)
        .interfaces(&[&Infer(infer_constant)]);

    IDENTITY = OPERATOR.named("tosa.identity", "Gives its input.")
        .operands(&[one("input1", &NUMBERS)])
        .interfaces(&[&LIKE_INPUT])
        .semantics(&Semantics::new(pass_on).encoding(move_all));

    CUSTOM = OPERATOR.named("tosa.custom", "Stands for an operator that a backend defines.")
        .operands(&[variadic("input_list", &NUMBERS)])
        .results(&[variadic("output_list", &NUMBERS)])
        .attrs(&[
            attr("operator_name", &STRING_ATTR),
            attr("domain_name", &STRING_ATTR),
            attr("implementation_attrs", &STRING_ATTR),
        ])
        .without(Traits::KNOWN_EFFECTS.union(Traits::SPECULATABLE))
        .semantics(&Semantics::not_run(NotRun::BackendDefined));

    VARIABLE = OpDef::new("tosa.variable", "Declares a tensor that keeps its value between runs of the graph.")
        .attrs(&[
            attr(SYMBOL_NAME, &SYMBOL_NAME_ATTR),
            attr("var_shape", &INDICES_ATTR),
            attr("type", &TYPE_ATTR),
            attr("initial_value", &ANY_ATTR).optional(),
        ])
        .traits(Traits::SYMBOL)
        .directives(&[&TYPE_OR_VALUE])
        .format("$sym_name attr-dict custom<TypeOrValue>($var_shape, $type, $initial_value)")
        .semantics(&Semantics::new(do_nothing));

    VARIABLE_WRITE = VARIABLE_USER.named("tosa.variable_write", "Sets a variable.")
        .operands(&[one("input1", &NUMBERS)])
        .format("$name attr-dict `,` $input1 `:` type($input1)")
        .verify_symbols(|ir, op| verify_access(ir, op, ir.operand_type(op, 0)))
        .semantics(&Semantics::new(evaluate::control::write_variable));

    VARIABLE_READ = VARIABLE_USER.named("tosa.variable_read", "Gives the value of a variable.")
        .results(&[one("output1", &NUMBERS)])
        .format("$name attr-dict `:` type($output1)")
        .verify_symbols(|ir, op| verify_access(ir, op, ir.result_type(op)))
        .semantics(&Semantics::new(evaluate::control::read_variable));
}

pub fn constant(values: Attr, ty: Type) -> Draft {
    CONST.draft().attr("values", values).result(ty)
}

pub fn materialize(values: Attr, ty: Type) -> Option<Draft> {
    if is_shape(ty) && values.as_dense().is_some() {
        return Some(CONST_SHAPE.draft().attr("values", values).result(ty));
    }
    values.is_elements().then(|| constant(values, ty))
}

fn literal_type(ir: &Ir, op: Op) -> Type {
    ir.attr(op, "values").and_then(Attr::ty).unwrap_or_else(Type::unknown)
}

fn verify_constant(ir: &Ir, op: Op) -> Fallible {
    let literal = literal_type(ir, op);
    let result = ir.result_type(op);
    require!(literal.is_tensor(), "constant-type", "'values' must be a tensor, but is {literal}");
    let fits =
        literal.shape() == result.shape() && [result.element(), stored_element(result)].contains(&literal.element());
    require!(fits, "constant-type", "'values' is {literal}, but the result is {result}");
    Ok(())
}

fn infer_constant(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let literal = literal_type(ir, op);
    let shape = Components::ranked(literal.shape().iter().map(|&size| Dimension::new(size, "it is that of 'values'")));
    Ok(vec![match literal.element() {
        element if element.is_int() => shape.with_element(None, "integers may also store a quantized type"),
        element => shape.with_element(element, "it is that of 'values'"),
    }])
}

/// The type of the tensor that a `tosa.variable` holds.
pub fn variable_type(ir: &Ir, variable: Op) -> Option<Type> {
    type_from(ir.probe(variable).attr("var_shape")?, ir.probe(variable).attr("type")?)
}

pub fn type_from(shape: Attr, element: Attr) -> Option<Type> {
    let sizes: Vec<_> = shape.as_dense()?.to_i64s()?.into_iter().map(size_of_entry).collect();
    Some(Type::tensor(&sizes, element.as_type()?))
}

fn parse_variable(p: &mut OpParser, out: &mut Outputs) -> Fallible {
    let value = if p.eat("=") { Some(p.attr()?) } else { None };
    let ty = match value {
        Some(value) => value.ty().unwrap_or_else(Type::unknown),
        None => p.colon_type()?,
    };
    require!(ty.is_ranked(), "variable-type", "a variable needs a ranked tensor type, or a value of one");
    out.set_attr(0, shape_literal(ty.shape()));
    out.set_attr(1, Attr::of_type(ty.element()));
    out.set_attr(2, value);
    Ok(())
}

fn print_variable(p: &mut OpPrinter, args: &Arguments) {
    let value = args.attr(2);
    if value.and_then(Attr::ty).is_none()
        && let Some(ty) = args.attr(0).zip(args.attr(1)).and_then(|(shape, element)| type_from(shape, element))
    {
        p.text(": ").ty(ty);
    }
    if let Some(value) = value {
        p.text("= ").attr(value);
    }
}

fn accessed_name(ir: &Ir, op: Op) -> &'static [u8] {
    ir.attr(op, "name").and_then(Attr::as_bytes).unwrap_or_default()
}

pub fn accessed_variable(ir: &Ir, op: Op) -> Option<Op> {
    if ir.exemption(op).is_some() {
        return local_variable(ir, op);
    }
    ir.symbol_in(ir.nearest_symbol_table(op)?, accessed_name(ir, op)).filter(|&variable| ir.is(variable, &VARIABLE))
}

/// Until MLIR 21, a variable may be declared in a function.
pub fn local_variable(ir: &Ir, op: Op) -> Option<Op> {
    let name = accessed_name(ir, op);
    let mut around = ir.ancestors(op).flat_map(|outer| ir.children(outer));
    around.find(|&other| ir.is(other, &VARIABLE) && ir.symbol_name(other) == Some(name))
}

fn verify_access(ir: &Ir, op: Op, used_as: Type) -> Fallible {
    let name = String::from_utf8_lossy(accessed_name(ir, op));
    let variable =
        accessed_variable(ir, op).ok_or_else(|| problem!("undefined-symbol", "no 'tosa.variable' declares @{name}"))?;
    match variable_type(ir, variable) {
        Some(ty) if ty.element() != used_as.element() || !ty.has_compatible_shape(used_as) => {
            let problem = problem!("variable-type", "@{name} holds {ty}, but is used here as {used_as}");
            Err(problem.note(ir.span(variable), "it is declared here"))
        }
        _ => Ok(()),
    }
}
