//! Writing vectors to memrefs and tensors, and reading them back, often from the same place.

use super::super::builder::{Builder, Value};
use super::super::tensors::{self, Link, picked};
use super::super::types::{Dim, Kind, Ty, list};
use super::{mask, maybe_masked, vector};

pub const LINKS: &[Link] = &[transfer, transfer, transfer, store, masked_store, scatter];

/// A memref or a tensor, and a place in it for a vector.
#[derive(Clone)]
struct Place {
    base: Value,
    indices: String,
    /// The dimension of the base that each of the vector's runs along.
    axes: Vec<usize>,
    /// Whether each of the vector's dimensions stays within the base.
    fits: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    /// Along the last dimensions of a memref, and within it.
    Plain,
    Transfer,
}

fn place(b: &mut Builder, ty: &Ty, access: Access) -> Place {
    let is_transfer = access == Access::Transfer;
    let rank = ty.dims.len() + b.random.pick(&[0, 0, 1]);
    let order = if is_transfer && b.random.one_in(3) { b.random.permutation(rank) } else { (0..rank).collect() };
    let axes = order[rank - ty.dims.len()..].to_vec();
    let is_whole = b.random.one_in(3);
    let mut dims = Vec::new();
    let mut starts = Vec::new();
    let mut fits = vec![true; axes.len()];
    for axis in 0..rank {
        let along = axes.iter().position(|&other| other == axis);
        let lanes = along.map_or(Dim::fixed(1), |along| ty.dims[along]);
        let start = if is_whole { 0 } else { b.random.between(0, 1) };
        let least_margin = if is_transfer && along.is_some() { -1 } else { 0 };
        let margin = if is_whole { 0 } else { b.random.between(least_margin, 1) };
        if let Some(along) = along {
            fits[along] = margin >= 0 && lanes.is_static;
        }
        // There is room for a vscale of 2.
        let size = start + lanes.size * if lanes.is_static { 1 } else { 2 } + margin;
        dims.push(Dim { size, is_static: !b.random.one_in(8) });
        starts.push(Dim::hidden(start));
    }
    let kind = if is_transfer && !b.random.one_in(3) { Kind::Tensor } else { Kind::Memref };
    let base_type = Ty { kind, ..ty.with_dims(dims) };
    let mut base =
        if kind == Kind::Tensor && b.random.one_in(3) { b.value(&base_type) } else { b.argument(&base_type) };
    if b.random.one_in(6) {
        let hidden = base_type.with_dims(base_type.dims.iter().map(|dim| Dim::hidden(dim.size)).collect());
        base = b.op(&format!("{}.cast {} to @T", tensors::dialect(&hidden), base.typed()), &hidden);
    }
    Place { base, indices: b.mixed(&starts), axes, fits }
}

impl Place {
    /// `broadcasts` are the dimensions of the vector that a read repeats its elements along.
    fn attributes(&self, b: &mut Builder, broadcasts: &[usize]) -> String {
        let names = list((0..self.base.ty.dims.len()).map(|axis| format!("d{axis}")));
        let result = |(along, axis)| if broadcasts.contains(&along) { "0".into() } else { format!("d{axis}") };
        let results = list(self.axes.iter().enumerate().map(result));
        let knows_bounds = !b.random.one_in(3);
        let in_bounds = list(self.fits.iter().map(|&fits| fits && knows_bounds));
        format!("{{in_bounds = [{in_bounds}], permutation_map = affine_map<({names}) -> ({results})>}}")
    }

    /// The mask of a transfer has its dimensions in the order of the base.
    fn lanes(&self, ty: &Ty, broadcasts: &[usize]) -> Ty {
        let mut order = Vec::from_iter((0..self.axes.len()).filter(|along| !broadcasts.contains(along)));
        order.sort_by_key(|&along| self.axes[along]);
        ty.with_dims(picked(&ty.dims, &order))
    }

    /// Writes a transfer with a mask among its operands, with one around it, or with none.
    fn transfer(&self, b: &mut Builder, start: &str, end: &str, lanes: &Ty, results: &[Ty]) -> Option<Value> {
        if lanes.dims.is_empty() || !b.random.one_in(6) {
            return maybe_masked(b, &format!("{start} {end}"), lanes, results).pop();
        }
        let mask = mask(b, lanes);
        b.results(&format!("{start}, {mask} {end}"), results).pop()
    }

    fn read(&self, b: &mut Builder, ty: &Ty) -> Option<Value> {
        let Place { base, indices, .. } = self;
        let broadcasts = Vec::from_iter((0..ty.dims.len()).filter(|_| b.random.one_in(8)));
        let start = b.expand(&format!("vector.transfer_read {base}[{indices}], $E"), ty, &[]);
        let end = format!("{} : {}, {ty}", self.attributes(b, &broadcasts), base.ty);
        self.transfer(b, &start, &end, &self.lanes(ty, &broadcasts), std::slice::from_ref(ty))
    }

    /// A tensor gives way to the one that was written.
    fn write(&mut self, b: &mut Builder, value: &Value) {
        let Place { base, indices, .. } = &*self;
        let start = format!("vector.transfer_write {value}, {base}[{indices}]");
        let end = format!("{} : {}, {}", self.attributes(b, &[]), value.ty, base.ty);
        let results = if base.ty.kind == Kind::Tensor { vec![base.ty.clone()] } else { Vec::new() };
        if let Some(written) = self.transfer(b, &start, &end, &self.lanes(&value.ty, &[]), &results) {
            self.base = written;
        }
    }

    /// The same place, or one that is close to it.
    fn nearby(&self, b: &mut Builder) -> Place {
        let mut place = self.clone();
        match b.random.below(8) {
            0 => place.indices = b.subscripts(&self.base.ty),
            1 => place.axes.reverse(),
            _ => return place,
        }
        place.fits.fill(false);
        place
    }
}

pub fn read_anything(b: &mut Builder, ty: &Ty) -> Value {
    place(b, ty, Access::Transfer).read(b, ty).expect("a read has a result")
}

fn transfer(b: &mut Builder, value: &Value) -> Option<Value> {
    let ty = &value.ty;
    let mut place = place(b, ty, Access::Transfer);
    if b.random.one_in(3) {
        let earlier = if b.random.one_in(2) { place.read(b, ty)? } else { b.value(ty) };
        let mut first = place.nearby(b);
        first.write(b, &earlier);
        place.base = first.base;
    }
    place.write(b, value);
    if place.base.ty.kind == Kind::Tensor && b.random.one_in(2) {
        b.keep(place.base.clone());
    }
    place.nearby(b).read(b, ty)
}

fn store(b: &mut Builder, value: &Value) -> Option<Value> {
    let Place { base, indices, .. } = place(b, &value.ty, Access::Plain);
    b.line(&format!("vector.store {value}, {base}[{indices}] : {}, {}", base.ty, value.ty));
    Some(b.op(&format!("vector.load {base}[{indices}] : {}, @T", base.ty), &value.ty))
}

fn masked_store(b: &mut Builder, value: &Value) -> Option<Value> {
    let ty = &value.ty;
    ty.dims.first()?;
    let Place { base, indices, .. } = place(b, ty, Access::Plain);
    let may_pack = ty.dims.len() == 1 && ty.is_static();
    let (write, read) = if may_pack {
        ("`maskedstore|compressstore`", "`maskedload|expandload`")
    } else {
        ("maskedstore", "maskedload")
    };
    let written = mask(b, ty);
    b.statement(&format!("vector.{write} {base}[{indices}], {written}, {value} : {}, @B, @T", base.ty), ty);
    let read_mask = if b.random.one_in(2) { written } else { mask(b, ty) };
    Some(b.op(&format!("vector.{read} {base}[{indices}], {read_mask}, $T : {}, @B, @T into @T", base.ty), ty))
}

/// The offsets of a gather or a scatter. They often count up from 0, which makes the access contiguous.
fn offsets(b: &mut Builder, like: &Ty) -> Value {
    let count = Dim::product(&like.dims);
    let flat = vector(b.random.pick(&["index", "i32"]), vec![count]);
    let offsets = match b.random.below(3) {
        0 if count.is_static => b.op(&format!("arith.constant dense<[{}]> : @T", list(0..count.size)), &flat),
        1 if count.is_static => {
            let order = list(b.random.permutation(count.size as usize));
            b.op(&format!("arith.constant dense<[{order}]> : @T"), &flat)
        }
        _ => b.op("vector.step : @T", &flat.of("index")),
    };
    if like.dims.len() == 1 {
        return offsets;
    }
    b.op(&format!("vector.shape_cast {} to @T", offsets.typed()), &like.of(offsets.ty.element))
}

fn scatter(b: &mut Builder, value: &Value) -> Option<Value> {
    let ty = &value.ty;
    ty.dims.first()?;
    let Place { mut base, indices, .. } = place(b, &ty.with_dims(vec![Dim::product(&ty.dims)]), Access::Plain);
    let offsets = offsets(b, ty);
    let is_tensor = b.random.one_in(3);
    if is_tensor {
        base = b.argument(&Ty { kind: Kind::Tensor, ..base.ty });
    }
    let access = |base: &Value, mask: Value, vector: &str| {
        format!("{base}[{indices}] [{offsets}], {mask}, {vector} : {}, {}, {}, {ty}", base.ty, offsets.ty, mask.ty)
    };
    let op = format!("vector.scatter {}", access(&base, mask(b, ty), &value.name));
    if is_tensor {
        base = b.op(&format!("{op} -> @T"), &base.ty);
    } else {
        b.line(&op);
    }
    let op = format!("vector.gather {} into @T", access(&base, mask(b, ty), "$T"));
    Some(b.op(&op, ty))
}
