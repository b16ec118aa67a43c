//! Inherent attributes that another release has and MLIR 22 lacks.
//!
//! Such an attribute may change what its op means, so the op is neither rewritten nor run. It is stored under its name
//! with a suffix, which keeps it apart from a discardable attribute of that name.

use super::{Ir, Name, Op};

const SUFFIX: char = '\u{1}';

pub fn key(name: &str) -> Name {
    Name::new(&format!("{name}{SUFFIX}"))
}

/// The attribute's name, if this is the key of a foreign one.
pub fn name(key: &str) -> Option<&str> {
    key.strip_suffix(SUFFIX)
}

impl Ir {
    /// The name of the op's first foreign attribute.
    #[inline]
    pub fn foreign_attr(&self, op: Op) -> Option<&'static str> {
        if !self.origin.has_foreign_attrs {
            return None;
        }
        self.attrs(op).entries().iter().find_map(|(key, _)| name(key.as_str()))
    }
}
