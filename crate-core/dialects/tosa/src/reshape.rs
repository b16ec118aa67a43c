//! `tosa.reshape`.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};

use super::defects::{BYPASS_CONFLICT, RESHAPE_CONSTANT, RESHAPE_ZERO};
use super::evaluate;
use super::inference::{of_unknown_sizes, with_input_element};
use super::shapes::{UNSPECIFIED, constant_shape, operands_are_resolvable, size_of_entry};
use super::syntax::OPERATOR;
use super::types::{NUMBERS, SHAPE, is_builtin_number, shape_length};
use super::validate::WARNS_OF_MINUS_ONE;

ops! {
    RESHAPE = OPERATOR.named("tosa.reshape", "Gives the same elements in another shape.")
        .operands(&[one("input1", &NUMBERS), one("shape", &SHAPE)])
        .verify(verify)
        .extra_checks(&[ExtraCheck::Gap(&RESHAPE_ZERO, verify_inferable), WARNS_OF_MINUS_ONE])
        .fold("Drops a reshape to the same type, skips an inner reshape, and reshapes a constant.", fold)
        .interfaces(&[&Infer(infer)])
        .semantics(&evaluate::movement::RESHAPE);
}

fn verify_inferable(ir: &Ir, op: Op) -> Fallible {
    let entries = constant_shape(ir, op, 1).unwrap_or_default();
    let is_inferable = !entries.contains(&0) || !entries.contains(&UNSPECIFIED);
    require!(is_inferable, "reshape-zero", "the -1 in {} cannot be worked out, as another size is 0", listed(&entries));
    Ok(())
}

/// Whether working out the `-1` means dividing the number of elements by 0.
pub fn divides_by_zero(ir: &Ir, op: Op) -> bool {
    ir.operand_type(op, 0).has_static_shape() && verify_inferable(ir, op).is_err()
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    operands_are_resolvable(ir, op)?;
    let input = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    let given = input.element();
    let found = result.element();
    require!(given == found, "element-type", "'input1' holds {given}, but the result holds {found}");
    let Some(entries) = constant_shape(ir, op, 1) else { return Ok(()) };
    let shown = || listed(&entries);
    let unspecified = entries.iter().filter(|&&entry| entry == UNSPECIFIED).count();
    require!(unspecified <= 1, "reshape-shape", "only one size can be -1, but the shape is {}", shown());
    if divides_by_zero(ir, op) {
        return verify_inferable(ir, op);
    }
    let Some(declared) = result.ranked_shape() else { return Ok(()) };
    let sizes: Vec<_> = entries.iter().map(|&entry| size_of_entry(entry)).collect();
    require!(
        shape::are_compatible(&sizes, declared),
        "result-shape",
        "the shape is {}, but the result is {result}",
        shown()
    );
    require!(
        sizes.iter().all(|&size| size >= 0 || size == DYNAMIC),
        "reshape-shape",
        "{} has a negative size",
        shown()
    );
    let Some(count) = input.element_count() else { return Ok(()) };
    let fits_result = result.element_count().is_none_or(|declared| declared == count);
    require!(fits_result, "reshape-count", "the {count} elements of {input} do not make {result}");
    let least = sizes.iter().filter(|&&size| size > 0).fold(1i64, |product, &size| product.saturating_mul(size));
    let fits = if sizes.iter().all(|&size| size > 0) { least == count } else { least <= count };
    require!(fits, "reshape-count", "the {count} elements of {input} do not make the shape {}", shown());
    Ok(())
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let Some(entries) = constant_shape(ir, op, 1) else {
        return with_input_element(
            ir,
            op,
            of_unknown_sizes(shape_length(ir.operand_type(op, 1)), "'shape' is not constant"),
        );
    };
    let mut given = entries.iter().filter(|&&entry| size_of_entry(entry) != DYNAMIC);
    let product = given.try_fold(1i64, |product, &size| product.checked_mul(size));
    let rest =
        ir.operand_type(op, 0).element_count().zip(product).and_then(|(count, product)| count.checked_div(product));
    let dims = entries.iter().map(|&entry| match size_of_entry(entry) {
        DYNAMIC => Dimension::new(rest.unwrap_or(DYNAMIC), "it takes the input's elements that the other sizes leave"),
        size => Dimension::new(size, "'shape' gives it"),
    });
    with_input_element(ir, op, Components::ranked(dims))
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let input = rw.operand(op, 0);
    let ty = rw.operand_type(op, 0);
    let result = rw.result_type(op);
    if !ty.is_ranked() || !result.is_ranked() {
        return None;
    }
    if ty == result && ty.dynamic_dim_count() < 2 {
        return Some(input.into());
    }
    if let Some(inner) = rw.made_by(input, &RESHAPE) {
        rw.may_break(&BYPASS_CONFLICT);
        rw.set_operand(op, 0, rw.operand(inner, 0));
        return Some(Folded::InPlace);
    }
    let literal =
        rw.constant(input)?.as_dense().filter(|_| is_builtin_number(ty.element()) && result.has_static_shape())?;
    if literal.is_splat() {
        return Some(Attr::dense(result, literal.bytes().into()).into());
    }
    let entries = constant_shape(rw, op, 1).filter(|_| rw.has_one_use(input))?;
    if entries.contains(&UNSPECIFIED) {
        rw.undefined(&RESHAPE_CONSTANT, "it builds a constant with a size of -1");
        return None;
    }
    let reshaped = literal.ty().with_shape(&entries);
    (reshaped.element_count() == literal.ty().element_count())
        .then(|| Attr::dense(reshaped, literal.bytes().into()).into())
}
