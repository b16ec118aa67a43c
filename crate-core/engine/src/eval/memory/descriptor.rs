//! Memrefs as the descriptors that MLIR lowers them to.
//!
//! That of a ranked memref is a struct of the allocated pointer, the aligned pointer, the offset, an array of sizes and an
//! array of strides; rank 0 has no arrays. Its *fields* are those numbers in a flat list, which is how a function takes
//! them. That of an unranked memref is a struct of the rank and a pointer to a ranked descriptor.

use super::{Storage, pointer};
use crate::eval::{Datum, Evaluated, Machine, View, fault, row_major_strides, unsupported};
use crate::ir::number::Int;
use crate::ir::strided::Strided;
use crate::ir::{DYNAMIC, Type};

/// The two pointers and the offset.
const HEAD: usize = 3;
const POINTERS: usize = 2;

/// The type and the byte offset of each field of a descriptor in memory.
fn field_places(rank: usize, index_width: u32) -> impl Iterator<Item = (Type, i64)> {
    let index_size = i64::from(index_width.div_ceil(8).next_power_of_two());
    let numbers = (0..1 + 2 * rank as i64).map(move |at| (Type::int(index_width), 16 + at * index_size));
    [(Type::i64(), 0), (Type::i64(), 8)].into_iter().chain(numbers)
}

impl Machine<'_> {
    /// The aligned pointer of a memref.
    pub fn aligned_pointer(&self, view: &View) -> Evaluated<u64> {
        if self.regrouping(view).is_some() {
            return Err(unsupported("the memref groups scalars into vectors that LLVM lays out in another way"));
        }
        Ok(view.base)
    }

    /// `index_width` is that of the integers that `index` was lowered to.
    pub fn fields_of_view(&self, view: &View, index_width: u32) -> Evaluated<Vec<Datum>> {
        let pointers = [self.allocated_pointer(view), self.aligned_pointer(view)?].map(pointer::datum);
        let numbers = [&view.offset].into_iter().chain(&view.sizes).chain(&view.strides);
        Ok(pointers.into_iter().chain(numbers.map(|&number| Int::new(index_width, number).into())).collect())
    }

    /// The memref of a type that has these fields. It is poison if a field is, unless the type states that field.
    pub fn view_of_fields(&mut self, fields: &[Datum], ty: Type) -> Evaluated<Datum> {
        let rank = if ty.is_ranked() { ty.rank() } else { fields.len().saturating_sub(HEAD) / 2 };
        if fields.len() != HEAD + 2 * rank {
            return Err(unsupported(format!("{} numbers do not describe {ty}", fields.len())));
        }
        let stated = Strided::of(ty).map_or(Vec::new(), |it| [&[it.offset], ty.shape(), &it.strides].concat());
        let number = |(at, field): (usize, &Datum)| {
            field.as_int().map(Int::to_i64).or_else(|| stated.get(at).copied().filter(|&number| number != DYNAMIC))
        };
        let numbers: Option<Vec<_>> = fields[POINTERS..].iter().enumerate().map(number).collect();
        let (Some(base), Some(numbers)) = (fields[1].as_int(), numbers) else { return Ok(Datum::Poison) };
        let (sizes, strides) = numbers[1..].split_at(rank);
        if let Some(size) = sizes.iter().find(|&&size| size < 0) {
            return Err(fault(format!("a size in the descriptor is {size}")));
        }
        let view = self.view_at(base.to_u64(), ty.element(), sizes.to_vec())?;
        Ok(View { offset: numbers[0], strides: strides.to_vec(), ..view }.into())
    }

    /// The ranked descriptor of a memref.
    pub fn descriptor_of_view(&self, view: &View, index_width: u32) -> Evaluated<Datum> {
        let fields = self.fields_of_view(view, index_width)?;
        let arrays = fields[HEAD..].chunks(view.sizes.len().max(1)).map(|array| Datum::Aggregate(array.into()));
        Ok(Datum::Aggregate(fields[..HEAD].iter().cloned().chain(arrays).collect()))
    }

    /// The unranked descriptor of a memref, which points to a new buffer.
    pub fn unranked_descriptor_of_view(&mut self, view: &View, index_width: u32, storage: Storage) -> Evaluated<Datum> {
        let rank = Int::new(index_width, view.sizes.len() as i64);
        let ranked = self.store_descriptor(view, index_width, storage)?;
        Ok(Datum::Aggregate([rank.into(), pointer::datum(ranked)].into()))
    }

    /// A pointer to a new buffer that holds the ranked descriptor of a memref.
    pub fn store_descriptor(&mut self, view: &View, index_width: u32, storage: Storage) -> Evaluated<u64> {
        let fields = self.fields_of_view(view, index_width)?;
        let length = 16 + (fields.len() - POINTERS) as u64 * self.layout(Type::int(index_width))?.size;
        let start = self.allocate_bytes(length.next_multiple_of(8), storage)?;
        for (field, (ty, offset)) in fields.iter().zip(field_places(view.sizes.len(), index_width)) {
            self.write(pointer::advance(start, offset), ty, field)?;
        }
        Ok(start)
    }

    /// The memref whose ranked descriptor stands at a pointer. `ty` may be unranked.
    pub fn load_descriptor(&mut self, start: u64, rank: i64, index_width: u32, ty: Type) -> Evaluated<Datum> {
        let rank = self.reserve(&[rank])?;
        let read = |(ty, offset)| self.read(pointer::advance(start, offset), ty);
        let fields = field_places(rank, index_width).map(read).collect::<Evaluated<Vec<_>>>()?;
        self.view_of_fields(&fields, ty)
    }

    /// The memref of a type, ranked or not, that a descriptor stands for.
    pub fn view_of_descriptor(&mut self, descriptor: &Datum, ty: Type) -> Evaluated<Datum> {
        let Datum::Aggregate(members) = descriptor else { return Ok(Datum::Poison) };
        if !ty.is_ranked() {
            let [rank, start] = [0, 1].map(|at| members.get(at).and_then(Datum::as_int));
            let (Some(rank), Some(start)) = (rank, start) else { return Ok(Datum::Poison) };
            return self.load_descriptor(start.to_u64(), rank.to_i64(), rank.width(), ty);
        }
        let mut fields = Vec::new();
        for (at, member) in members.iter().enumerate() {
            match member {
                Datum::Aggregate(array) => fields.extend_from_slice(array),
                _ => fields.extend(std::iter::repeat_n(member.clone(), if at < HEAD { 1 } else { ty.rank() })),
            }
        }
        self.view_of_fields(&fields, ty)
    }

    /// The memref of a type with a static shape and layout, given its aligned pointer alone.
    pub fn view_of_bare_pointer(&mut self, base: u64, ty: Type) -> Evaluated<View> {
        let row_major = || Strided { strides: row_major_strides(ty.shape()), offset: 0 };
        let layout = if ty.has_identity_layout() { Some(row_major()) } else { Strided::of(ty) };
        let Some(Strided { strides, offset }) = layout.filter(|it| ty.has_static_shape() && !it.is_dynamic()) else {
            return Err(unsupported(format!("a pointer alone does not describe {ty}")));
        };
        Ok(View { offset, strides, ..self.view_at(base, ty.element(), ty.shape().to_vec())? })
    }
}
