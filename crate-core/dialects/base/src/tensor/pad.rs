//! `tensor.pad`.

use crease_engine::ir::affine::AffineExpr;

use super::create::{verify_element_body, yielded_element};
use super::{YIELD, defects, dim, evaluate, pad_patterns, preconditions};
use crate::affine;
use crate::common::mixed::{self, DYNAMIC_INDEX_LIST};
use crate::common::preconditions::{ResultSizes, sized};
use crate::common::reify::ReifyShapes;
use crate::prelude::*;

ops! {
    PAD = OpDef::new("tensor.pad", "Surrounds a tensor with elements that its body computes.")
        .traits(Traits::ANY_ORDER)
        .operands(&[one("source", &RANKED_TENSOR), variadic("low", &INDEX), variadic("high", &INDEX)])
        .results(&[one("result", &RANKED_TENSOR)])
        .attrs(&[attr("static_low", &I64_LIST_ATTR), attr("static_high", &I64_LIST_ATTR), attr("nofold", &UNIT_ATTR).optional()])
        .regions(&[RegionDef::one_block("region")])
        .implicit_terminator(&YIELD)
        .pure()
        .interfaces(&[&ReifyShapes(reify), &ResultSizes(preconditions::padded_sizes)])
        .directives(&[&DYNAMIC_INDEX_LIST])
        .format("$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)
                 `high` `` custom<DynamicIndexList>($high, $static_high)
                 $region attr-dict `:` type($source) `to` type($result)")
        .result_names(&["padded"])
        .verify(verify)
        .verify_regions(verify_element_body)
        .extra_checks(&[ExtraCheck::Gap(&defects::PAD_UNCHECKED, verify_rest)])
        .fold("Drops a pad that keeps a static type.", |rw, op| {
            let ty = rw.result_type(op);
            (ty.has_static_shape() && ty == rw.operand_type(op, 0) && !rw.flag(op, "nofold")).then(|| rw.operand(op, 0).into())
        })
        .patterns(pad_patterns::PATTERNS)
        .semantics(&sized(evaluate::pad));
}

/// How much goes before and after each dimension.
pub struct Padding {
    pub low: Vec<Mixed>,
    pub high: Vec<Mixed>,
}

impl Padding {
    pub(super) fn as_written(ir: &Ir, pad: Op) -> Padding {
        Padding { low: mixed::list(ir, pad, "low", "static_low"), high: mixed::list(ir, pad, "high", "static_high") }
    }

    /// With constant operands made static.
    pub fn of(ir: &Ir, pad: Op) -> Padding {
        let mut padding = Padding::as_written(ir, pad);
        mixed::make_static(ir, &mut padding.low, |_| true);
        mixed::make_static(ir, &mut padding.high, |_| true);
        padding
    }

    /// The sizes of a shape once it is padded, as far as they are static.
    pub(super) fn padded(&self, shape: &[i64]) -> Vec<i64> {
        padded_shape(shape, &mixed::statics(&self.low), &mixed::statics(&self.high))
    }
}

pub(super) fn padded_shape(shape: &[i64], low: &[i64], high: &[i64]) -> Vec<i64> {
    let sum =
        |parts: [i64; 3]| if parts.contains(&DYNAMIC) { DYNAMIC } else { parts.into_iter().fold(0, i64::wrapping_add) };
    shape.iter().zip(low).zip(high).map(|((&size, &low), &high)| sum([size, low, high])).collect()
}

/// A pad whose region is yet to be filled.
pub fn pad(source: Value, padding: &Padding, ty: Type) -> Draft {
    PAD.draft().operand(source).mixed("static_low", &padding.low).mixed("static_high", &padding.high).result(ty)
}

/// The value that a pad fills in, if it is the same everywhere.
pub fn constant_padding_value(ir: &Ir, pad: Op) -> Option<Value> {
    let value = yielded_element(ir, pad);
    (ir.constant(value).is_some() || ir.defining_block(value) != Some(ir.body(pad))).then_some(value)
}

/// The sum of some indices, as a folded `affine.apply`.
pub(super) fn sum(rw: &mut Rewriter, terms: &[Mixed]) -> Mixed {
    mixed::note_poison_read(rw, terms);
    let total = (1..terms.len() as u32).map(AffineExpr::dim).fold(AffineExpr::dim(0), |total, term| total + term);
    affine::folded_apply(rw, total, terms)
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    let padding = Padding::as_written(ir, op);
    for (end, list) in [("low", &padding.low), ("high", &padding.high)] {
        require!(
            list.len() == source.rank(),
            "list-length",
            "'{end}' has {}, but {source} has rank {}",
            counted(list.len(), "item"),
            source.rank()
        );
        require!(
            !list.contains(&Value::MISSING.into()),
            "dynamic-count",
            "'{end}' lacks an operand for a dynamic item"
        );
    }
    let sizes = padding.padded(source.shape());
    let fits = |(&size, &declared): (&i64, &i64)| size == DYNAMIC || size == declared;
    require!(
        sizes.len() == result.rank() && sizes.iter().zip(result.shape()).all(fits),
        "pad-size",
        "padding {source} gives the shape {}, but the result is {result}",
        shape::describe(&sizes)
    );
    Ok(())
}

fn verify_rest(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    mixed::verify_list(ir, op, "low", "static_low", "low padding", from.rank())?;
    mixed::verify_list(ir, op, "high", "static_high", "high padding", from.rank())?;
    require!(
        from.element() == to.element(),
        "element-type",
        "a pad keeps the element type, but goes from {from} to {to}"
    );
    Ok(())
}

fn reify(rw: &mut Rewriter, op: Op) -> Option<Vec<Vec<Mixed>>> {
    let padding = Padding::of(rw, op);
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    let size = |(index, (&low, &high))| match ty.dim(index) {
        DYNAMIC => {
            let query = dim(rw, source, index);
            let size = rw.value_or_fold(query);
            sum(rw, &[size.into(), low, high])
        }
        size => Mixed::index(size),
    };
    Some(vec![padding.low.iter().zip(&padding.high).enumerate().map(size).collect()])
}
