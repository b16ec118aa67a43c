//! `linalg.softmax`.

use crease_base::common::destination::{self, DestinationStyle};
use crease_base::common::preconditions::{has_common_shape, require_same_shape};
use crease_base::memref;
use crease_base::prelude::*;

use super::{evaluate, preconditions};

pub static OUTPUT: DestinationStyle = DestinationStyle { inits: "output", absorbs_casts: true };

ops! {
    SOFTMAX = OpDef::new("linalg.softmax", "Scales the exponentials along one dimension so that they sum to 1.")
        .operands(&[one("input", &SHAPED), one("output", &SHAPED)])
        .results(&[variadic("result", &RANKED_TENSOR)])
        .attrs(&[attr("dimension", &I64_ATTR)])
        .interfaces(&[&OUTPUT])
        .effects(effects)
        .format(
            "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` \
             `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
        )
        .verify(verify)
        .verify_regions(destination::verify)
        .fold(memref::ABSORBS_CASTS, memref::fold_operand_casts)
        .semantics(
            &Semantics::new(evaluate::softmax)
                .precondition(has_common_shape)
                .deduction(preconditions::claim_init_shape),
        );
}

fn effects(ir: &Ir, op: Op) -> Vec<Effect> {
    let accesses = ir.operands(op).into_iter().zip([EffectKind::READ, EffectKind::READ | EffectKind::WRITE]);
    accesses
        .filter(|access| ir.ty(access.0).is_memref())
        .map(|(buffer, kind)| Effect { kind, on: Some(buffer) })
        .collect()
}

/// Checks that the first two operands have one element type.
pub fn verify_same_elements(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.operand_type(op, 1);
    require!(from.element() == to.element(), "element-type", "{from} and {to} must have the same element type");
    Ok(())
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    verify_same_elements(ir, op)?;
    let input = ir.operand_type(op, 0);
    require_same_shape(input.shape(), ir.operand_type(op, 1).shape(), "the operands")?;
    let dimension = ir.int_attr(op, "dimension").unwrap_or(0);
    require!((0..input.rank() as i64).contains(&dimension), "dimension", "{input} has no dimension {dimension}");
    Ok(())
}
