//! The casts between floats, quantized values and the integers that store them.

use crease_engine::eval::{Known, Static};

use super::scales::Granularity;
use super::{Uniform, evaluate, expressed_type_of, is_quantized, storage_type};
use crate::common::evaluate::pass_on;
use crate::common::preconditions::claim_operand_shape;
use crate::prelude::*;

/// The scalar of a scalar or tensor; a vector is not taken apart.
pub fn scalar_of(ty: Type) -> Type {
    if ty.is_tensor() { ty.element() } else { ty }
}

pub static FLOATS: Constraint = Constraint::new("a float, or a tensor of floats", |ty| scalar_of(ty).is_float());
pub static QUANTIZED: Constraint =
    Constraint::new("a quantized type, or a tensor of one", |ty| is_quantized(scalar_of(ty)));
pub static QUANTIZED_OR_STORED: Constraint =
    Constraint::new("a signless integer or quantized type, or a tensor of one", |ty| {
        scalar_of(ty).is_signless_int() || is_quantized(scalar_of(ty))
    });

static CONVERSION: OpDef = OpDef::FAMILY.pure().format("$input attr-dict `:` type($input) `to` type($result)");

ops! {
    DCAST = CONVERSION.named("quant.dcast", "Gives the floats that quantized values stand for.")
        .operands(&[one("input", &QUANTIZED)])
        .results(&[one("result", &FLOATS)])
        .verify(verify_expressed)
        .fold("Gives back the floats that were just quantized.", |rw, op| {
            let floats = rw.operand(rw.made_by(rw.operand(op, 0), &QCAST)?, 0);
            if rw.avoids(&ROUND_TRIP) { None } else { Some(floats.into()) }
        })
        .semantics(&Semantics::new(evaluate::dequantize).precondition(has_scales).deduction(claim_operand_shape));

    QCAST = CONVERSION.named("quant.qcast", "Quantizes floats.")
        .operands(&[one("input", &FLOATS)])
        .results(&[one("result", &QUANTIZED)])
        .verify(verify_expressed)
        .fold("Gives back the values of this type that were just dequantized.", |rw, op| undone(rw, op, &DCAST))
        .semantics(&Semantics::new(evaluate::quantize).precondition(has_scales).deduction(claim_operand_shape));

    SCAST = CONVERSION.named("quant.scast", "Reads quantized values as the integers that store them, or the reverse.")
        .operands(&[one("input", &QUANTIZED_OR_STORED)])
        .results(&[one("result", &QUANTIZED_OR_STORED)])
        .verify(verify_stored)
        .fold("Cancels two casts that end at the type they began with.", |rw, op| undone(rw, op, &SCAST))
        .semantics(&Semantics::new(pass_on).deduction(claim_operand_shape));
}

pub static ROUND_TRIP: Defect = Defect::new(
    "quant-round-trip",
    "fold(quant.dcast)",
    "Floats that are quantized and then dequantized are taken to be unchanged, so their rounding and clamping is lost. \
     The guard keeps both casts.",
    "func.func @f(%x: f32) -> f32 {
  %q = quant.qcast %x : f32 to !quant.uniform<i8:f32, 2.0>
  %r = quant.dcast %q : !quant.uniform<i8:f32, 2.0> to f32
  return %r : f32
}",
);

/// The types on the two sides of a cast.
struct Sides {
    quantized: Type,
    plain: Type,
}

impl Sides {
    fn of(ir: &Ir, op: Op) -> Sides {
        let input = ir.operand_type(op, 0);
        let result = ir.result_type(op);
        if is_quantized(input.element()) {
            Sides { quantized: input, plain: result }
        } else {
            Sides { quantized: result, plain: input }
        }
    }
}

fn undone(ir: &Ir, op: Op, inverse: &OpDef) -> Option<Folded> {
    let original = ir.operand(ir.made_by(ir.operand(op, 0), inverse)?, 0);
    (ir.ty(original) == ir.result_type(op)).then(|| original.into())
}

fn verify_expressed(ir: &Ir, op: Op) -> Fallible {
    let Sides { quantized, plain } = Sides::of(ir, op);
    let float = plain.element();
    let fits = expressed_type_of(quantized.element()) == Some(float);
    require!(fits, "element-type", "{} does not express {float}", quantized.element());
    verify_shapes(ir, op)
}

fn verify_stored(ir: &Ir, op: Op) -> Fallible {
    let Sides { quantized, plain } = Sides::of(ir, op);
    let has_one_of_each = is_quantized(quantized.element()) && plain.element().is_int();
    require!(has_one_of_each, "cast-types", "one side must be quantized, and the other must be of integers");
    let fits = storage_type(quantized.element()).and_then(Type::width) == plain.element().width();
    require!(fits, "element-type", "{} is not stored as {}", quantized.element(), plain.element());
    verify_shapes(ir, op)
}

fn verify_shapes(ir: &Ir, op: Op) -> Fallible {
    let Sides { quantized, plain } = Sides::of(ir, op);
    let is_alike = quantized.is_tensor() == plain.is_tensor() && quantized.ranked_shape() == plain.ranked_shape();
    require!(is_alike, "cast-shape", "{quantized} and {plain} must be both scalars, or tensors of the same shape");
    match Uniform::of(quantized.element()).map(|uniform| uniform.granularity) {
        Some(Granularity::Axis(_)) => require!(quantized.is_tensor(), "quant-layout", "only a tensor has an axis"),
        Some(Granularity::Blocks(_)) => {
            require!(quantized.is_ranked_tensor(), "quant-layout", "only a ranked tensor can be quantized in blocks");
        }
        _ => {}
    }
    has_scales(ir, op, &Static(ir))
}

/// Holds the scales of the quantized type to what is known of the input's shape.
fn has_scales(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let Some(uniform) = Uniform::of(Sides::of(ir, op).quantized.element()) else { return Ok(()) };
    let Some(sizes) = known.shape(ir.operand(op, 0)) else { return Ok(()) };
    let size_of = |axis: i64| {
        let lacking = || problem!("quant-layout", "the shape {} has no axis {axis}", shape::describe(&sizes));
        sizes.get(axis as usize).copied().ok_or_else(lacking)
    };
    let needed = match uniform.granularity {
        Granularity::Tensor => return Ok(()),
        Granularity::Axis(axis) => vec![size_of(axis)?],
        Granularity::Blocks(blocks) => {
            require!(!sizes.contains(&0), "quant-layout", "a tensor without elements has no blocks");
            let mut counts = vec![1; sizes.len()];
            for &[axis, block] in blocks.as_chunks().0 {
                let size = size_of(axis)?;
                let divides = size == DYNAMIC || size % block == 0;
                require!(divides, "quant-layout", "blocks of {block} do not divide axis {axis}, of size {size}");
                counts[axis as usize] = if size == DYNAMIC { DYNAMIC } else { size / block };
            }
            counts
        }
    };
    require!(
        shape::are_compatible(&needed, uniform.shape),
        "quant-scales",
        "the scales must have the shape {}, but have {}",
        shape::describe(&needed),
        shape::describe(uniform.shape)
    );
    Ok(())
}
