//! Building shapes from extents, taking them apart, and comparing them.

use crease_base::common::preconditions::claim_operand;
use crease_base::prelude::*;
use crease_engine::ir::sparse::densified;

use crate::constants::{CONST_SIZE, constant_position, folded_shapes, read_extents, read_number};
use crate::sizes::BINARY_FORMAT;
use crate::types::{GIVES_SIZE, SHAPE, SHAPE_OR_EXTENTS, SHAPE_OR_SIZE, SIZE_OR_INDEX, is_extent_tensor, is_size};
use crate::values::SHAPE_OF;
use crate::{defects, evaluate, preconditions};

static EXTENT_TENSOR: Constraint =
    Constraint::new("a 1-D tensor of index", is_extent_tensor).within(Type::is_ranked_tensor);
static INDEX_TENSOR: Constraint =
    Constraint::new("a tensor of index", |ty| ty.is_tensor() && ty.element().is_index()).within(Type::is_tensor);

static MEASURE: OpDef = GIVES_SIZE
    .operands(&[one("shape", &SHAPE_OR_EXTENTS)])
    .format("$shape attr-dict `:` type($shape) `->` type($result)");

/// An op that looks at any number of shapes, in any order.
pub static ON_SHAPES: OpDef = OpDef::FAMILY
    .operands(&[variadic("shapes", &SHAPE_OR_EXTENTS)])
    .traits(Traits::COMMUTATIVE)
    .format("$shapes attr-dict `:` type($shapes)");

/// An op that makes one shape of any number of them.
pub static COMBINES_SHAPES: OpDef = ON_SHAPES
    .results(&[one("result", &SHAPE_OR_EXTENTS)])
    .pure()
    .format("$shapes attr-dict `:` type($shapes) `->` type($result)");

ops! {
    FROM_EXTENTS = OpDef::new("shape.from_extents", "Makes a shape of its operands.")
        .operands(&[variadic("extents", &SIZE_OR_INDEX)])
        .results(&[one("shape", &SHAPE)])
        .pure()
        .format("$extents attr-dict `:` type($extents)")
        .fold("Makes a constant shape of constant extents.", fold_from_extents)
        .semantics(&Semantics::new(evaluate::join));

    FROM_EXTENT_TENSOR = OpDef::new("shape.from_extent_tensor", "Makes a shape of a tensor's elements.")
        .operands(&[one("input", &EXTENT_TENSOR)])
        .results(&[one("result", &SHAPE)])
        .pure()
        .format("$input attr-dict `:` type($input)")
        .semantics(&Semantics::new(evaluate::join).deduction(claim_operand));

    TO_EXTENT_TENSOR = OpDef::new("shape.to_extent_tensor", "Gives the extents of a shape that is no error, as a tensor.")
        .operands(&[one("input", &SHAPE_OR_EXTENTS)])
        .results(&[one("result", &INDEX_TENSOR)])
        .pure()
        .traits(Traits::CAST)
        .format("$input attr-dict `:` type($input) `->` type($result)")
        .fold("Makes a constant tensor of a constant shape.", |rw, op| {
            let extents = read_extents(rw, rw.operand_constant(op, 0)?)?;
            folded_shapes(rw, &[&extents])
        })
        .semantics(&Semantics::new(evaluate::join).deduction(claim_operand));

    RANK = MEASURE.named("shape.rank", "Gives the number of a shape's extents.")
        .results(&[one("rank", &SIZE_OR_INDEX)])
        .format("$shape attr-dict `:` type($shape) `->` type($rank)")
        .fold("Gives the rank of a constant shape.", |rw, op| {
            Some(Attr::index(rw.operand_constant(op, 0)?.as_dense()?.ty().element_count()?).into())
        })
        .patterns(&[Pattern::new("RankShapeOfCanonicalizationPattern", "Gives the rank of a ranked tensor's shape.", rank_of_tensor)])
        .semantics(&Semantics::new(|m, op| evaluate::measure(m, op, |extents| extents.len() as i64)).deduction(preconditions::claim_rank));

    NUM_ELEMENTS = MEASURE.named("shape.num_elements", "Multiplies the extents of a shape.")
        .fold("Multiplies the extents of a constant shape.", |rw, op| {
            Some(Attr::index(product(&read_extents(rw, rw.operand_constant(op, 0)?)?)).into())
        })
        .semantics(&Semantics::new(|m, op| evaluate::measure(m, op, product)));

    GET_EXTENT = GIVES_SIZE.named("shape.get_extent", "Gives one extent of a shape.")
        .operands(&[one("shape", &SHAPE_OR_EXTENTS), one("dim", &SIZE_OR_INDEX)])
        .results(&[one("extent", &SIZE_OR_INDEX)])
        .format("$shape `,` $dim attr-dict `:` type($shape) `,` type($dim) `->` type($extent)")
        .infer(|_, _| Ok([Type::index()][..].into()))
        .fold("Gives an extent of a constant shape.", fold_get_extent)
        .semantics(&evaluate::ONE_EXTENT);

    CONCAT = OpDef::new("shape.concat", "Joins the extents of two shapes.")
        .operands(&[one("lhs", &SHAPE_OR_EXTENTS), one("rhs", &SHAPE_OR_EXTENTS)])
        .results(&[one("result", &SHAPE_OR_EXTENTS)])
        .pure()
        .format(BINARY_FORMAT)
        .fold("Joins constant shapes.", fold_concat)
        .semantics(&Semantics::new(evaluate::join));

    SPLIT_AT = OpDef::new("shape.split_at", "Cuts a shape in two, at a position that counts from the end if it is negative.")
        .operands(&[one("operand", &SHAPE_OR_EXTENTS), one("index", &SIZE_OR_INDEX)])
        .results(&[one("head", &SHAPE_OR_EXTENTS), one("tail", &SHAPE_OR_EXTENTS)])
        .pure()
        .result_names(&["head", "tail"])
        .fold("Cuts a constant shape at a constant position.", fold_split_at)
        .semantics(&Semantics::new(evaluate::split_at).precondition(preconditions::can_split));

    ANY_OF = COMBINES_SHAPES.named("shape.any", "Gives any one of several shapes that are equal.")
        .operands(&[variadic("inputs", &SHAPE_OR_EXTENTS)])
        .format("$inputs attr-dict `:` type($inputs) `->` type($result)")
        .fold("Gives the last shape, if it is a constant.", fold_any)
        .semantics(&Semantics::new(evaluate::any));

    SHAPE_EQ = ON_SHAPES.named("shape.shape_eq", "Says whether shapes are all equal.")
        .results(&[one("result", &I1)])
        .pure()
        .fold("Compares constant shapes.", fold_shape_eq)
        .semantics(&Semantics::new(evaluate::shape_eq));

    DEBUG_PRINT = OpDef::new("shape.debug_print", "Prints a shape or size, and passes it on.")
        .operands(&[one("input", &SHAPE_OR_SIZE)])
        .results(&[one("output", &SHAPE_OR_SIZE)])
        .semantics(&Semantics::new(evaluate::debug_print));
}

fn product(extents: &[i64]) -> i64 {
    extents.iter().fold(1, |product, &extent| product.wrapping_mul(extent))
}

/// The two parts of a shape; `None` if the position is outside it.
pub fn split(extents: &[i64], position: i64) -> Option<[&[i64]; 2]> {
    let from_start = if position < 0 { position + extents.len() as i64 } else { position };
    extents.split_at_checked(usize::try_from(from_start).ok()?).map(<[_; 2]>::from)
}

/// `None` unless all operands are constants.
pub fn constant_operands(ir: &Ir, op: Op) -> Option<Vec<Attr>> {
    ir.operands(op).into_iter().map(|operand| ir.constant(operand)).collect()
}

/// MLIR's verifier lets some ops go without operands, and their folds then read one.
pub fn require_operand(rw: &mut Rewriter, op: Op) -> Option<()> {
    if rw.operand_count(op) == 0 {
        rw.undefined(&defects::NO_OPERANDS, "it reads an operand of an op that has none");
        return None;
    }
    Some(())
}

fn fold_from_extents(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let constants = constant_operands(rw, op)?;
    let extents: Option<Vec<_>> = constants.into_iter().map(|constant| read_number(rw, constant)).collect();
    folded_shapes(rw, &[&extents?])
}

fn rank_of_tensor(rw: &mut Rewriter, op: Op) -> Match {
    let shape_of = rw.made_by(rw.operand(op, 0), &SHAPE_OF).ok_or("the operand is not the shape of a value")?;
    let tensor = rw.operand_type(shape_of, 0);
    ensure!(tensor.is_ranked_tensor(), "the value is not a ranked tensor");
    let constant = if is_size(rw.result_type(op)) { &CONST_SIZE } else { &crease_base::arith::CONSTANT };
    rw.replace_with(op, constant.draft().attr("value", Attr::index(tensor.rank() as i64)));
    Ok(())
}

fn fold_get_extent(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let extents = rw.operand_constant(op, 0)?.as_dense()?;
    let position = constant_position(rw, rw.operand(op, 1))?;
    if position >= extents.ty().element_count()? {
        return None;
    }
    // MLIR checks only the upper bound. Of a splat it reads the one stored element, wherever it is asked.
    if position < 0 && !extents.is_splat() {
        rw.undefined(&defects::NEGATIVE_POSITION, "it reads before the first extent");
        return None;
    }
    if position < 0 && is_size(rw.result_type(op)) && rw.avoids(&defects::NEGATIVE_POSITION) {
        return None;
    }
    extents.element(position.max(0) as u64).map(Folded::from)
}

fn fold_concat(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let mut extents = Vec::new();
    for constant in constant_operands(rw, op)? {
        extents.append(&mut read_extents(rw, constant)?);
    }
    folded_shapes(rw, &[&extents])
}

fn fold_split_at(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let position = rw.operand_constant(op, 1)?;
    let extents = read_extents(rw, rw.operand_constant(op, 0)?)?;
    let parts = split(&extents, read_number(rw, position)?)?;
    folded_shapes(rw, &parts)
}

fn fold_any(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    require_operand(rw, op)?;
    // Constants end up last, since the op is commutative.
    let last = rw.constant(*rw.operands(op).last()?)?;
    rw.may_break(&defects::CONSTANT_TYPE);
    Some(last.into())
}

fn fold_shape_eq(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    require_operand(rw, op)?;
    let constants = constant_operands(rw, op)?;
    if constants.iter().all(|&constant| constant == constants[0]) {
        return Some(Attr::bool(true).into());
    }
    // MLIR compares the attributes, but a sparse literal or one with an encoding may hold the same extents.
    let extents = |&constant: &Attr| densified(rw.resource_literal(constant).unwrap_or(constant))?.to_i64s();
    let shapes: Option<Vec<_>> = constants.iter().map(extents).collect();
    let are_equal = shapes.is_some_and(|shapes| shapes.iter().all(|extents| *extents == shapes[0]));
    Some(Attr::bool(are_equal && rw.avoids(&defects::EQUAL_LITERALS)).into())
}
