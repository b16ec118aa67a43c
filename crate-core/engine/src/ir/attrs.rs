//! Attributes and locations.

use super::affine::{AffineMap, IntegerSet};
use super::constants::StoredBytes;
use super::intern::{Entry, identity_by_address, intern};
use super::number::{Float, Int};
use super::{Dense, Hazard, Name, Summary, Type};
use crate::define::{AttrClass, EnumDef};
use crate::order;

#[derive(Clone, Copy)]
pub struct Attr(&'static Entry<AttrKind>);

identity_by_address!(Attr, |this| this.0);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum AttrKind {
    Unit,
    Int(Type, Int),
    Float(Float),
    Str(Box<[u8]>, Option<Type>),
    Type(Type),
    Array(Box<[Attr]>),
    /// Sorted by name.
    Dict(Box<[(Name, Attr)]>),
    /// `@a::@b`
    Symbol(Box<[Name]>),
    /// `array<i64: …>`: integers sign-extended (`i1` as 0 or 1), floats as their bits, wide ones in several words.
    DenseArray(Type, Box<[i64]>),
    /// [`Attr::as_dense`] reads it.
    Dense(Type, StoredBytes),
    /// One string stands for a splat.
    DenseStrings(Type, Box<[Box<[u8]>]>),
    DenseResource(Type, Name),
    Sparse {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    Map(AffineMap),
    Set(IntegerSet),
    Strided {
        strides: Box<[i64]>,
        offset: i64,
    },
    Distinct(u64, Attr),
    Location(Location),
    Enum(&'static EnumDef, u64),
    Dialect(&'static AttrClass, Box<[Attr]>),
    /// Of a dialect that Crease does not know, kept as text.
    Opaque {
        dialect: Name,
        text: Name,
        ty: Option<Type>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Location {
    Unknown,
    /// `start` and `end` are a line and a column each.
    File {
        file: Attr,
        start: (u32, u32),
        end: (u32, u32),
    },
    Named {
        name: Attr,
        child: Attr,
    },
    CallSite {
        callee: Attr,
        caller: Attr,
    },
    Fused {
        parts: Box<[Attr]>,
        metadata: Option<Attr>,
    },
}

impl AttrKind {
    pub fn for_each_child(&self, on_type: &mut dyn FnMut(Type), on_attr: &mut dyn FnMut(Attr)) {
        match self {
            AttrKind::Type(ty)
            | AttrKind::Str(_, Some(ty))
            | AttrKind::Dense(ty, _)
            | AttrKind::DenseStrings(ty, _)
            | AttrKind::DenseResource(ty, _)
            | AttrKind::Sparse { ty, .. }
            | AttrKind::Opaque { ty: Some(ty), .. } => on_type(*ty),
            AttrKind::Array(items) | AttrKind::Dialect(_, items) => items.iter().copied().for_each(on_attr),
            AttrKind::Dict(entries) => entries.iter().for_each(|&(_, value)| on_attr(value)),
            AttrKind::Distinct(_, child) | AttrKind::Location(Location::Named { child, .. }) => on_attr(*child),
            AttrKind::Location(Location::CallSite { callee, caller }) => {
                [*callee, *caller].into_iter().for_each(on_attr)
            }
            AttrKind::Location(Location::Fused { parts, metadata }) => {
                metadata.iter().chain(parts).copied().for_each(on_attr);
            }
            _ => {}
        }
    }

    /// Why no parser would accept this attribute, leaving its children aside. Rules can build such attributes.
    pub fn flaw(&self) -> Option<&'static str> {
        match self {
            AttrKind::Dense(ty, _) => (!ty.has_static_shape()).then_some("a dense literal needs a static shape"),
            // A loop spells a constant bound as a plain integer.
            AttrKind::Map(map) if map.input_count() == 0 && map.single_constant().is_some() => None,
            AttrKind::Map(map) => map.results.iter().find_map(|result| result.flaw()),
            AttrKind::Set(set) => set.constraints.iter().find_map(|constraint| constraint.0.flaw()),
            _ => None,
        }
    }

    /// The same on every run and platform, which the pool's hash is not.
    fn digest(&self) -> u16 {
        let mix = |state: u64, word: u64| (state.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mix_bytes = |state: u64, bytes: &[u8]| {
            let (words, rest) = bytes.as_chunks();
            let state =
                words.iter().fold(mix(state, bytes.len() as u64), |state, &word| mix(state, u64::from_le_bytes(word)));
            rest.iter().fold(state, |state, &byte| mix(state, byte.into()))
        };
        let state = match self {
            AttrKind::Str(bytes, _) => mix_bytes(0, bytes),
            AttrKind::Dense(_, stored) => mix_bytes(0, &stored.read()),
            AttrKind::DenseStrings(_, strings) => strings.iter().fold(0, |state, bytes| mix_bytes(state, bytes)),
            AttrKind::DenseArray(_, words) => words.iter().fold(1, |state, &word| mix(state, word as u64)),
            _ => 0,
        };
        (mix(state, 0) >> 48) as u16
    }

    /// Leaving aside the children that [`AttrKind::for_each_child`] visits.
    fn has_large_constant(&self) -> bool {
        match self {
            AttrKind::Dense(_, stored) => stored.needs_owner(),
            AttrKind::Sparse { indices, values, .. } => {
                indices.summary().has_large_constant || values.summary().has_large_constant
            }
            _ => false,
        }
    }

    fn summarize(&self) -> Summary {
        let has_large_constant = self.has_large_constant();
        let leaf = Summary::leaf(self.flaw().is_some(), Hazard::of_attr(self));
        let summary = std::cell::RefCell::new(Summary { digest: self.digest(), has_large_constant, ..leaf });
        self.for_each_child(&mut |ty| summary.borrow_mut().add_child(ty.summary()), &mut |attr| {
            summary.borrow_mut().add_child(attr.summary());
        });
        summary.into_inner()
    }
}

/// Making attributes.
impl Attr {
    pub fn new(kind: AttrKind) -> Attr {
        let key = match &kind {
            AttrKind::Int(ty, value) => (ty.address() >> 4).wrapping_add(value.to_i64() as usize),
            AttrKind::Enum(def, case) => (def.address() >> 3).wrapping_add(*case as usize),
            AttrKind::Unit => 0,
            AttrKind::Location(Location::Unknown) => 1,
            _ => return Attr::interned(kind),
        };
        Attr::by_shortcut(key, |attr| *attr.kind() == kind).unwrap_or_else(|| Attr::interned(kind).with_shortcut(key))
    }

    fn interned(kind: AttrKind) -> Attr {
        Attr(intern(kind, |pool| &mut pool.attrs, AttrKind::summarize))
    }

    pub fn unit() -> Attr {
        Attr::new(AttrKind::Unit)
    }

    pub fn bool(value: bool) -> Attr {
        Attr::big_int(Type::i1(), Int::from_bool(value))
    }

    /// `value`, truncated or sign-extended to an integer or index type.
    pub fn int(ty: Type, value: i64) -> Attr {
        Attr::big_int(ty, Int::new(ty.width().unwrap_or(64), value))
    }

    pub fn big_int(ty: Type, value: Int) -> Attr {
        Attr::new(AttrKind::Int(ty, value))
    }

    pub fn index(value: i64) -> Attr {
        let key = (value as usize).wrapping_add(2);
        let is_it =
            |attr: Attr| matches!(attr.kind(), AttrKind::Int(ty, own) if ty.is_index() && own.to_i64() == value);
        Attr::by_shortcut(key, is_it).unwrap_or_else(|| Attr::int(Type::index(), value).with_shortcut(key))
    }

    pub fn i32(value: i64) -> Attr {
        Attr::int(Type::i32(), value)
    }

    pub fn i64(value: i64) -> Attr {
        Attr::int(Type::i64(), value)
    }

    pub fn float(value: Float) -> Attr {
        Attr::new(AttrKind::Float(value))
    }

    pub fn string(text: impl AsRef<[u8]>) -> Attr {
        Attr::new(AttrKind::Str(text.as_ref().into(), None))
    }

    pub fn of_type(ty: Type) -> Attr {
        Attr::new(AttrKind::Type(ty))
    }

    pub fn array(items: impl IntoIterator<Item = Attr>) -> Attr {
        Attr::new(AttrKind::Array(items.into_iter().collect()))
    }

    /// Of entries with the same name, the first stays.
    pub fn dict(mut entries: Vec<(Name, Attr)>) -> Attr {
        if entries.len() > 1 {
            order::sort_by_key(&mut entries, |&(name, _)| name);
            entries.dedup_by_key(|&mut (name, _)| name);
        }
        let mix = |key: u32, (_, value): &(Name, Attr)| (key ^ value.address() as u32).wrapping_mul(0x9e37_79b9);
        let key = (entries.iter().fold(u32::MAX, mix) >> 16) as usize;
        Attr::by_shortcut(key, |attr| attr.is_dict() && attr.entries() == entries)
            .unwrap_or_else(|| Attr::interned(AttrKind::Dict(entries.as_slice().into())).with_shortcut(key))
    }

    pub fn symbol(name: &str) -> Attr {
        Attr::new(AttrKind::Symbol([Name::new(name)].into()))
    }

    /// `array<i64: …>`
    pub fn i64s(values: &[i64]) -> Attr {
        Attr::new(AttrKind::DenseArray(Type::i64(), values.into()))
    }

    /// `array<i32: …>`
    pub fn i32s(values: &[i64]) -> Attr {
        Attr::new(AttrKind::DenseArray(Type::i32(), values.iter().map(|&value| i64::from(value as i32)).collect()))
    }

    pub fn map(map: AffineMap) -> Attr {
        Attr::new(AttrKind::Map(map))
    }

    pub fn set(set: IntegerSet) -> Attr {
        Attr::new(AttrKind::Set(set))
    }

    pub fn strided(strides: &[i64], offset: i64) -> Attr {
        Attr::new(AttrKind::Strided { strides: strides.into(), offset })
    }

    pub fn dialect(class: &'static AttrClass, params: &[Attr]) -> Attr {
        Attr::new(AttrKind::Dialect(class, params.into()))
    }

    pub fn unknown_location() -> Attr {
        Attr::new(AttrKind::Location(Location::Unknown))
    }

    /// This dictionary with one entry set or removed.
    pub fn with_entry(self, name: Name, value: Option<Attr>) -> Attr {
        let others = self.entries().iter().copied().filter(|&(other, _)| other != name);
        Attr::dict(others.chain(value.map(|value| (name, value))).collect())
    }
}

/// Looking into attributes.
impl Attr {
    pub fn kind(self) -> &'static AttrKind {
        &self.0.value
    }

    pub fn summary(self) -> Summary {
        self.0.summary
    }

    /// The type of a typed attribute.
    pub fn ty(self) -> Option<Type> {
        match self.kind() {
            AttrKind::Int(ty, _)
            | AttrKind::Dense(ty, _)
            | AttrKind::DenseStrings(ty, _)
            | AttrKind::DenseResource(ty, _)
            | AttrKind::Sparse { ty, .. } => Some(*ty),
            AttrKind::Float(value) => Some(Type::float(value.format())),
            AttrKind::Str(_, ty) | AttrKind::Opaque { ty, .. } => {
                Some(ty.unwrap_or_else(|| Type::new(super::TypeKind::None)))
            }
            AttrKind::Dialect(class, params) => (class.type_of)(params),
            _ => None,
        }
    }

    pub fn is_unit(self) -> bool {
        matches!(self.kind(), AttrKind::Unit)
    }

    /// Dense, sparse or a resource.
    pub fn is_elements(self) -> bool {
        use AttrKind::{Dense, DenseResource, DenseStrings, Sparse};
        matches!(self.kind(), Dense(..) | DenseStrings(..) | DenseResource(..) | Sparse { .. })
    }

    pub fn as_int(self) -> Option<&'static Int> {
        if let AttrKind::Int(_, value) = self.kind() { Some(value) } else { None }
    }

    /// The low 64 bits, sign-extended: `true` is -1.
    pub fn as_i64(self) -> Option<i64> {
        self.as_int().map(Int::to_i64)
    }

    pub fn as_bool(self) -> Option<bool> {
        match self.kind() {
            AttrKind::Int(ty, value) if ty.is_i(1) => Some(!value.is_zero()),
            _ => None,
        }
    }

    pub fn as_float(self) -> Option<Float> {
        if let AttrKind::Float(value) = self.kind() { Some(*value) } else { None }
    }

    pub fn as_bytes(self) -> Option<&'static [u8]> {
        if let AttrKind::Str(bytes, _) = self.kind() { Some(bytes) } else { None }
    }

    pub fn as_str(self) -> Option<&'static str> {
        std::str::from_utf8(self.as_bytes()?).ok()
    }

    /// The type that a type attribute holds.
    pub fn as_type(self) -> Option<Type> {
        if let AttrKind::Type(ty) = self.kind() { Some(*ty) } else { None }
    }

    pub fn as_array(self) -> Option<&'static [Attr]> {
        if let AttrKind::Array(items) = self.kind() { Some(items) } else { None }
    }

    pub fn is_dict(self) -> bool {
        matches!(self.kind(), AttrKind::Dict(_))
    }

    pub fn entries(self) -> &'static [(Name, Attr)] {
        if let AttrKind::Dict(entries) = self.kind() { entries } else { &[] }
    }

    pub fn get(self, name: &str) -> Option<Attr> {
        let mut rest = self.entries();
        while let [(own, value), later @ ..] = rest {
            if own.is(name) {
                return Some(*value);
            }
            rest = later;
        }
        None
    }

    pub fn as_symbol(self) -> Option<&'static [Name]> {
        if let AttrKind::Symbol(path) = self.kind() { Some(path) } else { None }
    }

    /// The values of an `array<…>`.
    pub fn as_ints(self) -> Option<&'static [i64]> {
        if let AttrKind::DenseArray(_, values) = self.kind() { Some(values) } else { None }
    }

    pub fn as_dense(self) -> Option<Dense> {
        if let AttrKind::Dense(ty, stored) = self.kind() { Some(Dense::new(*ty, stored.read())) } else { None }
    }

    pub fn as_map(self) -> Option<&'static AffineMap> {
        if let AttrKind::Map(map) = self.kind() { Some(map) } else { None }
    }

    pub fn as_set(self) -> Option<&'static IntegerSet> {
        if let AttrKind::Set(set) = self.kind() { Some(set) } else { None }
    }

    /// The strides and the offset.
    pub fn as_strided(self) -> Option<(&'static [i64], i64)> {
        if let AttrKind::Strided { strides, offset } = self.kind() { Some((strides, *offset)) } else { None }
    }

    /// The number of an enum's case, whether it is stored as an integer or as a dialect attribute.
    pub fn as_case(self) -> Option<u64> {
        match self.kind() {
            AttrKind::Enum(_, case) => Some(*case),
            _ => self.as_int().map(Int::to_u64),
        }
    }

    /// The parameters, if the attribute is of that class.
    pub fn params(self, class: &AttrClass) -> Option<&'static [Attr]> {
        match self.kind() {
            AttrKind::Dialect(own, params) if *own == class => Some(params),
            _ => None,
        }
    }
}
