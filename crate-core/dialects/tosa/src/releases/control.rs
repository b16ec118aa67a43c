//! The `tosa.cond_if` and the variables of MLIR 21 and before.

use crease_base::prelude::*;
use crease_engine::eval::unsupported;

use crate::control::{COND_IF, YIELD, verify_branches};
use crate::data::type_from;
use crate::shapes::shape_literal;

/// MLIR 21 and before print neither the inputs of a `tosa.cond_if` nor the arguments of its graphs, so the text does not
/// say what the op computes.
pub static IF_WITH_LOST_INPUTS: OpDef =
    OpDef::new("tosa.cond_if", "Runs one of two graphs, on inputs that are not shown.")
        .operands(COND_IF.operands)
        .results(COND_IF.results)
        .regions(COND_IF.regions)
        .implicit_terminator(&YIELD)
        .custom(parse_if, print_if)
        .verify(verify_branches)
        .semantics(&Semantics::new(|_, _| {
            Err(unsupported("its custom syntax leaves out its inputs; print the IR with --mlir-print-op-generic"))
        }));

fn condition_type() -> Type {
    Type::tensor(&[], Type::i1())
}

/// `%condition -> (types) {…} else {…}`. Those releases print any op so, even one that they cannot read back.
pub fn parse_if(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let condition = p.operand()?;
    let known = p.look_up(condition).map(|value| p.ir.ty(value)).filter(|ty| !ty.is_unknown());
    draft.operands.push(p.resolve(condition, known.unwrap_or_else(condition_type))?);
    draft.results = p.arrow_types()?.into();
    if !p.at("{") {
        return Err(p.missing("'{'"));
    }
    draft.regions.push(p.region_with_hidden_arguments()?);
    p.expect("else")?;
    draft.regions.push(p.region_with_hidden_arguments()?);
    if draft.regions.iter().any(|&region| p.ir.entry(region).is_some_and(|entry| p.ir.arg_count(entry) > 0)) {
        draft.def = &IF_WITH_LOST_INPUTS;
    }
    if draft.results.is_empty() {
        draft.regions.iter().for_each(|&region| p.ensure_terminator(region, &YIELD));
    }
    p.attr_dict(draft)
}

pub fn print_if(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(" ").value(ir.operand(op, 0)).text(" -> (").types_of(&ir.results(op)).text(") ");
    p.region(ir.region(op, 0), RegionStyle::BODY).text(" else ");
    p.region(ir.region(op, 1), RegionStyle::BODY).attr_dict(op, &[]);
}

/// The custom syntax has no place for inputs, or for the type of the condition.
pub fn has_custom_syntax(c: &mut Conversion) -> Option<()> {
    let is_plain = c.operand("input_list").is_none() && c.ir.ty(c.operand("condition")?) == condition_type();
    (is_plain && !c.draft.results.is_empty()).then_some(())
}

/// Until MLIR 20, `type` is that of the whole tensor.
pub fn read_variable(c: &mut Conversion) -> Option<()> {
    let ty = c.attr("type")?.as_type().filter(|ty| ty.is_ranked_tensor())?;
    c.set_attr("var_shape", shape_literal(ty.shape()));
    c.set_attr("type", Attr::of_type(ty.element()));
    Some(())
}

pub fn write_variable(c: &mut Conversion) -> Option<()> {
    let ty = type_from(c.take_attr("var_shape")?, c.attr("type")?)?;
    c.set_attr("type", Attr::of_type(ty));
    Some(())
}
