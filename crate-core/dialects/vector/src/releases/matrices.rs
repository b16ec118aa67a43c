//! The ops on flattened matrices that MLIR 21 was the last to have. As in LLVM, a matrix is stored column by column.

use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Known, Machine};
use smallvec::smallvec;

use crate::combining::Combiner;
use crate::enums::CombiningKind;
use crate::rearrange::pick_elements;

static FLAT: Constraint = Constraint::new("a vector of numbers of rank 1", |ty| {
    ty.is_vector() && ty.rank() == 1 && ty.element().width().is_some()
});

static ON_MATRICES: OpDef = OpDef::FAMILY.results(&[one("res", &FLAT)]).pure().traits(Traits::SAME_ELEMENT_TYPE);

ops! {
    MATRIX_MULTIPLY = ON_MATRICES.named("vector.matrix_multiply", "Multiplies two flattened matrices.")
        .operands(&[one("lhs", &FLAT), one("rhs", &FLAT)])
        .attrs(&[attr("lhs_rows", &I32_ATTR), attr("lhs_columns", &I32_ATTR), attr("rhs_columns", &I32_ATTR)])
        .format("$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)")
        .semantics(&Semantics::new(multiply).precondition(factors_fit));

    FLAT_TRANSPOSE = ON_MATRICES.named("vector.flat_transpose", "Transposes a flattened matrix.")
        .operands(&[one("matrix", &FLAT)])
        .attrs(&[attr("rows", &I32_ATTR), attr("columns", &I32_ATTR)])
        .format("$matrix attr-dict `:` type($matrix) `->` type($res)")
        .semantics(&Semantics::new(transpose).precondition(matrix_fits));
}

fn side(ir: &Ir, op: Op, name: &str) -> i64 {
    ir.int_attr(op, name).unwrap_or(0)
}

/// MLIR's verifier leaves this to LLVM's.
fn require_matrix(ir: &Ir, op: Op, ty: Type, rows: &str, columns: &str) -> Fallible {
    let rows = side(ir, op, rows);
    let columns = side(ir, op, columns);
    let fits = rows > 0 && !ty.is_scalable() && ty.shape() == [rows * columns];
    require!(fits, "matrix-size", "{ty} does not hold a matrix of {rows} rows and {columns} columns");
    Ok(())
}

fn factors_fit(ir: &Ir, op: Op, _: &dyn Known) -> Fallible {
    require_matrix(ir, op, ir.operand_type(op, 0), "lhs_rows", "lhs_columns")?;
    require_matrix(ir, op, ir.operand_type(op, 1), "lhs_columns", "rhs_columns")?;
    require_matrix(ir, op, ir.result_type(op), "lhs_rows", "rhs_columns")
}

fn matrix_fits(ir: &Ir, op: Op, _: &dyn Known) -> Fallible {
    require_matrix(ir, op, ir.operand_type(op, 0), "rows", "columns")?;
    require_matrix(ir, op, ir.result_type(op), "columns", "rows")
}

fn multiply(m: &mut Machine, op: Op) -> Evaluated {
    let lhs = m.tensor(m.ir.operand(op, 0))?;
    let rhs = m.tensor(m.ir.operand(op, 1))?;
    let rows = side(m.ir, op, "lhs_rows");
    let depth = side(m.ir, op, "lhs_columns");
    let ty = m.ir.result_type(op);
    let sum = Combiner::new(CombiningKind::Add, ty.element())?.fusible();
    let product = Combiner::new(CombiningKind::Mul, ty.element())?.fusible();
    let result = m.generate(ty.shape(), &mut |m, index| {
        let row = index[0] % rows;
        let column = index[0] / rows;
        m.burn(depth as u64)?;
        (0..depth).try_fold(CombiningKind::Add.neutral(ty.element()), |total, k| {
            let term = product.combine(m, lhs.at(&[k * rows + row])?, rhs.at(&[column * depth + k])?)?;
            sum.combine(m, &total, &term)
        })
    })?;
    Ok(smallvec![result])
}

fn transpose(m: &mut Machine, op: Op) -> Evaluated {
    let rows = side(m.ir, op, "rows");
    let columns = side(m.ir, op, "columns");
    pick_elements(m, op, &|index| vec![index[0] % columns * rows + index[0] / columns])
}
