//! Data as text, in the syntax of attributes.

use super::compiled::{BOXED, Kind};
use super::datum::runs_as;
use super::{Composite, Datum, Evaluated, Machine, Packed, Tensor, held_as, may_be_invalid, scaled_shape, unsupported};
use crate::ir::sparse::densified;
use crate::ir::{Attr, AttrKind, Dense, Scalar, Type, TypeKind, shape};
use crate::limits;
use crate::problem::{Fallible, Span, counted, problem, require};
use crate::syntax::{AttrParser, AttrPrintOptions, AttrPrinter, TokenKind};

pub(super) const POISON: &str = "#ub.poison";

/// A [`Datum::Opaque`] is spelled as a string of this and a number in hexadecimal.
const OPAQUE: &str = "opaque ";

fn opaque_identity(attr: Attr) -> Option<u32> {
    u32::from_str_radix(attr.as_str()?.strip_prefix(OPAQUE)?, 16).ok()
}

/// How [`Datum::Invalid`] is spelled.
fn invalid() -> Attr {
    Attr::string("invalid")
}

fn is_poison(attr: Attr) -> bool {
    matches!(attr.kind(), AttrKind::Dialect(class, _) if class.is_poison)
}

fn number_type(ty: Type) -> Type {
    ty.element().complex_part().unwrap_or(held_as(ty))
}

fn member_type(aggregate: Type, index: usize) -> Type {
    let TypeKind::Dialect(class, _) = aggregate.kind() else { return Type::unknown() };
    match (class.composite)(aggregate) {
        Some(Composite::Array { element, .. }) => element,
        Some(Composite::Struct { fields, .. }) if index < fields.len() => fields[index],
        _ => Type::unknown(),
    }
}

/// A tensor of vectors as one of numbers, which has the vectors' dimensions after its own.
fn flattened(tensor: &Tensor, vector: Type) -> Datum {
    let lanes = tensor.elements().iter().find_map(Datum::shape).unwrap_or(vector.shape());
    let count = shape::element_count(lanes)
        .unwrap_or(0)
        .min(limits::RUN_ELEMENTS as i64 / tensor.elements().len().max(1) as i64);
    // A vector that was never written is one poison, which stands for all its lanes.
    let numbers = tensor.elements().iter().flat_map(|vector| vector.elements().iter().cycle().take(count as usize));
    Datum::tensor([&tensor.shape, lanes].concat(), numbers.cloned().collect())
}

/// The type whose literals stand for values of a shaped type. Its shape is that of the run.
pub fn literal_type(ty: Type, vscale: i64) -> Type {
    let ty = runs_as(ty);
    let element = ty.element();
    if ty.is_vector() {
        Type::vector(&scaled_shape(ty, vscale), held_as(ty))
    } else if element.is_vector() {
        Type::tensor(&[ty.shape(), &scaled_shape(element, vscale)].concat(), element.element())
    } else {
        ty
    }
}

/// With `most`, a longer tensor is cut short.
pub fn spell(datum: &Datum, ty: Type, most: Option<usize>) -> String {
    let ty = runs_as(ty);
    let mut writer = AttrPrinter::new(AttrPrintOptions { hex_above: Some(u64::MAX), ..AttrPrintOptions::default() });
    let attr = |number: &Scalar| match number {
        // Only the number tells the type of a value that an unknown op defines.
        Scalar::Int(int) if ty.is_unknown() => number.to_attr(Type::int(int.width())),
        _ => number.to_attr(number_type(ty)),
    };
    match datum {
        Datum::Poison => writer.text(POISON),
        Datum::Invalid => writer.attr(invalid()),
        Datum::Number(number) => writer.attr(attr(number)),
        Datum::Complex(parts) => writer.attr(Attr::array(parts.iter().map(attr))),
        Datum::Opaque(identity) => writer.show(format_args!("\"{OPAQUE}{identity:08x}\"")),
        Datum::Symbol(symbol) => writer.attr(*symbol),
        Datum::Aggregate(members) => {
            let spelled = members.iter().enumerate().map(|(index, datum)| spell(datum, member_type(ty, index), most));
            writer.text("{").separated(spelled, |writer, member| _ = writer.text(&member)).text("}")
        }
        Datum::View(view) => writer.show(format_args!(
            "buffer {} at {}, sizes {:?}, strides {:?}",
            super::pointer::buffer(view.base),
            view.offset,
            view.sizes,
            view.strides
        )),
        Datum::Tensor(tensor) if ty.element().is_vector() && !ty.is_vector() => {
            return spell(&flattened(tensor, ty.element()), Type::tensor(&[], ty.element().element()), most);
        }
        Datum::Tensor(tensor) => {
            let is_typed = ty.is_shaped() || number_type(ty).width().is_some();
            let element = if is_typed { held_as(ty) } else { Type::index() };
            let ty = if ty.is_vector() {
                Type::vector(&tensor.shape, element)
            } else {
                Type::tensor(&tensor.shape, element)
            };
            let shown = &tensor.elements()[..tensor.elements().len().min(most.unwrap_or(usize::MAX))];
            let is_literal =
                number_type(ty).width().is_some() && shown.iter().all(|element| !element.numbers().is_empty());
            if is_literal && shown.len() == tensor.elements().len() {
                let numbers = shown.iter().flat_map(|element| element.numbers().iter().cloned());
                writer.attr(Attr::dense_scalars(ty, numbers))
            } else {
                let bare = |datum| spell(datum, element, most).replace(&format!(" : {}", number_type(ty)), "");
                let rest = if shown.len() < tensor.elements().len() { ", …" } else { "" };
                writer
                    .text("[")
                    .separated(shown, |writer, datum| _ = writer.text(&bare(datum)))
                    .text(rest)
                    .text("] : ")
                    .ty(ty)
            }
        }
    };
    writer.out
}

/// Reads what [`spell`] writes for a tensor or vector with poison in it, such as `[1, #ub.poison] : vector<2xi8>`, which no
/// attribute can hold. It gives an array of the type and then the elements.
fn read_elements(elements: &str, given: &str, ty: Type) -> Fallible<Attr> {
    let mut reader = AttrParser::new(given, Span::new(0, given.len()), false);
    let given = reader.ty()?;
    if reader.kind() != TokenKind::End {
        return Err(reader.unexpected("nothing more"));
    }
    let fits = given.has_static_shape() && given.element() == held_as(ty) && given.has_compatible_shape(ty);
    require!(fits, "argument", "a value of type {given} does not fit {ty}");
    let elements = elements.split(',').map(|element| read_argument(element, given.element(), 1));
    let elements = elements.collect::<Fallible<Vec<_>>>()?;
    let count = elements.len();
    require!(
        given.element_count() == Some(count as i64),
        "argument",
        "{given} does not have {}",
        counted(count, "element")
    );
    Ok(Attr::array([Attr::of_type(given)].into_iter().chain(elements)))
}

/// An attribute for an argument of a type. A number may go without its type, and a memref is given as a tensor.
/// A scalable vector is a splat, or else has its lanes written out as a vector of fixed size.
pub fn read_argument(text: &str, ty: Type, vscale: i64) -> Fallible<Attr> {
    if may_be_invalid(ty) && text.trim() == invalid().to_string() {
        return Ok(invalid());
    }
    let ty = runs_as(ty);
    let written_out = literal_type(ty, vscale);
    if ty.is_shaped()
        && let Some((elements, rest)) = text.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'))
        && let Some(given) = rest.trim_start().strip_prefix(':')
    {
        return read_elements(elements, given, written_out);
    }
    let mut reader = AttrParser::new(text, Span::new(0, text.len()), false);
    let is_bare_number = ty.width().is_some() && !text.contains(':');
    let attr = if is_bare_number { reader.attr_of_type(ty)? } else { reader.attr()? };
    if reader.kind() != TokenKind::End {
        return Err(reader.unexpected("nothing more"));
    }
    let fits = match (attr.ty(), attr.as_array()) {
        _ if is_poison(attr) => true,
        _ if opaque_identity(attr).is_some() => matches!(ty.kind(), TypeKind::Opaque { .. } | TypeKind::Unknown),
        (Some(given), _) if given.is_scalable() => given == ty && attr.as_uniform().is_some(),
        (Some(given), _) if ty.is_shaped() => {
            attr.is_elements() && given.element() == held_as(written_out) && given.has_compatible_shape(written_out)
        }
        (_, Some(parts)) => {
            parts.len() == 2 && parts.iter().all(|part| part.ty().is_some_and(|part| ty.complex_part() == Some(part)))
        }
        (given, _) => given == Some(ty) && !matches!(ty.kind(), TypeKind::Opaque { .. }),
    };
    require!(
        fits || !ty.is_scalable(),
        "argument",
        "{attr} is neither a splat of type {ty} nor, for a vscale of {vscale}, a value of type {written_out}"
    );
    if !fits
        && attr.is_elements()
        && let Some(given) = attr.ty()
    {
        let misfit = if given.has_compatible_shape(written_out) { "element type" } else { "shape" };
        return Err(problem!("argument", "a value of type {given} has the wrong {misfit} for {ty}"));
    }
    require!(fits, "argument", "{attr} is not a value of type {ty}");
    require!(!attr.summary().ill_formed, "argument", "{attr} is ill-formed");
    Ok(attr)
}

impl Machine<'_> {
    /// What an argument holds that [`read_argument`] has read.
    pub fn argument(&mut self, attr: Attr, ty: Type) -> Evaluated<Datum> {
        if let Some(identity) = opaque_identity(attr) {
            return Ok(Datum::Opaque(identity));
        }
        let datum = match attr.as_array().and_then(<[_]>::split_first) {
            Some((given, elements)) if let Some(given) = given.as_type() => {
                let elements = elements.iter().map(|&element| self.constant(element, given.element()));
                Datum::tensor(given.shape().to_vec(), elements.collect::<Evaluated<_>>()?)
            }
            _ => self.constant(attr, ty)?,
        };
        if !ty.element().is_vector() || is_poison(attr) {
            return Ok(datum);
        }
        let sizes = datum.shape().unwrap_or_default();
        let (outer, lanes) = sizes.split_at(sizes.len().saturating_sub(ty.element().rank()));
        let mut numbers = datum.elements().iter().cloned();
        self.generate(outer, &mut |m, _| m.generate(lanes, &mut |_, _| Ok(numbers.next().unwrap_or(Datum::Poison))))
    }

    /// `None` unless it is a tensor of numbers that words can hold. Vectors are small, and are used as data.
    fn packed_constant(&mut self, dense: &Dense, sizes: &[i64]) -> Evaluated<Option<Tensor>> {
        let kind = Kind::of(held_as(dense.ty()));
        if kind == Kind::Other || dense.ty().is_vector() {
            return Ok(None);
        }
        let count = self.reserve_packed(sizes)?;
        let mut words: Vec<_> = dense.stored_scalars().map(|number| kind.word(&Datum::Number(number))).collect();
        if words.contains(&BOXED) {
            return Ok(None);
        }
        words.resize(count, words.first().copied().unwrap_or(BOXED));
        Ok(Some(Tensor::of_packed(sizes.to_vec(), Packed { kind, words: words.into() })))
    }

    /// What a constant of a type holds.
    pub fn constant(&mut self, attr: Attr, ty: Type) -> Evaluated<Datum> {
        super::machine::require_narrow(ty)?;
        if is_poison(attr) {
            let has_elements = ty.has_static_shape() && !ty.is_memref();
            return if has_elements {
                self.generate(&self.scaled_shape(ty), &mut |_, _| Ok(Datum::Poison))
            } else {
                Ok(Datum::Poison)
            };
        }
        if may_be_invalid(ty) && attr == invalid() {
            return Ok(Datum::Invalid);
        }
        let attr = self.ir.resource_literal(attr).unwrap_or(attr);
        if let AttrKind::DenseResource(ty, name) = *attr.kind() {
            return self.made_up_constant(name.as_str(), ty);
        }
        if attr.is_elements()
            && let Some(dense) = densified(attr)
        {
            let sizes = self.scaled_shape(dense.ty());
            if let Some(tensor) = self.packed_constant(&dense, &sizes)? {
                return Ok(tensor.into());
            }
            let count = self.reserve(&sizes)?;
            let numbers = dense.stored_scalars().collect::<Vec<_>>();
            let elements = numbers.chunks(1 + usize::from(dense.ty().element().complex_part().is_some()));
            return Ok(Datum::tensor(sizes, elements.map(Datum::of_numbers).cycle().take(count).collect()));
        }
        let parts = attr.as_array().unwrap_or(std::slice::from_ref(&attr));
        match parts.iter().map(|part| part.as_scalar()).collect::<Option<Vec<_>>>() {
            Some(numbers) => Ok(Datum::of_numbers(&numbers)),
            None if attr.as_symbol().is_some() => Ok(Datum::Symbol(attr)),
            None => Err(unsupported(format!("the elements of {attr} are not at hand"))),
        }
    }
}

/// An argument of that type whose numbers are all 1, and whose dynamic sizes are 2.
pub fn spell_ones(ty: Type) -> String {
    let ty = if ty.is_vector() { ty } else { literal_type(ty, 1) };
    let sizes: Vec<_> = ty.shape().iter().map(|&size| if size == crate::ir::DYNAMIC { 2 } else { size }).collect();
    let ty = if ty.is_tensor() || ty.is_memref() { Type::tensor(&sizes, held_as(ty)) } else { ty };
    Attr::uniform_number(ty, 1).map_or_else(|| POISON.into(), |ones| ones.to_string())
}
