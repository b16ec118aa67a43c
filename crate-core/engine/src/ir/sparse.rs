//! Reading a sparse literal as a dense one.

use super::{Attr, AttrKind, Dense, Type};
use crate::limits::FOLDED_BYTES;

/// How many bytes all elements of the type take, if a rule may build that many.
pub fn affordable_bytes(ty: Type) -> Option<usize> {
    let bytes = u64::try_from(ty.element_count()?).ok()?.checked_mul(Dense::element_size(ty) as u64)?;
    (bytes <= FOLDED_BYTES).then_some(bytes as usize)
}

/// A dense literal as it is, or a sparse one with its zeros filled in.
pub fn densified(literal: Attr) -> Option<Dense> {
    let AttrKind::Sparse { ty, indices, values } = *literal.kind() else { return literal.as_dense() };
    let indices = indices.as_dense()?;
    let values = values.as_dense()?;
    let size = Dense::element_size(ty);
    let mut bytes = vec![0; affordable_bytes(ty)?];
    let given = if indices.is_splat() { indices.ty().dim(0).min(1) } else { indices.ty().dim(0) };
    // Of two entries for one element, the first counts.
    for entry in (0..u64::try_from(given).ok()?).rev() {
        let mut flat = 0;
        for (axis, &extent) in ty.shape().iter().enumerate() {
            let index = indices.scalar(entry * ty.rank() as u64 + axis as u64)?.as_int()?.to_i64();
            flat = (0..extent).contains(&index).then(|| flat * extent + index)?;
        }
        bytes.chunks_mut(size).nth(flat as usize)?.copy_from_slice(values.element_bytes(entry)?);
    }
    Attr::dense(ty, bytes).as_dense()
}
