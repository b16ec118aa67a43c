//! Reading and replacing slices. Despite the ops' names, every stride must be 1.

mod extract;
mod insert;

use std::ops::Range;

use crease_base::common::encode::move_all;
use crease_base::prelude::*;
use crease_engine::eval::{each_index, row_major_strides};

use crate::constraints::VECTOR_WITH_DIMENSIONS;
use crate::dims::{dims, vector_of};

pub static I64_ARRAY_ATTR: AttrRule = AttrRule::new("an array of i64", |attr| {
    is_array_of(attr, |item| item.as_int().is_some() && item.ty() == Some(Type::i64()))
});

ops! {
    EXTRACT_STRIDED_SLICE = OpDef::new("vector.extract_strided_slice", "Reads a slice of a vector, at constant offsets.")
        .operands(&[one("source", &VECTOR_WITH_DIMENSIONS)])
        .results(&[one("result", &VECTOR_WITH_DIMENSIONS)])
        .attrs(&[attr("offsets", &I64_ARRAY_ATTR), attr("sizes", &I64_ARRAY_ATTR), attr("strides", &I64_ARRAY_ATTR)])
        .pure()
        .format("$source attr-dict `:` type($source) `to` type(results)")
        .verify(extract::verify)
        .fold("Drops a slice of the whole vector, reads from a slice that was inserted, and slices a constant.", extract::fold)
        .patterns(extract::PATTERNS)
        .semantics(&Semantics::new(extract::evaluate).encoding(move_all));

    INSERT_STRIDED_SLICE = OpDef::new("vector.insert_strided_slice", "Gives a copy of a vector with a slice replaced, at constant offsets.")
        .operands(&[one("valueToStore", &VECTOR_WITH_DIMENSIONS), one("dest", &VECTOR_WITH_DIMENSIONS)])
        .results(&[one("result", &VECTOR_WITH_DIMENSIONS)])
        .attrs(&[attr("offsets", &I64_ARRAY_ATTR), attr("strides", &I64_ARRAY_ATTR)])
        .ties(&[Tie::Same(&["dest", "result"])])
        .pure()
        .format("$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)")
        .verify(insert::verify)
        .fold("Gives the slice itself, if it replaces the whole vector.", |rw, op| {
            (rw.operand_type(op, 0) == rw.operand_type(op, 1)).then(|| rw.operand(op, 0).into())
        })
        .patterns(insert::PATTERNS)
        .semantics(&Semantics::new(insert::evaluate).encoding(move_all));
}

/// The numbers in `offsets`, `sizes` or `strides`, which are plain arrays rather than `array<i64>`.
pub fn slice_numbers(ir: &Ir, op: Op, name: &str) -> Vec<i64> {
    ir.attr(op, name).and_then(Attr::as_array).unwrap_or_default().iter().filter_map(|item| item.as_i64()).collect()
}

fn i64_array(numbers: &[i64]) -> Attr {
    Attr::array(numbers.iter().map(|&number| Attr::i64(number)))
}

/// `sizes` are those of the leading dimensions. The others are taken whole.
fn slice_type(source: Type, sizes: &[i64]) -> Type {
    let mut slice_dims = dims(source);
    slice_dims.iter_mut().zip(sizes).for_each(|(dim, &size)| dim.size = size);
    vector_of(&slice_dims, source.element())
}

/// The indices that a slice has in each dimension of the whole vector.
struct Slice(Vec<Range<i64>>);

impl Slice {
    /// Dimensions without an offset start at 0.
    fn new(offsets: &[i64], sizes: &[i64]) -> Slice {
        let offsets = offsets.iter().chain(std::iter::repeat(&0));
        Slice(offsets.zip(sizes).map(|(&offset, &size)| offset..offset.saturating_add(size)).collect())
    }

    fn extracted(ir: &Ir, op: Op) -> Slice {
        Slice::new(&slice_numbers(ir, op, "offsets"), ir.result_type(op).shape())
    }

    /// `sizes` are those of the inserted vector, which spans the trailing dimensions.
    fn inserted(ir: &Ir, op: Op, sizes: &[i64]) -> Slice {
        let offsets = slice_numbers(ir, op, "offsets");
        let mut all_sizes = vec![1; offsets.len().saturating_sub(sizes.len())];
        all_sizes.extend(sizes);
        Slice::new(&offsets, &all_sizes)
    }

    fn is_within(&self, shape: &[i64]) -> bool {
        let fits = |(range, &size): (&Range<i64>, &i64)| (0..size).contains(&range.start) && range.end <= size;
        self.0.len() == shape.len() && self.0.iter().zip(shape).all(fits)
    }

    fn overlaps(&self, other: &Slice) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own.start < other.end && other.start < own.end)
    }

    /// Visits the row-major position of each element in a whole of this shape, whose elements must fit in memory.
    fn each_position(&self, shape: &[i64], visit: &mut dyn FnMut(usize)) -> Match {
        ensure!(self.is_within(shape), "the slice leaves the vector");
        let strides = row_major_strides(shape);
        let sizes: Vec<i64> = self.0.iter().map(|range| range.end - range.start).collect();
        each_index(&sizes, &mut |index| {
            let terms =
                index.iter().zip(&self.0).zip(&strides).map(|((at, range), stride)| (range.start + at) * stride);
            visit(terms.sum::<i64>() as usize);
            Ok(())
        })
    }
}

fn verify_unit_strides(ir: &Ir, op: Op) -> Fallible {
    let strides = slice_numbers(ir, op, "strides");
    require!(strides.iter().all(|&stride| stride == 1), "stride", "each stride must be 1, but they are {strides:?}");
    Ok(())
}

fn verify_bounds(offsets: &[i64], sizes: &[i64], whole: Type) -> Fallible {
    for (dim, ((&offset, &size), &end)) in offsets.iter().zip(sizes).zip(whole.shape()).enumerate() {
        require!(size > 0, "slice-size", "a size must be positive, but that of dimension {dim} is {size}");
        require!(
            offset >= 0 && size <= end - offset,
            "out-of-bounds",
            "a slice of size {size} at offset {offset} leaves dimension {dim} of {whole}"
        );
    }
    Ok(())
}
