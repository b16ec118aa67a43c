//! The IR: interned types and attributes, and append-only arenas of ops with a journal. It knows no dialect.
//!
//! Accessors are total. Asked for an operand, result, region or attribute that is not there, they answer with an
//! inert placeholder or an empty list, because rules go on running after the IR has turned invalid.

pub mod affine;
mod arena;
mod attrs;
mod constants;
mod dense;
mod draft;
mod edit;
pub mod foreign;
mod hazard;
mod intern;
mod journal;
mod keys;
mod locations;
mod marks;
mod name;
pub mod number;
mod query;
pub mod shape;
pub mod sparse;
pub mod strided;
mod summary;
mod symbols;
mod types;
mod walk;

pub use arena::{Block, Ir, Op, Owner, Region, Use, Value, Values};
pub use attrs::{Attr, AttrKind, Location};
pub use constants::ConstantOwner;
pub use dense::{Dense, Scalar};
pub use draft::{Draft, PROPERTIES, SEGMENT_SIZES};
pub use edit::Mapping;
pub use hazard::Hazard;
pub(crate) use intern::identity_by_address;
pub use journal::{Edit, Position};
pub use marks::Marks;
pub use name::Name;
pub(crate) use query::evenly_split;
pub use query::{Mixed, segment};
pub use shape::DYNAMIC;
pub use summary::Summary;
pub use symbols::SYMBOL_NAME;
pub use types::{Signedness, Type, TypeKind, Types};
