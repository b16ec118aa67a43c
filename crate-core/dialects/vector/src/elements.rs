//! Vectors from scalars, and scalars from vectors.

use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::eval::{Datum, Evaluated, Machine, unsupported};
use crease_engine::limits::FOLDED_OPERANDS;
use smallvec::smallvec;

use crate::constraints::VECTOR;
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
        .semantics(&Semantics::new(|m, op| result_of(m, op, &m.all(&m.ir.operands(op))?)));

    TO_ELEMENTS = OpDef::new("vector.to_elements", "Gives each element of a vector as a scalar, in row-major order.")
        .operands(&[one("source", &VECTOR)])
        .results(&[variadic("elements", &ANY)])
        .pure()
        .format("$source attr-dict `:` type($source)")
        .infer(element_types)
        .semantics(&Semantics::new(|m, op| Ok(m.tensor(m.ir.operand(op, 0))?.elements().into())));

    STEP = OpDef::new("vector.step", "Gives the vector 0, 1, 2 and so on.")
        .results(&[one("result", &INDEX_VECTOR)])
        .pure()
        .format("attr-dict `:` type($result)")
        .semantics(&Semantics::new(|m, op| {
            let shape = m.scaled_shape(m.ir.result_type(op));
            Ok(smallvec![m.generate(&shape, &mut |_, index| Ok(Datum::index(index.last().copied().unwrap_or(0))))?])
        }));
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
