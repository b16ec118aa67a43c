//! Naming the release whose syntax `opt` has refused.

use crate::problem::{Problem, Span, problem};
use crate::syntax;
use crate::syntax::releases::Origin;

/// Rewords the errors in a text that is not MLIR 22's. What MLIR 22's parser makes of such text would only mislead.
pub fn name_release(text: &str, part: Span, errors: &mut [Problem]) {
    let origin = syntax::origin_of(text, part);
    let Some(first) = origin.signs.first() else { return };
    let releases = origin.releases().name();
    for error in errors {
        let at = error.span.unwrap_or_default();
        *error = *match cause_at(&origin, text, at) {
            Some(cause) => {
                problem!("other-release", "{cause}; opt reads only MLIR 22, but check and explain read this").at(at)
            }
            None => Box::new(error.clone()).note(first.span, format!("this seems to be from {releases}")),
        };
    }
}

fn cause_at(origin: &Origin, text: &str, at: Span) -> Option<String> {
    // A sign stands at the name of its op, and MLIR 22's parser may stop anywhere in the op.
    let is_on_line = |span: Span| {
        let between = span.start.min(at.start) as usize..span.start.max(at.start) as usize;
        text.get(between).is_some_and(|between| !between.contains('\n'))
    };
    let releases = origin.releases();
    if releases.is_newer()
        && let Some(unchecked) = origin.unchecked.iter().find(|unchecked| is_on_line(unchecked.span))
    {
        return Some(format!("{}, and seems to be from {}", unchecked.reason(), releases.name()));
    }
    let sign = origin.signs.iter().find(|sign| is_on_line(sign.span))?;
    let writers = if sign.releases.intersects(releases) { sign.releases & releases } else { sign.releases };
    Some(format!("this is the syntax of {}", writers.name()))
}
