//! `complex.constant` and `#complex.number`.

use crate::prelude::*;

static ANY_COMPLEX: Constraint = Constraint::new("a complex type", |ty| ty.complex_part().is_some());

/// Its parameters are the two parts.
pub static NUMBER: AttrClass = AttrClass {
    type_of: |parts| Some(Type::complex(parts.first()?.ty()?)),
    ..AttrClass::new("complex", "number", parse_number, print_number)
};

ops! {
    CONSTANT = OpDef::new("complex.constant", "Gives a complex number.")
        .results(&[one("complex", &ANY_COMPLEX)])
        .attrs(&[attr("value", &ARRAY_ATTR)])
        .pure()
        .format("$value attr-dict `:` type($complex)")
        .result_names(&["cst"])
        .constant(|ir, op| ir.attr(op, "value"))
        .verify(verify);
}

fn parse_number(p: &mut AttrParser) -> Fallible<Attr> {
    p.expect("<")?;
    p.expect(":")?;
    let span = p.span();
    let ty = p.ty()?;
    let format =
        ty.float_format().ok_or_else(|| problem!("complex-part", "expected a float type, not {ty}").at(span))?;
    let mut part = |end: &str| -> Fallible<Attr> {
        let span = p.span();
        let number = p.attr_of_type(Type::float(FloatFormat::F64))?;
        let number = number.as_float().ok_or_else(|| problem!("complex-part", "expected a float").at(span))?;
        p.expect(end).map(|()| Attr::float(number.in_format(format)))
    };
    Ok(Attr::dialect(&NUMBER, &[part(",")?, part(">")?]))
}

fn print_number(p: &mut AttrPrinter, number: Attr) {
    let Some(&[real, imaginary]) = number.params(&NUMBER) else { return };
    let digits = |part: Attr| {
        let mut text = String::new();
        if let Some(part) = part.as_float() {
            part.write_literal(&mut text);
        }
        text
    };
    let ty = real.ty().unwrap_or_else(Type::unknown);
    p.text("<:").ty(ty).show(format_args!(" {}, {}>", digits(real), digits(imaginary)));
}

fn fits(value: Attr, ty: Type) -> bool {
    let is_part = |part: &Attr| part.as_scalar().is_some() && part.ty() == ty.complex_part();
    value.as_array().is_some_and(|parts| parts.len() == 2 && parts.iter().all(is_part))
}

pub fn materialize(value: Attr, ty: Type) -> Option<Draft> {
    fits(value, ty).then(|| CONSTANT.draft().attr("value", value).result(ty))
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let (Some(value), ty) = (ir.attr(op, "value"), ir.result_type(op)) else { return Ok(()) };
    let part = super::part_type(ty);
    require!(fits(value, ty), "complex-part", "a constant of {ty} must be two numbers of type {part}, but is {value}");
    Ok(())
}

/// The real and the imaginary part of a constant of floats.
pub(super) fn constant_parts(ir: &Ir, value: Value) -> Option<(Float, Float)> {
    let [real, imaginary] = ir.constant(value)?.as_array()? else { return None };
    real.as_float().zip(imaginary.as_float())
}
