//! Chains of vector ops. A dimension of a vector that is not static is scalable.

mod arithmetic;
mod elements;
mod layout;
mod memory;

use super::builder::{Builder, Value};
use super::tensors::Link;
use super::types::{Dim, Kind, Ty, list};

/// Larger vectors make programs that nobody can read, and runs that take long.
const MOST_ELEMENTS: i64 = 96;

pub fn program(b: &mut Builder) {
    b.budget /= 2;
    let element = b.random.pick(&["f32", "f32", "i32", "i32", "i8", "i1", "i1", "index", "f16", "i64"]);
    let ty = any_type(b, element);
    let mut value = b.value(&ty);
    // Most rules are about two ops of one family, or about the shuffling of elements that any op gave.
    let shuffling = [elements::LINKS, layout::LINKS].concat();
    let links = match b.random.below(6) {
        0 => elements::LINKS.to_vec(),
        1 => layout::LINKS.to_vec(),
        2 => shuffling,
        3 => [memory::LINKS, memory::LINKS, &[layout::broadcast, layout::transpose, elements::extract]].concat(),
        4 => [arithmetic::LINKS, arithmetic::LINKS, layout::LINKS].concat(),
        _ => [&shuffling, memory::LINKS, arithmetic::LINKS].concat(),
    };
    for _ in 0..2 + b.random.below(3) {
        let link: Link = if value.ty.kind == Kind::Scalar { layout::broadcast } else { b.random.favourite(&links) };
        let is_small = Dim::product(&value.ty.dims).size <= MOST_ELEMENTS;
        if is_small && let Some(next) = link(b, &value) {
            // A second use keeps some patterns from applying.
            if b.random.one_in(8) {
                b.keep(value);
            }
            value = next;
        }
    }
    if b.random.one_in(20) {
        b.line(&format!("vector.print {}", value.typed()));
    }
    b.keep(value);
}

fn vector(element: &'static str, dims: Vec<Dim>) -> Ty {
    Ty { kind: Kind::Vector, dims, ..Ty::scalar(element) }
}

/// A scalar if there are no dimensions.
fn vector_or_scalar(element: &'static str, dims: Vec<Dim>) -> Ty {
    if dims.is_empty() { Ty::scalar(element) } else { vector(element, dims) }
}

fn any_dim(b: &mut Builder) -> Dim {
    let may_scale = b.random.favourite(&[true, false, false, false, false, false, false, false, false]);
    Dim { size: b.random.pick(&[1, 1, 1, 2, 2, 2, 3, 4]), is_static: !(may_scale && b.random.one_in(2)) }
}

fn any_dims(b: &mut Builder, count: usize) -> Vec<Dim> {
    (0..count).map(|_| any_dim(b)).collect()
}

fn any_type(b: &mut Builder, element: &'static str) -> Ty {
    let rank = b.random.pick(&[0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3]);
    vector(element, any_dims(b, rank))
}

/// A vector that is made from scalars, from memory, or from a vector of another shape.
pub fn value(b: &mut Builder, ty: &Ty) -> Value {
    let count = Dim::product(&ty.dims);
    match b.random.below(8) {
        0..5 if ty.element == "i1" => mask(b, ty),
        0..3 if ty.element == "index" && ty.dims.len() == 1 => b.op("vector.step : @T", ty),
        0 | 1 => b.op("vector.broadcast $E : @E to @T", ty),
        2 | 3 if count.is_static && count.size <= 8 => {
            b.op(&format!("vector.from_elements {} : @T", list((0..count.size).map(|_| "$E"))), ty)
        }
        4 => b.op_with("vector.shape_cast $U : @U to @T", ty, &[&ty.with_dims(vec![count])]),
        5 => memory::read_anything(b, ty),
        _ => {
            let source = layout::broadcast_source(b, ty);
            b.op_with("vector.broadcast $U : @U to @T", ty, &[&source])
        }
    }
}

/// A mask of that shape, which is often all true or all false, though that may take a fold to see.
fn mask(b: &mut Builder, like: &Ty) -> Value {
    let ty = like.of("i1");
    // The mask of a 0-d vector has one bound.
    let dims = if ty.dims.is_empty() { vec![Dim::fixed(1)] } else { ty.dims.clone() };
    let is_full = b.random.one_in(3);
    let mut bound = |dim: &Dim| match dim.is_static {
        _ if is_full => dim.size,
        true => b.random.between(0, dim.size),
        false => b.random.pick(&[0, dim.size, dim.size]),
    };
    let mut bounds: Vec<_> = dims.iter().map(&mut bound).collect();
    match b.random.below(8) {
        0 => b.constant(&ty),
        1 => b.argument(&ty),
        2..5 => {
            if bounds.contains(&0) {
                bounds.fill(0);
            }
            b.op(&format!("vector.constant_mask [{}] : @T", list(bounds)), &ty)
        }
        _ => {
            let operands: Vec<_> = dims.iter().zip(bounds).map(|(dim, bound)| mask_bound(b, *dim, bound)).collect();
            b.op(&format!("vector.create_mask {} : @T", list(operands)), &ty)
        }
    }
}

fn mask_bound(b: &mut Builder, dim: Dim, bound: i64) -> Value {
    let bound = b.index(bound);
    if dim.is_static || b.random.one_in(3) {
        return bound;
    }
    let vscale = b.op("vector.vscale", &bound.ty);
    b.op(&format!("arith.muli {vscale}, {bound} : index"), &bound.ty)
}

/// Writes an op, now and then inside a `vector.mask` that has the shape of `lanes`. The op is not a template.
fn maybe_masked(b: &mut Builder, op: &str, lanes: &Ty, results: &[Ty]) -> Vec<Value> {
    if lanes.dims.is_empty() || !b.random.one_in(3) {
        return b.results(op, results);
    }
    let mask = mask(b, lanes);
    let arrow = if results.is_empty() { String::new() } else { format!(" -> {}", list(results)) };
    b.results(&format!("vector.mask {mask} {{ {op} }} : {}{arrow}", mask.ty), results)
}
