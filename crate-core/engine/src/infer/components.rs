//! The rank, dimensions and element type of one result, each of which may be unknown.

use std::fmt;

use super::Dimension;
use crate::ir::{DYNAMIC, Ir, Op, Type, shape};

const DECLARED: &str = "it is declared so";

/// The only way from here to a [`Type`] is [`Components::to_type`], which fails unless they are complete.
#[derive(Clone)]
pub struct Components {
    dims: Option<Vec<Dimension>>,
    element: Option<Type>,
    /// Completes "the element type is f32: …" or "the element type is unknown: …".
    element_origin: &'static str,
    /// Set when the op determines the whole type, which need not be a tensor.
    whole: Option<Type>,
}

/// The parts without which there is no type. An unknown dimension is not among them, as a type can say `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Rank,
    ElementType,
    RankAndElementType,
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Missing::Rank => "the rank is missing",
            Missing::ElementType => "the element type is missing",
            Missing::RankAndElementType => "the rank and the element type are missing",
        })
    }
}

impl Components {
    /// A tensor of which nothing is known.
    pub fn unranked() -> Components {
        Components { dims: None, element: None, element_origin: "the operands do not determine it", whole: None }
    }

    pub fn ranked(dims: impl IntoIterator<Item = Dimension>) -> Components {
        Components { dims: Some(dims.into_iter().collect()), ..Components::unranked() }
    }

    /// The shape of an operand.
    pub fn shaped_like(ir: &Ir, op: Op, operand: usize) -> Components {
        let Some(shape) = ir.operand_type(op, operand).ranked_shape() else { return Components::unranked() };
        Components::ranked((0..shape.len()).map(|dim| Dimension::of(ir, op, operand, dim)))
    }

    pub fn whole(ty: Type) -> Components {
        let dims = ty.ranked_shape().map(|shape| shape.iter().map(|&size| Dimension::new(size, "")).collect());
        Components { dims, element: Some(ty.element()), element_origin: "", whole: Some(ty) }
    }

    /// Sets the element type, with where it came from; or, for `None`, why it is unknown.
    pub fn with_element(self, element: impl Into<Option<Type>>, element_origin: &'static str) -> Components {
        Components { element: element.into(), element_origin, ..self }
    }

    /// Changes the dimensions, if the rank is known.
    pub fn with_dims(mut self, change: impl FnOnce(&mut Vec<Dimension>)) -> Components {
        if let Some(dims) = &mut self.dims {
            change(dims);
        }
        self
    }

    /// `None` if the rank is unknown.
    pub fn sizes(&self) -> Option<Vec<i64>> {
        Some(self.dims.as_ref()?.iter().map(|dim| dim.size).collect())
    }

    pub fn to_type(&self) -> Result<Type, Missing> {
        match (self.whole, self.sizes(), self.element) {
            (Some(ty), ..) => Ok(ty),
            (_, Some(sizes), Some(element)) => Ok(Type::tensor(&sizes, element)),
            (_, Some(_), None) => Err(Missing::ElementType),
            (_, None, Some(_)) => Err(Missing::Rank),
            (_, None, None) => Err(Missing::RankAndElementType),
        }
    }

    /// Whether a value could have both this shape and that of `declared`.
    pub fn fits_shape_of(&self, declared: Type) -> bool {
        match (self.sizes(), declared.ranked_shape()) {
            (Some(own), Some(declared)) => shape::are_compatible(&own, declared),
            _ => true,
        }
    }

    /// Takes each unknown part from a declared type. Where the two disagree, the inferred part stays.
    pub fn completed_by(mut self, declared: Type) -> Components {
        let given = declared.ranked_shape().map(|shape| shape.iter().map(|&size| Dimension::new(size, DECLARED)));
        match (&mut self.dims, given) {
            (Some(dims), Some(given)) if dims.len() == given.len() => {
                for (dim, given) in dims.iter_mut().zip(given) {
                    *dim = dim.or(given);
                }
            }
            (None, given) => self.dims = given.map(Iterator::collect),
            _ => {}
        }
        if self.element.is_none() { self.with_element(declared.element(), DECLARED) } else { self }
    }

    /// Like [`Components::completed_by`], for an op that verifies: its declared element type is a valid choice, and
    /// stays.
    pub fn refining(mut self, declared: Type) -> Components {
        if self.whole.is_none() && self.element != Some(declared.element()) {
            self = self.with_element(declared.element(), DECLARED);
        }
        self.completed_by(declared)
    }

    /// A sentence for each part, which says where it came from or why it is unknown.
    pub fn reasons(&self, ir: &Ir, op: Op) -> Vec<String> {
        if self.whole.is_some() {
            return vec![format!("The operands and attributes of '{}' determine the whole type.", ir.name(op))];
        }
        let unknown = || "unknown".to_string();
        let dimension = |(index, dim): (usize, &Dimension)| {
            let size = dim.known().map_or_else(unknown, |size| size.to_string());
            format!("Dimension {index} is {size}: {}.", dim.origin(ir, op))
        };
        let mut reasons = match &self.dims {
            Some(dims) => dims.iter().enumerate().map(dimension).collect(),
            None => vec!["The rank is unknown: the operands do not determine it.".to_string()],
        };
        let element = self.element.map_or_else(unknown, |element| element.to_string());
        reasons.push(format!("The element type is {element}: {}.", self.element_origin));
        reasons
    }
}

/// Like a type, with `_` for an unknown element type: `tensor<2x?x_>`.
impl fmt::Display for Components {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ty) = self.whole {
            return ty.fmt(f);
        }
        let size = |size: i64| if size == DYNAMIC { "?x".to_string() } else { format!("{size}x") };
        let shape: String = self.sizes().map_or("*x".into(), |sizes| sizes.into_iter().map(size).collect());
        write!(f, "tensor<{shape}{}>", self.element.map_or("_".into(), |element| element.to_string()))
    }
}
