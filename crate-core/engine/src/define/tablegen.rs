//! What a dialect's `.td` files in MLIR 22 give to the PDLL that includes them.

use super::{EnumDef, OpDef};
use crate::ir::{Attr, Type};

pub struct TableGen {
    /// The name of the file that defines one of the dialect's ops.
    pub op_file: fn(&OpDef) -> &'static str,
    /// The names of constraints, with spaces between them, and what satisfies those. An interface has an entry in each
    /// dialect that implements it, and holds if any of them does.
    pub constraints: &'static [(&'static str, Accepted)],
    /// With this before it and `Attr` after it, a mnemonic in camel case names one of the dialect's attributes.
    pub attr_prefix: Option<&'static str>,
}

impl TableGen {
    pub const NOTHING: TableGen = TableGen { op_file: |_| "", constraints: &[], attr_prefix: None };
}

/// What satisfies a constraint. Mnemonics and ops are the dialect's own: without its prefix, and with spaces between them.
#[derive(Clone, Copy)]
pub enum Accepted {
    TypesWhere(fn(Type) -> bool),
    Types(&'static str),
    AttrsWhere(fn(Attr) -> bool),
    Attrs(&'static str),
    /// A `[…]` of such attributes.
    ArraysOf(&'static str),
    /// The number of any case, as an integer of the enum's width. An enum that is a dialect attribute has 32 bits.
    Numbers(&'static EnumDef),
    /// The entry's name is only a prefix. With a case in any spelling after it, it stands for the number of that case.
    EachCase(&'static EnumDef),
    /// The ops of any dialect that pass this test.
    OpsWhere(fn(&OpDef) -> bool),
    Ops(&'static str),
    AllOpsBut(&'static str),
    /// Exceptions to what the other entries of an interface say.
    NotOps(&'static str),
}
