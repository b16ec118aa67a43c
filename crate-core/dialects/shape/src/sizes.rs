//! Arithmetic on sizes, and the ops that combine two sizes or two shapes alike.

use crease_base::common::evaluate::pass_on;
use crease_base::common::preconditions::claim_operand;
use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::eval::{Evaluated, Machine};

use crate::constants::defining_constant;
use crate::types::{GIVES_SIZE, SHAPE_OR_SIZE, SIZE, SIZE_OR_INDEX, is_shape, is_shape_or_extents, is_size};
use crate::types::{is_size_or_index, size_type};
use crate::{defects, evaluate, preconditions};

pub const BINARY_FORMAT: &str = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)";

static ANY_SHAPE_OR_SIZE: Constraint = Constraint::new("a shape, an extent tensor, a size or an index", |ty| {
    is_shape_or_extents(ty) || is_size_or_index(ty)
});

static ARITHMETIC: OpDef =
    GIVES_SIZE.operands(&[one("lhs", &SIZE_OR_INDEX), one("rhs", &SIZE_OR_INDEX)]).format(BINARY_FORMAT);

static EXTREMUM: OpDef = OpDef::FAMILY
    .operands(&[one("lhs", &SHAPE_OR_SIZE), one("rhs", &SHAPE_OR_SIZE)])
    .results(&[one("result", &SHAPE_OR_SIZE)])
    .pure()
    .traits(Traits::COMMUTATIVE)
    .format(BINARY_FORMAT)
    .infer(|ir, op| {
        let lhs = ir.operand_type(op, 0);
        Ok([if lhs == ir.operand_type(op, 1) { lhs } else { size_type() }][..].into())
    })
    .fold("Gives the operand, if both are the same.", |rw, op| {
        (rw.operand(op, 0) == rw.operand(op, 1)).then(|| rw.operand(op, 0).into())
    });

static CONVERSION: OpDef = OpDef::FAMILY
    .pure()
    .fold("Gives a constant the other type.", |rw, op| rw.operand_constant(op, 0).map(Folded::from));

ops! {
    ADD = ARITHMETIC.named("shape.add", "Adds two sizes.")
        .traits(Traits::COMMUTATIVE)
        .fold("Adds constants, drops the addition of an index 0, and passes poison on.", fold_add)
        .semantics(&Semantics::new(|m, op| evaluate::arithmetic(m, op, i64::wrapping_add)));

    MUL = ARITHMETIC.named("shape.mul", "Multiplies two sizes.")
        .traits(Traits::COMMUTATIVE)
        .fold("Multiplies constants.", |rw, op| {
            let [lhs, rhs] = constant_operands(rw, op)?;
            Some(Attr::index(lhs.wrapping_mul(rhs)).into())
        })
        .semantics(&Semantics::new(|m, op| evaluate::arithmetic(m, op, i64::wrapping_mul)));

    DIV = ARITHMETIC.named("shape.div", "Divides two sizes, and rounds down.")
        .fold("Divides constants.", fold_div)
        .semantics(&Semantics::new(divide).precondition(preconditions::can_divide));

    MAX = EXTREMUM.named("shape.max", "Gives the larger of two sizes, or of each two extents.")
        .semantics(&Semantics::new(|m, op| evaluate::extentwise(m, op, |lhs, rhs| Some(lhs.max(rhs)))));

    MIN = EXTREMUM.named("shape.min", "Gives the smaller of two sizes, or of each two extents.")
        .semantics(&Semantics::new(|m, op| evaluate::extentwise(m, op, |lhs, rhs| Some(lhs.min(rhs)))));

    MEET = OpDef::new("shape.meet", "Gives the size or shape that both operands are, and an error if they differ.")
        .operands(&[one("arg0", &ANY_SHAPE_OR_SIZE), one("arg1", &ANY_SHAPE_OR_SIZE)])
        .attrs(&[attr("error", &STRING_ATTR).optional()])
        .results(&[one("result", &ANY_SHAPE_OR_SIZE)])
        .traits(Traits::COMMUTATIVE)
        .format("$arg0 `,` $arg1 (`,` `error` `=` $error^)? attr-dict `:` type($arg0) `,` type($arg1) `->` type($result)")
        .infer(infer_meet)
        .fits_inferred(fits_meet)
        .extra_checks(&[ExtraCheck::Gap(&defects::MIXED_MEET, verify_same_kind)])
        .fold("Moves a constant operand to the right.", |rw, _| {
            // The trait does the moving, after this fold has given up.
            rw.may_break(&defects::MIXED_MEET);
            None
        })
        .semantics(&Semantics::new(|m, op| evaluate::extentwise(m, op, meet)).precondition(preconditions::can_meet));

    INDEX_TO_SIZE = CONVERSION.named("shape.index_to_size", "Makes a size of an index that is not negative.")
        .operands(&[one("arg", &INDEX)])
        .results(&[one("result", &SIZE)])
        .format("$arg attr-dict")
        .patterns(&[Pattern::new("SizeToIndexToSizeCanonicalization", "Cancels a conversion to an index and back.", |rw, op| {
            cancel(rw, op, &SIZE_TO_INDEX)
        })
        .benefit(2)])
        .semantics(&Semantics::new(make_size).precondition(preconditions::is_size).deduction(claim_operand));

    SIZE_TO_INDEX = CONVERSION.named("shape.size_to_index", "Makes an index of a size that is no error.")
        .operands(&[one("arg", &SIZE_OR_INDEX)])
        .results(&[one("result", &INDEX)])
        .traits(Traits::CAST)
        .format("$arg attr-dict `:` type($arg)")
        .patterns(&[Pattern::new("IndexToSizeToIndexCanonicalization", "Cancels a conversion to a size and back.", |rw, op| {
            cancel(rw, op, &INDEX_TO_SIZE)
        })
        .benefit(2)])
        .semantics(&Semantics::new(evaluate::join).deduction(claim_operand));
}

fn constant_operands(ir: &Ir, op: Op) -> Option<[i64; 2]> {
    Some([ir.constant_int(ir.operand(op, 0))?, ir.constant_int(ir.operand(op, 1))?])
}

fn fold_add(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    // MLIR's matcher of zero does not take a `!shape.size`.
    let rhs = rw.operand(op, 1);
    if rw.ty(rhs).is_index() && defining_constant(rw, rhs) == Some(Attr::index(0)) {
        return Some(rw.operand(op, 0).into());
    }
    if (0..2).any(|index| rw.operand_constant(op, index).is_some_and(ub::is_poison)) {
        return Some(ub::poison_attr().into());
    }
    let [lhs, rhs] = constant_operands(rw, op)?;
    Some(Attr::index(lhs.wrapping_add(rhs)).into())
}

/// The divisor must not be 0.
fn floor_div(lhs: i64, rhs: i64) -> i64 {
    let is_rounded_up = lhs.wrapping_rem(rhs) != 0 && (lhs < 0) != (rhs < 0);
    lhs.wrapping_div(rhs) - i64::from(is_rounded_up)
}

fn divide(m: &mut Machine, op: Op) -> Evaluated {
    evaluate::require_defined(m, op)?;
    evaluate::arithmetic(m, op, floor_div)
}

fn make_size(m: &mut Machine, op: Op) -> Evaluated {
    evaluate::require_defined(m, op)?;
    pass_on(m, op)
}

fn fold_div(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let [lhs, rhs] = constant_operands(rw, op)?;
    if rhs == 0 {
        return None;
    }
    // MLIR rounds down only if the truncated quotient is negative, which it is not between -1 and 0.
    let floor = floor_div(lhs, rhs);
    let stays_zero = floor == -1 && lhs.wrapping_div(rhs) == 0;
    let is_defined = rw.result_type(op).is_index();
    if stays_zero && !(is_defined && rw.avoids(&defects::DIV_ROUNDING)) {
        return Some(Attr::index(0).into());
    }
    Some(Attr::index(floor).into())
}

fn meet(lhs: i64, rhs: i64) -> Option<i64> {
    shape::sizes_are_compatible(lhs, rhs).then_some(if lhs == DYNAMIC { rhs } else { lhs })
}

fn verify_same_kind(ir: &Ir, op: Op) -> Fallible {
    let lhs = ir.operand_type(op, 0);
    let rhs = ir.operand_type(op, 1);
    require!(
        is_size_or_index(lhs) == is_size_or_index(rhs),
        "type-mismatch",
        "'shape.meet' takes two sizes or two shapes, but has {lhs} and {rhs}"
    );
    Ok(())
}

fn infer_meet(ir: &Ir, op: Op) -> Fallible<Types> {
    let lhs = ir.operand_type(op, 0);
    let rhs = ir.operand_type(op, 1);
    // MLIR takes a dynamic extent tensor on the right for the answer, before it looks at an index on the left.
    if rhs.shape() == [DYNAMIC] && (lhs.is_index() || lhs.is_tensor()) {
        return Ok([rhs][..].into());
    }
    verify_same_kind(ir, op)?;
    require!(
        shape::sizes_are_compatible(lhs.dim(0), rhs.dim(0)),
        "operand-shape",
        "{lhs} and {rhs} hold shapes of different ranks"
    );
    let prefers_left = is_shape(lhs) || is_size(lhs) || lhs.shape() == [DYNAMIC] && rhs.is_tensor();
    Ok([if prefers_left { lhs } else { rhs }][..].into())
}

fn fits_meet(declared: Type, inferred: Type) -> bool {
    is_size_or_index(declared) == is_size_or_index(inferred)
        && shape::sizes_are_compatible(declared.dim(0), inferred.dim(0))
}

fn cancel(rw: &mut Rewriter, op: Op, inverse: &OpDef) -> Match {
    let inner = rw.made_by(rw.operand(op, 0), inverse).ok_or("the operand is not the opposite conversion")?;
    rw.replace(op, &[rw.operand(inner, 0)]);
    Ok(())
}
