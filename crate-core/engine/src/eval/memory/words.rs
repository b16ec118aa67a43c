//! Plain reads and writes of numbers, for compiled code. Each gives `None` if the access faults or needs more.

use super::{Buffer, Memory, pointer};
use crate::eval::compiled::{Kind, Word};

/// How many bytes a number has, if it fills them all and is as large as a machine's load can be.
pub fn word_size(kind: Kind) -> Option<u8> {
    let bits = 64 - kind.unused_bits();
    (kind != Kind::Other && bits >= 8 && bits.is_power_of_two()).then_some(bits / 8)
}

/// `None` if a bit is poison.
#[inline(always)]
pub(super) fn decode(data: &[u8], mask: &[u8], start: usize, size: u8) -> Option<Word> {
    macro_rules! read {
        ($int:ty) => {{
            let bits = <$int>::from_le_bytes(*data.get(start..)?.first_chunk()?);
            if <$int>::from_le_bytes(*mask.get(start..)?.first_chunk()?) == 0 { Some(bits.into()) } else { None }
        }};
    }
    match size {
        4 => read!(i32),
        8 => read!(i64),
        1 => read!(i8),
        _ => read!(i16),
    }
}

#[inline(always)]
pub(super) fn encode(data: &mut [u8], mask: &mut [u8], start: usize, size: u8, word: Word) -> Option<()> {
    macro_rules! write {
        ($int:ty) => {{
            *data.get_mut(start..)?.first_chunk_mut()? = (word as $int).to_le_bytes();
            *mask.get_mut(start..)?.first_chunk_mut()? = <$int>::to_le_bytes(0);
        }};
    }
    match size {
        4 => write!(i32),
        8 => write!(i64),
        1 => write!(i8),
        _ => write!(i16),
    }
    Some(())
}

impl Memory {
    #[inline(always)]
    pub fn load_word(&self, pointer: u64, size: u8) -> Option<Word> {
        let buffer = self.buffers.get(pointer::buffer(pointer))?;
        if buffer.is_stale {
            return None;
        }
        decode(&buffer.data, &buffer.mask, buffer.offset(pointer), size)
    }

    #[inline(always)]
    pub fn store_word(&mut self, pointer: u64, size: u8, word: Word) -> Option<()> {
        let buffer = self.writable(pointer)?;
        let start = buffer.offset(pointer);
        encode(&mut buffer.data, &mut buffer.mask, start, size, word)
    }

    #[inline(always)]
    fn writable(&mut self, pointer: u64) -> Option<&mut Buffer> {
        let buffer = self.buffers.get_mut(pointer::buffer(pointer))?;
        if buffer.is_stale | buffer.is_twin | buffer.is_read_only { None } else { Some(buffer) }
    }

    pub fn store_poison(&mut self, pointer: u64, size: u8) -> Option<()> {
        let buffer = self.writable(pointer)?;
        let range = buffer.range(pointer, size.into())?;
        buffer.mask.get_mut(range).map(|mask| mask.fill(u8::MAX))
    }

    /// Whether a plain read of a number would give poison.
    pub fn has_poison(&self, pointer: u64, size: u8) -> bool {
        let Some(buffer) = self.buffers.get(pointer::buffer(pointer)) else { return false };
        let mask = buffer.range(pointer, size.into()).and_then(|range| buffer.mask.get(range));
        !buffer.is_stale && mask.is_some_and(|mask| mask.iter().any(|&bits| bits != 0))
    }

    /// Moves a pointer to a byte of a buffer so that it points to another one of them.
    #[inline(always)]
    pub fn advance_inside(&self, pointer: u64, bytes: i64) -> Option<u64> {
        let buffer = self.buffers.get(pointer::buffer(pointer))?;
        let start = buffer.offset(pointer) as u64;
        let length = buffer.data.len() as u64;
        let end = start.wrapping_add(bytes as u64);
        if start < length && end < length { Some(pointer.wrapping_add(bytes as u64)) } else { None }
    }
}
