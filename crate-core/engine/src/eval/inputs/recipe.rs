//! Making the input that a few choices describe.

use std::rc::Rc;

use super::numbers::{Numbers, Style};
use super::survey::Survey;
use crate::eval::calling::Entry;
use crate::eval::compiled::{BOXED, Kind};
use crate::eval::datum::runs_as;
use crate::eval::machine::require_narrow;
use crate::eval::memory::layout_with_gaps;
use crate::eval::{
    Composite, Data, Datum, Evaluated, Input, Machine, Origin, Packed, Tensor, held_as, may_be_invalid, unsupported,
};
use crate::ir::number::Int;
use crate::ir::strided::Strided;
use crate::ir::{DYNAMIC, Type, TypeKind, shape};

/// What the integers of an argument must be, whatever its style.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    Free,
    Exactly(i64),
    /// From 0 to this.
    UpTo(i64),
}

#[derive(Clone)]
pub(super) struct Ingredient {
    /// Of a tensor or a memref.
    pub sizes: Vec<i64>,
    pub style: Style,
    pub seed: u64,
    pub bound: Bound,
}

/// How memrefs lie in their buffers, where their types leave that open.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    Tight,
    /// The offset is this, and each stride leaves this many elements out.
    Gaps(i64),
    /// With gaps, and with the first dimension innermost.
    Transposed,
}

#[derive(Clone)]
pub(super) struct Recipe {
    /// One for each argument.
    pub ingredients: Vec<Ingredient>,
    pub packing: Packing,
    pub vscale: i64,
    pub entry: Entry,
}

pub(in crate::eval) fn is_array(ty: Type) -> bool {
    ty.is_tensor() || ty.is_memref()
}

pub(super) fn has_open_layout(ty: Type) -> bool {
    !ty.has_identity_layout() && Strided::of(ty).is_some_and(|layout| layout.is_dynamic())
}

impl Ingredient {
    pub fn make(&self, machine: &mut Machine, survey: &Survey, ty: Type) -> Evaluated<Datum> {
        let sizes = if is_array(runs_as(ty)) { &self.sizes[..] } else { runs_as(ty).shape() };
        let count = shape::element_count(sizes).unwrap_or(0) as usize;
        let numbers = Numbers::new(survey, self.style, self.seed, count);
        Maker { ingredient: self, numbers }.argument(machine, ty)
    }
}

impl Recipe {
    /// The machine pays for the elements.
    pub fn make(&self, origin: &Rc<Origin>, survey: &Survey, machine: &mut Machine) -> Evaluated<Input> {
        machine.set_vscale(self.vscale);
        let mut arguments = Data::new();
        let mut layouts = Vec::new();
        for (ingredient, parameter) in self.ingredients.iter().zip(&origin.parameters) {
            let ty = runs_as(parameter.ty);
            arguments.push(ingredient.make(machine, survey, parameter.ty)?);
            layouts.push(self.layout(ty, &ingredient.sizes));
        }
        let mut input = Input::new(origin.clone(), arguments);
        input.layouts = layouts;
        input.vscale = self.vscale;
        input.entry = self.entry;
        Ok(input)
    }

    fn layout(&self, ty: Type, sizes: &[i64]) -> Option<Strided> {
        if !has_open_layout(ty) {
            return None;
        }
        match self.packing {
            Packing::Tight => None,
            Packing::Transposed if Strided::of(ty)?.strides.iter().all(|&stride| stride == DYNAMIC) => {
                let reversed: Vec<_> = sizes.iter().rev().copied().collect();
                let mut layout = layout_with_gaps(ty, &reversed, 1).ok()?;
                layout.strides.reverse();
                Some(layout)
            }
            Packing::Transposed => layout_with_gaps(ty, sizes, 3).ok(),
            Packing::Gaps(gap) => layout_with_gaps(ty, sizes, gap).ok(),
        }
    }
}

struct Maker<'a> {
    ingredient: &'a Ingredient,
    numbers: Numbers<'a>,
}

impl Maker<'_> {
    fn argument(&mut self, machine: &mut Machine, ty: Type) -> Evaluated<Datum> {
        if may_be_invalid(ty) && self.ingredient.style == Style::Mixed && self.numbers.random.below(2) == 0 {
            return Ok(Datum::Invalid);
        }
        let ty = runs_as(ty);
        if is_array(ty) {
            self.elements(machine, &self.ingredient.sizes, ty.element())
        } else {
            self.value(machine, ty)
        }
    }

    fn elements(&mut self, machine: &mut Machine, sizes: &[i64], element: Type) -> Evaluated<Datum> {
        let count = machine.reserve(sizes)?;
        let kind = Kind::of(element);
        if kind == Kind::Other {
            let elements = (0..count).map(|_| self.value(machine, element)).collect::<Evaluated<_>>()?;
            return Ok(Datum::tensor(sizes.to_vec(), elements));
        }
        // Many runs read it, and words take a sixth of the memory.
        let mut words = Vec::with_capacity(count);
        for _ in 0..count {
            // A word cannot hold one number, so the next one stands in for it.
            let word = kind.word(&self.value(machine, element)?);
            words.push(word + i64::from(word == BOXED));
        }
        Ok(Tensor::of_packed(sizes.to_vec(), Packed { kind, words: words.into() }).into())
    }

    fn value(&mut self, machine: &mut Machine, ty: Type) -> Evaluated<Datum> {
        let cannot = || unsupported(format!("Crease cannot make up an argument of type {ty}"));
        let members: Vec<Type> = match ty.kind() {
            TypeKind::Float(format) => return Ok(self.numbers.float(*format).into()),
            TypeKind::Int(..) | TypeKind::Index => {
                require_narrow(ty)?;
                return Ok(self.int(ty.width().unwrap_or(64)).into());
            }
            TypeKind::Complex(part) => {
                let parts = [self.value(machine, *part)?, self.value(machine, *part)?];
                return Ok(Datum::of_numbers(&[parts[0].numbers(), parts[1].numbers()].concat()));
            }
            TypeKind::Vector { element, .. } => return self.elements(machine, &machine.scaled_shape(ty), *element),
            TypeKind::Opaque { .. } | TypeKind::Unknown => return Ok(Datum::Opaque(self.numbers.random.next() as u32)),
            TypeKind::Dialect(..) if held_as(ty) != ty => return self.value(machine, held_as(ty)),
            TypeKind::Dialect(class, _) => {
                // Only a type that has a layout is sure not to hold itself.
                machine.layout(ty)?;
                match (class.composite)(ty) {
                    Some(Composite::Struct { fields, .. }) => fields.to_vec(),
                    Some(Composite::Array { count, element }) => vec![element; machine.reserve(&[count as i64])?],
                    _ => return Err(cannot()),
                }
            }
            _ => return Err(cannot()),
        };
        machine.burn(members.len() as u64)?;
        Ok(Datum::Aggregate(members.into_iter().map(|ty| self.value(machine, ty)).collect::<Evaluated<_>>()?))
    }

    fn int(&mut self, width: u32) -> Int {
        let number = match self.ingredient.bound {
            Bound::Free => return self.numbers.int(width),
            Bound::Exactly(number) => number,
            Bound::UpTo(most) => self.numbers.random.between(0, most),
        };
        // A number that does not fit must not wrap around to a small one, or to the other sign.
        let most = i64::MAX >> (64 - width.clamp(1, 64));
        Int::new(width, number.clamp(-most - 1, most))
    }
}
