//! Chains of views of a buffer, and the ops that read, write and measure them.

use super::builder::{Builder, Value};
use super::tensors::{self, Link, Slice, picked};
use super::types::{self, Dim, Kind, Ty, list};

const LINKS: &[Link] = &[subview, subview, collapse, expand, reinterpret, transpose];

pub fn program(b: &mut Builder) {
    b.budget /= 3;
    let ty = Ty::shaped(Kind::Memref, types::any_element(&mut b.random), &mut b.random);
    let buffer = buffer(b, &ty);
    let view = tensors::linked(b, buffer, LINKS, cast);
    for _ in 0..1 + b.random.below(2) {
        access(b, &view);
    }
}

pub fn buffer(b: &mut Builder, ty: &Ty) -> Value {
    let template = match b.random.below(6) {
        0 | 1 => format!("memref.`alloc|alloca`({}) : @T", b.dynamic_sizes(ty)),
        2 => format!("memref.view $U[{}][{}] : @U to @T", b.index(0), b.dynamic_sizes(ty)),
        _ => return b.argument(ty),
    };
    b.op_with(&template, ty, &[&ty.of("i8").with_dims(vec![Dim::fixed(256)])])
}

pub fn access(b: &mut Builder, view: &Value) {
    let ty = &view.ty;
    let template = match b.random.below(8) {
        0 => {
            let size = tensors::dim(b, view);
            return b.keep(size);
        }
        1 if ty.is_ranked => return metadata(b, view).into_iter().skip(1).for_each(|fact| b.keep(fact)),
        2 | 3 if ty.is_ranked => {
            let subscripts = b.subscripts(ty);
            let element = b.op(&format!("memref.load {view}[{subscripts}] : {ty}"), &Ty::scalar(ty.element));
            return b.keep(element);
        }
        4 if ty.is_ranked => format!("memref.store $E, {view}[{}] : @T", b.subscripts(ty)),
        5 => {
            let other = b.argument(&ty.with_dims(ty.dims.clone()));
            let other = cast(b, &other);
            let (from, to) = if b.random.one_in(2) { (view, &other) } else { (&other, view) };
            format!("memref.copy {from}, {to} : {} to {}", from.ty, to.ty)
        }
        _ => return b.keep(view.clone()),
    };
    b.statement(&template, ty);
}

/// The base buffer, the offset, the sizes and the strides.
pub fn metadata(b: &mut Builder, view: &Value) -> Vec<Value> {
    let index = Ty::scalar("index");
    let types = [vec![view.ty.with_dims(Vec::new())], vec![index; 1 + 2 * view.ty.dims.len()]].concat();
    b.results(&format!("memref.extract_strided_metadata {} -> {}", view.typed(), list(&types)), &types)
}

pub fn layout(ty: &Ty) -> (Vec<Dim>, Dim) {
    let dense = || (1..=ty.dims.len()).map(|inner| Dim::product(&ty.dims[inner..])).collect();
    ty.layout.clone().unwrap_or_else(|| (dense(), Dim::fixed(0)))
}

pub fn cast(b: &mut Builder, from: &Value) -> Value {
    let mut ty = from.ty.recast(&mut b.random);
    if ty.layout.is_some() || b.random.one_in(3) {
        let (strides, offset) = layout(&from.ty);
        ty.layout =
            Some((strides.iter().map(|stride| stride.recast(&mut b.random)).collect(), offset.recast(&mut b.random)));
    }
    b.op(&format!("memref.cast {} to @T", from.typed()), &ty)
}

fn subview(b: &mut Builder, from: &Value) -> Option<Value> {
    let (slice, (strides, offset)) = (Slice::within(b, &from.ty), layout(&from.ty));
    let shifts = strides.iter().zip(&slice.offsets).filter(|shift| *shift.1 != Dim::fixed(0));
    let offset = shifts.fold(offset, |sum, (stride, &by)| sum.plus(stride.times(by)));
    let strides: Vec<_> = strides.iter().zip(&slice.strides).map(|(stride, &by)| stride.times(by)).collect();
    let (ty, place) =
        (Ty { layout: Some((picked(&strides, &slice.kept), offset)), ..slice.ty(&from.ty) }, slice.text(b));
    Some(b.op(&format!("memref.subview {from}{place} : {} to @T", from.ty), &ty))
}

fn collapse(b: &mut Builder, from: &Value) -> Option<Value> {
    let joined = tensors::joined(b, &from.ty)?;
    let layout = from.ty.layout.as_ref().map(|(strides, offset)| {
        let mut strides = strides.iter().copied();
        (joined.iter().filter_map(|group| strides.nth(group.len() - 1)).collect(), *offset)
    });
    Some(tensors::collapsed(b, from, &joined, layout))
}

fn expand(b: &mut Builder, from: &Value) -> Option<Value> {
    let factors = tensors::factored(b, &from.ty);
    let layout = from.ty.layout.as_ref().map(|(strides, offset)| {
        let spread = |(group, stride): (&Vec<Dim>, &Dim)| {
            (1..=group.len()).map(|inner| stride.times(Dim::product(&group[inner..]))).collect::<Vec<_>>()
        };
        (factors.iter().zip(strides).flat_map(spread).collect(), *offset)
    });
    Some(tensors::expanded(b, from, &factors, layout))
}

fn reinterpret(b: &mut Builder, from: &Value) -> Option<Value> {
    let mut ty =
        if b.random.one_in(2) { from.ty.clone() } else { Ty::shaped(Kind::Memref, from.ty.element, &mut b.random) };
    let (strides, offset) = layout(&ty);
    let (strides, offset): (Vec<_>, _) =
        (strides.iter().map(|stride| b.dim(stride.size)).collect(), b.dim(offset.size));
    let place =
        format!("offset: [{}], sizes: [{}], strides: [{}]", b.mixed(&[offset]), b.mixed(&ty.dims), b.mixed(&strides));
    ty.layout = Some((strides, offset));
    Some(b.op(&format!("memref.reinterpret_cast {from} to {place} : {} to @T", from.ty), &ty))
}

fn transpose(b: &mut Builder, from: &Value) -> Option<Value> {
    let (order, (strides, offset)) = (b.random.permutation(from.ty.dims.len()), layout(&from.ty));
    let ty =
        Ty { layout: Some((picked(&strides, &order), offset)), ..from.ty.with_dims(picked(&from.ty.dims, &order)) };
    let (before, after) =
        (list((0..order.len()).map(|axis| format!("d{axis}"))), list(order.iter().map(|axis| format!("d{axis}"))));
    Some(b.op(&format!("memref.transpose {from} ({before}) -> ({after}) : {} to @T", from.ty), &ty))
}
