//! Where buffers lie, and how their lives begin and end.
//!
//! Nothing fixes the address of a buffer, so a perturbed run gives each another. A result that depends on one then moves,
//! and a rewrite may change it.

use std::ops::Range;

use super::{BYTES_PER_FUEL, Buffer, Contents, pointer};
use crate::eval::machine::out_of_room;
use crate::eval::twins::Change;
use crate::eval::{Evaluated, Machine, fault};
use crate::limits;

/// Even a freed buffer keeps its number and its record, which count as this many bytes against the limit.
const RECORD: u64 = 64;

/// A perturbed run numbers this many buffers at a time backwards.
const REVERSED: usize = 1024;

/// That of a pointer from `malloc`.
pub const HEAP_ALIGNMENT: u64 = 16;

/// Where a buffer lives, which decides how its life ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Until it is freed.
    Heap,
    /// Until its function returns.
    Stack,
    Global,
}

impl Buffer {
    fn new(contents: Contents, storage: Storage, length: usize, start: u32) -> Buffer {
        Buffer {
            data: vec![0; length],
            mask: vec![u8::MAX; length],
            start,
            storage,
            contents,
            is_read_only: false,
            is_twin: false,
            is_stale: false,
        }
    }
}

impl Machine<'_> {
    /// Checks that so many more bytes fit, and pays for filling them.
    pub(super) fn reserve_bytes(&mut self, length: u64) -> Evaluated<usize> {
        if length.saturating_add(self.memory.held_bytes) > limits::RUN_BYTES {
            return Err(out_of_room(format!("its buffers would hold more than {} bytes", limits::RUN_BYTES)));
        }
        self.burn(length / BYTES_PER_FUEL).map(|()| length as usize)
    }

    /// Counts bytes against the limit until the run ends.
    pub(super) fn hold_bytes(&mut self, length: u64) -> Evaluated<()> {
        self.memory.held_bytes += self.reserve_bytes(length)? as u64;
        Ok(())
    }

    pub(super) fn add_buffer(
        &mut self,
        contents: Contents,
        storage: Storage,
        length: u64,
        start: u32,
    ) -> Evaluated<u64> {
        self.reserve_bytes(length.saturating_add(RECORD))?;
        let memory = &mut self.memory;
        if memory.vacant.is_empty() {
            let count = memory.buffers.len();
            memory.vacant = count..count + if self.perturbation.is_some() { REVERSED } else { 1 };
            memory.buffers.resize_with(memory.vacant.end, || Buffer::new(Contents::Freed, Storage::Heap, 0, 0));
        }
        memory.vacant.end -= 1;
        let number = memory.vacant.end;
        memory.buffers[number] = Buffer::new(contents, storage, length as usize, start);
        memory.held_bytes += length + RECORD;
        if storage == Storage::Stack {
            memory.stack.push(number);
        }
        Ok(pointer::new(number, start))
    }

    /// A pointer to fresh bytes of poison. It has every alignment that a program can ask for.
    pub fn allocate_bytes(&mut self, length: u64, storage: Storage) -> Evaluated<u64> {
        self.add_buffer(Contents::Bytes, storage, length, pointer::ORIGIN)
    }

    /// Moves a fresh buffer to where it has an alignment and no greater one, so that a program cannot rely on more than
    /// it asked for. Gives the new pointer. A perturbed run has twice the alignment.
    pub fn align_barely(&mut self, fresh: u64, alignment: u64) -> u64 {
        let number = pointer::buffer(fresh);
        match self.memory.buffers.get_mut(number) {
            Some(buffer) if alignment <= limits::RUN_BYTES => {
                buffer.start = pointer::ORIGIN + (alignment << u8::from(self.perturbation.is_some())) as u32;
                pointer::new(number, buffer.start)
            }
            _ => fresh,
        }
    }

    /// Notes that the program looks at a pointer as a number.
    pub fn expose(&mut self, pointer: u64) {
        let number = pointer::buffer(pointer);
        let Some(buffer) = self.memory.buffers.get(number) else { return };
        if buffer.is_twin || buffer.is_stale {
            self.note_exposure(number);
        }
        if let Some(perturbation) = &mut self.perturbation {
            perturbation.choices += 1;
        }
    }

    /// From the pointer to the first byte of the buffer that a pointer names, to the one past its last.
    /// A buffer that is freed has no bytes.
    #[inline]
    pub fn extent(&self, pointer: u64) -> Option<Range<u64>> {
        let number = pointer::buffer(pointer);
        let buffer = self.memory.buffers.get(number)?;
        let start = pointer::new(number, buffer.start);
        Some(start..start + buffer.data.len() as u64)
    }

    pub fn is_freed(&self, pointer: u64) -> bool {
        self.memory.buffers.get(pointer::buffer(pointer)).is_some_and(|it| matches!(it.contents, Contents::Freed))
    }

    pub fn is_read_only(&self, pointer: u64) -> bool {
        self.memory.buffers.get(pointer::buffer(pointer)).is_some_and(|buffer| buffer.is_read_only)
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
