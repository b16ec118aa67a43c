//! Pointers. One is a 64-bit integer, whose high half names a buffer and whose low half names a byte.
//!
//! So a pointer keeps its provenance through memory and through integers. Null is 0, and names no buffer.

use crate::eval::Datum;
use crate::ir::number::Int;

/// The low half of the pointer to a buffer's first byte. It leaves as much room before the buffer as after it.
pub(super) const ORIGIN: u32 = 1 << 31;

/// No buffer has a pointer with this bit.
const STRAY: u64 = 1 << 63;

pub(super) fn new(buffer: usize, low: u32) -> u64 {
    (buffer as u64 + 1) << 32 | u64::from(low)
}

/// The number of the buffer that a pointer names. There may be no such buffer.
#[inline(always)]
pub fn buffer(pointer: u64) -> usize {
    ((pointer >> 32) as u32).wrapping_sub(1) as usize
}

/// Moves a pointer by some bytes. One that goes so far as to name another buffer names none.
#[inline(always)]
pub fn advance(pointer: u64, bytes: i64) -> u64 {
    let moved = pointer.wrapping_add(bytes as u64);
    // Arithmetic on null is exact, as it is how the size of a type is computed.
    let has_strayed = (moved ^ pointer) >> 32 != 0 && pointer >> 32 != 0 && pointer & STRAY == 0;
    if has_strayed { moved | STRAY } else { moved }
}

pub fn datum(pointer: u64) -> Datum {
    Int::from_u64(64, pointer).into()
}
