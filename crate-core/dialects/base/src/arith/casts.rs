//! Conversions between number types.

use super::cast_kernels::{REINTERPRET, convert, scale_down, scale_up, to_float, to_int, truncate};
use super::flags::ROUNDING_ATTR;
use super::kernels::{SIGNED_RESIZE, UNSIGNED_RESIZE};
use super::{ELEMENTWISE, OPTIONAL_FASTMATH_ATTR, OVERFLOW_ATTR, cast_rules as rules, formulas};
use crate::common::formula::Formula;
use crate::common::kernel::Kernel;
use crate::common::leeway::Leeway;
use crate::prelude::*;

static INT_LIKE: Constraint =
    Constraint::new("a signless integer, or a vector or tensor of them", |ty| value_element(ty).is_signless_int());
static INDEX_CASTABLE: Constraint =
    Constraint::new("a signless integer or index, or a vector, tensor or ranked memref of them", |ty| {
        stored_element(ty).is_signless_int_or_index()
    });
static BITCASTABLE: Constraint =
    Constraint::new("a signless integer or float, or a vector, tensor or ranked memref of them", |ty| {
        stored_element(ty).is_signless_int() || stored_element(ty).is_float()
    });

fn stored_element(ty: Type) -> Type {
    if ty.is_ranked() { ty.element() } else { value_element(ty) }
}

const COMPUTES: &str = "Computes constants.";

static CAST: OpDef = ELEMENTWISE
    .traits(Traits::SAME_SHAPE.union(Traits::CAST))
    .verify(same_tensor_shape)
    .fold(COMPUTES, rules::fold_cast)
    .format("$in attr-dict `:` type($in) `to` type($out)");
static INT_TO_INT: OpDef = CAST.operands(&[one("in", &INT_LIKE)]).results(&[one("out", &INT_LIKE)]);
static FLOAT_TO_FLOAT: OpDef = CAST.operands(&[one("in", &FLOAT_LIKE)]).results(&[one("out", &FLOAT_LIKE)]);
static INT_TO_FLOAT: OpDef = INT_TO_INT.results(FLOAT_TO_FLOAT.results);
static FLOAT_TO_INT: OpDef = FLOAT_TO_FLOAT.results(INT_TO_INT.results);
static SCALING: OpDef =
    ELEMENTWISE.operands(&[one("in", &FLOAT_LIKE), one("scale", &FLOAT_LIKE)]).results(FLOAT_TO_FLOAT.results);
static INDEX_CASTING: OpDef =
    CAST.operands(&[one("in", &INDEX_CASTABLE)]).results(&[one("out", &INDEX_CASTABLE)]).verify(verify_index_cast);

static TRUNCATE: Kernel = Kernel::FromInt(truncate).with_terms(Formula::Unary(formulas::truncate));
static WIDEN: Kernel = Kernel::FromFloat(convert);
static NARROW: Kernel = Kernel::Loose(Leeway::Narrowing, &Kernel::FromFloat(convert));
static FROM_UNSIGNED: Kernel = Kernel::FromInt(|a, site| to_float(a, site, false));
static FROM_SIGNED: Kernel = Kernel::FromInt(|a, site| to_float(a, site, true));
static TO_UNSIGNED: Kernel = Kernel::FromFloat(|a, site| to_int(a, site, false));
static TO_SIGNED: Kernel = Kernel::FromFloat(|a, site| to_int(a, site, true));

const EXTENSION: &str = "Computes constants, and merges two such extensions.";

ops! {
    EXTUI = INT_TO_INT.named("arith.extui", "Widens an integer with zeros.")
        .verify(verify_wider)
        .interfaces(&[&UNSIGNED_RESIZE])
        .fold(EXTENSION, rules::fold_extension);
    EXTSI = INT_TO_INT.named("arith.extsi", "Widens an integer with its sign bit.")
        .verify(verify_wider)
        .interfaces(&[&SIGNED_RESIZE])
        .fold(EXTENSION, rules::fold_extension)
        .patterns(rules::EXTSI_PATTERNS);
    TRUNCI = INT_TO_INT.named("arith.trunci", "Drops the high bits of an integer.")
        .attrs(&[OVERFLOW_ATTR])
        .format("$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)")
        .verify(verify_narrower)
        .interfaces(&[&TRUNCATE])
        .fold("Computes constants, and skips an extension or truncation before it.", rules::fold_trunci)
        .patterns(rules::TRUNCI_PATTERNS);
    EXTF = FLOAT_TO_FLOAT.named("arith.extf", "Converts a float to a wider type.")
        .attrs(&[OPTIONAL_FASTMATH_ATTR])
        .format("$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")
        .verify(verify_wider)
        .interfaces(&[&WIDEN])
        .fold("Computes constants that lose nothing, and cancels a truncation under contract.", rules::fold_extf);
    TRUNCF = FLOAT_TO_FLOAT.named("arith.truncf", "Rounds a float to a narrower type.")
        .attrs(&[ROUNDING_ATTR, OPTIONAL_FASTMATH_ATTR])
        .format("$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")
        .verify(verify_narrower)
        .interfaces(&[&NARROW])
        .fold("Computes constants that lose nothing, and skips an extension before it.", rules::fold_truncf)
        .patterns(rules::TRUNCF_PATTERNS);
    SCALING_EXTF = SCALING.named("arith.scaling_extf", "Widens a float and multiplies it by a power of two.")
        .attrs(&[OPTIONAL_FASTMATH_ATTR])
        .format("$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)")
        .verify(verify_wider)
        .interfaces(&[&Kernel::General(scale_up)]);
    SCALING_TRUNCF = SCALING.named("arith.scaling_truncf", "Divides a float by a power of two and narrows it.")
        .attrs(&[ROUNDING_ATTR, OPTIONAL_FASTMATH_ATTR])
        .format(
            "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict \
             `:` type($in) `,` type($scale) `to` type($out)",
        )
        .verify(verify_narrower)
        .interfaces(&[&Kernel::General(scale_down)]);
    UITOFP = INT_TO_FLOAT.named("arith.uitofp", "Rounds an unsigned integer to a float.")
        .interfaces(&[&FROM_UNSIGNED]);
    SITOFP = INT_TO_FLOAT.named("arith.sitofp", "Rounds a signed integer to a float.")
        .interfaces(&[&FROM_SIGNED]);
    FPTOUI = FLOAT_TO_INT.named("arith.fptoui", "Rounds a float toward zero, to an unsigned integer.")
        .interfaces(&[&TO_UNSIGNED]);
    FPTOSI = FLOAT_TO_INT.named("arith.fptosi", "Rounds a float toward zero, to a signed integer.")
        .interfaces(&[&TO_SIGNED]);
    INDEX_CAST = INDEX_CASTING.named("arith.index_cast", "Converts between index and a signed integer.")
        .interfaces(&[&SIGNED_RESIZE])
        .patterns(rules::INDEX_CAST_PATTERNS);
    INDEX_CASTUI = INDEX_CASTING.named("arith.index_castui", "Converts between index and an unsigned integer.")
        .interfaces(&[&UNSIGNED_RESIZE])
        .patterns(rules::INDEX_CASTUI_PATTERNS);
    BITCAST = CAST.named("arith.bitcast", "Reads the same bits as another type.")
        .operands(&[one("in", &BITCASTABLE)])
        .results(&[one("out", &BITCASTABLE)])
        .verify(|ir, op| verify_elements(ir, op, "a type of the same width", |from, to| from.width() == to.width()))
        .interfaces(&[&REINTERPRET])
        .fold(COMPUTES, rules::fold_bitcast)
        .patterns(rules::BITCAST_PATTERNS);
}

fn same_tensor_shape(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    let is_unranked = |ty: Type| ty.is_tensor() && !ty.is_ranked();
    require!(!is_unranked(from) && !is_unranked(to), "cast-shape", "'{}' needs ranked tensors", ir.name(op));
    let sizes = |ty: Type| if ty.is_tensor() { ty.shape() } else { &[] };
    require!(sizes(from) == sizes(to), "cast-shape", "'{}' keeps the shape, but casts {from} to {to}", ir.name(op));
    require!(from.encoding() == to.encoding(), "cast-types", "'{}' cannot change a tensor's encoding", ir.name(op));
    Ok(())
}

fn verify_elements(ir: &Ir, op: Op, expected: &str, fits: fn(Type, Type) -> bool) -> Fallible {
    same_tensor_shape(ir, op)?;
    let from = ir.operand_type(op, 0).element();
    let to = ir.result_type(op).element();
    require!(fits(from, to), "cast-types", "'{}' must cast to {expected}, but casts {from} to {to}", ir.name(op));
    Ok(())
}

fn verify_wider(ir: &Ir, op: Op) -> Fallible {
    verify_elements(ir, op, "a wider type", |from, to| from.width() < to.width())
}

fn verify_narrower(ir: &Ir, op: Op) -> Fallible {
    verify_elements(ir, op, "a narrower type", |from, to| from.width() > to.width())
}

fn verify_index_cast(ir: &Ir, op: Op) -> Fallible {
    verify_elements(ir, op, "index from an integer, or back", |from, to| from.is_index() != to.is_index())
}
