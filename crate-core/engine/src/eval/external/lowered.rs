//! Reading a call of a function without a body in the terms of its first declaration, after passes have changed that one.
//!
//! A tensor may have become a memref, and a memref its descriptor's fields, a pointer to its descriptor, or a bare pointer.
//! Results may be packed into a struct, stored through a pointer, or written to further arguments.

use std::rc::Rc;

use super::calls::Callee;
use crate::eval::inputs::is_array;
use crate::eval::{
    Composite, Data, Datum, Declaration, Evaluated, Machine, Stop, Storage, View, held_as, is_pointer, pointer,
    unsupported,
};
use crate::ir::number::{Float, Int};
use crate::ir::{Scalar, Type};

pub(super) struct Passing<'a> {
    /// One for each input of the callee.
    pub arguments: Vec<Datum>,
    /// What a variadic function is given beyond those.
    pub variadic: &'a [Datum],
    pub results: Results,
}

/// How the results go back.
pub(super) enum Results {
    Returned,
    /// A C interface stores a struct through its first argument.
    Stored(u64),
    /// Each result that is a tensor or a memref goes to one of these.
    OutParameters(Vec<Rc<View>>),
}

#[derive(Clone, Copy, PartialEq)]
enum Memrefs {
    Fields,
    PointerToDescriptor,
    BarePointer,
}

fn misfit() -> Box<Stop> {
    unsupported("the callee has no body, and its type has changed in a way that Crease cannot follow")
}

fn as_memref(ty: Type) -> Type {
    if ty.is_memref() { ty } else { Type::memref(ty.ranked_shape(), ty.element(), None, None) }
}

fn field_count(ty: Type) -> usize {
    if ty.is_ranked() { 3 + 2 * ty.rank() } else { 2 }
}

fn is_same_array(first: Type, now: Type) -> bool {
    is_array(now) && held_as(first) == held_as(now) && first.has_compatible_shape(now)
}

pub(super) fn raise<'a>(
    m: &mut Machine,
    callee: &Callee,
    declaration: &Declaration,
    given: &'a [Datum],
) -> Evaluated<Passing<'a>> {
    let mut types = declaration.signature.inputs;
    let (mut given, variadic) = given.split_at_checked(types.len()).ok_or_else(misfit)?;
    let mut results = Results::Returned;
    let has_lost_results = declaration.signature.results.len() < callee.results.len();
    if declaration.is_c_interface && has_lost_results && types.len() == callee.inputs.len() + 1 && is_pointer(types[0])
    {
        results = Results::Stored(given[0].as_int().ok_or_else(misfit)?.to_u64());
        types = &types[1..];
        given = &given[1..];
    }
    let memrefs = match types.len() == callee.inputs.len() {
        true if declaration.is_c_interface => Memrefs::PointerToDescriptor,
        true => Memrefs::BarePointer,
        false => Memrefs::Fields,
    };
    let mut take = |m: &mut Machine, first: Type| {
        let now = *types.first().ok_or_else(misfit)?;
        let count =
            if is_array(first) && !is_array(now) && memrefs == Memrefs::Fields { field_count(first) } else { 1 };
        let (own, rest) = given.split_at_checked(count).ok_or_else(misfit)?;
        given = rest;
        types = &types[count..];
        raise_one(m, own, now, first, memrefs)
    };
    let arguments = callee.inputs.iter().map(|&first| take(m, first)).collect::<Evaluated<_>>()?;
    if has_lost_results && memrefs == Memrefs::Fields {
        let mut buffers = Vec::new();
        for &first in callee.results.iter().filter(|&&first| is_array(first)) {
            let Ok(Datum::View(view)) = take(m, first) else { break };
            buffers.push(view);
        }
        if !buffers.is_empty() {
            results = Results::OutParameters(buffers);
        }
    }
    if types.is_empty() { Ok(Passing { arguments, variadic, results }) } else { Err(misfit()) }
}

/// `now` is the type of the first of `data`.
fn raise_one(m: &mut Machine, data: &[Datum], now: Type, first: Type, memrefs: Memrefs) -> Evaluated<Datum> {
    if now == first || is_array(first) && is_same_array(first, now) {
        return Ok(data[0].clone());
    }
    if is_array(now) {
        return Err(misfit());
    }
    if !is_array(first) {
        return regroup(m, &data[0], first);
    }
    let ty = as_memref(first);
    if memrefs == Memrefs::Fields {
        return if ty.is_ranked() {
            m.view_of_fields(data, ty)
        } else {
            m.view_of_descriptor(&Datum::Aggregate(data.into()), ty)
        };
    }
    if !is_pointer(now) {
        return Err(misfit());
    }
    let Some(start) = data[0].as_int().map(Int::to_u64) else { return Ok(Datum::Poison) };
    if memrefs == Memrefs::BarePointer {
        return Ok(m.view_of_bare_pointer(start, ty)?.into());
    }
    // The signature does not tell how wide the indices are, and a shorter descriptor has narrower ones.
    if m.extent(start).is_some_and(|extent| extent.end.saturating_sub(start) < 8 * field_count(ty) as u64) {
        return Err(misfit());
    }
    let fields = (0..field_count(ty) as i64).map(|at| m.read(pointer::advance(start, 8 * at), Type::i64()));
    let fields = fields.collect::<Evaluated<Vec<_>>>()?;
    raise_one(m, &fields, now, first, Memrefs::Fields)
}

impl Results {
    /// What the call gives, for results in the callee's first types. A memref among them is a tensor of what it holds.
    pub fn lower(self, m: &mut Machine, callee: &Callee, declaration: &Declaration, made: Vec<Datum>) -> Evaluated {
        let types = declaration.signature.results;
        let mut results: Vec<_> = made.into_iter().zip(callee.results.iter().copied()).collect();
        match self {
            Results::Returned => {}
            Results::Stored(target) => return store(m, target, &results).map(|()| Data::new()),
            Results::OutParameters(buffers) => {
                for (view, (datum, _)) in buffers.iter().zip(results.extract_if(.., |(_, first)| is_array(*first))) {
                    match datum {
                        Datum::Tensor(contents) if contents.shape == view.sizes => m.store_all(view, &contents)?,
                        _ => return Err(misfit()),
                    }
                }
            }
        }
        let (types, is_packed) = match types.first().and_then(|&ty| Composite::of(ty)) {
            Some(Composite::Struct { fields, .. }) if types.len() == 1 && results.len() > 1 => (fields, true),
            _ => (types, false),
        };
        if types.len() != results.len() {
            return Err(misfit());
        }
        let lowered = results.iter().zip(types).map(|((datum, first), &now)| lower_one(m, datum, *first, now));
        let lowered = lowered.collect::<Evaluated>()?;
        Ok(if is_packed { Data::from_iter([Datum::Aggregate(lowered[..].into())]) } else { lowered })
    }
}

fn lower_one(m: &mut Machine, datum: &Datum, first: Type, now: Type) -> Evaluated<Datum> {
    if first == now || is_array(first) && is_same_array(first, now) {
        return m.import(now, datum);
    }
    if is_array(now) {
        return Err(misfit());
    }
    if !is_array(first) {
        return regroup(m, datum, now);
    }
    let Datum::View(view) = m.import(as_memref(first), datum)? else { return Ok(Datum::Poison) };
    if is_pointer(now) {
        return Ok(pointer::datum(m.aligned_pointer(&view)?));
    }
    let fields = descriptor_fields(m, &view, first)?;
    regroup(m, &Datum::Aggregate(fields.into()), now)
}

/// The caller frees the ranked descriptor that an unranked one points to.
fn descriptor_fields(m: &mut Machine, view: &View, ty: Type) -> Evaluated<Vec<Datum>> {
    if ty.is_ranked() {
        return m.fields_of_view(view, 64);
    }
    Ok(vec![Datum::index(view.sizes.len() as i64), pointer::datum(m.store_descriptor(view, 64, Storage::Heap)?)])
}

/// Stores results as the fields of a struct.
fn store(m: &mut Machine, target: u64, results: &[(Datum, Type)]) -> Evaluated<()> {
    let mut fields = Vec::new();
    for (datum, first) in results {
        match m.import(if is_array(*first) { as_memref(*first) } else { *first }, datum)? {
            Datum::View(view) => {
                fields.extend(descriptor_fields(m, &view, *first)?.into_iter().map(|it| (it, Type::i64())))
            }
            _ if is_array(*first) => fields.extend(vec![(Datum::Poison, Type::i64()); field_count(*first)]),
            datum => fields.push((datum, *first)),
        }
    }
    let room = m.extent(target).map_or(0, |extent| extent.end.saturating_sub(target));
    let mut offset = 0u64;
    for (datum, ty) in fields {
        let layout = m.layout(ty)?;
        offset = offset.next_multiple_of(layout.alignment);
        if offset.saturating_add(layout.stored) > room {
            return Err(misfit());
        }
        m.write(pointer::advance(target, offset as i64), ty, &datum)?;
        offset += layout.size;
    }
    Ok(())
}

fn add_numbers(datum: &Datum, numbers: &mut Vec<Datum>) {
    match datum {
        Datum::Tensor(tensor) => tensor.elements().iter().for_each(|element| add_numbers(element, numbers)),
        Datum::Aggregate(members) => members.iter().for_each(|member| add_numbers(member, numbers)),
        Datum::Complex(parts) => numbers.extend(parts.iter().cloned().map(Datum::Number)),
        _ => numbers.push(datum.clone()),
    }
}

/// The same numbers in the same order, as a value of another type. A lowering groups them otherwise, and no more.
fn regroup(m: &mut Machine, datum: &Datum, ty: Type) -> Evaluated<Datum> {
    if *datum == Datum::Poison {
        return Ok(Datum::Poison);
    }
    let mut numbers = Vec::new();
    add_numbers(datum, &mut numbers);
    numbers.reverse();
    let regrouped = take_value(m, &mut numbers, ty)?;
    if numbers.is_empty() { Ok(regrouped) } else { Err(misfit()) }
}

/// Takes the numbers of a value from the end of a list.
fn take_value(m: &mut Machine, numbers: &mut Vec<Datum>, ty: Type) -> Evaluated<Datum> {
    if ty.is_vector() {
        return m.generate(&m.scaled_shape(ty), &mut |m, _| take_value(m, numbers, ty.element()));
    }
    if let Some(part) = ty.complex_part() {
        let parts = [take_value(m, numbers, part)?, take_value(m, numbers, part)?];
        let parts = [parts[0].numbers(), parts[1].numbers()].concat();
        return Ok(if parts.len() == 2 { Datum::of_numbers(&parts) } else { Datum::Poison });
    }
    let members = match Composite::of(ty) {
        // Only a type that has a layout is sure not to hold itself.
        Some(Composite::Struct { fields, .. }) => m.layout(ty).map(|_| fields.to_vec())?,
        Some(Composite::Array { count, element }) if count <= numbers.len() as u64 => vec![element; count as usize],
        Some(Composite::Array { .. }) => return Err(misfit()),
        _ => return retyped(numbers.pop().ok_or_else(misfit)?, ty),
    };
    let members = members.into_iter().map(|member| take_value(m, numbers, member));
    Ok(Datum::Aggregate(members.collect::<Evaluated<_>>()?))
}

/// An index may be narrowed, and a float for which LLVM has no type becomes its bits.
fn retyped(datum: Datum, ty: Type) -> Evaluated<Datum> {
    let Datum::Number(number) = &datum else { return if datum == Datum::Poison { Ok(datum) } else { Err(misfit()) } };
    let width = if is_pointer(ty) { 64 } else { held_as(ty).width().ok_or_else(misfit)? };
    match (number, ty.float_format()) {
        (Scalar::Float(number), Some(format)) if number.format() == format => Ok(datum),
        (Scalar::Float(number), None) if number.format().width() == width => Ok(number.int_bits().into()),
        (Scalar::Int(bits), Some(format)) if bits.width() == width => Ok(Float::from_int_bits(format, bits).into()),
        (Scalar::Int(number), None) if number.width() == width => Ok(datum),
        (Scalar::Int(number), None) if number.width().max(width) == 64 => Ok(number.resize(width, true).into()),
        _ => Err(misfit()),
    }
}
