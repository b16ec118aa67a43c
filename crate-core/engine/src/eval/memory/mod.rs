//! The memory of a run, which memrefs and pointers share.
//!
//! A buffer is flat bytes in the [layout] that LLVM gives types on x86-64, with a mask that has a bit set for each bit of
//! poison. A [pointer] names its buffer, so every access is checked against the allocation that it came from.

mod allocation;
mod bulk;
mod descriptor;
mod encoding;
mod layout;
pub mod pointer;
mod regrouping;
mod symbols;
mod views;
mod words;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use allocation::{HEAP_ALIGNMENT, Storage};
pub use layout::{Composite, Layout, byte_size, is_pointer};
pub use symbols::GlobalVariable;
pub(super) use symbols::is_exported;
pub(super) use views::layout_with_gaps;
pub use words::word_size;

use self::layout::Layouts;
use self::regrouping::Regrouping;
use super::twins::Change;
use super::{Datum, Evaluated, Machine, Stop, fault};
use crate::ir::Op;
use crate::problem::counted;

/// How many bytes are filled or copied for a unit of fuel.
const BYTES_PER_FUEL: u64 = 128;

enum Contents {
    Bytes,
    /// The code of a function, which has an address but no bytes.
    Code(Op),
    Regrouped(Rc<Regrouping>),
    Freed,
}

pub(super) struct Buffer {
    data: Vec<u8>,
    mask: Vec<u8>,
    /// The low half of the pointer to its first byte.
    start: u32,
    storage: Storage,
    contents: Contents,
    pub is_read_only: bool,
    /// A write must be told to [`super::twins`].
    pub is_twin: bool,
    /// One of its twins has changed.
    pub is_stale: bool,
}

#[derive(Default)]
pub(super) struct Memory {
    pub buffers: Vec<Buffer>,
    /// The numbers of those that are not yet allocated.
    vacant: Range<usize>,
    /// The buffers on the stack, oldest first.
    stack: Vec<usize>,
    /// What counts against [`crate::limits::RUN_BYTES`].
    held_bytes: u64,
    layouts: Layouts,
    /// The address of each function that has been given one.
    functions: FxHashMap<Op, u64>,
    /// Values that have no bytes of their own. A buffer holds their positions in this list.
    boxed: Vec<Datum>,
    /// The pointer of the first checked access since this was cleared.
    pub first_access: Option<u64>,
}

/// Where an access went.
#[derive(Clone, Copy)]
pub struct Address {
    pub buffer: usize,
    /// In bytes, as is the buffer's size.
    pub offset: i64,
    pub size: i64,
    /// That of the buffer's first byte.
    pub alignment: i64,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Write,
}

impl Buffer {
    /// A pointer before the buffer is far past it.
    #[inline(always)]
    fn offset(&self, pointer: u64) -> usize {
        (pointer as u32).wrapping_sub(self.start) as usize
    }

    fn range(&self, pointer: u64, length: usize) -> Option<Range<usize>> {
        let start = self.offset(pointer);
        Some(start..start.checked_add(length)?)
    }

    #[cold]
    fn outside(&self, pointer: u64, length: u64, access: Access) -> Box<Stop> {
        let verb = if access == Access::Read { "reads" } else { "writes" };
        let offset = i64::from(pointer as u32) - i64::from(self.start);
        let bytes = counted(usize::try_from(length).unwrap_or(usize::MAX), "byte");
        let size = counted(self.data.len(), "byte");
        fault(format!("it {verb} {bytes} at offset {offset}, outside the buffer of {size}"))
    }

    #[cold]
    fn has_no_bytes(&self) -> Box<Stop> {
        fault(match (&self.contents, self.storage) {
            (Contents::Freed, Storage::Stack) => "the buffer was on the stack, and its scope has ended",
            (Contents::Freed, _) => "the buffer is already freed",
            _ => "the pointer does not point to data",
        })
    }
}

impl Machine<'_> {
    pub(super) fn first_address(&self) -> Option<Address> {
        let pointer = self.memory.first_access?;
        let buffer = pointer::buffer(pointer);
        let Buffer { start, data, .. } = self.memory.buffers.get(buffer)?;
        let offset = i64::from(pointer as u32) - i64::from(*start);
        Some(Address { buffer, offset, size: data.len() as i64, alignment: 1 << start.trailing_zeros() })
    }

    /// The number of the buffer that a pointer names.
    fn buffer_at(&self, pointer: u64) -> Evaluated<usize> {
        let number = pointer::buffer(pointer);
        if number < self.memory.buffers.len() {
            return Ok(number);
        }
        Err(fault(if pointer == 0 { "the pointer is null" } else { "the pointer is outside every buffer" }))
    }

    /// The data and the poison mask of an access, once it is checked and noted.
    fn bytes(&mut self, pointer: u64, length: u64, access: Access) -> Evaluated<(&mut [u8], &mut [u8])> {
        self.memory.first_access.get_or_insert(pointer);
        let number = self.buffer_at(pointer)?;
        self.note_use(number);
        if access == Access::Write && self.memory.buffers[number].is_twin {
            self.note_change(number, Change::Write);
        }
        let buffer = &mut self.memory.buffers[number];
        if !matches!(buffer.contents, Contents::Bytes) {
            return Err(buffer.has_no_bytes());
        }
        if access == Access::Write && buffer.is_read_only {
            return Err(fault("the buffer is constant"));
        }
        match usize::try_from(length).ok().and_then(|length| buffer.range(pointer, length)) {
            Some(range) if range.end <= buffer.data.len() => {
                Ok((&mut buffer.data[range.clone()], &mut buffer.mask[range]))
            }
            _ => Err(buffer.outside(pointer, length, access)),
        }
    }
}
