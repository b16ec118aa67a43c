//! What nearly every dialect file needs.

pub use crate::define::constraints::*;
pub use crate::define::*;
pub use crate::ir::number::{Float, FloatFormat, Int};
pub use crate::ir::{
    Attr, AttrKind, Block, DYNAMIC, Draft, Ir, Mapping, Mixed, Op, Region, Scalar, Type, TypeKind, Types, Value,
    Values, shape,
};
pub use crate::problem::{Fallible, counted, listed};
pub(crate) use crate::problem::{problem, require};
pub use crate::rewrite::{Limit, Rewriter};
pub use crate::syntax::{
    Argument, Arguments, AttrParser, AttrPrinter, Directive, OpParser, OpPrinter, Operand, Outputs, RegionStyle,
    TokenKind,
};
