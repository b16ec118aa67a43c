//! Allocating, copying and comparing memory. An allocation fails only if no machine could make it.

use crease_base::prelude::*;
use crease_engine::eval::{
    Data, Datum, Declaration, Evaluated, HEAP_ALIGNMENT, Machine, Storage, View, fault, pointer,
};

use super::{Entry, entry};
use crate::memory::access::require_apart;
use crate::run::single;

pub static ENTRIES: &[Entry] = &[
    entry("malloc", "int: ptr", malloc),
    entry("mlirAlloc", "int: ptr", malloc),
    entry("_mlir_memref_to_llvm_alloc", "int: ptr", malloc),
    entry("aligned_alloc", "int int: ptr", aligned_alloc),
    entry("memalign", "int int: ptr", aligned_alloc),
    entry("mlirAlignedAlloc", "int int: ptr", aligned_alloc),
    entry("_mlir_memref_to_llvm_aligned_alloc", "int int: ptr", aligned_alloc),
    entry("posix_memalign", "ptr int int: i32", posix_memalign),
    entry("calloc", "int int: ptr", calloc),
    entry("realloc", "ptr int: ptr", realloc),
    entry("free", "ptr", free),
    entry("mlirFree", "ptr", free),
    entry("mlirAlignedFree", "ptr", free),
    entry("_mlir_memref_to_llvm_free", "ptr", free),
    entry("memcpy", "ptr ptr int: ptr", memcpy),
    entry("memcpy", "ptr ptr int", memcpy),
    entry("memmove", "ptr ptr int: ptr", memmove),
    entry("memmove", "ptr ptr int", memmove),
    entry("memset", "ptr int int: ptr", memset),
    entry("memset", "ptr int int", memset),
    entry("memcmp", "ptr ptr int: i32", memcmp),
    entry("strlen", "ptr: int", strlen),
    entry("memrefCopy", "int ptr ptr", memref_copy),
];

/// What `posix_memalign` gives for a bad alignment, and for a size that is too large.
const EINVAL: i64 = 22;
const ENOMEM: i64 = 12;

/// The first arguments, as unsigned numbers.
pub fn numbers<const COUNT: usize>(arguments: &[Datum]) -> Evaluated<[u64; COUNT]> {
    let mut numbers = [0; COUNT];
    for (position, number) in numbers.iter_mut().enumerate() {
        let argument = arguments.get(position).and_then(Datum::as_int);
        *number = argument.ok_or_else(|| fault(format!("argument {position} is poison")))?.to_u64();
    }
    Ok(numbers)
}

/// Null if the size is more than half of the address space, or the alignment is not a power of two.
fn allocate(m: &mut Machine, size: u64, alignment: u64) -> Evaluated<u64> {
    if size > i64::MAX as u64 || !alignment.is_power_of_two() {
        return Ok(0);
    }
    let fresh = m.allocate_bytes(size, Storage::Heap)?;
    Ok(m.align_barely(fresh, alignment.max(HEAP_ALIGNMENT)))
}

fn malloc(m: &mut Machine, _: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [size] = numbers(arguments)?;
    single(pointer::datum(allocate(m, size, 1)?))
}

fn aligned_alloc(m: &mut Machine, _: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [alignment, size] = numbers(arguments)?;
    single(pointer::datum(allocate(m, size, alignment)?))
}

fn posix_memalign(m: &mut Machine, _: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [target, alignment, size] = numbers(arguments)?;
    if !alignment.is_power_of_two() || alignment < 8 {
        return single(Int::new(32, EINVAL));
    }
    let allocated = allocate(m, size, alignment)?;
    if allocated == 0 {
        return single(Int::new(32, ENOMEM));
    }
    m.write(target, Type::i64(), &pointer::datum(allocated))?;
    single(Int::zero(32))
}

fn calloc(m: &mut Machine, _: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [count, size] = numbers(arguments)?;
    let allocated = allocate(m, count.saturating_mul(size), 1)?;
    if allocated != 0 {
        m.fill_bytes(allocated, count * size, Some(0))?;
    }
    single(pointer::datum(allocated))
}

/// The block always moves, so that a use of the old pointer is a fault.
fn realloc(m: &mut Machine, _: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [old, size] = numbers(arguments)?;
    let new = allocate(m, size, 1)?;
    if old != 0 && new != 0 {
        let old_size = m.extent(old).map_or(0, |extent| extent.end.saturating_sub(old));
        m.move_bytes(old, new, size.min(old_size))?;
        m.free_bytes(old)?;
    }
    single(pointer::datum(new))
}

fn free(m: &mut Machine, _: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [allocated] = numbers(arguments)?;
    if allocated != 0 {
        m.free_bytes(allocated)?;
    }
    Ok(Data::new())
}

/// The target, unless the declaration leaves the result out.
fn target_as_result(declaration: &Declaration, target: u64) -> Data {
    Data::from_elem(pointer::datum(target), declaration.signature.results.len())
}

fn memcpy(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [target, source, length] = numbers(arguments)?;
    require_apart(source, target, length)?;
    memmove(m, declaration, arguments)
}

fn memmove(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [target, source, length] = numbers(arguments)?;
    m.move_bytes(source, target, length).map(|()| target_as_result(declaration, target))
}

fn memset(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [target, byte, length] = numbers(arguments)?;
    m.fill_bytes(target, length, Some(byte as u8)).map(|()| target_as_result(declaration, target))
}

fn byte_at(m: &mut Machine, start: u64, offset: u64) -> Evaluated<Option<i64>> {
    m.burn(1)?;
    let byte = m.read(pointer::advance(start, offset as i64), Type::int(8))?;
    Ok(byte.as_int().map(|byte| byte.to_u64() as i64))
}

/// Gives the difference of the first bytes that differ, as glibc does.
fn memcmp(m: &mut Machine, _: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [left, right, length] = numbers(arguments)?;
    for offset in 0..length {
        match byte_at(m, left, offset)?.zip(byte_at(m, right, offset)?) {
            Some((left, right)) if left == right => {}
            Some((left, right)) => return single(Int::new(32, left - right)),
            None => return single(Datum::Poison),
        }
    }
    single(Int::zero(32))
}

/// The bytes of a string, without the zero that ends it.
pub fn c_bytes(m: &mut Machine, start: u64) -> Evaluated<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        match byte_at(m, start, bytes.len() as u64)?.ok_or_else(|| fault("a byte of the string is poison"))? {
            0 => return Ok(bytes),
            byte => bytes.push(byte as u8),
        }
    }
}

fn strlen(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [text] = numbers(arguments)?;
    let length = c_bytes(m, text)?.len() as u64;
    let width = declaration.signature.results.first().and_then(|ty| ty.width());
    single(Int::from_u64(width.unwrap_or(64), length))
}

/// The unranked descriptor that stands at a pointer.
pub fn unranked_descriptor(m: &mut Machine, start: u64) -> Evaluated<Datum> {
    Ok(Datum::Aggregate([m.read(start, Type::i64())?, m.read(pointer::advance(start, 8), Type::i64())?].into()))
}

/// The memref whose unranked descriptor stands at a pointer. Only the size of its elements is known.
fn unranked_memref(m: &mut Machine, start: u64, element_size: i64) -> Evaluated<View> {
    let descriptor = unranked_descriptor(m, start)?;
    match m.view_of_descriptor(&descriptor, Type::memref(None, Type::int(8), None, None))? {
        Datum::View(view) => Ok(View { element_size, ..View::clone(&view) }),
        _ => Err(fault("a field of a descriptor is poison")),
    }
}

/// The sizes of the source count for the target too.
fn memref_copy(m: &mut Machine, _: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [element_size, source, target] = numbers(arguments)?;
    let element_size = i64::try_from(element_size).map_err(|_| fault("the size of an element is negative"))?;
    let source = unranked_memref(m, source, element_size)?;
    let target = unranked_memref(m, target, element_size)?;
    if source.sizes.len() != target.sizes.len() {
        return Err(fault("the memrefs differ in rank"));
    }
    m.copy(&source, &View { sizes: source.sizes.clone(), ..target })
}
