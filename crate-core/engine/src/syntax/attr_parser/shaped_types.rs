//! Tensor, vector and memref types.

use super::AttrParser;
use super::types::bad_element;
use crate::ir::{Attr, AttrKind, DYNAMIC, Type, TypeKind};
use crate::problem::{Fallible, problem, require};
use crate::syntax::TokenKind;

// An opaque type or attribute gets the benefit of the doubt below: only its dialect knows where it may stand.

fn is_vector_element(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Dialect(class, _) => class.is_vector_element,
        kind => ty.width().is_some() || matches!(kind, TypeKind::Opaque { .. }),
    }
}

fn is_memref_element(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Dialect(class, _) => class.is_memref_element,
        _ => ty.is_memref() || is_tensor_element(ty),
    }
}

fn is_tensor_element(ty: Type) -> bool {
    use TypeKind::{Complex, Dialect, Opaque, Vector};
    ty.width().is_some() || matches!(ty.kind(), Complex(_) | Vector { .. } | Dialect(..) | Opaque { .. })
}

fn is_memory_space(attr: Attr) -> bool {
    use AttrKind::{Dialect, Dict, Enum, Int, Opaque, Str};
    matches!(attr.kind(), Int(..) | Str(..) | Dict(_) | Enum(..) | Dialect(..) | Opaque { .. })
}

impl AttrParser<'_> {
    /// `2x?x4x` before an element type. A `?` gives `DYNAMIC`.
    fn dimensions(&mut self) -> Fallible<Vec<i64>> {
        let mut sizes = Vec::new();
        while self.at_size() || self.at("?") {
            let (size, end) = self.peek_size()?;
            sizes.push(size);
            self.expect_x_after(end)?;
        }
        Ok(sizes)
    }

    /// A faulty pass can make a negative size, which MLIR prints but cannot parse. A dump may hold one.
    fn at_size(&self) -> bool {
        self.kind() == TokenKind::Int || self.is_dump && self.at("-")
    }

    /// The size that is next, and where it ends: `0xf32` starts with the size 0, not with a hex number.
    fn peek_size(&mut self) -> Fallible<(i64, u32)> {
        let sign = if self.is_dump && self.eat("-") { -1 } else { 1 };
        match self.spelling() {
            "?" => Ok((DYNAMIC, self.span().end)),
            hex if hex.starts_with("0x") => Ok((0, self.span().start + 1)),
            digits => match digits.parse::<i64>() {
                Ok(size) => Ok((sign * size, self.span().end)),
                Err(_) => Err(problem!("integer-range", "a size must be below 2^63").at(self.span())),
            },
        }
    }

    /// Takes the `x` after an offset, without reading the rest of a long shape as one word.
    fn expect_x_after(&mut self, mut offset: u32) -> Fallible {
        if self.source.as_bytes().get(offset as usize) != Some(&b'x') {
            self.reset(offset);
            if !self.spelling().starts_with('x') {
                return Err(self.missing("'x' after a size"));
            }
            offset = self.span().start;
        }
        self.reset(offset + 1);
        Ok(())
    }

    /// `None` for `*x`.
    fn shape(&mut self) -> Fallible<Option<Vec<i64>>> {
        if self.at("*") {
            self.expect_x_after(self.span().end)?;
            return Ok(None);
        }
        Ok(Some(self.dimensions()?))
    }

    pub(super) fn tensor_type(&mut self) -> Fallible<Type> {
        self.open_angle()?;
        let shape = self.shape()?;
        let (element, span) = self.spanned_type()?;
        // MLIR accepts a comma with no encoding after it: `tensor<2xf32,>`.
        let encoding = if self.eat(",") && self.at_attr() { Some(self.attr()?) } else { None };
        self.expect(">")?;
        if !is_tensor_element(element) {
            return Err(bad_element("a tensor", "a number, a vector or a dialect's type", element).at(span));
        }
        if shape.is_none() && encoding.is_some() {
            return Err(self.reported_late(problem!("tensor-encoding", "an unranked tensor takes no encoding"), span));
        }
        Ok(Type::new(TypeKind::Tensor { shape: shape.map(Into::into), element, encoding }))
    }

    pub(super) fn vector_type(&mut self) -> Fallible<Type> {
        self.open_angle()?;
        let mut shape = Vec::new();
        let mut scalable = Vec::new();
        while self.at_size() || self.at("[") {
            let is_scalable = self.eat("[");
            if !self.at_size() {
                return Err(self.unexpected("a size"));
            }
            let (size, mut end) = self.peek_size()?;
            if is_scalable {
                self.reset(end);
                self.expect("]")?;
                end = self.previous.end;
            }
            shape.push(size);
            scalable.push(is_scalable);
            self.expect_x_after(end)?;
        }
        let element = self.ty()?;
        self.expect(">")?;
        if !is_vector_element(element) {
            return Err(bad_element("a vector", "an integer, an index or a float", element));
        }
        require!(self.is_dump || !shape.contains(&0), "vector-size", "the sizes of a vector must be positive, found 0");
        Ok(Type::new(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element }))
    }

    pub(super) fn memref_type(&mut self) -> Fallible<Type> {
        self.open_angle()?;
        let shape = self.shape()?;
        let (element, span) = self.spanned_type()?;
        if !is_memref_element(element) {
            return Err(bad_element("a memref", "a number, a vector or a memref", element).at(span));
        }
        let mut layout = None;
        let mut space = None::<Attr>;
        while self.eat(",") {
            let start = self.span();
            let attr = self.attr()?;
            // An opaque attribute is taken for the memory space, unless another attribute follows it.
            if layout.is_none() && shape.is_some() {
                layout = space.take_if(|first| matches!(first.kind(), AttrKind::Opaque { .. }));
            }
            let is_layout = attr.as_map().is_some() || attr.as_strided().is_some();
            let fault = match (is_layout, space) {
                (true, _) if shape.is_none() => "an unranked memref takes no layout",
                (true, Some(_)) => "a memref's layout must come before its memory space",
                (false, Some(_)) => "a memref has only one memory space",
                // Of several layouts, MLIR keeps the last.
                (true, None) => {
                    layout = Some(attr);
                    continue;
                }
                (false, None) => {
                    space = Some(attr);
                    continue;
                }
            };
            return Err(self.reported_late(problem!("memref-layout", "{fault}"), self.span_from(start)));
        }
        self.expect(">")?;
        if self.is_dump {
            return Ok(Type::memref(shape.as_deref(), element, layout, space));
        }
        checked_memref(shape.as_deref(), element, layout, space)
    }
}

fn checked_memref(shape: Option<&[i64]>, element: Type, layout: Option<Attr>, space: Option<Attr>) -> Fallible<Type> {
    let ty = Type::memref(shape, element, layout, space);
    if let Some(layout) = layout
        && ty.kind().flaw().is_some()
    {
        return Err(problem!("memref-layout", "expected a layout for rank {}, found '{layout}'", ty.rank()));
    }
    if let Some(space) = space.filter(|&space| !is_memory_space(space)) {
        let allowed = "an integer, a string, a dictionary or a dialect's attribute";
        return Err(problem!("memory-space", "a memory space must be {allowed}, found '{space}'"));
    }
    Ok(ty)
}
