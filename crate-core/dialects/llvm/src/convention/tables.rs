//! Pointers that lead to tables of further pointers, as the state that a runtime hands to a kernel does.

use crease_base::prelude::*;
use crease_engine::eval::Layout;
use crease_engine::eval::calling::{Origin, Parameter, StoredIn};

use super::origin::ADDRESSES_DIFFER;
use super::pointee::{self, holds_pointer};
use crate::aggregates::{EXTRACTVALUE, member_type};
use crate::gep::{self, GETELEMENTPTR, Index};
use crate::memory::LOAD;
use crate::slots::type_attr;
use crate::types;

const MOST_LEVELS: usize = 4;
const MOST_BYTES: u64 = 4096;
/// A block that is never entered may use a value before it defines it, so a walk need not end.
const MOST_STEPS: usize = 100_000;

/// Memory that a function only reads, and only at fixed offsets.
#[derive(Default)]
pub struct Table {
    size: u64,
    has_pointers: bool,
    /// The pointers in it that are used.
    entries: Vec<Entry>,
}

struct Entry {
    offset: u64,
    /// One for each time that it is read.
    values: Vec<Value>,
}

/// A value, and the offset in the table that it points to or was loaded from.
struct Reached {
    value: Value,
    offset: u64,
}

impl Table {
    /// `None` unless these pointers, which are all equal, lead to a table that holds a pointer.
    pub fn behind(ir: &Ir, pointers: &[Value]) -> Option<Table> {
        let mut table = Table::default();
        let mut addresses: Vec<_> = pointers.iter().map(|&value| Reached { value, offset: 0 }).collect();
        let mut loaded = Vec::new();
        for _ in 0..MOST_STEPS {
            if let Some(address) = addresses.pop() {
                table.follow_address(ir, &address, &mut addresses, &mut loaded)?;
            } else if let Some(contents) = loaded.pop() {
                table.follow_contents(ir, &contents, &mut loaded)?;
            } else {
                return (table.has_pointers && table.size <= MOST_BYTES).then_some(table);
            }
        }
        None
    }

    fn follow_address(
        &mut self,
        ir: &Ir,
        address: &Reached,
        addresses: &mut Vec<Reached>,
        loaded: &mut Vec<Reached>,
    ) -> Option<()> {
        for op in ir.users(address.value) {
            if ir.is(op, &GETELEMENTPTR) {
                let offset = address.offset.checked_add(fixed_step(ir, op)?)?;
                addresses.push(Reached { value: ir.result(op), offset });
            } else if ir.is(op, &LOAD) {
                let ty = ir.result_type(op);
                self.size = self.size.max(address.offset.checked_add(Layout::of(ty)?.size)?);
                self.has_pointers |= holds_pointer(ty);
                loaded.push(Reached { value: ir.result(op), offset: address.offset });
            } else {
                return None;
            }
        }
        Some(())
    }

    fn follow_contents(&mut self, ir: &Ir, contents: &Reached, loaded: &mut Vec<Reached>) -> Option<()> {
        let &Reached { value, offset } = contents;
        let ty = ir.ty(value);
        if !holds_pointer(ty) || ir.users(value).next().is_none() {
            return Some(());
        }
        if types::is_pointer(ty) {
            match self.entries.iter_mut().find(|entry| entry.offset == offset) {
                Some(entry) => entry.values.push(value),
                None => self.entries.push(Entry { offset, values: vec![value] }),
            }
            return Some(());
        }
        for op in ir.users(value) {
            if !ir.is(op, &EXTRACTVALUE) {
                return None;
            }
            let offset = offset.checked_add(member_offset(ty, ir.ints(op, "position"))?)?;
            loaded.push(Reached { value: ir.result(op), offset });
        }
        Some(())
    }

    /// Adds a parameter for the table itself, and after it one for all that each of its pointers leads to.
    pub fn describe(mut self, ir: &Ir, function: Op, own: Parameter, level: usize, origin: &mut Origin) {
        let parameters = &mut origin.parameters;
        let argument = parameters.len();
        let ty = Type::memref(Some(&[self.size.div_ceil(4) as i64]), Type::i32(), None, None);
        parameters.push(Parameter { ty, is_pointer: true, ..own });
        crease_engine::order::sort_by(&mut self.entries, |first, second| first.offset.cmp(&second.offset));
        for Entry { offset, values } in self.entries {
            let element = pointee::element_type(ir, function, values[0]);
            let behind = Parameter {
                is_pointer: true,
                stored_in: Some(StoredIn { argument, offset }),
                ..Parameter::new(pointee::buffer(Some(1), element))
            };
            match Table::behind(ir, &values) {
                Some(inner) if level < MOST_LEVELS => inner.describe(ir, function, behind, level + 1, origin),
                _ => {
                    if holds_pointer(element) {
                        origin.guess = Some(ADDRESSES_DIFFER);
                    }
                    origin.parameters.push(behind);
                }
            }
        }
    }
}

/// In bytes, if all indices are constants that are not negative.
fn fixed_step(ir: &Ir, op: Op) -> Option<u64> {
    let constant = |index| match index {
        Index::Constant(number) => Some(number),
        Index::Dynamic(value) => ir.constant_int(value),
    };
    let indices = gep::indices(ir, op).into_iter().map(constant).collect::<Option<Vec<_>>>()?;
    let (&count, position) = indices.split_first()?;
    let ty = type_attr(ir, op, "elem_type");
    u64::try_from(count).ok()?.checked_mul(Layout::of(ty)?.size)?.checked_add(member_offset(ty, position)?)
}

fn member_offset(mut ty: Type, position: &[i64]) -> Option<u64> {
    let mut offset = 0u64;
    for &index in position {
        let (own, _) = Layout::of(ty)?.member(index)?;
        offset = offset.checked_add(own.try_into().ok()?)?;
        ty = member_type(ty, &[index]).ok()?;
    }
    Some(offset)
}
