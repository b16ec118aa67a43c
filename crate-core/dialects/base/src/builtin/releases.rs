//! How other releases write the builtin ops. The engine's parser knows of their types and literals.

use crease_engine::syntax::NEWER_TYPES;

use crate::prelude::*;

/// Answers to the questions that passes ask about the target.
pub const DLTI: AttrDef = attr("dlti", &ANY_ATTR).optional();

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::PropertyList,
    forms: &[Form::of(&[&MODULE], Releases::TRUNK).adds(&[DLTI])],
    newer_words: NEWER_TYPES,
    hints: &[DLTI.name],
    ..ReleaseSyntax::SAME
};
