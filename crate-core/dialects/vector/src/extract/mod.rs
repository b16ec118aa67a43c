//! Reading a part of a vector.

mod chains;
mod folds;
mod patterns;

use crease_base::common::mixed::DYNAMIC_INDEX_LIST;
use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine};
use smallvec::smallvec;

use crate::broadcast::BROADCAST;
use crate::constraints::VECTOR;
use crate::dims::{dims, vector_or_scalar};
use crate::elements::{poison_result, result_of};
use crate::position::{self, indices, selected_elements, set_position, to_mixed};
use crate::shape_cast::SHAPE_CAST;

ops! {
    EXTRACT = OpDef::new("vector.extract", "Reads the element or the subvector at a position in the leading dimensions.")
        .operands(&[one("source", &VECTOR), variadic("dynamic_position", &INDEX)])
        .results(&[one("result", &ANY)])
        .attrs(&[attr("static_position", &I64_LIST_ATTR)])
        .pure()
        .format("$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` type($result) `from` type($source)")
        .directives(&[&DYNAMIC_INDEX_LIST])
        .verify(|ir, op| {
            position::verify_operand_count(ir, op)?;
            position::verify(ir, op, ir.operand_type(op, 0), ir.result_type(op))
        })
        .infer(|ir, op| Ok(smallvec![part_type(ir.operand_type(op, 0), indices(ir, op).len())]))
        .fits_inferred(|declared, inferred| {
            declared == inferred || is_unit_vector_of(declared, inferred) || is_unit_vector_of(inferred, declared)
        })
        .fold("Makes constant indices static, gives a part of a constant or poison, and reads from where the part came from.", folds::fold)
        .patterns(patterns::PATTERNS)
        .semantics(&Semantics::new(evaluate).encoding(crate::encode::extract));
}

pub fn extract(source: Value, position: &[Mixed]) -> Draft {
    EXTRACT.draft().operand(source).mixed("static_position", position)
}

pub fn extract_at(source: Value, indices: &[i64]) -> Draft {
    extract(source, &to_mixed(indices))
}

/// The type of what stands at a position with that many indices.
pub fn part_type(whole: Type, index_count: usize) -> Type {
    vector_or_scalar(dims(whole).get(index_count..).unwrap_or_default(), whole.element())
}

/// MLIR lets the result be `vector<1xT>` where it should be `T`, and the other way round.
fn is_unit_vector_of(vector: Type, element: Type) -> bool {
    vector.is_vector() && vector.shape() == [1] && vector.element() == element
}

/// Whether the op makes use of that, which most of MLIR's rules do not expect.
fn has_loose_type(ir: &Ir, op: Op) -> bool {
    ir.result_type(op).rank() + indices(ir, op).len() != ir.operand_type(op, 0).rank()
}

/// The operand of a broadcast, or of a shape cast that only adds leading dimensions.
fn broadcast_source(ir: &Ir, vector: Value) -> Option<Value> {
    let Some(cast) = ir.made_by(vector, &SHAPE_CAST) else {
        return ir.made_by(vector, &BROADCAST).map(|broadcast| ir.operand(broadcast, 0));
    };
    ir.ty(vector).shape().ends_with(ir.operand_type(cast, 0).shape()).then(|| ir.operand(cast, 0))
}

/// Folds an op whose position is static in place.
fn read_from(rw: &mut Rewriter, op: Op, source: Value, indices: &[i64]) -> Option<Folded> {
    rw.set_operand(op, 0, source);
    set_position(rw, op, &to_mixed(indices));
    Some(Folded::InPlace)
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    match selected_elements(m, op, &source)? {
        Some(selected) => result_of(m, op, &source.elements()[selected]),
        None => poison_result(m, op),
    }
}
