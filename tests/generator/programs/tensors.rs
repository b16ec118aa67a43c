//! Chains of tensor ops, with casts between them that hide and reveal sizes.

use super::builder::{Builder, Value};
use super::types::{self, Dim, Kind, Ty, list};

/// Applies one more op to a value, if its type allows that.
pub type Link = fn(&mut Builder, &Value) -> Option<Value>;

pub const LINKS: &[Link] =
    &[extract_slice, insert_slice, insert_into, pad, collapse, expand, reshape, concat, insert, forall];

pub fn program(b: &mut Builder) {
    chain(b, LINKS);
}

pub fn chain(b: &mut Builder, links: &[Link]) {
    b.budget /= 2;
    let ty = Ty::shaped(Kind::Tensor, types::any_element(&mut b.random), &mut b.random);
    let first = b.value(&ty);
    let last = linked(b, first, links, cast);
    let result = match b.random.below(6) {
        0 => dim(b, &last),
        1 if last.ty.is_ranked => {
            let subscripts = b.subscripts(&last.ty);
            b.op(&format!("tensor.extract {last}[{subscripts}] : {}", last.ty), &Ty::scalar(last.ty.element))
        }
        _ => last,
    };
    b.keep(result);
}

pub fn linked(b: &mut Builder, mut value: Value, links: &[Link], cast: fn(&mut Builder, &Value) -> Value) -> Value {
    for remaining in (0..=1 + b.random.below(3)).rev() {
        if b.random.one_in(3) {
            value = cast(b, &value);
        }
        if remaining > 0 {
            value = if value.ty.is_ranked { value } else { cast(b, &value) };
            value = b.random.favourite(links)(b, &value).unwrap_or(value);
        }
    }
    value
}

pub fn dialect(ty: &Ty) -> &'static str {
    if ty.kind == Kind::Memref { "memref" } else { "tensor" }
}

pub fn dim(b: &mut Builder, of: &Value) -> Value {
    let axis = b.random.below(of.ty.dims.len());
    let axis = b.index(axis as i64);
    b.op(&format!("{}.dim {of}, {axis} : {}", dialect(&of.ty), of.ty), &Ty::scalar("index"))
}

/// A tensor that is made from no other, or cast from one.
pub fn value(b: &mut Builder, ty: &Ty) -> Value {
    if !ty.is_ranked || b.random.one_in(3) {
        let source = ty.recast(&mut b.random);
        return b.op_with("tensor.cast $U : @U to @T", ty, &[&source]);
    }
    let count = Dim::product(&ty.dims).size;
    let template = match b.random.below(6) {
        0 if ty.is_static() && (0..7).contains(&count) => {
            format!("tensor.from_elements {} : @T", list((0..count).map(|_| "$E")))
        }
        0 | 1 => format!("tensor.splat $E[{}] : @T", b.dynamic_sizes(ty)).replace("[]", ""),
        2 => format!("tensor.generate {} {} : @T", b.dynamic_sizes(ty), by_position(b, ty)),
        3 => "linalg.fill ins($E : @E) outs($T : @T) -> @T".into(),
        _ => return empty(b, ty),
    };
    b.op(&template, ty)
}

pub fn empty(b: &mut Builder, ty: &Ty) -> Value {
    let sizes = b.dynamic_sizes(ty);
    b.op(&format!("tensor.empty({sizes}) : @T"), ty)
}

/// A region that gives the element at a position.
fn by_position(b: &mut Builder, ty: &Ty) -> String {
    let (element, position) = (Ty::scalar(ty.element), ty.dims.iter().map(|_| b.name(&Ty::scalar("index"))));
    let position: Vec<_> = position.collect();
    let body = match b.random.one_in(3) {
        true => b.yielding(&position, "tensor.yield", &[element]),
        false => format!("  tensor.yield {}\n", b.value(&element).typed()),
    };
    format!("{{\n^bb0({}):\n{body}}}", list(position.iter().map(Value::typed)))
}

pub fn cast(b: &mut Builder, from: &Value) -> Value {
    let ty = from.ty.recast(&mut b.random);
    b.op(&format!("tensor.cast {} to @T", from.typed()), &ty)
}

pub struct Slice {
    pub offsets: Vec<Dim>,
    pub sizes: Vec<Dim>,
    pub strides: Vec<Dim>,
    /// The axes that the slice's type has.
    pub kept: Vec<usize>,
}

impl Slice {
    pub fn within(b: &mut Builder, ty: &Ty) -> Slice {
        let (mut offsets, mut sizes, mut strides) = (Vec::new(), Vec::new(), Vec::new());
        let is_whole = b.random.one_in(4);
        for dim in &ty.dims {
            let (extent, stride) = (dim.size.clamp(0, 64), if is_whole { 1 } else { b.random.pick(&[1, 1, 1, 2]) });
            let offset = if is_whole { 0 } else { b.random.between(0, extent - 1) };
            let room = (extent - offset + stride - 1) / stride;
            let size = if is_whole { extent } else { b.random.between(room.min(1), room) };
            offsets.push(b.dim(offset));
            sizes.push(b.dim(size));
            strides.push(b.dim(stride));
        }
        let kept = (0..sizes.len()).filter(|&axis| sizes[axis] != Dim::fixed(1) || !b.random.one_in(3)).collect();
        Slice { offsets, sizes, strides, kept }
    }

    pub fn ty(&self, whole: &Ty) -> Ty {
        whole.with_dims(picked(&self.sizes, &self.kept))
    }

    pub fn text(&self, b: &mut Builder) -> String {
        format!("[{}] [{}] [{}]", b.mixed(&self.offsets), b.mixed(&self.sizes), b.mixed(&self.strides))
    }
}

pub fn picked(dims: &[Dim], axes: &[usize]) -> Vec<Dim> {
    axes.iter().map(|&axis| dims[axis]).collect()
}

fn extract_slice(b: &mut Builder, from: &Value) -> Option<Value> {
    let slice = Slice::within(b, &from.ty);
    let (place, whole) = (slice.text(b), &from.ty);
    let part = b.op(&format!("tensor.extract_slice {from}{place} : {whole} to @T"), &slice.ty(whole));
    if b.random.one_in(5) {
        return Some(b.op(&format!("tensor.insert_slice {part} into $T{place} : {} into @T", part.ty), whole));
    }
    Some(part)
}

fn insert_slice(b: &mut Builder, into: &Value) -> Option<Value> {
    let slice = Slice::within(b, &into.ty);
    let (place, part) = (slice.text(b), slice.ty(&into.ty));
    let insert = |b: &mut Builder, into: &Value| {
        b.op_with(&format!("tensor.insert_slice $U into {into}{place} : @U into @T"), &into.ty, &[&part])
    };
    let whole = insert(b, into);
    Some(match b.random.below(5) {
        0 => insert(b, &whole),
        1 => b.op(&format!("tensor.extract_slice {whole}{place} : {} to @T", whole.ty), &part),
        _ => whole,
    })
}

fn margins(b: &mut Builder, ty: &Ty) -> Vec<Dim> {
    let margin = |_| {
        let size = b.random.pick(&[0, 0, 1, 2]);
        b.dim(size)
    };
    ty.dims.iter().map(margin).collect()
}

fn grown(ty: &Ty, margins: &[Dim]) -> Ty {
    ty.with_dims(ty.dims.iter().zip(margins).map(|(dim, &margin)| dim.plus(margin)).collect())
}

fn insert_into(b: &mut Builder, part: &Value) -> Option<Value> {
    let (offsets, sizes) = (margins(b, &part.ty), part.ty.dims.clone());
    let whole = grown(&part.ty, &offsets);
    let place = Slice { offsets, strides: vec![Dim::fixed(1); sizes.len()], sizes, kept: Vec::new() }.text(b);
    Some(b.op(&format!("tensor.insert_slice {part} into $T{place} : {} into @T", part.ty), &whole))
}

fn pad(b: &mut Builder, from: &Value) -> Option<Value> {
    let (low, high) = (margins(b, &from.ty), margins(b, &from.ty));
    let mut ty = grown(&grown(&from.ty, &low), &high);
    ty.dims.iter_mut().for_each(|dim| dim.is_static |= dim.size >= 0 && b.random.one_in(4));
    let (low, high, body) = (b.mixed(&low), b.mixed(&high), by_position(b, &ty));
    Some(b.op(&format!("tensor.pad {from} `||||nofold` low[{low}] high[{high}] {body} : {} to @T", from.ty), &ty))
}

/// Neighbouring axes, by the size of each group.
pub fn groups(lengths: &[usize]) -> String {
    let mut axes = 0..;
    format!("[{}]", list(lengths.iter().map(|&length| format!("[{}]", list(axes.by_ref().take(length))))))
}

/// Divides the axes into groups.
pub fn joined(b: &mut Builder, ty: &Ty) -> Option<Vec<Vec<Dim>>> {
    let mut joined = Vec::<Vec<Dim>>::new();
    for &dim in &ty.dims {
        match joined.last_mut().filter(|_| !b.random.one_in(3)) {
            Some(group) => group.push(dim),
            None => joined.push(vec![dim]),
        }
    }
    let is_unit = ty.dims.iter().all(|&dim| dim == Dim::fixed(1));
    joined.retain(|_| !is_unit);
    (joined.len() < ty.dims.len()).then_some(joined)
}

/// Divides each size into factors.
pub fn factored(b: &mut Builder, ty: &Ty) -> Vec<Vec<Dim>> {
    let factors = |&dim: &Dim| {
        let divisors: Vec<_> = (1..5).filter(|divisor| dim.size % divisor == 0).collect();
        let divisor = b.random.pick(&divisors);
        let rest = Dim { size: dim.size / divisor, ..dim };
        let factor = if dim.is_static { Dim::fixed(divisor) } else { b.dim(divisor) };
        b.random.pick(&[vec![dim], vec![rest, factor], vec![factor, rest]])
    };
    ty.dims.iter().map(factors).collect()
}

pub fn collapsed(b: &mut Builder, from: &Value, joined: &[Vec<Dim>], layout: Option<(Vec<Dim>, Dim)>) -> Value {
    let ty = Ty { layout, ..from.ty.with_dims(joined.iter().map(|group| Dim::product(group)).collect()) };
    let groups = groups(&joined.iter().map(Vec::len).collect::<Vec<_>>());
    b.op(&format!("{}.collapse_shape {from} {groups} : {} into @T", dialect(&ty), from.ty), &ty)
}

pub fn expanded(b: &mut Builder, from: &Value, factors: &[Vec<Dim>], layout: Option<(Vec<Dim>, Dim)>) -> Value {
    let dims = if factors.is_empty() && layout.is_none() { vec![Dim::fixed(1)] } else { factors.concat() };
    let ty = Ty { layout, ..from.ty.with_dims(dims) };
    let (groups, sizes) = (groups(&factors.iter().map(Vec::len).collect::<Vec<_>>()), b.mixed(&ty.dims));
    b.op(&format!("{}.expand_shape {from} {groups} output_shape [{sizes}] : {} into @T", dialect(&ty), from.ty), &ty)
}

fn collapse(b: &mut Builder, from: &Value) -> Option<Value> {
    let joined = joined(b, &from.ty)?;
    let result = collapsed(b, from, &joined, None);
    if b.random.one_in(3) { expand(b, &result) } else { Some(result) }
}

fn expand(b: &mut Builder, from: &Value) -> Option<Value> {
    let factors = factored(b, &from.ty);
    let result = expanded(b, from, &factors, None);
    Some(b.random.one_in(3).then(|| collapse(b, &result)).flatten().unwrap_or(result))
}

fn reshape(b: &mut Builder, from: &Value) -> Option<Value> {
    let ty = from.ty.with_dims(factored(b, &from.ty).concat()).recast(&mut b.random);
    let sizes: Vec<_> = ty.dims.iter().map(|dim| Dim::hidden(dim.size)).collect();
    let (shape, sizes) = (ty.of("index").with_dims(vec![Dim::fixed(sizes.len() as i64)]), b.mixed(&sizes));
    let shape = b.op(&format!("tensor.from_elements {sizes} : @T"), &shape);
    Some(b.op(&format!("tensor.reshape {from}({shape}) : ({}, {}) -> @T", from.ty, shape.ty), &ty))
}

/// An axis, a type to put beside this one along it, and the type of both together.
pub fn beside(b: &mut Builder, ty: &Ty) -> Option<(usize, Ty, Ty)> {
    let (axis, mut both) = (b.random.below(ty.dims.len()), ty.clone());
    let mut other = Ty { is_ranked: true, ..ty.recast(&mut b.random) };
    other.dims.get_mut(axis)?.size = b.random.size();
    both.dims[axis] = ty.dims[axis].plus(other.dims[axis]);
    Some((axis, other, both))
}

fn concat(b: &mut Builder, first: &Value) -> Option<Value> {
    let (axis, other, both) = beside(b, &first.ty)?;
    Some(b.op_with(&format!("tensor.concat dim({axis}) {first}, $U : ({}, @U) -> @T", first.ty), &both, &[&other]))
}

fn insert(b: &mut Builder, into: &Value) -> Option<Value> {
    let subscripts = b.subscripts(&into.ty);
    Some(b.op(&format!("tensor.insert $E into {into}[{subscripts}] : @T"), &into.ty))
}

/// Fills each row of a tensor in a thread of its own.
fn forall(b: &mut Builder, into: &Value) -> Option<Value> {
    let (ty, rows) = (&into.ty, *into.ty.dims.first()?);
    let (row, shared, count) = (b.name(&Ty::scalar("index")), b.name(ty), b.dim(rows.size));
    let (count, mut part) = (b.mixed(&[count]), ty.clone());
    part.dims[0] = Dim::fixed(1);
    let body = b.block(std::slice::from_ref(&row), |b| {
        let offsets = list((0..ty.dims.len()).map(|axis| if axis == 0 { row.name.as_str() } else { "0" }));
        let (sizes, strides) = (b.mixed(&part.dims), list(ty.dims.iter().map(|_| 1)));
        let insert = format!("tensor.parallel_insert_slice $T into {shared}[{offsets}] [{sizes}] [{strides}]");
        b.statement(&format!("scf.forall.in_parallel {{\n  {insert} : @T into {ty}\n}}"), &part);
    });
    Some(b.op(&format!("scf.forall ({row}) in ({count}) shared_outs({shared} = {into}) -> (@T) {{\n{body}}}"), ty))
}
