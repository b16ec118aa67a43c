//! `#include "….td"`. No file is read: Crease has the definitions of its own dialects, and notes which were asked for.

use super::Parser;
use crate::define::OpDef;
use crate::ir::Name;
use crate::problem::{Fallible, problem};
use crate::registry;

#[derive(Default)]
pub struct Includes {
    /// Their names, without folders.
    files: Vec<String>,
    /// The first that may define ops or constraints that Crease does not have.
    pub unread: Option<String>,
}

fn file_of(def: &OpDef) -> &'static str {
    registry::dialect(def.dialect_name()).map_or("", |dialect| (dialect.tablegen.op_file)(def))
}

impl Includes {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn define(&self, def: &OpDef) -> bool {
        self.files.iter().any(|file| file == file_of(def))
    }

    /// Whether the op may be defined in a file that Crease has not read.
    pub fn may_define(&self, op: Option<Name>) -> bool {
        self.unread.is_some() && op.is_some_and(|name| registry::op(&name).is_none())
    }
}

impl Parser<'_> {
    pub(super) fn include(&mut self) -> Fallible {
        self.r.advance();
        let start = self.r.span();
        let path = self.string()?;
        if !path.ends_with(".td") {
            let span = self.r.span_from(start);
            return Err(problem!("include", "Crease reads no other file; paste its text here").at(span));
        }
        let file = path.rsplit('/').next().unwrap_or_default();
        if self.includes.files.iter().any(|earlier| earlier == file) {
            return Ok(());
        }
        self.spend(self.includes.files.len(), start)?;
        self.includes.files.push(file.into());
        let is_general = path.starts_with("mlir/IR/") || path.starts_with("mlir/Interfaces/");
        if self.includes.unread.is_none() && !is_general && registry::all_ops().all(|def| file_of(def) != file) {
            self.includes.unread = Some(path);
        }
        Ok(())
    }
}
