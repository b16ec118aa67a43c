//! The builtin dialect's ops. Its types and attributes are part of the IR.

pub mod conversion;
mod releases;
mod tablegen;

pub use releases::DLTI;

use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[&[&MODULE], OPS],
    unrealized_cast: Some(|value, ty| UNREALIZED_CAST.draft().group(&[value]).result(ty)),
    defects: &[&CAST_CYCLE],
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("builtin")
};

static CAST_CYCLE: Defect = Defect::new(
    "cast-cycle",
    "fold(builtin.unrealized_conversion_cast)",
    "In a graph region casts can feed each other. One is then replaced by its own result and erased, though it is still \
     used. The guard keeps it.",
    "%narrow = builtin.unrealized_conversion_cast %wide : i64 to i1
%wide = builtin.unrealized_conversion_cast %narrow : i1 to i64
cf.assert %narrow, \"keeps the casts alive\"",
);

ops! {
    UNREALIZED_CAST = OpDef::new(
        "builtin.unrealized_conversion_cast",
        "Stands for a conversion between types that a lowering has yet to work out.",
    )
    .operands(&[variadic("inputs", &ANY)])
    .results(&[variadic("outputs", &ANY)])
    .pure()
    .format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
    .verify(|ir, op| {
        require!(ir.result_count(op) > 0, "part-count", "a conversion cast needs at least 1 result");
        Ok(())
    })
    .fold("Drops a cast to the same types, or one that undoes the cast before it.", fold_cast)
    .semantics(&Semantics::new(conversion::evaluate).compile(conversion::compile).encoding(conversion::encode));
}

fn fold_cast(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let inputs = rw.operands(op);
    let wanted = rw.result_types(op);
    let originals = if rw.types(&inputs) == wanted {
        inputs
    } else {
        let earlier = rw.made_by(*inputs.first()?, &UNREALIZED_CAST)?;
        (rw.results(earlier) == inputs && rw.operand_types(earlier) == wanted).then(|| rw.operands(earlier))?
    };
    if originals.iter().any(|&value| rw.defining_op(value) == Some(op)) {
        rw.may_break(&CAST_CYCLE);
    }
    Some(Folded::all(originals))
}
