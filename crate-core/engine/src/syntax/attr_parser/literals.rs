//! Literals with elements: `dense` and `sparse`.

use smallvec::SmallVec;

use super::AttrParser;
use super::numbers::{Literal, LiteralKind, hex_bytes};
use crate::define::Releases;
use crate::ir::shape::describe;
use crate::ir::{Attr, AttrKind, Dense, Type};
use crate::limits;
use crate::problem::{Fallible, counted, problem, require};
use crate::syntax::TokenKind;
use crate::syntax::lexer::unescape;

type Shape = SmallVec<[i64; 4]>;

/// What stands between the angle brackets, before the type is known.
#[derive(Default)]
struct Elements {
    /// Empty unless there is a list.
    shape: Shape,
    /// One for each element, or two if it is a complex pair such as `(1, 2)`.
    parts: Vec<Literal>,
    pairs: usize,
}

impl Elements {
    /// The string of `dense<"…">`, which is hex data if the elements are numbers.
    fn lone_string(&self) -> Option<Literal> {
        if !self.shape.is_empty() || self.pairs > 0 {
            return None;
        }
        self.parts.first().copied().filter(|part| part.kind == LiteralKind::String)
    }

    fn shape_or(&self, splat_shape: &[i64]) -> Shape {
        if self.shape.is_empty() { splat_shape.into() } else { self.shape.clone() }
    }
}

impl AttrParser<'_> {
    pub(super) fn dense_attr(&mut self, known: Option<Type>) -> Fallible<Attr> {
        let keyword = self.open_angle()?;
        let starts_with_type =
            ["tensor", "vector", "memref"].contains(&self.spelling()) || self.kind() == TokenKind::Bang;
        if starts_with_type && self.accept_release(keyword, Releases::NEWER) {
            return self.type_first_dense();
        }
        let elements = if self.at(">") { Elements::default() } else { self.elements()? };
        self.expect(">")?;
        let written = self.span_from(keyword);
        let ty = self.literal_type(known)?;
        if let Some(kept) = self.literal_of_newer_type(written, ty) {
            return Ok(kept);
        }
        let is_splat = elements.shape.is_empty() && elements.lone_string().is_none();
        if !ty.has_static_shape() && !is_splat {
            return Err(problem!("literal-shape", "expected a static shape for a literal, found '{ty}'"));
        }
        self.typed_elements(&elements, ty)
    }

    pub(super) fn sparse_attr(&mut self, known: Option<Type>) -> Fallible<Attr> {
        self.open_angle()?;
        let mut indices = Elements::default();
        let mut values = Elements::default();
        let count = i64::from(!self.at(">"));
        if count > 0 {
            indices = self.elements()?;
            self.expect(",")?;
            values = self.elements()?;
        }
        self.expect(">")?;
        let ty = self.literal_type(known)?;
        if let Some(string) = indices.lone_string() {
            return Err(self.wrong_literal(string, "literal-type", "a list of indices"));
        }
        // MLIR takes a splat for one index with that value in every dimension: `sparse<0, 1.0> : tensor<2x2xf32>`.
        let index_shape = indices.shape_or(&[count, ty.rank() as i64]);
        let value_shape = values.shape_or(&index_shape[..1]);
        let indices = self.typed_elements(&indices, Type::tensor(&index_shape, Type::i64()))?;
        let values = self.typed_elements(&values, Type::tensor(&value_shape, ty.element()))?;
        check_sparse(ty, indices, &value_shape)?;
        Ok(Attr::new(AttrKind::Sparse { ty, indices, values }))
    }

    /// The type after the colon of an attribute with elements.
    pub(super) fn shaped_type(&mut self, known: Option<Type>) -> Fallible<Type> {
        let ty = self.known_or_trailing_type(known)?.ok_or_else(|| self.missing("':' and the literal's type"))?;
        require!(
            ty.is_shaped(),
            "literal-type",
            "expected a tensor, vector or memref type for a literal, found '{ty}'"
        );
        Ok(ty)
    }

    fn literal_type(&mut self, known: Option<Type>) -> Fallible<Type> {
        let ty = self.shaped_type(known)?;
        require!(
            ty.has_static_shape() || self.is_dump,
            "literal-type",
            "expected a static shape for a literal, found '{ty}'"
        );
        Ok(ty)
    }

    fn elements(&mut self) -> Fallible<Elements> {
        let mut elements = Elements::default();
        elements.shape = self.list_or_element(&mut elements)?;
        Ok(elements)
    }

    /// Gives the shape of what it parsed.
    fn list_or_element(&mut self, into: &mut Elements) -> Fallible<Shape> {
        if self.at("[") {
            return self.nested(|p| p.list(into));
        }
        let is_pair = self.eat("(");
        into.parts.push(self.literal()?);
        if is_pair {
            self.expect(",")?;
            into.parts.push(self.literal()?);
            self.expect(")")?;
            into.pairs += 1;
        }
        Ok(Shape::new())
    }

    fn list(&mut self, into: &mut Elements) -> Fallible<Shape> {
        self.advance();
        let mut shape = Shape::new();
        let mut length = 0;
        while if length == 0 { !self.at("]") } else { self.eat(",") } {
            let start = self.span();
            let item = self.list_or_element(into)?;
            if length > 0 && item != shape {
                let expected = describe(&shape);
                let found = describe(&item);
                let problem =
                    problem!("literal-shape", "expected an item of shape {expected} like the first, found {found}");
                return Err(self.reported_late(problem, self.span_from(start)));
            }
            shape = item;
            length += 1;
        }
        if !self.eat("]") {
            return Err(self.missing("',' or ']'"));
        }
        shape.insert(0, length);
        Ok(shape)
    }

    fn typed_elements(&mut self, elements: &Elements, ty: Type) -> Fallible<Attr> {
        let element = ty.element();
        let Elements { shape, parts, pairs } = elements;
        let part_type = element.complex_part().unwrap_or(element);
        let holds_numbers = part_type.width().is_some();
        if holds_numbers && let Some(string) = elements.lone_string() {
            let Some(bytes) = hex_bytes(self.slice(string.span)) else {
                return Err(self.wrong_literal(string, "literal-hex", "pairs of hex digits after \"0x"));
            };
            if has_byte_per_bit(ty, &bytes) && self.accept_release(string.span, Releases::NEWER) {
                return Ok(Attr::dense(ty, bytes.into_iter().map(|byte| byte & 1).collect()));
            }
            return dense_from_raw(ty, bytes);
        }
        require!(
            shape.is_empty() || **shape == *ty.shape(),
            "literal-shape",
            "expected elements of shape {} for '{ty}', found {}",
            describe(ty.shape()),
            describe(shape)
        );
        require!(
            !parts.is_empty() || ty.shape().contains(&0),
            "literal-shape",
            "expected elements for '{ty}', found none"
        );
        if element == part_type {
            require!(*pairs == 0, "literal-type", "expected elements of type '{element}', found a complex pair");
        } else {
            require!(
                2 * pairs == parts.len(),
                "literal-type",
                "expected pairs such as (1, 2) for '{element}', found a single value"
            );
        }
        if !holds_numbers {
            return self.dense_strings(parts, ty);
        }
        let mut bytes = Vec::new();
        let size = (parts.len() as u64).saturating_mul(Dense::element_size(part_type) as u64);
        require!(
            size <= limits::FOLDED_BYTES,
            "limit",
            "this literal would take more than {} MiB",
            limits::FOLDED_BYTES >> 20
        );
        for &part in parts {
            self.scalar(part, part_type)?.write_le_bytes(&mut bytes);
        }
        Ok(Attr::dense(ty, bytes))
    }

    fn dense_strings(&self, parts: &[Literal], ty: Type) -> Fallible<Attr> {
        if let Some(&other) = parts.iter().find(|part| part.kind != LiteralKind::String) {
            return Err(self.wrong_literal(
                other,
                "literal-type",
                &format!("a string for an element of type '{}'", ty.element()),
            ));
        }
        let mut strings: Vec<Box<[u8]>> = parts.iter().map(|part| unescape(self.slice(part.span)).into()).collect();
        // Equal elements are stored as a splat, so MLIR prints `dense<["a", "a"]>` as `dense<"a">`.
        if strings.windows(2).all(|pair| pair[0] == pair[1]) {
            strings.truncate(1);
        }
        Ok(Attr::new(AttrKind::DenseStrings(ty, strings.into())))
    }
}

/// Whether hex data is that of `i1` elements as the releases after MLIR 22 store them, and MLIR 22 would refuse it.
fn has_byte_per_bit(ty: Type, bytes: &[u8]) -> bool {
    let count = ty.element_count().unwrap_or(0) as usize;
    let is_splat = count > 8 && bytes == [1];
    ty.element().width() == Some(1) && (is_splat || count > 1 && bytes.len() == count)
}

/// From MLIR's storage, which a hex literal spells: one element or all of them, with `i1` packed eight to a byte.
fn dense_from_raw(ty: Type, mut bytes: Vec<u8>) -> Fallible<Attr> {
    let count = ty.element_count().map_or(u64::MAX, |count| count as u64);
    let width = ty.element().complex_part().unwrap_or(ty.element()).width().unwrap_or(0);
    let size = Dense::element_size(ty);
    let is_packed = ty.element().width() == Some(1);
    // MLIR takes one byte of all zeros or all ones for a splat of `i1`: `dense<"0xFF"> : tensor<20xi1>` is `true`.
    let is_splat = if is_packed { matches!(bytes[..], [0 | 0xff]) } else { bytes.len() == size };
    let expected = if is_packed { count.div_ceil(8) } else { count.saturating_mul(size as u64) };
    let found = counted(bytes.len(), "byte");
    require!(
        is_splat || bytes.len() as u64 == expected,
        "literal-hex",
        "'{ty}' takes hex data of length {expected}, found {found}"
    );
    if is_packed && !is_splat {
        bytes = (0..count as usize).map(|index| bytes[index / 8] >> (index % 8) & 1).collect();
    } else if !width.is_multiple_of(8) || width == 0 {
        // Bits past the width would make equal values differ.
        let last = width as usize / 8;
        bytes.iter_mut().skip(last).step_by(last + 1).for_each(|byte| *byte &= (1 << (width % 8)) - 1);
    }
    Ok(Attr::dense(ty, bytes))
}

fn check_sparse(ty: Type, indices: Attr, value_shape: &[i64]) -> Fallible {
    let Some(indices) = indices.as_dense() else { return Ok(()) };
    let index_shape = indices.ty().shape();
    let rank = ty.rank();
    let fits = match (index_shape, value_shape) {
        ([count, length], [values]) => count == values && *length == rank as i64,
        ([count], [values]) => count == values && rank == 1,
        _ => false,
    };
    require!(
        fits,
        "literal-shape",
        "expected indices of shape [n, {rank}] and values of shape [n] for '{ty}', found {} and {}",
        describe(index_shape),
        describe(value_shape)
    );
    for position in 0..index_shape[0] as usize * rank {
        let index = indices.scalar(position as u64).and_then(|index| index.as_int()?.try_i64()).unwrap_or(0);
        let dim = position % rank;
        require!(
            (0..ty.dim(dim)).contains(&index),
            "sparse-index",
            "the index {index} is outside dimension {dim} of '{ty}'"
        );
    }
    Ok(())
}
