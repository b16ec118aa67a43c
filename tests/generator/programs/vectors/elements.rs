//! Taking elements out of vectors, and putting them together.

use super::super::builder::{Builder, Value};
use super::super::tensors::Link;
use super::super::types::{Dim, Ty, list};
use super::{any_dim, any_dims, vector_or_scalar};

pub const LINKS: &[Link] =
    &[extract, extract, extract, insert, insert_into, overwrite, rebuild, shuffle, interleave, deinterleave, scalable];

/// One in each of these dimensions. Now and then it is -1, which is poison.
fn position(b: &mut Builder, dims: &[Dim]) -> String {
    let index = |dim: &Dim| {
        let size = if b.random.one_in(16) { -1 } else { b.random.between(0, dim.size - 1) };
        Dim { size, is_static: !b.random.one_in(5) }
    };
    let indices: Vec<_> = dims.iter().map(index).collect();
    b.mixed(&indices)
}

/// A position in a vector, and the type of what stands there.
fn place(b: &mut Builder, ty: &Ty) -> (String, Ty) {
    let depth = if b.random.one_in(10) { 0 } else { 1 + b.random.below(ty.dims.len()) };
    let (outer, inner) = ty.dims.split_at(depth.min(ty.dims.len()));
    (position(b, outer), vector_or_scalar(ty.element, inner.to_vec()))
}

pub fn extract(b: &mut Builder, from: &Value) -> Option<Value> {
    let (position, part) = place(b, &from.ty);
    Some(b.op(&format!("vector.extract {from}[{position}] : @T from {}", from.ty), &part))
}

fn insert(b: &mut Builder, into: &Value) -> Option<Value> {
    let (position, part) = place(b, &into.ty);
    let insert = |b: &mut Builder, into: &Value| {
        b.op_with(&format!("vector.insert $U, {into}[{position}] : @U into @T"), &into.ty, &[&part])
    };
    let whole = insert(b, into);
    Some(match b.random.below(6) {
        0 => insert(b, &whole),
        1 => b.op(&format!("vector.extract {whole}[{position}] : @T from {}", whole.ty), &part),
        _ => whole,
    })
}

fn insert_into(b: &mut Builder, part: &Value) -> Option<Value> {
    part.ty.dims.first()?;
    let depth = 1 + b.random.below(2);
    let outer = any_dims(b, depth);
    let position = position(b, &outer);
    let whole = part.ty.with_dims([&outer[..], &part.ty.dims].concat());
    Some(b.op(&format!("vector.insert {part}, $T[{position}] : {} into @T", part.ty), &whole))
}

/// Inserts each row, or nearly each, in any order.
fn overwrite(b: &mut Builder, into: &Value) -> Option<Value> {
    let (rows, inner) = into.ty.dims.split_first()?;
    let row = vector_or_scalar(into.ty.element, inner.to_vec());
    let mut whole = into.clone();
    for index in b.random.permutation(rows.size.min(6) as usize) {
        let index = if b.random.one_in(10) { b.random.between(-1, 0) } else { index as i64 };
        whole = b.op_with(&format!("vector.insert $U, {whole}[{index}] : @U into @T"), &into.ty, &[&row]);
    }
    Some(whole)
}

/// Takes a vector apart, and makes one of its elements, often in their order.
fn rebuild(b: &mut Builder, from: &Value) -> Option<Value> {
    let count = Dim::product(&from.ty.dims);
    if !count.is_static || count.size > 8 {
        return None;
    }
    let scalar = Ty::scalar(from.ty.element);
    let mut elements = if b.random.one_in(2) {
        b.results(&format!("vector.to_elements {}", from.typed()), &vec![scalar; count.size as usize])
    } else {
        let extract = |flat| format!("vector.extract {from}[{}] : @T from {}", unravel(flat, &from.ty.dims), from.ty);
        (0..count.size).map(|flat| b.op(&extract(flat), &scalar)).collect()
    };
    match b.random.below(4) {
        0 => elements = b.random.permutation(elements.len()).into_iter().map(|at| elements[at].clone()).collect(),
        1 => elements = elements.split_off(b.random.below(elements.len())),
        _ => {}
    }
    let keeps_shape = elements.len() as i64 == count.size && b.random.one_in(2);
    let ty = if keeps_shape { from.ty.clone() } else { from.ty.with_dims(vec![Dim::fixed(elements.len() as i64)]) };
    Some(b.op(&format!("vector.from_elements {} : @T", list(elements)), &ty))
}

/// The position of an element, from its number in row-major order.
fn unravel(flat: i64, dims: &[Dim]) -> String {
    list((0..dims.len()).map(|axis| flat / Dim::product(&dims[axis + 1..]).size % dims[axis].size))
}

fn shuffle(b: &mut Builder, first: &Value) -> Option<Value> {
    if !first.ty.is_static() {
        return None;
    }
    let with_rows =
        |rows| first.ty.with_dims([&[Dim::fixed(rows)], first.ty.dims.get(1..).unwrap_or_default()].concat());
    let rows = |ty: &Ty| ty.dims.first().map_or(1, |dim| dim.size);
    let is_alike = first.ty.dims.is_empty() || b.random.one_in(2);
    let other = if is_alike { first.ty.clone() } else { with_rows(b.random.between(1, 3)) };
    let own = rows(&first.ty);
    let all = own + rows(&other);
    let mut picks: Vec<_> = match b.random.below(5) {
        0 => (0..own).collect(),
        1 => (own..all).collect(),
        2 if is_alike => (0..own).flat_map(|row| [row, own + row]).collect(),
        _ => (0..b.random.between(1, 4)).map(|_| b.random.between(-1, all - 1)).collect(),
    };
    if b.random.one_in(8) {
        picks[0] = -1;
    }
    let ty = with_rows(picks.len() as i64);
    Some(b.op_with(&format!("vector.shuffle {first}, $U [{}] : {}, @U", list(picks), first.ty), &ty, &[&other]))
}

fn interleave(b: &mut Builder, first: &Value) -> Option<Value> {
    let mut dims = first.ty.dims.clone();
    let last = dims.pop().unwrap_or(Dim::fixed(1));
    dims.push(last.times(Dim::fixed(2)));
    Some(b.op_with(&format!("vector.interleave {first}, $U : @U -> @T"), &first.ty.with_dims(dims), &[&first.ty]))
}

fn deinterleave(b: &mut Builder, from: &Value) -> Option<Value> {
    let mut half = from.ty.clone();
    half.dims.last_mut().filter(|last| last.size % 2 == 0)?.size /= 2;
    let halves = b.results(&format!("vector.deinterleave {} -> {half}", from.typed()), &[half.clone(), half]);
    Some(b.random.pick(&halves))
}

/// Puts a 1-d vector into a scalable one, and may take a part out again.
fn scalable(b: &mut Builder, part: &Value) -> Option<Value> {
    let &[dim] = &part.ty.dims[..] else { return None };
    let parts = any_dim(b).size;
    let whole = part.ty.with_dims(vec![Dim::hidden(dim.size * parts)]);
    let starts = [b.random.between(0, parts) * dim.size, b.random.between(0, parts - 1) * dim.size];
    let insert = format!("vector.scalable.insert {part}, $T[{}] : {} into @T", starts[0], part.ty);
    let filled = b.op(&insert, &whole);
    if b.random.one_in(2) {
        return Some(filled);
    }
    Some(b.op(&format!("vector.scalable.extract {filled}[{}] : @T from {whole}", starts[1]), &part.ty))
}
