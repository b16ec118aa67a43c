//! The llvm types that builtin types are lowered to, and values of one as values of the other.

use crease_base::builtin::conversion::convert;
use crease_base::prelude::*;
use crease_engine::eval::calling::Passed;
use crease_engine::eval::{Datum, Evaluated, Machine, Storage, pointer};

use crate::types;

/// A struct with longer arrays is not taken for a descriptor.
const HIGHEST_RANK: u64 = 1024;

/// The form of a memref's descriptor.
#[derive(Clone, Copy)]
pub struct Descriptor {
    /// `None` for an unranked memref.
    pub rank: Option<usize>,
    pub index_width: u32,
}

impl Descriptor {
    /// Of a struct that has the form of one.
    pub fn of(ty: Type) -> Option<Descriptor> {
        let fields = types::as_struct(ty)?.fields;
        match *fields {
            [_, _] => Descriptor::exploded(None, fields),
            [_, _, _] => Descriptor::exploded(Some(0), fields),
            [_, _, index, sizes, strides] if sizes == strides => {
                let (rank, element) = types::as_array(sizes)?;
                let head = Descriptor::exploded(Some(0), fields)?;
                (element == index && (1..=HIGHEST_RANK).contains(&rank))
                    .then_some(Descriptor { rank: Some(rank as usize), ..head })
            }
            _ => None,
        }
    }

    /// If the first of these types are the fields of a descriptor of this rank.
    pub fn exploded(rank: Option<usize>, fields: &[Type]) -> Option<Descriptor> {
        let (pointers, indices) = match rank {
            Some(rank) => (fields.get(..2)?, fields.get(2..rank.checked_mul(2)?.checked_add(3)?)?),
            None => (fields.get(1..2)?, fields.get(..1)?),
        };
        let index = indices[0];
        let fits = pointers.iter().all(|&field| types::is_pointer(field))
            && index.is_signless_int()
            && indices.iter().all(|&field| field == index);
        fits.then_some(Descriptor { rank, index_width: index.width()? })
    }

    pub fn field_count(self) -> usize {
        self.rank.map_or(2, |rank| 3 + 2 * rank)
    }
}

/// The builtin type that `lowered` stands for where the origin has a scalar or a vector.
pub fn raise_type(origin: Type, lowered: Type) -> Option<Type> {
    if origin == lowered {
        return Some(origin);
    }
    if let Some(part) = origin.complex_part() {
        return (types::as_struct(lowered)?.fields == [part; 2]).then_some(origin);
    }
    if !origin.is_vector() {
        return Some(lowered);
    }
    let mut sizes = Vec::new();
    let mut row = lowered;
    while let Some((count, element)) = types::as_array(row) {
        sizes.push(count as i64);
        row = element;
    }
    sizes.extend(row.shape());
    // LLVM has no vector of rank 0, and so that has one lane.
    if sizes == origin.shape() || sizes == [1] && origin.rank() == 0 {
        return (row.is_vector() && row.is_scalable() == origin.is_scalable())
            .then(|| origin.with_element(row.element()));
    }
    row.is_vector().then(|| Type::vector(&sizes, row.element()))
}

/// The values of these types that stand for one of a builtin type, as arguments of the function.
pub fn lower(m: &mut Machine, function: Op, passed: &Passed, lowered: &[Type]) -> Evaluated<Vec<Datum>> {
    let ty = passed.raised.ty;
    let index_width = lowered.iter().find_map(|&field| field.width()).unwrap_or(64);
    Ok(match (&passed.datum, lowered) {
        (datum, &[to]) if !ty.is_memref() => vec![convert(m, function, datum, ty, to)?],
        (Datum::View(view), [_]) => vec![pointer::datum(m.aligned_pointer(view)?)],
        (Datum::View(view), _) if ty.is_ranked() => m.fields_of_view(view, index_width)?,
        (Datum::View(view), _) => {
            let ranked = m.store_descriptor(view, index_width, Storage::Heap)?;
            vec![Int::new(index_width, view.sizes.len() as i64).into(), pointer::datum(ranked)]
        }
        _ => vec![Datum::Poison; lowered.len()],
    })
}

/// The value of a builtin type that a result of the function stands for.
pub fn raise(m: &mut Machine, function: Op, datum: &Datum, lowered: Type, ty: Type) -> Evaluated<Datum> {
    match datum.as_int() {
        _ if !ty.is_memref() => convert(m, function, datum, lowered, ty),
        Some(address) => behind_pointer(m, address.to_u64(), ty),
        None => m.view_of_descriptor(datum, ty),
    }
}

/// A memref of dynamic size takes the rest of the allocation.
fn behind_pointer(m: &mut Machine, address: u64, ty: Type) -> Evaluated<Datum> {
    if ty.has_static_shape() {
        return Ok(m.view_of_bare_pointer(address, ty)?.into());
    }
    let bytes = m.extent(address).map_or(0, |extent| extent.end.saturating_sub(address));
    let count = bytes / m.layout(ty.element())?.size.max(1);
    Ok(m.view_at(address, ty.element(), vec![count as i64])?.into())
}
