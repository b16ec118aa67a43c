//! Turning values into bytes and back. A number with any bit of poison is poison.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::layout::{Form, Layout, Rows};
use super::{Access, BYTES_PER_FUEL};
use crate::eval::machine::require_narrow;
use crate::eval::{Datum, Evaluated, Machine};
use crate::ir::number::Int;
use crate::ir::{Scalar, Type};

/// What a datum that is kept counts as, against the limit on bytes.
const DATUM_BYTES: u64 = 32;

/// An aggregate with more parts than this counts against that limit, as nothing notes when it is dropped.
const MOST_FREE_PARTS: u64 = 1 << 12;

/// Bytes that are on their way into a buffer or out of one.
pub(super) struct Bytes {
    pub data: SmallVec<[u8; 32]>,
    pub mask: SmallVec<[u8; 32]>,
}

impl Bytes {
    pub fn poison(length: usize) -> Bytes {
        Bytes { data: smallvec![0; length], mask: smallvec![u8::MAX; length] }
    }

    pub fn copied(data: &[u8], mask: &[u8]) -> Bytes {
        Bytes { data: SmallVec::from_slice(data), mask: SmallVec::from_slice(mask) }
    }
}

fn bit_of(bytes: &[u8], at: usize) -> u8 {
    bytes[at / 8] >> (at % 8) & 1
}

fn set_bit(bytes: &mut [u8], at: usize, bit: u8) {
    bytes[at / 8] = bytes[at / 8] & !(1 << (at % 8)) | bit << (at % 8);
}

fn width_of(ty: Type) -> usize {
    ty.width().unwrap_or(0) as usize
}

/// The number of a builtin type that starts at a bit.
pub(super) fn decode_number(ty: Type, data: &[u8], mask: &[u8], bit: usize) -> Datum {
    let width = width_of(ty);
    if (bit | width).is_multiple_of(8) {
        // Even an `i0` takes a byte, which says whether it is poison.
        let range = bit / 8..bit / 8 + (width / 8).max(1);
        let is_poison = mask[range.clone()].iter().any(|&byte| byte != 0);
        return if is_poison { Datum::Poison } else { Datum::Number(Scalar::from_le_bytes(ty, &data[range])) };
    }
    if (bit..bit + width).any(|at| bit_of(mask, at) != 0) {
        return Datum::Poison;
    }
    let mut bytes: SmallVec<[u8; 32]> = smallvec![0; width.div_ceil(8)];
    (0..width).for_each(|at| set_bit(&mut bytes, at, bit_of(data, bit + at)));
    Datum::Number(Scalar::from_le_bytes(ty, &bytes))
}

/// Writes so many bits, from one on.
pub(super) fn encode_number(datum: &Datum, width: usize, data: &mut [u8], mask: &mut [u8], bit: usize) {
    let mut bytes: SmallVec<[u8; 32]> = SmallVec::new();
    match datum {
        Datum::Number(Scalar::Float(number)) => bytes.extend_from_slice(&number.bits().to_le_bytes()),
        Datum::Number(Scalar::Int(number)) if number.width() <= 64 => {
            bytes.extend_from_slice(&number.to_u64().to_le_bytes());
        }
        Datum::Number(number) => {
            let mut wide = Vec::new();
            number.write_le_bytes(&mut wide);
            bytes = wide.into();
        }
        _ => {}
    }
    let poison = if bytes.is_empty() { u8::MAX } else { 0 };
    bytes.resize(width.div_ceil(8), 0);
    if (bit | width).is_multiple_of(8) {
        data[bit / 8..][..bytes.len()].copy_from_slice(&bytes);
        mask[bit / 8..][..bytes.len()].fill(poison);
        return;
    }
    for at in 0..width {
        set_bit(data, bit + at, bit_of(&bytes, at));
        set_bit(mask, bit + at, poison & 1);
    }
}

fn encode_lanes(lanes: &[Datum], rows: Rows, data: &mut [u8], mask: &mut [u8]) {
    let width = rows.width() as usize;
    let starts = (0..data.len()).step_by(rows.size as usize);
    for (row, start) in lanes.chunks(rows.lanes as usize).zip(starts) {
        // The bits that fill up the last byte of a row are zero.
        mask[start..][..(row.len() * width).div_ceil(8).max(1)].fill(0);
        for (position, lane) in row.iter().enumerate() {
            encode_number(lane, width, &mut data[start..], &mut mask[start..], position * width);
        }
    }
}

impl Machine<'_> {
    /// The value of a type at a pointer.
    pub fn read(&mut self, pointer: u64, ty: Type) -> Evaluated<Datum> {
        let layout = self.layout(ty)?;
        let (data, mask) = self.bytes(pointer, layout.stored, Access::Read)?;
        if let Form::Number(number) = layout.form {
            return require_narrow(number).map(|()| decode_number(number, data, mask, 0));
        }
        let bytes = Bytes::copied(data, mask);
        self.pay_for_parts(&layout)?;
        if matches!(layout.form, Form::Array(..) | Form::Struct(_)) && layout.parts > MOST_FREE_PARTS {
            self.hold_bytes(layout.parts * DATUM_BYTES)?;
        }
        self.decode(&layout, &bytes.data, &bytes.mask)
    }

    /// Padding becomes poison.
    pub fn write(&mut self, pointer: u64, ty: Type, datum: &Datum) -> Evaluated<()> {
        let layout = self.layout(ty)?;
        if let Datum::Poison = datum {
            return self.fill_bytes(pointer, layout.stored, None);
        }
        let (data, mask) = self.bytes(pointer, layout.stored, Access::Write)?;
        if let Form::Number(_) = layout.form {
            encode_number(datum, 8 * data.len(), data, mask, 0);
            return Ok(());
        }
        let mut bytes = Bytes::poison(data.len());
        self.pay_for_parts(&layout)?;
        self.encode(&layout, datum, &mut bytes.data, &mut bytes.mask)?;
        self.put_bytes(pointer, &bytes)
    }

    pub(super) fn put_bytes(&mut self, pointer: u64, bytes: &Bytes) -> Evaluated<()> {
        let (data, mask) = self.bytes(pointer, bytes.data.len() as u64, Access::Write)?;
        data.copy_from_slice(&bytes.data);
        mask.copy_from_slice(&bytes.mask);
        Ok(())
    }

    fn pay_for_parts(&mut self, layout: &Layout) -> Evaluated<()> {
        self.require_room(layout.parts)?;
        self.burn(layout.parts / 4 + layout.stored / BYTES_PER_FUEL)
    }

    /// The bytes are at least as many as the layout stores.
    pub(super) fn decode(&mut self, layout: &Layout, data: &[u8], mask: &[u8]) -> Evaluated<Datum> {
        let mut member = |layout: &Layout, at: u64| self.decode(layout, &data[at as usize..], &mask[at as usize..]);
        Ok(match &layout.form {
            &Form::Number(ty) => require_narrow(ty).map(|()| decode_number(ty, data, mask, 0))?,
            Form::Complex(part) => match (member(part, 0)?, member(part, part.size)?) {
                (Datum::Number(real), Datum::Number(imaginary)) => Datum::Complex(Rc::new([real, imaginary])),
                _ => Datum::Poison,
            },
            Form::Vector(sizes, rows) => {
                require_narrow(rows.lane)?;
                let lane = |position| decode_number(rows.lane, data, mask, rows.bit(position) as usize);
                let lanes: Vec<_> = (0..layout.parts).map(lane).collect();
                let is_poison = lanes.iter().all(|lane| matches!(lane, Datum::Poison));
                if is_poison { Datum::Poison } else { Datum::tensor(sizes.clone(), lanes) }
            }
            Form::Array(count, element) => {
                Datum::Aggregate((0..*count).map(|at| member(element, at * element.size)).collect::<Evaluated<_>>()?)
            }
            Form::Struct(fields) => {
                Datum::Aggregate(fields.iter().map(|it| member(&it.layout, it.offset)).collect::<Evaluated<_>>()?)
            }
            &Form::Descriptor(ty) => {
                let word = |at| decode_number(Type::i64(), data, mask, 64 * at);
                self.view_of_fields(&Vec::from_iter((0..layout.size as usize / 8).map(word)), ty)?
            }
            Form::Boxed => {
                let position = decode_number(Type::i64(), data, mask, 0).as_int().map(Int::to_u64);
                position.and_then(|at| self.memory.boxed.get(at as usize)).cloned().unwrap_or(Datum::Poison)
            }
        })
    }

    /// The bytes are poison at first. What the datum lacks stays so.
    pub(super) fn encode(&mut self, layout: &Layout, datum: &Datum, data: &mut [u8], mask: &mut [u8]) -> Evaluated<()> {
        let mut member = |layout: &Layout, datum: &Datum, at: u64| {
            self.encode(layout, datum, &mut data[at as usize..], &mut mask[at as usize..])
        };
        match (&layout.form, datum) {
            (_, Datum::Poison) => {}
            (Form::Number(_), _) => encode_number(datum, 8 * layout.stored as usize, data, mask, 0),
            (Form::Complex(part), Datum::Complex(parts)) => {
                member(part, &Datum::Number(parts[0].clone()), 0)?;
                member(part, &Datum::Number(parts[1].clone()), part.size)?;
            }
            (Form::Vector(_, rows), _) => {
                let lanes = datum.elements();
                encode_lanes(&lanes[..lanes.len().min(layout.parts as usize)], *rows, data, mask);
            }
            (Form::Array(count, element), Datum::Aggregate(members)) => {
                (0..*count).zip(&members[..]).try_for_each(|(at, datum)| member(element, datum, at * element.size))?;
            }
            (Form::Struct(fields), Datum::Aggregate(members)) => {
                fields.iter().zip(&members[..]).try_for_each(|(it, datum)| member(&it.layout, datum, it.offset))?;
            }
            (Form::Descriptor(_), Datum::View(view)) => {
                for (at, word) in (0..layout.size as usize / 8).zip(self.fields_of_view(view, 64)?) {
                    encode_number(&word, 64, data, mask, 64 * at);
                }
            }
            (Form::Boxed, _) => {
                self.hold_bytes(DATUM_BYTES)?;
                encode_number(&Datum::index(self.memory.boxed.len() as i64), 64, data, mask, 0);
                self.memory.boxed.push(datum.clone());
            }
            _ => {}
        }
        Ok(())
    }
}
