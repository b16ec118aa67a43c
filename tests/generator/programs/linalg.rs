//! linalg ops in chains of tensors.

use super::builder::{Builder, Value};
use super::tensors::{self, Link, picked};
use super::types::{Dim, Ty, list};

const LINKS: &[Link] = &[pack, pack, unpack, fill, copy, transpose, broadcast, generic, matmul, reduce, other, other];

pub fn program(b: &mut Builder) {
    tensors::chain(b, LINKS);
}

fn other(b: &mut Builder, from: &Value) -> Option<Value> {
    b.random.pick(tensors::LINKS)(b, from)
}

/// A tensor of these sizes, though it may hide or reveal others than `ty` does.
fn destination(b: &mut Builder, ty: &Ty) -> Value {
    let ty = if b.random.one_in(3) { Ty { is_ranked: true, ..ty.recast(&mut b.random) } } else { ty.clone() };
    if b.random.one_in(2) { tensors::empty(b, &ty) } else { b.value(&ty) }
}

/// `op ins(…) outs(…) rest`
fn structured(b: &mut Builder, op: &str, inputs: &[Value], ty: &Ty, rest: &str) -> Option<Value> {
    let into = destination(b, ty);
    Some(b.op(&format!("linalg.{op} ins({}) outs({}) {rest}", super::builder::typed(inputs), into.typed()), &into.ty))
}

struct Tiling {
    /// The attributes and operands that say how.
    text: String,
    packed: Ty,
    has_partial_tile: bool,
}

fn tiling(b: &mut Builder, plain: &Ty) -> Option<Tiling> {
    let rank = Some(plain.dims.len()).filter(|&rank| rank > 0)?;
    let (mut axes, mut outer, mut tiles) = (b.random.permutation(rank), plain.dims.clone(), Vec::new());
    axes.truncate(1 + b.random.below(rank));
    for &axis in &axes {
        let size = b.random.between(1, 3);
        let tile = b.dim(size);
        outer[axis] = Dim { size: (outer[axis].size + size - 1) / size, ..tile.times(outer[axis]) };
        tiles.push(tile);
    }
    let has_partial_tile = axes.iter().zip(&tiles).any(|(&axis, tile)| plain.dims[axis].size % tile.size != 0);
    let mut text = format!("inner_dims_pos = [{}] inner_tiles = [{}]", list(axes), b.mixed(&tiles));
    if b.random.one_in(3) {
        let order = b.random.permutation(rank);
        (outer, text) = (picked(&outer, &order), format!("outer_dims_perm = [{}] {text}", list(&order)));
    }
    Some(Tiling { text, packed: plain.with_dims([outer, tiles].concat()), has_partial_tile })
}

fn packed(b: &mut Builder, from: &Value, tiling: &Tiling) -> Value {
    let padding = if tiling.has_partial_tile != b.random.one_in(6) { "padding_value($E : @E)" } else { "" };
    let into = if b.random.one_in(2) { tensors::empty(b, &tiling.packed) } else { b.value(&tiling.packed) };
    b.op(&format!("linalg.pack {from} {padding} {} into {into} : {} -> @T", tiling.text, from.ty), &into.ty)
}

fn unpacked(b: &mut Builder, from: &Value, tiling: &Tiling, plain: &Ty) -> Value {
    let into = destination(b, plain);
    b.op(&format!("linalg.unpack {from} {} into {into} : {} -> @T", tiling.text, from.ty), &into.ty)
}

fn pack(b: &mut Builder, from: &Value) -> Option<Value> {
    let tiling = tiling(b, &from.ty)?;
    let result = packed(b, from, &tiling);
    Some(if b.random.one_in(3) { unpacked(b, &result, &tiling, &from.ty) } else { result })
}

fn unpack(b: &mut Builder, like: &Value) -> Option<Value> {
    let tiling = tiling(b, &like.ty)?;
    let from = b.value(&tiling.packed);
    let result = unpacked(b, &from, &tiling, &like.ty);
    Some(if b.random.one_in(3) { packed(b, &result, &tiling) } else { result })
}

fn fill(b: &mut Builder, into: &Value) -> Option<Value> {
    Some(b.op(&format!("linalg.fill ins($E : @E) outs({}) -> @T", into.typed()), &into.ty))
}

fn copy(b: &mut Builder, from: &Value) -> Option<Value> {
    let element = if b.random.one_in(4) { b.random.pick(&["i8", "i32", "f32"]) } else { from.ty.element };
    structured(
        b,
        "copy `||{cast = #linalg.type_fn<cast_unsigned>}`",
        std::slice::from_ref(from),
        &from.ty.of(element),
        "-> @T",
    )
}

fn transpose(b: &mut Builder, from: &Value) -> Option<Value> {
    // mlir-opt dies while it verifies a transpose of rank 0.
    let order = Some(b.random.permutation(from.ty.dims.len())).filter(|order| !order.is_empty())?;
    let ty = from.ty.with_dims(picked(&from.ty.dims, &order));
    Some(b.op(&format!("linalg.transpose ins({}) outs($T : @T) permutation = [{}]", from.typed(), list(order)), &ty))
}

fn broadcast(b: &mut Builder, from: &Value) -> Option<Value> {
    let (axis, size, mut ty) = (b.random.below(from.ty.dims.len() + 1), b.random.size(), from.ty.clone());
    ty.dims.insert(axis, b.dim(size));
    Some(b.op(&format!("linalg.broadcast ins({}) outs($T : @T) dimensions = [{axis}]", from.typed()), &ty))
}

/// The arguments and the ops of a body.
fn payload(b: &mut Builder, element: &'static str, count: usize) -> (String, String) {
    let element = Ty::scalar(element);
    let arguments: Vec<_> = (0..count).map(|_| b.name(&element)).collect();
    (list(arguments.iter().map(Value::typed)), b.yielding(&arguments, "linalg.yield", &[element]))
}

fn generic(b: &mut Builder, from: &Value) -> Option<Value> {
    let axes: Vec<_> = (0..from.ty.dims.len()).collect();
    let order = if b.random.one_in(2) { axes.clone() } else { b.random.permutation(axes.len()) };
    let names = |axes: &[usize]| list(axes.iter().map(|axis| format!("d{axis}")));
    let inputs =
        [vec![from.clone()], b.random.one_in(2).then(|| destination(b, &from.ty)).into_iter().collect()].concat();
    let maps = inputs.iter().map(|_| &axes).chain([&order]);
    let maps = list(maps.map(|results| format!("affine_map<({}) -> ({})>", names(&axes), names(results))));
    let op = format!(
        "generic {{indexing_maps = [{maps}], iterator_types = [{}]}}",
        list(axes.iter().map(|_| "\"parallel\""))
    );
    let (arguments, body) = payload(b, from.ty.element, inputs.len() + 1);
    let ty = from.ty.with_dims(picked(&from.ty.dims, &order));
    structured(b, &op, &inputs, &ty, &format!("{{\n^bb0({arguments}):\n{body}}} -> @T"))
}

fn matmul(b: &mut Builder, left: &Value) -> Option<Value> {
    let [rows, inner] = left.ty.dims[..] else {
        let right = destination(b, &left.ty);
        return structured(b, "`add|mul`", &[left.clone(), right], &left.ty, "-> @T");
    };
    let columns = b.dim(2);
    let right = destination(b, &left.ty.with_dims(vec![inner, columns]));
    structured(b, "matmul", &[left.clone(), right], &left.ty.with_dims(vec![rows, columns]), "-> @T")
}

fn reduce(b: &mut Builder, from: &Value) -> Option<Value> {
    let (axis, mut ty) = (b.random.below(from.ty.dims.len()), from.ty.clone());
    (axis < ty.dims.len()).then(|| ty.dims.remove(axis))?;
    let (arguments, body) = payload(b, ty.element, 2);
    Some(b.op(
        &format!("linalg.reduce ins({}) outs($T : @T) dimensions = [{axis}] ({arguments}) {{\n{body}}}", from.typed()),
        &ty,
    ))
}
