//! Computing with vectors.

use super::super::builder::{Builder, Value};
use super::super::tensors::{Link, picked};
use super::super::types::{self, Dim, Ty, list};
use super::{any_dim, maybe_masked, vector_or_scalar};

pub const LINKS: &[Link] =
    &[elementwise, compare, reduction, multi_reduction, multi_reduction, scan, outer_product, contract];

fn kind(b: &mut Builder, ty: &Ty) -> &'static str {
    b.random.pick(if types::is_float(ty.element) {
        &["add", "add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf"]
    } else {
        &["add", "add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor"]
    })
}

fn elementwise(b: &mut Builder, first: &Value) -> Option<Value> {
    let template = match types::is_float(first.ty.element) {
        true if b.random.one_in(2) => format!("vector.fma {first}, $T, $T : @T"),
        true => format!("arith.`addf|mulf` {first}, $T : @T"),
        false => format!("arith.`addi|muli|andi` {first}, $T : @T"),
    };
    Some(b.op(&template, &first.ty))
}

/// Selects by the position of each lane, which a pattern works out for a constant bound.
fn compare(b: &mut Builder, first: &Value) -> Option<Value> {
    let &[dim] = &first.ty.dims[..] else { return None };
    let indices = first.ty.of("index");
    let usual = b.random.between(0, dim.size + 1);
    let bound = b.random.nearly(usual);
    let mut sides =
        [b.op("vector.step : @T", &indices), b.op(&format!("arith.constant dense<{bound}> : @T"), &indices)];
    sides.rotate_left(b.random.below(2));
    let template = format!("arith.cmpi `eq|ne|ult|ule|ugt|uge|slt|sge`, {} : {indices}", list(sides));
    let condition = b.op(&template, &indices.of("i1"));
    Some(b.op(&format!("arith.select {condition}, {first}, $T : @B, @T"), &first.ty))
}

fn reduction(b: &mut Builder, from: &Value) -> Option<Value> {
    if from.ty.dims.len() > 1 {
        return None;
    }
    let ty = Ty::scalar(from.ty.element);
    let template = format!("vector.reduction <{}>, {from}`|, $T` : {} into @T", kind(b, &ty), from.ty);
    let op = b.expand(&template, &ty, &[]);
    maybe_masked(b, &op, &from.ty, &[ty]).pop()
}

fn multi_reduction(b: &mut Builder, from: &Value) -> Option<Value> {
    from.ty.dims.first()?;
    let (reduced, kept): (Vec<_>, Vec<_>) = (0..from.ty.dims.len()).partition(|_| b.random.one_in(2));
    let ty = vector_or_scalar(from.ty.element, picked(&from.ty.dims, &kept));
    let template =
        format!("vector.multi_reduction <{}>, {from}, $T [{}] : {} to @T", kind(b, &ty), list(reduced), from.ty);
    let op = b.expand(&template, &ty, &[]);
    maybe_masked(b, &op, &from.ty, &[ty]).pop()
}

fn scan(b: &mut Builder, from: &Value) -> Option<Value> {
    from.ty.dims.first()?;
    let axis = b.random.below(from.ty.dims.len());
    let mut rest = from.ty.clone();
    rest.dims.remove(axis);
    let attributes = format!("{{inclusive = `true|false`, reduction_dim = {axis} : i64}}");
    let template = format!("vector.scan <{}>, {from}, $U {attributes} : @T, @U", kind(b, &rest));
    let op = b.expand(&template, &from.ty, &[&rest]);
    let results = b.results(&op, &[from.ty.clone(), rest]);
    Some(b.random.pick(&results))
}

fn outer_product(b: &mut Builder, first: &Value) -> Option<Value> {
    let &[rows] = &first.ty.dims[..] else { return None };
    let columns = Vec::from_iter((0..b.random.pick(&[0, 1, 1])).map(|_| any_dim(b)));
    let ty = first.ty.with_dims([&[rows][..], &columns].concat());
    let other = vector_or_scalar(ty.element, columns);
    let kind = kind(b, &ty);
    let template = format!("vector.outerproduct {first}, $U`|, $T` {{kind = #vector.kind<{kind}>}} : {}, @U", first.ty);
    let op = b.expand(&template, &ty, &[&other]);
    maybe_masked(b, &op, &ty, std::slice::from_ref(&ty)).pop()
}

/// Contracts the last dimension with another vector, and may add to the result, which a pattern folds into it.
fn contract(b: &mut Builder, first: &Value) -> Option<Value> {
    let summed = first.ty.dims.len().checked_sub(1)?;
    let mut loops: Vec<Dim> = first.ty.dims.clone();
    loops.extend((0..b.random.below(2)).map(|_| any_dim(b)));
    let lhs = Vec::from_iter(0..=summed);
    let batch = Vec::from_iter((0..summed).filter(|_| b.random.one_in(3)));
    let mut shuffled =
        |axes: Vec<usize>| Vec::from_iter(b.random.permutation(axes.len()).into_iter().map(|at| axes[at]));
    let rhs = shuffled(batch.into_iter().chain(summed..loops.len()).collect());
    let result = shuffled((0..loops.len()).filter(|&axis| axis != summed).collect());

    let names = |axes: &[usize]| list(axes.iter().map(|axis| format!("d{axis}")));
    let all = Vec::from_iter(0..loops.len());
    let maps = list([&lhs, &rhs, &result].map(|axes| format!("affine_map<({}) -> ({})>", names(&all), names(axes))));
    let iterators = list(all.iter().map(|&axis| if axis == summed { "\"reduction\"" } else { "\"parallel\"" }));
    let ty = vector_or_scalar(first.ty.element, picked(&loops, &result));
    let is_float = types::is_float(ty.element);
    let kind = if b.random.one_in(2) { "add" } else { kind(b, &ty) };
    let zero = if is_float { b.random.pick(&["0.0", "-0.0"]) } else { "0" };
    let start = match b.random.one_in(2) {
        true if result.is_empty() => b.op(&format!("arith.constant {zero} : @T"), &ty),
        true => b.op(&format!("arith.constant dense<{zero}> : @T"), &ty),
        false => b.value(&ty),
    };
    let attributes =
        format!("{{indexing_maps = [{maps}], iterator_types = [{iterators}], kind = #vector.kind<{kind}>}}");
    let template = format!("vector.contract {attributes} {first}, $U, {start} : {}, @U into @T", first.ty);
    let op = b.expand(&template, &ty, &[&first.ty.with_dims(picked(&loops, &rhs))]);
    let product = maybe_masked(b, &op, &first.ty.with_dims(loops), std::slice::from_ref(&ty)).pop()?;
    if b.random.one_in(2) {
        return Some(product);
    }
    Some(b.op(&format!("arith.{} `{product}, $T|$T, {product}` : @T", if is_float { "addf" } else { "addi" }), &ty))
}
