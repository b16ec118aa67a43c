//! `dense<tensor<2xi32> : [1 : i32, 2 : i32]>`, which the releases after MLIR 22 read for elements of any type.

use super::AttrParser;
use crate::ir::{Attr, Scalar, Type};
use crate::problem::{Fallible, counted, problem, require};

impl AttrParser<'_> {
    /// What follows `dense<`.
    pub(super) fn type_first_dense(&mut self) -> Fallible<Attr> {
        let (ty, span) = self.spanned_type()?;
        require!(ty.has_static_shape(), "literal-type", "expected a static shape for a literal, found '{ty}'");
        if part_of(ty).width().is_none() {
            // MLIR 22 has no literals of such elements, so the op is kept as text.
            self.unknown_word = Some(span);
            return Err(problem!("literal-type", "expected a literal of numbers, found one of '{ty}'").at(span));
        }
        self.expect(":")?;
        let start = self.span();
        let elements = self.attr()?;
        let is_splat = element_parts(elements, ty).is_some();
        let mut parts = Vec::new();
        flatten(elements, if is_splat { &[] } else { ty.shape() }, ty, &mut parts)
            .map_err(|problem| problem.at(self.span_from(start)))?;
        self.expect(">")?;
        Ok(Attr::dense_scalars(ty, parts))
    }
}

fn part_of(ty: Type) -> Type {
    ty.element().complex_part().unwrap_or(ty.element())
}

/// The number in one element of a literal of that type, or both of a complex one.
fn element_parts(element: Attr, ty: Type) -> Option<Vec<Scalar>> {
    let parts = match ty.element().complex_part() {
        Some(_) => element.as_array().filter(|pair| pair.len() == 2)?,
        None => std::slice::from_ref(&element),
    };
    parts.iter().map(|part| if part.ty() == Some(part_of(ty)) { part.as_scalar() } else { None }).collect()
}

fn flatten(elements: Attr, shape: &[i64], ty: Type, parts: &mut Vec<Scalar>) -> Fallible {
    let Some((&size, inner)) = shape.split_first() else {
        let wrong = || problem!("literal-type", "expected an element of type '{}', found {elements}", ty.element());
        parts.extend(element_parts(elements, ty).ok_or_else(wrong)?);
        return Ok(());
    };
    let Some(items) = elements.as_array().filter(|items| items.len() as i64 == size) else {
        let expected = counted(size as usize, "item");
        return Err(problem!("literal-shape", "expected a list of {expected} for '{ty}', found {elements}"));
    };
    items.iter().try_for_each(|&item| flatten(item, inner, ty, parts))
}
