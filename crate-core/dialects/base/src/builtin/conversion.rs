//! What `builtin.unrealized_conversion_cast` does in a run.
//!
//! A cast has no meaning of its own. Between a type and what MLIR's lowerings convert it to, it stands for the same value
//! in the other form, so that half-lowered IR runs. Any other cast is not run.

use crease_engine::eval::compiled::Compiler;
use crease_engine::eval::{
    Composite, Datum, Evaluated, Machine, Stop, StopKind, Storage, Tensor, View, held_as, is_pointer, pointer,
    unsupported,
};
use crease_engine::prove::{Encoded, Encoder, Lane, Layout, Signedness, Unmodelled};
use smallvec::smallvec;

use crate::prelude::*;

/// The widths that `index` is lowered to.
const INDEX_WIDTHS: [u32; 3] = [16, 32, 64];

pub(super) fn compile(c: &mut Compiler, op: Op) -> Option<()> {
    let (&[input], &[output]) = (&c.ir.operands(op)[..], &c.ir.results(op)[..]) else { return None };
    if are_held_alike(c.ir.ty(input), c.ir.ty(output)) { c.alias(output, input) } else { None }
}

pub(super) fn encode(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let [from, to] = [ir.operand_types(op), ir.result_types(op)];
    if from == to {
        return p.all(&ir.operands(op));
    }
    if let (&[from], &[to]) = (&from[..], &to[..])
        && resizes_index(from.element(), to.element())
        && to == from.with_element(to.element())
    {
        let width = to.element().width().unwrap_or(64);
        let lanes = p.lanes(ir.operand(op, 0))?;
        for lane in lanes.iter() {
            p.overflow_index_if(t.not(t.or(lane.poison, t.fits(Signedness::Signed, lane.bits, width))));
        }
        let resized = |&lane: &Lane| Lane { bits: t.resize(Signedness::Signed, lane.bits, width), ..lane };
        return Ok(smallvec![lanes.iter().map(resized).collect()]);
    }
    let keeps_lanes = |(&from, &to): (&Type, &Type)| match [from, to].map(Layout::of) {
        [Layout::Lanes(from), Layout::Lanes(to)] => from.iter().zip(to).all(|(&from, to)| are_held_alike(from, to)),
        _ => false,
    };
    if from.iter().zip(&to).all(keeps_lanes) { p.move_elements(op, from.len()) } else { Err(Unmodelled::at(ir, op)) }
}

pub(super) fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let inputs = m.all(&m.ir.operands(op))?;
    let from = m.ir.operand_types(op);
    let to = m.ir.result_types(op);
    let converted = match (&from[..], &to[..]) {
        _ if from.len() == to.len() => {
            inputs.iter().zip(&from).zip(&to).map(|((datum, &from), &to)| convert(m, op, datum, from, to)).collect()
        }
        (&[first, ..], &[to]) if to.is_memref() && (is_pointer(first) || !to.is_ranked()) => join(m, &inputs, to),
        (&[from], &[.., last]) if from.is_memref() => split(m, &inputs[0], from, last, to.len()),
        _ => Err(has_no_meaning()),
    };
    match converted {
        // A cast has no effect. A descriptor that is of no use is a fault only where it is used.
        Err(stop) if stop.kind == StopKind::Fault => Ok(smallvec![Datum::Poison; to.len()]),
        converted => converted,
    }
}

fn has_no_meaning() -> Box<Stop> {
    unsupported("no lowering that Crease knows converts between these types")
}

fn fields(ty: Type) -> &'static [Type] {
    if let Some(Composite::Struct { fields, .. }) = Composite::of(ty) { fields } else { &[] }
}

/// The width of the integers in a descriptor, if the type is that of a descriptor of such a memref.
fn index_width(descriptor: Type, memref: Type) -> Option<u32> {
    let is_list =
        |ty| matches!(Composite::of(ty), Some(Composite::Array { count, .. }) if count == memref.rank() as u64);
    match *fields(descriptor) {
        [rank, ranked] if !memref.is_ranked() && is_pointer(ranked) => rank.width(),
        [_, aligned, offset, ref lists @ ..] if memref.is_ranked() && is_pointer(aligned) => {
            let has_lists = lists.len() == 2 * memref.rank().min(1) && lists.iter().copied().all(is_list);
            if has_lists { offset.width() } else { None }
        }
        _ => None,
    }
}

/// A memref of the fields of its descriptor.
fn join(m: &mut Machine, fields: &[Datum], ty: Type) -> Evaluated {
    if ty.is_ranked() {
        return Ok(smallvec![m.view_of_fields(fields, ty)?]);
    }
    if fields.len() != 2 {
        return Err(has_no_meaning());
    }
    Ok(smallvec![m.view_of_descriptor(&Datum::Aggregate(fields.into()), ty)?])
}

/// The fields of a memref's descriptor.
fn split(m: &mut Machine, memref: &Datum, ty: Type, last: Type, count: usize) -> Evaluated {
    let Datum::View(view) = memref else { return Ok(smallvec![Datum::Poison; count]) };
    match last.width() {
        Some(width) if ty.is_ranked() => Ok(m.fields_of_view(view, width)?.into()),
        None if is_pointer(last) && !ty.is_ranked() => {
            let ranked = m.store_descriptor(view, 64, Storage::Stack)?;
            Ok(smallvec![Datum::index(view.sizes.len() as i64), pointer::datum(ranked)])
        }
        _ => Err(has_no_meaning()),
    }
}

/// A value in the form that it has in another type. Symbols are looked up from `op`.
pub fn convert(m: &mut Machine, op: Op, datum: &Datum, from: Type, to: Type) -> Evaluated<Datum> {
    if from == to {
        return Ok(datum.clone());
    }
    if from.is_memref() || to.is_memref() {
        return convert_memref(m, datum, from, to);
    }
    if from.is_vector() && to.is_vector() || from.is_tensor() && to.is_tensor() {
        return convert_elements(m, op, datum, from, to);
    }
    match (from.kind(), to.kind()) {
        (TypeKind::Vector { .. }, _) => {
            let lane = lane_of_rows(to, from)?;
            let lanes = convert_elements(m, op, datum, from, from.with_element(lane))?;
            nest(m, &m.scaled_shape(from), &mut lanes.elements().iter())
        }
        (_, TypeKind::Vector { .. }) => {
            let lane = lane_of_rows(from, to)?;
            let sizes = m.scaled_shape(to);
            let mut lanes = Vec::with_capacity(m.reserve(&sizes)?);
            flatten(datum, &sizes, &mut lanes);
            convert_elements(m, op, &Datum::tensor(sizes, lanes), to.with_element(lane), to)
        }
        (TypeKind::Function { .. }, _) if is_pointer(to) => {
            let Datum::Symbol(symbol) = datum else { return Ok(Datum::Poison) };
            let function =
                m.ir.locate_symbol(op, *symbol).ok_or_else(|| unsupported("the function is not declared"))?;
            m.address_of_function(function).map(pointer::datum)
        }
        (_, TypeKind::Function { .. }) if is_pointer(from) => {
            let Some(address) = datum.as_int() else { return Ok(Datum::Poison) };
            let name = m.ir.symbol_name(m.function_at(address.to_u64())?).unwrap_or_default();
            Ok(Datum::Symbol(Attr::symbol(&String::from_utf8_lossy(name))))
        }
        (TypeKind::Complex(part), _) if fields(to) == [*part; 2] => Ok(match datum {
            Datum::Complex(parts) => Datum::Aggregate(parts.iter().cloned().map(Datum::Number).collect()),
            _ => Datum::Poison,
        }),
        (_, TypeKind::Complex(part)) if fields(from) == [*part; 2] => Ok(match datum {
            Datum::Aggregate(parts) if let [Datum::Number(real), Datum::Number(imaginary)] = &parts[..] => {
                Datum::of_numbers(&[real.clone(), imaginary.clone()])
            }
            _ => Datum::Poison,
        }),
        _ if from.is_shaped() || to.is_shaped() => Err(has_no_meaning()),
        _ => convert_number(m, datum, from, to),
    }
}

/// Whether the numbers of two types are held alike in a run.
fn are_held_alike(a: Type, b: Type) -> bool {
    let [a, b] = [a, b].map(held_as);
    a == b || a.is_int_or_index() && b.is_int_or_index() && a.width() == b.width()
}

/// LLVM has no floats of 8 bits or fewer, and keeps their bits in integers.
fn are_bits_of(int: Type, float: Type) -> bool {
    int.is_int() && float.is_float() && int.width() == float.width() && int.width() <= Some(8)
}

fn resizes_index(from: Type, to: Type) -> bool {
    let stands_for_index = |ty: Type| ty.is_index() || INDEX_WIDTHS.iter().any(|&width| ty.is_i(width));
    (from.is_index() || to.is_index()) && stands_for_index(from) && stands_for_index(to)
}

fn convert_number(m: &mut Machine, datum: &Datum, from: Type, to: Type) -> Evaluated<Datum> {
    if are_held_alike(from, to) {
        Ok(datum.clone())
    } else if resizes_index(from, to) {
        let Some(number) = datum.as_int() else { return Ok(Datum::Poison) };
        let resized = number.resize(to.width().unwrap_or(64), true);
        m.has_overflowed_index |= resized.to_i64() != number.to_i64();
        Ok(resized.into())
    } else if are_bits_of(to, from) {
        Ok(datum.as_float().map_or(Datum::Poison, |number| number.int_bits().into()))
    } else if are_bits_of(from, to) {
        let float = |(bits, format)| Float::from_int_bits(format, bits).into();
        Ok(datum.as_int().zip(to.float_format()).map_or(Datum::Poison, float))
    } else {
        Err(has_no_meaning())
    }
}

/// Between two tensors or two vectors. A vector of rank 0 is lowered to one of one lane.
fn convert_elements(m: &mut Machine, op: Op, datum: &Datum, from: Type, to: Type) -> Evaluated<Datum> {
    let has_one_lane = |ty: Type| ty.is_vector() && matches!(ty.shape(), [] | [1]) && !ty.is_scalable();
    let changes_rank = from.rank() != to.rank() && has_one_lane(from) && has_one_lane(to);
    if !changes_rank && !have_like_shapes(from, to) {
        return Err(has_no_meaning());
    }
    let Datum::Tensor(tensor) = datum else { return Ok(Datum::Poison) };
    if !changes_rank && are_held_alike(from, to) {
        return Ok(datum.clone());
    }
    m.reserve(&tensor.shape)?;
    let elements = tensor.elements().iter().map(|element| convert(m, op, element, from.element(), to.element()));
    let sizes = if changes_rank { to.shape().to_vec() } else { tensor.shape.clone() };
    Ok(Tensor::new(sizes, elements.collect::<Evaluated<_>>()?).into())
}

fn have_like_shapes(a: Type, b: Type) -> bool {
    let fits = a.ranked_shape().zip(b.ranked_shape()).is_none_or(|(a, b)| shape::are_compatible(a, b));
    fits && a.scalable_dims() == b.scalable_dims()
}

/// The type of the lanes, if `rows` is the nest of arrays of 1-D vectors that a vector is lowered to.
fn lane_of_rows(mut rows: Type, vector: Type) -> Evaluated<Type> {
    let (&last, outer) = vector.shape().split_last().ok_or_else(has_no_meaning)?;
    for (&size, &is_scalable) in outer.iter().zip(vector.scalable_dims().iter().chain(std::iter::repeat(&false))) {
        rows = match Composite::of(rows) {
            Some(Composite::Array { count, element }) if count == size as u64 && !is_scalable => element,
            _ => return Err(has_no_meaning()),
        };
    }
    let fits = rows.is_vector() && rows.shape() == [last] && rows.is_scalable() == vector.is_scalable();
    if fits { Ok(rows.element()) } else { Err(has_no_meaning()) }
}

fn nest(m: &mut Machine, sizes: &[i64], lanes: &mut std::slice::Iter<Datum>) -> Evaluated<Datum> {
    match *sizes {
        [count, ref inner @ ..] if !inner.is_empty() => {
            Ok(Datum::Aggregate((0..count).map(|_| nest(m, inner, lanes)).collect::<Evaluated<_>>()?))
        }
        _ => m.generate(sizes, &mut |_, _| Ok(lanes.next().cloned().unwrap_or(Datum::Poison))),
    }
}

fn flatten(rows: &Datum, sizes: &[i64], lanes: &mut Vec<Datum>) {
    let end = lanes.len() + sizes.iter().product::<i64>() as usize;
    match rows {
        Datum::Aggregate(members) if sizes.len() > 1 => members.iter().for_each(|row| flatten(row, &sizes[1..], lanes)),
        Datum::Tensor(row) => lanes.extend_from_slice(row.elements()),
        _ => {}
    }
    lanes.resize(end, Datum::Poison);
}

fn convert_memref(m: &mut Machine, datum: &Datum, from: Type, to: Type) -> Evaluated<Datum> {
    let (memref, other) = if from.is_memref() { (from, to) } else { (to, from) };
    let width = index_width(other, memref);
    let keeps_bits = |a: Type, b: Type| are_held_alike(a, b) || are_bits_of(a, b) || are_bits_of(b, a);
    let is_retyped = other.is_memref()
        && have_like_shapes(from, to)
        && from.element().shape() == to.element().shape()
        && keeps_bits(from.element().element(), to.element().element());
    if width.is_none() && !is_pointer(other) && !is_retyped {
        return Err(has_no_meaning());
    }
    match (datum, width) {
        (Datum::Poison, _) => Ok(Datum::Poison),
        (Datum::View(view), Some(width)) if from.is_ranked() => m.descriptor_of_view(view, width),
        (Datum::View(view), Some(width)) => m.unranked_descriptor_of_view(view, width, Storage::Stack),
        (Datum::View(view), None) if is_retyped => Ok(View { element: to.element(), ..View::clone(view) }.into()),
        (Datum::View(view), None) => m.aligned_pointer(view).map(pointer::datum),
        (_, Some(_)) => m.view_of_descriptor(datum, to),
        (_, None) => Ok(m.view_of_bare_pointer(datum.as_int().map_or(0, Int::to_u64), to)?.into()),
    }
}
