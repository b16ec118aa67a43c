//! `linalg.elemwise_unary` and `linalg.elemwise_binary`, which `linalg.elementwise` replaced in MLIR 21.
//!
//! They convert their inputs to the output's element type. Where that changes nothing, they are `linalg.elementwise`.

use crease_base::prelude::*;

use crate::body::Body;
use crate::elementwise::{ELEMENTWISE, pointwise};
use crate::enums::{BINARY_FN, CAST, ELEMENTWISE_KIND, UNARY_FN};
use crate::loops::{self, INDEXING_MAPS};
use crate::named::{self, NAMED};
use crate::structured::{self, OUTPUTS};

static REPLACEMENT: &[&OpDef] = &[&ELEMENTWISE];

static UNARY_FN_ATTR: AttrRule = AttrRule::of_enum(&UNARY_FN);
static BINARY_FN_ATTR: AttrRule = AttrRule::of_enum(&BINARY_FN);

static CONVERTING_UNARY: OpDef = NAMED
    .named("linalg.elemwise_unary", "Applies a function to each element, converted to the output's element type.")
    .attrs(&[attr("fun", &UNARY_FN_ATTR).optional(), CAST])
    .interfaces(&[&OUTPUTS, &pointwise(Body::ApplyConverted("exp"))])
    .verify(|ir, op| structured::verify_operand_counts(ir, op, 1..=1));

static CONVERTING_BINARY: OpDef = NAMED
    .named("linalg.elemwise_binary", "Applies a function to pairs of elements, converted to the output's element type.")
    .attrs(&[attr("fun", &BINARY_FN_ATTR).optional(), CAST])
    .interfaces(&[&OUTPUTS, &pointwise(Body::ApplyConverted("add"))])
    .verify(|ir, op| structured::verify_operand_counts(ir, op, 2..=2));

pub static CONVERTING: Form = Form::of(&[&CONVERTING_UNARY, &CONVERTING_BINARY], Releases::UNTIL_20)
    .usage(FormUsage::Retired)
    .evidence(|op| Evidence::for_if(!is_elementwise(op)));

pub static UNARY: Form = like(&CONVERTING_UNARY)
    .custom(|p, draft| parse_as(&CONVERTING_UNARY, p, draft), named::print)
    .converts(|c| read(c, &CONVERTING_UNARY), |c| write(c, &UNARY_FN));

pub static BINARY: Form = like(&CONVERTING_BINARY)
    .custom(|p, draft| parse_as(&CONVERTING_BINARY, p, draft), named::print)
    .converts(|c| read(c, &CONVERTING_BINARY), |c| write(c, &BINARY_FN));

const fn like(converting: &OpDef) -> Form {
    Form::of(REPLACEMENT, Releases::UNTIL_20)
        .named(converting.name)
        .lacks(&["kind", INDEXING_MAPS])
        .adds(converting.attrs)
        .evidence(|op| Evidence::for_if(is_elementwise(op)))
}

fn is_elementwise(op: &Written) -> bool {
    let elements = loops::elements_of(op.ir.types(&op.draft.operands));
    let Some(&output) = elements.last() else { return false };
    let function = op.draft.get_any_attr("fun").and_then(Attr::as_case).and_then(|case| BINARY_FN.name_of(case));
    // `linalg.elementwise` refuses these functions of floats.
    let is_unsigned = function.is_some_and(|name| name.ends_with("unsigned"));
    elements.iter().all(|&ty| ty == output) && !(is_unsigned && output.is_float())
}

fn parse_as(converting: &'static OpDef, p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let own = std::mem::replace(&mut draft.def, converting);
    named::parse(p, draft)?;
    draft.def = own;
    Ok(())
}

fn implied_maps(c: &Conversion) -> Option<Attr> {
    let types = c.ir.types(&c.draft.operands);
    Some(loops::maps_attr(loops::pointwise_maps(&types, types.last()?.rank())))
}

fn read(c: &mut Conversion, converting: &'static OpDef) -> Option<()> {
    let Body::ApplyConverted(function) = Body::of(&Draft { def: converting, ..c.draft.clone() }) else { return None };
    c.take_attr("fun");
    c.set_attr("kind", ELEMENTWISE_KIND.attr(ELEMENTWISE_KIND.case_named(function)?));
    c.set_attr(INDEXING_MAPS, implied_maps(c)?);
    Some(())
}

fn write(c: &mut Conversion, functions: &'static EnumDef) -> Option<()> {
    let function = ELEMENTWISE_KIND.name_of(c.take_attr("kind")?.as_case()?)?;
    c.set_attr("fun", functions.attr(functions.case_named(function)?));
    (c.take_attr(INDEXING_MAPS) == implied_maps(c)).then_some(())
}
