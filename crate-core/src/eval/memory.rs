//! The buffers behind memrefs.

use std::rc::Rc;

use super::{Datum, Evaluated, Machine, Tensor, View, each_index, fault, row_major_strides, unsupported};
use crate::ir::{DYNAMIC, Type, shape};
use crate::registry::Strided;

/// `None` once it is freed.
pub(super) type Buffer = Option<Tensor>;

impl Machine<'_> {
    /// A fresh buffer, full of poison, with the layout of a memref type. What the layout leaves open is row-major.
    pub fn allocate(&mut self, ty: Type, sizes: &[i64]) -> Evaluated<Rc<View>> {
        self.reserve(sizes)?;
        let (mut offset, mut strides) = (0, row_major_strides(sizes));
        if !ty.has_identity_layout() && ty.is_ranked() {
            let layout = Strided::of(ty).ok_or_else(|| unsupported(format!("the layout of {ty} has no strides")))?;
            offset = if layout.offset == DYNAMIC { 0 } else { layout.offset };
            // An open stride steps over all that the others reach.
            let reach = |(&stride, &size): (&i64, &i64)| {
                if stride == DYNAMIC { 0 } else { stride.saturating_abs().saturating_mul(size) }
            };
            let mut next = layout.strides.iter().zip(sizes).map(reach).max().unwrap_or(1).max(1);
            strides = layout.strides;
            for (stride, &size) in strides.iter_mut().zip(sizes).rev().filter(|entry| *entry.0 == DYNAMIC) {
                (*stride, next) = (next, next.saturating_mul(size.max(1)));
            }
        }
        let reach = |end: i64, (&stride, &size): (&i64, &i64)| {
            end.saturating_add(stride.max(0).saturating_mul((size - 1).max(0)))
        };
        let length = strides.iter().zip(sizes).fold(offset.max(0).saturating_add(1), reach);
        let elements = vec![Datum::Poison; self.reserve(&[length])?];
        self.buffers.push(Some(Tensor::new(vec![length], elements)));
        Ok(Rc::new(View { buffer: self.buffers.len() - 1, offset, sizes: sizes.to_vec(), strides }))
    }

    pub fn free(&mut self, view: &View) -> Evaluated<()> {
        self.buffers[view.buffer].take().map(drop).ok_or_else(|| fault("the buffer is already freed"))
    }

    /// One element, to load or to store.
    pub fn element(&mut self, view: &View, index: &[i64]) -> Evaluated<&mut Datum> {
        if index.len() != view.sizes.len() || index.iter().zip(&view.sizes).any(|(at, &size)| !(0..size).contains(at)) {
            return Err(fault(format!("the index {index:?} is outside the shape {}", shape::describe(&view.sizes))));
        }
        let address = index
            .iter()
            .zip(&view.strides)
            .try_fold(view.offset, |sum, (at, &stride)| sum.checked_add(at.checked_mul(stride)?));
        let buffer = self.buffers[view.buffer].as_mut().ok_or_else(|| fault("the buffer is already freed"))?;
        let element = address.and_then(|address| buffer.elements_mut().get_mut(usize::try_from(address).ok()?));
        element.ok_or_else(|| fault(format!("the index {index:?} leads outside the buffer")))
    }

    /// What a memref holds, as a tensor.
    pub fn load_all(&mut self, view: &View) -> Evaluated<Datum> {
        self.generate(&view.sizes, &mut |machine, index| machine.element(view, index).cloned())
    }

    pub fn store_all(&mut self, view: &View, tensor: &Tensor) -> Evaluated<()> {
        if view.sizes != tensor.shape {
            let (from, to) = (shape::describe(&tensor.shape), shape::describe(&view.sizes));
            return Err(fault(format!("elements of the shape {from} do not fit the shape {to}")));
        }
        self.burn(tensor.elements().len() as u64)?;
        let mut elements = tensor.elements().iter();
        each_index(&view.sizes, &mut |index| {
            self.element(view, index).map(|slot| *slot = elements.next().cloned().unwrap_or(Datum::Poison))
        })
    }

    /// Turns a tensor into a new memref if the type is one, as for an argument.
    pub fn import(&mut self, ty: Type, datum: &Datum) -> Evaluated<Datum> {
        let (Datum::Tensor(tensor), true) = (datum, ty.is_memref()) else { return Ok(datum.clone()) };
        let view = self.allocate(ty, &tensor.shape)?;
        self.store_all(&view, tensor).map(|()| Datum::View(view))
    }

    /// Turns a memref into a tensor of what it holds, as for a result. A freed one is poison.
    pub fn export(&mut self, datum: &Datum) -> Evaluated<Datum> {
        match datum {
            Datum::View(view) if self.buffers[view.buffer].is_none() => Ok(Datum::Poison),
            Datum::View(view) => self.load_all(view),
            _ => Ok(datum.clone()),
        }
    }
}
