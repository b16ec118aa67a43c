//! `vector.scan`.

use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine, each_index, fault, unsupported};
use smallvec::smallvec;

use crate::combining::{Combiner, verify_kind};
use crate::constraints::{VECTOR, VECTOR_WITH_DIMENSIONS};
use crate::enums::KIND_ATTR;

ops! {
    SCAN = OpDef::new("vector.scan", "Gives the running totals along one dimension of a vector, and the last of them.")
        .operands(&[one("source", &VECTOR_WITH_DIMENSIONS), one("initial_value", &VECTOR)])
        .results(&[one("dest", &VECTOR_WITH_DIMENSIONS), one("accumulated_value", &VECTOR)])
        .attrs(&[KIND_ATTR, attr("reduction_dim", &I64_ATTR), attr("inclusive", &BOOL_ATTR)])
        .ties(&[Tie::Same(&["source", "dest"]), Tie::Same(&["initial_value", "accumulated_value"])])
        .pure()
        .format("$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)")
        .result_names(&["dest", "accumulated_value"])
        .verify(verify)
        .semantics(&Semantics::new(evaluate));
}

/// `None` if the source has no such dimension.
fn scanned_dim(ir: &Ir, op: Op) -> Option<usize> {
    usize::try_from(ir.int_attr(op, "reduction_dim")?).ok().filter(|&dim| dim < ir.operand_type(op, 0).rank())
}

fn without(items: &[i64], dim: usize) -> Vec<i64> {
    items.iter().enumerate().filter(|&(index, _)| index != dim).map(|(_, &item)| item).collect()
}

/// MLIR compares neither the element types of the two operands, nor which of their dimensions are scalable.
fn verify(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let initial = ir.operand_type(op, 1);
    let dim =
        scanned_dim(ir, op).ok_or_else(|| problem!("dimension", "'reduction_dim' is no dimension of {source}"))?;
    let expected = without(source.shape(), dim);
    require!(
        initial.shape() == expected,
        "shape",
        "the initial value of a scan of {source} along dimension {dim} must have the shape {}, but is {initial}",
        shape::describe(&expected)
    );
    verify_kind(ir, op, source.element())
}

/// As MLIR's lowering has it: an inclusive scan starts from the first element, and never reads the initial value.
fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let dim = scanned_dim(ir, op).ok_or_else(|| unsupported("the source has no such dimension"))?;
    if ir.operand_type(op, 0).element() != ir.operand_type(op, 1).element() {
        return Err(unsupported("the initial value has another element type than the source"));
    }
    let combiner = Combiner::of(m, op)?;
    let is_inclusive = ir.flag(op, "inclusive");
    let mut scanned = m.copy_of(ir.operand(op, 0))?;
    let mut totals = m.copy_of(ir.operand(op, 1))?;
    if totals.shape != without(&scanned.shape, dim) {
        return Err(fault("the initial value does not have the shape of a slice of the source"));
    }
    let source = m.tensor(ir.operand(op, 0))?;
    let combiner = combiner.in_any_order(source.elements().len() / totals.elements().len().max(1));
    each_index(&source.shape, &mut |index| {
        let total = totals.at_mut(&without(index, dim))?;
        if index[dim] > 0 {
            let mut taken = index.to_vec();
            taken[dim] -= i64::from(!is_inclusive);
            *total = combiner.combine(m, total, source.at(&taken)?)?;
        } else if is_inclusive {
            *total = source.at(index)?.clone();
        }
        scanned.at_mut(index).map(|element| *element = total.clone())
    })?;
    Ok(smallvec![scanned.into(), totals.into()])
}
