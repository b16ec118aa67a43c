//! Layouts as affine maps, and the checks that ops make of a memref's type.

use crease_engine::ir::affine::{AffineExpr, AffineMap};
use crease_engine::ir::strided::Strided;

use crate::prelude::*;

pub static STRIDED_MEMREF: Constraint =
    Constraint::new("a ranked memref with a strided layout", |ty| Strided::of(ty).is_some())
        .within(Type::is_ranked_memref);

/// `None` for the identity, and for a layout of a dialect that Crease does not know.
pub fn layout_map(ty: Type) -> Option<AffineMap> {
    let layout = ty.layout()?;
    layout.as_map().cloned().or_else(|| Some(Strided::of(ty)?.to_map()))
}

/// The type with its layout as a simplified map, or with none if that is the row-major one.
pub fn with_canonical_layout(ty: Type) -> Type {
    let Some(map) = layout_map(ty).filter(|map| map.results.len() == 1 && !map.is_identity()) else { return ty };
    let address = map.results[0].simplify(map.dims, map.symbols);
    let layout = match address == row_major_address(ty.shape()) {
        true if ty.rank() > 0 || map.symbols == 0 => None,
        _ if ty.rank() == 0 => ty.layout(),
        _ => Some(Attr::map(map.with_results(vec![address]))),
    };
    Type::memref(ty.ranked_shape(), ty.element(), layout, ty.memory_space())
}

/// Unlike [`Strided::to_map`], it numbers its symbols from the innermost dimension.
fn row_major_address(shape: &[i64]) -> AffineExpr {
    let mut address = AffineExpr::constant(0);
    let mut symbols = 0;
    let rank = shape.len() as u32;
    for (dim, stride) in (0..rank).zip(Strided::row_major(shape).strides).rev() {
        symbols += u32::from(stride == DYNAMIC);
        let stride = if stride == DYNAMIC { AffineExpr::symbol(symbols - 1) } else { AffineExpr::constant(stride) };
        address = address + AffineExpr::dim(dim) * stride;
    }
    address.simplify(rank, symbols)
}

pub fn require_same_element(source: Type, result: Type) -> Fallible {
    require!(source.element() == result.element(), "element-type", "{source} and {result} differ in element type");
    Ok(())
}

pub fn require_same_space(source: Type, result: Type) -> Fallible {
    let is_same = source.memory_space() == result.memory_space();
    require!(is_same, "memory-space", "{source} and {result} are in different memory spaces");
    Ok(())
}

pub fn require_no_layout(ty: Type) -> Fallible {
    require!(ty.has_identity_layout(), "layout", "this op takes only the identity layout, which {ty} does not have");
    Ok(())
}
