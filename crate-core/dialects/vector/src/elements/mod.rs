//! Vectors from scalars, and scalars from vectors.

mod rules;

use crease_base::common::encode::{move_all, on_constants};
use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::eval::{Datum, Evaluated, Machine, unsupported};
use crease_engine::limits::FOLDED_OPERANDS;
use smallvec::smallvec;

use crate::constraints::VECTOR;
use crate::defects::elements::{ELEMENT_NOT_A_NUMBER, ELEMENT_SIGN_EXTENDED, HUGE_VECTOR_LISTED, SCALABLE_TO_ELEMENTS};
use crate::position::element_count;

pub static FIXED_VECTOR: Constraint =
    Constraint::of_class("a vector with no scalable dimension", |ty| ty.is_vector() && !ty.is_scalable());
static INDEX_VECTOR: Constraint =
    Constraint::new("a vector of index of rank 1", |ty| ty.is_vector() && ty.rank() == 1 && ty.element().is_index())
        .within(Type::is_vector);

ops! {
    FROM_ELEMENTS = OpDef::new("vector.from_elements", "Makes a vector of scalars, in row-major order.")
        .operands(&[variadic("elements", &ANY)])
        .results(&[one("dest", &FIXED_VECTOR)])
        .ties(&[Tie::derived("elements", "dest", Type::element)])
        .pure()
        .format("$elements attr-dict `:` type($dest)")
        .verify(|ir, op| {
            let ty = ir.result_type(op);
            let given = ir.operand_count(op);
            require!(element_count(ty) == given as i64, "element-count", "{} cannot fill {ty}", counted(given, "element"));
            Ok(())
        })
        .fold("Gives the vector that was split into these elements, or a constant.", rules::fold_from_elements)
        .patterns(&[
            Pattern::new("rewriteFromElementsAsBroadcast", "Turns one scalar in every place into a broadcast.", rules::equal_elements_to_broadcast),
            Pattern::new("FromElementsToShapeCast", "Turns all elements of a subvector, in their order, into a shape cast of it.", rules::extracted_elements_to_shape_cast),
        ])
        .semantics(&Semantics::new(|m, op| result_of(m, op, &m.all(&m.ir.operands(op))?)).encoding(move_all));

    TO_ELEMENTS = OpDef::new("vector.to_elements", "Gives each element of a vector as a scalar, in row-major order.")
        .operands(&[one("source", &VECTOR)])
        .results(&[variadic("elements", &ANY)])
        .pure()
        .format("$source attr-dict `:` type($source)")
        .infer(element_types)
        .extra_checks(&[ExtraCheck::Gap(&SCALABLE_TO_ELEMENTS, |ir, op| {
            let source = ir.operand_type(op, 0);
            require!(!source.is_scalable(), "operand-type", "{source} has no fixed number of elements");
            Ok(())
        })])
        .fold("Gives the scalars that the vector was made of.", rules::fold_to_elements)
        .patterns(&[Pattern::new("ToElementsOfBroadcast", "Splits the source of a broadcast in place of its result.", rules::split_before_broadcast)])
        .semantics(&Semantics::new(|m, op| Ok(m.tensor(m.ir.operand(op, 0))?.elements().into())).encoding(move_all));

    STEP = OpDef::new("vector.step", "Gives the vector 0, 1, 2 and so on.")
        .results(&[one("result", &INDEX_VECTOR)])
        .pure()
        .format("attr-dict `:` type($result)")
        .patterns(&[Pattern::new("StepCompareFolder", "Decides a comparison with a splat that no element reaches.", rules::decide_comparison_of_step)])
        .semantics(&Semantics::new(|m, op| {
            let ty = m.ir.result_type(op);
            let shape = m.scaled_shape(ty);
            // Trunk may count in a narrower integer.
            let width = ty.element().width().unwrap_or(64);
            Ok(smallvec![m.generate(&shape, &mut |_, index| Ok(Int::new(width, index.last().copied().unwrap_or(0)).into()))?])
        }).encoding(on_constants));
}

pub fn from_elements(elements: &[Value], ty: Type) -> Draft {
    FROM_ELEMENTS.draft().group(elements).result(ty)
}

fn element_types(ir: &Ir, op: Op) -> Fallible<Types> {
    let source = ir.operand_type(op, 0);
    let count = source.element_count().unwrap_or(i64::MAX);
    require!(count <= FOLDED_OPERANDS as i64, "limit", "the op would pass the limit of {FOLDED_OPERANDS} results");
    Ok(Types::from_elem(source.element(), count as usize))
}

/// Appends a constant to the bytes of a literal. An `llvm.mlir.constant` may hold a number of another type than its own.
pub fn push_element(rw: &mut Rewriter, constant: Attr, element: Type, bytes: &mut Vec<u8>) -> Option<()> {
    let number = match constant.as_scalar() {
        Some(Scalar::Int(number)) => {
            // MLIR extends the sign of any number, but the constant extends an i1 or an unsigned one with zeros.
            let width = element.width()?;
            let is_unsigned = constant.ty().is_some_and(|ty| ty.is_unsigned_int() || ty.is_i(1));
            let would_change = is_unsigned && number.is_negative() && number.width() < width;
            Scalar::Int(number.resize(width, !(would_change && rw.avoids(&ELEMENT_SIGN_EXTENDED))))
        }
        Some(Scalar::Float(number)) if Some(number.format().width()) == element.width() => Scalar::Float(number),
        _ => {
            rw.undefined(&ELEMENT_NOT_A_NUMBER, "it reads a number from a constant that holds none");
            return None;
        }
    };
    number.write_le_bytes(bytes);
    Some(())
}

/// For where MLIR lists every element of a constant, even of a splat. Its lists count in 32 bits.
pub fn can_list_elements(rw: &mut Rewriter, ty: Type) -> bool {
    let fits = ty.element_count().is_some_and(|count| count <= u32::MAX.into());
    if !fits {
        rw.crash(&HUGE_VECTOR_LISTED, "a list of all elements of the constant would be too long");
    }
    fits
}

/// In a run: the op's one result, a vector or a scalar, made of these elements.
pub fn result_of(m: &mut Machine, op: Op, elements: &[Datum]) -> Evaluated {
    let ty = m.ir.result_type(op);
    let shape = m.scaled_shape(ty);
    if m.reserve(&shape)? != elements.len() {
        return Err(unsupported(format!("{} cannot make a value of type {ty}", counted(elements.len(), "element"))));
    }
    Ok(smallvec![if ty.is_vector() { Datum::tensor(shape, elements.to_vec()) } else { elements[0].clone() }])
}

/// In a run: poison in each element of the op's one result.
pub fn poison_result(m: &mut Machine, op: Op) -> Evaluated {
    Ok(smallvec![m.constant(ub::poison_attr(), m.ir.result_type(op))?])
}
