//! How a value of one builtin type stands for a value of another, once a pass has converted the type.

use crate::eval::{Datum, Evaluated, Machine, held_as, unsupported};
use crate::ir::number::{Float, Int};
use crate::ir::{DYNAMIC, Scalar, Type, shape};

/// From a type of the origin to a later one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Conversion {
    /// The numbers stay: a tensor becomes a memref, a shape is refined, or a sign or a quantization is dropped.
    Same,
    /// An index becomes an integer of this width.
    NarrowIndex(u32),
    /// A float becomes the integer with its bits, as LLVM has no type for it.
    FloatBits,
    /// An integer of less than a byte is kept in the low bits of one of this width.
    Widened(u32),
    /// An integer becomes a vector of its two halves, the low one first.
    Halves,
    /// The integers of a memref, each of less than a byte, are packed into a flat one. The first takes the low bits.
    Packed { width: u32, container: u32 },
}

fn is_array(ty: Type) -> bool {
    ty.is_tensor() || ty.is_memref()
}

/// The width of the integers that a type holds.
fn int_width(ty: Type) -> Option<u32> {
    let held = held_as(ty);
    if held.is_int_or_index() { held.width() } else { None }
}

impl Conversion {
    pub fn between(origin: Type, later: Type) -> Option<Conversion> {
        if origin == later {
            return Some(Conversion::Same);
        }
        if is_array(origin) != is_array(later) {
            return None;
        }
        if !is_array(origin) {
            return Conversion::of_elements(origin, later);
        }
        let has_same_shape = origin.has_compatible_shape(later);
        match Conversion::of_elements(origin.element(), later.element()) {
            Some(Conversion::Widened(container)) if later.is_memref() => Conversion::packing(origin, later, container),
            Some(conversion) if has_same_shape => Some(conversion),
            _ => None,
        }
    }

    fn packing(origin: Type, later: Type, container: u32) -> Option<Conversion> {
        let width = origin.element().element().width()?;
        let count = origin.element_count().map_or(DYNAMIC, |count| packed_count(count, container / width));
        let is_flat =
            if origin.rank() == 0 { later.rank() == 0 } else { shape::are_compatible(later.shape(), &[count]) };
        let is_whole = container.is_multiple_of(width) && !origin.element().is_vector();
        (is_flat && is_whole && origin.is_ranked()).then_some(Conversion::Packed { width, container })
    }

    /// Of scalars and vectors.
    fn of_elements(origin: Type, later: Type) -> Option<Conversion> {
        if origin == later {
            return Some(Conversion::Same);
        }
        let (from, to) = (int_width(origin), int_width(later));
        if later.is_vector() && later.shape() == [origin.shape(), &[2]].concat() {
            return (from? == 2 * to?).then_some(Conversion::Halves);
        }
        let has_same_lanes = origin.is_vector() == later.is_vector()
            && origin.shape() == later.shape()
            && origin.scalable_dims() == later.scalable_dims();
        if !has_same_lanes {
            return None;
        }
        if held_as(origin).is_float() {
            let width = held_as(origin).width()?;
            return (width <= 8 && to == Some(width)).then_some(Conversion::FloatBits);
        }
        match (from?, to?) {
            (from, to) if from == to => Some(Conversion::Same),
            (_, to @ (16 | 32)) if origin.element().is_index() => Some(Conversion::NarrowIndex(to)),
            (2..8, to @ (8 | 16 | 32)) => Some(Conversion::Widened(to)),
            _ => None,
        }
    }

    pub fn guess(self) -> Option<&'static str> {
        matches!(self, Conversion::Widened(_)).then_some("a narrow integer may be widened with or without its sign")
    }

    /// A memref is a tensor of what it holds, here and in [`Conversion::raise`].
    pub fn lower(self, machine: &mut Machine, datum: &Datum) -> Evaluated<Datum> {
        match self {
            Conversion::Same => Ok(datum.clone()),
            Conversion::NarrowIndex(width) => map(machine, datum, &|number| {
                let narrow = integer(number)?.trunc(width);
                if narrow.to_i64() != integer(number)?.to_i64() {
                    return Err(unsupported(format!("an index of the input does not fit in {width} bits")));
                }
                Ok(narrow.into())
            }),
            Conversion::FloatBits => {
                map(machine, datum, &|number| Ok(number.as_float().map_or(Datum::Poison, |it| it.int_bits().into())))
            }
            Conversion::Widened(width) => map(machine, datum, &|number| Ok(integer(number)?.sext(width).into())),
            Conversion::Halves => map(machine, datum, &|number| {
                let whole = integer(number)?;
                let half = whole.width() / 2;
                Ok(Datum::tensor(vec![2], vec![whole.trunc(half).into(), whole.lshr(half).trunc(half).into()]))
            }),
            Conversion::Packed { width, container } => pack(machine, datum, width, container),
        }
    }

    /// The other way. `sizes` are those that it should have, which a packed memref does not tell.
    pub fn raise(self, machine: &mut Machine, datum: &Datum, origin: Type, sizes: &[i64]) -> Evaluated<Datum> {
        let element = held_as(origin.element());
        let width = element.width().unwrap_or(64);
        match self {
            Conversion::Same => Ok(datum.clone()),
            Conversion::NarrowIndex(_) | Conversion::Widened(_) => {
                map(machine, datum, &|number| Ok(integer(number)?.resize(width, true).into()))
            }
            Conversion::FloatBits => map(machine, datum, &|number| {
                let bits = integer(number)?;
                Ok(element.float_format().map_or(Datum::Poison, |format| Float::from_int_bits(format, bits).into()))
            }),
            Conversion::Halves => join_halves(machine, datum, origin),
            Conversion::Packed { width, container } => unpack(machine, datum, sizes, width, container),
        }
    }
}

fn integer(number: &Scalar) -> Evaluated<&Int> {
    number.as_int().ok_or_else(|| unsupported("a float came where an integer belongs"))
}

/// Converts each number of a scalar, a vector, or a tensor of either.
fn map(machine: &mut Machine, datum: &Datum, convert: &dyn Fn(&Scalar) -> Evaluated<Datum>) -> Evaluated<Datum> {
    match datum {
        Datum::Number(number) => convert(number),
        Datum::Tensor(tensor) => {
            let mut elements = datum.elements().iter();
            machine.generate(&tensor.shape, &mut |m, _| map(m, elements.next().unwrap_or(&Datum::Poison), convert))
        }
        _ => Ok(datum.clone()),
    }
}

/// A vector of vectors as one vector, which is how [`Conversion::Halves`] must pass the lanes of a vector.
pub(super) fn flatten_vectors(machine: &mut Machine, datum: Datum, ty: Type) -> Evaluated<Datum> {
    let Some(sizes) = datum.shape() else { return Ok(datum) };
    if is_array(ty) {
        let mut elements = datum.elements().iter().cloned();
        return machine
            .generate(sizes, &mut |m, _| flatten_vectors(m, elements.next().unwrap_or(Datum::Poison), ty.element()));
    }
    let mut halves = datum.elements().iter().flat_map(|lane| lane.elements().iter().cycle().take(2)).cloned();
    if sizes.len() == ty.rank() {
        return Ok(datum.clone());
    }
    machine.generate(&[sizes, &[2]].concat(), &mut |_, _| Ok(halves.next().unwrap_or(Datum::Poison)))
}

fn join_halves(machine: &mut Machine, datum: &Datum, origin: Type) -> Evaluated<Datum> {
    let Some(sizes) = datum.shape() else { return Ok(Datum::Poison) };
    if is_array(origin) {
        let mut elements = datum.elements().iter();
        return machine
            .generate(sizes, &mut |m, _| join_halves(m, elements.next().unwrap_or(&Datum::Poison), origin.element()));
    }
    let mut wholes =
        datum.elements().chunks(2).map(|halves| match (halves[0].as_int(), halves[halves.len() - 1].as_int()) {
            (Some(low), Some(high)) => {
                let half = low.width();
                high.zext(2 * half).shl(half).or(&low.zext(2 * half)).into()
            }
            _ => Datum::Poison,
        });
    let mut next = || wholes.next().unwrap_or(Datum::Poison);
    if !origin.is_vector() {
        return Ok(next());
    }
    machine.generate(&sizes[..sizes.len().saturating_sub(1)], &mut |_, _| Ok(next()))
}

fn packed_count(count: i64, per_container: u32) -> i64 {
    (count as u64).div_ceil(per_container.into()) as i64
}

fn pack(machine: &mut Machine, datum: &Datum, width: u32, container: u32) -> Evaluated<Datum> {
    let Some(sizes) = datum.shape() else { return Ok(Datum::Poison) };
    let per_container = container / width;
    let length = [packed_count(datum.elements().len() as i64, per_container)];
    let mut groups = datum.elements().chunks(per_container as usize);
    machine.generate(if sizes.is_empty() { &[] } else { &length }, &mut |_, _| {
        let mut packed = 0;
        for (place, element) in (0..).zip(groups.next().unwrap_or_default()) {
            let bits = match element.numbers() {
                [Scalar::Int(number)] => number.zext(64).to_u64(),
                _ => return Ok(Datum::Poison),
            };
            packed |= bits << (place * width);
        }
        Ok(Int::from_u64(container, packed).into())
    })
}

fn unpack(machine: &mut Machine, datum: &Datum, sizes: &[i64], width: u32, container: u32) -> Evaluated<Datum> {
    if sizes.contains(&DYNAMIC) {
        return Err(unsupported("the shape of a memref of packed integers is not known"));
    }
    let part = |packed: &Datum, place: u32| match packed.as_int() {
        Some(packed) => packed.lshr(place * width).trunc(width).into(),
        None => Datum::Poison,
    };
    let mut parts = datum.elements().iter().flat_map(|packed| (0..container / width).map(move |at| part(packed, at)));
    machine.generate(sizes, &mut |_, _| Ok(parts.next().unwrap_or(Datum::Poison)))
}
