//! Asking for a memref's rank and sizes.

use crate::dialects::prelude::*;

static WITH_DIMENSIONS: Constraint =
    Constraint::new("a memref that is not of rank 0", |ty| ty.is_memref() && ty.ranked_shape() != Some(&[]));

ops! {
    DIM = OpDef::new("memref.dim", "Gives the size of one dimension.")
        .operands(&[one("source", &WITH_DIMENSIONS), one("index", &INDEX)])
        .results(&[one("result", &INDEX)])
        .known_effects()
        .format("attr-dict $source `,` $index `:` type($source)")
        .result_names(&["dim"])
        .fold("Gives a static size, or the operand that set a dynamic one, or else looks through a cast.", fold_dim);

    RANK = OpDef::new("memref.rank", "Gives the number of dimensions.")
        .operands(&[one("memref", &MEMREF)])
        .results(&[one("result", &INDEX)])
        .pure()
        .format("$memref attr-dict `:` type($memref)")
        .fold("Gives the rank that the type states.", |rw, op| {
            Some(Attr::index(rw.operand_type(op, 0).ranked_shape()?.len() as i64).into())
        });
}

fn fold_dim(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let dim = usize::try_from(rw.constant_int(rw.operand(op, 1))?).ok()?;
    match *rw.operand_type(op, 0).shape().get(dim)? {
        DYNAMIC => super::casts::fold_operand_casts(rw, op),
        size => Some(Attr::index(size).into()),
    }
}
