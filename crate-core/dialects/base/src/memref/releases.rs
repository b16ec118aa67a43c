//! How other releases write the memref dialect.

use crate::prelude::*;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax { clauses: ClauseStyle::Assignments, ..ReleaseSyntax::SAME };
