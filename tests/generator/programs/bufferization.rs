//! Tensors that become buffers and back, with writes and frees in between, and chains of quant's casts.

use super::builder::{Builder, Value, typed};
use super::memrefs;
use super::tensors::{self, Link};
use super::types::{self, Dim, Kind, Ty, list};

const LINKS: &[Link] = &[round_trip, round_trip, cloned, allocated, materialized];

/// A quantized type, the floats that it expresses and the integers that store it.
const QUANTIZED: &[[&str; 3]] = &[
    ["!quant.uniform<i8:f32, 2.0>", "f32", "i8"],
    ["!quant.uniform<i8:f32, 0.1:-3>", "f32", "i8"],
    ["!quant.uniform<u8:f32, 0.5:128>", "f32", "i8"],
    ["!quant.uniform<i8<-8:7>:f32, 0.3>", "f32", "i8"],
    ["!quant.uniform<i8:f32:0, {0.5, 3.0:1}>", "f32", "i8"],
    ["!quant.uniform<i8:f32:{0:1}, {0.25, 4.0:-2}>", "f32", "i8"],
    ["!quant.any<i8:f32>", "f32", "i8"],
    ["!quant.uniform<i8:f16, 1000.0:5>", "f16", "i8"],
    ["!quant.uniform<i32:f16, 0.001>", "f16", "i32"],
    ["!quant.uniform<u1:f64, 1.0>", "f64", "i1"],
];

pub fn program(b: &mut Builder) {
    match b.random.below(8) {
        0 => quantization(b),
        1 | 2 => ownership(b),
        _ => crossings(b),
    }
}

fn crossings(b: &mut Builder) {
    b.budget /= 3;
    let ty = Ty::shaped(Kind::Tensor, types::any_element(&mut b.random), &mut b.random);
    let first = if b.random.one_in(2) {
        b.value(&ty)
    } else {
        let buffer = some_buffer(b, &ty);
        to_tensor(b, &buffer)
    };
    let last = tensors::linked(b, first, LINKS, tensors::cast);
    match b.random.below(5) {
        0 => b.keep(last),
        1 => {
            let size = tensors::dim(b, &last);
            b.keep(size);
        }
        _ => {
            let buffer = to_buffer(b, &last);
            (0..=b.random.below(3)).for_each(|_| memrefs::access(b, &buffer));
        }
    }
}

/// A memref of this shape, in any layout and memory space.
fn buffer_type(b: &mut Builder, shaped: &Ty) -> Ty {
    let mut ty = Ty { kind: Kind::Memref, layout: None, memory_space: u8::from(b.random.one_in(10)), ..shaped.clone() };
    let (dense, _) = memrefs::layout(&ty);
    ty.layout = match b.random.below(8) {
        0 | 1 => Some((dense.iter().map(|stride| Dim::hidden(stride.size)).collect(), Dim::hidden(0))),
        2 => {
            let spacing = Dim::fixed(b.random.pick(&[1, 1, 2, 0]));
            let offset = b.random.pick(&[0, 0, 3]);
            Some((dense.iter().map(|stride| stride.times(spacing).recast(&mut b.random)).collect(), b.dim(offset)))
        }
        3 => Some((dense, Dim::fixed(0))),
        _ => None,
    };
    ty
}

fn some_buffer(b: &mut Builder, shaped: &Ty) -> Value {
    let ty = buffer_type(b, shaped);
    if ty.layout.is_some() || !ty.is_ranked || b.random.one_in(2) {
        return b.argument(&ty);
    }
    let sizes = b.dynamic_sizes(&ty);
    let buffer = b.op(&format!("memref.alloc({sizes}) : @T"), &ty);
    if !b.random.one_in(3) {
        fill(b, &buffer);
    }
    buffer
}

fn to_tensor(b: &mut Builder, buffer: &Value) -> Value {
    let ty = Ty { kind: Kind::Tensor, layout: None, memory_space: 0, ..buffer.ty.clone() };
    let tensor =
        b.op(&format!("bufferization.to_tensor {buffer} `|restrict|restrict writable` : {} to @T", buffer.ty), &ty);
    if b.random.one_in(4) {
        disturb(b, buffer);
    }
    tensor
}

fn to_buffer(b: &mut Builder, tensor: &Value) -> Value {
    let ty = buffer_type(b, &tensor.ty);
    b.op(&format!("bufferization.to_buffer {tensor} `||read_only` : {} to @T", tensor.ty), &ty)
}

fn fill(b: &mut Builder, buffer: &Value) {
    b.statement(&format!("linalg.fill ins($E : @E) outs({})", buffer.typed()), &buffer.ty);
}

fn free(b: &mut Builder, buffer: &Value) {
    let typed = buffer.typed();
    b.statement(&format!("`memref.dealloc {typed}|bufferization.dealloc ({typed}) if ($b)`"), &buffer.ty);
}

/// Writes to a buffer or frees it, perhaps through a cast or under a condition.
fn disturb(b: &mut Builder, buffer: &Value) {
    match b.random.below(6) {
        0 => {
            let condition = b.value(&Ty::scalar("i1"));
            let body = b.block(&[], |b| disturb(b, buffer));
            b.line(&format!("scf.if {condition} {{\n{body}}}"));
        }
        1 => {
            let alias = memrefs::cast(b, buffer);
            disturb(b, &alias);
        }
        2 | 3 if buffer.ty.is_ranked => fill(b, buffer),
        _ => free(b, buffer),
    }
}

fn round_trip(b: &mut Builder, tensor: &Value) -> Option<Value> {
    let mut buffer = to_buffer(b, tensor);
    match b.random.below(6) {
        0 => disturb(b, &buffer),
        1 => buffer = memrefs::cast(b, &buffer),
        2 => memrefs::access(b, &buffer),
        _ => {}
    }
    Some(to_tensor(b, &buffer))
}

fn cloned(b: &mut Builder, tensor: &Value) -> Option<Value> {
    let buffer = some_buffer(b, &tensor.ty);
    let types = format!("({}, {}) -> ()", tensor.ty, buffer.ty);
    b.line(&format!("bufferization.materialize_in_destination {tensor} in writable {buffer} : {types}"));
    let source = if b.random.one_in(4) { memrefs::cast(b, &buffer) } else { buffer.clone() };
    let ty = if b.random.one_in(2) { source.ty.clone() } else { buffer_type(b, &tensor.ty) };
    let clone = b.op(&format!("bufferization.clone {} to @T", source.typed()), &ty);
    if b.random.one_in(3) {
        disturb(b, &buffer);
    }
    let result = to_tensor(b, &clone);
    for freed in [buffer, clone] {
        if b.random.one_in(2) {
            b.line(&format!("memref.dealloc {}", freed.typed()));
        }
    }
    Some(result)
}

fn alloc_tensor(b: &mut Builder, operands: &str, ty: &Ty) -> Value {
    b.op(&format!("bufferization.alloc_tensor{operands} `|||size_hint = $i` `|||{{memory_space = 1}}` : @T"), ty)
}

fn allocated(b: &mut Builder, tensor: &Value) -> Option<Value> {
    let copy = alloc_tensor(b, &format!("() copy({tensor})"), &tensor.ty);
    if b.random.one_in(4) {
        b.line(&format!("bufferization.dealloc_tensor {}", tensor.typed()));
    }
    Some(copy)
}

fn materialized(b: &mut Builder, tensor: &Value) -> Option<Value> {
    let ty = tensor.ty.recast(&mut b.random);
    let dest = if ty.is_ranked && b.random.one_in(2) {
        let sizes = b.dynamic_sizes(&ty);
        alloc_tensor(b, &format!("({sizes})"), &ty)
    } else {
        b.value(&ty)
    };
    Some(b.op(&format!("bufferization.materialize_in_destination {tensor} in {dest} : ({}, @T) -> @T", tensor.ty), &ty))
}

/// One `bufferization.dealloc` of a few buffers and their aliases, each of which may be listed more than once.
fn ownership(b: &mut Builder) {
    let shaped = Ty::shaped(Kind::Memref, types::any_element(&mut b.random), &mut b.random);
    let mut pool = vec![some_buffer(b, &shaped)];
    for _ in 0..b.random.below(4) {
        let known = b.random.pick(&pool);
        pool.push(match b.random.below(5) {
            0 => memrefs::cast(b, &known),
            1 => b.op(&format!("bufferization.clone {} to @T", known.typed()), &known.ty),
            2 | 3 if known.ty.is_ranked => memrefs::metadata(b, &known).remove(0),
            _ => some_buffer(b, &shaped),
        });
    }
    let flag = Ty::scalar("i1");
    let freed: Vec<_> = (0..b.random.below(4)).map(|_| b.random.pick(&pool)).collect();
    let retained: Vec<_> = (0..b.random.below(3)).map(|_| b.random.pick(&pool)).collect();
    let mut op = "bufferization.dealloc".to_string();
    if !freed.is_empty() {
        op += &format!(" ({}) if ({})", typed(&freed), list(freed.iter().map(|_| b.value(&flag))));
    }
    if !retained.is_empty() {
        op += &format!(" retain ({})", typed(&retained));
    }
    for owned in b.results(&op, &vec![flag; retained.len()]) {
        b.keep(owned);
    }
    if let Some(kept) = retained.first() {
        memrefs::access(b, kept);
    }
}

fn quantization(b: &mut Builder) {
    let [quantized, expressed, storage] = b.random.pick(QUANTIZED);
    let kin: Vec<_> =
        QUANTIZED.iter().filter(|other| other[1..] == [expressed, storage]).map(|other| other[0]).collect();
    let mut shaped = Ty::shaped(Kind::Tensor, quantized, &mut b.random);
    match b.random.below(4) {
        0 => shaped = Ty::scalar(quantized),
        1 => shaped.is_ranked = !b.random.one_in(3),
        _ => shaped.dims = vec![b.dim(2)],
    }
    let mut value = b.argument(&shaped);
    for _ in 0..=b.random.below(3) {
        let next = if b.random.one_in(4) { b.random.pick(&kin) } else { quantized };
        let (out, back, plain) =
            if b.random.one_in(3) { ("scast", "scast", storage) } else { ("dcast", "qcast", expressed) };
        let plain = shaped.of(plain);
        let unpacked = if b.random.one_in(4) { b.value(&plain) } else { quant_cast(b, out, &value, &plain) };
        if b.random.one_in(2) {
            b.keep(unpacked.clone());
        }
        value = quant_cast(b, back, &unpacked, &shaped.of(next));
    }
    b.keep(value);
}

fn quant_cast(b: &mut Builder, name: &str, from: &Value, to: &Ty) -> Value {
    b.op(&format!("quant.{name} {} to @T", from.typed()), to)
}
