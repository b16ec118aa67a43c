//! Asking a value for its shape, and pairing a value with a shape.

use crease_base::prelude::*;
use crease_base::{arith, tensor};

use crate::constants::{const_shape, constant_position};
use crate::types::{SHAPE_OR_EXTENTS, SIZE_OR_INDEX, VALUE_SHAPE, extent_tensor_type, is_shape, is_size_or_index};
use crate::types::{is_value_shape, shape_type, verify_error_fits};
use crate::{defects, evaluate, preconditions};

static HAS_SHAPE: Constraint =
    Constraint::new("a tensor, memref, vector or !shape.value_shape", |ty| ty.is_shaped() || is_value_shape(ty));
static HOLDS_EXTENTS: Constraint = Constraint::new("a 1-D tensor of integers, or !shape.value_shape", |ty| {
    ty.is_tensor() && ty.rank() == 1 && ty.element().is_int_or_index() || is_value_shape(ty)
});
static ANY_SHAPED: Constraint = Constraint::of_class("a tensor, memref or vector", Type::is_shaped);

static GIVES_SHAPE: OpDef = OpDef::FAMILY
    .results(&[one("result", &SHAPE_OR_EXTENTS)])
    .pure()
    .format("$arg attr-dict `:` type($arg) `->` type($result)");

ops! {
    SHAPE_OF = GIVES_SHAPE.named("shape.shape_of", "Gives the shape of a value.")
        .operands(&[one("arg", &HAS_SHAPE)])
        .infer(infer_shape_of)
        .fits_inferred(|declared, inferred| shape::sizes_are_compatible(declared.dim(0), inferred.dim(0)))
        .verify(verify_error_fits)
        .patterns(&[
            Pattern::new("ShapeOfFromReshape", "Gives the shape that a tensor was reshaped to.", of_reshape),
            Pattern::new("ShapeOfOpToConstShapeOp", "Makes a constant of a static shape.", to_constant),
        ])
        .semantics(&Semantics::new(evaluate::shape_of).deduction(preconditions::claim_shape_of));

    DIM = OpDef::new("shape.dim", "Gives one extent of a value's shape.")
        .operands(&[one("value", &ANY_SHAPED), one("index", &SIZE_OR_INDEX)])
        .results(&[one("extent", &SIZE_OR_INDEX)])
        .pure()
        .format("$value `,` $index attr-dict `:` type($value) `,` type($index) `->` type($extent)")
        .infer(|ir, op| Ok([ir.operand_type(op, 1)][..].into()))
        .fits_inferred(|declared, _| is_size_or_index(declared))
        .fold("Gives an extent that is static.", fold_dim)
        .semantics(&evaluate::ONE_EXTENT);

    VALUE_AS_SHAPE = GIVES_SHAPE.named("shape.value_as_shape", "Makes a shape of a value's elements, or an error if they are no extents.")
        .operands(&[one("arg", &HOLDS_EXTENTS)])
        .semantics(&Semantics::new(evaluate::value_as_shape));

    WITH_SHAPE = OpDef::new("shape.with_shape", "Pairs a value with its shape, or gives an error if it has another.")
        .operands(&[one("operand", &HAS_SHAPE), one("shape", &SHAPE_OR_EXTENTS)])
        .results(&[one("result", &VALUE_SHAPE)])
        .pure()
        .format("$operand `,` $shape attr-dict `:` type($operand) `,` type($shape)")
        .semantics(&Semantics::new(evaluate::with_shape));

    VALUE_OF = OpDef::new("shape.value_of", "Gives the value of a pair that is no error.")
        .operands(&[one("arg", &VALUE_SHAPE)])
        .results(&[one("result", &ANY_SHAPED)])
        .pure()
        .format("$arg attr-dict `:` type($result)")
        .semantics(&Semantics::new(evaluate::value_of));
}

pub const FOR_CASTS: ExternalPatterns = ExternalPatterns {
    to: |def| def == &tensor::CAST,
    rank: 0,
    patterns: &[Pattern::new(
        "ShapeOfCastExtentTensor",
        "Has 'shape.shape_of' give the type that its result is cast to.",
        absorb_cast,
    )],
};

pub const FOR_EXTRACT: ExternalPatterns = ExternalPatterns {
    to: |def| def == &tensor::EXTRACT,
    rank: 0,
    patterns: &[Pattern::new(
        "ExtractFromShapeOfExtentTensor",
        "Asks a tensor for one size, in place of reading it from the tensor's shape.",
        extract_to_dim,
    )
    .benefit(2)],
};

fn infer_shape_of(ir: &Ir, op: Op) -> Fallible<Types> {
    let ty = ir.operand_type(op, 0);
    let rank = ty.ranked_shape().map_or(DYNAMIC, |sizes| sizes.len() as i64);
    Ok([if is_value_shape(ty) { shape_type() } else { extent_tensor_type(rank) }][..].into())
}

fn fold_dim(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let ty = rw.operand_type(op, 0);
    let position = usize::try_from(constant_position(rw, rw.operand(op, 1))?).ok()?;
    let is_scalable = ty.scalable_dims().get(position) == Some(&true);
    if ty.dim(position) == DYNAMIC || is_scalable && rw.avoids(&defects::SCALABLE_EXTENT) {
        return None;
    }
    Some(Attr::index(ty.dim(position)).into())
}

fn of_reshape(rw: &mut Rewriter, op: Op) -> Match {
    let reshape = rw.made_by(rw.operand(op, 0), &tensor::RESHAPE).ok_or("the value is not a reshape")?;
    let ty = rw.result_type(op);
    ensure!(ty.is_tensor(), "the result is not an extent tensor");
    let given = rw.named(reshape, "shape");
    rw.may_break(&defects::RESHAPE_EXTENTS);
    let extents = if rw.ty(given).element().is_index() {
        tensor::cast_if_needed(rw, given, ty)
    } else {
        rw.value(arith::INDEX_CAST.draft().operand(given).result(ty))
    };
    rw.replace(op, &[extents]);
    Ok(())
}

fn to_constant(rw: &mut Rewriter, op: Op) -> Match {
    let ty = rw.operand_type(op, 0);
    ensure!(ty.has_static_shape(), "the value has no static shape");
    ensure!(!ty.is_scalable() || !rw.avoids(&defects::SCALABLE_EXTENT), "the shape depends on vscale");
    let mut constant = const_shape(ty.shape());
    // MLIR always makes an extent tensor, and gets from there to any other type by `tensor.cast`.
    if is_shape(rw.result_type(op)) {
        rw.may_break(&defects::CAST_TO_SHAPE);
        if rw.guards(&defects::CAST_TO_SHAPE) {
            constant = constant.result(shape_type());
        }
    }
    let constant = rw.value(constant);
    tensor::replace_with_casts(rw, op, &[constant]);
    Ok(())
}

fn absorb_cast(rw: &mut Rewriter, op: Op) -> Match {
    let ty = rw.result_type(op);
    ensure!(ty.rank() == 1, "the result is not a 1-D tensor");
    let shape_of = rw.made_by(rw.operand(op, 0), &SHAPE_OF).ok_or("the source is not the shape of a value")?;
    let tensor = rw.operand(shape_of, 0);
    ensure!(rw.ty(tensor).is_ranked_tensor(), "the value is not a ranked tensor");
    ensure!(shape::sizes_are_compatible(ty.dim(0), rw.ty(tensor).rank() as i64), "the cast is to another rank");
    rw.replace_with(op, SHAPE_OF.draft().operand(tensor).result(ty));
    Ok(())
}

fn extract_to_dim(rw: &mut Rewriter, op: Op) -> Match {
    let shape_of = rw.made_by(rw.operand(op, 0), &SHAPE_OF).ok_or("the tensor is not the shape of a value")?;
    rw.may_break(&defects::EXTRACT_TO_DIM);
    rw.fuse_locations(op, &[rw.result(shape_of)]);
    rw.replace_with(op, tensor::DIM.draft().operands([rw.operand(shape_of, 0), rw.operand(op, 1)]));
    Ok(())
}
