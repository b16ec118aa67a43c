//! Memrefs with the same scalars as another, grouped into other vectors.
//!
//! Mostly each scalar has the same place in both layouts, and the one memref is a plain view of the other. Where padding or
//! packing would move it, the new memref gets a buffer without bytes, which leads each access to the right lanes.

use std::rc::Rc;

use super::encoding::{decode_number, encode_number};
use super::layout::{Form, Layout, Rows};
use super::{Access, Contents, Storage, pointer};
use crate::eval::machine::require_narrow;
use crate::eval::{Datum, Evaluated, Machine, View, fault, unsupported};
use crate::ir::{Type, shape};

pub(super) struct Regrouping {
    /// The pointer to the first scalar.
    pub start: u64,
    rows: Rows,
    scalar_count: i64,
}

/// Is given the data and the mask of a scalar, and the bit at which it starts in them.
type LaneVisitor<'a> = &'a mut dyn FnMut(&mut [u8], &mut [u8], usize);

/// Where the scalars of an array of numbers or vectors stand.
fn rows_of(layout: &Layout) -> Evaluated<Rows> {
    match layout.form {
        Form::Number(lane) => Ok(Rows { lane, lanes: 1, size: layout.size }),
        Form::Vector(_, rows) => Ok(rows),
        _ => Err(unsupported("the elements are neither numbers nor vectors of numbers")),
    }
}

fn is_unpadded(rows: Rows) -> bool {
    rows.lanes * rows.width() == rows.size.saturating_mul(8)
}

impl Machine<'_> {
    /// A memref of a type with the same scalars as the row-major `source`.
    pub fn view_regrouped(&mut self, source: &View, ty: Type) -> Evaluated<View> {
        let view = self.view_at(source.pointer(source.offset), ty.element(), ty.shape().to_vec())?;
        // A cast of a whole cast reaches the first memref directly, so that accesses do not nest without bound.
        if self.regrouping(source).is_some() {
            if source.offset != 0 {
                return Err(unsupported("it regroups a part of a memref that is itself regrouped"));
            }
            return Ok(View { base: source.base, ..view });
        }
        let layout = self.layout(source.element)?;
        let rows = rows_of(&layout)?;
        let new_rows = rows_of(&*self.layout(view.element)?)?;
        if rows == new_rows || is_unpadded(rows) && is_unpadded(new_rows) {
            return Ok(view);
        }
        let scalar_count = shape::element_count(&source.sizes).unwrap_or(i64::MAX).saturating_mul(layout.parts as i64);
        let contents = Contents::Regrouped(Rc::new(Regrouping { start: view.base, rows, scalar_count }));
        Ok(View { base: self.add_buffer(contents, Storage::Heap, 0, pointer::ORIGIN)?, ..view })
    }

    /// Whether the elements of a memref are simply the bytes at their pointers.
    pub(in crate::eval) fn is_plain(&self, view: &View) -> bool {
        self.regrouping(view).is_none()
    }

    pub(super) fn regrouping(&self, view: &View) -> Option<Rc<Regrouping>> {
        match &self.memory.buffers.get(pointer::buffer(view.base))?.contents {
            Contents::Regrouped(regrouping) => Some(regrouping.clone()),
            _ => None,
        }
    }

    /// Visits each scalar of an element.
    fn each_lane(
        &mut self,
        regrouping: &Regrouping,
        sizes: &[i64],
        address: i64,
        access: Access,
        visit: LaneVisitor,
    ) -> Evaluated<()> {
        require_narrow(regrouping.rows.lane)?;
        let count = self.reserve(sizes)? as i64;
        let first = address.saturating_mul(count);
        if first < 0 || first.saturating_add(count) > regrouping.scalar_count {
            return Err(fault(format!("the element {address} is outside the buffer")));
        }
        for position in first..first + count {
            let bit = regrouping.rows.bit(position as u64);
            let length = (bit % 8 + regrouping.rows.width()).div_ceil(8).max(1);
            let (data, mask) = self.bytes(pointer::advance(regrouping.start, (bit / 8) as i64), length, access)?;
            visit(data, mask, (bit % 8) as usize);
        }
        Ok(())
    }

    pub(super) fn load_regrouped(&mut self, regrouping: &Regrouping, element: Type, address: i64) -> Evaluated<Datum> {
        let sizes = self.scaled_shape(element);
        let mut lanes = Vec::new();
        self.each_lane(regrouping, &sizes, address, Access::Read, &mut |data, mask, bit| {
            lanes.push(decode_number(regrouping.rows.lane, data, mask, bit));
        })?;
        Ok(if element.is_vector() { Datum::tensor(sizes, lanes) } else { lanes.pop().unwrap_or(Datum::Poison) })
    }

    pub(super) fn store_regrouped(
        &mut self,
        regrouping: &Regrouping,
        element: Type,
        address: i64,
        datum: &Datum,
    ) -> Evaluated<()> {
        let rows = regrouping.rows;
        let mut lanes = datum.elements().iter();
        self.each_lane(regrouping, &self.scaled_shape(element), address, Access::Write, &mut |data, mask, bit| {
            let width = if rows.lanes == 1 { 8 * data.len() } else { rows.width() as usize };
            encode_number(lanes.next().unwrap_or(&Datum::Poison), width, data, mask, bit);
        })
    }
}
