//! How other releases differ in the tensor dialect. They all write it alike.

use crate::prelude::*;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax { relaxations: super::relaxations::ALL, ..ReleaseSyntax::SAME };
