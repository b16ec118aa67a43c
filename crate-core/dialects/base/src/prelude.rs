//! What nearly every dialect file needs.

pub use crease_engine::define::constraints::*;
pub use crease_engine::define::*;
pub use crease_engine::ir::number::{Float, FloatFormat, Int};
pub use crease_engine::ir::{
    Attr, AttrKind, Block, DYNAMIC, Draft, Ir, Mapping, Mixed, Op, Region, Scalar, Type, TypeKind, Types, Value,
    Values, shape,
};
pub use crease_engine::problem::{Fallible, counted, listed, problem, require};
pub use crease_engine::rewrite::{Limit, Rewriter};
pub use crease_engine::syntax::{
    Argument, Arguments, AttrParser, AttrPrinter, Conversion, Directive, OpParser, OpPrinter, Operand, Outputs,
    RegionStyle, TokenKind,
};

pub use crate::common::mixed::DraftWithMixed;
pub use crate::common::slices::DraftWithSlice;
