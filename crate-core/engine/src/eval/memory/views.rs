//! Memrefs: making them, and reaching their elements.

use super::{Access, Storage, pointer};
use crate::eval::compiled::checked_product;
use crate::eval::datum::outside;
use crate::eval::{Datum, Evaluated, Machine, View, fault, row_major_strides, unsupported};
use crate::ir::strided::Strided;
use crate::ir::{DYNAMIC, Type};

/// The buffer of an argument with gaps goes on for this many elements after its view.
const SLACK: i64 = 16;

impl View {
    /// How many elements past the base an element stands.
    pub fn address(&self, index: &[i64]) -> Evaluated<i64> {
        let is_inside =
            index.len() == self.sizes.len() && index.iter().zip(&self.sizes).all(|(at, &end)| (0..end).contains(at));
        let step = |sum: i64, (at, &stride): (&i64, &i64)| sum.saturating_add(at.saturating_mul(stride));
        let address = is_inside.then(|| index.iter().zip(&self.strides).fold(self.offset, step));
        address.ok_or_else(|| outside(index, &self.sizes))
    }

    /// Whether its elements stand side by side from the base on, in row-major order.
    pub(super) fn is_row_major(&self) -> bool {
        self.offset == 0 && self.strides == row_major_strides(&self.sizes)
    }

    /// The pointer to the element at an address.
    #[inline(always)]
    pub fn pointer(&self, address: i64) -> u64 {
        pointer::advance(self.base, checked_product(address, self.element_size).unwrap_or(i64::MAX))
    }
}

/// An open offset is `gap`, and open strides leave that many elements out.
pub(in crate::eval) fn layout_with_gaps(ty: Type, sizes: &[i64], gap: i64) -> Evaluated<Strided> {
    if ty.has_identity_layout() || !ty.is_ranked() {
        return Ok(Strided { strides: row_major_strides(sizes), offset: 0 });
    }
    let mut layout = Strided::of(ty).ok_or_else(|| unsupported(format!("the layout of {ty} has no strides")))?;
    if layout.offset == DYNAMIC {
        layout.offset = gap;
    }
    // An open stride steps over all that the others reach.
    let reach = |(&stride, &size): (&i64, &i64)| {
        if stride == DYNAMIC { 0 } else { stride.saturating_abs().saturating_mul(size) }
    };
    let mut next = layout.strides.iter().zip(sizes).map(reach).max().unwrap_or(1).max(1);
    for (stride, &size) in layout.strides.iter_mut().zip(sizes).rev().filter(|(stride, _)| **stride == DYNAMIC) {
        *stride = next.saturating_add(gap);
        next = stride.saturating_mul(size.max(1));
    }
    Ok(layout)
}

impl Machine<'_> {
    /// A row-major memref whose first element is at a pointer.
    pub fn view_at(&mut self, base: u64, element: Type, sizes: Vec<i64>) -> Evaluated<View> {
        let element_size = i64::try_from(self.layout(element)?.size).unwrap_or(i64::MAX);
        Ok(View { base, element, element_size, offset: 0, strides: row_major_strides(&sizes), sizes })
    }

    /// A fresh buffer on the heap, full of poison, with the layout of a memref type.
    /// What the layout leaves open is row-major.
    pub fn allocate(&mut self, ty: Type, sizes: &[i64]) -> Evaluated<View> {
        self.allocate_in(Storage::Heap, ty, sizes)
    }

    pub fn allocate_in(&mut self, storage: Storage, ty: Type, sizes: &[i64]) -> Evaluated<View> {
        self.allocate_with_slack(storage, ty, sizes, 0)
    }

    fn allocate_with_slack(&mut self, storage: Storage, ty: Type, sizes: &[i64], slack: i64) -> Evaluated<View> {
        let Strided { strides, offset } = layout_with_gaps(ty, sizes, 0)?;
        if let Some(size) = sizes.iter().find(|&&size| size < 0) {
            return Err(fault(format!("a size is {size}")));
        }
        let view = self.view_at(0, ty.element(), sizes.to_vec())?;
        let reach = |end: i64, (&stride, &size): (&i64, &i64)| {
            end.saturating_add(stride.max(0).saturating_mul((size - 1).max(0)))
        };
        let count = strides.iter().zip(sizes).fold(offset.max(0).saturating_add(1 + slack), reach);
        let base = self.allocate_bytes(count.saturating_mul(view.element_size) as u64, storage)?;
        Ok(View { base, offset, strides, ..view })
    }

    /// A memref whose elements are kept in a memref of bytes.
    pub fn view_bytes(&mut self, source: &View, shift: i64, element: Type, sizes: Vec<i64>) -> Evaluated<View> {
        if self.regrouping(source).is_some() {
            return Err(unsupported("the bytes are the lanes of vectors"));
        }
        self.view_at(source.pointer(source.offset.saturating_add(shift)), element, sizes)
    }

    /// The pointer that the allocation of a memref gave.
    pub fn allocated_pointer(&self, view: &View) -> u64 {
        let base = self.regrouping(view).map_or(view.base, |regrouping| regrouping.start);
        self.extent(base).map_or(base, |extent| extent.start)
    }

    /// The number of the buffer that holds a view's bytes.
    pub(in crate::eval) fn owner(&self, view: &View) -> usize {
        pointer::buffer(self.allocated_pointer(view))
    }

    pub fn free(&mut self, view: &View) -> Evaluated<()> {
        self.free_bytes(self.allocated_pointer(view))
    }

    pub fn load(&mut self, view: &View, index: &[i64]) -> Evaluated<Datum> {
        let address = view.address(index)?;
        match self.regrouping(view) {
            Some(regrouping) => self.load_regrouped(&regrouping, view.element, address),
            None => self.read(view.pointer(address), view.element),
        }
    }

    pub fn store(&mut self, view: &View, index: &[i64], datum: Datum) -> Evaluated<()> {
        let address = view.address(index)?;
        match self.regrouping(view) {
            Some(regrouping) => self.store_regrouped(&regrouping, view.element, address, &datum),
            None => self.write(view.pointer(address), view.element, &datum),
        }
    }

    pub(super) fn repeat_first_element(&mut self, view: &View) -> Evaluated<()> {
        let extent = self.extent(view.base).unwrap_or_default();
        let (data, mask) = self.bytes(extent.start, extent.end - extent.start, Access::Write)?;
        let mut filled = (view.element_size as usize).max(1);
        while filled < data.len() {
            let more = filled.min(data.len() - filled);
            data.copy_within(..more, filled);
            mask.copy_within(..more, filled);
            filled += more;
        }
        Ok(())
    }

    /// Turns a tensor into a new memref if the type is one, as for an argument.
    pub fn import(&mut self, ty: Type, datum: &Datum) -> Evaluated<Datum> {
        let tensor = match datum {
            Datum::Tensor(tensor) if ty.is_memref() => tensor,
            _ => return Ok(datum.clone()),
        };
        let view = self.allocate(ty, &tensor.shape)?;
        self.store_all(&view, tensor).map(|()| view.into())
    }

    /// Like [`Machine::import`], for a memref that is a part of a larger buffer. The rest of that repeats the first
    /// element, so that a function which views the buffer in another way has numbers to read.
    pub(in crate::eval) fn import_as_part(&mut self, ty: Type, datum: &Datum) -> Evaluated<Datum> {
        let Datum::Tensor(tensor) = datum else { return Ok(datum.clone()) };
        let view = self.allocate_with_slack(Storage::Heap, ty, &tensor.shape, SLACK)?;
        if tensor.count() > 0 {
            let first =
                tensor.packed().map_or_else(|| tensor.elements().first().cloned(), |packed| Some(packed.datum(0)));
            self.write(view.base, view.element, &first.unwrap_or(Datum::Poison))?;
            self.repeat_first_element(&view)?;
        }
        self.store_all(&view, tensor).map(|()| view.into())
    }

    /// Turns a memref into a tensor of what it holds, as for a result. A freed one is poison.
    pub fn export(&mut self, datum: &Datum) -> Evaluated<Datum> {
        match datum {
            Datum::View(view) if self.is_freed(self.allocated_pointer(view)) => Ok(Datum::Poison),
            Datum::View(view) => self.load_all(view),
            _ => Ok(datum.clone()),
        }
    }
}
