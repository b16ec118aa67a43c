//! Inherent attributes that another release has and MLIR 22 lacks, and ops that only another release accepts.
//!
//! Such an attribute may change what its op means, so the op is neither rewritten nor run. It is stored under its name
//! with a suffix, which keeps it apart from a discardable attribute of that name.

use super::{Ir, Name, Op};
use crate::define::Exemption;

const SUFFIX: char = '\u{1}';

pub fn key(name: &str) -> Name {
    Name::new(&format!("{name}{SUFFIX}"))
}

/// The attribute's name, if this is the key of a foreign one.
pub fn name(key: &str) -> Option<&str> {
    key.strip_suffix(SUFFIX)
}

impl Ir {
    /// Set if MLIR 22's verifier refuses the op, and that of its own release does not.
    #[inline]
    pub fn exemption(&self, op: Op) -> Option<Exemption> {
        self[op].exemption
    }

    /// It is not journalled, so it is only for IR that was just parsed.
    pub fn exempt(&mut self, op: Op, exemption: Exemption) {
        self[op].exemption = Some(exemption);
    }

    /// The name of the op's first foreign attribute.
    #[inline]
    pub fn foreign_attr(&self, op: Op) -> Option<&'static str> {
        if !self.origin.has_foreign_attrs {
            return None;
        }
        self.attrs(op).entries().iter().find_map(|(key, _)| name(key.as_str()))
    }
}
