//! The `tosa.cond_if` and the variables of MLIR 21 and before.

use crease_base::prelude::*;

use crate::control::YIELD;
use crate::data::type_from;
use crate::shapes::shape_literal;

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
    draft.regions.push(p.region(&[])?);
    p.expect("else")?;
    draft.regions.push(p.region(&[])?);
    if draft.results.is_empty() {
        draft.regions.iter().for_each(|&region| p.ensure_terminator(region, &YIELD));
    }
    p.attr_dict(draft)
}

pub fn print_if(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(" ").value(ir.operand(op, 0)).text(" -> (").types_of(&ir.results(op)).text(") ");
    p.region(ir.region(op, 0), RegionStyle::FULL).text(" else ");
    p.region(ir.region(op, 1), RegionStyle::FULL).attr_dict(op, &[]);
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
