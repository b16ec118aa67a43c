//! Naming the release whose syntax `opt` has refused.

use crate::problem::{Problem, Span};
use crate::syntax;

/// Puts the release before each error in a text that is not MLIR 22's.
pub fn name_release(text: &str, part: Span, errors: &mut [Problem]) {
    let origin = syntax::origin_of(text, part);
    for error in errors {
        let at = error.span.unwrap_or_default().start;
        // A sign stands at the name of its op, and MLIR 22's parser may stop anywhere in the op.
        let is_near = |span: Span| is_on_line_of(text, span, at);
        let cause = if let Some(unchecked) = origin.unchecked.iter().find(|unchecked| is_near(unchecked.span))
            && origin.releases().is_newer()
        {
            format!("{} (the text seems to be from {})", unchecked.reason(), origin.releases().name())
        } else if let Some(sign) = origin.signs.iter().find(|sign| is_near(sign.span)) {
            let shared = sign.releases & origin.releases();
            format!("this is the syntax of {}", if shared.is_empty() { sign.releases } else { shared }.name())
        } else if !origin.is_reference() {
            format!("the text seems to be from {}", origin.releases().name())
        } else {
            continue;
        };
        error.code = "other-release";
        error.message = format!("{cause}, and opt reads only MLIR 22: {}", error.message);
    }
}

fn is_on_line_of(text: &str, span: Span, offset: u32) -> bool {
    let between = span.start.min(offset) as usize..span.start.max(offset) as usize;
    text.get(between).is_some_and(|between| !between.contains('\n'))
}
