//! Ops that name a part of a tensor or memref by `offsets`, `sizes` and `strides`.

use crease_engine::eval::Static;

use super::mixed;
use super::preconditions::offsets_and_sizes;
use crate::prelude::*;

pub const OFFSETS: Slot = variadic("offsets", &INDEX);
pub const SIZES: Slot = variadic("sizes", &INDEX);
pub const STRIDES: Slot = variadic("strides", &INDEX);

pub const ATTRS: &[AttrDef] = &[
    attr("static_offsets", &I64_LIST_ATTR),
    attr("static_sizes", &I64_LIST_ATTR),
    attr("static_strides", &I64_LIST_ATTR),
];

#[derive(Clone, PartialEq, Eq)]
pub struct Slice {
    pub offsets: Vec<Mixed>,
    pub sizes: Vec<Mixed>,
    pub strides: Vec<Mixed>,
}

impl Slice {
    pub fn of(ir: &Ir, op: Op) -> Slice {
        Slice {
            offsets: mixed::list(ir, op, "offsets", "static_offsets"),
            sizes: mixed::list(ir, op, "sizes", "static_sizes"),
            strides: mixed::list(ir, op, "strides", "static_strides"),
        }
    }

    /// Whether it starts at 0, steps by 1 and has these sizes, looking through constants.
    pub fn covers(&self, ir: &Ir, shape: &[i64]) -> bool {
        mixed::are_all(ir, &self.offsets, 0)
            && mixed::are_all(ir, &self.strides, 1)
            && self.sizes.iter().zip(shape).all(|(&size, &whole)| ir.constant_int(size) == Some(whole))
    }

    /// Checks that it stays inside a shape, as far as it is static.
    pub fn verify_bounds(&self, shape: &[i64]) -> Fallible {
        verify_bounds(
            shape,
            &mixed::statics(&self.offsets),
            &mixed::statics(&self.sizes),
            &mixed::statics(&self.strides),
        )
    }

    /// An op's slice with the constants static in the first list that has any. Negative offsets and sizes stay operands.
    pub fn with_static_constants(
        rw: &mut Rewriter,
        op: Op,
        shape: &[i64],
        accepts_stride: fn(i64) -> bool,
    ) -> Match<Slice> {
        const NO_CONSTANT: &str = "no offset, size or stride is a constant that could be static";
        ensure!(rw.operands(op).into_iter().any(|operand| rw.constant(operand).is_some()), NO_CONSTANT);
        let mut slice = Slice::of(rw, op);
        let has_changed = mixed::fold_constants(rw, &mut slice.offsets, |offset| offset >= 0)
            || mixed::fold_constants(rw, &mut slice.sizes, |size| size >= 0)
            || mixed::fold_constants(rw, &mut slice.strides, accepts_stride);
        ensure!(has_changed, NO_CONSTANT);
        ensure!(slice.verify_bounds(shape).is_ok(), "the slice would be out of bounds");
        Ok(slice)
    }
}

pub trait DraftWithSlice {
    /// Fills the next three operand slots, and their attributes.
    fn slice(self, slice: &Slice) -> Draft;
}

impl DraftWithSlice for Draft {
    fn slice(self, slice: &Slice) -> Draft {
        self.mixed("static_offsets", &slice.offsets)
            .mixed("static_sizes", &slice.sizes)
            .mixed("static_strides", &slice.strides)
    }
}

/// Checks the lengths of the three lists, and that no static offset or size is negative.
pub fn verify_lists(ir: &Ir, op: Op, offset_count: usize, rank: usize) -> Fallible {
    mixed::verify_list(ir, op, "offsets", "static_offsets", "offset", offset_count)?;
    mixed::verify_list(ir, op, "sizes", "static_sizes", "size", rank)?;
    mixed::verify_list(ir, op, "strides", "static_strides", "stride", rank)?;
    let has_negative = |name| ir.ints(op, name).iter().any(|&number| number < 0 && number != DYNAMIC);
    if has_negative("static_offsets") || has_negative("static_sizes") {
        offsets_and_sizes(&Slice::of(ir, op), &Static(ir))?;
    }
    Ok(())
}

/// Checks that the static parts of an op's slice stay inside a shape.
pub fn verify_static_bounds(ir: &Ir, op: Op, shape: &[i64]) -> Fallible {
    verify_bounds(shape, ir.ints(op, "static_offsets"), ir.ints(op, "static_sizes"), ir.ints(op, "static_strides"))
}

/// Whatever is [`DYNAMIC`] is taken to be in bounds.
pub fn verify_bounds(shape: &[i64], offsets: &[i64], sizes: &[i64], strides: &[i64]) -> Fallible {
    for (dim, (((&whole, &offset), &size), &stride)) in shape.iter().zip(offsets).zip(sizes).zip(strides).enumerate() {
        if whole == DYNAMIC || offset == DYNAMIC {
            continue;
        }
        require!(offset < whole, "slice-bounds", "the slice starts at {offset} in dimension {dim}, of size {whole}");
        let last = offset.wrapping_add(size.wrapping_sub(1).wrapping_mul(stride));
        require!(
            size == DYNAMIC || stride == DYNAMIC || last < whole,
            "slice-bounds",
            "the slice reaches index {last} in dimension {dim}, of size {whole}"
        );
    }
    Ok(())
}

/// Which dimensions of size 1 must go to make `reduced` of `full`, keeping the earliest that fit. With
/// `dynamic_matches`, a dynamic size on either side fits any size but 1 in `full`.
pub fn dropped_dims(full: &[i64], reduced: &[i64], dynamic_matches: bool) -> Option<Vec<bool>> {
    let mut rest = reduced.iter().peekable();
    let is_dropped = |&size: &i64| {
        let fits = |kept: &&i64| **kept == size || (dynamic_matches && size != 1 && [size, **kept].contains(&DYNAMIC));
        if rest.next_if(fits).is_some() { Some(false) } else { (size == 1).then_some(true) }
    };
    let dropped = full.iter().map(is_dropped).collect::<Option<_>>()?;
    rest.next().is_none().then_some(dropped)
}

/// The numbers of the dimensions that are not dropped.
pub fn kept(list: &[i64], dropped: &[bool]) -> Vec<i64> {
    list.iter().zip(dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(&number, _)| number).collect()
}

/// Checks that `reduced` has the element type and shape of `full`, but for some dimensions of size 1.
pub fn verify_rank_reduction(full: Type, reduced: Type) -> Fallible {
    require!(
        dropped_dims(full.shape(), reduced.shape(), false).is_some(),
        "slice-type",
        "the sizes give {full}, or that without dimensions of size 1, but the slice has type {reduced}"
    );
    require!(
        full.element() == reduced.element(),
        "element-type",
        "the slice must have elements of type {}, but has type {reduced}",
        full.element()
    );
    Ok(())
}
