//! Types. [`super::shape`] has the questions about tensors, memrefs and vectors.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use smallvec::SmallVec;

use super::constants::keep_for_ever;
use super::intern::{Entry, identity_by_address, intern};
use super::number::FloatFormat;
use super::{Attr, DYNAMIC, Hazard, Name, Summary};
use crate::define::TypeClass;

#[derive(Clone, Copy)]
pub struct Type(&'static Entry<TypeKind, Body>);

identity_by_address!(Type, |this| this.0);

/// The part of a recursive type that is filled in after the type is made.
#[derive(Default)]
pub(super) struct Body {
    is_begun: AtomicBool,
    attr: OnceLock<Attr>,
}

pub type Types = SmallVec<[Type; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

/// A `shape` of `None` is unranked.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Int(u32, Signedness),
    Index,
    Float(FloatFormat),
    None,
    Complex(Type),
    Tuple(Box<[Type]>),
    Function {
        inputs: Box<[Type]>,
        results: Box<[Type]>,
    },
    Tensor {
        shape: Option<Box<[i64]>>,
        element: Type,
        encoding: Option<Attr>,
    },
    /// The identity layout and the default memory space are `None`; [`Type::memref`] sees to that.
    MemRef {
        shape: Option<Box<[i64]>>,
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    },
    Vector {
        shape: Box<[i64]>,
        scalable: Box<[bool]>,
        element: Type,
    },
    Dialect(&'static TypeClass, Box<[Attr]>),
    /// Of a dialect that Crease does not know, kept as text. A newer builtin type has no dialect.
    Opaque {
        dialect: Name,
        text: Name,
    },
    /// The type of a value that an unchecked op defines, until a use tells more.
    Unknown,
}

impl TypeKind {
    pub fn for_each_child(&self, on_type: &mut dyn FnMut(Type), on_attr: &mut dyn FnMut(Attr)) {
        match self {
            TypeKind::Complex(element) | TypeKind::Vector { element, .. } => on_type(*element),
            TypeKind::Tuple(types) => types.iter().copied().for_each(on_type),
            TypeKind::Function { inputs, results } => inputs.iter().chain(results).copied().for_each(on_type),
            TypeKind::Tensor { element, encoding, .. } => {
                on_type(*element);
                encoding.iter().copied().for_each(on_attr);
            }
            TypeKind::MemRef { element, layout, space, .. } => {
                on_type(*element);
                layout.iter().chain(space).copied().for_each(on_attr);
            }
            TypeKind::Dialect(_, params) => params.iter().copied().for_each(on_attr),
            _ => {}
        }
    }

    /// Why no parser would accept this type, leaving its children aside. Rules can build such types.
    pub fn flaw(&self) -> Option<&'static str> {
        match self {
            TypeKind::Tensor { shape: Some(shape), .. } | TypeKind::MemRef { shape: Some(shape), .. }
                if shape.iter().any(|&size| size < 0 && size != DYNAMIC) =>
            {
                Some("a size is negative")
            }
            TypeKind::Vector { shape, .. } if shape.iter().any(|&size| size <= 0) => Some("a size is not positive"),
            TypeKind::MemRef { shape: Some(shape), layout: Some(layout), .. } => {
                let strides = layout.as_strided().map(|(strides, _)| strides.len());
                let rank = strides.or(layout.as_map().map(|map| map.dims as usize))?;
                (rank != shape.len()).then_some("the layout is for another rank")
            }
            _ => None,
        }
    }

    fn summarize(&self) -> Summary {
        let summary = std::cell::RefCell::new(Summary::leaf(self.flaw().is_some(), Hazard::of_type(self)));
        self.for_each_child(&mut |ty| summary.borrow_mut().add_child(ty.summary()), &mut |attr| {
            keep_for_ever(attr);
            summary.borrow_mut().add_child(attr.summary());
        });
        Summary { has_large_constant: false, ..summary.into_inner() }
    }
}

impl Type {
    pub fn new(kind: TypeKind) -> Type {
        match kind {
            TypeKind::Int(width, Signedness::Signless) => Type::int(width),
            TypeKind::Index => Type::index(),
            TypeKind::Float(format) => Type::float(format),
            _ => Type::interned(kind),
        }
    }

    fn interned(kind: TypeKind) -> Type {
        Type(intern(kind, |pool| &mut pool.types, TypeKind::summarize))
    }

    pub fn int(width: u32) -> Type {
        let key = width as usize;
        Type::by_shortcut(key, |ty| ty.is_i(width))
            .unwrap_or_else(|| Type::interned(TypeKind::Int(width, Signedness::Signless)).with_shortcut(key))
    }

    pub fn i1() -> Type {
        Type::int(1)
    }

    pub fn i32() -> Type {
        Type::int(32)
    }

    pub fn i64() -> Type {
        Type::int(64)
    }

    pub fn index() -> Type {
        Type::by_shortcut(0, Type::is_index).unwrap_or_else(|| Type::interned(TypeKind::Index).with_shortcut(0))
    }

    pub fn float(format: FloatFormat) -> Type {
        let key = 200 + format as usize;
        Type::by_shortcut(key, |ty| ty.float_format() == Some(format))
            .unwrap_or_else(|| Type::interned(TypeKind::Float(format)).with_shortcut(key))
    }

    pub fn complex(part: Type) -> Type {
        Type::new(TypeKind::Complex(part))
    }

    pub fn function(inputs: &[Type], results: &[Type]) -> Type {
        Type::new(TypeKind::Function { inputs: inputs.into(), results: results.into() })
    }

    pub fn dialect(class: &'static TypeClass, params: &[Attr]) -> Type {
        Type::new(TypeKind::Dialect(class, params.into()))
    }

    pub fn unknown() -> Type {
        Type::new(TypeKind::Unknown)
    }

    pub fn kind(self) -> &'static TypeKind {
        &self.0.value
    }

    pub fn summary(self) -> Summary {
        let mut summary = self.0.summary;
        if let Some(body) = self.body() {
            summary.add_child(Summary { has_large_constant: false, ..body.summary() });
        }
        summary
    }

    /// The part of a recursive dialect type that does not count towards its identity.
    pub fn body(self) -> Option<Attr> {
        self.0.body.attr.get().copied()
    }

    /// Does nothing if the type has a body, or is being given one: `make` may well come upon this type again.
    pub fn define_body(self, make: impl FnOnce() -> Attr) {
        if !self.0.body.is_begun.swap(true, Ordering::Relaxed) {
            let body = make();
            keep_for_ever(body);
            _ = self.0.body.attr.set(body);
        }
    }

    /// Of any signedness, but not `index`.
    pub fn is_int(self) -> bool {
        matches!(self.kind(), TypeKind::Int(..))
    }

    pub fn is_signless_int(self) -> bool {
        matches!(self.kind(), TypeKind::Int(_, Signedness::Signless))
    }

    pub fn is_unsigned_int(self) -> bool {
        matches!(self.kind(), TypeKind::Int(_, Signedness::Unsigned))
    }

    /// Whether this is the signless integer type of that width.
    pub fn is_i(self, width: u32) -> bool {
        matches!(*self.kind(), TypeKind::Int(own, Signedness::Signless) if own == width)
    }

    pub fn is_index(self) -> bool {
        matches!(self.kind(), TypeKind::Index)
    }

    pub fn is_int_or_index(self) -> bool {
        self.is_int() || self.is_index()
    }

    pub fn is_signless_int_or_index(self) -> bool {
        self.is_signless_int() || self.is_index()
    }

    pub fn is_float(self) -> bool {
        self.float_format().is_some()
    }

    pub fn is_unknown(self) -> bool {
        matches!(self.kind(), TypeKind::Unknown)
    }

    /// Whether it is a builtin type that came after MLIR 22, which is kept as text.
    pub fn is_newer_builtin(self) -> bool {
        matches!(self.kind(), TypeKind::Opaque { dialect, .. } if dialect.is_empty())
    }

    pub fn float_format(self) -> Option<FloatFormat> {
        if let TypeKind::Float(format) = self.kind() { Some(*format) } else { None }
    }

    /// The bits of an integer or float type; `index` constants have 64.
    pub fn width(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Int(width, _) => Some(*width),
            TypeKind::Index => Some(64),
            TypeKind::Float(format) => Some(format.width()),
            _ => None,
        }
    }

    pub fn complex_part(self) -> Option<Type> {
        if let TypeKind::Complex(part) = self.kind() { Some(*part) } else { None }
    }

    pub fn is_function(self) -> bool {
        matches!(self.kind(), TypeKind::Function { .. })
    }

    pub fn inputs(self) -> &'static [Type] {
        if let TypeKind::Function { inputs, .. } = self.kind() { inputs } else { &[] }
    }

    pub fn results(self) -> &'static [Type] {
        if let TypeKind::Function { results, .. } = self.kind() { results } else { &[] }
    }

    /// The parameters, if the type is of that class.
    pub fn params(self, class: &TypeClass) -> Option<&'static [Attr]> {
        match self.kind() {
            TypeKind::Dialect(own, params) if *own == class => Some(params),
            _ => None,
        }
    }
}
