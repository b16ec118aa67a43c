//! The memory of a run, which memrefs and pointers share.
//!
//! A buffer is flat bytes in the [layout] that LLVM gives types on x86-64, with a mask that has a bit set for each bit of
//! poison. A [pointer] names its buffer, so every access is checked against the allocation that it came from.

mod bulk;
mod descriptor;
mod encoding;
mod layout;
pub mod pointer;
mod regrouping;
mod views;
mod words;

use std::ops::Range;
use std::rc::Rc;

pub use layout::{Composite, Layout, byte_size};
pub use words::word_size;

use self::layout::Layouts;
use self::regrouping::Regrouping;
use super::machine::out_of_room;
use super::twins::Change;
use super::{Datum, Evaluated, Machine, Stop, fault};
use crate::ir::Op;
use crate::limits;
use crate::problem::counted;

/// How many bytes are filled or copied for a unit of fuel.
const BYTES_PER_FUEL: u64 = 128;

/// Where a buffer lives, which decides how its life ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Until it is freed.
    Heap,
    /// Until its function returns.
    Stack,
    Global,
}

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
    /// The buffers on the stack, oldest first.
    stack: Vec<usize>,
    /// What counts against [`limits::RUN_BYTES`].
    held_bytes: u64,
    layouts: Layouts,
    /// Values that have no bytes of their own. A buffer holds their positions in this list.
    boxed: Vec<Datum>,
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

    /// Checks that so many more bytes fit, and pays for filling them.
    fn reserve_bytes(&mut self, length: u64) -> Evaluated<usize> {
        if length.saturating_add(self.memory.held_bytes) > limits::RUN_BYTES {
            return Err(out_of_room(format!("its buffers would hold more than {} bytes", limits::RUN_BYTES)));
        }
        self.burn(length / BYTES_PER_FUEL).map(|()| length as usize)
    }

    fn add_buffer(&mut self, contents: Contents, storage: Storage, length: u64, start: u32) -> Evaluated<u64> {
        // Even a freed buffer keeps its number, so each counts against the limit.
        const RECORD: u64 = 32;
        self.reserve_bytes(length.saturating_add(RECORD))?;
        let memory = &mut self.memory;
        let number = memory.buffers.len();
        memory.held_bytes += length + RECORD;
        memory.buffers.push(Buffer {
            data: vec![0; length as usize],
            mask: vec![u8::MAX; length as usize],
            start,
            storage,
            contents,
            is_read_only: false,
            is_twin: false,
            is_stale: false,
        });
        if storage == Storage::Stack {
            memory.stack.push(number);
        }
        Ok(pointer::new(number, start))
    }

    /// A pointer to fresh bytes of poison. It has every alignment that a program can ask for.
    pub fn allocate_bytes(&mut self, length: u64, storage: Storage) -> Evaluated<u64> {
        self.add_buffer(Contents::Bytes, storage, length, pointer::ORIGIN)
    }

    /// Like [`Machine::allocate_bytes`] on the heap, but the pointer has no greater alignment than this power of two.
    pub fn allocate_barely_aligned(&mut self, length: u64, alignment: u64) -> Evaluated<u64> {
        let shift = if alignment <= limits::RUN_BYTES { alignment as u32 } else { 0 };
        self.add_buffer(Contents::Bytes, Storage::Heap, length, pointer::ORIGIN + shift)
    }

    /// A new address that stands for a function.
    pub fn allocate_code(&mut self, function: Op) -> Evaluated<u64> {
        self.add_buffer(Contents::Code(function), Storage::Global, 0, pointer::ORIGIN)
    }

    /// The function that a pointer points to.
    pub fn function_at(&self, pointer: u64) -> Evaluated<Op> {
        let buffer = &self.memory.buffers[self.buffer_at(pointer)?];
        match buffer.contents {
            Contents::Code(function) if pointer as u32 == buffer.start => Ok(function),
            _ => Err(fault("the pointer does not point to a function")),
        }
    }

    /// From the pointer to the first byte of the buffer that a pointer names, to the one past its last.
    /// A buffer that is freed has no bytes.
    pub fn extent(&self, pointer: u64) -> Option<Range<u64>> {
        let number = pointer::buffer(pointer);
        let buffer = self.memory.buffers.get(number)?;
        let start = pointer::new(number, buffer.start);
        Some(start..start + buffer.data.len() as u64)
    }

    /// Whether the elements of a memref are simply the bytes at their pointers.
    pub(super) fn is_plain(&self, view: &super::View) -> bool {
        self.regrouping(view).is_none()
    }

    pub fn is_freed(&self, pointer: u64) -> bool {
        self.memory.buffers.get(pointer::buffer(pointer)).is_some_and(|it| matches!(it.contents, Contents::Freed))
    }

    /// From now on, a write to the buffer that a pointer names is a fault.
    pub fn make_read_only(&mut self, pointer: u64) {
        if let Some(buffer) = self.memory.buffers.get_mut(pointer::buffer(pointer)) {
            buffer.is_read_only = true;
        }
    }

    /// Frees the buffer on the heap that starts at a pointer.
    pub fn free_bytes(&mut self, pointer: u64) -> Evaluated<()> {
        let number = self.buffer_at(pointer)?;
        self.note_use(number);
        self.note_change(number, Change::Free);
        let buffer = &self.memory.buffers[number];
        let why = match buffer.storage {
            _ if !matches!(buffer.contents, Contents::Bytes) => return Err(buffer.has_no_bytes()),
            _ if buffer.is_read_only => "the buffer is constant",
            Storage::Stack => "the buffer is on the stack",
            Storage::Global => "the buffer is a global",
            Storage::Heap if pointer as u32 != buffer.start => "the pointer is not the one that was allocated",
            Storage::Heap => {
                self.release(number);
                return Ok(());
            }
        };
        Err(fault(why))
    }

    fn release(&mut self, number: usize) {
        let buffer = &mut self.memory.buffers[number];
        self.memory.held_bytes -= buffer.data.len() as u64;
        buffer.data = Vec::new();
        buffer.mask = Vec::new();
        buffer.contents = Contents::Freed;
    }

    /// How many buffers are on the stack.
    pub fn stack_height(&self) -> usize {
        self.memory.stack.len()
    }

    /// Ends the lives of the buffers that were put on the stack since it had this height.
    pub fn unwind_stack(&mut self, height: usize) {
        while self.memory.stack.len() > height
            && let Some(number) = self.memory.stack.pop()
        {
            if self.memory.buffers[number].is_twin {
                self.note_change(number, Change::Free);
            }
            self.release(number);
        }
    }
}
