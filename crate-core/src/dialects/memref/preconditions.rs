//! When the memref ops fault, and what is known of their results when they do not.

use super::{subview, views};
use crate::dialects::common::preconditions::*;
use crate::dialects::common::reassociation::group_sizes;
use crate::dialects::common::slices::{self, Slice};
use crate::dialects::prelude::*;
use crate::eval::{Claim, Deduction, Known, Precondition, byte_size, describe_bounds};

pub fn precondition(def: &OpDef) -> Option<Precondition> {
    Some(match def.name {
        "memref.load" | "memref.store" | "memref.atomic_rmw" | "memref.generic_atomic_rmw" => {
            |ir, op, known| indices_are_within(ir, op, known, "memref")
        }
        "memref.copy" => |ir, op, known| common_shape(ir, op, known).map(drop),
        "memref.dim" => dimension_exists,
        "memref.reshape" => |ir, op, known| reshaped_sizes(ir, op, known).map(drop),
        _ if shaper(def).is_some() => |ir, op, known| result_sizes(ir, op, known).map(drop),
        _ => return None,
    })
}

pub fn deduction(def: &OpDef) -> Option<Deduction> {
    Some(match def.name {
        "memref.cast" | "memref.memory_space_cast" | "memref.assume_alignment" | "memref.distinct_objects" => {
            |ir, op, _, result| Some(Claim::SameAs(ir.operand(op, ir.position(result))))
        }
        "memref.dim" => claim_size,
        "memref.rank" => claim_rank,
        "memref.extract_strided_metadata" => |ir, op, known, result| {
            let size = *known.sizes(ir.operand(op, 0)).get(ir.position(result).checked_sub(2)?)?;
            (size != DYNAMIC).then(|| Claim::range(size..=size))
        },
        _ if shaper(def).is_some() => |ir, op, known, _| result_sizes(ir, op, known).ok().map(Claim::shape),
        _ => return None,
    })
}

fn shaper(def: &OpDef) -> Option<Shaper> {
    Some(match def.name {
        "memref.alloc" | "memref.alloca" => |ir, op, known| given_sizes(ir, op, known, "dynamicSizes"),
        "memref.realloc" => |ir, op, known| given_sizes(ir, op, known, "dynamicResultSize"),
        "memref.view" => viewed_sizes,
        "memref.subview" => |ir, op, known| {
            let sizes = slice_sizes(ir, op, known, &known.sizes(ir.operand(op, 0)))?;
            let dropped = subview::verified_dropped_dims(ir, op);
            Ok(dropped.map_or_else(|| ir.result_type(op).shape().to_vec(), |dropped| slices::kept(&sizes, &dropped)))
        },
        "memref.reinterpret_cast" => |ir, op, known| checked_sizes(known, &Slice::of(ir, op).sizes),
        "memref.transpose" => |ir, op, known| Ok(group_sizes(&known.sizes(ir.operand(op, 0)), &views::order(ir, op))),
        "memref.expand_shape" => expanded_sizes,
        "memref.collapse_shape" => collapsed_sizes,
        _ => return None,
    })
}

pub(super) fn result_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    shaper(ir.def(op)).map_or_else(|| Ok(ir.result_type(op).shape().to_vec()), |shaper| shaper(ir, op, known))
}

fn viewed_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    let (sizes, shift) = (given_sizes(ir, op, known, "sizes")?, known.bounds(ir.operand(op, 1).into()));
    require!(*shift.end() >= 0, "negative-offset", "the shift cannot be negative, but is {}", describe_bounds(&shift));
    let length = shape::element_count(&sizes).zip(byte_size(ir.result_type(op).element()));
    let end = length.map_or(0, |(count, bytes)| count.saturating_mul(bytes)).saturating_add(*shift.start().max(&0));
    if let [whole @ 0..=i64::MAX] = known.sizes(ir.operand(op, 0))[..] {
        require!(end <= whole, "view-bounds", "the view needs {end} bytes or more, but the source has {whole}");
    }
    Ok(sizes)
}
