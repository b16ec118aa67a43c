//! The buffers behind memrefs.

use std::rc::Rc;

use super::twins::Change;
use super::{Data, Datum, Evaluated, Machine, Tensor, View, each_index, fault, row_major_strides, unsupported};
use crate::ir::number::Int;
use crate::ir::strided::Strided;
use crate::ir::{DYNAMIC, Scalar, Type, shape};

/// For each element of a gap, a buffer has this many after its view.
const SLACK: i64 = 8;

pub(super) enum Buffer {
    Own {
        elements: Tensor,
        is_read_only: bool,
    },
    /// Numbers that are kept in a buffer of bytes, from `start` on, with the low byte first.
    InBytes {
        bytes: usize,
        start: i64,
        element: Type,
    },
    Regrouped(Rc<Regrouping>),
    Freed,
}

/// The scalars of a row-major memref, grouped into other vectors than its own elements are.
pub(super) struct Regrouping {
    /// Of rank 1.
    source: View,
    /// The shape of the source's elements; `None` if they are scalars.
    from: Option<Vec<i64>>,
    /// The shape of the new elements.
    to: Option<Vec<i64>>,
}

impl Regrouping {
    /// For each scalar of a new element: the element of the source that holds it, and the lane there.
    fn places(&self, address: i64) -> impl Iterator<Item = (i64, usize)> + use<> {
        let lanes =
            |sizes: &Option<Vec<i64>>| sizes.iter().flatten().fold(1, |all: i64, &size| all.saturating_mul(size));
        let from = lanes(&self.from).max(1);
        let to = lanes(&self.to);
        let start = address.saturating_mul(to);
        (0..to).map(move |lane| start.saturating_add(lane)).map(move |at| (at / from, at.rem_euclid(from) as usize))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Change(Change),
}

/// How many bytes a number takes in memory, where all targets agree on that.
pub fn byte_size(ty: Type) -> Option<i64> {
    ty.width().filter(|width| *width >= 8 && width.is_power_of_two()).map(|width| i64::from(width / 8))
}

impl View {
    /// Where an element stands in the buffer.
    pub fn address(&self, index: &[i64]) -> Evaluated<i64> {
        let is_inside =
            index.len() == self.sizes.len() && index.iter().zip(&self.sizes).all(|(at, &end)| (0..end).contains(at));
        let step = |sum: i64, (at, &stride): (&i64, &i64)| sum.saturating_add(at.saturating_mul(stride));
        let address = is_inside.then(|| index.iter().zip(&self.strides).fold(self.offset, step));
        address.ok_or_else(|| super::datum::outside(index, &self.sizes))
    }
}

impl Machine<'_> {
    /// A fresh buffer, full of poison, with the layout of a memref type. What the layout leaves open is row-major.
    pub fn allocate(&mut self, ty: Type, sizes: &[i64]) -> Evaluated<View> {
        self.allocate_with_gaps(ty, sizes, 0, Datum::Poison)
    }

    /// An open offset is `gap`, and open strides leave that many elements out. The buffer goes on past the view.
    fn allocate_with_gaps(&mut self, ty: Type, sizes: &[i64], gap: i64, filler: Datum) -> Evaluated<View> {
        self.reserve(sizes)?;
        let mut offset = 0;
        let mut strides = row_major_strides(sizes);
        if !ty.has_identity_layout() && ty.is_ranked() {
            let layout = Strided::of(ty).ok_or_else(|| unsupported(format!("the layout of {ty} has no strides")))?;
            offset = if layout.offset == DYNAMIC { gap } else { layout.offset };
            // An open stride steps over all that the others reach.
            let reach = |(&stride, &size): (&i64, &i64)| {
                if stride == DYNAMIC { 0 } else { stride.saturating_abs().saturating_mul(size) }
            };
            let mut next = layout.strides.iter().zip(sizes).map(reach).max().unwrap_or(1).max(1);
            strides = layout.strides;
            for (stride, &size) in strides.iter_mut().zip(sizes).rev().filter(|(stride, _)| **stride == DYNAMIC) {
                *stride = next.saturating_add(gap);
                next = stride.saturating_mul(size.max(1));
            }
        }
        let reach = |end: i64, (&stride, &size): (&i64, &i64)| {
            end.saturating_add(stride.max(0).saturating_mul((size - 1).max(0)))
        };
        let length = strides.iter().zip(sizes).fold(offset.max(0).saturating_add(1 + SLACK * gap), reach);
        let elements = Tensor::new(vec![length], vec![filler; self.reserve(&[length])?]);
        let buffer = self.add_buffer(Buffer::Own { elements, is_read_only: false })?;
        Ok(View { buffer, offset, sizes: sizes.to_vec(), strides })
    }

    fn add_buffer(&mut self, buffer: Buffer) -> Evaluated<usize> {
        // Even a freed buffer keeps its number, so each counts against the limit on memory.
        self.require_room(self.buffers.len() as u64)?;
        self.buffers.push(buffer);
        Ok(self.buffers.len() - 1)
    }

    /// A memref whose elements are kept in a memref of bytes.
    pub fn view_bytes(&mut self, source: &View, shift: i64, element: Type, sizes: Vec<i64>) -> Evaluated<View> {
        byte_size(element).ok_or_else(|| unsupported(format!("the bytes of {element} depend on the target")))?;
        let (bytes, base) = match self.buffers[source.buffer] {
            Buffer::Regrouped(_) => return Err(unsupported("the bytes are the lanes of vectors")),
            Buffer::InBytes { bytes, start, .. } => (bytes, start),
            _ => (source.buffer, 0),
        };
        let start = base.saturating_add(source.offset).saturating_add(shift);
        let buffer = self.add_buffer(Buffer::InBytes { bytes, start, element })?;
        Ok(View { buffer, offset: 0, strides: row_major_strides(&sizes), sizes })
    }

    /// A memref of a type with the same scalars as the row-major `source`, whose elements have type `element`.
    pub fn view_regrouped(&mut self, source: &View, element: Type, ty: Type) -> Evaluated<View> {
        let lanes = |element: Type| element.is_vector().then(|| self.scaled_shape(element));
        let count = shape::element_count(&source.sizes).unwrap_or(i64::MAX);
        let source = View { buffer: source.buffer, offset: source.offset, sizes: vec![count], strides: vec![1] };
        let mut regrouping = Regrouping { source, from: lanes(element), to: lanes(ty.element()) };
        // A cast of a whole cast reaches the first memref directly, so that accesses do not nest without bound.
        if let Buffer::Regrouped(inner) = &self.buffers[regrouping.source.buffer] {
            if regrouping.source.offset != 0 {
                return Err(unsupported("it regroups a part of a memref that is itself regrouped"));
            }
            regrouping.source = inner.source.clone();
            regrouping.from = inner.from.clone();
        }
        let buffer = self.add_buffer(Buffer::Regrouped(Rc::new(regrouping)))?;
        Ok(View { buffer, offset: 0, strides: row_major_strides(ty.shape()), sizes: ty.shape().to_vec() })
    }

    fn regrouping(&self, view: &View) -> Option<Rc<Regrouping>> {
        if let Buffer::Regrouped(regrouping) = &self.buffers[view.buffer] { Some(regrouping.clone()) } else { None }
    }

    fn load_regrouped(&mut self, regrouping: &Regrouping, address: i64) -> Evaluated<Datum> {
        let mut scalars = Vec::with_capacity(self.reserve(regrouping.to.as_deref().unwrap_or_default())?);
        for (at, lane) in regrouping.places(address) {
            scalars.push(self.load(&regrouping.source, &[at])?.elements().get(lane).cloned().unwrap_or(Datum::Poison));
        }
        Ok(match &regrouping.to {
            Some(sizes) => Datum::tensor(sizes.clone(), scalars),
            None => scalars.pop().unwrap_or(Datum::Poison),
        })
    }

    fn store_regrouped(&mut self, regrouping: &Regrouping, address: i64, datum: &Datum) -> Evaluated<()> {
        self.reserve(regrouping.to.as_deref().unwrap_or_default())?;
        for (position, (at, lane)) in regrouping.places(address).enumerate() {
            let scalar = datum.elements().get(position).cloned().unwrap_or(Datum::Poison);
            let Some(sizes) = &regrouping.from else {
                self.store(&regrouping.source, &[at], scalar)?;
                continue;
            };
            // Taking the vector out of its cell spares a copy of it for each lane.
            let mut vector = std::mem::replace(
                &mut self.element(&regrouping.source, &[at], Access::Change(Change::Write))?.0[0],
                Datum::Poison,
            );
            if vector == Datum::Poison {
                vector = self.generate(sizes, &mut |_, _| Ok(Datum::Poison))?;
            }
            if let Datum::Tensor(lanes) = &mut vector
                && let Some(cell) = Rc::make_mut(lanes).elements_mut().get_mut(lane)
            {
                *cell = scalar;
            }
            self.store(&regrouping.source, &[at], vector)?;
        }
        Ok(())
    }

    pub fn make_read_only(&mut self, view: &View) {
        if let Buffer::Own { is_read_only, .. } = &mut self.buffers[view.buffer] {
            *is_read_only = true;
        }
    }

    pub(super) fn is_read_only(&self, buffer: usize) -> bool {
        matches!(self.buffers[buffer], Buffer::Own { is_read_only: true, .. })
    }

    /// The buffer that holds a view's elements, or their bytes.
    pub(super) fn owner(&self, view: &View) -> usize {
        match &self.buffers[view.buffer] {
            Buffer::InBytes { bytes, .. } => *bytes,
            Buffer::Regrouped(regrouping) => self.owner(&regrouping.source),
            _ => view.buffer,
        }
    }

    pub fn free(&mut self, view: &View) -> Evaluated<()> {
        let owner = self.owner(view);
        self.cells(owner, 0, 0, Access::Change(Change::Free))?;
        self.buffers[owner] = Buffer::Freed;
        Ok(())
    }

    fn cells(&mut self, buffer: usize, start: i64, count: i64, access: Access) -> Evaluated<&mut [Datum]> {
        self.note_use(buffer);
        if let Access::Change(change) = access {
            self.note_change(buffer, change);
        }
        let Buffer::Own { elements, is_read_only } = &mut self.buffers[buffer] else {
            return Err(fault("the buffer is already freed"));
        };
        if access != Access::Read && *is_read_only {
            return Err(fault("the buffer is constant"));
        }
        let cells =
            usize::try_from(start).ok().and_then(|at| elements.elements_mut().get_mut(at..)?.get_mut(..count as usize));
        cells.ok_or_else(|| fault(format!("the address {start} is outside the buffer")))
    }

    /// The cell of an element, or else those of its bytes with its type.
    fn element(&mut self, view: &View, index: &[i64], access: Access) -> Evaluated<(&mut [Datum], Option<Type>)> {
        let address = view.address(index)?;
        let Buffer::InBytes { bytes, start, element } = self.buffers[view.buffer] else {
            return Ok((self.cells(view.buffer, address, 1, access)?, None));
        };
        let size = byte_size(element).unwrap_or(1);
        Ok((self.cells(bytes, start.saturating_add(address.saturating_mul(size)), size, access)?, Some(element)))
    }

    pub fn load(&mut self, view: &View, index: &[i64]) -> Evaluated<Datum> {
        if let Some(regrouping) = self.regrouping(view) {
            return self.load_regrouped(&regrouping, view.address(index)?);
        }
        Ok(match self.element(view, index, Access::Read)? {
            (cells, None) => cells[0].clone(),
            (cells, Some(ty)) => {
                let bytes: Option<Vec<_>> = cells.iter().map(|cell| Some(cell.as_int()?.to_u64() as u8)).collect();
                bytes.map_or(Datum::Poison, |bytes| Datum::Number(Scalar::from_le_bytes(ty, &bytes)))
            }
        })
    }

    pub fn store(&mut self, view: &View, index: &[i64], datum: Datum) -> Evaluated<()> {
        if let Some(regrouping) = self.regrouping(view) {
            return self.store_regrouped(&regrouping, view.address(index)?, &datum);
        }
        match self.element(view, index, Access::Change(Change::Write))? {
            (cells, None) => cells[0] = datum,
            (cells, Some(_)) => {
                let mut bytes = Vec::new();
                datum.numbers().iter().for_each(|number| number.write_le_bytes(&mut bytes));
                let mut bytes = bytes.into_iter().map(|byte| Int::from_u64(8, byte.into()).into());
                cells.fill_with(|| bytes.next().unwrap_or(Datum::Poison));
            }
        }
        Ok(())
    }

    /// What a memref holds, as a tensor.
    pub fn load_all(&mut self, view: &View) -> Evaluated<Datum> {
        self.generate(&view.sizes, &mut |machine, index| machine.load(view, index))
    }

    pub fn store_all(&mut self, view: &View, tensor: &Tensor) -> Evaluated<()> {
        if view.sizes != tensor.shape {
            let from = shape::describe(&tensor.shape);
            let to = shape::describe(&view.sizes);
            return Err(fault(format!("elements of the shape {from} do not fit the shape {to}")));
        }
        self.burn(tensor.elements().len() as u64)?;
        let mut elements = tensor.elements().iter().cloned();
        each_index(&view.sizes, &mut |index| self.store(view, index, elements.next().unwrap_or(Datum::Poison)))
    }

    /// Reads all before it writes any.
    pub fn copy(&mut self, source: &View, target: &View) -> Evaluated {
        if let Datum::Tensor(contents) = self.load_all(source)? {
            self.store_all(target, &contents)?;
        }
        Ok(Data::new())
    }

    /// Turns a tensor into a new memref if the type is one, as for an argument.
    pub fn import(&mut self, ty: Type, datum: &Datum) -> Evaluated<Datum> {
        let tensor = match datum {
            Datum::Tensor(tensor) if ty.is_memref() => tensor,
            _ => return Ok(datum.clone()),
        };
        let filler = match tensor.elements().first() {
            Some(first) if self.argument_gap > 0 => first.clone(),
            _ => Datum::Poison,
        };
        let view = self.allocate_with_gaps(ty, &tensor.shape, self.argument_gap, filler)?;
        self.store_all(&view, tensor).map(|()| view.into())
    }

    /// Turns a memref into a tensor of what it holds, as for a result. A freed one is poison.
    pub fn export(&mut self, datum: &Datum) -> Evaluated<Datum> {
        match datum {
            Datum::View(view) if matches!(self.buffers[self.owner(view)], Buffer::Freed) => Ok(Datum::Poison),
            Datum::View(view) => self.load_all(view),
            _ => Ok(datum.clone()),
        }
    }
}
