//! Giving the elements of a vector another shape, order or type.

use super::super::builder::{Builder, Value};
use super::super::tensors::{Link, picked};
use super::super::types::{self, Dim, Ty, list};
use super::{any_dim, any_dims, vector, vector_or_scalar};

pub const LINKS: &[Link] = &[
    broadcast,
    broadcast,
    shape_cast,
    shape_cast,
    transpose,
    transpose,
    bitcast,
    extract_slice,
    insert_slice,
    insert_into,
];

const UNIT: Dim = Dim { size: 1, is_static: true };

/// A type that can be broadcast to this one.
pub fn broadcast_source(b: &mut Builder, ty: &Ty) -> Ty {
    let kept = &ty.dims[b.random.below(ty.dims.len() + 1)..];
    let dims = kept.iter().map(|&dim| if b.random.one_in(3) { UNIT } else { dim }).collect();
    if b.random.one_in(4) { vector(ty.element, dims) } else { vector_or_scalar(ty.element, dims) }
}

pub fn broadcast(b: &mut Builder, from: &Value) -> Option<Value> {
    let added = b.random.below(3).min(4usize.saturating_sub(from.ty.dims.len()));
    let mut dims = any_dims(b, added);
    for &dim in &from.ty.dims {
        dims.push(if dim == UNIT && b.random.one_in(2) { any_dim(b) } else { dim });
    }
    Some(b.op(&format!("vector.broadcast {} to @T", from.typed()), &vector(from.ty.element, dims)))
}

fn shape_cast(b: &mut Builder, from: &Value) -> Option<Value> {
    let mut dims = from.ty.dims.clone();
    dims.retain(|&dim| dim != UNIT || b.random.one_in(3));
    match b.random.below(5) {
        0 => dims = picked(&dims, &b.random.permutation(dims.len())),
        1 if dims.len() > 1 => {
            let axis = b.random.below(dims.len() - 1);
            let next = dims.remove(axis + 1);
            dims[axis] = dims[axis].times(next);
        }
        2 => {
            if let Some(axis) = dims.iter().position(|dim| dim.size > 2 && dim.size % 2 == 0) {
                dims[axis].size /= 2;
                dims.insert(axis + b.random.below(2), Dim::fixed(2));
            }
        }
        _ => {}
    }
    for _ in 0..b.random.below(3) {
        dims.insert(b.random.below(dims.len() + 1), UNIT);
    }
    Some(b.op(&format!("vector.shape_cast {} to @T", from.typed()), &from.ty.with_dims(dims)))
}

pub fn transpose(b: &mut Builder, from: &Value) -> Option<Value> {
    let order = b.random.permutation(from.ty.dims.len());
    let ty = from.ty.with_dims(picked(&from.ty.dims, &order));
    Some(b.op(&format!("vector.transpose {from}, [{}] : {} to @T", list(order), from.ty), &ty))
}

fn bitcast(b: &mut Builder, from: &Value) -> Option<Value> {
    let mut ty = from.ty.of(b.random.pick(&["i8", "i16", "i32", "i64", "f16", "f32", "i1", "index"]));
    let width = i64::from(types::width(ty.element));
    let bits = ty.dims.last().map_or(1, |last| last.size) * i64::from(types::width(from.ty.element));
    match ty.dims.last_mut() {
        Some(last) if bits % width == 0 => last.size = bits / width,
        None if bits == width => {}
        _ => return None,
    }
    Some(b.op(&format!("vector.bitcast {} to @T", from.typed()), &ty))
}

/// Where a part starts in a dimension, and how long it is. A scalable dimension is taken whole.
struct Stretch {
    offset: i64,
    dim: Dim,
}

fn stretches(b: &mut Builder, dims: &[Dim]) -> Vec<Stretch> {
    let stretch = |&dim: &Dim| {
        if !dim.is_static || b.random.one_in(3) {
            return Stretch { offset: 0, dim };
        }
        let offset = b.random.between(0, dim.size - 1);
        Stretch { offset, dim: Dim::fixed(b.random.between(1, dim.size - offset)) }
    };
    dims.iter().map(stretch).collect()
}

fn ones(count: usize) -> String {
    list(vec![1; count])
}

fn extract_slice(b: &mut Builder, from: &Value) -> Option<Value> {
    let depth = 1 + b.random.below(from.ty.dims.len());
    let (sliced, whole) = from.ty.dims.split_at_checked(depth)?;
    let stretches = stretches(b, sliced);
    let offsets = list(stretches.iter().map(|stretch| stretch.offset));
    let sizes = list(stretches.iter().map(|stretch| stretch.dim.size));
    let ty = from.ty.with_dims(stretches.iter().map(|stretch| stretch.dim).chain(whole.iter().copied()).collect());
    let place = format!("{{offsets = [{offsets}], sizes = [{sizes}], strides = [{}]}}", ones(depth));
    Some(b.op(&format!("vector.extract_strided_slice {from} {place} : {} to @T", from.ty), &ty))
}

fn insertion(b: &mut Builder, part: &Value, into: &Value, offsets: &[i64]) -> Value {
    let place = format!("{{offsets = [{}], strides = [{}]}}", list(offsets), ones(part.ty.dims.len()));
    b.op(&format!("vector.insert_strided_slice {part}, {into} {place} : {} into @T", part.ty), &into.ty)
}

fn insert_slice(b: &mut Builder, into: &Value) -> Option<Value> {
    into.ty.dims.first()?;
    let stretches = stretches(b, &into.ty.dims);
    let dropped = b.random.below(stretches.len());
    let part = b.value(&into.ty.with_dims(stretches[dropped..].iter().map(|stretch| stretch.dim).collect()));
    Some(insertion(b, &part, into, &Vec::from_iter(stretches.iter().map(|stretch| stretch.offset))))
}

fn insert_into(b: &mut Builder, part: &Value) -> Option<Value> {
    part.ty.dims.first()?;
    let added = b.random.below(2);
    let mut dims = [vec![UNIT; added], part.ty.dims.clone()].concat();
    let mut offsets = Vec::new();
    for dim in &mut dims {
        let margin = if dim.is_static { b.random.between(0, 2) } else { 0 };
        dim.size += margin;
        offsets.push(b.random.between(0, margin));
    }
    let into = b.value(&part.ty.with_dims(dims));
    Some(insertion(b, part, &into, &offsets))
}
